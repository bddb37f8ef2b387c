// What surrounds the report: the heading, the menu of sections, a notice, and the choice of light or dark.

const THEME_KEY = 'prof-report-theme';

/** @type {(id: string, title: string, ...content: Child[]) => void} */
function addSection(id, title, ...content) {
  byId('menu').append(make('a', {href: `#${id}`}, title));
  byId('report').append(make('section', {id, 'data-address': id}, make('h2', {}, title), ...content));
}

function markCurrentSection() {
  const sections = Array.from(byId('report').querySelectorAll('section'));
  const current = sections.filter(section => section.getBoundingClientRect().top < READING_LINE).length - 1;

  Array.from(byId('menu').children).forEach((link, index) => link.setAttribute('aria-current', `${index === current}`));
}

/**
 * Only in a narrow window is the menu ever closed.
 * @type {(isOpen: boolean) => void}
 */
function setMenuOpen(isOpen) {
  byId('menu-button').setAttribute('aria-expanded', String(isOpen));
}

function startMenu() {
  const opener = byId('menu-button');

  document.addEventListener(
      'click', event => setMenuOpen(event.target === opener && opener.getAttribute('aria-expanded') === 'false'));
  onKeys(byId('top'), {
    Escape() {
      setMenuOpen(false);
      opener.focus();
    }
  });
  addEventListener('scroll', markCurrentSection);
  markCurrentSection();
}

/**
 * Below the heading, until it is closed or another replaces it. '' shows none.
 * @type {(text: string) => void}
 */
function showNotice(text) {
  byId('notice').replaceChildren(...text ? [make('span', {}, text), button('Close', () => showNotice(''))] : []);
}

function startTheme() {
  const root = document.documentElement;
  const prefersDark = matchMedia('(prefers-color-scheme: dark)');
  let chosen = withStorage(() => localStorage.getItem(THEME_KEY));
  const apply = () => root.classList.toggle('dark', chosen ? chosen === 'dark' : prefersDark.matches);

  prefersDark.addEventListener('change', apply);
  byId('theme').addEventListener('click', () => {
    const other = root.classList.contains('dark') ? 'light' : 'dark';
    withStorage(() => localStorage.setItem(THEME_KEY, other));
    chosen = other;
    apply();
  });
  apply();
}
