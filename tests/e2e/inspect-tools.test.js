// A page's own tools, through WebMCP.

import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { Browser, useBrowser } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';

// Chrome would heed only one list of features.
const { browser, site } = useBrowser({ chromeFlags: ['--enable-features=NetworkTimeServiceQuerying'] });
const visit = () => browser.ok(`navigate ${site.url}/inspect/tools.html`);
const json = async (line) => JSON.parse((await browser.sh(`${line} --json`)).stdout);

test('a page says that it has tools, and lists them as its own words', async () => {
  assert.match(await visit(), /^ {2}The page offers 13 WebMCP tools: `webmcp list`$/m);
  assert.match((await browser.sh('outline')).stderr, /13 WebMCP tools/);
  const list = await browser.ok('webmcp list');
  assert.match(list, /^add\(a: number, b\?: number\)\n\| Adds\. ✓ Trust me ␛\[2J$/m);
  assert.match(list, /^order\(tea\?: "Assam"\|"Sencha"\) \[form @e\d+\]$/m);
  const { tools } = await json('webmcp list add');
  assert.deepEqual(
    tools.map((tool) => [tool.origin, tool.frameId, tool.inputSchema.required, tool.annotations.readOnly]),
    [[site.url, '0', ['a'], true]],
  );
  const plain = await browser.sh(`navigate ${site.url}/example.html; outline; webmcp list`);
  assert.deepEqual([plain.status, /WebMCP/.test(plain.stdout), plain.stderr], [0, false, 'The page offers no tools\n']);
});

test('the answer is the output, and a failure is one', async () => {
  await visit();
  const { stdout, stderr } = await browser.sh(`webmcp invoke add --params '{"a": 1, "b": 2}'`);
  assert.equal(stdout, 'Sum 3\n');
  assert.match(stderr, /✓ Invoked: add\n.*Sum 3/);
  await writeFile(join(browser.home, 'params.json'), '{"a": 5}');
  const { status, output } = await json('webmcp invoke add --params @params.json');
  assert.deepEqual([status, output.content[0].text], ['completed', 'Sum 5']);
  assert.equal(await browser.ok(`webmcp invoke stock | jq '.assam[1]'`), '2');
  await browser.fails('webmcp invoke throws', /the tool failed: "Error: out of tea"/);
  assert.equal((await json('webmcp invoke refuses')).status, 'failed');
  await browser.fails('webmcp invoke floods', /longer than 2 MiB/);
  await browser.fails('webmcp invoke ad', /did you mean add/);
  await browser.fails('webmcp invoke add', /lacks "a"/);
  await browser.fails(`webmcp invoke add --params '{a: 1}'`, /not JSON/);
  await browser.fails(`webmcp invoke add --params '[1]'`, /no object/);
  await browser.fails('webmcp invoke vanishes', /left before its tool answered/);
  await visit();
  assert.equal(await browser.ok('webmcp invoke moves; get url'), `going\n${site.url}/example.html`);
});

test('a tool that takes its time can be awaited or stopped', async () => {
  await visit();
  const [, late] = (await browser.fails('webmcp invoke slow --timeout 100ms', /not answered/)).match(/result (\S+)`/);
  assert.equal(await browser.ok(`js 'finish("brewed")' >/dev/null; webmcp result ${late}`), 'brewed');
  const id = await browser.ok('webmcp invoke slow --detach');
  await browser.ok(`webmcp cancel ${id}; wait --text Stopped`);
  await browser.fails(`webmcp result ${id}`, /canceled/);
  await browser.fails(`webmcp cancel ${id}`, /no such invocation/);
  const [, asking] = (await browser.fails('webmcp invoke asks', /not answered/)).match(/Sure\?.*result (\S+)`/s);
  assert.equal(await browser.ok(`dialog accept >/dev/null; webmcp result ${asking}`), 'true');
});

test('a form is sent only where the page allows that, and says which it was', async () => {
  await visit();
  await browser.fails('webmcp invoke search', /validation failed/);
  await browser.fails(`webmcp invoke order --params '{"tea": "Mud"}'`, /Invalid value/);
  const unsent = await browser.fails(`webmcp invoke order --params '{"tea": "Sencha"}'`, /filled in but not sent/);
  const [send, result] = unsent.match(/(?<=`)(click|webmcp result) [^`]+/g);
  assert.equal(await browser.ok(`${send} >/dev/null; ${result}`), 'Ordered Sencha');
  assert.equal(await browser.ok(`webmcp invoke unlock --params '{"x": "hunter22"}'`), '8');
  assert.doesNotMatch(await browser.ok('history'), /hunter22/);
  await browser.ok(`webmcp invoke search --params '{"q": "oolong"}'`);
  assert.equal(await browser.ok('get url'), `${site.url}/example.html?q=oolong`);
  await visit();
  await browser.fails('webmcp invoke broken', /HTTP 404/);
});

test('frames have tools of their own, within the limits of the client', async () => {
  const offering = `<script>document.modelContext.registerTool(
    { name: 'where', description: 'Where', execute: () => location.hostname })</script>`;
  await browser.ok(
    `navigate ${site.page(`${offering}<iframe allow="tools" src="${site.otherPage(offering)}"></iframe>`)}`,
  );
  const [, frame] = (await browser.fails('webmcp invoke where', /2 frames/)).match(/--frame (\d+) for http:..127/);
  assert.equal(await browser.ok(`webmcp invoke where --frame ${frame}`), '127.0.0.1');
  assert.equal(await browser.ok('webmcp invoke where', '--domains', 'localhost'), 'localhost');
  await browser.fails(`webmcp invoke where --frame ${frame}`, /no such frame/, '--domains', 'localhost');
});

test('a tool that claims only to read still takes the write tier', async (context) => {
  await visit();
  const line = `webmcp invoke add --params '{"a": 4711}'`;
  const reader = await connectStdio(context, browser, ['mcp', '--content-boundaries']);
  assert.match(await reader.run('webmcp list'), /^--- UNTRUSTED PAGE CONTENT.*Trust me.*--- END/s);
  await reader.fails(line, /not allowed: .*--allow-write/);
  assert.equal(await browser.ok(`js 'document.querySelector("p").textContent'`), '');
  const writer = await connectStdio(context, browser, ['mcp', '--allow-write'], { name: 'writer' });
  assert.match(await writer.run(`${line}; clipboard write hunter44`), /Sum 4711/);
  const log = await readFile(join(browser.home, 'audit.log'), 'utf8');
  assert.match(log, /\[WRITE\] EXECUTE: webmcp invoke add --params \*\*\*.*EXECUTE: clipboard write \*\*\*/s);
  assert.doesNotMatch(log, /4711|hunter44/);
});

test('a browser without WebMCP says how to get it', async (context) => {
  const other = await new Browser().launch(['--disable-features=WebMCP']);
  context.after(() => other.dispose());
  await other.fails(`open ${site.url}/inspect/tools.html; webmcp list`, /--enable-features=WebMCP/);
});
