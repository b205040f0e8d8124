// Where a question appears and which keys answer it, in a real window.

import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { eventually } from '../support/browser.js';
import { useDesktop } from '../support/desktop.js';
import { findExtensionPage, openPanel } from '../support/panel.js';

const { desktop, browser, site, ready } = useDesktop();
let panel;

before(async () => {
  await ready();
  await browser.ok(`open ${site.page('<script>let runs = 0</script>')}`);
  panel = await openPanel(browser, { emulateFocus: false });
});

const armed = (page) => page.waitForSelector('#question button:enabled:last-child');

test('a question leaves the keys with the panel, and takes deliberate ones to allow', async () => {
  await desktop.click(panel.page, '#terminal');
  await eventually(() => panel.page.evaluate(() => document.hasFocus()));
  await desktop.type('echo ty');
  const asking = browser.ok('js ++runs', '--confirm');
  await armed(panel.page);
  await desktop.type('ped');
  await desktop.press('Tab', 'Tab', 'Return');
  await panel.shows(/^typed$/m);
  assert.equal(await browser.ok('js runs'), '0');
  await desktop.press('shift+Tab', 'Right', 'Return');
  assert.equal(await asking, '1');
  await desktop.type('echo back\n');
  await panel.shows(/^back$/m);
});

test('with the panel minimised it comes in a window in front, where typing cannot allow it', async () => {
  await desktop.xdotool('getactivewindow', 'windowminimize');
  await eventually(() => panel.page.evaluate(async () => (await chrome.windows.getCurrent()).state === 'minimized'));
  const before = await browser.ok('js runs');
  const asking = browser.fails('js ++runs', /denied by user/, '--confirm');
  await armed(await findExtensionPage(browser, 'confirm.html'));
  await eventually(async () => /a client is asking/.test(await desktop.activeWindow()));
  await desktop.type('go on ');
  await desktop.press('Tab', 'Return');
  await asking;
  assert.equal(await browser.ok('js runs'), before);
});
