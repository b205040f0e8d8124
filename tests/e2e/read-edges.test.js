// Markup on which a reading could mislead.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useActing } from '../support/acting.js';

const { browser, show } = useActing();

test('a snapshot keeps each cell under its header', async () => {
  await show(`<table><tr><th>A<th>B<th>C<tr><td rowspan="2">1<td>2<td>3<tr><td>4<td>5
    <tr><td aria-hidden="true">→<td>6<td>7<tr><td colspan="2">8<td>9</table>`);
  const rows = (await browser.ok('snapshot')).split('\n').slice(1);
  assert.deepEqual(
    rows.map((row) =>
      row
        .split('|')
        .map((cell) => cell.trim())
        .join(),
    ),
    ['A,B,C', '1,2,3', ',4,5', ',6,7', '8,,9'],
  );
});

test('a table with no headers has an index', async () => {
  await show('<table><tr><td>Name<td>Ann<tr><td>Age<td>3</table>');
  assert.equal(await browser.ok("extract_table 'table[0]' --format csv"), 'Name,Ann\nAge,3');
});

test('raised digits do not run into the number before them', async () => {
  await show('<p>2<sup>10</sup> on the 1<sup>st</sup>, <b>bold <i>it</i></b></p>');
  for (const command of ['text', 'snapshot']) assert.equal(await browser.ok(command), '2^10 on the 1st, bold it');
  assert.equal(await browser.ok('text --md'), '2<sup>10</sup> on the 1<sup>st</sup>, **bold *it***');
});

test('a label that holds the control which labels another is said once', async () => {
  await show('<label>Agree <input type="checkbox" id="c"></label><button id="z" aria-labelledby="z c">Info</button>');
  assert.equal(await browser.ok("get label '#z'"), 'Info Agree');
});

test('a masked textarea is as secret as a password', async () => {
  await show('<textarea aria-label="Key" style="-webkit-text-security:disc">hunter2</textarea>');
  assert.doesNotMatch(await browser.ok('snapshot; text --all; cat key_input; get html css=body'), /hunter2/);
  await browser.fails('get value key_input', /--allow-sensitive/);
});

test("an editor's value keeps its lines", async () => {
  await show('<div contenteditable aria-label="Note"><div>a</div><div>b</div></div>');
  assert.equal(await browser.ok('get value note_input'), 'a\nb');
});

test('what is folded away or hidden is attached, but not visible', async () => {
  await show('<div style="height:0;overflow:hidden"><a href="#x">Saved</a></div><button hidden id="h"></button>');
  assert.equal(await browser.ok('is hidden saved_link'), 'true');
  for (const what of ['--text Saved', 'saved_link', "'#h' --state detached"]) {
    await browser.fails(`wait ${what} --timeout 0.1`, /gave up/);
  }
  await browser.ok("wait '#h' --state attached && wait saved_link --state hidden");
});

test('a bare glob finds files where no element matches', async () => {
  await show('<p>Tea</p>');
  assert.equal(await browser.ok('echo a > one.csv; echo b > two.csv; cat *.csv'), 'a\nb');
});

test('the article of a page that shows nothing is what it hides, or keeps for browsers without scripts', async () => {
  const words = 'The pears came in early this year, and the plums late. '.repeat(20).trim();
  for (const body of [`<noscript><p>${words}</p></noscript>`, `<body style="visibility: hidden"><p>${words}`]) {
    await show(`<body>${body}`);
    assert.equal(await browser.ok('text --article'), words);
  }
});
