// Drives a headless Firefox over WebDriver BiDi, on a port of this machine that Firefox chooses.
'use strict';

const {spawn} = require('child_process');
const {once} = require('events');
const fs = require('fs');
const path = require('path');
const Socket = require('ws');
const {Browser, SEEN_JS} = require('./browser');

const PREFERENCES = {
  'general.smoothScroll': false,
  // It would look for updates and the like.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
};
const KEY_VALUES = {
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Escape: '\uE00C',
  End: '\uE010',
  Home: '\uE011',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015'
};

function addressAnnouncedBy(firefox) {
  return new Promise((resolve, reject) => {
    let said = '';

    firefox.on('error', reject).on('exit', () => reject(new Error(`Firefox did not start: ${said}`)));
    firefox.stderr.setEncoding('utf8').on('data', text => {
      said += text;
      const match = said.match(/WebDriver BiDi listening on (\S+)\s/);
      if (match) resolve(match[1]);
    });
  });
}

class Firefox extends Browser {
  async launch() {
    const profile = fs.mkdtempSync(path.resolve('firefox-'));
    const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);

    fs.writeFileSync(path.join(profile, 'user.js'), lines.join(''));
    this.process = spawn(
        process.env.FIREFOX || 'firefox-esr', ['--headless', '--profile', profile, '--remote-debugging-port=0'],
        {stdio: ['ignore', 'ignore', 'pipe'], env: Object.assign({}, process.env, {HOME: profile})});
    this.socket = new Socket(`${await addressAnnouncedBy(this.process)}/session`);
    this.socket.on('message', message => this.receive(JSON.parse(message)));
    await once(this.socket, 'open');
    await this.send('session.new', {capabilities: {}});
    this.context = (await this.send('browsingContext.create', {type: 'tab'})).context;
    await this.send('session.subscribe', {events: ['log.entryAdded'], contexts: [this.context]});
  }

  close() {
    this.send('browser.close');
  }

  write(message) {
    this.socket.send(JSON.stringify(message));
  }

  errorIn({method, params}) {
    return method === 'log.entryAdded' && params.type === 'javascript' && params.level === 'error' && params.text;
  }

  sendToTab(method, params) {
    return this.send(method, Object.assign({context: this.context}, params));
  }

  async evaluate(expression) {
    const {result, exceptionDetails} =
        await this.send('script.evaluate', {expression, target: {context: this.context}, awaitPromise: true});

    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return result.value;
  }

  // Without an address, it reloads.
  async load(url) {
    await this.sendToTab(`browsingContext.${url ? 'navigate' : 'reload'}`, {url, wait: 'complete'});
    await this.evaluate(SEEN_JS);
  }

  setWindow(width, height) {
    return this.sendToTab('browsingContext.setViewport', {viewport: {width, height}});
  }

  perform(type, ...actions) {
    return this.sendToTab('input.performActions', {actions: [{type, id: type, actions}]});
  }

  async holding(modifier, act) {
    if (modifier) await this.perform('key', {type: 'keyDown', value: KEY_VALUES[modifier]});
    await act();
    if (modifier) await this.perform('key', {type: 'keyUp', value: KEY_VALUES[modifier]});
  }

  sendMouse(action, {x, y}) {
    const move = {type: 'pointerMove', x: Math.round(x), y: Math.round(y)};

    if (action === 'move') return this.perform('pointer', move);
    return this.perform('pointer', move, {type: action === 'down' ? 'pointerDown' : 'pointerUp', button: 0});
  }

  sendWheel({x, y}, deltaX, deltaY, modifier) {
    return this.holding(
        modifier, () => this.perform('wheel', {type: 'scroll', x: Math.round(x), y: Math.round(y), deltaX, deltaY}));
  }

  sendKey(key, modifier) {
    const value = KEY_VALUES[key] || key;
    return this.holding(modifier, () => this.perform('key', {type: 'keyDown', value}, {type: 'keyUp', value}));
  }

  async pdfOnA4() {
    return (await this.sendToTab('browsingContext.print', {page: {width: 21, height: 29.7}, background: true})).data;
  }
}

module.exports = {Firefox};
