// What a page opens with: its story in sentences, the split of the time, and the findings.

// A longer name may not fit a phone's line.
const LONG_NAME = /\S{28}/;

/** @type {(style: string, children: Child[]) => HTMLElement} */
function paragraph(style, children) {
  const element = fill(make('p', {class: style}), {}, children);
  return LONG_NAME.test(String(element.textContent)) ? wrappingAtWords(element) : element;
}

/** @type {(block: Block) => Child[]} */
function blockText({text, style, basePlace}) {
  const start = basePlace ? text.indexOf(basePlace) : -1;

  if (outcomeOf(text, style)) return withOutcome(text, style);
  if (!basePlace || start < 0) return linked(text);
  return [
    ...linked(text.slice(0, start)),
    linkTo('base-source', basePlace),
    ...linked(text.slice(start + basePlace.length)),
  ];
}

/** @type {(block: Block, title: string) => HTMLElement[]} */
function blockViews(block, title) {
  const outcome = outcomeOf(block.text, block.style);

  if (block.grid) return gridViews(block.grid, title);
  return [paragraph(outcome ? `verdict ${outcome}` : block.style, blockText(block))];
}

/**
 * Each title among the blocks starts a chapter. The first chapter has those before any title.
 * @type {(blocks: Block[]) => {title: string, content: HTMLElement[]}[]}
 */
function chaptersOf(blocks) {
  /** @type {ReturnType<chaptersOf>} */
  const chapters = [{title: 'Overview', content: []}];

  for (const block of blocks) {
    const chapter = chapters[chapters.length - 1];
    if (block.isTitle)
      chapters.push({title: block.text, content: []});
    else
      chapter.content.push(...blockViews(block, chapter.title));
  }
  return chapters;
}

/** @type {(time: TimeSplit) => HTMLElement[]} */
function timeSplitViews(time) {
  const parts = time.parts.filter(part => part.pct > 0);
  const slices = parts.map(part => make('span', {class: `paint ${part.name}`, style: `flex: ${part.pct}`}));
  const keys = parts.map(part => {
    const swatch = make('span', {class: `swatch paint ${part.name}`});
    return make('li', {}, swatch, `${part.name} ${part.time} `, make('span', {class: 'dim'}, part.share));
  });

  if (!parts.length) return [];
  return [
    make('h3', {}, `Where the ${time.span} go`),
    make('div', {class: 'split'}, ...slices),
    make('ul', {class: 'keys'}, ...keys),
    aside(time.note),
  ];
}

/** @type {(finding: Finding, index: number) => HTMLElement} */
function findingView({kind, isSymptom, kernel, place, stake, evidence, advice}, index) {
  const context = {file: fileOf(place)};
  const head = make('p', {class: 'strong'}, `${index + 1}. ${kind}`);

  if (kernel) head.append(' in ', linkTo('kernel', kernel));
  if (place) head.append(', ', linkTo('source', place));
  if (stake) head.append(' ', make('span', {class: 'stake'}, stake));
  return make(
      'li', {'class': classes({symptom: isSymptom}), 'data-address': `finding/${index + 1}`}, head,
      paragraph('', linked(evidence, context)), paragraph('dim', linked(advice, context)));
}

/** @type {(findings: {leftOut: number, list: Finding[]}) => HTMLElement[]} */
function findingsViews({leftOut, list}) {
  const items = list.map(findingView);

  items.forEach((item, index) => offer('finding', String(index + 1), () => item));
  return [make('ol', {class: 'findings'}, ...items), aside(leftOutInWords(leftOut, 'finding'))];
}
