// Audits, pictures compared, the clipboard, and objects in the console.

import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { crc32 } from 'node:zlib';
import { useBrowser } from '../support/browser.js';

const { browser, site } = useBrowser();
const visit = (html) => browser.ok(`navigate ${site.page(html)}`);
const json = async (line, ...flags) => JSON.parse(await browser.ok(`${line} --json`, ...flags));
const js = (code) => browser.ok(`js -b ${btoa(code)}`);
const file = (name) => join(browser.home, name);

test('an audit names each flaw by a ref, in frames and shadow roots too', async () => {
  const picture = (id) => `<img id="${id}" width="20" height="20" src="/missing.png">`;
  const shadow = (mode) => `<div><template shadowrootmode="${mode}">${picture(mode)}</template></div>`;
  const framed = site.otherPage(`${picture('framed')}<iframe title="Inner" srcdoc='${picture('nested')}'></iframe>`);
  await visit(`<title>Flaws</title><main><h1>One</h1><h3>Three</h3>${picture('top')}${shadow('open')}${shadow('closed')}
    <iframe title="Other" src="${framed}"></iframe><p id="axe" style="color: #ddd">Faint words</p>
    <form><input type="password" value="hunter22"><input type="password" value="hunter33"></form></main>`);
  const audit = await json('a11y');
  const nodes = (rule, { violations } = audit) => violations.find(({ id }) => id === rule)?.nodes ?? [];
  const read = async (attribute, targets) =>
    (await browser.ok(targets.map((target) => `get attr '${target}' ${attribute}`).join('; '))).split('\n');
  const ids = ['top', 'open', 'closed', 'framed', 'nested'];
  for (const key of ['ref', 'path'])
    assert.deepEqual(
      await read(
        'id',
        nodes('image-alt').map((it) => it[key]),
      ),
      ids,
    );
  assert.deepEqual(
    nodes('image-alt').map(({ target }) => target.length),
    [1, 1, 1, 2, 3],
  );
  assert.deepEqual(await read('id', [nodes('color-contrast')[0].ref]), ['axe']);
  assert.deepEqual([nodes('label').length, nodes('heading-order').map(({ html }) => html)], [2, ['<h3>Three</h3>']]);
  assert.doesNotMatch(JSON.stringify(audit), /hunter/);
  assert.equal(await js('typeof domshellAxe + typeof axe.run'), 'undefinedundefined');

  assert.match(
    await browser.ok('a11y -n 1'),
    /^\[critical\] image-alt: .* \(5 nodes\)\n.*\n {2}- @e\d+ main\/.*\n.*4 more/m,
  );
  assert.deepEqual(
    (await json('a11y --tags cat.color')).violations.map(({ id }) => id),
    ['color-contrast'],
  );
  assert.equal(nodes('image-alt', await json('a11y --selector css=#framed')).length, 1);
  const fenced = await json('a11y', '--domains', 'localhost');
  assert.deepEqual([nodes('image-alt', fenced).length, fenced.skippedFrames.length], [3, 1]);
  await browser.fails('a11y --tags wcag9', /no rule has the tag "wcag9"/);
  assert.match(await browser.ok(`open 'data:text/html,<button></button>'; a11y`, '--allow-any-scheme'), /button-name/);
});

