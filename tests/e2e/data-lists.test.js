// `--follow`, and lists that draw only what is in view, without the help of any library.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually, useBrowser } from '../support/browser.js';

const { browser, site } = useBrowser();

const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);
const rowsOf = (numbers) => numbers.map((number) => `<tr><td>Seed ${number}<td>${number % 2}`).join('');
const table = (numbers) => `<table><thead><tr><th>Name<th>Odd<tbody>${rowsOf(numbers)}</table>`;
const csvOf = (numbers) => ['Name,Odd', ...numbers.map((number) => `Seed ${number},${number % 2}`)].join('\n');

/** Pages of five rows. `pager` makes each one's pager, and `answer` may stand in for a page. */
function paged(path, pager, answer = () => false) {
  site.routes[path] = (request, response) => {
    const page = Number(new URL(request.url, site.url).searchParams.get('p') ?? 1);
    if (answer(page, response)) return;
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(`<!doctype html><main>${table(range(page * 5 - 5, page * 5))}${pager(page)}</main>`);
  };
  return browser.ok(`navigate ${site.url}${path}`);
}
const upTo = (last, words) => (page) => (page < last ? `<a href="?p=${page + 1}">${words}</a>` : '');

test('pages are followed by a word in any language, or by their numbers', async () => {
  const numbers = (page) =>
    `<p class="paginator">${range(1, 4)
      .map((at) => (at === page ? `<span class="this-page">${at}</span>` : `<a href="?p=${at}">${at}</a>`))
      .join(' ')}</p>`;
  for (const pager of [upTo(3, '次へ'), numbers]) {
    await paged('/seeds', pager);
    const { status, stdout, stderr } = await browser.sh('extract_table --follow --format csv');
    assert.deepEqual([status, stdout], [0, `${csvOf(range(0, 15))}\n`]);
    assert.match(stderr, /15 rows from 3 pages; the pager is at its last page|15 rows from 3 pages; no control/);
  }
});

test('-n stops early, --next names the control, and a pager that goes round is left', async () => {
  await paged('/many', upTo(99, 'Next'));
  assert.equal(await browser.ok('extract_table --follow --format csv -n 9'), csvOf(range(0, 8)));
  assert.equal(site.requestCount('/many'), 2);
  await paged('/odd', (page) => `<button onclick="location.search = 'p=${(page % 3) + 1}'">Onward ho</button>`);
  assert.equal(await browser.ok("extract_table --next 'Onward ho' --format csv"), csvOf(range(0, 15)));
  await browser.fails('extract_table --follow', /--allow-write|--read-only/, '--read-only');
});

test('rows that are added by a button or by scrolling come once, twins and all', async () => {
  const adding = (
    trigger,
  ) => `<style>td { height: 90px }</style>${table(range(0, 10))}<button id="more">Load more</button>
    <script>let count = 10; const body = document.querySelector('tbody');
      const add = () => setTimeout(() => {
        for (const end = count + 10; count < end; count++) body.insertAdjacentHTML('beforeend', '<tr><td>Seed ' + (count == 20 ? 19 : count) + '<td>' + (count == 20 ? 1 : count % 2));
        if (count >= 40) more.remove();
      }, 120); ${trigger}</script>`;
  const scrolling = `more.textContent = ''; new IntersectionObserver(([seen]) => seen.isIntersecting && add()).observe(more)`;
  for (const trigger of ['more.onclick = add', scrolling]) {
    await browser.ok(`navigate ${site.page(adding(trigger))}`);
    assert.equal(
      await browser.ok('extract_table --follow --format csv'),
      csvOf(range(0, 40).map((it) => (it === 20 ? 19 : it))),
    );
    assert.equal(await browser.ok('js scrollY'), '0');
  }
});

test('a total that stays last comes once, and a longer page in the same elements comes whole', async () => {
  const growing = `${table(range(0, 4))}<button onclick="const rows = document.querySelector('tbody').rows;
    rows[3].insertAdjacentHTML('beforebegin', '${rowsOf([7, 8])}'); this.remove()">Load more</button>`;
  await browser.ok(`navigate ${site.page(growing)}`);
  assert.equal(await browser.ok('extract_table --follow --format csv'), csvOf([0, 1, 2, 7, 8, 3]));
  const reusing = `${table(range(0, 2))}<button onclick="const body = document.querySelector('tbody');
    [...body.rows].forEach((row, at) => (row.cells[0].textContent = 'Seed ' + (at + 2)));
    body.insertAdjacentHTML('beforeend', '${rowsOf([4])}'); this.disabled = true">March</button>`;
  await browser.ok(`navigate ${site.page(reusing)}`);
  assert.equal(await browser.ok('extract_table --next March --format csv'), csvOf(range(0, 5)));
});

