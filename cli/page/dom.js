// The report's data, and the one way that its text enters the page: as text nodes.
'use strict';

/** @typedef {[string, (number|null)?, string?]} Cell text, value to sort by, style */
/** @typedef {{heading: string, name: ?string, help: ?string, numeric: boolean}} Column */
/** @typedef {{columns: Column[], rows: Cell[][]}} Grid */
/** @typedef {{name: string, title: string, help: string, leftOut: number, grid: Grid}} Table */
/** @typedef {{kind: string, style: string, text: ?string, grid?: Grid}} Block */
/** @typedef {[number, string, string?, number?]} SourceLine number, text, where it is merged */
/** @typedef {{name: string, lines: SourceLine[]}} Source */
/** @typedef {[number, number, number?, number?]} Stretch start, length, count, busy time */
/** @typedef {{name: string, kind: string, stretches: Stretch[]}} Lane */
/** @typedef {{span: number, grain: number, leftOut: number, lanes: Lane[]}} Timeline */
/** @typedef {[string, number]} Reading text, value */
/** @typedef {{kind: string, size: string, from: number, to: number}} Change */
/** @typedef {{title: string, values: (Reading|null)[], changes: Change[]}} Trend */
/** @typedef {{leftOut: number, labels: string[], list: Trend[]}} Trends */
/**
 * @typedef {{blocks: Block[], tables: Table[], sources: Source[], sourcesCut: boolean,
 *            timeline?: Timeline, trends?: Trends}} Profile
 */
/** @typedef {{cells: Cell[], text(name: string): string, value(name: string): number}} Row */

/** @type {(id: string) => HTMLElement} */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Profile} */
const profile = JSON.parse(byId('data').textContent || '');

/**
 * @template {Element} T
 * @param {T} element
 * @param {Object<string, string|number>} attributes
 * @param {(Node|string)[]} children
 * @returns {T}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/** @type {(tag: string, attributes: Object<string, string|number>, ...children: (Node|string)[]) => HTMLElement} */
const make = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Object<string, string|number>, ...children: (Node|string)[]) => Element} */
const shape = (tag, attributes, ...children) =>
    fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** @type {(label: string, action: () => void) => HTMLElement} */
function button(label, action) {
  const element = make('button', {type: 'button'}, label);
  element.addEventListener('click', action);
  return element;
}

/** @type {(text: string) => HTMLElement} */
const aside = text => make('p', {class: 'dim'}, text);

/** @type {(name: string) => Table|undefined} */
const tableNamed = name => profile.tables.find(table => table.name === name);

/**
 * A table's rows, with their cells by column name. What was not measured is '' or NaN.
 * @type {(name: string) => Row[]}
 */
function rowsOf(name) {
  const table = tableNamed(name);
  if (!table) return [];
  const positions = new Map(table.grid.columns.map((column, index) => [column.name, index]));
  /** @type {(cells: Cell[], column: string) => Cell} */
  const cellIn = (cells, column) => positions.has(column) ? cells[Number(positions.get(column))] : ['-'];
  return table.grid.rows.map(
      cells => ({
        cells,
        text: column => cellIn(cells, column)[0].replace(/^-$/, ''),
        value: column => typeof cellIn(cells, column)[1] === 'number' ? Number(cellIn(cells, column)[1]) : NaN,
      }));
}
