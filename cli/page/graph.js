// The kernels as a graph, with each channel's stalls on its arrow.

const MOST_CHANNELS_DRAWN = 60;
const BOX = {
  width: 230,
  height: 58,
  across: 390,
  down: 110,
  margin: 50
};

/** @typedef {{from: string, to: string, row: Row}} Edge */
/** @typedef {{x: number, y: number}} Point */

/**
 * Writers come before their readers, as far as cycles allow.
 * @type {(edges: Edge[]) => Map<string, Point>}
 */
function placeKernels(edges) {
  const seen = new Set();
  /** @type {string[]} */
  const order = [];
  /** @type {(name: string) => void} */
  function visit(name) {
    if (seen.has(name)) return;
    seen.add(name);
    edges.filter(edge => edge.from === name).forEach(edge => visit(edge.to));
    order.unshift(name);
  }
  edges.forEach(edge => visit(edge.from));

  const layers = new Map();
  const places = new Map();
  for (const name of order) {
    const feeders = edges.filter(edge => edge.to === name && layers.has(edge.from));
    const layer = Math.max(0, ...feeders.map(edge => layers.get(edge.from) + 1));
    const above = [...layers.values()].filter(other => other === layer).length;
    layers.set(name, layer);
    places.set(name, {x: BOX.margin + layer * BOX.across, y: BOX.margin + above * BOX.down});
  }
  return places;
}

/** @type {(name: string, place: Point) => Element} */
function kernelBox(name, place) {
  const kernel = rowsOf('kernels').find(row => row.text('kernel') === name);
  const limits = rowsOf('findings').some(row => row.text('kind') === 'bottleneck' && row.text('kernel') === name);
  const label = name.startsWith('\n') ? 'not in the profile' : name;
  const occupancy = kernel && kernel.text('max_occupancy_pct') ? `${kernel.text('max_occupancy_pct')} occupied` : '';
  return shape(
      'g', {class: limits ? 'limit' : '', transform: `translate(${place.x},${place.y})`}, shape('title', {}, label),
      shape('rect', {width: BOX.width, height: BOX.height, rx: 6, 'stroke-dasharray': kernel ? 'none' : 4}),
      shape(
          'text', {x: BOX.width / 2, y: 24, class: 'strong'},
          label.length > 24 ? `${label.slice(0, 11)}\u2026${label.slice(-12)}` : label),
      shape(
          'text', {x: BOX.width / 2, y: 43, class: limits ? 'bad' : 'dim'},
          (limits ? 'bottleneck, ' : '') + occupancy));
}

/**
 * The bow keeps an arrow clear of the boxes that it passes, and of its twins.
 * @type {(row: Row, from: Point, to: Point, bow: number) => Element}
 */
function channelArrow(row, from, to, bow) {
  const start = {x: from.x + BOX.width, y: from.y + BOX.height / 2};
  const end = {x: to.x - 8, y: to.y + BOX.height / 2};
  const middle = {x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 + 0.75 * bow};
  const [full, empty] = [row.text('write_stall_pct'), row.text('read_stall_pct')];
  /** @type {(text: string) => string} */
  const styleOf = text => text.includes('!') ? 'bad' : 'dim';
  /** @type {(stall: string, state: string, drop: number) => Element} */
  const note = (stall, state, drop) =>
      shape('text', {x: middle.x, y: middle.y + drop, class: styleOf(stall)}, stall && `${state} ${stall}`);
  return shape(
      'g', {}, shape('path', {
        class: styleOf(full + empty),
        d: `M${start.x},${start.y} C${start.x + 60},${start.y + bow} ${end.x - 60},${end.y + bow} ${end.x},${end.y}`
      }),
      shape('polygon', {points: `${end.x},${end.y - 5} ${end.x + 8},${end.y} ${end.x},${end.y + 5}`}),
      shape('text', {x: middle.x, y: middle.y - 8}, row.text('channel').slice(0, 22) || 'unnamed'),
      note(full, 'full', 17), note(empty, 'empty', 33));
}

/** @type {(channels: Row[]) => HTMLElement} */
function channelGraph(channels) {
  /** @type {(row: Row) => number} */
  const worstStall = row => Math.max(row.value('write_stall_pct') || 0, row.value('read_stall_pct') || 0);
  const drawn = channels.length <= MOST_CHANNELS_DRAWN ?
      channels :
      channels.slice().sort((a, b) => worstStall(b) - worstStall(a)).slice(0, MOST_CHANNELS_DRAWN);
  // No kernel's name has a newline, so one can stand for an end that is missing.
  const edges = drawn.map(
      (row, index) => ({from: row.text('writer') || `\n${index}`, to: row.text('reader') || `\n${index}`, row}));
  const places = placeKernels(edges);
  /** @type {(name: string) => Point} */
  const placeOf = name => /** @type {Point} */ (places.get(name));
  const bows = edges.map((edge, index) => {
    const twins = edges.slice(0, index).filter(other => other.from === edge.from && other.to === edge.to).length;
    return 85 * twins + (placeOf(edge.to).x - placeOf(edge.from).x === BOX.across ? 0 : 100);
  });
  const width = Math.max(...[...places.values()].map(place => place.x)) + BOX.width + BOX.margin;
  const height = Math.max(...[...places.values()].map(place => place.y)) + BOX.height + 0.75 * Math.max(...bows);
  return make(
      'div', {class: 'scroll', tabindex: 0, role: 'region', 'aria-label': 'Channel graph'},
      shape(
          'svg', {
            class: 'graph',
            width,
            height,
            viewBox: `0 ${BOX.margin / 2} ${width} ${height}`,
            role: 'img',
            'aria-label': 'Kernels joined by channels; the Channels table has the same figures'
          },
          ...edges.map((edge, index) => channelArrow(edge.row, placeOf(edge.from), placeOf(edge.to), bows[index])),
          ...[...places].map(([name, place]) => kernelBox(name, place))));
}
