// The zoomable timeline.

const LANE = {
  height: 24,
  axis: 22,
  labels: 240
};

/** @type {(ms: number, step: number) => string} */
function showTime(ms, step) {
  const [unit, scale] = ms >= 1000 ? ['s', 1000] : ms >= 1 ? ['ms', 1] : ['\u00b5s', 0.001];
  const decimals = Math.min(9, Math.max(0, Math.ceil(-Math.log10(step / Number(scale)) - 1e-9)));
  return ms ? `${(ms / Number(scale)).toFixed(decimals)} ${unit}` : '0';
}

/** @type {(name: string) => string} */
const themeColour = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

class TimelineView {
  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.timeline = timeline;
    // A little room at the end keeps a last mark in view.
    this.whole = 1.005 * timeline.span || 1;
    this.start = 0;
    this.length = this.whole;
    this.readout = make('span', {class: 'dim', role: 'status'});
    this.canvas = /** @type {HTMLCanvasElement} */ (make('canvas', {
      tabindex: 0,
      role: 'img',
      'aria-label': 'Timeline. Plus and minus zoom, the arrow keys pan, and 0 shows all.',
    }));
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
    this.canvas.style.height = `${LANE.axis + timeline.lanes.length * LANE.height}px`;
    this.listen();
  }

  listen() {
    /** @type {Object<string, () => void>} */
    const keys = {
      '+': () => this.zoom(0.5),
      '=': () => this.zoom(0.5),
      '-': () => this.zoom(2),
      '0': () => this.zoom(Infinity),
      ArrowLeft: () => this.pan(-0.2),
      ArrowRight: () => this.pan(0.2),
    };
    this.canvas.addEventListener('keydown', event => {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key]();
    });
    // The wheel scrolls the page until the reader has chosen the timeline.
    this.canvas.addEventListener('wheel', event => {
      if (document.activeElement !== this.canvas && !event.ctrlKey) return;
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 0.8 : 1.25, this.shareAt(event.offsetX));
    }, {passive: false});
    this.canvas.addEventListener(
        'pointermove', event => event.buttons ? this.pan(-event.movementX / this.width()) : this.describe(event));
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    document.addEventListener('themechange', () => this.draw());
  }

  /** @returns {number} of the lanes, in pixels */
  width() {
    return Math.max(1, this.canvas.clientWidth - LANE.labels);
  }

  /** @param {number} x @returns {number} */
  shareAt(x) {
    return Math.max(0, (x - LANE.labels) / this.width());
  }

  /** @param {number} factor @param {number} pivot the share of the width that stays put */
  zoom(factor, pivot = 0.5) {
    const length = Math.min(this.whole, Math.max(1e-4, this.length * factor));
    this.start += pivot * (this.length - length);
    this.length = length;
    this.pan(0);
  }

  /** @param {number} share */
  pan(share) {
    this.start = Math.max(0, Math.min(this.whole - this.length, this.start + share * this.length));
    this.draw();
  }

  /** @param {PointerEvent} event */
  describe(event) {
    const lane = this.timeline.lanes[Math.floor((event.offsetY - LANE.axis) / LANE.height)];
    const time = this.start + this.shareAt(event.offsetX) * this.length;
    const slack = 2 * this.length / this.width();
    const found =
        lane && lane.stretches.find(([start, length]) => start - slack <= time && time <= start + length + slack);
    if (!found) return;
    const [start, length, count, busy = length] = found;
    this.readout.textContent = `${lane.name} at ${showTime(start, this.length / 1000)}: ` +
        (count ? `${count} events, together ` : '') + (busy ? showTime(busy, busy / 100) : 'an instant');
  }

  drawAxis() {
    const rough = this.length * 130 / this.width();
    const power = Math.pow(10, Math.floor(Math.log10(rough)));
    const step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    for (let tick = Math.ceil(this.start / step); tick * step < this.start + this.length; tick++) {
      const x = LANE.labels + (tick * step - this.start) / this.length * this.width();
      this.pen.fillStyle = themeColour('rule');
      this.pen.fillRect(Math.round(x), 0, 1, this.canvas.clientHeight);
      this.pen.fillStyle = themeColour('faint');
      this.pen.fillText(showTime(tick * step, step), x + 4, 15);
    }
  }

  /**
   * For each pixel, the share of it that is busy, so that a dense lane does not look solid.
   * @param {Lane} lane @returns {Float64Array}
   */
  density(lane) {
    const pixels = new Float64Array(this.width());
    const scale = this.width() / this.length;
    for (const [start, length, , busy = length] of lane.stretches) {
      const left = (start - this.start) * scale;
      const right = left + length * scale;
      for (let x = Math.max(0, Math.floor(left)); x <= right && x < pixels.length; x++)
        pixels[x] += length ? (Math.min(right, x + 1) - Math.max(left, x)) * busy / length + 1e-9 : 1;
    }
    return pixels;
  }

  /** @param {Lane} lane @param {number} top */
  drawLane(lane, top) {
    const label = lane.name.length > 34 ? `${lane.name.slice(0, 15)}\u2026${lane.name.slice(-18)}` : lane.name;
    this.pen.fillStyle = themeColour('ink');
    this.pen.fillText(label, 8, top + 16, LANE.labels - 12);
    this.pen.fillStyle = themeColour(lane.kind);
    this.density(lane).forEach((busy, x) => {
      this.pen.globalAlpha = Math.min(1, 0.15 + 0.85 * busy);
      if (busy > 0) this.pen.fillRect(LANE.labels + x, top + 4, 1, LANE.height - 8);
    });
    this.pen.globalAlpha = 1;
  }

  draw() {
    this.canvas.width = this.canvas.clientWidth * devicePixelRatio;
    this.canvas.height = this.canvas.clientHeight * devicePixelRatio;
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.font = '12px system-ui, sans-serif';
    this.drawAxis();
    this.timeline.lanes.forEach((lane, index) => this.drawLane(lane, LANE.axis + index * LANE.height));
    this.readout.textContent =
        `${showTime(this.start, this.length / 100)} to ${showTime(this.start + this.length, this.length / 100)}`;
  }
}

/** @type {(timeline: Timeline) => HTMLElement[]} */
function timelineViews(timeline) {
  const view = new TimelineView(timeline);
  return [
    aside(
        'Click it, then scroll or press + and - to zoom; drag or use the arrow keys to pan.' +
        (timeline.grain ? ` Events within ${
                              showTime(timeline.grain, timeline.grain / 10)} are merged; --format=trace has each one.` :
                          '') +
        (timeline.leftOut ? ` ${timeline.leftOut} more lanes are left out.` : '')),
    make(
        'div', {class: 'tools'}, button('Zoom in', () => view.zoom(0.5)), button('Zoom out', () => view.zoom(2)),
        button('Show all', () => view.zoom(Infinity)), view.readout),
    view.canvas,
  ];
}
