// Source as a heat map: red where a line stalls, blue where it is busy.

/** @type {(file: string, line: number) => string} */
const lineId = (file, line) => `source-${profile.sources.findIndex(source => source.name === file)}-${line}`;

/** @type {(name: string) => Map<string, Row[]>} */
function rowsByLine(name) {
  const found = new Map();
  for (const row of rowsOf(name)) {
    const key = `${row.text('file')}:${row.value('line')}`;
    found.set(key, [...(found.get(key) || []), row]);
  }
  return found;
}

/** @type {(rows: Row[], column: string) => Row|undefined} */
const highest = (rows, column) =>
    rows.filter(row => row.value(column) >= 0).sort((a, b) => b.value(column) - a.value(column))[0];

/** @type {(rows: Row[], column: string, colour: string, full: number) => HTMLElement} */
function heatCell(rows, column, colour, full) {
  const row = highest(rows, column);
  const cell = make('td', {class: 'numeric'}, row ? row.text(column) : '');
  if (row) cell.style.background = `rgba(var(--${colour}), ${0.55 * Math.min(1, row.value(column) / full)})`;
  return cell;
}

/** @type {(row: HTMLElement, label: string, accesses: Row[]) => HTMLElement} */
function accessToggle(row, label, accesses) {
  const columns = /** @type {Table} */ (tableNamed('accesses')).grid.columns;
  const hidden = ['file', 'line', 'instance'];
  const kept = columns.flatMap(
      (column, index) =>
          !hidden.includes(String(column.name)) && accesses.some(access => access.cells[index][0] !== '-') ? [index] :
                                                                                                             []);
  const grid = {
    columns: kept.map(index => columns[index]),
    rows: accesses.map(access => kept.map(index => access.cells[index]))
  };
  const toggle = button(label, () => {
    const open = toggle.getAttribute('aria-expanded') === 'false';
    toggle.setAttribute('aria-expanded', String(open));
    if (open)
      row.after(
          make('tr', {class: 'accesses'}, make('td', {colspan: 5}, sortableTable(grid, 'Accesses of this line'))));
    else if (row.nextElementSibling)
      row.nextElementSibling.remove();
  });
  toggle.setAttribute('aria-expanded', 'false');
  return toggle;
}

/** @type {(loop: Row) => HTMLElement} */
function loopMark(loop) {
  const ii = loop.text('ii') && `II ${loop.text('ii')}${loop.text('serial') === 'yes' ? ', serial' : ''}`;
  const schedule = loop.text('pipelined') === 'no' ? 'not pipelined' : ii;
  return make(
      'span', {class: `loop ${loop.value('impaired') ? 'bad' : ''}`, title: loop.text('cause')}, ` loop ${schedule}`);
}

/**
 * @typedef {{lines: Map<string, Row[]>, accesses: Map<string, Row[]>, loops: Map<string, Row[]>, mostRuns: number}}
 * Heat
 */

/** @type {(heat: Heat, file: string, line: SourceLine) => HTMLElement} */
function sourceRow(heat, file, [number, text, mergedFile, mergedLine]) {
  const measured = heat.lines.get(`${file}:${number}`) || [];
  const accesses = heat.accesses.get(`${file}:${number}`) || [];
  const row = make('tr', {id: lineId(file, number)});
  const what = make('td', {class: 'dim'});
  const kinds = [...new Set(measured.map(line => `${line.text('memory')} ${line.text('op')}`.trim()))].join(', ');
  const margin = heat.mostRuns ?
      [heatCell(measured, 'count', 'busy', heat.mostRuns), make('td', {})] :
      [heatCell(measured, 'max_stall_pct', 'stall', 100), heatCell(measured, 'max_occupancy_pct', 'busy', 100)];
  const code = make('td', {class: 'code'}, text);

  if (accesses.length)
    what.append(accessToggle(row, kinds || 'accesses', accesses));
  else if (mergedFile)
    what.append(make('a', {href: '#' + lineId(mergedFile, Number(mergedLine))}, `merged into ${mergedLine}`));
  what.append(...(heat.loops.get(`${file}:${number}`) || []).map(loopMark));
  code.style.background = margin[0].style.background;
  return fill(row, {}, [what, ...margin, make('td', {class: 'numeric dim'}, String(number)), code]);
}

/** @type {() => HTMLElement[]} */
function sourceViews() {
  const counts = rowsOf('coverage');
  const heat = {
    lines: rowsByLine(counts.length ? 'coverage' : 'lines'),
    accesses: rowsByLine('accesses'),
    loops: rowsByLine('loops'),
    mostRuns: counts.length && Math.max(1, ...counts.map(row => row.value('count'))),
  };
  const headings =
      counts.length ? ['', 'Count', '', 'Line', 'Source'] : ['Accesses', 'Stall', 'Occupancy', 'Line', 'Source'];
  /** @type {(heading: string, index: number) => HTMLElement} */
  const headingOf = (heading, index) => make('th', {scope: 'col', class: index % 4 ? 'numeric' : ''}, heading);
  return profile.sources.flatMap(
      source =>
          [make('h3', {}, source.name),
           make(
               'div', {class: 'scroll source', tabindex: 0, role: 'region', 'aria-label': source.name},
               make(
                   'table', {}, make('thead', {}, make('tr', {}, ...headings.map(headingOf))),
                   make('tbody', {}, ...source.lines.map(line => sourceRow(heat, source.name, line))))),
  ]);
}

/** Each file opens at its first measured line. It must be in the page already. */
function scrollSourcesToMeasurements() {
  for (const view of Array.from(document.querySelectorAll('.source'))) {
    const first = view.querySelector('td[style]');
    if (first) view.scrollTop = first.getBoundingClientRect().top - view.getBoundingClientRect().top - 150;
  }
}
