// Source files in the flow of the page. Lines that matter are open, and the others are folded.

const LINES_OF_CONTEXT = 6;
// Around a line that a link leads to: enough to fill a tall window.
const LINES_AROUND_TARGET = 30;
// These two keep the page quick, however long the source.
const MOST_LINES_OPEN_AT_FIRST = 1500;
const MOST_LINES_UNFOLDED_AT_ONCE = 500;
// A fold takes more trouble than this many lines take room.
const MOST_LINES_NOT_WORTH_A_FOLD = 8;
// With less room for the code than this, the margin goes below each line.
const LEAST_CODE_WIDTH = 460;

/** @type {(line: SourceLine) => Mark[]} */
const marksOf = line => line[3] || [];

/**
 * Those whose kernel is not that of the marks above them.
 * @type {(lines: SourceLine[]) => Set<SourceLine>}
 */
function linesThatStartKernels(lines) {
  const marked = lines.filter(line => marksOf(line).length);
  return new Set(
      marked.filter((line, index) => !index || marksOf(line)[0].kernel !== marksOf(marked[index - 1])[0].kernel));
}

/** Positions in it count its lines from 0. Their numbers may have gaps. */
class FileView {
  /** @param {SourceFile} file @param {Margin} margin */
  constructor(file, margin) {
    this.file = file;
    this.margin = margin;
    this.isOpen = file.lines.map(() => false);
    this.kernelStarts = linesThatStartKernels(file.lines);
    /** @type {Map<number, HTMLElement>} */
    this.lineElements = new Map();
    /** @type {Set<{start: number, end: number, element: HTMLElement}>} */
    this.folds = new Set();
    this.body =
        make('div', {tabindex: 0, role: 'group', 'aria-label': `${file.name}. Arrow keys go from line to line.`});
    this.element = this.framed(this.body);
    this.isDrawn = false;
    onKeys(this.body, {ArrowDown: () => this.step(1), ArrowUp: () => this.step(-1)});
  }

  /** @param {number} position @returns {string} */
  placeAt(position) {
    return `${this.file.name}:${this.file.lines[position][0]}`;
  }

  offerLines() {
    this.file.lines.forEach(
        (line, position) => offer(this.margin.kind, this.placeAt(position), () => this.reveal(position)));
  }

  /** @param {HTMLElement} body @returns {HTMLElement} */
  framed(body) {
    const head = make('div', {class: 'line file-head'}, this.margin.headings(), make('h3', {}, this.file.name));
    const lack = this.file.lack ? [make('p', {class: 'lack'}, this.file.lack)] : [];
    const frame = make('div', {class: 'file'}, head, ...lack, body);

    frame.style.setProperty('--margin-width', inEms(this.margin.width));
    frame.style.setProperty('--margin-columns', this.margin.template());
    return frame;
  }

  /** @param {number} position @returns {HTMLElement} */
  lineElement(position) {
    const {name, lines} = this.file;
    const element = this.margin.lineElement(name, lines[position], this.kernelStarts.has(lines[position]));

    element.classList.toggle('after-gap', position > 0 && lines[position - 1][0] + 1 !== lines[position][0]);
    return element;
  }

  /** @param {number} start @param {number} end @returns {HTMLElement} */
  foldElement(start, end) {
    const lines = this.file.lines.slice(start, end);
    const marked = lines.filter(line => marksOf(line).length).length;
    const range = `Show lines ${lines[0][0]} to ${lines[lines.length - 1][0]}`;
    const element = button(marked ? `${range}, ${showCount(marked)} of them with figures` : range, () => {
      this.unfold(start, Math.min(end, start + MOST_LINES_UNFOLDED_AT_ONCE));
      giveKeyboardTo(this.openLine(start));
    }, {'class': 'fold', 'data-address': `${this.margin.kind}/${this.placeAt(start)}`});

    this.folds.add({start, end, element});
    return element;
  }

  /** @param {number} position @returns {HTMLElement} */
  openLine(position) {
    const element = this.lineElements.get(position) || this.lineElement(position);

    this.lineElements.set(position, element);
    return element;
  }

