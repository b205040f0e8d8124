// Chrome over a debugging connection, with no tool between.

import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import { makeHome } from './rig.js';

/** A page in a browser of its own. */
export async function withDirectPage(use) {
  const { home, chrome, remove } = await makeHome();
  const options = { executablePath: chrome, userDataDir: join(home, 'profile'), pipe: true, defaultViewport: null };
  const browser = await launch({ ...options, env: { ...process.env, HOME: home } });
  try {
    return await use((await browser.pages())[0]);
  } finally {
    await browser.close();
    await remove();
  }
}

/** Aims once, and gives a function that sends only the input. */
export async function clickerOf(page, selector) {
  const { x, y } = await (await page.$(selector)).clickablePoint();
  return () => page.mouse.click(x, y);
}
