// The plot of compare: each variant's figure against its area, with the Pareto front through the best.

// In pixels. Above the plot is the title of one axis, and below it are the values and the title of the other.
const FRONT = {
  height: 400,
  top: LABEL.height + 8,
  bottom: 356,
  // Around a point, no name is written.
  clearance: 7,
};
// Values that span more than this factor get a logarithmic axis.
const WIDEST_LINEAR_SPAN = 10;
// The share of an axis that stays free at either end.
const AXIS_MARGIN = 0.07;
const MOST_LETTERS_OF_A_VARIANT = 32;
// How far from its point a name may be: in pixels to either side, and in lines above or below.
const REACHES_OF_A_NAME = [12, 36, 60];
const ROWS_FOR_A_NAME = [0, -1, 1, -2, 2, -3, 3, -4, 4];
// Among more, the lines to far names would cross, so only the pick's name may be far.
const MOST_VARIANTS_WITH_FAR_NAMES = 20;
/** @type {Reading} */
const WHOLE_DEVICE = ['100%', 100];

const STANDINGS = {
  pick: 'the pick',
  front: 'on the Pareto front',
  other: 'usable',
  unusable: 'not usable',
};

/** @typedef {{marks: Reading[], note: string, at: (value: number) => number}} Axis */
/** @typedef {Variant & ChartPoint} PlottedVariant */

/**
 * It is marked with the variants' own values, so that its numbers are those of the table. The ends come first.
 * @type {(readings: Reading[], from: number, to: number) => Axis}
 */
function axisOf(readings, from, to) {
  const sorted = [...readings].sort((a, b) => a[1] - b[1]);
  const [lowest, highest] = [sorted[0], sorted[sorted.length - 1]];
  const isLogarithmic = lowest[1] > 0 && highest[1] > WIDEST_LINEAR_SPAN * lowest[1];
  const scaled = isLogarithmic ? Math.log : Number;
  const [low, high] = [scaled(lowest[1]), scaled(highest[1])];
  const span = Math.max(high - low, isLogarithmic ? 0 : LEAST_CHART_HEIGHT * Math.abs(high)) || 1;

  return {
    marks: [lowest, highest, ...readings],
    note: isLogarithmic ? ', log scale' : '',
    at: value => (from + to) / 2 + (to - from) * (1 - 2 * AXIS_MARGIN) * (scaled(value) - (low + high) / 2) / span,
  };
}

/** @type {(metric: string, areas: Axis, figures: Axis, plot: Box, limits: number[]) => SVGElement[]} */
function frontAxes(metric, areas, figures, {left, width}, limits) {
  const placer = new LabelPlacer({left: 0, top: 0, width: left + width, height: FRONT.height});
  const titleSpot = {x: left + width / 2, y: FRONT.height - LABEL.height / 2, align: 0.5};
  /** @type {(text: string, spot: Spot, line: string) => SVGElement[]} */
  const marked = (text, spot, line) =>
      placer.place(text, [spot]).flatMap(label => [label, shape('path', {class: 'level', d: line})]);

  return [
    ...placer.place(metric + figures.note, [{x: LABEL.gap, y: LABEL.height / 2, align: 0}]),
    ...limits.flatMap(x => placer.place(WHOLE_DEVICE[0], [{x, y: LABEL.height / 2, align: 0.5}])),
    ...placer.place(`Share of the scarcest resource${areas.note}`, [titleSpot]),
    ...figures.marks.flatMap(([text, value]) => {
      const y = figures.at(value);
      return marked(text, {x: left - LABEL.gap, y, align: 1}, `M${left} ${y}h${width}`);
    }),
    ...areas.marks.flatMap(([text, value]) => {
      const x = areas.at(value);
      return marked(text, {x, y: FRONT.bottom + LABEL.height * 0.75, align: 0.5}, `M${x} ${FRONT.top}V${FRONT.bottom}`);
    }),
    ...limits.map(x => shape('path', {class: 'step', d: `M${x} ${FRONT.top}V${FRONT.bottom}`})),
    shape('path', {d: `M${left} ${FRONT.top}V${FRONT.bottom}h${width}`}),
  ];
}

/**
 * It goes in steps, since there is no design between two variants.
 * @type {(points: PlottedVariant[], placer: LabelPlacer) => SVGElement}
 */
function frontLine(points, placer) {
  const moves = points.filter(({standing}) => standing === 'pick' || standing === 'front').map(({x, y}, index, all) => {
    if (!index) return `M${x} ${y}`;
    const from = all[index - 1];

    placer.keepClear({left: from.x - 1, top: Math.min(from.y, y), width: 2, height: Math.abs(y - from.y)});
    placer.keepClear({left: Math.min(from.x, x), top: y - 1, width: Math.abs(x - from.x), height: 2});
    return `V${y}H${x}`;
  });
  return shape('path', {class: 'values', d: moves.join('')});
}

