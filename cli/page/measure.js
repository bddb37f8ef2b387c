// Sizes, amounts and times: measuring text before it is drawn, and spelling numbers as the program does.

// The size of text in tables and pictures, in pixels. A narrow window and paper set --data-font lower.
const DATA_FONT = 14;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));
ruler.font = `600 ${DATA_FONT}px ${getComputedStyle(document.body).fontFamily}`;

/**
 * In pixels, if it is bold. Digits count as zeros, since tables give all digits one width.
 * @type {(text: string) => number}
 */
const textWidth = text => Math.ceil(ruler.measureText(text.replace(/\d/g, '0')).width);

/**
 * Only texts of nearly the greatest length are measured, and only some, since they may be thousands.
 * @type {(texts: string[]) => number}
 */
function widestText(texts) {
  const longest = texts.reduce((most, text) => Math.max(most, text.length), 0);
  const candidates = [...new Set(texts.filter(text => text.length >= 0.75 * longest))];
  return Math.max(0, ...candidates.sort((a, b) => b.length - a.length).slice(0, 100).map(textWidth));
}

/**
 * A length for CSS that follows the font, which is smaller on paper.
 * @type {(pixels: number) => string}
 */
const inEms = pixels => `${(pixels / DATA_FONT).toFixed(3)}em`;

/** @type {(numbers: number[]) => number} */
const sum = numbers => numbers.reduce((total, number) => total + number, 0);

/** @type {(number: number, least: number, most: number) => number} */
const clamp = (number, least, most) => Math.max(least, Math.min(most, number));

/** @type {(count: number) => string} */
const showCount = count => count.toLocaleString('en-US');

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${showCount(count)} ${noun}${count === 1 ? '' : 's'}`;

/**
 * What to say of items that the page had no room for; nothing if there are none.
 * @type {(count: number, noun: string, format?: string) => string}
 */
function leftOutInWords(count, noun, format = 'csv') {
  return count ? `The page leaves out ${counted(count, `more ${noun}`)}; --format=${format} has all.` : '';
}

/** @type {(ms: number) => {name: string, ms: number}} */
function timeUnitFor(ms) {
  const units = [{name: 's', ms: 1000}, {name: 'ms', ms: 1}, {name: 'us', ms: 1e-3}];
  return units.find(unit => ms >= 0.9995 * unit.ms) || {name: 'ns', ms: 1e-6};
}

/**
 * To three digits.
 * @type {(ms: number) => string}
 */
function showDuration(ms) {
  const unit = timeUnitFor(ms);
  const amount = ms / unit.ms;
  return `${amount >= 99.95 ? amount.toFixed(0) : amount.toPrecision(3)} ${unit.name}`;
}
