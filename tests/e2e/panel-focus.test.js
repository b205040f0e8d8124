// Who has the keyboard, in a real window: keys and clicks come from the X server, and the panel's focus is not emulated.

import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { eventually } from '../support/browser.js';
import { useDesktop } from '../support/desktop.js';
import { openPanel } from '../support/panel.js';

const { desktop, browser, site, ready } = useDesktop();
let panel;
let count = 0;

const SHOP = `
  <button id="add" onclick="adds.push(event.isTrusted)">Add</button>
  <button onclick="answers.push(confirm('Sure?'))">Delete</button>
  <button onclick="alert('Done')">Tell</button>
  <button onclick="open('/example.html', '', 'width=400,height=300')">Pop</button>
  <a href="/example.html" target="_blank">Away</a>
  <select aria-label="Size"><option>Small<option>Large</select>
  <label><input type="checkbox"> Gift</label>
  <input type="file" aria-label="Art">
  <p draggable="true" id="card">Card</p>
  <p id="bin" ondragover="event.preventDefault()" ondrop="this.append(' full')">Bin</p>
  <iframe height="50"></iframe>
  <input id="town" aria-label="Town" oninput="hints.hidden = false" onblur="hints.hidden = true">
  <ul id="hints" hidden><li>Paris</ul>
  <textarea id="notes" aria-label="Notes" style="position: fixed; left: 0; top: 320px"></textarea>
  <script>
    const [adds, answers, keys] = [[], [], []];
    document.addEventListener('keydown', (event) => keys.push(event.key));
    document.querySelector('iframe').src = '//127.0.0.1:' + location.port + '/inner';
  </script>`;

before(async () => {
  await ready();
  site.routes['/inner'] = '<button onclick="this.append(1)">Inner</button>';
  panel = await openPanel(browser, { emulateFocus: false });
});

const hasKeyboard = () => panel.page.evaluate(() => document.hasFocus());
const bar = () => panel.page.$eval('#page', (bar) => bar.innerText.trim());
const barShows = (pattern) => eventually(async () => assert.match(await bar(), pattern) ?? true, 30);

async function clickPanel() {
  await desktop.click(panel.page, '#terminal');
  await eventually(hasKeyboard);
}

/** A fresh page, which the person has clicked before going back to the panel. Only then does Chrome move the keys. */
async function openShop() {
  const title = `Shop ${++count}`;
  const address = site.page(`<title>${title}</title>${SHOP}`);
  await browser.ok(`open ${address}`);
  const chrome = await browser.puppeteer();
  const page = await eventually(async () => (await chrome.pages()).find((page) => page.url() === address));
  await desktop.click(page, '#notes');
  await eventually(async () => !(await hasKeyboard()));
  await clickPanel();
  await desktop.press('ctrl+c');
  await run('here');
  return { page, title };
}

/** Types a line with real keys, which must reach the panel, and gives the screen after it. */
async function run(line) {
  await desktop.press('ctrl+l');
  await panel.shows(/^(Tab closed.*\n)?\S+ \$$/);
  await desktop.type(`${line}\n`);
  return panel.shows(/\n\S+ \$$/);
}

/** The line must succeed, and the next one must reach the panel. */
async function keepsKeyboard(line) {
  const screen = await run(line);
  await eventually(hasKeyboard, 10).catch(() => assert.fail(`\`${line}\` took the keyboard`));
  assert.match(await run('echo status $?'), /^status 0$/m, screen);
}

async function startLoop(page) {
  await desktop.type('while true; do click add_btn; done\n');
  await page.waitForFunction('adds.length > 1');
}

test('a new panel has the keyboard, and a click anywhere in it gives that to the terminal', async () => {
  await desktop.type('echo first\n');
  await panel.shows(/^first$/m);
  const { page } = await openShop();
  for (const place of ['header', '#scripts', '#drawer-title', '#drawer-close']) {
    await desktop.click(page, '#notes');
    await eventually(async () => !(await hasKeyboard()));
    await desktop.click(panel.page, place);
    await panel.page.waitForFunction(() => document.hasFocus() && document.activeElement.closest('#terminal'));
    if (place === '#scripts') await panel.page.waitForSelector('#drawer', { visible: true });
  }
  assert.match(await run('echo $((6 * 7))'), /^42$/m);
});

test('the command after a click is typed into the panel', async () => {
  const { page } = await openShop();
  await keepsKeyboard('click add_btn');
  assert.deepEqual(await page.evaluate('[adds, keys]'), [[true], []]);
});

