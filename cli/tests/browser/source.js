// Checks of the source view: that a link shows its line, whatever the width and however one arrives.
'use strict';

const {WIDTHS} = require('./browser');

const BLAMED = '#source/long.cl:7005';

// The line is marked, with five lines on either side, its file's name and its figures all in view.
async function expectBlamedLine(browser) {
  const numbers = Array.from({length: 11}, (unused, index) => String(7000 + index));

  await browser.expect(() => seenTexts('.line-number').filter(number => Math.abs(number - 7005) <= 5), numbers);
  await browser.expect(() => location.hash, BLAMED);
  await browser.expectSeen('.file-head h3', ['long.cl']);
  await browser.expectSeen('.chosen code', ['sum += table[7005];']);
  await browser.expectSeen('.chosen .number', ['! 70.0%', '0.2%', '1.60 MB/s']);
}

exports.blamedLine = async browser => {
  for (const width of WIDTHS) {
    await browser.resize(width);
    await browser.open('page.html');
    await browser.click('.findings a', 'long.cl:7005');
    await expectBlamedLine(browser);
    await browser.go(-1);
    await browser.expect(() => isSeen(firstWith('.findings a', 'long.cl:7005')), true);

    await browser.open('page.html', BLAMED);
    await expectBlamedLine(browser);
    await browser.reload();
    await expectBlamedLine(browser);
    await browser.click('#table-kernels a', 'stage_3');
    await browser.expectSeen('.chosen code', ['sum += table[1505];']);
    await browser.go(-1);
    await browser.expect(() => [location.hash, isSeen(firstWith('#table-kernels a', 'stage_3'))], [BLAMED, true]);
  }
};

exports.sameFindingAndLine = async browser => {
  await browser.expectSeen(
      '.findings li:first-child p:nth-child(2)', ['This global load stalls 70.0% of the time, and is occupied 0.2%.']);
  await browser.click('.findings a', 'long.cl:7005');
  await expectBlamedLine(browser);
  await browser.open('page.html', '#source/long.cl:9995');
  await browser.expectSeen('.chosen .number', ['1.0%', '2.0%', '16.0 MB/s']);
};

exports.lineAddresses = async browser => {
  await browser.open('page.html', '#source/long.cl:9998');
  await browser.click('.line-number', '9991');
  await browser.expect(() => location.hash, '#source/long.cl:9991');
  await browser.press(...Array(40).fill('ArrowUp'), 'ArrowDown');
  await browser.expect(() => location.hash, '#source/long.cl:9952');
  await browser.expectSeen('.chosen code', ['sum += table[9952];']);
  await browser.go(-1);
  await browser.expectSeen('.chosen code', ['sum += table[9998];']);
};

exports.folds = async browser => {
  const first = await browser.ask(() => firstWith('.fold').textContent.match(/^Show lines (\d+) to/)[1]);

  await browser.click('.fold');
  await browser.expectSeen(':focus code', [`sum += table[${first}];`]);
};

exports.accesses = async browser => {
  await browser.click('.opener', 'global write');
  await browser.expect(() => seenTexts('.accesses td').slice(0, 4), ['store_rotated', 'global', 'write', '! 66.7%']);
  await browser.click('.opener', 'global write');
  await browser.expectSeen('.accesses td', []);
};

exports.chosenLine = async browser => {
  await browser.open('page.html', '#source/edges.cl:31');
  await browser.expectSeen('.chosen .owner', ['in store_rotated']);
  for (let theme = 0; theme < 2; theme++) {
    await browser.expect(
        () => all('.file .mark > span').filter(cell => contrastOf(cell) < 4.5).map(cell => cell.textContent), []);
    await browser.click('#theme');
  }
};

exports.missingSource = async browser => {
  await browser.click('#menu a', 'Source');
  await browser.expect(() => seenTexts('.lack')[0].includes('--source-dir=DIR'), true);
};
