// The user's say over outside clients: --confirm, the options page, the toolbar icon, connect and disconnect.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, useBrowser } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';
import { findExtensionPage, openOptions, openPanel } from '../support/panel.js';
import { stopWorker } from '../support/worker.js';

const { browser, site } = useBrowser();

const openExample = () => browser.ok(`open ${site.url}/example.html`);
const textOf = (page, selector) => page.$eval(selector, (element) => element.innerText);
const badge = (page) => page.evaluate(() => chrome.action.getBadgeText({}));
const answer = (page, button) => page.locator(`#question button::-p-text(${button})`).click();

/** The click may close the window before Chrome reports it done. */
const answerInWindow = (page, button) => answer(page, button).catch(() => {});

async function question(page) {
  await page.waitForSelector('#question[open]');
  return textOf(page, '#question');
}

async function withOptions(context) {
  const options = await openOptions(browser);
  context.after(() => options.close());
  return options;
}

test('--confirm asks in a small window, and only Allow lets the command run', async () => {
  await openExample();
  const allowed = browser.sh('fill password_input hunter2', '--confirm');
  let popup = await findExtensionPage(browser, 'confirm.html');
  const shown = await question(popup);
  assert.match(shown, /Command line[^]*Harbour Tea[^]*example\.html[^]*fill password_input \*\*\*/);
  assert.doesNotMatch(shown, /hunter2/);
  assert.equal(await badge(popup), '?');
  assert.doesNotMatch(await browser.ok('tabs', '--allow-all'), /confirm/);
  await answerInWindow(popup, 'Allow');
  assert.equal((await allowed).status, 0);

  for (const refuse of [() => answerInWindow(popup, 'Deny'), () => popup.close()]) {
    await eventually(() => popup.isClosed());
    const denied = browser.fails('fill password_input other', /Action denied by user/, '--confirm');
    popup = await findExtensionPage(browser, 'confirm.html');
    await question(popup);
    await refuse();
    await denied;
  }
  assert.equal(await browser.ok('js document.forms[0].password.value'), 'hunter2');
});

test('--confirm asks in the panel when it is open, and shows everything as plain text', async () => {
  await browser.ok(`open ${site.page('<title>&lt;img src=x&gt;</title>')}`);
  const panel = await openPanel(browser);
  const allowed = browser.ok(`js '"<b>\u202e".length'`, '--confirm');
  assert.match(await question(panel.page), /<img src=x>[^]*<b>\\u\{202e\}/);
  await answer(panel.page, 'Allow');
  assert.equal(await allowed, '4');

  const abandoned = browser.sh('js 1', '--confirm');
  await question(panel.page);
  abandoned.child.kill();
  await panel.page.waitForSelector('#question', { hidden: true });

  const moved = browser.fails('js 2', /page changed/, '--confirm');
  await question(panel.page);
  await browser.ok(`navigate --force ${site.otherUrl}/example.html`);
  await answer(panel.page, 'Allow');
  await moved;

  const closed = browser.fails('js 3', /Action denied by user/, '--confirm');
  await question(panel.page);
  await panel.close();
  await closed;
});

test('a question names the page and the element that the command resolves to, and no other', async () => {
  await openExample();
  const { ref } = JSON.parse(await browser.ok('find --json gift')).results[0];
  const id = (await browser.ok('pwd')).split('/').at(-1);
  await browser.ok(`open ${site.page('<title>Blank</title>')}`);
  for (const [line, named] of [
    [`check ${ref}`, /Harbour Tea[^]*gift_wrap_chk "Gift wrap"/],
    [`click ../${id}/send_btn`, /Harbour Tea[^]*send_btn/],
    [`tab close ${id}`, /Harbour Tea/],
    ['cookies clear --domain shop.test', /Page\s+https:\/\/shop\.test/],
  ]) {
    const denied = browser.fails(line, /denied/, '--confirm', '--allow-sensitive');
    const popup = await findExtensionPage(browser, 'confirm.html');
    const shown = await question(popup);
    assert.match(shown, named);
    assert.doesNotMatch(shown, /Blank/);
    await popup.close();
    await denied;
  }
});

test('the options page shows who is connected and what they ran, without secrets', async (context) => {
  const client = await connectStdio(context, browser, ['mcp', '--allow-write'], { name: '<i>tea agent</i>' });
  const command = `open ${site.url}/example.html\necho s3cret-word\nfill password_input s3cret-word\nwhoami`;
  await client.tool('execute', { command });
  const options = await withOptions(context);
  assert.match(await textOf(options, '#clients'), /MCP client <i>tea agent<\/i>\s+read · navigate · write/);
  const activity = await textOf(options, '#activity');
  assert.match(activity, /fill password_input \*\*\*\s+MCP client <i>tea agent/);
  assert.doesNotMatch(activity, /s3cret|hunter2/);
  await client.close();
  await options.waitForSelector('#clients ::-p-text(None is connected)');
});

