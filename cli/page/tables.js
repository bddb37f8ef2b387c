// Sortable tables.

/** @type {(cell: Cell, column: Column) => string|number|null} */
function sortKey(cell, column) {
  if (typeof cell[1] === 'number') return cell[1];
  return cell[0] === '-' || column.numeric ? null : cell[0];
}

/**
 * What was not measured goes last in either direction.
 * @type {(grid: Grid, index: number, direction: number) => Cell[][]}
 */
function sortedRows(grid, index, direction) {
  return grid.rows.slice().sort((first, second) => {
    const a = sortKey(first[index], grid.columns[index]);
    const b = sortKey(second[index], grid.columns[index]);
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return direction * (Number(a > b) - Number(a < b));
  });
}

/** @type {(grid: Grid, rows: Cell[][]) => HTMLElement} */
function tableBody(grid, rows) {
  /** @type {(cell: Cell, index: number) => HTMLElement} */
  const cellOf = (cell, index) =>
      make('td', {class: `${grid.columns[index].numeric ? 'numeric' : ''} ${cell[2] || ''}`}, cell[0]);
  return make('tbody', {}, ...rows.map(cells => make('tr', {}, ...cells.map(cellOf))));
}

/** @type {(grid: Grid, label: string) => HTMLElement} */
function sortableTable(grid, label) {
  let body = tableBody(grid, grid.rows);
  const headings = grid.columns.map(column => make('th', {
                                      scope: 'col',
                                      class: column.numeric ? 'numeric' : '',
                                      title: column.name ? `${column.name}: ${column.help}` : '',
                                    }));

  /** @type {(index: number) => void} */
  function sortBy(index) {
    const before = headings[index].getAttribute('aria-sort');
    const descending = before ? before === 'ascending' : grid.columns[index].numeric;
    const sorted = tableBody(grid, sortedRows(grid, index, descending ? -1 : 1));
    headings.forEach(heading => heading.removeAttribute('aria-sort'));
    headings[index].setAttribute('aria-sort', descending ? 'descending' : 'ascending');
    body.replaceWith(sorted);
    body = sorted;
  }

  headings.forEach(
      (heading, index) => heading.append(button(grid.columns[index].heading || 'Name', () => sortBy(index))));
  return make(
      'div', {class: 'scroll', tabindex: 0, role: 'region', 'aria-label': label},
      make('table', {}, make('thead', {}, make('tr', {}, ...headings)), body));
}
