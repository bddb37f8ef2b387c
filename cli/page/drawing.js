// When views are drawn: once every destination is offered, again when the width changes, and for paper.

// Room is counted in pixels at the size of DATA_FONT, so a smaller font makes more of it. This is a sheet's.
const PAPER_ROOM = 960;

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(room: number) => void} draw fills the element, which may be this many pixels wide
 * @property {(room: number) => Child[]} print gives all of it, with nothing scrolled or folded away
 */

/** @type {View[]} */
const views = [];

/** @type {(view: View) => HTMLElement} */
function enrol(view) {
  views.push(view);
  view.element.classList.add('on-screen');
  return view.element;
}

let roomDrawnFor = 0;

/** @returns {boolean} false if they fit the window as they are */
function drawViews() {
  const font = parseFloat(getComputedStyle(document.documentElement).getPropertyValue('--data-font'));
  const room = Math.floor(byId('report').clientWidth * DATA_FONT / font);

  if (room === roomDrawnFor || matchMedia('print').matches) return false;
  roomDrawnFor = room;
  views.forEach(view => view.draw(room));
  return true;
}

function removePrinted() {
  document.querySelectorAll('.on-paper').forEach(element => element.remove());
}

/** Chromium takes minutes over a long design if it must tag each element and record each link in a PDF. */
function addPrinted() {
  const attributes = {'class': 'on-paper', 'aria-hidden': true};

  removePrinted();
  views.forEach(view => view.element.after(make('div', attributes, ...view.print(PAPER_ROOM))));
  document.querySelectorAll('.on-paper a').forEach(link => link.removeAttribute('href'));
}

function startDrawing() {
  drawViews();
  addEventListener('beforeprint', addPrinted);
  addEventListener('afterprint', removePrinted);
}
