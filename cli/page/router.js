// Keeps the page and the address bar in step: after a click, a fresh open, a reload and Back.

/** @type {(hash: string) => Element|null} */
function revealAddress(hash) {
  let address;
  try {
    address = decodeURIComponent(hash.slice(1));
  } catch (error) {
    return null;  // It was typed with a stray percent sign.
  }
  const reveal = destinations.get(address);
  return reveal ? reveal() : document.getElementById(address);
}

/**
 * Marks the element and gives it the keyboard. Nothing scrolls.
 * @type {(element: Element|null) => void}
 */
function choose(element) {
  document.querySelectorAll('.chosen').forEach(former => former.classList.remove('chosen'));
  if (!(element instanceof HTMLElement || element instanceof SVGElement)) return;
  element.classList.add('chosen');
  if (!element.hasAttribute('tabindex')) element.setAttribute('tabindex', '-1');
  element.focus({preventScroll: true});
}

/**
 * Shows what the address bar names. A line goes to the middle, so that its context shows too. It
 * stays where it is if the click that chose it was inside it.
 * @param {Element} [clicked]
 */
function showAddress(clicked) {
  const target = revealAddress(location.hash);

  // The browser would restore a distance in pixels, which means nothing once folds have changed.
  history.scrollRestoration = target ? 'manual' : 'auto';
  choose(target);
  if (target && !(clicked && target.contains(clicked)))
    target.scrollIntoView({block: target.matches('section') ? 'start' : 'center'});
}

/** @type {(event: MouseEvent) => void} */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest('a');
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;

  if (!link || opensElsewhere) return;
  const hash = String(link.getAttribute('href'));
  event.preventDefault();
  if (hash !== location.hash) history.pushState(null, '', hash);
  showAddress(link);
}

/**
 * For a step by the arrow keys, which Back should not retrace.
 * @type {(hash: string) => void}
 */
function stepTo(hash) {
  const target = revealAddress(hash);

  history.replaceState(null, '', hash);
  history.scrollRestoration = 'manual';
  choose(target);
  if (target) target.scrollIntoView({block: 'nearest'});
}

function startRouter() {
  document.addEventListener('click', followLink);
  addEventListener('hashchange', () => showAddress());
  showAddress();
}