/**
 * Beside its point, or else further off with a line that leads to it. Nothing if there is no room.
 * @type {(point: PlottedVariant, placer: LabelPlacer, isInCrowd: boolean) => SVGElement[]}
 */
function variantName({name, standing, x, y}, placer, isInCrowd) {
  const staysNear = isInCrowd && standing !== 'pick';
  const [reaches, rows] =
      staysNear ? [REACHES_OF_A_NAME.slice(0, 1), [0, -1, 1]] : [REACHES_OF_A_NAME, ROWS_FOR_A_NAME];
  const spots = reaches.flatMap(reach => rows.flatMap(row => [0, 1, 0.5].map(align => {
    return {x: x + reach * (1 - 2 * align), y: y + row * LABEL.height, align};
  })));
  const text = shortened(withShortHashes(name), MOST_LETTERS_OF_A_VARIANT);

  return placer.place(text, spots, `variant ${standing}`).flatMap(label => {
    const [endX, baseline] = ['x', 'y'].map(attribute => Number(label.getAttribute(attribute)));
    const endY = clamp(y, baseline - LABEL.font, baseline + 2);
    const isBeside = endY === y && Math.abs(endX - x) < REACHES_OF_A_NAME[0] + 1;

    return isBeside ? [label] : [shape('path', {class: 'tick', d: `M${x} ${y}L${endX} ${endY}`}), label];
  });
}

/** @type {(front: Front, width: number) => Plot} */
function frontPlot({metric, list}, width) {
  const left = list.reduce((most, {figure}) => Math.max(most, labelWidth(figure[0])), 0) + 2 * LABEL.gap;
  const plot = {left, top: FRONT.top, width: width - left, height: FRONT.bottom - FRONT.top};
  const areas = axisOf(list.map(({area}) => area), left, width);
  const someFitAndSomeNot = new Set(list.map(({area}) => area[1] > WHOLE_DEVICE[1])).size > 1;
  const limits = someFitAndSomeNot ? [areas.at(WHOLE_DEVICE[1])] : [];
  const figures = axisOf(list.map(({figure}) => figure), FRONT.bottom, FRONT.top);
  const points =
      list.map(variant => Object.assign({x: areas.at(variant.area[1]), y: figures.at(variant.figure[1])}, variant));
  const placer = new LabelPlacer(plot);
  const line = frontLine(points, placer);
  const size = 2 * FRONT.clearance;

  for (const x of limits) placer.keepClear({left: x, top: plot.top, width: 1, height: plot.height});
  for (const {x, y} of points) placer.keepClear({left: x - size / 2, top: y - size / 2, width: size, height: size});

  const byStanding = Object.keys(STANDINGS).flatMap(standing => points.filter(point => point.standing === standing));
  const shapes = [
    ...frontAxes(metric, areas, figures, plot, limits),
    line,
    ...byStanding.flatMap(point => variantName(point, placer, points.length > MOST_VARIANTS_WITH_FAR_NAMES)),
    // The best are drawn last, so that no other covers them.
    ...byStanding.reverse().map(
        ({x, y, standing}) => shape('circle', {class: `point ${standing}`, cx: x, cy: y, r: 4.5})),
  ];

  return {height: FRONT.height, shapes, points};
}

/** @type {(list: Variant[]) => HTMLElement} */
function standingKeys(list) {
  const present = Object.entries(STANDINGS).filter(([standing]) => list.some(variant => variant.standing === standing));
  const keys =
      present.map(([standing, words]) => make('li', {}, make('span', {class: `swatch point ${standing}`}), words));

  return make('ul', {class: 'keys'}, ...keys);
}

/** @type {(front: Front) => HTMLElement[]} */
function frontViews(front) {
  const {metric, list, unplotted} = front;

  if (!list.length) return [aside('There is nothing to plot: no variant has both an area and this figure.')];

  const chart = new ChartView(`${metric} against area`, width => frontPlot(front, width), 0, 1);
  const figure = make('figure', {}, standingKeys(list), enrol(chart));
  const help =
      aside('Point at a variant, or step to it with the arrow keys, to read it. In a crowd, not all are named.');

  list.forEach(({name}, index) => offer('chart', name, () => {
                 chart.pick(index);
                 return chart.element;
               }));
  return [
    fill(help, {class: 'dim on-screen'}, []),
    figure,
    aside(unplotted && `Not plotted, for lack of an area or of this figure: ${unplotted}.`),
  ];
}
