// Puts the page together.

/** @type {(id: string, title: string, ...content: Node[]) => void} */
function addSection(id, title, ...content) {
  byId('contents').append(make('a', {href: `#${id}`}, title));
  byId('report').append(make('section', {id}, make('h2', {}, title), ...content));
}

/** @type {(block: Block) => HTMLElement} */
function blockView(block) {
  if (block.grid) return sortableTable(block.grid, 'Comparison');
  return make(block.kind === 'title' ? 'h2' : 'p', {class: block.style}, block.text || '');
}

/** @type {(finding: Row) => HTMLElement} */
function findingView(finding) {
  const kind = finding.text('kind').replace(/_/g, ' ').replace(/^./, letter => letter.toUpperCase());
  const head = make('p', {class: 'strong'}, kind, finding.text('kernel') && ` in ${finding.text('kernel')}`);
  if (finding.text('file')) {
    const target = lineId(finding.text('file'), finding.value('line'));
    head.append(', ', make('a', {href: `#${target}`}, `${finding.text('file')}:${finding.text('line')}`));
  }
  if (finding.text('at_stake_ms')) {
    const oneOff = finding.text('one_off') ? '; may not recur in production' : '';
    head.append(make(
        'span', {class: 'stake'},
        ` up to ${finding.text('at_stake_ms')}, ${finding.text('at_stake_pct')} of the run${oneOff}`));
  }
  return make(
      'li', {class: finding.text('kind') === 'symptom' ? 'symptom' : ''}, head, make('p', {}, finding.text('evidence')),
      make('p', {class: 'dim'}, finding.text('advice')));
}

/** @type {(table: Table) => void} */
function addTable(table) {
  const cut = table.leftOut ? ` ${table.leftOut} more rows are left out; --format=csv has all.` : '';
  addSection(
      `table-${table.name}`, table.title, aside(`${table.help[0].toUpperCase()}${table.help.slice(1)}.${cut}`),
      sortableTable(table.grid, table.title));
}

/** @type {(dark: boolean) => void} */
function setTheme(dark) {
  document.documentElement.classList.toggle('dark', dark);
  document.dispatchEvent(new Event('themechange'));
}

function showProfile() {
  const leading = ['kernels', 'summary'];
  byId('report').append(...profile.blocks.map(blockView));
  if (profile.trends) {
    const cut = profile.trends.leftOut ? `${profile.trends.leftOut} more are left out; --format=csv has all.` : '';
    addSection('trends', 'Series', aside(cut), ...trendViews(profile.trends));
  }
  if (tableNamed('findings'))
    addSection('findings', 'Findings', make('ol', {class: 'findings'}, ...rowsOf('findings').map(findingView)));
  if (tableNamed('channels')) {
    const cut = rowsOf('channels').length > MOST_CHANNELS_DRAWN ?
        ` Only the ${MOST_CHANNELS_DRAWN} most stalled are drawn.` :
        '';
    addSection(
        'graph', 'Pipeline',
        aside(`A channel that is full waits for its reader; one that is empty, for its writer.${cut}`),
        channelGraph(rowsOf('channels')));
  }
  profile.tables.filter(table => leading.includes(table.name)).forEach(addTable);
  if (profile.timeline) addSection('timeline', 'Timeline', ...timelineViews(profile.timeline));
  if (profile.sources.length)
    addSection(
        'source', 'Source', aside(profile.sourcesCut ? 'Some source is left out; prof-report annotate has all.' : ''),
        ...sourceViews());
  profile.tables.filter(table => ![...leading, 'findings'].includes(table.name)).forEach(addTable);
  scrollSourcesToMeasurements();
}

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
prefersDark.addEventListener('change', () => setTheme(prefersDark.matches));
byId('theme').addEventListener('click', () => setTheme(!document.documentElement.classList.contains('dark')));
setTheme(prefersDark.matches);
showProfile();
