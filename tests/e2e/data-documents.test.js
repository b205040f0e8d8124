// PDFs and workbooks: in a tab, downloaded and on the disk.

import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { lockedPdf, pdf, scannedPdf, xlsx } from '../support/documents.js';

const { browser, site } = useBrowser();

const REPORT = pdf([
  [
    { text: 'Harvest', size: 22, bold: true },
    'The pears came in early this year.',
    { text: 'Prices', href: 'https://shop.test/prices' },
  ],
  ['梨は早く実った。', 'The plums came late.'],
]);
const TEXT = [
  'Harvest',
  'The pears came in early this year.',
  'Prices',
  '[Page 2]',
  '梨は早く実った。',
  'The plums came late.',
].join('\n\n');
const save = (name, bytes) => writeFile(join(browser.home, name), bytes);

test('a PDF behind a sign-in reads like a page in its tab', async () => {
  site.routes['/enter'] = (_, response) =>
    response
      .writeHead(200, { 'set-cookie': 'in=1', 'content-type': 'text/html' })
      .end('<a href="/report.pdf">Report</a>');
  site.routes['/report.pdf'] = ({ headers }, response) =>
    headers.cookie
      ? response.writeHead(200, { 'content-type': 'application/pdf', 'cache-control': 'no-store' }).end(REPORT)
      : response.writeHead(403).end();
  await browser.ok(`open ${site.url}/enter`);
  assert.equal(await browser.ok('fetch /report.pdf'), TEXT);
  await browser.ok('click Report');
  assert.equal(await browser.ok('text', '--read-only'), TEXT);
  assert.match(await browser.ok('outline'), /^page_1 .*\n harvest_heading .*\npage_2 /);
  assert.match(await browser.ok('grep plums'), /page_2\/.*The plums came late/);
  assert.equal(await browser.ok('extract_links --urls'), 'https://shop.test/prices');
  await browser.fails('click Prices', /can only be read/);
  await browser.ok('screenshot ./page.png; screenshot --full ./whole.png');
});

test('so does one that was downloaded, or lies on the disk, or is read by its address', async () => {
  site.routes['/export'] = (_, response) =>
    response.writeHead(200, { 'content-disposition': 'attachment; filename=report.pdf' }).end(REPORT);
  await browser.ok(`open ${site.page('<a href="/export">Export</a>')} && click Export && downloads --wait`);
  assert.equal(await browser.ok('text ~/downloads/report.pdf; cp ~/downloads/report.pdf ~/files'), TEXT);
  assert.equal(
    await browser.ok('grep came ./report.pdf | wc -l; text ./report.pdf/page_2 | tail -n 1'),
    '2\nThe plums came late.',
  );
  assert.match(await browser.ok('outline ~/files/report.pdf'), /~\/files\/report\.pdf\/page_2 /);
  assert.match(
    await browser.ok(`read ${site.url}/export`),
    /^# Harvest\n[^]*\[Prices\]\(https:\/\/shop\.test\/prices\)/,
  );
  assert.equal(await browser.ok(`open file://${browser.home}/report.pdf >/dev/null; text`, '--allow-any-scheme'), TEXT);
  await browser.fails('sed -i s/a/b/ ./report.pdf', /would spoil it/);
});

test('a scanned, locked or damaged PDF says which it is', async () => {
  for (const [bytes, cause] of [
    [scannedPdf(), /scanned/],
    [lockedPdf(), /password/],
    [REPORT.subarray(0, 200), /damaged/],
  ]) {
    await save('odd.pdf', bytes);
    await browser.fails('text ./odd.pdf', cause);
  }
});

test('a workbook reads as tables', async () => {
  const orders = [['Orders'], ['Item', 'Due', 'Price'], ['Tea', new Date('2026-03-01'), 4.5]];
  await save(
    'book.xlsx',
    xlsx({
      Orders: orders,
      Notes: [
        ['Who', 'What'],
        ['Ann', '=1'],
      ],
    }),
  );
  assert.equal(await browser.ok('csv ./book.xlsx --sheet orders'), '{"Item":"Tea","Due":"2026-03-01","Price":"4.5"}');
  await browser.fails('csv ./book.xlsx', /Orders, Notes.*--sheet/);
  assert.equal(await browser.ok('extract_table ./book.xlsx/notes --format csv'), "Who,What\nAnn,'=1");
  assert.match(await browser.ok('cat ./book.xlsx'), /Tea\t2026-03-01\t4\.5/);
});
