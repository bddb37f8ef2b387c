// Drawing the timeline: an axis, and a strip for each lane, of the part of the time that is in view.

const STRIP = {
  height: 24,
  barTop: 4,
  barHeight: 16,
  // However short an event, it is this wide.
  narrowestBar: 2,
  // With fewer pixels than this for each event, a strip shows how busy each pixel is instead.
  pixelsPerBar: 3,
  pixelsPerTick: 90,
};
const SHADES = 4;

/** @typedef {{start: number, length: number, width: number}} Scope the time in view, and its pixels */

/** @type {(scope: Scope, ms: number) => number} */
const xOf = (scope, ms) => (ms - scope.start) / scope.length * scope.width;

/** @type {(stretch: Stretch) => number} */
const endOf = ({start, length}) => start + (length || 0);

/** @type {(stretch: Stretch) => number} */
const busyShare = ({length, busy}) => length && busy !== undefined ? Math.min(1, busy / length) : 1;

/** @type {(scope: Scope, stretch: Stretch) => Attributes} */
function barOf(scope, stretch) {
  const x = clamp(xOf(scope, stretch.start), 0, scope.width - STRIP.narrowestBar);
  // The last pixel stays free, to part events that follow each other closely.
  const width = Math.max(STRIP.narrowestBar, Math.min(scope.width, xOf(scope, endOf(stretch)) - 1) - x);

  return {x: x.toFixed(1), y: STRIP.barTop, width: width.toFixed(1), height: STRIP.barHeight};
}

/** @type {(scope: Scope, stretch: Stretch) => boolean} */
const isInScope = (scope, stretch) => stretch.start <= scope.start + scope.length && endOf(stretch) >= scope.start;

/**
 * The lightest shade is still plain to see, so that one short event among thousands is not lost.
 * @type {(share: number) => number}
 */
const opacityFor = share => 0.35 + 0.55 * share;

/**
 * One path for each shade. A pixel's shade is the share of its time that is busy.
 * @type {(scope: Scope, stretches: Stretch[]) => SVGElement[]}
 */
function densityShapes(scope, stretches) {
  const busy = new Float64Array(Math.ceil(scope.width));
  const paths = Array.from({length: SHADES}, () => '');

  for (const stretch of stretches) {
    const [left, right] = [xOf(scope, stretch.start), xOf(scope, endOf(stretch))];
    for (let x = Math.max(0, Math.floor(left)); x <= right && x < busy.length; x++)
      busy[x] += Number.EPSILON + (Math.min(right, x + 1) - Math.max(left, x)) * busyShare(stretch);
  }
  busy.forEach((share, x) => {
    if (share) paths[Math.ceil(Math.min(1, share) * SHADES) - 1] += `M${x} ${STRIP.barTop}h1v${STRIP.barHeight}h-1z`;
  });
  return paths.map((d, shade) => shape('path', {class: 'bar', d, opacity: opacityFor(shade / (SHADES - 1))}));
}

/**
 * Each mark's label follows it, if there is room before the next mark, and else goes before it.
 * @type {(scope: Scope, stretches: Stretch[]) => SVGElement[]}
 */
function labelShapes(scope, stretches) {
  const placer = new LabelPlacer({left: 0, top: 0, width: scope.width, height: STRIP.height});
  const y = STRIP.height / 2;

  for (const {start} of stretches)
    placer.keepClear({left: xOf(scope, start), top: 0, width: STRIP.narrowestBar, height: STRIP.height});
  return stretches.flatMap(({start, label}) => {
    const x = xOf(scope, start);
    return label ? placer.place(label, [{x: x + LABEL.gap, y, align: 0}, {x: x - LABEL.gap, y, align: 1}]) : [];
  });
}

/**
 * At round times, from one to five times a power of ten apart.
 * @type {(scope: Scope) => {step: number, times: number[]}}
 */
function ticksOf(scope) {
  const least = scope.length * STRIP.pixelsPerTick / scope.width;
  const power = Math.pow(10, Math.floor(Math.log10(least)));
  const step = power * ([1, 2, 5].find(factor => factor * power >= least) || 10);
  const times = [];

  for (let tick = Math.ceil(scope.start / step); tick * step < scope.start + scope.length; tick++)
    times.push(tick * step);
  return {step, times};
}

/** @type {(scope: Scope, ...content: SVGElement[]) => SVGElement} */
function stripShape(scope, ...content) {
  const rules = ticksOf(scope).times.map(time => `M${Math.round(xOf(scope, time)) + 0.5} 0v${STRIP.height}`);

  return shape(
      'svg', {viewBox: `0 0 ${scope.width} ${STRIP.height}`}, shape('path', {class: 'rules', d: rules.join('')}),
      ...content);
}

/** @type {(scope: Scope) => SVGElement} */
function axisShape(scope) {
  const {step, times} = ticksOf(scope);
  const unit = timeUnitFor(Math.max(step, ...times));
  const decimals = clamp(Math.ceil(-Math.log10(step / unit.ms) - 1e-9), 0, 12);

  return stripShape(scope, ...times.flatMap(time => {
    const text = time ? `${(time / unit.ms).toFixed(decimals)} ${unit.name}` : '0';
    const x = xOf(scope, time) + 4;
    return x + textWidth(text) <= scope.width ? [shape('text', {x, y: STRIP.height - 7}, text)] : [];
  }));
}

/** @type {(scope: Scope, lane: Lane, selected: Stretch|undefined) => SVGElement} */
function laneShape(scope, lane, selected) {
  const stretches = lane.stretches.filter(stretch => isInScope(scope, stretch));
  /** @type {(stretch: Stretch) => SVGElement} */
  const bar = stretch =>
      fill(shape('rect', barOf(scope, stretch)), {class: 'bar', opacity: opacityFor(busyShare(stretch))}, []);
  const isDense = stretches.length * STRIP.pixelsPerBar > scope.width;
  const shapes = isDense ? densityShapes(scope, stretches) : [...stretches.map(bar), ...labelShapes(scope, stretches)];

  if (selected && stretches.includes(selected))
    shapes.push(fill(shape('rect', barOf(scope, selected)), {class: 'selected'}, []));
  return stripShape(scope, ...shapes);
}