test("a wizard's Next is not pressed", async () => {
  const form = `<form method="post" action="/order">${table(range(0, 3))}<input name="address"><button>Next</button></form>`;
  await browser.sh(`navigate ${site.page(form)} && extract_table --follow`);
  assert.equal(site.requestCount('/order'), 0);
});

test('the rows so far are kept when a page fails, or has no list', async () => {
  for (const [status, cause] of [
    [500, /HTTP 500.*10 rows so far/],
    [200, /no such list; it is "Sign in".*10 rows so far/],
  ]) {
    const breaks = (page, response) =>
      page === 3 && response.writeHead(status, { 'content-type': 'text/html' }).end('<title>Sign in</title>No');
    await paged('/breaks', upTo(9, 'Next'), breaks);
    await browser.fails('extract_table --follow --format csv > ./kept.csv', cause);
    assert.equal(await readFile(join(browser.home, 'kept.csv'), 'utf8'), `${csvOf(range(0, 10))}\n`);
  }
});

test('Ctrl-C keeps them too', async () => {
  await paged('/hangs', upTo(9, 'Next'), (page) => page === 3);
  const running = browser.sh('extract_table --follow --format csv > ./stopped.csv');
  await eventually(() => site.requestCount('/hangs') === 3);
  running.child.kill('SIGINT');
  const { status, stderr } = await running;
  assert.deepEqual([status, /stopped after 10 rows/.test(stderr)], [130, true], stderr);
  assert.equal(await readFile(join(browser.home, 'stopped.csv'), 'utf8'), `${csvOf(range(0, 10))}\n`);
  await browser.ok('open');
});

/** A table that keeps ten `tr` elements and moves them round. `text` gives a cell's text, or nothing while it loads. */
const recycling = (
  count,
  text,
) => `<style>#pane { height: 200px; overflow: auto } tr { position: absolute; height: 25px }</style>
  <div id="pane"><table style="position: relative; display: block; height: ${count * 25}px">${'<tr><td><td>'.repeat(10)}</table></div>
  <script>const text = ${text};
    const draw = () => { const first = Math.min(Math.floor(pane.scrollTop / 25), ${count} - 10);
      for (let at = first; at < first + 10; at++) { const row = document.querySelectorAll('tr')[at % 10];
        row.style.top = at * 25 + 'px'; [...row.cells].forEach((cell, column) => (cell.textContent = text(at, column) ?? 'Loading…')); } };
    pane.onscroll = draw; draw()</script>`;

test('reused rows that have no numbers come in order, and rows that are alike all count', async () => {
  const text = (at, column) => (at > 20 && at < 24 ? 'same' : `${at}:${column}`);
  await browser.ok(`navigate ${site.page(recycling(60, text))}; scroll down 130px '#pane'`);
  const line = (at) => `${text(at, 0)},${text(at, 1)}`;
  assert.equal(await browser.ok('extract_table --format csv'), range(0, 60).map(line).join('\n'));
  assert.equal(await browser.ok('extract_table --format csv --visible'), range(5, 15).map(line).join('\n'));
  await browser.fails('extract_table', /about 60 rows/, '--read-only');
});

test('a first page that is still loading is waited for, also in a tab that does not draw', async () => {
  const filling = (placeholder, when) => `<div>${table([]).replace('<tbody>', `<tbody>${placeholder}`)}</div>
    <script>${when}(() => (document.querySelector('tbody').innerHTML = '${rowsOf([0, 1])}'), 600)</script>`;
  await browser.ok(`navigate ${site.page(filling('<tr><td colspan="2">Loading...', 'setTimeout'))}`);
  assert.equal(await browser.ok('extract_table --format csv'), csvOf([0, 1]));
  const line = `open ${site.page(filling('', 'requestAnimationFrame'))} >/dev/null; extract_table --format csv`;
  assert.equal(await browser.ok(line, '--session', 'behind'), csvOf([0, 1]));
});

test('that there are more pages is said, wherever the rows go', async () => {
  await paged('/seeds', upTo(3, 'Next'));
  assert.match((await browser.sh('extract_table > rows.md')).stderr, /more pages; --follow/);
});

