// `expect` on real pages, and what a failed script leaves behind.

import assert from 'node:assert/strict';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';

const { browser, site } = useBrowser();
const visit = (html) => browser.ok(`navigate ${site.page(html)}`);
const example = () => browser.ok(`navigate ${site.url}/example.html`);

/** Each claim must fail at its first look, with a message that matches. */
async function refuted(claims, ...flags) {
  for (const [claim, cause] of claims) await browser.fails(`expect --timeout 0 ${claim}`, cause, ...flags);
}

test('it waits for what is late, in a background tab too', async () => {
  const late = site.page(`<ul><li>One</ul><p id=busy>Working</p><input aria-label=Total><button disabled>Next</button>
    <label><input type=checkbox>Done</label>
    <script>function go() { setTimeout(() => {
      document.querySelector('ul').innerHTML += '<li>Two'; busy.remove(); history.pushState(0, '', '/done');
      const [total, done] = document.querySelectorAll('input');
      total.value = -5; done.checked = true; document.querySelector('button').disabled = false;
    }, 300) }</script>`);
  const claims = ['count css=li 2', 'text Two', 'not text Working', 'not visible Working', 'value Total -5'];
  claims.push('checked Done', 'enabled Next', "url '**/done'");
  await browser.ok(`open ${late}; (open ${site.url}/example.html)`);
  await refuted(claims.map((claim) => [claim, /^expect: expected .*, but /]));
  await browser.ok(`set -e; js 'go()'; ${claims.map((claim) => `expect ${claim}`).join('; ')}`);
});

test('a failure says what was expected and what was there', async () => {
  await example();
  await browser.ok(`set -e; expect text 6.00 --in Japan; expect not text 6.00 --in India; expect title 'harbour tea'
    expect unchecked 'Gift wrap'; expect --not disabled Send; expect hidden Spinner; expect count css=.none 0
    expect text contentinfo 'Open daily' --exact; expect text Zoom`);
  await refuted([
    ['count css=tr 2', /expected the count of css=tr to be 2, but it is 4/],
    ["text 'Open dayly'", /expected the page to show "Open dayly", but .*"Open daily"/],
    ['text 6 --in Japan', /but it shows "Sencha Japan 6.00"/],
    ['text contentinfo Open --exact', /but it shows "Open daily"/],
    ['value Tea Oolong', /expected Tea to hold "Oolong", but it holds "Assam"/],
    ['not checked Newsletter', /expected Newsletter to be unchecked, but it is checked/],
    ['count css=tr many', /not a count/],
    ["text ''", /is empty/],
  ]);
  await browser.fails(':\nexpect value Name Ann --timeout 0', /stopped at line 2: expect value Name Ann/);
  const { status, stdout } = await browser.sh('expect count css=tr 2 --timeout 0', '--json');
  const { ok, expected, actual } = JSON.parse(stdout);
  assert.deepEqual([status, ok, expected, actual], [1, false, 2, 4]);
});

test('nothing passes for lack of sight', async () => {
  await visit(`<main><button>Edit</button><button>Edit</button><input aria-label=Name value=Ann>
    <p style="opacity: 0">Saved</p><p>Unsaved</p></main><iframe src="${site.otherPage('<p>Declined')}"></iframe>`);
  await refuted([
    ['text Saved', /out of sight/],
    ['text main Saved', /out of sight/],
    ['not visible Edit', /2 matches/],
    ['not checked Missing', /No such element/],
    ['not text Missing words', /No such element/],
    ['not text Name Ann', /expect value/],
    ["not visible 'css=p[['", /selector/],
    ["count 'p:frist' 0", /selector/],
    ["count 'css=p[[' 0 --in Unsaved", /selector/],
    ['not visible ~/tabs/1/main', /no open page/],
    ['not visible @e999999', /gone/],
  ]);
  const unread = ['not text Declined', 'not visible Declined', 'count Declined 0', 'no-errors'];
  const limited = ['--domains', 'localhost'];
  await refuted(
    unread.map((claim) => [claim, /could not be read/]),
    ...limited,
  );
  await browser.ok('expect not visible Declined --in css=main', ...limited);
  await browser.ok(`open ${site.url}/example.html; tab=$(pwd); close; echo $tab`);
  await refuted([['not visible "$tab/main"', /no open page/]]);
});

