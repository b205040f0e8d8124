// A recording that works on rows does the same on other rows, or fails at a named line.

import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { text, useRecording } from '../support/person.js';
import { serveWidgets } from '../support/widgets.js';

const { browser, site, panel, record, replay } = useRecording();
const inRow = (holder, words) => text(words, `//tr[td="${holder}"]`);

function seed(...holders) {
  site.routes['/plots.json'] = JSON.stringify(holders.map((holder) => ({ holder, soil: 'Clay' })));
}

async function plots() {
  const all = JSON.parse(await browser.ok("js 'JSON.stringify(state.plots)'"));
  return all.map((plot) => Object.values(plot).join(' '));
}

test('MUI: a dialog, a tick and a removal', async (t) => {
  seed('Al Reed', 'Bo Marsh', 'Cy Holt');
  const { steps } = await record('plots', await serveWidgets(site, 'plots.jsx'), async (person) => {
    person.page.on('dialog', (dialog) => dialog.accept());
    await person.click(text('New plot'));
    await person.write('[role=dialog] input', 'Anx');
    await person.press('Backspace');
    await person.type('n');
    await panel().shows(/^click 'NEW PLOT'\nfill 'Holder name' Ann$/m);
    await person.clickAll('[role=dialog] [role=combobox]', text('Loam', '//ul'), text('Save'));
    await person.page.waitForSelector('[role=dialog]', { hidden: true });
    await person.clickAll('tr:nth-child(3) input', inRow('Bo Marsh', 'Remove'));
  });
  assert.deepEqual(steps, [
    "click 'NEW PLOT'",
    "fill 'Holder name' Ann",
    'select Soil Loam',
    'click SAVE',
    "check checkbox --in 'Cy Holt'",
    "click REMOVE --in 'Bo Marsh'",
    'dialog accept',
  ]);

  await t.test('on other rows in another order', async () => {
    seed('Cy Holt', 'Bo Marshall', 'Di Fenn', 'Bo Marsh');
    await replay('script run plots');
    assert.deepEqual(await plots(), ['Cy Holt Clay true', 'Bo Marshall Clay', 'Di Fenn Clay', 'Ann Loam']);
  });

  await t.test('a row that is gone is not made up for by one like it', async () => {
    seed('Bo Marshall', 'Cy Holt');
    await replay('script run plots', /line 9.*click REMOVE --in 'Bo Marsh'/);
    assert.deepEqual(await plots(), ['Bo Marshall Clay', 'Cy Holt Clay true', 'Ann Loam']);
  });

  await t.test('of two such rows neither is taken', async () => {
    seed('Bo Marsh', 'Cy Holt', 'Bo Marsh');
    await replay('script run plots', /line 9/);
    assert.equal((await plots()).length, 4);
  });

  await t.test('with a parameter, and as a file', async () => {
    seed('Bo Marsh', 'Cy Holt');
    await browser.ok('script parameter plots 5');
    assert.match(await browser.ok('script list'), /^plots \[HOLDER_NAME=Ann\] {2}Recorded on /m);
    await replay('script show plots > ./job.sh');
    const { status, stderr } = await browser.call(['./job.sh', "Jo $(O'Neil) *"]);
    assert.equal(status, 0, stderr);
    assert.deepEqual(await plots(), ['Cy Holt Clay true', "Jo $(O'Neil) * Loam"]);
  });
});

test('Ant Design: a hover menu, an upload and a confirmation', async () => {
  const lease = join(browser.home, 'lease 7.txt');
  await writeFile(lease, 'Signed');
  seed('Al Reed', 'Bo Marsh', 'Cy Holt');
  const { steps } = await record('leases', `${await serveWidgets(site, 'plots.jsx')}#antd`, async (person) => {
    await person.point(inRow('Bo Marsh', 'More'));
    await person.click(text('Make it sand'));
    const [chooser] = await Promise.all([
      person.page.waitForFileChooser(),
      person.click(inRow('Al Reed', 'Add lease')),
    ]);
    await chooser.accept([lease]);
    await person.clickAll(inRow('Cy Holt', 'Delete'), text('OK'));
  });
  assert.deepEqual(steps, [
    "hover More --in 'Bo Marsh'",
    "click 'Make it sand'",
    "upload 'Add lease' './lease 7.txt' --in 'Al Reed'",
    "click Delete --in 'Cy Holt'",
    'click OK',
  ]);
  seed('Cy Holt', 'Di Fenn', 'Al Reed', 'Bo Marsh');
  await replay('script run leases');
  assert.deepEqual(await plots(), ['Di Fenn Clay', 'Al Reed Clay lease 7.txt', 'Bo Marsh Sand']);
});

