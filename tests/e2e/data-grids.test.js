// Grids that draw only what is in view, and lists of several pages, as other people's libraries make them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { gridAsCsv, gridPage, gridRoutes } from '../support/grids.js';

const { browser, site } = useBrowser({ routes: await gridRoutes() });

const load = (library, query) => browser.ok(`navigate '${site.url}${gridPage(library, query)}' && wait --text r0c0`);
const OFFSETS = `js '[...document.querySelectorAll("*")].filter((it) => it.scrollTop || it.scrollLeft).map((it) => [it.scrollTop, it.scrollLeft])'`;

for (const [library, kind, rows, flags = ''] of [
  ['ag-grid', 'plain', 900],
  ['ag-grid', 'pinned', 40],
  ['ag-grid', 'fetched', 350],
  ['ag-grid', 'paged', 230, '--follow'],
  ['grids', 'mui', 230, '--follow'],
  ['grids', 'ant-virtual', 150],
  ['grids', 'ant-paged', 60, '--follow'],
]) {
  test(`${library}, ${kind}: every row and column comes once and in order`, async () => {
    await load(library, { kind, rows, columns: 14 });
    assert.equal(await browser.ok(`extract_table --format csv ${flags}`), gridAsCsv(rows, 14));
  });
}

test('react-window: a grid with no header, and a list of plain boxes', async () => {
  await load('grids', { kind: 'window-grid', rows: 200, columns: 14 });
  assert.equal(await browser.ok('extract_table --format csv'), gridAsCsv(200, 14).replace(/.*\n/, ''));
  await load('grids', { kind: 'window-list', rows: 120, columns: 3 });
  assert.equal(await browser.ok('extract_records c0=b c1=a c2=i --format csv'), gridAsCsv(120, 3));
  const { rows } = JSON.parse(await browser.ok('extract_records --json'));
  assert.deepEqual(
    rows.map((row) => row.find((cell) => cell.startsWith('http'))),
    Array.from({ length: 120 }, (_, at) => `${site.url}/item/${at}`),
  );
});

test('a grid is gathered from its start, and left where and as it was', async () => {
  await load('ag-grid', { kind: 'plain', rows: 900, columns: 14 });
  await browser.ok(`js 'grid.ensureIndexVisible(500); grid.ensureColumnVisible("c11")'; wait --text r500c11`);
  const size = `js 'document.querySelectorAll("[role=gridcell]").length < 500'`;
  const before = await browser.ok(OFFSETS);
  assert.equal(await browser.ok('extract_table --format csv'), gridAsCsv(900, 14));
  assert.deepEqual([await browser.ok(OFFSETS), await browser.ok(size)], [before, 'true']);
  assert.equal(await browser.ok('extract_table --format csv -n 60'), gridAsCsv(59, 14));
});

test('memory grows with the rows that are kept, and not with all that was drawn on the way', async () => {
  const megabytesAfter = async (rows) => {
    await load('ag-grid', { kind: 'plain', rows, columns: 14 });
    assert.equal(await browser.ok('extract_table --format csv | wc -l'), String(rows + 1));
    return JSON.parse(await browser.ok('debug stats --json')).engineBytes / 2 ** 20;
  };
  const [before, after] = [await megabytesAfter(700), await megabytesAfter(1900)];
  assert.ok(after - before < 8, `${before} MB, then ${after}`);
});

test('a grid that cannot be had whole fails, and says how large it is', async () => {
  await load('ag-grid', { kind: 'plain', rows: 900, columns: 14 });
  const said = await browser.fails('extract_table', /900 rows and 14 columns.*--visible/, '--read-only');
  assert.doesNotMatch(said, /r0c0/);
  assert.match(await browser.ok('extract_table --visible --format csv', '--read-only'), /^c0,c1.*\nr0c0,r0c1.*\nr1c0/);
  await load('grids', { kind: 'mui', rows: 230, columns: 3 });
  await browser.fails('extract_table', /230 rows, and only 100 .*--follow/);
});