test('the ceiling binds a client whatever its flags', async (context) => {
  await openExample();
  const options = await withOptions(context);
  await options.select('#ceiling', 'navigate');
  await eventually(() => browser.fails('js 1', /limits outside clients to reading and navigating/, '--allow-all'));
  await browser.ok('reload');
  await options.select('#ceiling', 'sensitive');
  await eventually(() => browser.ok('js 1'));
});

test('blocked sites are read as typed, and outlast a restart', async () => {
  let options = await openOptions(browser);
  const save = async (list, outcome) => {
    await options.locator('#blocked').fill(list);
    await options.click('#save');
    await options.waitForSelector(`#outcome::-p-text(${outcome})`);
  };
  await save('my bank', 'is not a site');
  await save(` ${site.otherUrl.toUpperCase()}/login\n\n*.Bank.test,`, 'Saved.');
  await browser.quit();
  await browser.launch();
  await browser.fails(`open ${site.otherUrl}/example.html`, /blocked 127\.0\.0\.1/, '--allow-all');
  await openExample();
  options = await openOptions(browser);
  assert.match(await textOf(options, '#activity'), /open http:\/\/127\S+\s+Command line, .*\s+denied/);
  assert.equal(await options.$eval('#blocked', (list) => list.value), '127.0.0.1\nbank.test');
  await save('bank.test', 'Saved.');
  await browser.ok(`open ${site.otherUrl}/example.html`);
  await options.close();
});

test('no control of the options page moves while clients come, work and go', async (context) => {
  const options = await withOptions(context);
  const places = () =>
    options.$$eval('main [id]:is(button, input, select, textarea)', (controls) =>
      controls.map((control) => `${control.id} ${control.getBoundingClientRect().top}`),
    );
  const before = await places();
  for (const name of ['first', 'second', 'third']) {
    await (await connectStdio(context, browser, ['mcp'], { name })).run(`echo ${name}`);
  }
  await options.bringToFront();
  await options.waitForSelector('#activity ::-p-text(echo third)');
  assert.match(await textOf(options, '#clients'), /third/);
  assert.deepEqual(await places(), before);
});

test('the options page does not go on showing a change that the engine never got', async (context) => {
  const options = await withOptions(context);
  await options.$eval('#all-sites', (box) => (box.checked = true));
  await stopWorker(browser);
  await options.waitForSelector('#all-sites:not(:checked)', { timeout: 20_000 });
});

test("an outside client cannot open or read the extension's pages", async (context) => {
  const options = await withOptions(context);
  const tab = await options.evaluate(async () => (await chrome.tabs.getCurrent()).id);
  await browser.fails(`open ${options.url()}`, /for the user alone/, '--allow-all');
  await browser.fails(`click ~/tabs/${tab}/stop_them_all_btn`, /no tab|not allowed/, '--allow-all');
});

test('the icon shows a client at work, and the switch stops it in flight', async (context) => {
  const options = await withOptions(context);
  await eventually(async () => (await badge(options)) === '');
  const running = browser.fails('sleep 600; echo went on', /switched outside clients off/);
  await eventually(async () => (await badge(options)) === 'run');
  await options.locator('#switch::-p-text(Stop them all)').click();
  assert.doesNotMatch(await running, /went on/);
  assert.equal(await badge(options), 'off');
  await browser.fails('for tab in ~/tabs/*; do :; done', /switched outside clients off/);
  await options.locator('#switch::-p-text(Let them back in)').click();
  await eventually(() => browser.ok('pwd'));
});

test('the switch also lifts what clients have set in open tabs', async (context) => {
  await openExample();
  await browser.ok(`navigate ${site.url}/example.html?routed; network route /api --body mocked`);
  context.after(() => browser.ok('network unroute'));
  const page = (await (await browser.puppeteer()).pages()).find((page) => page.url().endsWith('?routed'));
  const status = () => page.evaluate(async () => (await fetch('/api')).status);
  assert.equal(await status(), 200);
  const options = await withOptions(context);
  await options.locator('#switch::-p-text(Stop them all)').click();
  await eventually(async () => (await status()) === 404, 10);
  await options.locator('#switch::-p-text(Let them back in)').click();
  await eventually(async () => (await status()) === 200, 10);
});

test('a client may disconnect, but only the panel may connect', async () => {
  await openExample();
  const panel = await openPanel(browser);
  await browser.fails('connect 9222', /only the browser that it is in/);
  await browser.fails('disconnect', /--allow-write/, '--read-only');
  await browser.fails('disconnect; connect', /switched outside clients off/);
  await browser.fails('connect', /switched outside clients off/, '--allow-all');
  assert.match(await panel.run('connect'), /may connect/);
  await browser.ok('pwd');
});
