// Which of a grid's columns a window or a sheet has room for, and how wide each then is. Those that
// name a row are always there. Where room is short, columns that belong together share a cell.

// All in pixels. Text that is wider than its column wraps.
const COLUMN = {
  padding: 18,
  widest: 560,
  comfortable: 200,
  narrowest: 60,
  indent: 12,
  // What the frame around an outcome, such as FAIL, adds to a text.
  badge: 8,
};
const LEAST_ROOM_OF_A_WIDE_TABLE = 700;
const SHARE_OF_A_LONG_NAME = 0.4;

/**
 * @typedef {object} Widths
 * @property {number} width
 * @property {number} least the width below which a word or a number would have to break
 */
/**
 * It is telling if a cell stands out. Below the width `unbroken`, a text must wrap elsewhere than at a space.
 * @typedef {Column & Widths & {index: number, unbroken: number, isTelling: boolean}} SizedColumn
 */
/**
 * @typedef {Widths & {columns: SizedColumn[]}} Slot one column of the table as drawn, with the grid's that are in it
 */
/** @typedef {{names: Slot[], groups: Slot[][]}} Layout the slots of a group go or stay together */

/**
 * A heading may wrap between its words.
 * @type {(columns: Column[], rows: Cell[][]) => SizedColumn[]}
 */
function sizeColumns(columns, rows) {
  return columns.map((column, index) => {
    const cells = rows.flatMap(row => row[index] ? [row[index]] : []);
    const texts = [...new Set(cells.map(([text]) => text))];
    const indent = COLUMN.indent * cells.reduce((most, cell) => Math.max(most, cell[3] || 0), 0);
    const badge = cells.some(([text, , style]) => outcomeOf(text, style || '')) ? COLUMN.badge : 0;
    /** @type {(texts: string[]) => number} */
    const widthFor = texts =>
        Math.max(widestText(column.heading.split(' ')), widestText(texts) + indent + badge) + COLUMN.padding;
    const width = Math.min(widthFor(texts), COLUMN.widest);
    const unbroken = widthFor(texts.flatMap(text => text.split(' ')));
    const least = hasValues(column) ? width : Math.min(unbroken, COLUMN.comfortable, width);
    const isTelling = cells.some(([, , style]) => style && style !== 'dim');

    return Object.assign({index, width, least, unbroken, isTelling}, column);
  });
}

/** @type {<T extends Widths>(sized: T, width: number) => T} */
const withWidth = (sized, width) => Object.assign({}, sized, {width});

/** @type {(sizes: Widths[]) => number} */
const totalWidth = sizes => sum(sizes.map(size => size.width));

/**
 * The first column has a line of the cell to itself, and the others share the next.
 * @type {(...columns: SizedColumn[]) => Slot}
 */
function slotOf(...columns) {
  const [first, ...others] = columns;
  const least = Math.max(...columns.map(column => column.least));

  return {columns, least, width: Math.max(first.width, totalWidth(others))};
}

/** @type {(slots: Slot[], limit: number) => Slot[]} */
const narrowed = (slots, limit) => slots.map(slot => withWidth(slot, clamp(limit, slot.least, slot.width)));

/** @type {(slots: Slot[], room: number) => boolean} */
const fitsComfortably = (slots, room) => totalWidth(narrowed(slots, Math.min(COLUMN.comfortable, room / 4))) <= room;

/**
 * Narrows the widest texts until all fits. Words break only as a last resort, and numbers never.
 * @type {(slots: Slot[], room: number) => Slot[]}
 */
function squeezed(slots, room) {
  /** @type {(slot: Slot) => boolean} */
  const hasNumber = slot => slot.columns.some(column => column.isFigure);
  const breakable = slots.map(
      slot => hasNumber(slot) ? slot : Object.assign({}, slot, {least: Math.min(slot.least, COLUMN.narrowest)}));
  const fitting = totalWidth(narrowed(slots, 0)) <= room ? slots : breakable;
  let limit = COLUMN.widest;

  while (limit > 0 && totalWidth(narrowed(fitting, limit)) > room) limit -= 2;
  return narrowed(fitting, limit);
}

/** @type {(columns: SizedColumn[]) => SizedColumn[][]} */
function joinedGroups(columns) {
  /** @type {SizedColumn[][]} */
  const groups = [];

  for (const column of columns) {
    if (!column.joinsPrevious || !groups.length) groups.push([]);
    groups[groups.length - 1].push(column);
  }
  return groups;
}

/** @type {(columns: SizedColumn[]) => Layout} */
function sideBySide(columns) {
  return {
    names: columns.filter(column => column.isName).map(column => slotOf(column)),
    groups: joinedGroups(columns.filter(column => !column.isName)).map(group => group.map(column => slotOf(column))),
  };
}

