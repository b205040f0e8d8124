// The terminal, in Chrome's real side panel.

import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { eventually, useBrowser } from '../support/browser.js';
import { openOptions, openPanel } from '../support/panel.js';
import { WITHOUT_SHARED } from '../support/server.js';

const { browser, site } = useBrowser();
let panel;
let openedCount = 0;

async function openExample() {
  const address = `${site.url}/example.html?${++openedCount}`;
  await panel.run(`open ${address}`);
  const chrome = await browser.puppeteer();
  return eventually(async () => (await chrome.pages()).find((page) => page.url() === address));
}

const cursorCell = () => panel.page.$eval('.xterm-cursor', (cell) => cell.textContent);
const unwrapped = (screen) => screen.replaceAll('\n', '');

before(async () => {
  await eventually(() => browser.env && site.url && browser.ok(`open ${site.url}/example.html`));
  panel = await openPanel(browser);
});

test('it starts in the active tab and keeps its place when reopened', async () => {
  await panel.page.waitForSelector('#page-title::-p-text(Harbour Tea)');
  await panel.run('cd main/form');
  await panel.close();
  panel = await openPanel(browser);
  await panel.shows(/^\/main\/form \$$/m);
});

test('the last column ends before the scrollbar', async () => {
  const edge = (selector, side) => panel.page.$eval(selector, (box, side) => box.getBoundingClientRect()[side], side);
  await panel.run('seq 100');
  const [text, bar] = [await edge('.xterm-screen', 'right'), await edge('.scrollbar.vertical', 'left')];
  assert.ok(text <= bar, `the text ends at ${text} and the bar starts at ${bar}`);
});

test('it starts in the active tab again when its own was closed', async () => {
  const page = await openExample();
  await panel.run('cd main');
  await panel.close();
  await page.close();
  panel = await openPanel(browser);
  assert.match(await panel.run('ls'), /^main\//m);
});

test("when the shell's tab is closed, the prompt says so and names `here`", async () => {
  const page = await openExample();
  await panel.reset();
  await panel.type('he');
  await page.close();
  await panel.shows(/^Tab closed\. `here` .*\n\(closed\) \$ he$/);
  await panel.type('re\n');
  await panel.shows(/^\(closed\) \$ here\n✓ Entered[^]*\n\/ \$$/);
});

test('CJK punctuation stays inside its row', async () => {
  await panel.reset();
  await panel.paste(`echo ${'「茶」、（緑）。'.repeat(8)}`);
  await panel.type('\n');
  await panel.shows(/\n\/ \$$/);
  const overflows = await panel.page.$$eval('.xterm-rows > div', (rows) =>
    rows.map((row) => (row.lastChild?.getBoundingClientRect().right ?? 0) - row.getBoundingClientRect().right),
  );
  assert.ok(Math.max(...overflows) < 2, `rows end ${overflows.slice(0, 8)} px past the edge`);
});

test('a report wraps between words, and is copied as it was printed', async () => {
  const title = 'Allotments of the northern riverside gardening association and their holders';
  const screen = await panel.run(`open ${site.page(`<title>${title}</title>`)}`);
  assert.match(screen, new RegExp(title.replaceAll(' ', '\\s')));
  await panel.page.mouse.click(...(await panel.locate('Title:')), { count: 3 });
  const copied = await panel.page.evaluate(() => {
    const clipboardData = new DataTransfer();
    document.activeElement.dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true }));
    return clipboardData.getData('text/plain');
  });
  assert.equal(copied.trim(), `Title: ${title}`);
  await panel.type('close\n');
  await panel.shows(/Closed tab[^]*\$$/);
  await panel.run('here');
});

test('a filter with no input says so', async () => {
  assert.match(unwrapped(await panel.run('wc')), /no standard input/);
});

