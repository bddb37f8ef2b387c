// Checks of tables: sorting, searching, and reaching every row and column.
'use strict';

const {WIDTHS} = require('./browser');

exports.tables = async browser => {
  await browser.click('#table-kernels th button', 'Bandwidth');
  await browser.expectSeen('#table-kernels td:first-child', ['store_rotated', 'load_frame', 'find_edges']);
  await browser.click('#table-kernels th button', 'Bandwidth');
  await browser.expectSeen('#table-kernels td:first-child', ['load_frame', 'store_rotated', 'find_edges']);

  for (const width of WIDTHS) {
    await browser.resize(width);
    await browser.open('page.html', '#table-accesses');
    await browser.expect(
        () => seenTexts('#table-accesses th button').slice(0, 5), ['Kernel', 'Line', 'Memory', 'Op', 'Stall']);
    await browser.click('#table-accesses button', 'All 20 columns');
    await browser.ask(() => firstWith('#table-accesses .scroll').scrollTo(1e6, 0));
    await browser.expect(() => isSeen(all('#table-accesses th').pop()), true);
    await browser.expect(
        () => seenInRow('#table-accesses', '').slice(0, 4), ['load_frame', 'edges.cl:7', 'global', 'read']);
  }
};

exports.stallsOnAPhone = async browser => {
  await browser.resize(400);
  await browser.expect(() => {
    const marked = grid =>
        grid.rows.flatMap(row => row.filter((cell, index) => cell[2] === 'bad' && !grid.columns[index].isOptional))
            .length;
    return profile.tables.filter(({name, grid}) => all(`#table-${name} td .bad`).length !== marked(grid))
        .map(({name}) => name);
  }, []);
};

exports.area = browser =>
    browser.expect(() => [texts('#table-area td')[0], isOffered('kernel', 'whole design')], ['whole design', false]);

exports.loops = async browser => {
  for (const width of WIDTHS) {
    await browser.resize(width);
    await browser.open('page.html', '#table-loops');
    await browser.expect(
        () => seenInRow('#table-loops', '').slice(0, 4), ['load_frame', 'edges.cl:6', '! II ~2', 'Data dependency']);
    await browser.expect(() => seenInRow('#table-loops', 'edges.cl:28')[2], 'II >=1');
    await browser.expect(() => {
      const [outer, inner] = ['edges.cl:28', 'edges.cl:29'].map(place => firstWith('#table-loops a', place));
      return inner.getBoundingClientRect().left > outer.getBoundingClientRect().left;
    }, true);
  }
  await browser.expect(() => texts('#table-loops p').pop(), '! marks a loop that is impaired.');
  await browser.open('page.html', '#source/edges.cl:6');
  await browser.click('.chosen .note a', 'edges.cl:10');
  await browser.expectSeen('.chosen .line-number', ['10']);
  await browser.click('.chosen .mark .bad a', 'limits loop at 6');
  await browser.expectSeen('.chosen .line-number', ['6']);
};

exports.stages = async browser => {
  await browser.expect(
      () => all('#table-stages td.name > span').map(name => {
        return [name.textContent, Math.round(parseFloat(getComputedStyle(name).paddingLeft))];
      }),
      [['top', 0], ['load', 12], ['mix', 12], ['add', 24]]);
  await browser.click('.findings a', 'mix');
  await browser.expect(() => seenTexts('#table-stages .chosen td').slice(0, 2), ['mix', '500']);
};

exports.longTable = async browser => {
  await browser.click('#table-lines input');
  await browser.press(...'STAGE_19 :9,995');
  await browser.expectSeen('#table-lines td:nth-child(2)', ['long.cl:9995']);
  await browser.expectSeen('#table-lines [role=status]', ['1 of 2,000 rows']);

  await browser.click('#table-accesses th button', 'Stall');
  await browser.expect(() => texts('#table-accesses td')[1], 'long.cl:7005');
  for (let screen = 0; screen < 3; screen++) {
    await browser.ask(() => firstWith('#table-accesses .scroll').scrollTo(0, 1e6));
    await browser.settle();
  }
  await browser.expect(() => all('#table-accesses tbody tr').length > 200, true);
};
