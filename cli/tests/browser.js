// Checks that browser.sh runs inside a page. The outcome goes into the page's title.
'use strict';

const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(element => element.textContent);
const press = (selector, label) => all(selector).find(element => element.textContent === label).click();

function expect(actual, expected) {
  if (JSON.stringify(actual) !== JSON.stringify(expected))
    throw new Error(`got ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`);
}

function checkSorting() {
  press('#table-kernels th button', 'Bandwidth');
  expect(texts('#table-kernels td:first-child'), ['store_rotated', 'load_frame', 'find_edges']);
  press('#table-kernels th button', 'Bandwidth');
  expect(texts('#table-kernels td:first-child'), ['load_frame', 'store_rotated', 'find_edges']);
}

function checkSource() {
  const line = document.querySelector(all('#findings a')[0].getAttribute('href'));
  expect(line.querySelector('.code').textContent.trim(), 'out[x * HEIGHT + y] = edge;');
  expect(line.querySelector('.code').style.background.includes('--stall'), true);
  line.querySelector('button').click();
  expect(line.nextElementSibling.textContent.includes('BURST-COALESCED'), true);
  expect(texts('#source a'), ['merged into 7']);
}

function checkTimeline() {
  const canvas = all('canvas')[0];
  const pictureAfter = key => canvas.dispatchEvent(new KeyboardEvent('keydown', {key})) && canvas.toDataURL();
  const whole = pictureAfter('0');
  expect(pictureAfter('+') !== whole, true);
  expect(texts('#timeline [role=status]'), ['31.3 ms to 94.0 ms']);
  expect(pictureAfter('0') === whole, true);
}

const checks = {
  report() {
    expect(
        texts('#findings li:first-child .strong'),
        ['Bottleneck in store_rotated, edges.cl:31 up to 66.8 ms, 54.5% of the run']);
    expect(texts('.graph .limit title'), ['store_rotated']);
    expect(texts('.graph text.bad').slice(0, 2), ['full ! 66.0%', 'full ! 67.4%']);
    checkSorting();
    checkSource();
    checkTimeline();
    const paper = getComputedStyle(document.body).backgroundColor;
    all('#theme')[0].click();
    expect(getComputedStyle(document.body).backgroundColor !== paper, true);
  },
  hostile() {
    expect(all('img, b').length, 0);
    expect(
        texts('.code').join().includes(
            '</script' +
            '><img src=x onerror=alert(1)>'),
        true);
  },
  diff() {
    expect(texts('main > p.bad')[0].startsWith('FAIL'), true);
    expect(texts('#table-diff td').filter(text => text === 'true').length, 1);
  },
  history() {
    const [conv, pool] = all('.chart');
    const left = element => element.getBoundingClientRect().left;
    const dots = conv.querySelectorAll('circle');
    const step = conv.querySelector('.step path');
    expect(texts('#trends h3'), ['conv: Host time', 'pool: Host time', 'the run: Wall time']);
    expect(left(dots[11]) < left(step) && left(step) < left(dots[12]), true);
    expect(conv.querySelector('.step text').textContent, '+3.5%');
    expect(pool.querySelectorAll('.drift').length, 1);
    expect([dots[20].textContent.startsWith('<b>last</b>'), all('b').length], [true, 0]);
  },
  loops() {
    const mark = all('.source .loop.bad')[0];
    expect([mark.textContent, mark.closest('tr').id.endsWith('-6')], [' loop II 2', true]);
    expect(all('#table-area, #table-loops').length, 2);
  },
  large() {
    expect(all('.graph path').length, 60);
    expect(all('#table-kernels tbody tr').length, 1000);
    expect(texts('#table-kernels p')[0].includes('200 more rows are left out'), true);
  },
};

function runCheck(name) {
  try {
    checks[name]();
    document.title = 'check: passed';
  } catch (error) {
    document.title = `check: ${error.message}`;
  }
}