/**
 * All names in one cell, and joined columns two to a cell, such as a base above its new value.
 * @type {(columns: SizedColumn[]) => Layout}
 */
function stacked(columns) {
  /** @type {(group: SizedColumn[]) => Slot[][]} */
  const pairs = group =>
      group.flatMap((column, index) => index % 2 ? [] : [[slotOf(...group.slice(index, index + 2))]]);

  return {
    names: [slotOf(...columns.filter(column => column.isName))],
    groups: joinedGroups(columns.filter(column => !column.isName)).flatMap(pairs),
  };
}

/**
 * Those that must not be the ones to go: where a cell stands out, and then the first figure. A count of
 * launches leads many tables, but says less than their time.
 * @type {(groups: Slot[][]) => Slot[][]}
 */
function essentialGroups(groups) {
  /** @type {(has: (column: SizedColumn) => boolean) => Slot[][]} */
  const groupsThat = has => groups.filter(group => group.some(slot => slot.columns.some(has)));

  return [...new Set([
    ...groupsThat(column => column.isTelling),
    ...groupsThat(column => column.isFigure && column.name !== 'launches').slice(0, 1)
  ])];
}

/** @type {(names: Slot[], figures: Slot[], room: number) => Layout} */
function fitted(names, figures, room) {
  const slots = squeezed([...names, ...figures], room);
  return {names: slots.slice(0, names.length), groups: [slots.slice(names.length)]};
}

/**
 * The names, the essential groups that fit, and then the others from the left as far as they do. Only
 * for an essential one do long names wrap.
 * @type {(layout: Layout, room: number) => Layout}
 */
function cutToFit({names, groups}, room) {
  const wrapped =
      names.map(slot => Object.assign({}, slot, {least: Math.min(slot.least, SHARE_OF_A_LONG_NAME * room)}));
  /** @type {Set<Slot[]>} */
  const kept = new Set();
  /** @type {(group: Slot[], names: Slot[]) => boolean} */
  const keepBeside = (group, names) => {
    if (!kept.size || fitsComfortably([...names, ...new Set([...kept, group])].flat(), room)) kept.add(group);
    return kept.has(group);
  };

  essentialGroups(groups).forEach(group => keepBeside(group, wrapped));
  groups.every(group => keepBeside(group, names));
  return fitted(names, groups.filter(group => kept.has(group)).flat(), room);
}

/**
 * Columns share cells if an essential one would not fit otherwise, and in a narrow window if any would not.
 * The names are the first to share.
 * @type {(columns: SizedColumn[], room: number) => Layout}
 */
function columnsThatFit(columns, room) {
  const hasOnlyOptionalFigures = columns.every(column => column.isName || column.isOptional);
  const leading = columns.filter(column => !column.isOptional || hasOnlyOptionalFigures);
  const [roomy, tight] = [sideBySide(leading), stacked(leading)];
  const needed = room < LEAST_ROOM_OF_A_WIDE_TABLE ? roomy.groups : essentialGroups(roomy.groups);
  const names = [roomy.names, tight.names].find(names => fitsComfortably([...names, ...needed.flat()], room));

  return cutToFit(names ? {names, groups: roomy.groups} : tight, room);
}

/**
 * Beside columns that scroll, or that go on in another band, the names get half of the room at most.
 * @type {(columns: SizedColumn[], room: number) => Slot[]}
 */
function namesInHalf(columns, room) {
  const {names} = sideBySide(columns);
  return totalWidth(narrowed(names, COLUMN.comfortable)) <= room / 2 ? names : stacked(columns).names;
}

/**
 * For a table that scrolls sideways if it must.
 * @type {(columns: SizedColumn[], room: number) => Layout}
 */
function allColumns(columns, room) {
  const {names, groups} = sideBySide(columns);

  if (fitsComfortably([...names, ...groups.flat()], room)) return fitted(names, groups.flat(), room);
  return {
    names: squeezed(namesInHalf(columns, room), room / 2),
    groups: groups.map(group => narrowed(group, Math.max(COLUMN.comfortable, room / 3))),
  };
}

/**
 * For paper: all columns, in as many bands as it takes. Each band repeats the names.
 * @type {(columns: SizedColumn[], room: number) => Layout[]}
 */
function columnBands(columns, room) {
  const names = namesInHalf(columns, room);
  /** @type {Slot[][][]} */
  const bands = [[]];

  for (const group of sideBySide(columns).groups) {
    const band = bands[bands.length - 1];
    if (!band.length || fitsComfortably([...names, ...band.flat(), ...group], room))
      band.push(group);
    else
      bands.push([group]);
  }
  return bands.map(band => fitted(names, band.flat(), room));
}

/** @type {(layout: Layout) => Slot[]} */
const slotsOf = ({names, groups}) => [...names, ...groups.flat()];
