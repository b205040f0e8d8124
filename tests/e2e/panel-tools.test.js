// The panel's toolbar and its views, in Chrome's real side panel.

import assert from 'node:assert/strict';
import { readFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { fileName } from '../../www/tools/file-name.js';
import { eventually, useBrowser } from '../support/browser.js';
import { openPanel } from '../support/panel.js';

const { browser, site } = useBrowser();
let panel;

before(async () => {
  await eventually(() => browser.env && site.url && browser.ok(`open ${site.url}/example.html`));
  panel = await openPanel(browser);
});

const downloads = () => readdir(join(browser.home, 'Downloads')).catch(() => []);
const downloaded = (name) => eventually(() => readFile(join(browser.home, 'Downloads', name), 'utf8'), 20);
const table = (...rows) => `<table>${rows.map((row) => `<tr><th>${row.split(',').join('<td>')}`).join('')}</table>`;

/** By the name that a screen reader says. */
const control = (role, name) => panel.page.locator(`::-p-aria([name="${name}"][role="${role}"])`);
const drawerShows = (text) => panel.page.waitForSelector(`#drawer:not([hidden]) ::-p-text(${text})`);
const valueOf = (name) => panel.page.$eval(`#drawer [name=${name}]`, (field) => field.value);

async function press(name) {
  await control('button', name)
    .filter((button) => button.ariaDisabled !== 'true')
    .click();
}

/** The person turns to a new tab, and the shell stays behind. */
async function visit(html) {
  const address = site.page(html);
  await browser.ok(`open ${address}`);
  await panel.reset();
  const chrome = await browser.puppeteer();
  return eventually(async () => (await chrome.pages()).find((page) => page.url() === address));
}

test("a file's name keeps only the letters and digits of a title", () => {
  const names = ['../.a/b: "c"?', '$(rm) \u202egpj', '日本語、表\ufe0f', '🍵', 'NUL', 'x'.repeat(300)];
  assert.deepEqual(
    names.map((name) => fileName(name, 'csv')),
    ['a-b-c', 'rm-gpj', '日本語-表', 'untitled', 'NUL-1', 'x'.repeat(50)].map((stem) => `${stem}.csv`),
  );
});

test('the toolbar is one row of named buttons, which the keyboard reaches', async () => {
  const boxes = await panel.page.$$eval('#toolbar button', (all) =>
    all.map((it) => it.getBoundingClientRect().toJSON()),
  );
  assert.ok(boxes.every(({ top, right }) => top === boxes[0].top && right <= 360));
  const reached = [];
  while (reached.length < boxes.length) {
    await panel.press('Shift+Tab');
    reached.unshift(await panel.page.evaluate(() => document.activeElement.innerText));
  }
  assert.deepEqual(reached, ['Record', 'Pick', 'Save table', 'Scripts']);
  await panel.press('Tab', 'Tab', 'Tab', 'Enter');
  await drawerShows('No scripts yet');
  await panel.press('Escape');
  await panel.page.waitForSelector('#scripts[aria-expanded=false]:focus');
  await panel.press('Tab');
});

test('Save table types its line for the page in view, and keeps what was half typed', async () => {
  await visit(`<title>Plots: $(close) / 2027</title>${table('Plot,Holder', '1,Ann')}`);
  await panel.type('echo half');
  await press('Save table');
  await panel.shows(
    /\$ here\n[^]*\$ extract_table @e\d+ --format csv >\s\.\/Plots-close-2027\.csv\n✓ Saved[^]*\$ echo half$/,
  );
  assert.equal(await downloaded('Plots-close-2027.csv'), 'Plot,Holder\n1,Ann\n');
  await panel.type(' done\n');
  await panel.shows(/^half done$/m);
});

test('of several tables the person chooses one, which is outlined meanwhile', async () => {
  const rents = table('Plot,Rent', '1,40').replace('<table>', '<table id=rents><caption>&lt;b>Rents</caption>');
  const page = await visit(`<title>Books</title>${table('Plot,Holder', '1,Ann', '2,Bo')}${rents}`);
  await press('Save table');
  await drawerShows('3 rows: Plot, Holder');
  await control('button', 'Save <b>Rents').hover();
  await page.waitForFunction("getComputedStyle(rents).outlineStyle === 'solid'");
  await press('Save <b>Rents');
  assert.equal(await downloaded('Books-b-Rents.csv'), 'Plot,Rent\n1,40\n');
  await panel.shows(/\$$/);
});

test('a page without a table gives its records, and one with neither gives no file', async () => {
  const card = (name) => `<li><h3>${name} tea</h3><p>Loose leaves from the quay</p><span class=price>$4.50</span>`;
  await visit(`<title>Teas</title><main><ul>${['Assam', 'Sencha', 'Oolong', 'Keemun'].map(card).join('')}</ul></main>`);
  await panel.run('here; cd assam_tea_heading/..');
  await press('Save table');
  assert.match(await downloaded('Teas.csv'), /^title,.*\nAssam tea,[^]*\nKeemun tea,/);
  await panel.shows(/\$$/);

  const before = await downloads();
  await visit('<title>Bare</title><p>Nothing</p><table><tr><td></table>');
  await press('Save table');
  await panel.shows(/there\sis\sno\slist[^]*\$$/);
  await panel.type('sleep 600 > ./stopped.csv\n');
  await panel.page.locator('#stop').click();
  await panel.shows(/\^C\n[^]*\$$/);
  assert.deepEqual(await downloads(), before);
});

test('a script is edited, given a parameter, run and saved as a file', async () => {
  const page = await visit('<label>Amount <input id=amount></label>');
  await browser.ok("script save pay 'fill Amount 5'");
  await press('Scripts');
  await press('Edit pay');
  await press('Make Amount on line 1 a parameter');
  await drawerShows('Run now asks for Amount');
  assert.equal(await valueOf('text'), 'amount=${1:-5}\nfill Amount "$amount"\n');
  await panel.page.click('#drawer textarea');
  await panel.press('Control+End');
  await panel.type('cookies 2>/dev/null || echo status $?; )');
  await press('Save');
  await drawerShows('syntax error');
  await panel.page.focus('#drawer textarea');
  await panel.press('Backspace');
  await press('Save');
  await drawerShows('Saved.');
  await press('Save as file');
  assert.match(await downloaded('pay.sh'), /^amount=.*\nfill .*\ncookies /);

  await press('Back');
  await press('Run pay');
  await panel.page.locator('#drawer [name=amount]').fill('-12');
  await press('Run');
  await page.waitForFunction("amount.value === '-12'");
  // The command line wrote it, without the sensitive tier.
  await panel.shows(/^status 126$/m);
});

test('closing the drawer loses no line of the terminal', async () => {
  await panel.run('seq 101 112');
  await press('Scripts');
  await press('Edit pay');
  await drawerShows('Edit script');
  await press('Pick');
  await press('Stop picking');
  await panel.shows(/^101\n(1\d\d\n){11}[^]*\$$/m);
});
