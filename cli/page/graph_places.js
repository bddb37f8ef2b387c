// The second half of laying out a graph: where each ranked box goes, and the path of each arrow.
// "Along" is the direction of flow, which is to the right or down, and "across" is the other one.
// Arrows curve only in the gaps between ranks, so that none passes over a box.

const GRAPH_GAP = {
  along: 34,
  across: 14,
  edge: 6,
};
// The gap between two ranks grows by this share of the way that an arrow must go sideways in it.
const GAP_FOR_SLANT = 0.15;
const ALIGNING_SWEEPS = 8;
const ARROW_HEAD = 7;

/** @typedef {{width: number, height: number}} Size */
/** @typedef {{x: number, y: number}} Point */

/**
 * The centres nearest to those wanted that keep their order and the given distances from the first.
 * Neighbours that would collide form a block, which moves to the mean of their wishes.
 * @type {(wanted: number[], offsets: number[]) => number[]}
 */
function spreadOut(wanted, offsets) {
  /** @type {number[][]} */
  const blocks = [];
  /** @type {(block: number[]) => number} */
  const mean = block => sum(block) / block.length;

  wanted.forEach((centre, index) => {
    let block = [centre - offsets[index]];
    while (blocks.length && mean(blocks[blocks.length - 1]) > mean(block)) block = [...blocks.splice(-1)[0], ...block];
    blocks.push(block);
  });
  return blocks.flatMap(block => block.map(() => mean(block))).map((start, index) => start + offsets[index]);
}

class GraphPlaces {
  /** @param {Knot<Size>[][]} ranks @param {boolean} flowsDown */
  constructor(ranks, flowsDown) {
    this.ranks = ranks;
    this.flowsDown = flowsDown;
    /** @type {Map<Knot<Size>, number>} */
    this.centres = new Map();
    /** @type {Map<number, {start: number, end: number}>} */
    this.bands = new Map();

    const across = this.placeAcross();
    const far = this.point(this.placeAlong(), across);
    this.width = far.x;
    this.height = far.y;
  }

  /** @param {number} along @param {number} across @returns {Point} */
  point(along, across) {
    return this.flowsDown ? {x: across, y: along} : {x: along, y: across};
  }

  /** @param {Knot<Size>} knot @returns {{along: number, across: number}} */
  sizeOf({
    box =
    {
      width: 0, height: 0
    }
  }) {
    return this.flowsDown ? {along: box.height, across: box.width} : {along: box.width, across: box.height};
  }

  /** @param {Knot<Size>} knot @returns {number} */
  across(knot) {
    return this.centres.get(knot) || 0;
  }

  /** @param {Knot<Size>} knot @returns {{start: number, end: number}} where its rank lies, along */
  bandOf(knot) {
    return this.bands.get(knot.rank) || {start: 0, end: 0};
  }

  /** @param {Knot<Size>[]} rank @param {'before'|'after'} side */
  alignWithTies(rank, side) {
    const sizes = rank.map(knot => this.sizeOf(knot).across);
    const offsets = sizes.map((size, index) => sum(sizes.slice(0, index)) + index * GRAPH_GAP.across + size / 2);
    const wanted = rank.map(knot => {
      const ties = knot[side].length ? knot[side] : [knot];
      return sum(ties.map(end => this.across(end))) / ties.length;
    });

    spreadOut(wanted, offsets).forEach((centre, index) => this.centres.set(rank[index], centre));
  }

  /** @returns {number} the extent */
  placeAcross() {
    const knots = this.ranks.flat();

    for (let sweep = 0; sweep < ALIGNING_SWEEPS; sweep++) {
      this.ranks.forEach(rank => this.alignWithTies(rank, 'before'));
      [...this.ranks].reverse().forEach(rank => this.alignWithTies(rank, 'after'));
    }
    const start = Math.min(...knots.map(knot => this.across(knot) - this.sizeOf(knot).across / 2)) - GRAPH_GAP.edge;
    knots.forEach(knot => this.centres.set(knot, this.across(knot) - start));
    return Math.max(...knots.map(knot => this.across(knot) + this.sizeOf(knot).across / 2)) + GRAPH_GAP.edge;
  }

  /**
   * It needs the places across.
   * @returns {number} the extent
   */
  placeAlong() {
    let end = GRAPH_GAP.edge - GRAPH_GAP.along;

    for (const rank of this.ranks) {
      const slants = rank.flatMap(knot => knot.before.map(tie => Math.abs(this.across(knot) - this.across(tie))));
      const start = end + GRAPH_GAP.along + GAP_FOR_SLANT * Math.max(0, ...slants);
      end = start + Math.max(...rank.map(knot => this.sizeOf(knot).along));
      this.bands.set(rank[0].rank, {start, end});
    }
    return end + GRAPH_GAP.edge;
  }

  /** @param {Knot<Size>} knot @returns {Point} */
  centreOf(knot) {
    const {start, end} = this.bandOf(knot);
    return this.point((start + end) / 2, this.across(knot));
  }

  /**
   * Where a tie meets the knot, across. Those of one side are spread over it in their ends' order.
   * @param {Knot<Size>} knot @param {'before'|'after'} side @param {Knot<Size>} other @param {number} nth
   *     which of several ties to that same knot
   * @returns {number}
   */
  port(knot, side, other, nth) {
    const index = knot[side].filter(tie => tie.position < other.position).length + nth;
    return this.across(knot) + this.sizeOf(knot).across * ((index + 1) / (knot[side].length + 1) - 0.5);
  }

  /** @param {Route<Size>} route @returns {{line: string, head: string}} as data for SVG paths */
  pathOf({knots, isBackwards}) {
    /** @type {(along: number, across: number) => string} */
    const at = (along, across) => Object.values(this.point(along, across)).map(n => n.toFixed(1)).join(' ');
    /** @type {(knot: Knot<Size>, sign: number) => number} */
    const edgeOf = (knot, sign) =>
        (this.bandOf(knot).start + this.bandOf(knot).end + sign * this.sizeOf(knot).along) / 2;
    const hops = knots.slice(1).map((to, index) => {
      const from = knots[index];
      const nth = isBackwards ? from.after.filter(tie => tie === to).length - 1 : 0;
      return {from, to, out: this.port(from, 'after', to, nth), in : this.port(to, 'before', from, nth)};
    });
    const curves = hops.map(hop => {
      const [start, end] = [this.bandOf(hop.from).end, this.bandOf(hop.to).start];
      const middle = (start + end) / 2;
      return `L${at(start, hop.out)}C${at(middle, hop.out)} ${at(middle, hop.in)} ${at(end, hop.in)}`;
    });
    const first = {along: edgeOf(knots[0], 1), across: hops[0].out};
    const last = {along: edgeOf(knots[knots.length - 1], -1), across: hops[hops.length - 1].in};
    const tip = isBackwards ? first : last;
    const base = tip.along + (isBackwards ? ARROW_HEAD : -ARROW_HEAD);

    return {
      line: `M${at(first.along, first.across)}${curves.join('')}L${at(last.along, last.across)}`,
      head: `M${at(tip.along, tip.across)}L${at(base, tip.across - 4)}L${at(base, tip.across + 4)}z`,
    };
  }
}
