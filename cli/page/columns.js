// Which of a grid's columns a window or a sheet has room for, and how wide each then is.

// All in pixels. Text that is wider than its column wraps.
const COLUMN = {
  padding: 18,
  widest: 560,
  comfortable: 200,
  narrowest: 60,
};

/** @typedef {Column & {index: number, width: number}} SizedColumn */

/**
 * A heading may wrap between its words.
 * @type {(columns: Column[], rows: Cell[][]) => SizedColumn[]}
 */
function sizeColumns(columns, rows) {
  return columns.map((column, index) => {
    const texts = rows.map(row => row[index] ? row[index][0] : '');
    const width = Math.max(widestText(column.heading.split(' ')), widestText(texts)) + COLUMN.padding;
    return Object.assign({index, width: Math.min(width, COLUMN.widest)}, column);
  });
}

/**
 * With no text wider than the limit. Numbers never wrap.
 * @type {(columns: SizedColumn[], limit: number) => SizedColumn[]}
 */
function narrowed(columns, limit) {
  return columns.map(column => column.isNumber || column.width <= limit ? column : withWidth(column, limit));
}

/** @type {(column: SizedColumn, width: number) => SizedColumn} */
function withWidth(column, width) {
  return Object.assign({}, column, {width});
}

/** @type {(columns: SizedColumn[]) => number} */
const totalWidth = columns => sum(columns.map(column => column.width));

/** @type {(columns: SizedColumn[], room: number) => boolean} */
const fitsComfortably = (columns, room) => totalWidth(narrowed(columns, COLUMN.comfortable)) <= room;

/**
 * Narrows the widest texts until all fits, but not below the least width.
 * @type {(columns: SizedColumn[], room: number, least: number) => SizedColumn[]}
 */
function squeezed(columns, room, least) {
  let limit = COLUMN.widest;

  while (limit > least && totalWidth(narrowed(columns, limit)) > room) limit -= 2;
  return narrowed(columns, limit);
}

/**
 * The first columns, which say what a row is about. They stay in view while the others scroll.
 * @type {(columns: SizedColumn[]) => SizedColumn[]}
 */
const namingColumns = columns => columns.slice(0, columns.length > 1 && columns[1].isFigure ? 1 : 2);

/**
 * Columns in groups that go or stay together.
 * @type {(columns: SizedColumn[]) => SizedColumn[][]}
 */
function joinedGroups(columns) {
  /** @type {SizedColumn[][]} */
  const groups = [];

  for (const column of columns) {
    if (!column.joinsPrevious || !groups.length) groups.push([]);
    groups[groups.length - 1].push(column);
  }
  return groups;
}

/**
 * The columns that matter, as far as they fit. Those that name the row stay, and so does its first
 * figure. A last word on that figure, which has no heading, goes only if it must.
 * @type {(columns: SizedColumn[], room: number) => SizedColumn[]}
 */
function columnsThatFit(columns, room) {
  const leading = columns.filter(column => !column.isOptional);
  const groups = joinedGroups(leading);
  const fewest = Math.max(groups.findIndex(group => group[0].isFigure) + 1, namingColumns(leading).length);

  while (groups.length > fewest && !fitsComfortably(groups.flat(), room)) groups.pop();

  const kept = squeezed(groups.flat(), room, COLUMN.narrowest);
  const endsInWord = kept.length > fewest && !kept[kept.length - 1].heading;
  return endsInWord && totalWidth(kept) > room ? squeezed(kept.slice(0, -1), room, COLUMN.narrowest) : kept;
}

/**
 * For a table that scrolls sideways. The naming columns leave half of the window to the others.
 * @type {(columns: SizedColumn[], room: number) => SizedColumn[]}
 */
function allColumns(columns, room) {
  const naming = namingColumns(columns);

  if (fitsComfortably(columns, room)) return squeezed(columns, room, COLUMN.comfortable);
  return [
    ...squeezed(naming, room / 2, COLUMN.narrowest),
    ...narrowed(columns.slice(naming.length), Math.max(COLUMN.comfortable, room / 3)),
  ];
}

/**
 * For paper: all columns, in as many bands as it takes. Each band repeats the naming columns.
 * @type {(columns: SizedColumn[], room: number) => SizedColumn[][]}
 */
function columnBands(columns, room) {
  const naming = namingColumns(columns);
  const bands = [[...naming]];

  for (const group of joinedGroups(columns.slice(naming.length))) {
    const band = bands[bands.length - 1];
    if (band.length === naming.length || fitsComfortably([...band, ...group], room))
      band.push(...group);
    else
      bands.push([...naming, ...group]);
  }
  return bands.map(band => squeezed(band, room, COLUMN.narrowest));
}
