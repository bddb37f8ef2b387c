// Drives a headless Chromium over the DevTools protocol, on a pipe.
'use strict';

const {spawn} = require('child_process');
const path = require('path');
const {Browser, SEEN_JS} = require('./browser');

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
const MODIFIERS = {
  Control: 2,
  Shift: 8
};
const MOUSE_EVENTS = {
  move: 'mouseMoved',
  down: 'mousePressed',
  up: 'mouseReleased'
};

class Chromium extends Browser {
  async launch() {
    // Chromium's sandbox refuses to start as root.
    const flags = [...FLAGS, `--user-data-dir=${path.resolve('browser')}`, ...process.getuid() ? [] : ['--no-sandbox']];
    let unread = '';

    this.process =
        spawn(process.env.CHROMIUM || 'chromium', flags, {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
    this.process.stdio[4].setEncoding('utf8').on('data', text => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      messages.forEach(message => this.receive(JSON.parse(message)));
    });

    const {targetId} = await this.send('Target.createTarget', {url: 'about:blank'});

    this.sessionId = (await this.send('Target.attachToTarget', {targetId, flatten: true})).sessionId;
    await this.send('Page.enable');
    await this.send('Runtime.enable');
    await this.send('Emulation.setFocusEmulationEnabled', {enabled: true});
    await this.send('Page.addScriptToEvaluateOnNewDocument', {source: SEEN_JS});
  }

  close() {
    this.sessionId = undefined;
    this.send('Browser.close');
  }

  write(message) {
    this.process.stdio[3].write(`${JSON.stringify(Object.assign({sessionId: this.sessionId}, message))}\0`);
  }

  errorIn({method, params}) {
    return method === 'Runtime.exceptionThrown' && params.exceptionDetails.exception.description;
  }

  async evaluate(expression) {
    const {result, exceptionDetails} = await this.send('Runtime.evaluate', {expression, awaitPromise: true});

    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  // Without an address, it reloads.
  load(url) {
    return Promise.all([this.next('Page.loadEventFired'), this.send(url ? 'Page.navigate' : 'Page.reload', {url})]);
  }

  setWindow(width, height) {
    return this.send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor: 1, mobile: false});
  }

  sendMouse(action, {x, y}) {
    const button = this.isMouseDown || action !== 'move' ? 'left' : 'none';

    if (action !== 'move') this.isMouseDown = action === 'down';
    return this.send(
        'Input.dispatchMouseEvent',
        {type: MOUSE_EVENTS[action], x, y, button, buttons: this.isMouseDown ? 1 : 0, clickCount: 1});
  }

  sendWheel({x, y}, deltaX, deltaY, modifier) {
    return this.send(
        'Input.dispatchMouseEvent', {type: 'mouseWheel', x, y, deltaX, deltaY, modifiers: MODIFIERS[modifier]});
  }

  async sendKey(key, modifier) {
    const stroke = {key, windowsVirtualKeyCode: KEY_CODES[key], modifiers: MODIFIERS[modifier]};
    const text = key === 'Enter' ? '\r' : KEY_CODES[key] ? undefined : key;

    await this.send('Input.dispatchKeyEvent', Object.assign({type: 'keyDown', text}, stroke));
    await this.send('Input.dispatchKeyEvent', Object.assign({type: 'keyUp'}, stroke));
  }

  async pdfOnA4() {
    return (await this.send('Page.printToPDF', {paperWidth: 8.27, paperHeight: 11.69})).data;
  }
}

module.exports = {Chromium};
