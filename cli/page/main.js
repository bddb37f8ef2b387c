// Puts the page together.

// Tables that go before the timeline, and those that go between it and the source.
const TABLES_OF_TOTALS = ['kernels', 'units', 'summary'];
const TABLES_OF_REPEATS = ['groups', 'iterations'];

/** @typedef {{id: string, title: string, content: HTMLElement[]}} Section */

/**
 * One section if the page has its data, and else none.
 * @type {<Data>(id: string, title: string, data: Data|undefined, viewsOf: (data: Data) => HTMLElement[]) => Section[]}
 */
function sectionOf(id, title, data, viewsOf) {
  return data ? [{id, title, content: viewsOf(data)}] : [];
}

/**
 * They are made in another order than they are shown. A name leads to the first view that offers it,
 * and the story and the findings can link only to what is on offer by then.
 * @type {() => Section[]}
 */
function allSections() {
  const tables = profile.tables.flatMap(table => sectionOf(`table-${table.name}`, table.title, table, tableViews));
  const source = [
    ...sectionOf('source', 'Source', profile.source, listing => listingViews(listing, 'source')),
    ...sectionOf(
        'base-source', 'Source of the base', profile.baseSource, listing => listingViews(listing, 'base-source')),
  ];
  const pipeline = profile.pipeline && profile.pipeline.grid.rows.length ? profile.pipeline : undefined;
  const pictures = sectionOf('pipeline', 'Pipeline', pipeline, pipelineViews);
  const events = profile.timeline && profile.timeline.lanes.length ? profile.timeline : undefined;
  const timeline = sectionOf('timeline', 'Timeline', events, timelineViews);
  const trends = sectionOf('trends', 'Series', profile.trends, trendViews);
  const findings = sectionOf('findings', 'Findings', allFindings.length ? profile.findings : undefined, findingsViews);
  const story = chaptersOf(profile.blocks).map(({title, content}) => ({id: idFor(title), title, content}));
  /** @type {(names: string[]) => Section[]} */
  const tablesNamed = names => tables.filter(({id}) => names.some(name => id === `table-${name}`));

  if (profile.time) story[0].content.push(...timeSplitViews(profile.time));
  const leading = [
    ...story, ...findings, ...trends, ...pictures, ...tablesNamed(TABLES_OF_TOTALS), ...timeline,
    ...tablesNamed(TABLES_OF_REPEATS), ...source
  ];
  return [...leading, ...tables.filter(section => !leading.includes(section))];
}

/** @type {(title: string) => string} */
function idFor(title) {
  return title.toLowerCase().replace(/\W+/g, '-');
}

byId('title').textContent = document.title;
startTheme();
allSections().forEach(({id, title, content}) => addSection(id, title, ...content));
startDrawing();
startMenu();
startRouter();