test('placeholders are waited out', async () => {
  const late =
    '(at) => (at < 30 || window.came ? at : void (window.asked ??= setTimeout(() => ((came = true), draw()), 500)))';
  await browser.ok(`navigate ${site.page(recycling(50, late))}`);
  assert.equal(
    await browser.ok('extract_table --format csv'),
    range(0, 50)
      .map((at) => `${at},${at}`)
      .join('\n'),
  );
});

test('a list that keeps its old rows while it asks a slow server is not taken for whole', async () => {
  site.routes['/slow-rows'] = (_, response) => setTimeout(() => response.end(), 1400);
  const page = `<style>td { height: 25px; padding: 0 }</style><div id="pane" style="height: 200px; overflow: auto">
    <div style="height: 400px"><table style="border-spacing: 0; position: relative"><tbody></table></div></div>
    <script>const draw = (first) => { const table = document.querySelector('table'); table.style.top = first * 25 + 'px';
      table.tBodies[0].innerHTML = Array.from({ length: 10 }, (_, at) => '<tr><td>' + (first + at)).join(''); };
      pane.onscroll = async () => { await fetch('/slow-rows'); draw(Math.min(Math.floor(pane.scrollTop / 25), 6)); }; draw(0)</script>`;
  await browser.ok(`navigate ${site.page(page)}`);
  assert.equal(await browser.ok('extract_table --format csv'), range(0, 16).join('\n'));
});

test('columns that have no numbers are lined up by their places', async () => {
  const page = `<style>#pane { width: 400px; overflow: auto } td, th { position: absolute; width: 100px; padding: 0 } tr { display: block; height: 25px }</style>
    <div id="pane"><table style="position: relative; display: block; width: 1500px"><tr><tr><tr></table></div>
    <script>const draw = () => document.querySelectorAll('tr').forEach((row, at) => { const first = Math.min(Math.floor(pane.scrollLeft / 100), 10);
      row.innerHTML = [0, 1, 2, 3, 4].map((step) => '<t' + (at ? 'd' : 'h') + ' style="left:' + (first + step) * 100 + 'px">' + at + ':' + (first + step)).join(''); });
      pane.onscroll = draw; draw()</script>`;
  await browser.ok(`navigate ${site.page(page)}`);
  const line = (at) =>
    range(0, 15)
      .map((column) => `${at}:${column}`)
      .join();
  assert.equal(await browser.ok('extract_table --format csv'), range(0, 3).map(line).join('\n'));
});

test('empty room around an ordinary table is not taken for more rows', async () => {
  const gap = (pixels) => `<div style="height: ${pixels}px"></div>`;
  for (const [page, count, ...flags] of [
    [
      `<div style="height: 300px; overflow: auto"><h1>Seeds</h1>${table(range(0, 80))}${gap(40)}</div>`,
      80,
      '--read-only',
    ],
    [
      `<body style="margin: 0; padding: 24px"><h1>Seeds</h1>${'<p>All that we have.'.repeat(9)}${table(range(0, 80))}${'<p>Write to us.'.repeat(9)}`,
      80,
      '--read-only',
    ],
    [table(range(0, 80)) + gap(3000), 80, '--read-only'],
    [`<div style="min-height: 3000px">${table(range(0, 8))}</div>`, 8, '--read-only'],
    [`<div style="min-height: 9000px">${table(range(0, 80))}</div>`, 80],
  ]) {
    await browser.ok(`navigate ${site.page(page)}`);
    assert.equal(await browser.ok('extract_table --format csv', ...flags), csvOf(range(0, count)), page);
  }
});

test('fields take just what they name, guarded for a spreadsheet', async () => {
  const card = (name, more) => `<li class="c" data-sku="${name.length}"><h3>${name}</h3>${more}</li>`;
  await browser.ok(
    `navigate ${site.page(`<ul>${card('=1+1', '<s class="p">9</s> <b class="p">4</b>')}${card('Kale', '')}${card('Chard', '<b class="p">2</b>')}</ul>`)}`,
  );
  assert.equal(
    await browser.ok('extract_records name=h3 price=.p sku=@data-sku --format csv'),
    "name,price,sku\n'=1+1,4,4\nKale,,4\nChard,2,5",
  );
  await browser.fails('extract_records name=h4', /name=h4 matches nothing/);
  await browser.fails(
    `navigate ${site.page('<nav><a href="/a">Home</a> <a href="/b">Shop</a> <a href="/c">Help</a></nav><p>Alone')}; extract_records`,
    /no list of repeated things/,
  );
});
