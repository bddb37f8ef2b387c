// When views are drawn: once every destination is offered, again when the width changes, and for paper.

// The width of a sheet in the screen's pixels. It is more than a real one's, since the font is smaller.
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

function drawViews() {
  const room = byId('report').clientWidth;

  if (room === roomDrawnFor) return;
  roomDrawnFor = room;
  views.forEach(view => view.draw(room));
  // A table's rows are made anew, and the chosen one may be among them.
  const chosen = document.querySelector('.chosen') ? null : revealAddress(location.hash);
  if (chosen) chosen.classList.add('chosen');
}

function removePrinted() {
  document.querySelectorAll('.on-paper').forEach(element => element.remove());
}

function addPrinted() {
  removePrinted();
  views.forEach(view => view.element.after(make('div', {class: 'on-paper'}, ...view.print(PAPER_ROOM))));
}

function startDrawing() {
  drawViews();
  addEventListener('resize', drawViews);
  addEventListener('beforeprint', addPrinted);
  addEventListener('afterprint', removePrinted);
}
