// The first half of laying out a directed graph, after Sugiyama: which rank each box goes in, and in
// what order, so that few arrows cross. graph_places.js has the second half.

const ORDERING_SWEEPS = 12;

/**
 * A box, or a bend where a long arrow passes a rank. Its ties go to the ranks on either side.
 * @template Box
 * @typedef {object} Knot
 * @property {Box} [box]
 * @property {number} rank
 * @property {number} position among those of its rank
 * @property {Knot<Box>[]} before
 * @property {Knot<Box>[]} after
 */
/**
 * @template Box
 * @typedef {{from: Box, to: Box}} Arrow
 */
/**
 * An arrow's knots by rising rank. One that closes a cycle runs through them backwards.
 * @template Box
 * @typedef {{arrow: Arrow<Box>, knots: Knot<Box>[], isBackwards: boolean}} Route
 */

/**
 * The boxes in groups that no arrow joins.
 * @type {<Box>(boxes: Box[], arrows: Arrow<Box>[]) => Box[][]}
 */
function connectedGroups(boxes, arrows) {
  const groups = [];
  const left = new Set(boxes);

  for (const first of left) {
    const group = new Set([first]);
    for (const box of group) {
      left.delete(box);
      arrows.filter(({from, to}) => from === box || to === box).forEach(({from, to}) => group.add(from).add(to));
    }
    groups.push(boxes.filter(box => group.has(box)));
  }
  return groups;
}

/**
 * The boxes in an order in which only an arrow that closes a cycle points back.
 * @type {<Box>(boxes: Box[], arrows: Arrow<Box>[]) => Box[]}
 */
function flowOrder(boxes, arrows) {
  const seen = new Set();
  /** @type {typeof boxes} */
  const order = [];
  /** @type {(box: typeof boxes[0]) => void} */
  const visit = box => {
    if (seen.has(box)) return;
    seen.add(box);
    arrows.filter(({from}) => from === box).reverse().forEach(({to}) => visit(to));
    order.unshift(box);
  };

  [...boxes.filter(box => !arrows.some(({to}) => to === box)).reverse(), ...boxes].forEach(visit);
  return order;
}

/**
 * Each box follows all that feed it. Then it moves up to those that it feeds, if no arrow is the worse.
 * @type {<Box>(knots: Knot<Box>[], routes: Route<Box>[]) => void}
 */
function assignRanks(knots, routes) {
  const links = routes.map(route => route.knots);

  for (const knot of knots)
    knot.rank = Math.max(0, ...links.filter(([, to]) => to === knot).map(([from]) => from.rank + 1));
  for (const knot of [...knots].reverse()) {
    const fed = links.filter(([from]) => from === knot).map(([, to]) => to.rank);
    if (fed.length >= Math.max(1, links.filter(([, to]) => to === knot).length)) knot.rank = Math.min(...fed) - 1;
  }
}

/** @type {<Box>(route: Route<Box>) => void} */
function addBends(route) {
  const [first, last] = route.knots;

  for (let rank = first.rank + 1; rank < last.rank; rank++)
    route.knots.splice(-1, 0, {rank, position: 0, before: [], after: []});
  route.knots.slice(1).forEach((knot, index) => {
    knot.before.push(route.knots[index]);
    route.knots[index].after.push(knot);
  });
}

/**
 * In the order of a walk along the ties, which leaves a tree without any crossing.
 * @type {<Box>(start: Knot<Box>) => Knot<Box>[][]}
 */
function firstRanks(start) {
  /** @type {(typeof start)[][]} */
  const ranks = [];
  const seen = new Set();
  /** @type {(knot: typeof start) => void} */
  const visit = knot => {
    if (seen.has(knot)) return;
    seen.add(knot);
    ranks[knot.rank] = [...(ranks[knot.rank] || []), knot];
    [...knot.after, ...knot.before].forEach(visit);
  };

  visit(start);
  return ranks.filter(Boolean);
}

