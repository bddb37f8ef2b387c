// The reader's place in the page. It is held by a landmark, since a distance in pixels means nothing
// once the width or the folds have changed. A landmark is any element that has a data-address.

// What lies this many pixels from the top of the window is what is being read.
const READING_LINE = 120;

/**
 * @typedef {object} Place
 * @property {string} address of the landmark
 * @property {number} depth of a point in the landmark, as a share of its height
 * @property {number} level of that point in the window, as a share of the window's height
 */

/** @type {(element: Element) => boolean} */
function startsInWindow(element) {
  const {top, height} = element.getBoundingClientRect();
  return height > 0 && top >= 0 && top < innerHeight;
}

/**
 * By what is chosen if that is in view, and else by what is being read. Null at the top of the page.
 * @type {() => Place|null}
 */
function currentPlace() {
  const chosen = document.querySelector('.chosen:not(section)');

  if (!scrollY) return null;
  if (chosen && startsInWindow(chosen))
    return {address: addressOf(location.hash), depth: 0, level: chosen.getBoundingClientRect().top / innerHeight};

  const sections = byId('report').children;
  const atLine = document.elementsFromPoint(byId('report').getBoundingClientRect().left + 2, READING_LINE);
  const landmark = atLine.find(element => element.hasAttribute('data-address')) || sections[sections.length - 1];
  const {top, height} = landmark.getBoundingClientRect();

  return {
    address: String(landmark.getAttribute('data-address')),
    depth: (READING_LINE - top) / height,
    level: READING_LINE / innerHeight,
  };
}

/**
 * Gives the landmark. Nothing is unfolded if it is in the page already.
 * @type {(place: Place|null) => Element|null}
 */
function returnTo(place) {
  const landmark =
      place && (document.querySelector(`[data-address="${CSS.escape(place.address)}"]`) || reveal(place.address));

  if (!place || !landmark) {
    scrollTo(0, 0);
    return null;
  }
  // A table's row may be out of sight within its table.
  landmark.scrollIntoView({block: 'nearest'});

  const {top, height} = landmark.getBoundingClientRect();
  scrollBy(0, top + place.depth * height - place.level * innerHeight);
  return landmark;
}