test('no-errors hears what came before it, or says that it cannot', async () => {
  for (const [script, cause] of [
    ['null.x', /1 error:\n {2}"Uncaught TypeError/],
    ['Promise.reject(new Error("refused"))', /refused/],
    ['console.error("logged")', /logged/],
    ['console.error("wiped"); console.clear()', /cleared its console/],
    ['console.error("lost"); for (let i = 0; i < 1100; i++) console.log(i)', /more than is kept/],
  ]) {
    await browser.fails(`open ${site.page(`<p>Hi<script>${script}</script>`)}; expect no-errors`, cause);
  }
  await browser.fails(`navigate ${site.page('<script>null.x</script>')}; expect no-errors`, /TypeError/);
  await browser.ok(`navigate ${site.page('<script>console.warn("only"); console.clear()</script>')}; expect no-errors`);
});

test('a secret is neither shown nor open to guesses', async (t) => {
  await visit('<input type=password aria-label=Password value=hunter2>');
  const [right, wrong] = [
    await browser.sh('expect value Password hunter2'),
    await browser.sh('expect value Password x'),
  ];
  assert.deepEqual([right, right.status], [wrong, 126]);
  const client = await connectStdio(t, browser, ['mcp', '--allow-all']);
  const said = [
    await client.run('expect value Password hunter2'),
    await client.fails('expect value Password hunter3 --timeout 0 --json', /something else/),
    await client.fails('expect value Pasword hunter2 --timeout 0', /No such element/),
    await client.run('history'),
    await readFile(join(browser.home, 'audit.log'), 'utf8'),
  ];
  assert.doesNotMatch(said.join('\n'), /hunter/);
  await browser.ok(`navigate '${site.url}/example.html?token=abc123'`);
  assert.doesNotMatch(await browser.fails('expect url elsewhere --timeout 0', /token=\*\*\*/, '--json'), /abc123/);
  await refuted([['not url token=abc', /never compared/]]);
});

test('in an MCP call it guards what follows, and leaves a chain whole', async (t) => {
  const client = await connectStdio(t, browser, ['mcp', '--allow-write']);
  const open = `navigate ${site.url}/example.html`;
  const steps = (middle) => client.run(`${open} && ${middle} && click Send`);
  await client.run(open);
  const checked = await steps('expect enabled Send');
  const withoutRefs = (text) => text.replace(/@e\d+/g, '');
  assert.equal(withoutRefs(checked.replace('✓ Send is enabled\n', '')), withoutRefs(await steps('true')));
  const stopped = await client.fails(
    `${open}\nexpect count css=tr 2 --timeout 0\nclick Send`,
    /stopped at line 2: expect/,
  );
  assert.doesNotMatch(stopped, /Thank you/);
});

test('--on-failure saves the page where the script stopped', async () => {
  const [first, second] = [site.page('<h1>Fine</h1>'), site.page('<h1>Broken</h1>')];
  const job = `\uFEFF#!/usr/bin/env domshell\nset -e\n\nnavigate ${first}\necho ${second} | while read url; do
    open $url\n  [ 1 = 2 ] || (exit 7)\ndone\n`;
  await writeFile(join(browser.home, 'job.sh'), job.replaceAll('\n', '\r\n'));
  const saved = (name) => readFile(join(browser.home, 'out/new', name), 'latin1');
  for (const number of [1, 2]) {
    const { status, stderr } = await browser.call(['--on-failure', 'out/new', './job.sh']);
    assert.equal(status, 7);
    assert.match(stderr, new RegExp(`stopped at line 7: \\(exit 7\\)\n.*saved /.*failure-${number}/screenshot.png\n`));
    assert.match(await saved(`failure-${number}/screenshot.png`), /^.PNG/);
    assert.match(await saved(`failure-${number}/snapshot.txt`), /^URL: +http.*Broken/s);
  }
  await browser.ok('true', '--on-failure', 'out/new');
  assert.deepEqual(await readdir(join(browser.home, 'out/new')), ['failure-1', 'failure-2']);
  await browser.fails('echo ran', /job.sh is a file/, '--on-failure', 'job.sh/in');

  await example();
  await browser.fails('click Clear; expect text Cleared', /no screenshot: a confirm dialog/, '--on-failure', 'out/new');
  assert.match(await saved('failure-3/snapshot.txt'), /Clear the order\?/);
  await browser.ok('dialog dismiss');
});
