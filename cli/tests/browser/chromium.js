// Works a headless Chromium as a user would, with mouse and keys, over the DevTools protocol on a pipe.
'use strict';

const assert = require('assert').strict;
const {spawn} = require('child_process');
const fs = require('fs');
const path = require('path');
const {pathToFileURL} = require('url');

const FLAGS = [
  '--headless', '--disable-gpu', '--no-first-run', '--disable-background-networking', '--disable-component-update',
  '--disable-sync', '--disable-smooth-scrolling', '--remote-debugging-pipe'
];
const KEY_CODES = {
  Tab: 9,
  Enter: 13,
  Escape: 27,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40
};
const SHIFT = 8;

class Browser {
  constructor() {
    // Chromium's sandbox refuses to start as root.
    const flags = [...FLAGS, `--user-data-dir=${path.resolve('browser')}`, ...process.getuid() ? [] : ['--no-sandbox']];

    this.process =
        spawn(process.env.CHROMIUM || 'chromium', flags, {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
    this.awaited = new Map();
    this.lastId = 0;
    this.pageErrors = [];
    let unread = '';
    this.process.stdio[4].setEncoding('utf8').on('data', text => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      messages.forEach(message => this.receive(JSON.parse(message)));
    });
  }

  receive(message) {
    const resolve = this.awaited.get(message.id || message.method);

    if (message.method === 'Runtime.exceptionThrown')
      this.pageErrors.push(message.params.exceptionDetails.exception.description);
    if (resolve) resolve(message);
  }

  // The answer with this id, or the next event of this name.
  next(key) {
    return new Promise(resolve => this.awaited.set(key, resolve));
  }

  async send(method, params = {}) {
    const id = ++this.lastId;

    this.process.stdio[3].write(`${JSON.stringify({id, method, params, sessionId: this.sessionId})}\0`);
    const {result, error} = await this.next(id);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async start() {
    const {targetId} = await this.send('Target.createTarget', {url: 'about:blank'});

    this.sessionId = (await this.send('Target.attachToTarget', {targetId, flatten: true})).sessionId;
    await this.send('Page.enable');
    await this.send('Runtime.enable');
    await this.send('Emulation.setFocusEmulationEnabled', {enabled: true});
    await this.send(
        'Page.addScriptToEvaluateOnNewDocument', {source: fs.readFileSync(path.join(__dirname, 'seen.js'), 'utf8')});
    await this.resize(1280);
  }

  async stop() {
    const exited = new Promise(resolve => this.process.on('exit', resolve));

    this.sessionId = undefined;
    this.send('Browser.close');
    await exited;
  }

  // Runs the function in the page, where it can use seen.js, and gives its result.
  async ask(question, ...values) {
    const expression = `(${question})(...${JSON.stringify(values)})`;
    const {result, exceptionDetails} =
        await this.send('Runtime.evaluate', {expression, returnByValue: true, awaitPromise: true});

    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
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

  async load(method, params) {
    await Promise.all([this.next('Page.loadEventFired'), this.send(method, params)]);
    await this.settle();
  }

  // By way of a blank page, so that an address in the same file is a fresh open too.
  async open(file, hash = '') {
    await this.load('Page.navigate', {url: 'about:blank'});
    await this.load('Page.navigate', {url: pathToFileURL(file) + hash});
  }

  reload() {
    return this.load('Page.reload');
  }

  async back() {
    await this.ask(() => new Promise(resolve => {
                     addEventListener('hashchange', () => resolve());
                     history.back();
                   }));
    await this.settle();
  }

  async resize(width, height = 800) {
    await this.send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor: 1, mobile: false});
    await this.settle();
  }

  // The type is mouseMoved, mousePressed or mouseReleased.
  async mouse(type, {x, y}, isDown = type === 'mousePressed') {
    const button = isDown || type === 'mouseReleased' ? 'left' : 'none';

    await this.send('Input.dispatchMouseEvent', {type, x, y, button, buttons: Number(isDown), clickCount: 1});
    await this.settle();
  }

  // On the first match that has the text. It fails if something covers that.
  async click(selector, text = '') {
    const point = await this.ask((selector, text) => pointOn(firstWith(selector, text)), selector, text);

    await this.mouse('mousePressed', point);
    await this.mouse('mouseReleased', point);
  }

  // Keys by their names, such as 'a', 'Enter' or 'Shift+ArrowLeft'.
  async press(...names) {
    for (const name of names) {
      const key = name.replace('Shift+', '');
      const stroke = {key, windowsVirtualKeyCode: KEY_CODES[key], modifiers: key === name ? 0 : SHIFT};
      const text = key === 'Enter' ? '\r' : KEY_CODES[key] ? undefined : key;
      await this.send('Input.dispatchKeyEvent', Object.assign({type: 'keyDown', text}, stroke));
      await this.send('Input.dispatchKeyEvent', Object.assign({type: 'keyUp'}, stroke));
    }
    await this.settle();
  }

  // On A4.
  async printTo(file) {
    const {data} = await this.send('Page.printToPDF', {paperWidth: 8.27, paperHeight: 11.69});

    fs.writeFileSync(file, data, 'base64');
  }
}

// A desktop's window, half of one, and a phone's.
const WIDTHS = [1280, 640, 400];

module.exports = {
  Browser,
  WIDTHS
};