/** @type {(rank: Knot<unknown>[]) => void} */
const renumber = rank => rank.forEach((knot, position) => knot.position = position);

/**
 * Between the ties of two knots of one rank, if they stand in this order.
 * @type {(first: Knot<unknown>, second: Knot<unknown>, side: 'before'|'after') => number}
 */
function crossingsOn(first, second, side) {
  return sum(first[side].map(end => second[side].filter(other => other.position < end.position).length));
}

/** @type {(first: Knot<unknown>, second: Knot<unknown>) => number} */
const crossingsOf = (first, second) => crossingsOn(first, second, 'before') + crossingsOn(first, second, 'after');

/** @type {(ranks: Knot<unknown>[][]) => number} */
function allCrossings(ranks) {
  return sum(ranks.flat().map(knot => {
    const later = ranks[knot.rank - ranks[0][0].rank].slice(knot.position + 1);
    return sum(later.map(other => crossingsOn(knot, other, 'after')));
  }));
}

/**
 * Each knot goes to the mean position of its ties on one side. One with none there keeps its position.
 * @type {(rank: Knot<unknown>[], side: 'before'|'after') => void}
 */
function sortByTies(rank, side) {
  /** @type {(knot: Knot<unknown>) => number} */
  const centre = knot => sum(knot[side].map(end => end.position)) / knot[side].length;
  const tied = rank.filter(knot => knot[side].length);
  const sorted = [...tied].sort((a, b) => centre(a) - centre(b));

  tied.forEach((knot, index) => rank[knot.position] = sorted[index]);
  renumber(rank);
}

/**
 * Swaps that gain nothing are made on every other sweep, to get off a plateau.
 * @type {(rank: Knot<unknown>[], swapsEquals: boolean) => void}
 */
function swapNeighbours(rank, swapsEquals) {
  for (let i = 0; i + 1 < rank.length; i++) {
    const [now, swapped] = [crossingsOf(rank[i], rank[i + 1]), crossingsOf(rank[i + 1], rank[i])];
    if (swapped < now || (swapsEquals && now && swapped === now)) rank.splice(i, 2, rank[i + 1], rank[i]);
  }
  renumber(rank);
}

/** @type {<Box>(ranks: Knot<Box>[][]) => Knot<Box>[][]} */
function untangled(ranks) {
  const snapshot = () => ({crossings: allCrossings(ranks), ranks: ranks.map(rank => [...rank])});

  ranks.forEach(renumber);
  let best = snapshot();
  for (let sweep = 0; sweep < ORDERING_SWEEPS && best.crossings; sweep++) {
    const isForwards = sweep % 2 === 0;
    (isForwards ? ranks : [...ranks].reverse()).forEach(rank => sortByTies(rank, isForwards ? 'before' : 'after'));
    ranks.forEach(rank => swapNeighbours(rank, sweep % 4 >= 2));
    if (allCrossings(ranks) < best.crossings) best = snapshot();
  }
  best.ranks.forEach(renumber);
  return best.ranks;
}

/**
 * For one connected group of boxes, and the arrows among them.
 * @type {<Box>(boxes: Box[], arrows: Arrow<Box>[]) => {ranks: Knot<Box>[][], routes: Route<Box>[]}}
 */
function rankGraph(boxes, arrows) {
  const order = flowOrder(boxes, arrows);
  /** @type {Knot<typeof boxes[0]>[]} */
  const knots = order.map(box => ({box, rank: 0, position: 0, before: [], after: []}));
  const routes = arrows.map(arrow => {
    const [from, to] = [order.indexOf(arrow.from), order.indexOf(arrow.to)];
    return {arrow, isBackwards: to < from, knots: [knots[Math.min(from, to)], knots[Math.max(from, to)]]};
  });

  assignRanks(knots, routes);
  routes.forEach(addBends);
  return {ranks: untangled(firstRanks(knots[0])), routes};
}
