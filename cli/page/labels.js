// Placing a picture's labels so that none covers another. One that finds no free spot is left out.

const LABEL = {
  font: 12,
  height: 16,
  // Between two labels, and between a label and what it names.
  gap: 5,
};

/** @typedef {{left: number, top: number, width: number, height: number}} Box */
/** @typedef {{x: number, y: number, align: number}} Spot its middle line, and how much of it is left of x: 0 to 1 */

/** @type {(text: string) => number} */
const labelWidth = text => Math.ceil(textWidth(text) * LABEL.font / DATA_FONT);

/** @type {(a: Box, b: Box) => boolean} */
function boxesMeet(a, b) {
  return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;
}

/** Labels take their spots in the order that they ask, so the most important goes first. */
class LabelPlacer {
  /** @param {Box} bounds */
  constructor(bounds) {
    this.bounds = bounds;
    /** @type {Box[]} */
    this.taken = [];
  }

  /** @param {Box} box */
  keepClear(box) {
    this.taken.push(box);
  }

  /** @param {Box} box @returns {boolean} */
  isFree(box) {
    const {left, top, width, height} = this.bounds;
    const isInside = left <= box.left && box.left + box.width <= left + width && top <= box.top &&
        box.top + box.height <= top + height;

    return isInside && !this.taken.some(other => boxesMeet(box, other));
  }

  /**
   * At the first of the spots that is free. A centred label slides sideways to stay within the bounds.
   * @param {string} text @param {Spot[]} spots @param {string} style @returns {SVGElement[]} one, or none
   */
  place(text, spots, style = '') {
    const [width, height] = [labelWidth(text), LABEL.height];
    const lastLeft = this.bounds.left + this.bounds.width - width;

    for (const {x, y, align} of spots) {
      const left = align === 0.5 ? clamp(x - width / 2, this.bounds.left, lastLeft) : x - align * width;
      const top = y - height / 2;
      const anchor = ['start', 'middle', 'end'][2 * align];

      if (!this.isFree({left, top, width, height})) continue;
      this.keepClear({left: left - LABEL.gap, top, width: width + 2 * LABEL.gap, height});
      return [shape(
          'text', {'class': `label ${style}`, 'x': left + align * width, 'y': y + 4, 'text-anchor': anchor}, text)];
    }
    return [];
  }
}

/**
 * A long name loses its middle.
 * @type {(name: string, mostLetters: number) => string}
 */
function shortened(name, mostLetters) {
  const letters = [...name];
  const half = Math.floor(mostLetters / 2);

  if (letters.length <= mostLetters) return name;
  return [...letters.slice(0, half - 1), '\u2026', ...letters.slice(-half)].join('');
}
