// Making elements. Text enters the page in one way only, as text nodes, so none can become markup.

/** @typedef {Object<string, string|number|boolean>} Attributes */
/** @typedef {Node|string} Child */

/** @type {(id: string) => HTMLElement} */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {T}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => HTMLElement} */
const make = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
const shape = (tag, attributes, ...children) =>
    fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/**
 * The names whose conditions hold, as a value for `class`.
 * @type {(conditions: Object<string, unknown>) => string}
 */
const classes = conditions => Object.keys(conditions).filter(name => conditions[name]).join(' ');

/** @type {(label: string, action: () => void, attributes?: Attributes) => HTMLElement} */
function button(label, action, attributes = {}) {
  const element = fill(make('button', {type: 'button'}), attributes, [label]);
  element.addEventListener('click', action);
  return element;
}

/**
 * A button that stays down, and says each time whether it is.
 * @type {(label: string, onChange: (isOn: boolean) => void) => HTMLElement}
 */
function toggle(label, onChange) {
  let isOn = false;
  const element = button(label, () => {
    isOn = !isOn;
    element.setAttribute('aria-pressed', String(isOn));
    onChange(isOn);
  }, {'aria-pressed': false});
  return element;
}

/**
 * Handles the keys that are named, as 'ArrowUp' or 'Shift+ArrowUp'. The browser keeps its shortcuts.
 * @type {(element: HTMLElement, actions: Object<string, () => void>) => void}
 */
function onKeys(element, actions) {
  element.addEventListener('keydown', event => {
    const action = (event.shiftKey && actions[`Shift+${event.key}`]) || actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}

/**
 * Small print, of those sentences that are not empty.
 * @type {(...sentences: string[]) => HTMLElement}
 */
const aside = (...sentences) => make('p', {class: 'dim'}, sentences.filter(Boolean).join(' '));

/**
 * A browser may refuse storage to a file or a sandboxed frame. Then nothing outlasts a reload.
 * @type {(use: () => string|null|void) => string|null|void}
 */
function withStorage(use) {
  try {
    return use();
  } catch (error) {
    return null;
  }
}

/**
 * The parts between which a text may wrap: its words, and those in a name_like_this or a nameLikeThis.
 * @type {(text: string) => string[]}
 */
const wordsOf = text => text.replace(/[ _/]+|::|\.(?=[A-Za-z]{4}|[A-Z])|[a-z](?=[A-Z][a-z])/g, '$&\0').split('\0');

/**
 * Lets the names in it wrap between their words, rather than at any letter.
 * @type {<T extends Node>(node: T) => T}
 */
function wrappingAtWords(node) {
  for (const child of [...node.childNodes]) {
    if (!(child instanceof Text))
      wrappingAtWords(child);
    else
      child.replaceWith(...wordsOf(child.data).flatMap(word => word.endsWith(' ') ? [word] : [word, make('wbr', {})]));
  }
  return node;
}
