// A grid's rows as elements, with the names in its cells as links.

/** @type {Object<string, string>} */
const KIND_IN_COLUMN = {
  kernel: 'kernel',
  writer: 'kernel',
  reader: 'kernel',
  channel: 'channel',
  parent: 'stage',
};
/** @type {Object<string, string>} */
const EVENT_IN_COLUMN = {
  first_launch: 'launch',
  iteration: 'iteration',
};
// Their text may mention any name. A column without a name is one of a diff's or a history's story.
const COLUMNS_OF_PROSE = ['', 'item', 'cause'];
const COLUMNS_OF_LINE_NUMBERS = ['other_lines', 'cause_lines'];

/**
 * Where each kernel's source starts. In the table that is its home, its name leads there.
 * @type {Map<string, string>}
 */
const firstPlaces = new Map();

/**
 * @typedef {object} RowSource
 * @property {Grid} grid
 * @property {Set<Cell[]>} ofBase
 * @property {Map<Cell[], string>} charts
 * @property {Map<string, Cell[]>} homes the rows that names lead to, by address
 */

/** @type {(grid: Grid) => RowSource} */
function rowSourceOf(grid) {
  return {
    grid,
    ofBase: new Set(grid.baseRows.map(index => grid.rows[index])),
    charts: new Map(grid.charts.map((title, index) => [grid.rows[index], title])),
    homes: new Map(),
  };
}

/** @type {(grid: Grid) => string[]} */
function repeatedChannelsOf(grid) {
  const rowsByName = groupedBy(grid.rows, row => cellNamed(grid, row, 'channel')[0]);
  return [...rowsByName].filter(([, rows]) => rows.length > 1).map(([name]) => name);
}

const channelGrids = [...profile.tables.filter(table => table.name === 'channels'), profile.pipeline];
const repeatedChannels = new Set(channelGrids.flatMap(holder => holder ? repeatedChannelsOf(holder.grid) : []));

/**
 * The name in an address. Where two builds have a channel of one name, its writer tells them apart.
 * @type {(grid: Grid, row: Cell[], kind: string, text: string) => string}
 */
function distinctName(grid, row, kind, text) {
  return kind === 'channel' && repeatedChannels.has(text) ? `${text} from ${cellNamed(grid, row, 'writer')[0]}` : text;
}

/** @type {(source: RowSource, row: Cell[], kind: string, text: string) => Child} */
function nameLink(source, row, kind, text) {
  const name = distinctName(source.grid, row, kind, text);
  const address = `${kind}/${name}`;
  const place = source.homes.get(address) === row && firstPlaces.get(address);

  return place ? linkTo('source', place, text) : linkTo(kind, name, text);
}

/**
 * Of the launch or the iteration that a cell numbers.
 * @type {(grid: Grid, row: Cell[], column: string) => string}
 */
function eventName(grid, row, column) {
  const [number, run] = [column, 'run'].map(name => Number(cellNamed(grid, row, name)[1]));
  return nameInRun(column === 'iteration' ? `${number}` : `${cellNamed(grid, row, 'kernel')[0]}:${number}`, run);
}

/** @type {(source: RowSource, row: Cell[], column: SizedColumn) => Child[]} */
function cellContent(source, row, column) {
  const [text, , style = ''] = row[column.index];
  const isOfBase = source.ofBase.has(row);
  const chart = source.charts.get(row);

  if (chart && column.isName && !column.isNumber && isMeasured([text])) return [linkTo('chart', chart, text)];
  if (EVENT_IN_COLUMN[column.name])
    return [linkTo(EVENT_IN_COLUMN[column.name], eventName(source.grid, row, column.name), text)];
  if (column.isNumber) return [text];
  if (KIND_IN_COLUMN[column.name]) return [nameLink(source, row, KIND_IN_COLUMN[column.name], text)];
  if (column.name === 'line') return [linkTo('source', text)];
  if (outcomeOf(text, style)) return withOutcome(text, style);
  if (COLUMNS_OF_PROSE.includes(column.name)) return linked(text, {isOfBase});
  if (COLUMNS_OF_LINE_NUMBERS.includes(column.name))
    return linked(text, {file: fileOf(cellNamed(source.grid, row, 'line')[0]), listsLines: true});
  return [text];
}

/**
 * A cell of the table as drawn. One that names its row stays in view, beside the names before it.
 * @type {(tag: string, layout: Layout, slot: Slot, parts: Child[]) => HTMLElement}
 */
function slotElement(tag, {names}, slot, parts) {
  const [first, ...others] = parts;
  const isName = names.includes(slot);
  const element = make(tag, {class: classes({name: isName, number: slot.columns[0].isNumber && !isName})}, first || '');

  if (others.length)
    element.append(make('div', {class: 'below'}, ...others.flatMap((part, index) => index ? [' ', part] : [part])));
  if (isName) element.style.left = inEms(totalWidth(names.slice(0, names.indexOf(slot))));
  return element;
}

/** @type {(source: RowSource, row: Cell[], column: SizedColumn, slot: Slot) => HTMLElement} */
function cellElement(source, row, column, slot) {
  const [, , style = '', depth] = row[column.index];
  const element = fill(make('span', {class: style}), {}, cellContent(source, row, column));

  if (depth) element.style.cssText = `display: inline-block; padding-left: ${inEms(depth * COLUMN.indent)}`;
  return slot.width < column.unbroken && !column.isNumber ? wrappingAtWords(element) : element;
}

/** @type {(source: RowSource, row: Cell[], layout: Layout) => HTMLElement} */
function rowElement(source, row, layout) {
  return make('tr', {}, ...slotsOf(layout).map(slot => {
    const present = slot.columns.filter(({index}) => row[index]);
    // A dash among names would only be in the way. Among figures it keeps the others in their places.
    const telling = present.filter(({index, isFigure}) => isFigure || (row[index][0] && isMeasured(row[index])));
    const columns = telling.length ? telling : present.slice(0, 1);

    return slotElement('td', layout, slot, columns.map(column => cellElement(source, row, column, slot)));
  }));
}

/**
 * A table with these widths and headings, and the given body.
 * @type {(layout: Layout, body: HTMLElement, headingOf: (column: SizedColumn) => HTMLElement) => HTMLElement}
 */
function tableElement(layout, body, headingOf) {
  /** @type {(column: SizedColumn) => HTMLElement} */
  const explained = column => fill(headingOf(column), column.name ? {title: `${column.name}: ${column.help}`} : {}, []);
  const headings = slotsOf(layout).map(slot => {
    const heading = slotElement('th', layout, slot, slot.columns.filter(column => column.heading).map(explained));

    heading.style.width = inEms(slot.width);
    return fill(heading, {scope: 'col'}, []);
  });
  const table = make('table', {}, make('thead', {}, make('tr', {}, ...headings)), body);

  table.style.width = inEms(totalWidth(slotsOf(layout)));
  return table;
}
