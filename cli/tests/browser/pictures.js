// Checks of the pipeline, the timeline and a history's charts.
'use strict';

const assert = require('assert').strict;
const {WIDTHS} = require('./chromium');

exports.untangledPipeline = async browser => {
  for (const width of WIDTHS) {
    await browser.resize(width);
    await browser.expect(() => tangles(), {overlaps: 0, crossings: 0, covered: 0, stickingOut: 0, offTheEdge: 0});
    await browser.click('.graph .limit');
    await browser.expectSeen('#table-kernels .chosen td:first-child', ['slow']);
  }
};

// The middle of a bar in the lane of this name.
const barIn = (name, index) => pointOn(firstWith('.lane-name', name).nextSibling.querySelectorAll('.bar')[index]);
const THIRD_LAUNCH = 'store_rotated, launch 3: starts at 42.961 ms, lasts 16.5 ms';

exports.timelineByMouse = async browser => {
  await browser.click('#menu a', 'Timeline');
  await browser.expect(() => seenTexts('.strip.mark text'), ['done']);
  const bar = await browser.ask(barIn, 'store_rotated', 2);
  const outside = {x: bar.x - 200, y: 10};

  await browser.mouse('mouseMoved', bar);
  await browser.expectSeen('.readout', [THIRD_LAUNCH]);
  await browser.mouse('mouseMoved', outside);
  await browser.expectSeen('.readout', ['']);
  await browser.mouse('mousePressed', bar);
  await browser.mouse('mouseReleased', bar);
  await browser.mouse('mouseMoved', outside);
  await browser.expectSeen('.readout', [THIRD_LAUNCH]);

  // Zooming keeps the selected launch in place, and a drag takes it along even outside the strip.
  await browser.click('#timeline button', 'Zoom in');
  await browser.mouse('mousePressed', bar);
  await browser.mouse('mouseMoved', outside, true);
  await browser.mouse('mouseReleased', outside);
  const moved = await browser.ask(x => Math.round((x - middleOf(firstWith('.strip .selected')).x) / 10), bar.x);
  assert.equal(moved, 20);
  await browser.expect(() => all('.lane-name').every(name => isSeen(name) && !overlap(name, name.nextSibling)), true);
};

exports.timelineByKeys = async browser => {
  await browser.open('page.html', '#timeline');
  await browser.press('Tab', 'Tab', 'Tab', 'Tab', 'ArrowRight');
  await browser.expectSeen('.readout', ['Iteration 1: starts at 1.991 ms, lasts 16.4 ms']);
  await browser.press(...Array(5).fill('ArrowDown'), 'ArrowRight', 'ArrowRight');
  await browser.expectSeen('.readout', [THIRD_LAUNCH]);
  await browser.press('+', '+', '+', 'End');
  await browser.expectSeen('.readout', ['store_rotated, launch 6: starts at 104.764 ms, lasts 16.6 ms']);
  await browser.expect(() => all('.strip .selected').length, 1);
  await browser.press('0', ...Array(4).fill('ArrowDown'));
  await browser.expectSeen('.readout', ['done: at 124.750 ms']);
  await browser.expect(() => firstWith('.strip.mark .bar').getBoundingClientRect().width > 1.5, true);
  await browser.press('Escape');
  await browser.expectSeen('.readout', ['']);
};

exports.history = async browser => {
  await browser.expect(() => texts('#trends h3'), ['conv: Host time', 'pool: Host time', 'the run: Wall time']);
  await browser.expect(() => texts('.chart .step text')[0], '+3.5%');
  await browser.expect(() => all('.chart')[1].querySelectorAll('.drift').length, 1);
  await browser.expect(() => {
    const runsBeforeStep = [...firstWith('.chart').querySelectorAll('circle')].filter(dot => {
      return middleOf(dot).x < firstWith('.step path').getBoundingClientRect().left;
    });
    return runsBeforeStep.length;
  }, 12);
  await browser.expect(() => [texts('circle')[20].startsWith('<b>last</b>'), all('b').length], [true, 0]);
  await browser.click('#changes a', 'pool');
  await browser.expectSeen('.chosen h3', ['pool: Host time']);
};

exports.repeatedChannel = async browser => {
  for (const stall of ['! 66.0%', '11.7%']) {
    await browser.click('.graph .channel', `full ${stall}`);
    await browser.expectSeen('#table-channels .chosen td:nth-child(4)', [stall]);
  }
};
