// Keeps the page and the address bar in step. A link or a fresh open shows what the address names.
// Back, Forward, a reload and a change of width return to where the reader was.

const PLACES_KEY = `prof-report-places ${location.pathname}`;

/**
 * Where the reader last was in each entry of the browser's history, by the entry's state.
 * @type {Map<number, Place|null>}
 */
const places = new Map(JSON.parse(withStorage(() => sessionStorage.getItem(PLACES_KEY)) || '[]'));

const newEntry = () => Math.random();

function notePlace() {
  places.set(history.state, currentPlace());
}

/** @type {(element: Element|null) => void} */
function giveKeyboardTo(element) {
  if (!(element instanceof HTMLElement || element instanceof SVGElement)) return;
  if (!element.hasAttribute('tabindex')) element.setAttribute('tabindex', '-1');
  element.focus({preventScroll: true});
}

/**
 * Brings what the address bar names into the page, and marks it. Nothing scrolls.
 * @type {() => Element|null}
 */
function markTarget() {
  const address = addressOf(location.hash);
  const target = reveal(address);

  document.querySelectorAll('.chosen').forEach(former => former.classList.remove('chosen'));
  if (target) target.classList.add('chosen');
  showNotice(address && !target ? `This page has no ${addressInWords(address)}.` : '');
  return target;
}

/**
 * A line goes to the middle, so that its context shows too. It stays where it is if the click that
 * chose it was inside it.
 * @param {Element} [clicked]
 */
function showTarget(clicked) {
  const target = markTarget();

  if (target) {
    giveKeyboardTo(target.querySelector('.takes-keys') || target);
    if (!(clicked && target.contains(clicked)))
      target.scrollIntoView({block: target.matches('section') ? 'start' : 'center'});
  }
  notePlace();
}

/** The browser has come to an entry by itself: to a new one if an address was typed or opened. */
function enterEntry() {
  const place = places.get(history.state);

  if (place === undefined) {
    history.replaceState(newEntry(), '');
    showTarget();
  } else {
    markTarget();
    giveKeyboardTo(returnTo(place));
  }
}

/** @type {(event: MouseEvent) => void} */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest('a');
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;

  if (!link || opensElsewhere) return;
  const hash = String(link.getAttribute('href'));
  const leadsNowhereNew = hash === location.hash && link.closest('.chosen');

  event.preventDefault();
  notePlace();
  if (!leadsNowhereNew) history.pushState(newEntry(), '', hash);
  showTarget(link);
}

/**
 * For a step by the arrow keys, which Back should not retrace.
 * @type {(hash: string) => void}
 */
function stepTo(hash) {
  history.replaceState(history.state, '', hash);

  const target = markTarget();

  giveKeyboardTo(target);
  if (target) target.scrollIntoView({block: 'nearest'});
  notePlace();
}

function fitToWindow() {
  if (!drawViews()) return;
  // A table's rows are made anew, and the chosen one may be among them.
  if (!document.querySelector('.chosen')) markTarget();
  returnTo(places.get(history.state) || null);
}

function startRouter() {
  history.scrollRestoration = 'manual';
  document.addEventListener('click', followLink);
  addEventListener('popstate', enterEntry);
  addEventListener('resize', fitToWindow);
  addEventListener('scroll', notePlace);
  addEventListener(
      'pagehide', () => withStorage(() => sessionStorage.setItem(PLACES_KEY, JSON.stringify([...places]))));
  enterEntry();
}
