// A grid's rows as elements, with the names in its cells as links.

/** @type {Object<string, string>} */
const KIND_IN_COLUMN = {
  kernel: 'kernel',
  writer: 'kernel',
  reader: 'kernel',
  channel: 'channel',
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
 * @property {Map<string, Cell[]>} homes the rows that names lead to, by address
 */

/** @type {(grid: Grid) => RowSource} */
const rowSourceOf = grid => ({grid, ofBase: new Set(grid.baseRows.map(index => grid.rows[index])), homes: new Map()});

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

/** @type {(source: RowSource, row: Cell[], column: SizedColumn) => Child[]} */
function cellContent(source, row, column) {
  const [text] = row[column.index];
  const isOfBase = source.ofBase.has(row);

  if (column.isNumber) return [text];
  if (KIND_IN_COLUMN[column.name]) return [nameLink(source, row, KIND_IN_COLUMN[column.name], text)];
  if (column.name === 'line') return [linkTo('source', text)];
  if (COLUMNS_OF_PROSE.includes(column.name)) return linked(text, {isOfBase});
  if (COLUMNS_OF_LINE_NUMBERS.includes(column.name))
    return linked(text, {file: fileOf(cellNamed(source.grid, row, 'line')[0]), listsLines: true});
  return [text];
}

/** @type {(source: RowSource, row: Cell[], columns: SizedColumn[]) => HTMLElement} */
function rowElement(source, row, columns) {
  return make('tr', {}, ...columns.map(column => {
    const cell = row[column.index];
    if (!cell) return make('td', {});
    return make(
        'td', {class: `${column.isNumber ? 'number' : ''} ${cell[2] || ''}`}, ...cellContent(source, row, column));
  }));
}

/**
 * A table with these widths and headings, and the given body.
 * @type {(columns: SizedColumn[], body: HTMLElement, headingOf: (column: SizedColumn) => Child) => HTMLElement}
 */
function tableElement(columns, body, headingOf) {
  const headings = columns.map(column => {
    const heading = make('th', {scope: 'col', class: classes({number: column.isNumber})}, headingOf(column));
    heading.style.width = inEms(column.width);
    if (column.name) heading.title = `${column.name}: ${column.help}`;
    return heading;
  });
  const table = make('table', {}, make('thead', {}, make('tr', {}, ...headings)), body);

  table.style.width = inEms(totalWidth(columns));
  table.style.setProperty('--first-width', inEms(columns[0].width));
  table.classList.toggle('has-two-names', namingColumns(columns).length === 2);
  return table;
}