test('the main job', { skip: WITHOUT_SHARED }, async () => {
  await panel.run(`open ${site.url}/shared/pages/wikipedia.html`);
  assert.match(await panel.run('ls -l'), /\[d\] +main +main\//);
  assert.match(unwrapped(await panel.run('text main | grep 1998 | head -n 1')), /1998.*1998/);
  assert.match(await panel.run('find --type link --meta netscape | head -n 3'), /netscape_link/);
  await panel.run('click 1_history_link');
  assert.match(await panel.run('js location.hash'), /^#History$/m);
});

test('Tab completes commands, flags, values, paths and the names of descendants', async () => {
  await openExample();
  for (const [typed, completed] of [
    ['extract_t\t--form\tc\t', 'extract_table --format csv'],
    ['cd MA\tfo\t', 'cd main/form/'],
    ['echo $(click send\t', 'echo $(click send_btn'],
    ['cd ~/tm\t', 'cd ~/tmp/'],
  ]) {
    await panel.reset();
    await panel.type(typed);
    await eventually(async () => assert.equal(await panel.text(), `/ $ ${completed}`) ?? true, 30);
  }
  await panel.reset();
  await panel.type('cd main/table/\t');
  await panel.shows(/assam_row\/[^]*oolong_row\/[^]*\$ cd main\/table\/$/);
});

test('wide and combining characters are edited whole, across wrapped rows and a resize', async () => {
  await panel.reset();
  await panel.paste(`echo ${'日本'.repeat(20)}e\u0301👩‍💻語`);
  await panel.shows(/語$/);
  await panel.press('ArrowLeft', 'Backspace', 'ArrowLeft');
  await eventually(async () => (await cursorCell()) === 'e\u0301');
  for (const width of ['220px', '']) {
    const before = await panel.text();
    await panel.page.evaluate((width) => (document.body.style.width = width), width);
    await eventually(async () => (await panel.text()) !== before);
    await panel.type('x');
  }
  const line = `${'日本'.repeat(20)}xxe\u0301語`;
  await eventually(async () => assert.equal(unwrapped(await panel.text()), `/ $ echo ${line}`) ?? true, 30);
  assert.equal(await cursorCell(), 'e\u0301');
  await panel.type('\n');
  assert.equal(unwrapped(await panel.shows(/\n\/ \$$/)), `/ $ echo ${line}${line}/ $`);
});

test('a paste waits for Enter, even one taller than the screen', async () => {
  await panel.reset();
  const lines = Array.from({ length: 80 }, (_, index) => `sum=$((\${sum:-0} + ${index + 1}))\r\n`);
  await panel.paste(`\ufeff${lines.join('')}echo sum is $sum\r\n`);
  await panel.shows(/^… \d+ more\n[^]*> echo sum is \$sum$/);
  await panel.type('\n');
  await panel.shows(/\nsum is 3240\n\/ \$$/);
});

test('an unfinished command continues, and history brings it back', async () => {
  const loop = '/ $ for tea in a b\n> do echo $tea\n> done';
  assert.equal(await panel.run('for tea in a b\ndo echo $tea\ndone'), `${loop}\na\nb\n/ $`);
  await panel.run('pwd');
  await panel.reset();
  await panel.press('Control+r');
  await panel.type('TEA IN');
  await panel.shows(/^search: TEA IN › for tea in a b/);
  await panel.type('\n');
  await panel.shows(/\na\nb\n\/ \$$/);
});

test('output comes as it is made, a long wait shows progress, and Ctrl-C ends it', async () => {
  await panel.reset();
  await panel.type('echo early; sleep 600; echo late\n');
  await panel.shows(/^early$/m);
  await panel.page.waitForSelector('#progress', { visible: true });
  await panel.press('Control+c');
  await panel.shows(/\nearly\n\^C\n\/ \$$/);
  await panel.page.waitForSelector('#progress', { hidden: true });

  await panel.type('while true; do echo again; done\n');
  await panel.shows(/^again\nagain/);
  await panel.page.locator('#stop').click();
  await panel.shows(/\n\/ \$$/);
});

test('clear wipes the screen, and escapes from a page do not', async () => {
  assert.match(await panel.run(`js '"\\x1b[2Jgone"'`), /^\/ \$ js.*\n␛\[2Jgone/);
  await panel.type('clear\n');
  await panel.shows(/^\/ \$$/);
});

test('listings fit the panel, a row each', async () => {
  await openExample();
  assert.equal(await panel.page.evaluate(() => innerWidth), 360);
  assert.match(await panel.run('ls -l main'), /^(.*\n)(\[[dx-]\] .*\n)+\/ \$$/);
  assert.match(await panel.run('help cd'), /^ {2}-h, --help\n {4}Print help$/m);
});

test('hovering a path outlines its element, and a click types it', async () => {
  const page = await openExample();
  const outlineOf = (selector) => page.$eval(selector, (element) => getComputedStyle(element).outlineStyle);
  await panel.run('ls main/form');
  await panel.page.mouse.move(...(await panel.locate('send_btn')));
  await eventually(async () => (await outlineOf('[data-testid=send]')) === 'solid');
  await panel.page.mouse.click(...(await panel.locate('send_btn')));
  await panel.shows(/\$ send_btn$/);
  await panel.page.mouse.move(...(await panel.locate('email_input')));
  await eventually(async () => (await outlineOf('[name=email]')) === 'solid');
  assert.equal(await outlineOf('[data-testid=send]'), 'none');
  await panel.page.mouse.move(0, 0);
});

test('a screenshot shows inline, and saving one is a download', async () => {
  await panel.run('screenshot');
  await panel.page.waitForFunction(() => document.querySelector('.picture-strip img')?.naturalWidth > 300);
  const [saved] = unwrapped(await panel.run('screenshot shots/tea.png')).match(/\/\S*Downloads\/tea\.png/);
  assert.equal((await readFile(saved)).toString('latin1', 1, 4), 'PNG');
});

test('a screenshot sent to a file is that file, and one sent to a pipe is refused', async () => {
  for (const [word, name] of [
    ['y.png', 'y.png'],
    ['./z.png', 'z.png'],
  ]) {
    assert.doesNotMatch(await panel.run(`screenshot > ${word}`), /~\/tmp/);
    assert.equal((await readFile(join(browser.home, 'Downloads', name))).toString('latin1', 1, 4), 'PNG');
  }
  assert.match(await panel.run('screenshot | wc -c'), /a\spipe\stakes\sonly\stext/);
});

test('a command that reads a file has the user pick it', async () => {
  const page = await openExample();
  const file = join(browser.home, 'art.txt');
  await writeFile(file, 'thé');
  await panel.reset();
  await panel.type('upload css=[name=artwork] art.txt\n');
  await panel.page.waitForSelector('#file-request[open]');
  const picker = panel.page.waitForFileChooser();
  // This round trip also lets Puppeteer start listening for the picker.
  assert.equal(await panel.page.evaluate(() => document.activeElement.textContent), 'Choose file…');
  await panel.press('Enter');
  await (await picker).accept([file]);
  await panel.shows(/\n\/ \$$/);
  assert.equal(await page.$eval('[name=artwork]', (input) => input.files[0].text()), 'thé');

  await panel.type('upload css=[name=artwork] other.txt\n');
  await panel.page.locator('#file-request[open] ::-p-text(Cancel)').click();
  await panel.shows(/no\sfile\swas\schosen/);
});

test('when the worker stops, the panel says so, reconnects and replays nothing', async () => {
  const page = await openExample();
  await panel.reset();
  await panel.type(`js 'window.runs = (window.runs ?? 0) + 1'; sleep 600\n`);
  await panel.shows(/^1$/m);
  const session = await page.createCDPSession();
  await session.send('ServiceWorker.enable');
  await session.send('ServiceWorker.stopAllWorkers');
  await panel.shows(/may\snot\shave\sfinished\.\n\/ \$$/);
  assert.match(await panel.run('js window.runs'), /^1$/m);
});

test('the options page sets the theme and the screen-reader mode', async () => {
  const options = await openOptions(browser);
  const textColor = () => panel.page.$eval('.xterm-rows', (rows) => getComputedStyle(rows).color);
  await options.select('#theme', 'dark');
  await eventually(async () => (await textColor()) === 'rgb(221, 225, 232)');
  await options.select('#theme', 'light');
  await eventually(async () => (await textColor()) === 'rgb(35, 39, 47)');
  await options.click('#screen-reader');
  await panel.page.waitForSelector('.xterm-accessibility');
  await panel.run('echo $((6 * 7))');
  await panel.page.waitForSelector('.live-region::-p-text(42)');
});
