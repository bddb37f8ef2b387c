// The timeline as a tool: zoom and pan, and select an event by mouse or keyboard to read its times.

const WIDEST_LANE_NAME = 300;
// In a narrower window, each lane's name goes above its strip.
const LEAST_ROOM_FOR_NAMES = 560;
const SHORTEST_SCOPE_MS = 1e-5;
// A pointer this near to an event is on it, and one that moves no further is not dragging.
const POINTER_SLACK = 4;
// A turn of the wheel by this many pixels or more zooms by a whole step. A pinch sends much smaller ones.
const WHEEL_STEP = 20;
// Zoomed to an event, the view is this many times as long.
const SCOPE_AROUND_EVENT = 3;

/** @typedef {{lane: Lane, stretch: Stretch}} Selected */

/** @type {(stretch: Stretch, ms: number) => number} */
const distanceTo = (stretch, ms) => Math.max(0, stretch.start - ms, ms - endOf(stretch));

/**
 * Of several that cover the time, the one that started last, since it is drawn on top.
 * @type {(lane: Lane, ms: number) => Stretch}
 */
function nearestStretch(lane, ms) {
  return lane.stretches.reduce((best, stretch) => distanceTo(stretch, ms) <= distanceTo(best, ms) ? stretch : best);
}

/**
 * "conv, launch 3: starts at 42.961 ms, lasts 16.5 ms"
 * @type {(timeline: Timeline, selected: Selected) => string}
 */
function eventInWords({runStarts}, {lane, stretch}) {
  const {start, length, number, run, label, count, busy = 0} = stretch;
  const name = lane.kind === 'iteration' ? `Iteration ${number}` : label || lane.name;
  const launch = lane.kind === 'kernel' && number ? `, launch ${showCount(number)}` : '';
  const ofRun = runStarts.length > 1 ? ` in run ${run}` : '';
  const time = `${(start - (runStarts[run - 1] || 0)).toFixed(3)} ms`;

  if (count) return `${lane.name}${ofRun}: ${counted(count, 'event')} from ${time}, together ${showDuration(busy)}`;
  if (lane.kind === 'mark') return `${name}${ofRun}: at ${time}`;
  return `${name}${launch}${ofRun}: starts at ${time}, ${
      length === null ? 'has no end' : `lasts ${showDuration(length)}`}`;
}

class TimelineView {
  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.timeline = timeline;
    // A little room at the end keeps a last mark in view.
    this.whole = 1.005 * timeline.span || 1;
    /** @type {Scope} */
    this.scope = {start: 0, length: this.whole, width: 1};
    /** @type {Selected|undefined} */
    this.selected = undefined;
    /** @type {{x: number, start: number, hasMoved: boolean}|undefined} */
    this.drag = undefined;
    /** @type {HTMLElement[]} the axis, and then one for each lane */
    this.strips = [];

