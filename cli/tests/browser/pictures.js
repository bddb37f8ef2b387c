// Checks of the pipeline, the timeline, a history's charts and the plot of variants.
'use strict';

const assert = require('assert').strict;
const {WIDTHS} = require('./browser');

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

  await browser.mouse('move', bar);
  await browser.expectSeen('.readout', [THIRD_LAUNCH]);
  await browser.mouse('move', outside);
  await browser.expectSeen('.readout', ['']);
  await browser.clickAt(bar);
  await browser.mouse('move', outside);
  await browser.expectSeen('.readout', [THIRD_LAUNCH]);

  // Zooming keeps the selected launch in place, and a drag takes it along even outside the strip.
  await browser.click('#timeline button', 'Zoom in');
  await browser.mouse('down', bar);
  await browser.mouse('move', outside);
  await browser.mouse('up', outside);
  const moved = await browser.ask(x => Math.round((x - middleOf(firstWith('.strip .selected')).x) / 10), bar.x);
  assert.equal(moved, 20);
  await browser.expect(() => all('.lane-name').every(name => isSeen(name) && !overlap(name, name.nextSibling)), true);
};

exports.timelineByKeys = async browser => {
  await browser.click('#menu a', 'Timeline');
  await browser.press('ArrowRight');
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

const selectedBox = () => firstWith('.strip .selected').getBoundingClientRect().toJSON();
const selectedShare = () =>
    Math.round(10 * firstWith('.strip .selected').getBoundingClientRect().width / firstWith('.strip').clientWidth) / 10;

exports.timelineByWheel = async browser => {
  await browser.click('#menu a', 'Timeline');
  const bar = await browser.ask(barIn, 'store_rotated', 2);

  await browser.clickAt(bar);
  const whole = await browser.ask(selectedBox);

  await browser.wheel(bar, 0, -100, 'Control');
  await browser.until(width => firstWith('.strip .selected').getBoundingClientRect().width > 1.2 * width, whole.width);
  await browser.click('#timeline button', 'Zoom to selection');
  await browser.expect(selectedShare, 0.3);
  const zoomed = await browser.ask(selectedBox);

  await browser.wheel(bar, 60, 0);
  await browser.until(left => firstWith('.strip .selected').getBoundingClientRect().left < left - 10, zoomed.left);
  await browser.clickAt(await browser.ask(() => middleOf(firstWith('.strip .selected'))));
  await browser.wheel(bar, 0, 60);
  await browser.until(top => firstWith('.strip .selected').getBoundingClientRect().top < top - 10, zoomed.top);
  await browser.expect(selectedShare, 0.3);
};

exports.typicalIteration = async browser => {
  await browser.click('#table-iterations p a', 'on the timeline');
  await browser.expect(() => {
    const [, time] =
        texts('#table-iterations p')[1].match(/^A typical iteration, the median of the 6 here, takes (.+?),/);
    return seenTexts('.readout')[0].endsWith(`lasts ${time}`);
  }, true);
  await browser.expect(selectedShare, 0.3);
};

exports.heaviestGroup = async browser => {
  await browser.expect(
      () => texts('#table-groups p')[1],
      'The heaviest of the 2 groups in conv is group 2: 4 launches of 30.0 ms, 75.0% of the kernel\'s time. ' +
          'Show launch 2 on the timeline.');
  await browser.click('#table-groups p a', 'launch 2');
  await browser.expect(() => seenTexts('.readout')[0].startsWith('conv, launch 2: '), true);
};

exports.history = async browser => {
  await browser.expect(() => texts('#trends h3'), ['conv: Host time', 'pool: Host time', 'the run: Wall time']);
  await browser.expect(() => texts('.chart .label.strong')[0], '+3.5%');
  await browser.expect(() => all('.chart')[1].querySelectorAll('.drift').length, 1);
  await browser.expect(() => {
    const runsBeforeStep = [...firstWith('.chart').querySelectorAll('.dot')].filter(dot => {
      return middleOf(dot).x < firstWith('.step').getBoundingClientRect().left;
    });
    return runsBeforeStep.length;
  }, 12);
  await browser.expect(() => [texts('.readout')[0], all('b').length], ['Run 21 of 21: 10.3 ms (<b>last</b>)', 0]);
  await browser.clickAt(await browser.ask(() => middleOf(all('.dot')[11])));
  await browser.press('ArrowRight');
  await browser.expect(() => texts('.readout')[0], 'Run 13 of 21: 10.3 ms, after a step of +3.5% (commit-13)');
  await browser.click('#changes a', 'pool');
  await browser.expectSeen('.chosen h3', ['pool: Host time']);
};

// The runs are named by hashes, and two steps are close together.
exports.crowdedHistory = async browser => {
  for (const width of WIDTHS) {
    await browser.resize(width);
    await browser.expect(() => clashingLabels(), []);
    await browser.expect(() => texts('figure:first-of-type .label.strong'), ['+25.0%', '+20.0%']);
    await browser.expect(() => texts('figure:first-of-type .label.run').slice(0, 2), ['60cafe00', '01cafe00']);
  }
  for (const metric of ['Host time', 'Max']) {
    await browser.click('#changes a', metric);
    await browser.expectSeen('.chosen h3', [`conv: ${metric}`]);
  }
};

exports.front = async browser => {
  await browser.expect(() => seenTexts('#overview p')[0].startsWith('Pick fast (5.00 us, 75.0% of lut)'), true);
  for (const width of WIDTHS) {
    await browser.resize(width);
    await browser.expect(
        () => texts('.label.variant').sort(), ['<b>wasteful', 'fast', 'huge', 'small', 'twin_with_a_rather_long_name']);
    await browser.expect(() => {
      const isOnLine = point =>
          firstWith('.values').isPointInStroke(new DOMPoint(point.cx.baseVal.value, point.cy.baseVal.value));
      return all('circle.point').filter(isOnLine).map(point => point.classList[1]);
    }, ['front', 'front', 'pick']);
    await browser.expect(() => {
      const [pick, huge] = ['circle.pick', 'circle.unusable'].map(selector => middleOf(firstWith(selector)));
      const limit = middleOf(firstWith('.step')).x;
      return [pick.x < limit, limit < huge.x, pick.y < huge.y];
    }, [true, true, true]);
    await browser.expect(
        () => ['10.0% of lut', '8x'].every(text => texts('td > span, .below > span').includes(text)), true);
  }
  await browser.expect(() => texts('#front p').pop().endsWith(': unreadable.'), true);
  await browser.click('td a', 'small');
  await browser.expectSeen('.readout', ['small: 40.0 us, 10.0% of lut']);
  await browser.press('ArrowRight');
  await browser.expectSeen('.readout', ['huge: 1.00 us, 150.0% of lut; does not fit: 150.0% of lut']);
  await browser.clickAt(await browser.ask(() => middleOf(firstWith('circle.other'))));
  await browser.expectSeen('.readout', ['<b>wasteful: 10.0 us, 90.0% of lut']);
};

// Not all names have room, but the pick's has.
exports.crowdedFront = async browser => {
  for (const width of WIDTHS) {
    await browser.resize(width);
    await browser.expect(() => [all('circle.point').length, texts('.label.pick')], [80, ['unroll_63']]);
  }
};

exports.repeatedChannel = async browser => {
  for (const stall of ['! 66.0%', '11.7%']) {
    await browser.click('.graph .channel', `full ${stall}`);
    await browser.expectSeen('#table-channels .chosen td:nth-child(4)', [stall]);
  }
};
