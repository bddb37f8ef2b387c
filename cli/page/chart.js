// A chart whose points can be read one by one: by pointer, by touch, or with the arrow keys.

const WIDEST_CHART = 960;

/** @typedef {{x: number, y: number, words: string}} ChartPoint */
/** @typedef {{height: number, shapes: SVGElement[], points: ChartPoint[]}} Plot it has a point at least */

class ChartView {
  /**
   * @param {string} title
   * @param {(width: number) => Plot} plotFor
   * @param {number} first the point that is read out until the reader picks another
   * @param {number} weightOfY how much it counts in finding the point that is nearest to the pointer
   */
  constructor(title, plotFor, first, weightOfY) {
    this.title = title;
    this.plotFor = plotFor;
    this.first = first;
    this.weightOfY = weightOfY;
    this.picked = first;
    /** @type {ChartPoint[]} */
    this.points = [];

    this.ring = shape('circle', {class: 'ring', r: 8});
    this.readout = make('p', {class: 'readout', role: 'status'});
    this.frame = make('div', {
      'class': 'chart-frame takes-keys',
      'tabindex': 0,
      'role': 'application',
      'aria-label': `${title}. Arrow keys read it.`
    });
    this.element = make('div', {}, this.frame, this.readout);
    onKeys(this.frame, {
      ArrowLeft: () => this.pick(this.picked - 1),
      ArrowRight: () => this.pick(this.picked + 1),
      Home: () => this.pick(0),
      End: () => this.pick(Infinity),
    });
    this.frame.addEventListener('pointerdown', event => this.pickNearest(event));
    this.frame.addEventListener('pointermove', event => this.pickNearest(event));
  }

  /** @param {number} index */
  pick(index) {
    this.picked = clamp(index, 0, this.points.length - 1);

    const {x, y, words} = this.points[this.picked];

    fill(this.ring, {cx: x, cy: y}, []);
    this.readout.textContent = words;
  }

  /** @param {PointerEvent} event */
  pickNearest({clientX, clientY}) {
    const picture = /** @type {SVGSVGElement} */ (this.ring.ownerSVGElement);
    const {left, top, width} = picture.getBoundingClientRect();
    const scale = picture.viewBox.baseVal.width / width;
    const distances = this.points.map(
        ({x, y}) => Math.hypot(x - (clientX - left) * scale, this.weightOfY * (y - (clientY - top) * scale)));

    this.pick(distances.indexOf(distances.reduce((least, distance) => Math.min(least, distance))));
  }

  /** @param {number} room @returns {{picture: SVGElement, points: ChartPoint[]}} */
  pictureFor(room) {
    const width = Math.min(room, WIDEST_CHART);
    const {height, shapes, points} = this.plotFor(width);
    const attributes = {
      'class': 'chart',
      'viewBox': `0 0 ${width} ${height}`,
      'style': `width: ${inEms(width)}`,
      'role': 'img',
      'aria-label': this.title,
    };

    return {picture: fill(shape('svg', attributes), {}, shapes), points};
  }

  /** @param {number} room */
  draw(room) {
    const {picture, points} = this.pictureFor(room);

    this.points = points;
    this.frame.replaceChildren(fill(picture, {}, [this.ring]));
    this.pick(this.picked);
  }

  /** @param {number} room @returns {Child[]} */
  print(room) {
    const {picture, points} = this.pictureFor(room);
    return [picture, make('p', {class: 'readout'}, points[this.first].words)];
  }
}
