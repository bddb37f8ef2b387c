// Checks of tables: sorting, searching, and reaching every row and column.
'use strict';

const {WIDTHS} = require('./chromium');

exports.tables = async browser => {
  await browser.click('#table-kernels th button', 'Bandwidth');
  await browser.expectSeen('#table-kernels td:first-child', ['store_rotated', 'load_frame', 'find_edges']);
  await browser.click('#table-kernels th button', 'Bandwidth');
  await browser.expectSeen('#table-kernels td:first-child', ['load_frame', 'store_rotated', 'find_edges']);

  for (const width of WIDTHS) {
    await browser.resize(width);
    await browser.open('page.html', '#table-accesses');
    await browser.expect(
        () => seenTexts('#table-accesses th').slice(0, 5), ['Kernel', 'Line', 'Memory', 'Op', 'Stall']);
    await browser.click('#table-accesses button', 'All 20 columns');
    await browser.ask(() => firstWith('#table-accesses .scroll').scrollTo(1e6, 0));
    await browser.expect(() => isSeen(all('#table-accesses th')[19]), true);
    await browser.expect(() => seenTexts('#table-accesses td').slice(0, 2), ['load_frame', 'edges.cl:7']);
  }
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
