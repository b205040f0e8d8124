// A headed browser on a private X display, with a window manager, and keys and clicks that come the way a person's do.

import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { after, before } from 'node:test';
import { promisify } from 'node:util';
import { Browser, OFFLINE_FLAGS, eventually } from './browser.js';
import { serve } from './server.js';

const PACKAGES = 'the headed tests need Xvfb, openbox and xdotool (Debian: apt-get install xvfb openbox xdotool)';

/** @param {NodeJS.ErrnoException} error */
function explain(error) {
  throw error.code === 'ENOENT' ? new Error(`${error.path} is missing: ${PACKAGES}`) : error;
}

export class Desktop {
  #children = [];

  async start() {
    const server = await this.#spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x900x24', '-nolisten', 'tcp']);
    const [number] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit').then(() => [])]);
    assert.ok(number, 'Xvfb ended without opening a display');
    this.env = { DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: '', XDG_SESSION_TYPE: 'x11' };
    // A server resets when its last client leaves, so nothing else may come and go before this one is there.
    const manager = await this.#spawn('openbox', ['--sm-disable', '--startup', 'echo ready']);
    const [ready] = await Promise.race([once(manager.stdout, 'data'), once(manager, 'exit').then(() => [])]);
    assert.ok(ready, 'openbox ended without managing the display');
    await this.xdotool('version');
    return this;
  }

  /** Starts a `Browser` on this display. */
  async launch(browser, chromeFlags = []) {
    if (!browser.home) await browser.prepare();
    Object.assign(browser.env, this.env);
    const flags = [...OFFLINE_FLAGS, '--remote-debugging-port=0', '--password-store=basic', ...chromeFlags];
    const started = await browser.call(['launch', '--headed', '--', ...flags]);
    assert.equal(started.status, 0, `launch failed: ${started.stderr}`);
  }

  async stop() {
    for (const child of this.#children.splice(0).reverse()) {
      if (child.kill()) await once(child, 'exit');
    }
  }

  /** Types into whatever has the keyboard. A line break is Enter. */
  async type(text, { delay = 12 } = {}) {
    await this.xdotool('type', '--delay', delay, '--', text.replaceAll('\n', '\r'));
  }

  /** Each chord is in X's names, such as `ctrl+c`, `Tab` or `Return`. */
  async press(...chords) {
    await this.xdotool('key', ...chords);
  }

  /** Clicks the middle of an element of a Puppeteer page that is on the screen: a tab, a panel or a popup. */
  async click(page, selector) {
    const [left, top] = await this.#origin(page);
    const { x, y, width, height } = await page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
    await this.xdotool('mousemove', Math.round(left + x + width / 2), Math.round(top + y + height / 2), 'click', 1);
  }

  /** The title of the window that has the keyboard. */
  activeWindow() {
    return this.xdotool('getactivewindow', 'getwindowname');
  }

  async xdotool(...args) {
    const options = { env: { ...process.env, ...this.env } };
    return (await promisify(execFile)('xdotool', args.map(String), options).catch(explain)).stdout.trim();
  }

  /** A page knows its window's place but not its own, so the pointer crosses the window until the page notices. */
  async #origin(page) {
    const probe = await page.evaluateHandle(() => {
      const seen = { box: [screenX, screenY, outerWidth, outerHeight] };
      const note = (event) => (seen.origin = [event.screenX - event.clientX, event.screenY - event.clientY]);
      addEventListener('mousemove', note, { capture: true, once: true });
      return seen;
    });
    const [left, top, width, height] = (await probe.jsonValue()).box;
    let tries = 0;
    return eventually(async () => {
      const share = ++tries % 2 ? 0.9 : 0.3;
      await this.xdotool('mousemove', Math.round(left + width * share) + (tries % 7), Math.round(top + height * 0.9));
      return (await probe.jsonValue()).origin;
    });
  }

  async #spawn(program, args) {
    const child = spawn(program, args, { env: { ...process.env, ...this.env }, stdio: ['ignore', 'pipe', 'ignore'] });
    await once(child, 'spawn').catch(explain);
    this.#children.push(child);
    return child;
  }
}

/** One desktop, one headed browser and one page server for all the tests of a file. `ready` is for other hooks. */
export function useDesktop({ routes, folders, chromeFlags } = {}) {
  const [desktop, browser, site] = [new Desktop(), new Browser(), {}];
  let starting;
  const start = async () => {
    Object.assign(site, await serve(routes, folders));
    await desktop.start();
    await desktop.launch(browser, chromeFlags);
  };
  const ready = () => (starting ??= start());
  before(ready);
  after(async () => {
    try {
      if (browser.home) await browser.dispose();
    } finally {
      await desktop.stop();
      site.close?.();
    }
  });
  return { desktop, browser, site, ready };
}
