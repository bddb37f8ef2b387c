// A history's charts: each figure over the runs, with its steps and drifts marked.

const CHART = {
  widest: 960,
  height: 170,
  left: 76,
  right: 12,
  top: 22,
  bottom: 24
};
// A chart is at least this share of its values high, so that noise does not fill it.
const LEAST_CHART_HEIGHT = 0.05;
const MOST_RUNS_WITH_DOTS = 200;

/**
 * @typedef {object} Scale
 * @property {Reading} lowest
 * @property {Reading} highest
 * @property {number} right where the plot ends
 * @property {(run: number) => number} x
 * @property {(value: number) => number} y
 */

/** @type {(trend: Trend, room: number) => Scale} */
function chartScale(trend, room) {
  const sorted = trend.values.flatMap(value => value ? [value] : []).sort((a, b) => a[1] - b[1]);
  const [lowest, highest] = [sorted[0], sorted[sorted.length - 1]];
  const span = Math.max(highest[1] - lowest[1], LEAST_CHART_HEIGHT * Math.abs(highest[1])) || 1;
  const middle = (lowest[1] + highest[1]) / 2;
  const width = room - CHART.left - CHART.right;
  const height = CHART.height - CHART.top - CHART.bottom;
  return {
    lowest,
    highest,
    right: room - CHART.right,
    x: run => CHART.left + width * (run + 0.5) / trend.values.length,
    y: value => CHART.top + height * (0.5 - 0.9 * (value - middle) / span),
  };
}

/**
 * The line breaks at a gap. Its round ends show a run that has a gap on either side.
 * @type {(trend: Trend, scale: Scale) => Element}
 */
function valuesLine(trend, scale) {
  const moves = trend.values.map((value, run) => {
    if (!value) return '';
    const point = `${scale.x(run).toFixed(1)} ${scale.y(value[1]).toFixed(1)}`;
    return trend.values[run - 1] ? `L${point}` : `M${point}h0`;
  });
  return shape('path', {class: 'values', d: moves.join('')});
}

/** @type {(trend: Trend, scale: Scale, labels: string[]) => Element[]} */
function valueDots(trend, scale, labels) {
  if (labels.length > MOST_RUNS_WITH_DOTS) return [];
  /** @type {(value: Reading, run: number) => Element} */
  const dot = (value, run) => shape(
      'circle', {cx: scale.x(run), cy: scale.y(value[1]), r: 3}, shape('title', {}, `${labels[run]}: ${value[0]}`));
  return trend.values.flatMap((value, run) => value ? [dot(value, run)] : []);
}

/** @type {(change: Change, scale: Scale, labels: string[]) => Element} */
function changeMark(change, scale, labels) {
  const [from, to] = [scale.x(change.from), scale.x(change.to)];
  const middle = (from + to) / 2;
  const title = shape('title', {}, `${change.kind} of ${change.size}, ${labels[change.from]} to ${labels[change.to]}`);
  if (change.kind !== 'drift')
    return shape(
        'g', {class: 'step'}, title, shape('path', {d: `M${middle} ${CHART.top}V${CHART.height - CHART.bottom}`}),
        shape('text', {x: middle, y: CHART.top - 6}, change.size));
  return shape(
      'g', {class: 'drift'}, title,
      shape('rect', {x: from, y: CHART.top, width: to - from, height: CHART.height - CHART.top - CHART.bottom}),
      shape('text', {x: from + 6, y: CHART.top + 14}, `drift ${change.size}`));
}

/** @type {(scale: Scale, labels: string[]) => Element[]} */
function chartAxes(scale, labels) {
  const hasRoomForBoth = scale.y(scale.lowest[1]) - scale.y(scale.highest[1]) > 14;
  const levels = hasRoomForBoth ? [scale.lowest, scale.highest] : [scale.highest];
  return [
    ...levels.map(level => shape('text', {class: 'end', x: CHART.left - 8, y: scale.y(level[1]) + 4}, level[0])),
    shape('path', {class: 'axis', d: `M${CHART.left} ${CHART.top}V${CHART.height - CHART.bottom}H${scale.right}`}),
    shape('text', {x: CHART.left, y: CHART.height - 6}, labels[0]),
    shape('text', {class: 'end', x: scale.right, y: CHART.height - 6}, labels[labels.length - 1]),
  ];
}

/** @type {(trend: Trend, labels: string[], room: number) => SVGElement} */
function chartShape(trend, labels, room) {
  const width = Math.min(room, CHART.widest);
  const scale = chartScale(trend, width);
  const attributes = {
    'class': 'chart',
    'viewBox': `0 0 ${width} ${CHART.height}`,
    'style': `width: ${inEms(width)}`,
    'role': 'img',
    'aria-label': `${trend.subject}: ${trend.metric}`,
  };

  return shape(
      'svg', attributes, ...trend.changes.map(change => changeMark(change, scale, labels)), ...chartAxes(scale, labels),
      valuesLine(trend, scale), ...valueDots(trend, scale, labels));
}

/** @type {(trend: Trend, labels: string[]) => HTMLElement} */
function trendView(trend, labels) {
  const element = make('div', {});
  const chart = enrol({
    element,
    draw: room => element.replaceChildren(chartShape(trend, labels, room)),
    print: room => [chartShape(trend, labels, room)],
  });
  const figure = make('figure', {}, make('h3', {}, `${trend.subject}: ${trend.metric}`), chart);

  // A subject need not be a kernel, but the list of changes links to it in the same way.
  offer('kernel', trend.subject, () => figure);
  return figure;
}

/** @type {(trends: Trends) => HTMLElement[]} */
function trendViews({leftOut, labels, list}) {
  const charts = list.filter(trend => trend.values.some(Boolean)).map(trend => trendView(trend, labels));
  return [...charts, aside(leftOutInWords(leftOut, 'chart'))];
}
