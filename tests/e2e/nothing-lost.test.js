// Neither the user's unsaved work nor a client's data is lost without a word.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, useBrowser } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';
import { openPanel } from '../support/panel.js';
import { inWorker } from '../support/worker.js';

const { browser, site } = useBrowser();
const draft = () =>
  site.page(`<title>Draft</title><input aria-label=Note><a href=/example.html>Away</a>
  <script>onbeforeunload = (event) => { if (document.querySelector('input').value) event.preventDefault(); }</script>`);

/** A tab in which the user has typed. Its dialogs are left to the product. */
async function usersDraft(pageBefore = site.page('')) {
  const page = await (await browser.puppeteer()).newPage();
  await page.goto(pageBefore);
  await page.goto(draft());
  await page.click('input');
  await page.type('input', 'unsaved');
  await browser.ok('here');
  return page;
}

test("in the user's tab a warning of unsaved work stops every way of leaving, but for --force", async () => {
  const page = await usersDraft();
  const away = `${site.url}/example.html`;
  for (const line of [`navigate ${away}`, 'reload', 'back', 'close', 'tab close', `vitals ${away}`]) {
    await browser.fails(line, /warns of unsaved work.*--force/);
    assert.equal(await browser.ok('get value note_input'), 'unsaved');
  }
  assert.match(await browser.ok('click away_link'), /beforeunload dialog is open/);
  await browser.ok('dialog dismiss');
  assert.equal(await page.$eval('input', (field) => field.value), 'unsaved');
  assert.match(await browser.ok('reload --force'), /unsaved work, which is lost/);
  await browser.ok('fill note_input again');
  assert.match(await browser.ok('vitals --force $(get url)'), /unsaved work, which is lost[^]*TTFB/);
  await browser.ok('fill note_input again');
  await browser.fails('close', /--force/);
  assert.match(await browser.ok('close --force'), /Closed[^]*unsaved work, which is lost/);
});

test("so it does on the way back to one of the browser's own pages, where the debugger is lost", async () => {
  const page = await usersDraft('chrome://version');
  await browser.fails('back', /warns of unsaved work/, '--allow-all');
  assert.equal(await browser.ok('get value note_input'), 'unsaved');
  assert.match(await browser.ok('back --force', '--allow-all'), /chrome:\/\/version[^]*which is lost/);
  await page.close();
});

test('when the user leaves a page that a client has used, the choice is theirs', async () => {
  const page = await usersDraft();
  await browser.ok('hover note_input');
  const asked = new Promise((resolve) => page.once('dialog', resolve));
  await page.evaluate(() => void setTimeout(() => location.reload()));
  const dialog = await asked;
  await eventually(async () => /beforeunload/.test(await browser.ok('dialog')));
  await dialog.dismiss();
  assert.equal(await eventually(() => browser.ok('get value note_input')), 'unsaved');
});

test('in its own tab a client goes on, and is told', async () => {
  for (const line of [`navigate ${site.url}/example.html`, 'reload', 'close']) {
    await browser.ok(`open ${draft()}; fill note_input unsaved`);
    assert.match(await browser.ok(line), /✓[^]*unsaved work, which is lost/);
  }
  assert.doesNotMatch(await browser.ok(`open ${draft()}; click note_input; reload`), /unsaved/);
  const closed = await browser.ok(`open ${draft()}; fill note_input unsaved; group close`, '--session', 'draft');
  assert.match(closed, /1 tab warned of unsaved work/);
});

test("the panel's history, files and variables outlast the browser", async () => {
  let panel = await openPanel(browser);
  await panel.run('echo kept > note; v=7');
  await panel.run('true');
  await browser.quit();
  await browser.launch();
  panel = await openPanel(browser);
  assert.match(await panel.run('cat note; echo $v; history'), /^kept\n7\n[^]*echo kept > note/m);
  await panel.close();
});

test('a lane takes back its tab group when Chrome restores it', async () => {
  const url = site.page('<title>Restored</title>');
  await browser.ok(`open ${url}`, '--session', 'restored');
  await browser.quit();
  await browser.launch();
  await inWorker(
    browser,
    `chrome.tabs.create({ url: '${url}' }).then(({ id }) => chrome.tabs.group({ tabIds: id }))
      .then((group) => chrome.tabGroups.update(group, { title: '🐚 restored' }))`,
  );
  await eventually(async () => /Restored/.test(await browser.ok('tabs', '--session', 'restored')), 10);
  await browser.ok('group close', '--session', 'restored');
});

test('at the limit of lanes only a new one is refused, and nothing is evicted', async (t) => {
  await browser.ok('echo first > note; v=1', '--session', 'precious');
  const filler = await connectStdio(t, browser, ['mcp', '--allow-write']);
  for (let count = 1; count < 200; count++) await browser.ok('v=2', '--session', `filler ${count}`);
  await browser.fails('pwd', /200 lanes already/, '--session', 'one more');
  assert.equal(await filler.run('pwd'), '~');
  assert.equal((await browser.call(['doctor'])).status, 0);
  assert.equal(await browser.ok('cat note; echo $v', '--session', 'precious'), 'first\n1');
  await filler.run('group close filler 7');
  await browser.ok('pwd', '--session', 'one more');
});
