// Works a headless browser as a user would, with mouse and keys. chromium.js and firefox.js each
// speak one browser's protocol. Nothing here waits for a time, only for what must happen.
'use strict';

const assert = require('assert').strict;
const {once} = require('events');
const fs = require('fs');
const path = require('path');
const {pathToFileURL} = require('url');

const SEEN_JS = fs.readFileSync(path.join(__dirname, 'seen.js'), 'utf8');
// A desktop's window, half of one, and a phone's.
const WIDTHS = [1280, 640, 400];

class Browser {
  constructor() {
    this.awaited = new Map();
    this.lastId = 0;
    this.pageErrors = [];
  }

  receive(message) {
    const resolve = this.awaited.get(message.id || message.method);

    if (this.errorIn(message)) this.pageErrors.push(this.errorIn(message));
    if (resolve) resolve(message);
  }

  // The answer with this id, or the next event of this name.
  next(key) {
    return new Promise(resolve => this.awaited.set(key, resolve));
  }

  async send(method, params = {}) {
    const id = ++this.lastId;

    this.write({id, method, params});
    const {result, error, message} = await this.next(id);
    if (error) throw new Error(`${method}: ${message || error.message}`);
    return result;
  }

  async start() {
    await this.launch();
    await this.resize(1280);
  }

  async stop() {
    const exited = once(this.process, 'exit');

    this.close();
    await exited;
  }

  // Runs the function in the page, where it can use seen.js, and gives its result.
  async ask(question, ...values) {
    const call = `(${question})(...${JSON.stringify(values)})`;
    return JSON.parse(await this.evaluate(`Promise.resolve(${call}).then(answer => JSON.stringify({answer}))`)).answer;
  }

  async expect(question, answer) {
    assert.deepEqual({[question]: await this.ask(question)}, {[question]: answer});
  }

  // The matches that are in the window and uncovered must have just these texts.
  async expectSeen(selector, texts) {
    assert.deepEqual(await this.ask(selector => seenTexts(selector), selector), texts);
  }

  // Until the page has been painted with all that came before.
  settle() {
    return this.ask(() => new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  }

  // For what a browser does in its own time, such as scrolling by the wheel.
  async until(question, ...values) {
    while (!await this.ask(question, ...values)) await this.settle();
    await this.settle();
  }

  // By way of a blank page, so that an address in the same file is a fresh open too.
  async open(file, hash = '') {
    await this.load('about:blank');
    await this.load(pathToFileURL(file) + hash);
    await this.settle();
  }

  async reload() {
    await this.load();
    await this.settle();
  }

  // Back is -1, and Forward is 1.
  async go(steps) {
    await this.ask(
        steps => new Promise(resolve => {
          addEventListener('popstate', () => resolve());
          history.go(steps);
        }),
        steps);
    await this.settle();
  }

  async resize(width, height = 800) {
    await this.setWindow(width, height);
    await this.until(width => innerWidth === width, width);
  }

  // The action is move, down or up.
  async mouse(action, point) {
    await this.sendMouse(action, point);
    await this.settle();
  }

  // The modifier, if any, is Control or Shift.
  async wheel(point, deltaX, deltaY, modifier) {
    await this.mouse('move', point);
    await this.sendWheel(point, deltaX, deltaY, modifier);
    await this.settle();
  }

  async clickAt(point) {
    await this.mouse('down', point);
    await this.mouse('up', point);
  }

  // On the first match that has the text. It fails if something covers that.
  async click(selector, text = '') {
    await this.clickAt(await this.ask((selector, text) => pointOn(firstWith(selector, text)), selector, text));
  }

  // Keys by their names, such as 'a', 'Enter' or 'Shift+ArrowLeft'.
  async press(...names) {
    for (const name of names) await this.sendKey(name.replace('Shift+', ''), name.startsWith('Shift+') ? 'Shift' : '');
    await this.settle();
  }

  async printTo(file) {
    fs.writeFileSync(file, await this.pdfOnA4(), 'base64');
  }
}

module.exports = {
  Browser,
  SEEN_JS,
  WIDTHS
};
