// A history's charts: each figure over the runs, with its steps and drifts marked.

// In pixels. Above the plot are two rows for the sizes of changes, and below it one for the runs' names.
const TREND = {
  height: 192,
  top: 2 * LABEL.height + 4,
  bottom: 166,
  right: 12,
};
// A chart is at least this share of its values high, so that noise does not fill it.
const LEAST_CHART_HEIGHT = 0.05;
const MOST_RUNS_WITH_DOTS = 200;
const MOST_RUNS_ALL_NAMED = 10;
const MOST_LETTERS_OF_A_RUN = 18;

/**
 * @typedef {object} Scale
 * @property {Reading[]} levels the highest value and the lowest
 * @property {number} left where the plot starts
 * @property {number} right and ends
 * @property {(run: number) => number} x
 * @property {(value: number) => number} y
 */

/** @type {(trend: Trend, width: number) => Scale} */
function trendScale(trend, width) {
  const sorted = trend.values.flatMap(value => value ? [value] : []).sort((a, b) => a[1] - b[1]);
  const [lowest, highest] = [sorted[0], sorted[sorted.length - 1]];
  const span = Math.max(highest[1] - lowest[1], LEAST_CHART_HEIGHT * Math.abs(highest[1])) || 1;
  const middle = (lowest[1] + highest[1]) / 2;
  const left = Math.max(labelWidth(lowest[0]), labelWidth(highest[0])) + 2 * LABEL.gap;
  const right = width - TREND.right;

  return {
    levels: [highest, lowest],
    left,
    right,
    x: run => left + (right - left) * (run + 0.5) / trend.values.length,
    y: value => TREND.top + (TREND.bottom - TREND.top) * (0.5 - 0.9 * (value - middle) / span),
  };
}

/**
 * The line breaks at a gap. Its round ends show a run that has a gap on either side.
 * @type {(trend: Trend, scale: Scale) => SVGElement}
 */
function valuesLine(trend, scale) {
  const moves = trend.values.map((value, run) => {
    if (!value) return '';
    const point = `${scale.x(run).toFixed(1)} ${scale.y(value[1]).toFixed(1)}`;
    return trend.values[run - 1] ? `L${point}` : `M${point}h0`;
  });
  return shape('path', {class: 'values', d: moves.join('')});
}

/** @type {(change: Change, scale: Scale) => SVGElement} */
function changeMark(change, scale) {
  const [from, to] = [scale.x(change.from), scale.x(change.to)];

  if (change.kind !== 'drift')
    return shape('path', {class: 'step', d: `M${(from + to) / 2} ${TREND.top}V${TREND.bottom}`});
  return shape('rect', {class: 'drift', x: from, y: TREND.top, width: to - from, height: TREND.bottom - TREND.top});
}

/**
 * Where room is short, the latest changes and runs come first. The readout has all.
 * @type {(trend: Trend, scale: Scale, runNames: string[], width: number) => SVGElement[]}
 */
function trendLabels(trend, scale, runNames, width) {
  const placer = new LabelPlacer({left: 0, top: 0, width, height: TREND.height});
  const changes = [...trend.changes].sort((a, b) => b.to - a.to);
  const others = runNames.length > MOST_RUNS_ALL_NAMED ? [] : runNames.keys();
  const namedRuns = new Set([runNames.length - 1, 0, ...changes.map(change => change.to), ...others]);
  const levels = scale.levels.flatMap(
      ([text, value]) => placer.place(text, [{x: scale.left - LABEL.gap, y: scale.y(value), align: 1}]));
  const sizes = changes.flatMap(({kind, size, from, to}) => {
    const spots = [1.5, 0.5].map(row => ({x: scale.x((from + to) / 2), y: row * LABEL.height, align: 0.5}));
    return placer.place(kind === 'drift' ? `drift ${size}` : size, spots, 'strong');
  });
  const runs = [...namedRuns].flatMap(run => {
    const spot = {x: scale.x(run), y: TREND.bottom + LABEL.height, align: 0.5};
    const label = placer.place(shortened(withShortHashes(runNames[run]), MOST_LETTERS_OF_A_RUN), [spot], 'run');
    return label.length ? [...label, shape('path', {class: 'tick', d: `M${spot.x} ${TREND.bottom}v6`})] : [];
  });

  return [...levels, ...sizes, ...runs];
}

/**
 * "Run 13 of 20: 10.3 ms, after a step of +3.5% (commit-13)"
 * @type {(trend: Trend, runNames: string[], run: number, value: Reading) => string}
 */
function runInWords(trend, runNames, run, value) {
  const changes =
      trend.changes.filter(change => change.to === run).map(({kind, size}) => `, after a ${kind} of ${size}`);
  return `Run ${showCount(run + 1)} of ${showCount(runNames.length)}: ${value[0]}${changes.join('')} (${
      runNames[run]})`;
}

/** @type {(trend: Trend, runNames: string[], width: number) => Plot} */
function trendPlot(trend, runNames, width) {
  const scale = trendScale(trend, width);
  const points = trend.values.flatMap((value, run) => {
    return value ? [{x: scale.x(run), y: scale.y(value[1]), words: runInWords(trend, runNames, run, value)}] : [];
  });
  const dotted = runNames.length > MOST_RUNS_WITH_DOTS ? [] : points;
  const shapes = [
    ...trend.changes.map(change => changeMark(change, scale)),
    shape('path', {d: `M${scale.left} ${TREND.top}V${TREND.bottom}H${scale.right}`}),
    valuesLine(trend, scale),
    ...dotted.map(({x, y}) => shape('circle', {class: 'dot', cx: x, cy: y, r: 3})),
    ...trendLabels(trend, scale, runNames, width),
  ];

  return {height: TREND.height, shapes, points};
}

/** @type {(trend: Trend, runNames: string[]) => HTMLElement} */
function trendView(trend, runNames) {
  const latest = trend.values.filter(Boolean).length - 1;
  const chart = new ChartView(trend.title, width => trendPlot(trend, runNames, width), latest, 0);
  const figure = make('figure', {'data-address': `chart/${trend.title}`}, make('h3', {}, trend.title), enrol(chart));

  offer('chart', trend.title, () => figure);
  return figure;
}

/** @type {(trends: Trends) => HTMLElement[]} */
function trendViews({leftOut, labels, list}) {
  const charts = list.filter(trend => trend.values.some(Boolean)).map(trend => trendView(trend, labels));
  const keys =
      fill(aside('Point at a run, or step to it with the arrow keys, to read it.'), {class: 'dim on-screen'}, []);

  return [keys, ...charts, aside(leftOutInWords(leftOut, 'chart'))];
}
