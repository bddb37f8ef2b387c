// A gate's three outcomes, which stand out wherever a sentence or a cell opens with one.

/**
 * The program gives each its own style, which tells it from a name that happens to start alike.
 * @type {Object<string, RegExp>}
 */
const OUTCOME_IN_STYLE = {
  good: /^PASS\b/,
  bad: /^FAIL\b/,
  strong: /^(UNDECIDED|undecided)\b/,
};

/**
 * 'pass', 'fail', 'undecided' or ''.
 * @type {(text: string, style: string) => string}
 */
function outcomeOf(text, style) {
  const match = OUTCOME_IN_STYLE[style] && text.match(OUTCOME_IN_STYLE[style]);
  return match ? match[0].toLowerCase() : '';
}

/** @type {(text: string, style: string) => Child[]} */
function withOutcome(text, style) {
  const outcome = outcomeOf(text, style);
  const end = outcome.length + Number(text[outcome.length] === ':');

  return [make('span', {class: `outcome ${outcome}`}, text.slice(0, end)), ...linked(text.slice(end))];
}