test('every kind of input leaves the keyboard in the panel', async () => {
  const { page } = await openShop();
  for (const line of [
    'dblclick add_btn',
    'click --button right add_btn',
    'click inner_btn',
    'check gift_chk',
    'click size_select',
    'select size_select Large',
    'drag css=#card css=#bin',
    'mouse move 5 5 && mouse down && mouse up',
    'echo tea > ~/tmp/a && upload css=[type=file] ~/tmp/a',
    'focus css=#notes && type abc',
    'press Tab && press Tab',
  ]) {
    await keepsKeyboard(line);
  }
  assert.deepEqual(await page.evaluate('[adds, notes.value, bin.textContent]'), [[true, true], 'abc', 'Bin full']);
});

test('the page keeps its own focus, so a list of suggestions stays open', async () => {
  const { page } = await openShop();
  await keepsKeyboard('fill css=#town Pa');
  await keepsKeyboard('click css=#town');
  assert.deepEqual(await page.evaluate('[hints.hidden, document.activeElement.id]'), [false, 'town']);
  await keepsKeyboard('click add_btn');
  assert.equal(await page.evaluate('hints.hidden'), true);
});

test('`dialog dismiss` dismisses', async () => {
  const { page } = await openShop();
  assert.match(await run('click delete_btn'), /Sure\?/);
  await eventually(hasKeyboard, 10);
  await keepsKeyboard('dialog dismiss');
  await keepsKeyboard('click tell_btn');
  assert.deepEqual(await page.evaluate('[answers, keys]'), [[false], []]);
});

test('opening, leaving and closing pages leaves the keyboard in the panel', async () => {
  await openShop();
  for (const line of [
    `open ${site.url}/example.html`,
    `navigate ${site.otherUrl}/example.html`,
    'back',
    'reload',
    'close',
    'tab new',
    'close',
    `window new ${site.url}/example.html`,
    'click name_input',
    'close',
  ]) {
    await keepsKeyboard(line);
  }
});

test('a tab or window that a command makes the page open leaves the keyboard in the panel', async () => {
  for (const line of ['click away_link', 'click pop_btn']) {
    const { page } = await openShop();
    const opened = new Promise((resolve) => page.once('popup', resolve));
    await keepsKeyboard(line);
    await (await opened).close();
  }
});

test('keys typed during a loop of clicks reach the panel in order, and so does Ctrl-C', async () => {
  const { page } = await openShop();
  const text = 'echo the quick brown fox jumps over the lazy dog 0123456789'.repeat(3);
  await desktop.type('until is checked gift_chk | grep -q true; do click add_btn; done > /dev/null; clear\n');
  await page.waitForFunction('adds.length > 1');
  await desktop.type(text, { delay: 40 });
  await page.$eval('[type=checkbox]', (box) => (box.checked = true));
  await eventually(
    async () => assert.equal((await panel.text()).replace(/\s/g, ''), `/$${text.replace(/ /g, '')}`) ?? true,
    30,
  );
  assert.deepEqual(await page.evaluate('keys'), []);

  await desktop.press('ctrl+c');
  await page.evaluate('adds.length = 0');
  await startLoop(page);
  await desktop.press('ctrl+c');
  await panel.shows(/\^C\n[^]*\/ \$$/);
});

test("an outside client's commands do not take the keys of someone who is typing", async () => {
  const { page } = await openShop();
  await desktop.press('ctrl+l');
  const job = browser.ok(`click add_btn && fill css=#town Oslo && click add_btn`);
  let [isOver, typed] = [false, ''];
  const end = () => (isOver = true);
  job.then(end, end);
  while (!isOver) {
    const word = `w${typed.length}`;
    await desktop.type(word, { delay: 60 });
    typed += word;
  }
  await job;
  await desktop.type('end');
  await eventually(async () => assert.equal((await panel.text()).replace(/\s/g, ''), `/$${typed}end`) ?? true, 30);
  assert.deepEqual(await page.evaluate('[adds, town.value]'), [[true, true], 'Oslo']);
  await desktop.press('ctrl+c');
  await browser.ok(`open ${site.url}/example.html`);
  await eventually(hasKeyboard, 10);
  assert.match(await run('echo still here'), /^still here$/m);
});

test('a person who clicks into the page keeps the keyboard there, even during a loop', async () => {
  const { page } = await openShop();
  await startLoop(page);
  await desktop.click(page, '#notes');
  await page.waitForFunction(`adds.length > ${(await page.evaluate('adds.length')) + 3}`);
  assert.equal(await hasKeyboard(), false);
  await desktop.type('mine');
  await page.waitForFunction("keys.join('') === 'mine'");
  await clickPanel();
  await desktop.press('ctrl+c');
  await panel.shows(/\^C\n[^]*\/ \$$/);
});

