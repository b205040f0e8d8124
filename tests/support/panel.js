// The real side panel and the extension's other pages, driven with real keys.

import { eventually } from './browser.js';

const EXTENSION = 'chrome-extension://aokdkhppdicnakgajohfikampgipnbbj';

/** Waits for a page of the extension that something else opens. */
export async function findExtensionPage(browser, name) {
  const chrome = await browser.puppeteer();
  const target = await eventually(() => chrome.targets().find((target) => target.url() === `${EXTENSION}/${name}`));
  return target.asPage();
}

export async function openOptions(browser) {
  const page = await (await browser.puppeteer()).newPage();
  await page.goto(`${EXTENSION}/options.html`);
  await page.waitForSelector('main', { visible: true });
  return page;
}

/** Opens the panel beside the active tab, and waits for its prompt. */
export async function openPanel(browser, { emulateFocus = true } = {}) {
  // Only an extension page may open it, and only on a gesture, which Puppeteer's `evaluate` counts as.
  const opener = await (await browser.puppeteer()).newPage({ background: true });
  await opener.goto(`${EXTENSION}/icons/16.png`);
  const windowId = await opener.evaluate(async () => (await chrome.windows.getCurrent()).id);
  await opener.evaluate((windowId) => chrome.sidePanel.open({ windowId }), windowId);
  await opener.close();
  const panel = new Panel(await findExtensionPage(browser, 'panel.html'));
  await panel.page.emulateFocusedPage(emulateFocus);
  await panel.shows(/\$$/);
  return panel;
}

class Panel {
  constructor(page) {
    this.page = page;
  }

  /** The rows on the screen, without trailing blanks. */
  async text() {
    const rows = await this.page.$$eval('.xterm-rows > div', (rows) => rows.map((row) => row.textContent));
    return rows
      .map((row) => row.replaceAll('\u00a0', ' ').trimEnd())
      .join('\n')
      .trimEnd();
  }

  /** Waits until the screen matches `pattern`, and gives its text. */
  shows(pattern) {
    return eventually(async () => {
      const text = await this.text();
      if (!pattern.test(text)) throw new Error(`the panel does not show ${pattern}:\n${text}`);
      return text;
    }, 30);
  }

  type(text) {
    return this.page.keyboard.type(text);
  }

  /** Each chord is a key after its modifiers, such as `Control+a`. */
  async press(...chords) {
    for (const chord of chords) {
      const keys = chord.split('+');
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  /** Through the clipboard and Ctrl-V. */
  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press('Control+v');
  }

  /** Drops the line, and leaves only a prompt on the screen. */
  async reset() {
    await this.press('Control+c', 'Control+l');
    await this.shows(/^(Tab closed.*\n)?\S+ \$$/);
  }

  /** Types a line on a clean screen, and gives the screen once the next prompt is there. */
  async run(line) {
    await this.reset();
    await this.type(`${line}\n`);
    return this.shows(/\n\S+ \$$/);
  }

  /** Where `word` first is on the screen, for the mouse. */
  locate(word) {
    return this.page.$eval(
      '.xterm-rows',
      (rows, word) => {
        const span = [...rows.querySelectorAll('span')].find((span) => span.textContent.includes(word));
        const range = new Range();
        range.setStart(span.firstChild, span.textContent.indexOf(word));
        range.setEnd(span.firstChild, range.startOffset + word.length);
        const { x, y, width, height } = range.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      },
      word,
    );
  }

  async close() {
    await this.page.evaluate(() => window.close()).catch(() => {});
    await eventually(() => this.page.isClosed());
  }
}