test('a screenshot is compared with a baseline, pixel by pixel', async () => {
  await visit(
    '<body style="margin: 0"><div id="box" style="margin: 30px; width: 20px; height: 10px; background: #000">',
  );
  await browser.ok('screenshot base.png; screenshot css=#box box.png');
  const same = await json('diff screenshot --baseline base.png');
  assert.deepEqual([same.match, same.differentPixels, same.diffPath], [true, 0, null]);
  await js(`box.style.background = '#111'`);
  assert.equal((await json('diff screenshot -b base.png')).match, true);
  const changed = await json('diff screenshot -b base.png -t 0.05 -o changes.png');
  assert.deepEqual([changed.differentPixels, changed.bounds], [200, { x: 30, y: 30, width: 20, height: 10 }]);
  assert.equal(changed.mismatchPercentage, 20_000 / changed.totalPixels);
  assert.match(
    await browser.ok('diff screenshot -b box.png -s css=#box -t 0'),
    /^100\.00% .* 200 of 200,.*\nSaved .*png$/,
  );
  // Only the box is red in the picture of the changes.
  await js(`box.style.background = 'red'`);
  assert.equal((await json('diff screenshot -b changes.png -t 0')).match, true);

  const png = await readFile(file('base.png'));
  const huge = Buffer.from(png);
  huge.writeUInt32BE(20_000, 16);
  huge.writeUInt32BE(20_000, 20);
  huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29);
  const damaged = { empty: '', text: 'no picture', cut: png.subarray(0, png.length / 2) };
  for (const [name, bytes] of Object.entries({ ...damaged, huge, heavy: Buffer.alloc(21 << 20) })) {
    await writeFile(file(`${name}.png`), bytes);
    const cause = { huge: /20000×20000 pixels, and the page \d+×\d+/, heavy: /larger than 20 MiB/ }[name];
    await browser.fails(`diff screenshot -b ${name}.png`, cause ?? /is damaged/);
  }
  await browser.fails('diff screenshot -b missing.png', /missing\.png.*makes a baseline/);
  await browser.fails('diff screenshot -b base.png -o ./base.png', /overwrite the baseline/);
  await browser.fails('diff screenshot -b base.png -t 2', /from 0 to 1/);
});

test('the clipboard is written, copied to and pasted from, and only the sensitive tier reads it', async () => {
  const held = async () => (await json('clipboard read', '--allow-sensitive')).text;
  await visit('<textarea aria-label="Notes"></textarea><input aria-label="Name" value="Ann"><button>Idle</button>');
  assert.deepEqual(await json(`clipboard write '-茶\n  for two'`), { written: '-茶\n  for two' });
  assert.equal(await held(), '-茶\n  for two');
  assert.equal((await browser.sh('clipboard read')).status, 126);
  assert.doesNotMatch(await browser.ok('focus Notes; clipboard paste'), /for two/);
  assert.equal(await browser.ok('get value Notes'), '-茶\n  for two');
  assert.doesNotMatch(await browser.ok('history'), /for two/);
  await browser.fails('focus Idle; clipboard paste', /nothing on the page took the paste/);
  await browser.fails('clipboard copy', /nothing was copied/);
  await browser.ok('focus Name; press Control+a; clipboard copy');
  assert.equal((await json('clipboard copy')).copied, true);
  assert.equal(await held(), 'Ann');
  await browser.ok('echo piped | clipboard write');
  assert.equal(await held(), 'piped');
  await browser.fails(`clipboard write ''; clipboard paste`, /is empty/);
});

test('the console shows what is inside objects, runs no getter, and marks each new page', async () => {
  await browser.ok('open about:blank');
  await visit(`<script>touched = 0;
    const loop = { get lazy() { return ++touched } }; loop.self = loop;
    console.log({ order: { lines: [{ tea: 'Assam', tags: new Set(['new']) }], user: { password: 'hunter22' } } });
    console.log(loop, { spy: new Proxy({ a: 1 }, { ownKeys: () => [String(++touched)] }) }, { all: Array(1e5).fill(0) });
  </script>`);
  const order = '[log] {order: {lines: [{tea: "Assam", tags: Set(1) ["new"]}], user: {password: ***}}}';
  const [first, second] = (await browser.ok('console')).split('\n');
  assert.equal(first, order);
  assert.match(second, /^\[log\] \{lazy: \(getter\), self: \{lazy.*self: Object\}+ \{spy: .*\{all: \[(0, ){100}…\]\}$/);
  assert.equal(await js('touched'), '0');
  assert.match(await browser.ok('console', '--allow-sensitive'), /password: "hunter22"/);

  await browser.ok('console --clear');
  await js('const state = { step: 1, inner: { a: [1] } }; console.log(state); state.step = 2');
  const next = site.page('<script>console.log("second")</script>');
  await browser.ok(`navigate '${next}?token=abc'`);
  const lines = ['[log] {step: 1, inner: {a: [1]}}', `[navigated] ${next}?token=***`, '[log] second'];
  assert.equal(await browser.ok('console'), lines.join('\n'));
  const { messages, navigations } = await json('console');
  assert.deepEqual(Object.keys(messages[1]), ['type', 'text', 'url', 'line', 'time']);
  assert.deepEqual([messages.length, navigations.map(({ before }) => before)], [2, [1]]);
});
