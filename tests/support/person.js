// A person at the mouse and keyboard, whose input is recorded and then replayed.

import assert from 'node:assert/strict';
import { before } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, useBrowser } from './browser.js';
import { openPanel } from './panel.js';

/** Nobody's hand is quicker. */
const PAUSE_MS = 200;

/** A selector for the element whose own text this is. */
export const text = (words, within = '') => `::-p-xpath(${within}//*[text()[normalize-space()="${words}"]])`;

export class Person {
  /** `scope` is where selectors are looked up: the page, or a frame of it. */
  constructor(page, scope = page) {
    this.page = page;
    this.scope = scope;
  }

  async inFrame(selector) {
    return new Person(this.page, await (await this.scope.waitForSelector(selector)).contentFrame());
  }

  /** The middle of the first match in sight, once it has come to rest. */
  async find(selector) {
    let last;
    return eventually(async () => {
      for (const element of await this.scope.$$(selector)) {
        if (!(await element.isVisible())) continue;
        await element.evaluate((it) => it.scrollIntoViewIfNeeded());
        const [earlier, { x, y }] = [last, (last = await element.clickablePoint())];
        return earlier?.x === x && earlier?.y === y && [x, y];
      }
      throw new Error(`the page shows no ${selector}`);
    }, 20);
  }

  async point(selector) {
    await this.page.mouse.move(...(await this.find(selector)), { steps: 4 });
  }

  async click(selector, { count = 1, button = 'left' } = {}) {
    await this.point(selector);
    for (let clickCount = 1; clickCount <= count; clickCount++) {
      await this.page.mouse.down({ button, clickCount });
      await sleep(30);
      await this.page.mouse.up({ button, clickCount }).catch((error) => assert.ok(this.page.isClosed(), error));
    }
    await sleep(PAUSE_MS);
  }

  async clickAll(...selectors) {
    for (const selector of selectors) await this.click(selector);
  }

  /** A click that leads to another page. */
  async follow(selector) {
    await Promise.all([this.page.waitForNavigation(), this.click(selector)]);
    await sleep(PAUSE_MS);
  }

  async type(words) {
    await this.page.keyboard.type(words, { delay: 15 });
    await sleep(PAUSE_MS);
  }

  async write(selector, words) {
    await this.click(selector);
    await this.press('Control+a');
    await this.type(words);
  }

  async press(...chords) {
    for (const keys of chords.map((chord) => chord.split('+'))) {
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
      await sleep(PAUSE_MS / 2);
    }
  }

  /** Onto an element, or by so many pixels to the right. */
  async drag(selector, goal) {
    const [x, y] = await this.find(selector);
    const end = typeof goal === 'number' ? [x + goal, y] : await this.find(goal);
    await this.page.mouse.move(x, y, { steps: 2 });
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 8 });
    await sleep(PAUSE_MS / 2);
    await this.page.mouse.up();
    await sleep(PAUSE_MS);
  }

  /** Presses a button of the banner, which lies in a closed shadow root. */
  async answer(label) {
    const session = await this.page.createCDPSession();
    const { model } = await eventually(async () => {
      const { nodes } = await session.send('Accessibility.getFullAXTree');
      const button = nodes.findLast((node) => node.role?.value === 'button' && node.name?.value === label);
      return session.send('DOM.getBoxModel', { backendNodeId: button.backendDOMNodeId });
    }, 20);
    await session.detach();
    const [left, top, , , right, bottom] = model.border;
    await this.page.mouse.click((left + right) / 2, (top + bottom) / 2);
  }
}

/** The person in the newest tab whose address holds `part`. */
export async function personAt(browser, part) {
  const chrome = await browser.puppeteer();
  return new Person(await eventually(async () => (await chrome.pages()).findLast((page) => page.url().includes(part))));
}

export function useRecording(options) {
  const { browser, site } = useBrowser(options);
  const own = {};
  before(async () => {
    await eventually(() => browser.env && site.url && browser.ok(`open ${site.url}/example.html`));
    own.panel = await openPanel(browser);
    own.home = await personAt(browser, '/example.html');
  });

  /** Leaves only the first tab, in a window of this size. */
  async function clear(width, height) {
    const chrome = await browser.puppeteer();
    for (const page of await chrome.pages()) {
      if (page !== own.home.page && page.url().startsWith('http')) await page.close();
    }
    await chrome.setWindowBounds(await own.home.page.windowId(), { width, height });
  }

  return {
    browser,
    site,
    panel: () => own.panel,

    /** Gives the steps after the `open`, and what `act` has returned. */
    async record(name, address, act) {
      await clear(1500, 900);
      await browser.ok(`open '${address}'`);
      const person = await personAt(browser, new URL(address).host + new URL(address).pathname);
      await own.panel.reset();
      await own.panel.type(`here; script record ${name}\n`);
      await own.panel.shows(/^open /m);
      const seen = await act(person).catch(async (error) => {
        await own.panel.press('Control+c');
        throw error;
      });
      await own.panel.press('Control+c');
      await own.panel.shows(/Saved \d+ steps[^]*\$$/);
      const lines = (await browser.ok(`script show ${name}`)).split('\n');
      // A replay would wait for the person.
      assert.doesNotMatch(lines.join('\n'), /^ask /m);
      return { steps: lines.slice(lines.findIndex((line) => line.startsWith('open ')) + 1), lines, seen };
    },

    /** Runs a line in a window of another size than the recording's, with none of its tabs left. */
    async replay(line, cause) {
      await clear(1050, 640);
      return cause ? browser.fails(line, cause) : browser.ok(line);
    },
  };
}
