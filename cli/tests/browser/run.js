// run.js CHECK...: opens page.html afresh for each check, and fails at the first that does not hold.
'use strict';

const assert = require('assert').strict;
const {Browser} = require('./chromium');

const checks =
    Object.assign({}, ...['page', 'paper', 'pictures', 'source', 'tables'].map(name => require(`./${name}`)));

async function main() {
  const browser = new Browser();

  await browser.start();
  try {
    for (const name of process.argv.slice(2)) {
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
