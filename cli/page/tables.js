// A grid as a table to work in. It fits the window, offers its other columns, sorts and searches.

// Rows enter the page as the reader scrolls towards them, this many at a time.
const ROWS_AT_A_TIME = 60;
const MOST_ROWS_WITHOUT_SEARCH = 5;
// The border, and a scroll bar if the table is long.
const TABLE_FRAME = 22;

const collator = new Intl.Collator('en', {numeric: true});

/**
 * What was not measured goes last in either direction.
 * @type {(rows: Cell[][], column: SizedColumn, isDescending: boolean) => Cell[][]}
 */
function sortedRows(rows, column, isDescending) {
  /** @type {(row: Cell[]) => Cell} */
  const cellOf = row => row[column.index] || NOT_MEASURED;
  /** @type {(row: Cell[]) => boolean} */
  const hasKey = row => hasValues(column) ? typeof cellOf(row)[1] === 'number' : isMeasured(cellOf(row));
  /** @type {(a: Cell, b: Cell) => number} */
  const order = (a, b) => hasValues(column) ? Number(a[1]) - Number(b[1]) : collator.compare(a[0], b[0]);
  const known = rows.filter(hasKey).sort((a, b) => (isDescending ? -1 : 1) * order(cellOf(a), cellOf(b)));

  return [...known, ...rows.filter(row => !hasKey(row))];
}

/**
 * The rows that have every word, in any column, shown or not. 5520 finds 5,520.
 * @type {(rows: Cell[][], query: string) => Cell[][]}
 */
function matchingRows(rows, query) {
  /** @type {(text: string) => string} */
  const plain = text => text.toLowerCase().replace(/,/g, '');
  const words = plain(query).split(/\s+/).filter(Boolean);
  return rows.filter(row => words.every(word => row.some(cell => plain(cell[0]).includes(word))));
}

class TableView {
  /** @param {Grid} grid @param {string} label */
  constructor(grid, label) {
    this.source = rowSourceOf(grid);
    this.columns = sizeColumns(grid.columns, grid.rows);
    this.layout = sideBySide(this.columns);
    this.showsAll = false;
    this.room = 0;
    this.sorted = grid.rows;
    this.matches = grid.rows;
    this.sortedBy = {index: -1, isDescending: false};

    this.search = /** @type {HTMLInputElement} */ (
        make('input', {type: 'search', placeholder: 'Search', 'aria-label': `Search ${label}`}));
    this.search.hidden = grid.rows.length <= MOST_ROWS_WITHOUT_SEARCH;
    this.search.addEventListener('input', () => this.drawRows());
    this.allButton = toggle(`All ${grid.columns.length} columns`, isOn => {
      this.showsAll = isOn;
      this.draw(this.room);
    });
    this.count = make('span', {class: 'dim', role: 'status'});
    this.body = make('tbody', {});
    this.box = make('div', {class: 'scroll', tabindex: 0, role: 'region', 'aria-label': label});
    this.box.addEventListener('scroll', () => this.addRowsIfNearEnd());
    this.element = make('div', {}, make('div', {class: 'tools'}, this.search, this.allButton, this.count), this.box);
  }

  /** Makes this table the home of each kernel, channel and stage that has none yet. */
  offerRows() {
    const {grid, homes} = this.source;

    for (const kind of ['kernel', 'channel', 'stage'])
      for (const row of grid.rows) {
        const cell = cellNamed(grid, row, kind);
        const isOneEndOnly = kind === 'channel' && grid.columns[0].name !== kind;
        const standsForNone = cell[2] === 'strong';  // Such as "whole design".
        const name = distinctName(grid, row, kind, cell[0]);
        if (!isMeasured(cell) || standsForNone || isOneEndOnly || isOffered(kind, name)) continue;
        homes.set(`${kind}/${name}`, row);
        offer(kind, name, () => this.reveal(row));
      }
  }

