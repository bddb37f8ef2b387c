// One line of source with what is known of it: its marks, their heat, its findings and its accesses.

const WIDEST_MARK_NAME = 210;
// What a button adds to the width of a mark's name.
const MARK_BUTTON = 26;
// The accesses of a line are drawn this much narrower than the page.
const ACCESSES_INSET = 40;

const allFindings = profile.findings ? profile.findings.list : [];
const findingsByPlace = groupedBy(allFindings, finding => finding.place);

/** @type {(grid: Grid) => Map<string, Cell[][]>} */
const rowsByPlace = grid => groupedBy(grid.rows, row => cellNamed(grid, row, 'line')[0]);
const accessesByPlace = profile.accesses ? rowsByPlace(profile.accesses.grid) : new Map();

/**
 * The accesses of one line, without the columns that say nothing here.
 * @type {(table: Table, rows: Cell[][]) => HTMLElement}
 */
function accessesPanel(table, rows) {
  const kept = table.grid.columns.flatMap((column, index) => {
    const isTelling = !['line', 'source'].includes(column.name) && rows.some(row => isMeasured(row[index]));
    return isTelling ? [index] : [];
  });
  const columns = kept.map(index => table.grid.columns[index]);
  const grid = {columns, rows: rows.map(row => kept.map(index => row[index])), legend: [], baseRows: [], charts: []};
  const view = new TableView(grid, 'Accesses of this line');
  const doubt = table.leftOut ? 'The page lacks the least stalled accesses, so this line may have more.' : '';

  view.draw(roomDrawnFor - ACCESSES_INSET);
  // Here the arrow keys scroll the table, and do not go to the next line.
  view.element.addEventListener('keydown', event => event.stopPropagation());
  return make('div', {class: 'accesses'}, view.element, aside(doubt));
}

/** @type {(line: HTMLElement, place: string) => void} */
function toggleAccesses(line, place) {
  const panel = line.querySelector('.accesses');

  if (panel)
    panel.remove();
  else if (profile.accesses)
    line.append(accessesPanel(profile.accesses, accessesByPlace.get(place)));
  line.querySelectorAll('.opener').forEach(opener => opener.setAttribute('aria-expanded', String(!panel)));
}

/** @type {(place: string, marks: Mark[]) => HTMLElement[]} */
function notesOn(place, marks) {
  const blames = (findingsByPlace.get(place) || []).map(finding => {
    const number = allFindings.indexOf(finding) + 1;
    const link = make('a', {href: hrefTo('finding', String(number))}, `${number}. ${finding.kind}`);
    return make('p', {class: 'note'}, link, finding.stake && `: ${finding.stake}`);
  });
  const causes = [...new Set(marks.flatMap(mark => mark.cause ? [mark.cause] : []))];

  return [...blames, ...causes.map(cause => make('p', {class: 'note'}, ...linked(cause)))];
}

class Margin {
  /** @param {Listing} listing @param {string} kind of its lines' addresses */
  constructor(listing, kind) {
    const lines = listing.files.flatMap(file => file.lines);
    const rows = lines.flatMap(([, , , marks = []]) => marks.map(mark => mark.cells));
    const [name, ...figures] = sizeColumns(listing.columns, rows);

    this.kind = kind;
    this.columns = [withWidth(name, Math.min(name.width + MARK_BUTTON, WIDEST_MARK_NAME)), ...figures];
    this.width = rows.length ? totalWidth(this.columns) : 0;
    this.highest = this.columns.map(
        ({index}) => rows.reduce((most, row) => Math.max(most, Number(row[index] && row[index][1]) || 0), 0));
  }

  /** @returns {string} for CSS. The name takes what the figures leave. */
  template() {
    return ['minmax(0, 1fr)', ...this.columns.slice(1).map(column => inEms(column.width))].join(' ');
  }

  /** @returns {HTMLElement} */
  headings() {
    const shown = this.width ? this.columns : [];
    return make('div', {class: 'mark'}, ...shown.map(column => {
      return make('span', {class: classes({number: column.isNumber}), title: column.help}, column.heading);
    }));
  }

  /**
   * Red is stalled and blue is busy.
   * @param {SizedColumn} column @param {number} value @returns {string}
   */
  heatOf(column, value) {
    /** @type {(colour: string, share: number) => string} */
    const tint = (colour, share) => `rgba(var(--${colour}-tint), ${(0.5 * clamp(share, 0, 1)).toFixed(2)})`;

    if (column.name === 'max_stall_pct') return tint('stall', value / 100);
    if (column.name === 'max_occupancy_pct') return tint('busy', value / 100);
    return column.name === 'count' ? tint('busy', value / (this.highest[column.index] || 1)) : '';
  }

  /** @param {Cell} cell @param {SizedColumn} column @returns {HTMLElement} */
  figure([text, value, style = ''], column) {
    const element = make('span', {class: `${column.isNumber ? 'number' : ''} ${style}`}, text);
    const heat = typeof value === 'number' ? this.heatOf(column, value) : '';

    // Red on red could not be read.
    if (heat) element.style.cssText = `background: ${heat}; color: var(--ink)`;
    return element;
  }

  /** @param {Mark} mark @param {string} place @param {HTMLElement} line @returns {Child} */
  markName(mark, place, line) {
    const [text] = mark.cells[0];
    const hasFigures = mark.cells.length > 1;

    if (mark.leadsTo) return linkTo(this.kind, mark.leadsTo, text);
    if (!hasFigures || !accessesByPlace.has(place)) return text;
    return button(
        text, () => toggleAccesses(line, place),
        {class: 'opener', 'aria-expanded': false, title: 'The accesses of this line'});
  }

  /**
   * @param {string} file @param {SourceLine} line
   * @param {boolean} startsKernel its kernel is not that of the marks above
   * @returns {HTMLElement}
   */
  lineElement(file, [number, text, , marks = []], startsKernel) {
    const place = `${file}:${number}`;
    const isAlarming = findingsByPlace.has(place) || marks.some(mark => mark.cells.some(cell => cell[2] === 'bad'));
    const line = make('div', {
      'class': classes({'line': true, 'marked': marks.length, 'alarming': isAlarming, 'starts-kernel': startsKernel}),
      'data-address': `${this.kind}/${place}`,
    });
    const isOfSeveralKernels = marks.some(mark => mark.kernel !== marks[0].kernel);
    const markElements = marks.map(mark => {
      const name = make('span', {class: mark.cells[0][2] || ''}, this.markName(mark, place, line));
      const figures = mark.cells.slice(1).map((cell, index) => this.figure(cell, this.columns[index + 1]));
      if (isOfSeveralKernels) name.append(wrappingAtWords(make('span', {}, ' in ', linkTo('kernel', mark.kernel))));
      return make('div', {class: 'mark'}, name, ...figures);
    });
    const kernel = marks.length && !isOfSeveralKernels ? marks[0].kernel : '';
    const owner = kernel ? [make('span', {class: 'owner'}, 'in ', linkTo('kernel', kernel))] : [];

    return fill(line, {}, [
      make('div', {class: 'marks'}, ...markElements),
      make('a', {class: 'line-number', href: hrefTo(this.kind, place), tabindex: -1}, String(number)),
      make('div', {class: 'text'}, ...owner, make('code', {}, text), ...notesOn(place, marks)),
    ]);
  }
}