    this.readout = make('p', {class: 'readout', role: 'status'});
    this.chart = make('div', {'class': 'takes-keys', 'tabindex': 0, 'role': 'application', 'aria-label': 'Timeline'});
    this.selectionButton = button('Zoom to selection', () => this.zoomToSelection(), {disabled: ''});
    const tools = make(
        'div', {class: 'tools'}, button('Zoom in', () => this.zoom(0.5)), button('Zoom out', () => this.zoom(2)),
        this.selectionButton, button('Show all', () => this.zoom(Infinity)), this.readout);
    this.element = make('div', {class: 'timeline'}, tools, this.chart);
    this.listenToKeys();
    this.listenToPointer();
  }

  listenToKeys() {
    onKeys(this.chart, {
      '+': () => this.zoom(0.5),
      '=': () => this.zoom(0.5),
      '-': () => this.zoom(2),
      '0': () => this.zoom(Infinity),
      'Shift+ArrowLeft': () => this.panTo(this.scope.start - this.scope.length / 5),
      'Shift+ArrowRight': () => this.panTo(this.scope.start + this.scope.length / 5),
      'ArrowLeft': () => this.stepInLane(-1),
      'ArrowRight': () => this.stepInLane(1),
      'Home': () => this.stepInLane(-Infinity),
      'End': () => this.stepInLane(Infinity),
      'ArrowUp': () => this.stepToLane(-1),
      'ArrowDown': () => this.stepToLane(1),
      'Enter': () => this.zoomToSelection(),
      'Escape': () => this.select(undefined),
    });
  }

  listenToPointer() {
    this.chart.addEventListener('pointerdown', event => {
      if (event.button || !(event.target instanceof Element && event.target.closest('.strip'))) return;
      this.drag = {x: event.clientX, start: this.scope.start, hasMoved: false};
      this.chart.setPointerCapture(event.pointerId);
    });
    this.chart.addEventListener('pointermove', event => {
      if (this.drag)
        this.dragTo(event.clientX);
      else
        this.describe(this.eventAt(event) || this.selected);
    });
    this.chart.addEventListener('pointerup', event => {
      if (this.drag && !this.drag.hasMoved) this.select(this.eventAt(event));
    });
    this.chart.addEventListener('lostpointercapture', () => this.drag = undefined);
    this.chart.addEventListener('pointerleave', () => this.describe(this.selected));
    this.chart.addEventListener('dblclick', () => this.zoomToSelection());
    this.chart.addEventListener('wheel', event => this.followWheel(event), {passive: false});
  }

  /**
   * A pinch comes as the wheel with Ctrl. The plain wheel is left to scroll the page.
   * @param {WheelEvent} event
   */
  followWheel(event) {
    const [across, down] = event.shiftKey ? [event.deltaX || event.deltaY, 0] : [event.deltaX, event.deltaY];

    if (event.ctrlKey || event.metaKey)
      this.zoom(Math.pow(1.25, clamp(down / WHEEL_STEP, -1, 1)), this.timeAt(event.clientX));
    else if (Math.abs(across) > Math.abs(down))
      this.panTo(this.scope.start + across / this.scope.width * this.scope.length);
    else
      return;
    event.preventDefault();
  }

  /** @param {number} x in the window @returns {number} */
  timeAt(x) {
    const {left, width} = this.strips[0].getBoundingClientRect();
    return this.scope.start + (x - left) / width * this.scope.length;
  }

  /** @param {PointerEvent} event @returns {Selected|undefined} */
  eventAt({clientX, clientY}) {
    const lane = this.timeline.lanes.find((lane, index) => {
      const {left, top, bottom} = this.strips[index + 1].getBoundingClientRect();
      return left <= clientX && top <= clientY && clientY < bottom;
    });
    if (!lane) return undefined;

    const ms = this.timeAt(clientX);
    const stretch = nearestStretch(lane, ms);
    const isNear = distanceTo(stretch, ms) <= this.timeAt(clientX + POINTER_SLACK) - ms;
    return isNear ? {lane, stretch} : undefined;
  }

  /** @param {number} x */
  dragTo(x) {
    if (!this.drag || (!this.drag.hasMoved && Math.abs(x - this.drag.x) <= POINTER_SLACK)) return;
    this.drag.hasMoved = true;
    this.panTo(this.drag.start - (this.timeAt(x) - this.timeAt(this.drag.x)));
  }

  /** @param {number} start */
  panTo(start) {
    this.scope.start = clamp(start, 0, this.whole - this.scope.length);
    this.drawStrips();
  }

  /** @returns {number} the middle of the selected event if that is in view, or else of the view */
  focusOfView() {
    const {start, length} = this.scope;
    const middle = this.selected ? (this.selected.stretch.start + endOf(this.selected.stretch)) / 2 : NaN;

    return start <= middle && middle <= start + length ? middle : start + length / 2;
  }

  /** @param {number} factor @param {number} pivot the time that stays where it is */
  zoom(factor, pivot = this.focusOfView()) {
    const {start, length} = this.scope;

    this.scope.length = clamp(length * factor, Math.min(SHORTEST_SCOPE_MS, this.whole), this.whole);
    this.panTo(pivot - (pivot - start) * this.scope.length / length);
  }

  /** An event without a length has no size to fit, so the view closes in on it by a step. */
  zoomToSelection() {
    if (!this.selected) return;

    const {start, length} = this.selected.stretch;

    this.zoom(length ? SCOPE_AROUND_EVENT * length / this.scope.length : 0.5);
    this.panTo(start + (length || 0) / 2 - this.scope.length / 2);
  }

  /** @param {string} kind @param {string} name @param {Selected} selected */
  offerEvent(kind, name, selected) {
    offer(kind, name, () => {
      this.select(selected);
      this.zoomToSelection();
      return this.element;
    });
  }

  /** Each iteration, and the first launch of each group. */
  offerEvents() {
    const firstLaunches = new Set(profile.tables.filter(table => table.name === 'groups').flatMap(({grid}) => {
      return grid.rows.map(row => eventName(grid, row, 'first_launch'));
    }));

    for (const lane of this.timeline.lanes)
      for (const stretch of lane.stretches.filter(stretch => stretch.number && !stretch.count)) {
        const launch = nameInRun(`${lane.subject}:${stretch.number}`, stretch.run);
        if (lane.kind === 'iteration')
          this.offerEvent('iteration', nameInRun(`${stretch.number}`, stretch.run), {lane, stretch});
        else if (lane.kind === 'kernel' && firstLaunches.has(launch))
          this.offerEvent('launch', launch, {lane, stretch});
      }
  }

  /** @param {number} steps */
  stepInLane(steps) {
    const lane = this.selected ? this.selected.lane : this.timeline.lanes[0];
    const first = lane.stretches.indexOf(nearestStretch(lane, this.scope.start));
    const isFirstStep = !this.selected && Number.isFinite(steps);
    const from = this.selected ? lane.stretches.indexOf(this.selected.stretch) : first;
    const index = isFirstStep ? first : from + steps;

    this.select({lane, stretch: lane.stretches[clamp(index, 0, lane.stretches.length - 1)]});
  }

  /** @param {number} steps */
  stepToLane(steps) {
    const {lanes} = this.timeline;
    const index = this.selected ? clamp(lanes.indexOf(this.selected.lane) + steps, 0, lanes.length - 1) : 0;
    const ms = this.selected ? this.focusOfView() : this.scope.start;

    this.select({lane: lanes[index], stretch: nearestStretch(lanes[index], ms)});
    this.strips[index + 1].scrollIntoView({block: 'nearest'});
  }

  /** @param {Selected|undefined} selected */
  select(selected) {
    const isOutOfView = selected && !isInScope(this.scope, selected.stretch);

    this.selected = selected;
    this.selectionButton.toggleAttribute('disabled', !selected);
    this.describe(selected);
    this.panTo(isOutOfView ? selected.stretch.start - this.scope.length / 2 : this.scope.start);
  }

  /** @param {Selected|undefined} event */
  describe(event) {
    this.readout.textContent = event ? eventInWords(this.timeline, event) : '';
  }

  /**
   * The lanes' names, each beside a strip that is still empty.
   * @param {number} room @returns {{frame: HTMLElement, strips: HTMLElement[], width: number}}
   */
  emptyLanes(room) {
    const {lanes} = this.timeline;
    const longest = widestText(lanes.map(lane => lane.name)) + COLUMN.padding;
    const nameWidth = room < LEAST_ROOM_FOR_NAMES ? 0 : Math.min(longest, WIDEST_LANE_NAME);
    const strips = ['axis', ...lanes.map(lane => lane.kind)].map(kind => make('div', {class: `strip ${kind}`}));
    const frame = make('div', {class: 'lanes'}, make('div', {}), strips[0]);

    lanes.forEach((lane, index) => {
      const startsDevice = lane.isOnDevice && !(index && lanes[index - 1].isOnDevice);
      if (startsDevice) frame.append(make('div', {class: 'lane-group'}, 'On the device'));
      frame.append(
          wrappingAtWords(make('div', {class: 'lane-name', title: lane.kind}, ...linked(lane.name))),
          strips[index + 1]);
    });
    frame.style.gridTemplateColumns = `${nameWidth ? inEms(nameWidth) : ''} minmax(0, 1fr)`;
    return {frame, strips, width: room - nameWidth};
  }

  drawStrips() {
    this.strips[0].replaceChildren(axisShape(this.scope));
    this.timeline.lanes.forEach((lane, index) => {
      this.strips[index + 1].replaceChildren(laneShape(this.scope, lane, this.selected && this.selected.stretch));
    });
  }

  /** @param {number} room */
  draw(room) {
    const {frame, strips, width} = this.emptyLanes(room);

    this.strips = strips;
    this.scope.width = width;
    this.chart.replaceChildren(frame);
    this.drawStrips();
  }

  /** @param {number} room @returns {Child[]} */
  print(room) {
    const {frame, strips, width} = this.emptyLanes(room);
    const scope = {start: 0, length: this.whole, width};

    strips[0].append(axisShape(scope));
    this.timeline.lanes.forEach((lane, index) => strips[index + 1].append(laneShape(scope, lane, undefined)));
    return [frame];
  }
}

/** @type {(timeline: Timeline) => HTMLElement[]} */
function timelineViews(timeline) {
  const hasJoined = timeline.lanes.some(lane => lane.stretches.some(stretch => stretch.count));
  const keys = aside(
      'Click an event, or step to it with the arrow keys; Enter zooms to it.',
      'Press + and -, or hold Ctrl and scroll, to zoom. Drag, or hold Shift with the arrow keys, to pan.');
  const limits = aside(
      timeline.runStarts.length > 1 ? 'The runs are laid end to end.' : '',
      hasJoined ? 'The run has so many events that neighbours are joined; --format=trace has each one.' : '',
      leftOutInWords(timeline.leftOut, 'lane', 'trace'));
  const view = new TimelineView(timeline);

  view.offerEvents();
  keys.classList.add('on-screen');
  return [keys, limits, enrol(view)];
}