  /**
   * Open lines, with folds between them.
   * @param {number} start @param {number} end @returns {HTMLElement[]}
   */
  elementsFor(start, end) {
    const elements = [];

    for (let position = start; position < end;) {
      const nextOpen = this.isOpen.indexOf(true, position);
      const closedEnd = nextOpen < 0 ? end : Math.min(nextOpen, end);
      const closed = closedEnd - position;
      const isFold = closed > MOST_LINES_NOT_WORTH_A_FOLD || closed === this.isOpen.length;
      elements.push(isFold ? this.foldElement(position, closedEnd) : this.openLine(position));
      position = isFold ? closedEnd : position + 1;
    }
    return elements;
  }

  /** @param {number} start @param {number} end @returns {number} how many lines were closed before */
  unfold(start, end) {
    const closed = this.isOpen.slice(Math.max(0, start), end).filter(isOpen => !isOpen).length;

    this.isOpen.fill(true, Math.max(0, start), end);
    for (const fold of [...this.folds].filter(fold => fold.start < end && start < fold.end)) {
      this.folds.delete(fold);
      fold.element.replaceWith(...this.elementsFor(fold.start, fold.end));
    }
    return closed;
  }

  /** @param {number} position @returns {HTMLElement} */
  reveal(position) {
    this.unfold(position - LINES_AROUND_TARGET, position + LINES_AROUND_TARGET + 1);
    return this.openLine(position);
  }

  /**
   * From the line that has the keyboard, or else to the first that is open.
   * @param {number} direction
   */
  step(direction) {
    const [current] = [...this.lineElements].find(([, element]) => element.contains(document.activeElement)) || [];
    const next = current === undefined ? this.isOpen.indexOf(true) : current + direction;

    stepTo(hrefTo(this.margin.kind, this.placeAt(clamp(next, 0, this.file.lines.length - 1))));
  }

  /** @param {number} room */
  draw(room) {
    this.element.classList.toggle('is-narrow', room - this.margin.width < LEAST_CODE_WIDTH);
    this.element.classList.toggle('is-cramped', room < this.margin.width);
    if (!this.isDrawn) this.body.append(...this.elementsFor(0, this.file.lines.length));
    this.isDrawn = true;
  }

  /** @returns {Child[]} */
  print() {
    return [this.framed(
        fill(make('div', {}), {}, this.file.lines.map((line, position) => this.lineElement(position))))];
  }
}

/**
 * As far as they fit: the lines that findings blame, then the hot ones, then all others with marks.
 * @type {(files: FileView[]) => void}
 */
function openWhatMatters(files) {
  /** @type {((view: FileView, line: SourceLine, position: number) => unknown)[]} */
  const priorities = [
    (view, line, position) => findingsByPlace.has(view.placeAt(position)),
    (view, [, , isHot]) => isHot,
    (view, line) => marksOf(line).length,
  ];
  let room = MOST_LINES_OPEN_AT_FIRST;

  for (const matters of priorities)
    for (const view of files)
      view.file.lines.forEach((line, position) => {
        if (room > 0 && matters(view, line, position))
          room -= view.unfold(position - LINES_OF_CONTEXT, position + LINES_OF_CONTEXT + 1);
      });
}

/**
 * Notes each kernel's first line, and offers that for a kernel that no table has. A header is the
 * last resort, since other kernels share it.
 * @type {(files: FileView[]) => void}
 */
function offerKernels(files) {
  /** @type {(view: FileView) => number} */
  const isHeader = view => Number(/\.(h|hh|hpp|clh)$/.test(view.file.name));

  for (const view of [...files].sort((a, b) => isHeader(a) - isHeader(b)))
    view.file.lines.forEach((line, position) => {
      for (const {kernel} of marksOf(line).filter(mark => mark.kernel && !firstPlaces.has(`kernel/${mark.kernel}`))) {
        firstPlaces.set(`kernel/${kernel}`, view.placeAt(position));
        offer('kernel', kernel, () => view.reveal(position));
      }
    });
}

/** @type {(listing: Listing, kind: string) => HTMLElement[]} */
function listingViews(listing, kind) {
  const margin = new Margin(listing, kind);
  const files = listing.files.map(file => new FileView(file, margin));
  const help = aside(
      'A line\'s number is a link to it.', profile.accesses ? 'A button in the margin opens its accesses.' : '',
      ...listing.legend, listing.extent && `The page has ${listing.extent}; prof-report annotate shows any line.`);

  files.forEach(view => view.offerLines());
  if (kind === 'source') offerKernels(files);
  openWhatMatters(files);
  return [help, fill(make('div', {}), {}, files.map(enrol))];
}