test('a click into the page right after a tab closes is not undone', async () => {
  const { page } = await openShop();
  await browser.ok(`open ${site.url}/example.html && close`);
  await desktop.click(page, '#notes');
  // The worker has heard of the click by the time it answers this.
  await browser.ok('tabs');
  await eventually(async () => !(await hasKeyboard()), 10);
  await desktop.type('mine');
  await page.waitForFunction("notes.value === 'mine'");
});

test("a tab that the person's own click opens keeps the keyboard", async () => {
  const { page } = await openShop();
  await keepsKeyboard('click add_btn');
  const opened = new Promise((resolve) => page.once('popup', resolve));
  await desktop.click(page, 'a');
  const popup = await opened;
  await popup.waitForSelector('[name=email]');
  await popup.focus('[name=email]');
  await desktop.type('mine');
  await popup.waitForFunction(() => document.querySelector('[name=email]').value === 'mine');
  assert.equal(await hasKeyboard(), false);
});

test('the bar names the page that commands act on, and warns when it is not in view', async () => {
  const { page, title } = await openShop();
  await run('cd ~/tabs');
  await barShows(new RegExp(`^${title} localhost`));
  await browser.ok(`open ${site.page('<title>Other</title>')}`);
  await barShows(new RegExp(`^⚠ Not in view: ${title} localhost`));
  await keepsKeyboard('click add_btn');
  assert.deepEqual(await page.evaluate('adds'), [true]);

  await desktop.click(panel.page, '#page');
  await barShows(new RegExp(`^${title} localhost`));
  await eventually(hasKeyboard);
  await page.close();
  await barShows(/^⚠ Tab closed$/);
  await clickPanel();

  await desktop.type(`window new ${site.page('<title>Far</title>')}; sleep 600\n`);
  await barShows(/^⚠ Other window: Far localhost/);
  await panel.shows(/AX Nodes/);
  await desktop.press('ctrl+c');
  await panel.shows(/\^C\n\S+ \$$/);
});

test("a click on the bar raises the tab's window, also a minimised one and while commands run", async () => {
  await openShop();
  await run(`window new ${site.page('<title>Behind</title><button>Add</button>')}`);
  const far = await panel.page.evaluate(async () => (await chrome.tabs.query({ title: 'Behind' }))[0].windowId);
  const isRaised = async () => /^Behind/.test(await desktop.activeWindow());
  const change = (state) => panel.page.evaluate((id, state) => chrome.windows.update(id, { state }), far, state);
  await desktop.type('clear; until false; do click add_btn >/dev/null; echo again; done\n');
  await panel.shows(/again\nagain/);
  await desktop.click(panel.page, '#page');
  await eventually(isRaised, 10);
  const rounds = async () => (await panel.text()).split('again').length;
  const seen = await rounds();
  await eventually(async () => (await rounds()) > seen + 2);
  assert.ok(await isRaised(), 'the window was sent back');

  await panel.page.$eval('#stop', (stop) => stop.click());
  await panel.shows(/\$$/);
  await change('minimized');
  await eventually(async () => !(await isRaised()), 10);
  await desktop.click(panel.page, '#page');
  await eventually(isRaised, 10);
  await panel.page.evaluate((id) => chrome.windows.remove(id), far);
});

test('with a panel in each of two windows, each keeps its own keyboard and page', async () => {
  const { page } = await openShop();
  const chrome = await browser.puppeteer();
  const address = site.page('<title>Second</title>');
  const windowId = await panel.page.evaluate(async (url) => (await window.chrome.windows.create({ url })).id, address);
  const isOther = (target) => target.url() === panel.page.url() && target !== panel.page.target();
  await panel.page.evaluate((windowId) => window.chrome.sidePanel.open({ windowId }), windowId);
  const other = await (await chrome.waitForTarget(isOther)).asPage();
  await other.waitForSelector('#page-title::-p-text(Second)');
  // A panel that is still sliding in has moved on by the time of the click.
  await eventually(async () => {
    await desktop.click(other, '#terminal');
    return other.waitForFunction(() => document.hasFocus(), { timeout: 2000 });
  });

  // The command line is still in the first window's page.
  await browser.ok('click add_btn');
  await other.waitForFunction(() => document.hasFocus());
  await desktop.type('echo $((6 * 7))\n');
  await other.waitForSelector('.xterm-rows ::-p-text(42)');
  assert.deepEqual(await page.evaluate('[adds, keys]'), [[true], []]);
});
