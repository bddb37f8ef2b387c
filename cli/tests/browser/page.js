// Checks of whole pages: what each kind says, its links, its menu, and its use by keyboard.
'use strict';

const {WIDTHS} = require('./browser');

exports.answers = async browser => {
  await browser.expect(() => document.title, 'demo/profile.mon: load_frame, find_edges, store_rotated');
  await browser.expectSeen('.keys li', ['kernels 99.0 ms 80.8%', 'transfers 17.8 ms 14.6%', 'idle 5.64 ms 4.6%']);
  await browser.expectSeen(
      '.findings li:first-child .strong',
      ['1. Bottleneck in store_rotated, edges.cl:31 up to 66.8 ms, 54.5% of the run']);
  await browser.expect(() => texts('#menu a').filter(title => title.startsWith('Source')), ['Source', 'Source paths']);
  await browser.expect(() => texts('#table-kernels p').pop(), '! marks a stall of 20% or more.');
  await browser.expect(() => texts('.file .mark .bad')[0], 'loop II ~2');
  await browser.expect(() => all('#table-area, #table-loops, #table-groups, #table-iterations').length, 4);
};

exports.links = async browser => {
  const steps = [
    ['.findings p:nth-child(2) a', 'line 30', '.line.chosen .line-number', '30'],
    ['.note a', 'Wasted bandwidth', 'li.chosen .stake', 'up to 65.9 ms, 53.8% of the run'],
    ['.findings a', 'find_edges', '#table-kernels .chosen td:first-child', 'find_edges'],
    ['#table-kernels a', 'load_frame', '.line.chosen .line-number', '6'],
    ['.graph a', 'filtered', '#table-channels .chosen td:first-child', 'filtered'],
    ['#table-channels a', 'store_rotated', '#table-kernels .chosen td:first-child', 'store_rotated'],
    ['#table-accesses a', 'pixels.h:12', '.line.chosen code', '\treturn read_channel_intel(raw);'],
    ['.file a', 'merged into 7', '.line.chosen .line-number', '7'],
    ['.lane-name a', 'load_frame', '#table-kernels .chosen td:first-child', 'load_frame'],
  ];

  for (const [selector, text, target, targetText] of steps) {
    await browser.click(selector, text);
    await browser.expectSeen(target, [targetText]);
  }
};

exports.keyboard = async browser => {
  await browser.resize(400);
  await browser.expectSeen('#menu a', []);
  await browser.press('Tab', 'Enter', 'Tab', 'Tab', 'Enter');
  await browser.expect(() => [location.hash, seenTexts('#menu a'), seenTexts('h2')[0]], ['#findings', [], 'Findings']);
  await browser.press('Tab', 'Tab', 'Enter', 'Tab', 'Enter');
  await browser.expect(() => [location.hash, all('.chosen .accesses').length], ['#source/edges.cl:31', 1]);
};

exports.theme = async browser => {
  const paper = () => getComputedStyle(document.body).backgroundColor;

  await browser.click('#theme');
  await browser.reload();
  await browser.expect(paper, 'rgb(20, 23, 28)');
  await browser.click('#theme');
  await browser.expect(paper, 'rgb(255, 255, 255)');
};

exports.fitsEachWidth = async browser => {
  for (const width of WIDTHS) {
    await browser.resize(width);
    await browser.expect(() => [overflowing(), brokenWords(), clashingLabels()], [[], [], []]);
  }
};

exports.usersText = async browser => {
  await browser.expect(() => all('img, b').length, 0);
  await browser.click('#table-lines a', '<b>.cl:1');
  await browser.reload();
  await browser.expect(() => seenTexts('.chosen code')[0].includes('</script><img src=x onerror=alert(1)>'), true);
};

exports.diff = async browser => {
  await browser.expect(() => document.title, 'Diff from demo to slow');
  await browser.expectSeen('#overview p', ['FAIL: 1 of 4 checks failed (time:+5%).', 'Base: demo', 'New:  slow']);
  await browser.expectSeen(
      '#menu a', ['Overview', 'Time of the whole run', 'Largest other changes', 'Source', 'Comparisons']);
  await browser.click('#largest-other-changes a', 'edges.cl:31');
  await browser.expect(() => seenTexts('.chosen code')[0].trim(), 'out[x * HEIGHT + y] = edge;');
  await browser.expectSeen(
      '.chosen .mark:first-child span', ['global write: Max stall', '66.7%', '55.6%', '-11.1 pts', 'better']);
};

exports.comparisons = async browser => {
  await browser.expectSeen('.verdict.fail .outcome', ['FAIL:']);
  await browser.click('#menu a', 'Comparisons');
  await browser.expect(
      () => seenInRow('#table-diff', '').filter(text => text !== '-').slice(0, 8),
      ['store_rotated', 'Device time', '98.5 ms', '118 ms', '+19.7 ms', '+20.0%', 'worse', 'FAIL']);

  await browser.resize(400);
  await browser.open('page.html');
  await browser.expect(
      () => seenInRow('#time-of-the-whole-run', 'store_rotated'),
      ['store_rotated', 'Device time', '98.5 ms', '118 ms', '+20.0%', 'slower', 'FAIL time:+5%']);
  await browser.open('page.html', '#largest-other-changes');
  await browser.expect(() => seenInRow('#largest-other-changes', 'Max stall').pop(), 'better');
  await browser.open('page.html', '#table-diff');
  await browser.expect(() => seenInRow('#table-diff', '').slice(-2), ['worse', 'FAIL']);
};

exports.brokenBudget = async browser => {
  await browser.expectSeen('.verdict.fail .outcome', ['FAIL:']);
  await browser.expect(() => [texts('#budgets .outcome'), texts('#budgets p').join('')], [['FAIL'], '']);
};

exports.passed = browser => browser.expectSeen('.verdict.pass .outcome', ['PASS:']);
exports.undecided = browser => browser.expectSeen('.verdict.undecided .outcome', ['UNDECIDED:']);

exports.limits = async browser => {
  await browser.expect(() => all('.graph .channel').length, 60);
  await browser.expect(() => texts('#pipeline p')[0].endsWith('leaves out 2,941 less stalled channels.'), true);
  await browser.expect(() => texts('#table-lines p')[0].includes('leaves out 2,000 more rows'), true);
  await browser.open('page.html', '#source/stage2999/stage.cl:4');
  await browser.expectSeen('.chosen .number', ['0.4%', '50.0%', '200 MB/s']);
};