test('a client saves its own steps, with words in place of refs', async () => {
  seed('Al Reed', 'Bo Marsh');
  const opened = await browser.ok(`open ${await serveWidgets(site, 'plots.jsx')}; wait Remove; snapshot -i`);
  const refs = (name) => [...opened.matchAll(new RegExp(`${name}.*?(@e\\d+)|(@e\\d+).*${name}`, 'gi'))];
  const [, before, after] = refs('remove').at(-1);
  await browser.fails('click Nowhere', /Nowhere/);
  await browser.ok(`click ${before ?? after}; dialog accept`);
  const saved = await browser.ok("script save drop --steps --description 'Drops Bo'");
  assert.match(saved, /wait Remove\n.*click REMOVE --in 'Bo Marsh'\n.*dialog accept$/);
  assert.doesNotMatch(saved, /@e|Nowhere/);
  seed('Bo Marsh', 'Cy Holt');
  await replay('script run drop');
  assert.deepEqual(await plots(), ['Cy Holt Clay']);
});

const serveRows = (...rows) => void (site.routes['/plots.json'] = JSON.stringify(rows));
const state = async () => JSON.parse(await browser.ok("js 'JSON.stringify(state)'"));

test('Element Plus: drawn controls, and a name that also stands in another column', async () => {
  const address = await serveWidgets(site, 'element-plus.js');
  const [al, bo, cy] = ['Al Reed', 'Bo Marsh', 'Cy Holt'].map((holder) => ({ holder, helper: 'Di Fenn' }));
  serveRows(al, bo, cy, { ...cy, helper: 'Ed Lane' });
  const { steps } = await record('element', address, async (person) => {
    await person.write('[type=password]', 'quiet-');
    await person.clickAll('.el-input__password', '.el-input__inner');
    await person.type('gate');
    await person.clickAll('.el-switch', '.el-rate__item:nth-child(4)', 'tbody tr:nth-child(2) .el-checkbox');
    await person.point(inRow('Ed Lane', 'More'));
    await person.click(text('Archive'));
  });
  assert.deepEqual(steps, [
    'fill Password "$1"',
    'click css=i.el-input__password',
    'fill Password "$1"',
    'check Watered',
    'fill Rating 4',
    "check 'Select this row' --in 'Bo Marsh'",
    "hover More --in 'Helper=Ed Lane'",
    'click Archive',
  ]);
  serveRows({ ...al, helper: 'Bo Marsh', watered: true }, { ...cy, helper: 'Ed Lane' }, bo);
  await replay('script run element quiet-gate');
  const form = { password: 'quiet-gate', watered: true, rating: 4 };
  assert.deepEqual(await state(), { ...form, chosen: ['Bo Marsh'], archived: 'Cy Holt with Ed Lane' });

  serveRows({ ...al, helper: 'Bo Marsh' }, cy);
  await replay('script run element quiet-gate', /No row goes by these words[^]*line 10/);
  assert.deepEqual(await state(), form);
});

test('ag-grid and SortableJS: a cell goes by its column, and a list by its title', async () => {
  const address = await serveWidgets(site, 'board.js');
  const plot = (holder, rent, size) => ({ holder, rent, size, paid: false });
  serveRows(plot('Al Reed', 5, 10), plot('Bo Marsh', 7, 20), plot('Cy Holt', 9, 30));
  const { steps } = await record('board', address, async (person) => {
    await person.click('[row-index="1"] [col-id=rent]', { count: 2 });
    await person.press('Control+a');
    await person.type('42\n');
    await person.click('[row-index="0"] [col-id=paid] input');
    await person.drag(text('Marsh'), 'div:nth-child(2) > ul');
  });
  assert.deepEqual(steps, [
    "dblclick Rent --in 'Bo Marsh'",
    "fill Rent 42 --in 'Bo Marsh'",
    'press Enter',
    "check Paid --in 'Al Reed'",
    'drag Marsh Visited',
  ]);
  serveRows(plot('Di Fenn', 7, 20), plot('Bo Marsh', 8, 25), plot('Ed Lane', 5, 10), plot('Al Reed', 6, 11));
  await replay('script run board');
  assert.deepEqual(await plots(), [
    'Di Fenn 7 20 false',
    'Bo Marsh 42 25 false',
    'Ed Lane 5 10 false',
    'Al Reed 6 11 true',
  ]);
  assert.equal((await state()).visited, 'Marsh');
});
