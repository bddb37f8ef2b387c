// Put into each page under test: what a reader can really see there.
'use strict';

const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(element => element.textContent);

function firstWith(selector, text = '') {
  const found = all(selector).find(element => element.textContent.includes(text) && element.getClientRects().length);

  if (!found) throw new Error(`no ${selector} has "${text}"`);
  return found;
}

// The middle of the first part of it, since a link may wrap.
function middleOf(element) {
  const {left, top, width, height} = element.getClientRects()[0];
  return {x: left + width / 2, y: top + height / 2};
}

// Whether it is in the window, with nothing on top of it.
function isSeen(element) {
  if (!element.getClientRects().length) return false;

  const {x, y} = middleOf(element);
  return element.contains(document.elementFromPoint(x, y));
}

// Where to click it, after scrolling to it if need be.
function pointOn(element) {
  if (!isSeen(element)) element.scrollIntoView({block: 'center'});
  if (!isSeen(element)) throw new Error(`"${element.textContent}" is covered`);
  return middleOf(element);
}

const seenTexts = selector => all(selector).filter(isSeen).map(element => element.textContent);

function deadLinks() {
  const leadsSomewhere = address => destinations.has(address) || document.getElementById(address);
  return all('a').map(link => decodeURIComponent(link.getAttribute('href').slice(1))).filter(to => !leadsSomewhere(to));
}

// The page itself, and those tables, that scroll sideways; and cells whose text does not fit them.
function overflowing() {
  const isTooWide = element => element.scrollWidth > element.clientWidth + 1;
  return all('html, .scroll, td, th, .file .mark > span')
      .filter(isTooWide)
      .map(element => element.outerHTML.slice(0, 200));
}

function overlap(first, second) {
  const [a, b] = [first.getBoundingClientRect(), second.getBoundingClientRect()];
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

const pairsOf = items => items.flatMap((first, index) => items.slice(index + 1).map(second => [first, second]));

// Points along an SVG path, a pixel apart.
function pointsOf(path) {
  return Array.from({length: Math.floor(path.getTotalLength())}, (unused, distance) => path.getPointAtLength(distance));
}

// What is wrong with the pipeline's picture.
function tangles() {
  const boxes = all('.graph a rect');
  const arrows = all('.graph .flow path:not(.head)');
  const isInside = (box, {x, y}) => {
    const {x: left, y: top, width, height} = box.getBBox();
    return left + 1 < x && x < left + width - 1 && top + 1 < y && y < top + height - 1;
  };
  const sharePicture = (a, b) => a.ownerSVGElement === b.ownerSVGElement;
  const cross = ([a, b]) => sharePicture(a, b) && pointsOf(a).some(point => b.isPointInStroke(point));
  const isCovered = box =>
      arrows.some(arrow => sharePicture(arrow, box) && pointsOf(arrow).some(p => isInside(box, p)));
  const sticksOut = text => text.getBBox().width > text.parentNode.querySelector('rect').getBBox().width;

  return {
    overlaps: pairsOf(boxes).filter(([a, b]) => overlap(a, b)).length,
    crossings: pairsOf(arrows).filter(cross).length,
    covered: boxes.filter(isCovered).length,
    stickingOut: all('.graph text').filter(sticksOut).length,
    offTheEdge: boxes.filter(box => box.getBoundingClientRect().right > document.documentElement.clientWidth).length,
  };
}

// The texts of each pair of a picture's labels that overlap, and of each label that is cut off.
function clashingLabels() {
  return all('svg').filter(picture => picture.getClientRects().length).flatMap(picture => {
    const labels = [...picture.querySelectorAll('.label')];
    // Firefox pads the client rectangle of a text.
    const clash = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    const isCutOff = ({x, width}) => x < 0 || x + width > picture.viewBox.baseVal.width;

    return [
      ...pairsOf(labels).filter(([a, b]) => clash(a.getBBox(), b.getBBox())).flat(),
      ...labels.filter(label => isCutOff(label.getBBox())),
    ].map(label => label.textContent);
  });
}

// Words in tables and findings that are broken over two lines. A name may wrap between its parts, which are nodes of
// their own.
function brokenWords() {
  const textsIn = node => node.nodeType === Node.TEXT_NODE ? [node] : [...node.childNodes].flatMap(textsIn);

  return all('td, th, .findings p:not(.strong)')
      .flatMap(textsIn)
      .flatMap(node => [...node.data.matchAll(/\w+/g)].flatMap(word => {
        const range = new Range();

        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return new Set([...range.getClientRects()].filter(box => box.width).map(box => box.top)).size > 1 ? [word[0]] :
                                                                                                            [];
      }));
}

// Of its text against all the backgrounds behind it, as WCAG defines that.
function contrastOf(element) {
  const channels = colour => colour.match(/[\d.]+/g).map(Number);
  const behind = node => {
    const [red, green, blue, alpha = 1] = channels(getComputedStyle(node).backgroundColor);
    const below = alpha < 1 ? behind(node.parentElement) : [0, 0, 0];
    return [red, green, blue].map((value, index) => alpha * value + (1 - alpha) * below[index]);
  };
  const linear = value => value <= 10 ? value / 3294.6 : Math.pow((value / 255 + 0.055) / 1.055, 2.4);
  const light = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05;
  const lights = [light(channels(getComputedStyle(element).color)), light(behind(element))];

  return Math.max(...lights) / Math.min(...lights);
}

// The texts that are in view of the first row that has the text.
const seenInRow =
    (section, text) => [...firstWith(`${section} tbody tr`, text).querySelectorAll('td > span, .below > span')]
                           .filter(isSeen)
                           .map(cell => cell.textContent);
