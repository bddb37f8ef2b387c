// The pipeline's picture. Kernels and channels are both boxes of the graph, so no label covers another.

const BOX = {
  line: 18,
  padding: 8,
  mostLetters: 32,
};
// A pipeline flows to the right unless it would have to shrink more than this, and flowing down would not.
const LEAST_COMFORTABLE_SCALE = 0.85;

/**
 * @typedef {object} PipelineBox
 * @property {string} kind kernel or channel
 * @property {string} name
 * @property {Cell[]} lines
 * @property {boolean} isBottleneck
 * @property {number} width
 * @property {number} height
 */
/** @typedef {Arrow<PipelineBox> & {isStalled?: boolean}} Flow */

/** @type {(kind: string, name: string, label: string, details: Cell[]) => PipelineBox} */
function pipelineBox(kind, name, label, details) {
  /** @type {Cell[]} */
  const lines = [[shortened(label, BOX.mostLetters), null, 'name'], ...details];
  const width = Math.max(...lines.map(([text]) => textWidth(text))) + 2 * BOX.padding;

  return {kind, name, lines, isBottleneck: false, width, height: lines.length * BOX.line + BOX.padding};
}

/** @type {(stage: Stage) => PipelineBox} */
function kernelBox({name, isBottleneck, occupancy}) {
  /** @type {Cell[]} */
  const details = isMeasured([occupancy]) ? [[`${occupancy} occupied`]] : [];

  if (isBottleneck) details.push(['bottleneck', null, 'bad']);
  return Object.assign(pipelineBox('kernel', name, name, details), {isBottleneck});
}

/** @type {(pipeline: Pipeline) => {boxes: PipelineBox[], flows: Flow[]}} */
function pipelineGraph({grid, kernels}) {
  const kernelBoxes = new Map(kernels.map(stage => [stage.name, kernelBox(stage)]));
  const boxes = [...kernelBoxes.values()];
  /** @type {Flow[]} */
  const flows = [];

  for (const row of grid.rows) {
    const [name, writer, reader, full, empty] =
        ['channel', 'writer', 'reader', 'write_stall_pct', 'read_stall_pct'].map(name => cellNamed(grid, row, name));
    /** @type {(word: string, stall: Cell) => Cell[]} */
    const detail = (word, stall) => isMeasured(stall) ? [[`${word} ${stall[0]}`, null, stall[2]]] : [];
    const channel = pipelineBox(
        'channel', distinctName(grid, row, 'channel', name[0]), name[0],
        [...detail('full', full), ...detail('empty', empty)]);
    const [from, to] = [kernelBoxes.get(writer[0]), kernelBoxes.get(reader[0])];

    boxes.push(channel);
    if (from) flows.push({from, to: channel, isStalled: full[2] === 'bad'});
    if (to) flows.push({from: channel, to, isStalled: empty[2] === 'bad'});
  }
  return {boxes, flows};
}

/** @type {(box: PipelineBox, centre: Point) => SVGElement} */
function boxShape(box, centre) {
  const {kind, name, width, height} = box;
  const top = centre.y - height / 2;
  const texts = box.lines.map(([text, , style = ''], index) => {
    return shape('text', {class: style, x: centre.x, y: top + (index + 1) * BOX.line - 1}, text);
  });

  return shape(
      'a', {class: classes({[kind]: true, limit: box.isBottleneck}), href: hrefTo(kind, name)},
      shape('title', {}, name),
      shape('rect', {x: centre.x - width / 2, y: top, width, height, rx: kind === 'kernel' ? 3 : 12}), ...texts);
}

/** @type {(graph: {ranks: Knot<PipelineBox>[][], routes: Route<PipelineBox>[]}, room: number) => SVGElement} */
function graphShape({ranks, routes}, room) {
  const [rightwards, downwards] = [false, true].map(flowsDown => new GraphPlaces(ranks, flowsDown));
  const fitsRightwards = room / rightwards.width >= LEAST_COMFORTABLE_SCALE || rightwards.width <= downwards.width;
  const places = fitsRightwards ? rightwards : downwards;
  const arrows = routes.map(route => {
    const {line, head} = places.pathOf(route);
    const {isStalled} = /** @type {Flow} */ (route.arrow);
    return shape(
        'g', {class: classes({flow: true, bad: isStalled})}, shape('path', {d: line}),
        shape('path', {class: 'head', d: head}));
  });
  const boxes = ranks.flat().flatMap(knot => knot.box ? [boxShape(knot.box, places.centreOf(knot))] : []);

  return shape(
      'svg', {class: 'graph', viewBox: `0 0 ${places.width} ${places.height}`, style: `width: ${inEms(places.width)}`},
      ...arrows, ...boxes);
}

class PipelineView {
  /** @param {Pipeline} pipeline */
  constructor(pipeline) {
    const {boxes, flows} = pipelineGraph(pipeline);

    this.graphs = connectedGroups(boxes, flows).map(group => {
      return rankGraph(group, flows.filter(flow => group.includes(flow.from)));
    });
    this.pictures = make('div', {class: 'graphs'});
    this.sizeButton = toggle('Actual size', isOn => this.pictures.classList.toggle('is-actual-size', isOn));
    this.element = make('div', {}, make('div', {class: 'tools'}, this.sizeButton), this.pictures);
    boxes.forEach(box => offer(box.kind, box.name, () => this.shapeOf(box)));
  }

  /** @param {PipelineBox} box @returns {Element} */
  shapeOf({kind, name}) {
    const shapes = Array.from(this.pictures.querySelectorAll('a'));
    return shapes.find(link => link.getAttribute('href') === hrefTo(kind, name)) || this.pictures;
  }

  /** @param {number} room */
  draw(room) {
    const shapes = this.graphs.map(graph => /** @type {SVGSVGElement} */ (graphShape(graph, room)));

    this.pictures.replaceChildren(...shapes);
    this.sizeButton.hidden = shapes.every(picture => picture.viewBox.baseVal.width <= room);
  }

  /** @param {number} room @returns {Child[]} */
  print(room) {
    return [make('div', {class: 'graphs'}, ...this.graphs.map(graph => graphShape(graph, room)))];
  }
}

/** @type {(pipeline: Pipeline) => HTMLElement[]} */
function pipelineViews(pipeline) {
  const help = aside(
      'A channel that is full waits for its reader; one that is empty, for its writer.', ...pipeline.grid.legend,
      pipeline.leftOut ? `The picture leaves out ${counted(pipeline.leftOut, 'less stalled channel')}.` : '');

  return [help, enrol(new PipelineView(pipeline))];
}
