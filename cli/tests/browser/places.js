// Checks that the page keeps the reader's place: over Back, Forward, a reload and a change of width.
'use strict';

const assert = require('assert').strict;
const {WIDTHS} = require('./browser');

const topOf = (selector, text) => firstWith(selector, text).getBoundingClientRect().top;

// Scrolls to the element as a reader might, and gives a check that it is at that height again.
async function scrollAndMark(browser, selector, text) {
  await browser.ask((selector, text) => firstWith(selector, text).scrollIntoView({block: 'center'}), selector, text);
  await browser.settle();
  const top = await browser.ask(topOf, selector, text);

  return async () => {
    const now = await browser.ask(topOf, selector, text);
    assert.ok(Math.abs(now - top) < 2, `"${text}" was at ${top}, and is now at ${now}`);
  };
}

exports.backAfterScrolling = async browser => {
  for (const width of [1280, 400]) {
    await browser.resize(width);
    await browser.open('page.html');
    await browser.click('.findings a', 'edges.cl:31');
    const expectFindings = await scrollAndMark(browser, '.findings a', 'line 30');

    await browser.click('.findings a', 'line 30');
    await browser.expectSeen('.chosen .line-number', ['30']);
    const expectChannels = await scrollAndMark(browser, '#table-channels td', 'filtered');

    await browser.go(-1);
    await expectFindings();
    await browser.go(1);
    await expectChannels();
    await browser.reload();
    await expectChannels();
    await browser.go(-1);
    await expectFindings();
  }
};

exports.linkToTheSameAddress = async browser => {
  await browser.click('.findings a', 'edges.cl:31');
  const expectFindings = await scrollAndMark(browser, '.findings a', 'edges.cl:31');

  await browser.click('.findings a', 'edges.cl:31');
  await browser.expectSeen('.chosen .line-number', ['31']);
  await browser.go(-1);
  await expectFindings();
};

exports.changeOfWidth = async browser => {
  for (const [address, selector, text] of [
           ['#source/edges.cl:31', '.chosen .line-number', '31'],
           ['#channel/filtered', '.chosen td > span', 'filtered']]) {
    await browser.open('page.html', address);
    for (const width of [...WIDTHS, 1280]) {
      await browser.resize(width);
      assert.equal(await browser.ask(selector => seenTexts(selector)[0], selector), text);
    }
  }
};

// After a reload the line is in a fold, and thousands of pixels of source above it are gone.
exports.reloadAmongFolds = async browser => {
  await browser.open('page.html', '#source/long.cl:9000');
  await browser.click('#menu a', 'Findings');
  const expectLine = await scrollAndMark(browser, '.line code', 'table[9001]');

  await browser.reload();
  await expectLine();
};

exports.missingAddress = async browser => {
  await browser.open('page.html', '#source/edges.cl:999');
  await browser.expectSeen('#notice span', ['This page has no line edges.cl:999.']);
  await browser.ask(() => void (location.hash = '#kernel/<b>gone'));
  await browser.until(() => texts('#notice span')[0].includes('kernel'));
  await browser.expectSeen('#notice span', ['This page has no kernel <b>gone.']);
  await browser.click('#menu a', 'Kernels');
  await browser.expectSeen('#notice span', []);
};