  /** @param {Cell[]} row @returns {Element} */
  reveal(row) {
    if (!this.matches.includes(row)) {
      this.search.value = '';
      this.drawRows();
    }
    const position = this.matches.indexOf(row);
    this.addRowsUpTo(position + ROWS_AT_A_TIME);
    return this.body.children[position];
  }

  /** @param {number} room */
  draw(room) {
    const fitting = columnsThatFit(this.columns, room - TABLE_FRAME);

    this.room = room;
    this.layout = this.showsAll ? allColumns(this.columns, room - TABLE_FRAME) : fitting;
    this.allButton.hidden = slotsOf(fitting).flatMap(slot => slot.columns).length === this.columns.length;
    this.box.replaceChildren(
        tableElement(this.layout, this.body, column => button(column.heading, () => this.sortBy(column))));
    this.drawRows();
    // Firefox widens the box for its scroll bar only if that is there for good.
    this.box.style.overflowY = this.box.scrollHeight > this.box.clientHeight ? 'scroll' : '';
  }

  /**
   * Numbers start with the highest.
   * @param {SizedColumn} column
   */
  sortBy(column) {
    const isDescending = this.sortedBy.index === column.index ? !this.sortedBy.isDescending : hasValues(column);

    this.sortedBy = {index: column.index, isDescending};
    this.sorted = sortedRows(this.source.grid.rows, column, isDescending);
    this.drawRows();
  }

  markSortedHeading() {
    const direction = this.sortedBy.isDescending ? 'descending' : 'ascending';

    this.box.querySelectorAll('th').forEach((heading, position) => {
      const isSorted = slotsOf(this.layout)[position].columns.some(column => column.index === this.sortedBy.index);
      heading.setAttribute('aria-sort', isSorted ? direction : 'none');
    });
  }

  drawRows() {
    const all = counted(this.sorted.length, 'row');

    this.matches = matchingRows(this.sorted, this.search.value);
    this.count.textContent = this.search.value ? `${showCount(this.matches.length)} of ${all}` : all;
    this.count.hidden = this.search.hidden;
    this.markSortedHeading();
    this.body.replaceChildren();
    this.addRowsUpTo(ROWS_AT_A_TIME);
  }

  /** @param {number} count */
  addRowsUpTo(count) {
    for (const row of this.matches.slice(this.body.children.length, count))
      this.body.append(rowElement(this.source, row, this.layout));
  }

  addRowsIfNearEnd() {
    const {scrollTop, clientHeight, scrollHeight} = this.box;

    if (scrollTop + 2 * clientHeight > scrollHeight) this.addRowsUpTo(this.body.children.length + ROWS_AT_A_TIME);
  }

  /** @param {number} room @returns {Child[]} */
  print(room) {
    return columnBands(this.columns, room).map(band => {
      const body = make('tbody', {}, ...this.sorted.map(row => rowElement(this.source, row, band)));
      return tableElement(band, body, column => make('span', {}, column.heading));
    });
  }
}

/**
 * The table, and what its marks mean.
 * @type {(grid: Grid, label: string) => HTMLElement[]}
 */
function gridViews(grid, label) {
  const view = new TableView(grid, label);

  view.offerRows();
  return [enrol(view), aside(...grid.legend)];
}

/** @type {(answer: Answer) => HTMLElement} */
function answerView({text, kernel, number}) {
  const [kind, name] = kernel ? ['launch', `${kernel}:${number}`] : ['iteration', `${number}`];
  const link = isOffered(kind, name) ? [' ', linkTo(kind, name, `Show ${kind} ${number} on the timeline.`)] : [];

  return make('p', {}, ...linked(text), ...link);
}

/** @type {(table: Table) => HTMLElement[]} */
function tableViews(table) {
  const help = `${table.help.charAt(0).toUpperCase()}${table.help.slice(1)}.`;
  const grid = gridViews(table.grid, table.title);
  const answers = (profile.answers || []).filter(answer => answer.table === table.name);

  return [aside(help, leftOutInWords(table.leftOut, 'row')), ...answers.map(answerView), ...grid];
}
