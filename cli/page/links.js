// What has an address on the page, and links to it. A name that leads nowhere stays plain text.
//
// An address is a section's id, or a kind and a name: kernel/conv, channel/pixels, source/k.cl:7,
// base-source/k.cl:7, finding/1.

/** @type {Map<string, () => Element>} */
const destinations = new Map();

/**
 * Of all names, longest first. Text is searched for names by trying just these lengths.
 * @type {number[]}
 */
const nameLengths = [];

/**
 * `reveal` brings the destination into the page, if it is folded away, and gives its element.
 * Where several views have the same thing, the first offer stands.
 * @type {(kind: string, name: string, reveal: () => Element) => void}
 */
function offer(kind, name, reveal) {
  if (!isOffered(kind, name)) destinations.set(`${kind}/${name}`, reveal);
  if (nameLengths.includes(name.length)) return;
  nameLengths.push(name.length);
  nameLengths.sort((a, b) => b - a);
}

/** @type {(kind: string, name: string) => boolean} */
function isOffered(kind, name) {
  return destinations.has(`${kind}/${name}`);
}

/** @type {(kind: string, name: string) => string} */
const hrefTo = (kind, name) => `#${kind}/${encodeURI(name)}`;

/** @type {(kind: string, name: string, text?: string) => Child} */
const linkTo = (kind, name, text = name) => isOffered(kind, name) ? make('a', {href: hrefTo(kind, name)}, text) : text;

/**
 * @typedef {object} Context how to read a text's references to lines
 * @property {string} [file] that "line 7" is in
 * @property {boolean} [listsLines] a number by itself is a line of that file too
 * @property {boolean} [isOfBase] its places are those of a diff's base
 */
/** @typedef {{kind: string, name: string, text: string}} Mention */

/**
 * A name inside a longer word, path or place is not that name.
 * @type {(text: string, start: number) => boolean}
 */
const mayStartName = (text, start) => !/[\w./]/.test(text.charAt(start - 1));

/** @type {(text: string, end: number) => boolean} */
const mayEndName = (text, end) => end <= text.length && !/^(\w|[./]\w)/.test(text.slice(end, end + 2));

/** @type {(text: string, start: number, context: Context) => Mention|undefined} */
function mentionAt(text, start, context) {
  const side = context.isOfBase ? 'base-source' : 'source';
  const line = text.slice(start).match(context.listsLines ? /^(\d+)\b(?![.:]\w)/ : /^[Ll]ine (\d+)\b/);

  if (line && context.file) return {kind: side, name: `${context.file}:${line[1]}`, text: line[0]};
  for (const length of nameLengths) {
    const name = text.slice(start, start + length);
    const kind = [side, 'kernel', 'channel'].find(kind => isOffered(kind, name));
    if (name && kind && mayEndName(text, start + length)) return {kind, name, text: name};
  }
  return undefined;
}

/**
 * The text, with each kernel, channel and source line that it names as a link.
 * @type {(text: string, context?: Context) => Child[]}
 */
function linked(text, context = {}) {
  const children = [];
  let done = 0;

  for (let start = 0; start < text.length; start++) {
    const mention = start >= done && mayStartName(text, start) && mentionAt(text, start, context);
    if (!mention) continue;
    children.push(text.slice(done, start), linkTo(mention.kind, mention.name, mention.text));
    done = start + mention.text.length;
  }
  return [...children, text.slice(done)];
}
