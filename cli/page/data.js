// The page's data, as the files of cli/formats/html write it. A `leftOut` counts what did not fit.
'use strict';

/** @typedef {[string, (number|null)?, string?, number?]} Cell its text, a value to sort by, a style, and its indent */
/**
 * @typedef {object} Column
 * @property {string} heading
 * @property {string} name as --columns takes it; '' unless it is a table's column
 * @property {string} help
 * @property {boolean} isNumber
 * @property {boolean} isName it says which row this is; such columns come first
 * @property {boolean} isFigure it was measured
 * @property {boolean} isOptional it is shown only on request
 * @property {boolean} joinsPrevious it means little without the column before it
 */
/**
 * @typedef {object} Grid
 * @property {Column[]} columns
 * @property {Cell[][]} rows
 * @property {string[]} legend
 * @property {number[]} baseRows in a diff, the rows whose lines are those of the base
 * @property {string[]} charts where each row is plotted: a history's chart, or a variant's point
 */
/** @typedef {{table: string, text: string, kernel?: string, number: number}} Answer on a launch, or an iteration */
/** @typedef {{name: string, title: string, help: string, leftOut: number, grid: Grid}} Table */
/** @typedef {{isTitle: boolean, style: string, text: string, basePlace?: string, grid?: Grid}} Block */

/**
 * @typedef {{span: string, note: string, parts: {name: string, time: string, share: string, pct: number}[]}} TimeSplit
 */
/**
 * @typedef {object} Finding
 * @property {string} kind
 * @property {boolean} isSymptom
 * @property {string} kernel
 * @property {string} place
 * @property {string} stake
 * @property {string} evidence
 * @property {string} advice
 */

/** @typedef {{name: string, isBottleneck: boolean, occupancy: string}} Stage */
/** @typedef {{leftOut: number, grid: Grid, kernels: Stage[]}} Pipeline its grid has the channels */

/**
 * An event, or several that are joined. Times are in ms.
 * @typedef {object} Stretch
 * @property {number} start
 * @property {number|null} length null if it has no end
 * @property {number} number of the launch or the iteration; else 0
 * @property {number} run
 * @property {string} [label] of a mark
 * @property {number} [count] of the events that are joined
 * @property {number} [busy] their time together
 */
/** @typedef {{name: string, subject: string, kind: string, isOnDevice: boolean, stretches: Stretch[]}} Lane */
/** @typedef {{span: number, leftOut: number, runStarts: number[], lanes: Lane[]}} Timeline */

/**
 * A row of the margin.
 * @typedef {object} Mark
 * @property {Cell[]} cells
 * @property {string} kernel
 * @property {string} [leadsTo] the line that this one was merged into, or whose loop it limits
 * @property {string} [cause] of a loop's schedule, with the lines that the compiler blames
 */
/** @typedef {[number, string, boolean?, Mark[]?]} SourceLine its number, its text, whether it is hot, its marks */
/** @typedef {{name: string, lack?: string, lines: SourceLine[]}} SourceFile */
/** @typedef {{extent: string, files: SourceFile[], columns: Column[], legend: string[]}} Listing */

/** @typedef {[string, number]} Reading its text and its value */
/** @typedef {{kind: string, size: string, from: number, to: number}} Change */
/** @typedef {{title: string, values: (Reading|null)[], changes: Change[]}} Trend */
/** @typedef {{leftOut: number, labels: string[], list: Trend[]}} Trends */

/**
 * @typedef {object} Variant
 * @property {string} name
 * @property {Reading} figure that it is ranked by
 * @property {Reading} area its share of its scarcest resource
 * @property {'pick'|'front'|'other'|'unusable'} standing
 * @property {string} words all that there is to say of it
 */
/** @typedef {{metric: string, unplotted: string, list: Variant[]}} Front its list has the best first */

/**
 * @typedef {object} Profile
 * @property {Block[]} blocks
 * @property {Table[]} tables
 * @property {Answer[]} [answers]
 * @property {TimeSplit} [time]
 * @property {{leftOut: number, list: Finding[]}} [findings]
 * @property {Pipeline} [pipeline]
 * @property {Timeline} [timeline]
 * @property {Listing} [source]
 * @property {Listing} [baseSource]
 * @property {Table} [accesses] all of them, whatever the options have left of the table
 * @property {Trends} [trends]
 * @property {Front} [front]
 */

/** @type {Profile} */
const profile = JSON.parse(String(document.getElementsByTagName('script')[0].textContent));

// There may be 80,000 stretches, so they are written as arrays.
for (const lane of profile.timeline ? profile.timeline.lanes : [])
  lane.stretches = lane.stretches.map(written => {
    const [start, length, number, run, label, count, busy] = Object.values(/** @type {object} */ (written));
    return {start, length, number, run, label, count, busy};
  });

/**
 * Runs are often named by their commits, and git takes the start of a hash for all of it.
 * @type {(text: string) => string}
 */
const withShortHashes = text => text.replace(/\b([0-9a-f]{8})[0-9a-f]{32,}\b/g, '$1');

for (const {grid} of profile.trends ? profile.blocks : [])
  for (const cell of grid ? grid.rows.flat() : []) cell[0] = withShortHashes(cell[0]);

/** @type {Cell} */
const NOT_MEASURED = ['-'];

/** @type {(cell: Cell) => boolean} */
const isMeasured = cell => cell[0] !== NOT_MEASURED[0];

/**
 * A figure may be put in words, as a loop's II is.
 * @type {(column: Column) => boolean}
 */
const hasValues = column => column.isNumber || column.isFigure;

/** @type {(grid: Grid, row: Cell[], name: string) => Cell} */
const cellNamed = (grid, row, name) => row[grid.columns.findIndex(column => column.name === name)] || NOT_MEASURED;

/**
 * "k.cl" of "k.cl:7".
 * @type {(place: string) => string}
 */
const fileOf = place => place.replace(/:\d+$/, '');

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @returns {Map<string, T[]>}
 */
function groupedBy(items, keyOf) {
  const groups = new Map();

  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}
