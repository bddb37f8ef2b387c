// Checks of the page as a PDF: that it has all that the window folds, scrolls or leaves out.
'use strict';

const assert = require('assert').strict;
const {execFileSync} = require('child_process');

const run = (program, ...words) => execFileSync(program, words, {maxBuffer: 1e9});

async function printedText(browser) {
  await browser.printTo('page.pdf');
  return run('pdftotext', '-layout', 'page.pdf', '-').toString();
}

// Of the first sheet's pixels, the share that is dark. A PGM file is a short header and a byte for each.
function inkOnFirstSheet() {
  const pixels = run('pdftoppm', '-gray', '-l', '1', '-r', '100', 'page.pdf');
  return pixels.filter(grey => grey < 80).length / pixels.length;
}

exports.printedDemo = async browser => {
  await browser.resize(400);
  await browser.click('#table-lines input');
  await browser.press(...'no such row');
  const text = await printedText(browser);
  const inkWhenLight = inkOnFirstSheet();
  const headingWords = await browser.ask(
      () => profile.tables.flatMap(table => table.grid.columns.flatMap(column => column.heading.split(' '))));

  assert.deepEqual(headingWords.filter(word => !text.includes(word)), []);
  assert.match(text, /global write +! 66\.7% +31\.9% +2\.04 GB\/s +31 +out\[x \* HEIGHT \+ y\] = edge;/);
  assert.match(text, /store_rotated +edges\.cl:31 +global +write +! 66\.7%/);
  assert.match(text, /bottleneck[^]*100 ms[^]*done/);

  await browser.click('#theme');
  await browser.printTo('page.pdf');
  assert.ok(inkWhenLight > 0.001);
  assert.equal(inkOnFirstSheet(), inkWhenLight);
  await browser.click('#theme');
};

exports.printedLongDesign = async browser => {
  const text = await printedText(browser);
  const distinct = pattern => new Set([...text.matchAll(pattern)].map(match => match[1])).size;

  assert.match(text, /global read +! 70\.0% +0\.2% +1\.60 MB\/s +7005 +sum \+= table\[7005\];/);
  assert.equal(distinct(/\b(\d+) +sum \+= table\[\1\];/g), 10000);
  assert.equal(distinct(/stage_\d+ +long\.cl:(\d+) +global +read/g), 2000);
};

// The headings of each part of a table on paper.
const printedParts = name => {
  dispatchEvent(new Event('beforeprint'));
  const parts = all(`#table-${name} .on-paper table`).map(table => {
    return [...table.querySelectorAll('th span')].map(heading => heading.textContent);
  });
  dispatchEvent(new Event('afterprint'));
  return parts;
};

async function expectEachPartToStartWith(browser, table, names) {
  const parts = await browser.ask(printedParts, table);

  assert.ok(parts.length > 1);
  for (const headings of parts) assert.deepEqual(headings.slice(0, names.length), names);
}

exports.printedNames = browser => expectEachPartToStartWith(browser, 'accesses', ['Kernel', 'Line', 'Memory', 'Op']);

// It has more columns than a sheet has room for. A row's names may take two lines.
exports.printedDiff = async browser => {
  await expectEachPartToStartWith(browser, 'diff', ['Kernel', 'Item', 'Metric']);
  assert.match(
      await printedText(browser), /store_rotated (.*worse +FAIL.*\n+ *Device time|.*Device time .*worse +FAIL)/);
};

exports.printedFront = async browser =>
    assert.match(await printedText(browser), /Latency against area[^]*small[^]*huge[^]*scarcest resource/);
