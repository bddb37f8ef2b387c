// Puts the page together.

// Tables that go before the timeline, between it and the source, and right after that.
const TABLES_OF_TOTALS = ['kernels', 'units', 'summary'];
const TABLES_OF_REPEATS = ['groups', 'iterations'];
const TABLES_OF_CODE = ['lines', 'accesses', 'channels'];
// These follow those of code, unless nothing was measured: then they are the answer, and come first.
const TABLES_OF_COMPILER = ['timing', 'stages', 'loops', 'area'];

/** @typedef {{id: string, title: string, content: HTMLElement[]}} Section */

/**
 * One section if the page has its data, and else none.
 * @type {<Data>(id: string, title: string, data: Data|undefined, viewsOf: (data: Data) => HTMLElement[]) => Section[]}
 */
function sectionOf(id, title, data, viewsOf) {
  return data ? [{id, title, content: viewsOf(data)}] : [];
}

/** @type {() => Section[]} */
function storySections() {
  const chapters = chaptersOf(profile.blocks);

  if (profile.time) chapters[0].content.push(...timeSplitViews(profile.time));
  return chapters.filter(({content}) => content.length).map(({title, content}) => {
    return {id: title.toLowerCase().replace(/\W+/g, '-'), title, content};
  });
}

/**
 * They are made in another order than they are shown. A name leads to the first view that offers it,
 * and the story and the findings can link only to what is on offer by then.
 * @type {() => Section[]}
 */
function allSections() {
  const timeline = sectionOf('timeline', 'Timeline', profile.timeline, timelineViews);
  const tables = profile.tables.flatMap(table => sectionOf(`table-${table.name}`, table.title, table, tableViews));
  const source = sectionOf('source', 'Source', profile.source, listing => listingViews(listing, 'source'));
  const baseSource = sectionOf(
      'base-source', 'Source of the base', profile.baseSource, listing => listingViews(listing, 'base-source'));
  const pipeline = sectionOf('pipeline', 'Pipeline', profile.pipeline, pipelineViews);
  const trends = sectionOf('trends', 'Charts', profile.trends, trendViews);
  const front = sectionOf('front', `${profile.front && profile.front.metric} against area`, profile.front, frontViews);
  const findings = sectionOf('findings', 'Findings', profile.findings, findingsViews);
  /** @type {(names: string[]) => Section[]} */
  const tablesNamed = names => names.flatMap(name => tables.filter(({id}) => id === `table-${name}`));
  const [totals, compiled] = [TABLES_OF_TOTALS, TABLES_OF_COMPILER].map(tablesNamed);
  const story = storySections();
  const leading = [
    story.slice(0, 1), front, story.slice(1), findings, trends, pipeline, totals.length ? totals : compiled, timeline,
    tablesNamed(TABLES_OF_REPEATS), source, baseSource, tablesNamed(TABLES_OF_CODE), totals.length ? compiled : []
  ].flat();

  return [...leading, ...tables.filter(section => !leading.includes(section))];
}

byId('title').textContent = document.title;
startTheme();
allSections().forEach(({id, title, content}) => addSection(id, title, ...content));
startDrawing();
startMenu();
startRouter();
