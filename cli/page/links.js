// What has an address on the page, and links to it. A name that leads nowhere stays plain text.
//
// An address is a section's id, or a kind and a name: kernel/conv, channel/pixels, stage/blur,
// source/k.cl:7, base-source/k.cl:7, finding/1, launch/conv:37, iteration/5, chart/conv: Host time.

/** @type {Map<string, () => Element>} */
const destinations = new Map();

// Text is searched for names of these kinds.
const KINDS_IN_TEXT = ['source', 'base-source', 'kernel', 'channel', 'stage'];

/**
 * Of all such names, longest first. The search tries just these lengths.
 * @type {number[]}
 */
const nameLengths = [];

/**
 * `bringIn` brings the destination into the page, if it is folded away, and gives its element.
 * Where several views have the same thing, the first offer stands.
 * @type {(kind: string, name: string, bringIn: () => Element) => void}
 */
function offer(kind, name, bringIn) {
  if (!isOffered(kind, name)) destinations.set(`${kind}/${name}`, bringIn);
  if (!KINDS_IN_TEXT.includes(kind) || nameLengths.includes(name.length)) return;
  nameLengths.push(name.length);
  nameLengths.sort((a, b) => b - a);
}

/** @type {(address: string) => Element|null} */
function reveal(address) {
  const bringIn = destinations.get(address);
  return bringIn ? bringIn() : document.querySelector(`section[data-address="${CSS.escape(address)}"]`);
}

/** @type {(hash: string) => string} */
function addressOf(hash) {
  try {
    return decodeURIComponent(hash.slice(1));
  } catch (error) {
    return hash.slice(1);  // It was typed with a stray percent sign.
  }
}

/**
 * "line k.cl:7", "kernel conv" or "section loops".
 * @type {(address: string) => string}
 */
function addressInWords(address) {
  if (!address.includes('/')) return `section ${address}`;
  return address.replace(/^(base-)?source\//, 'line/').replace('/', ' ');
}

/** @type {(kind: string, name: string) => boolean} */
function isOffered(kind, name) {
  return destinations.has(`${kind}/${name}`);
}

/** @type {(kind: string, name: string) => string} */
const hrefTo = (kind, name) => `#${kind}/${encodeURI(name)}`;

/**
 * The name of an event, which is numbered within its run: "5", or "5@2" in the second run.
 * @type {(name: string, run: number) => string}
 */
const nameInRun = (name, run) => run > 1 ? `${name}@${run}` : name;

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
    const kind = [side, 'kernel', 'channel', 'stage'].find(kind => isOffered(kind, name));
    if (name && kind && mayEndName(text, start + length)) return {kind, name, text: name};
  }
  return undefined;
}

/**
 * The text, with each kernel, channel, stage and source line that it names as a link.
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
