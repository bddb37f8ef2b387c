// run.js chromium|firefox CHECK...: opens page.html afresh for each check, and fails at the first that does not hold.
'use strict';

const assert = require('assert').strict;
const {Chromium} = require('./chromium');
const {Firefox} = require('./firefox');

const checks =
    Object.assign({}, ...['page', 'paper', 'pictures', 'places', 'source', 'tables'].map(name => require(`./${name}`)));

async function main() {
  const [program, ...names] = process.argv.slice(2);
  const browser = program === 'firefox' ? new Firefox() : new Chromium();

  await browser.start();
  try {
    for (const name of names) {
      await browser.resize(1280);
      await browser.open('page.html');
      await checks[name](browser);
      assert.deepEqual(await browser.ask(() => deadLinks()), []);
      assert.deepEqual(browser.pageErrors, []);
    }
  } finally {
    await browser.stop();
  }
}

main().catch(error => {
  console.error(error);
  process.exit(1);
});
