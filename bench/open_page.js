// Prints the median milliseconds that Chromium takes to open and paint a page: open_page.js FILE
'use strict';

const {Chromium} = require('../cli/tests/browser/chromium');

const ROUNDS = 5;

async function main() {
  const browser = new Chromium();
  const times = [];

  await browser.start();
  for (let round = 0; round < ROUNDS; round++) {
    await browser.open(process.argv[2]);
    times.push(await browser.ask(() => performance.now()));
  }
  await browser.stop();
  console.log(Math.round(times.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)]));
}

main();
