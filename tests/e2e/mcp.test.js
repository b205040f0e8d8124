// The MCP server on stdio, through the official TypeScript client.

import assert from 'node:assert/strict';
import { mkdir, readFile, stat, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { encode } from 'gpt-tokenizer';
import { Browser, useBrowser } from '../support/browser.js';
import { assertCancellable, connectStdio } from '../support/mcp.js';

const { browser, site } = useBrowser();
const WRITE = ['mcp', '--allow-write'];
const toolNames = async (client) => (await client.listTools()).tools.map((tool) => tool.name.replace('domshell_', ''));

test('with no browser, tools are listed and a call says what to run', async (t) => {
  const nothing = await new Browser().prepare();
  t.after(() => nothing.dispose());
  const client = await connectStdio(t, nothing, ['mcp']);
  assert.equal(client.getServerVersion().name, 'domshell');
  assert.deepEqual(await toolNames(client), ['execute', 'about']);
  await client.fails('tabs', /^Error: no browser is connected.*domshell launch/);
  assert.equal(JSON.parse(await client.ok('about')).extension_bridged, false);
});

test('the tool list and the instructions cost at most 800 tokens', async (t) => {
  for (const args of [['mcp'], WRITE]) {
    const client = await connectStdio(t, browser, args);
    const tokens = encode(JSON.stringify(await client.listTools()) + client.getInstructions()).length;
    t.diagnostic(`${args.join(' ')}: ${tokens} tokens`);
    assert.ok(tokens <= 800, `${tokens} tokens`);
  }
});

test('--granular and --tools list more tools, with honest annotations', async (t) => {
  const { tools } = await (await connectStdio(t, browser, [...WRITE, '--granular'])).listTools();
  assert.equal(tools.length, 42);
  const hints = (name) => tools.find((tool) => tool.name === `domshell_${name}`).annotations;
  for (const name of ['execute', 'click', 'eval', 'submit', 'each', 'close']) {
    assert.deepEqual(hints(name), { readOnlyHint: false, destructiveHint: true }, name);
  }
  assert.deepEqual(hints('open'), { readOnlyHint: false, destructiveHint: false });
  assert.deepEqual(hints('ls'), { readOnlyHint: true });
  const profiled = await toolNames(await connectStdio(t, browser, ['mcp', '--tools', 'network,react']));
  assert.deepEqual(profiled.sort(), ['about', 'execute', 'network', 'pushstate', 'react', 'set', 'vitals']);
});

test('it starts read-only, and a refusal names the flag', async (t) => {
  const client = await connectStdio(t, browser, ['mcp']);
  await client.fails(`open ${site.url}/refused`, /--allow-write/);
  assert.match((await client.tool('open', { url: `${site.url}/refused` })).text, /--allow-write/);
  assert.equal(site.requestCount('/refused'), 0);
  assert.equal(JSON.parse(await client.ok('about')).extension_bridged, true);
});

test('a reply ends with its lane, which outlives the connection', async (t) => {
  const first = await connectStdio(t, browser, WRITE);
  assert.equal(await first.ok('execute', { command: 'echo hi' }), 'hi\n\n[lane: shared]');
  const initial_url = site.page('<title>Mine</title>');
  const made = await first.ok('execute', { command: 'x=kept', group_id: 'new', initial_url, group_name: 'job' });
  const [, group_id] = made.match(/\[lane: (\d+)\]$/);
  await first.close();
  const second = await connectStdio(t, browser, WRITE, { name: 'another' });
  assert.equal(await second.run('echo $x; get title', { group_id }), 'kept\nMine');
  assert.doesNotMatch(await second.fails('pwd', /^Error: no lane '999'/, { group_id: '999' }), /\[lane:/);
});

test('clients that are connected at once do not move each other', async (t) => {
  const clients = await Promise.all([1, 2].map(() => connectStdio(t, browser, WRITE)));
  for (const [index, client] of clients.entries()) await client.run(`open ${site.page(`<title>${index}</title>`)}`);
  assert.deepEqual(await Promise.all(clients.map((client) => client.run('get title'))), ['0', '1']);
});

test('a tool argument is one word, and a bad one is named', async (t) => {
  const client = await connectStdio(t, browser, WRITE);
  await client.ok('open', { url: site.page('<input aria-label=Note>') });
  await client.ok('type', { path: 'note_input', text: `--help "$(close)"; 'a' | b` });
  assert.equal(await client.ok('js', { code: 'document.querySelector("input").value' }), `--help "$(close)"; 'a' | b`);
  assert.equal(await client.ok('eval', { expression: '-1 + 3' }), '2');
  await client.fails('pwd', /unknown argument 'groupId'/, { groupId: '1' });
  await assert.rejects(client.tool('absent'), /no tool 'domshell_absent'/);
});

test('a failed action stops the later lines, and an empty search does not', async (t) => {
  const client = await connectStdio(t, browser, WRITE);
  await client.run(`open ${site.page('<p>Text</p>')}`);
  assert.doesNotMatch(await client.fails('click absent_btn\necho $((40 + 2))', /skipped/i), /^42$/m);
  assert.match(await client.run('find absent\necho $((40 + 2))'), /^42$/m);
});

test('a long reply is cut, and says how to read on', async (t) => {
  const client = await connectStdio(t, browser, ['mcp']);
  const reply = await client.run('seq 20000');
  assert.ok(reply.length < 24_500);
  const [, last, wayOn] = reply.match(/(\d+)\n\[cut .*`(.*)`/);
  assert.equal(parseInt(await client.run(wayOn)), Number(last) + 1);
  const uncut = await connectStdio(t, browser, ['mcp', '--max-output', '0', '--content-boundaries']);
  assert.match(await uncut.run('seq 20000'), /^--- UNTRUSTED[^]*\n20000\n--- END UNTRUSTED/);
});

test('a screenshot is an image', async (t) => {
  const client = await connectStdio(t, browser, WRITE);
  await client.run(`open ${site.page('<h1>Picture</h1>')}`);
  for (const result of [await client.tool('screenshot'), await client.tool('execute', { command: 'screenshot' })]) {
    const image = result.content.find((item) => item.type === 'image');
    assert.equal(Buffer.from(image.data, 'base64').toString('latin1', 1, 4), 'PNG');
  }
});

test('a long wait reports progress, and cancelling it stops what would follow', async (t) => {
  const client = await connectStdio(t, browser, WRITE);
  await assertCancellable(client, site);
});

test('files are touched only under --files', async (t) => {
  const folder = join(browser.home, 'files');
  await mkdir(folder);
  await writeFile(join(browser.home, 'outside.png'), 'old');
  await symlink(join(browser.home, 'outside.png'), join(folder, 'link.png'));
  const unconfined = await connectStdio(t, browser, WRITE);
  await unconfined.run(`open ${site.page('<h1>Picture</h1>')}`);
  await unconfined.fails('screenshot outside.png', /--files/);
  await unconfined.close();

  const confined = await connectStdio(t, browser, [...WRITE, '--files', folder]);
  for (const path of ['../outside.png', 'link.png']) await confined.fails(`screenshot ${path}`, /--files/);
  await confined.run('screenshot inside.png');
  assert.ok((await stat(join(folder, 'inside.png'))).size > 100);
  assert.equal(await readFile(join(browser.home, 'outside.png'), 'utf8'), 'old');
});

test('the audit log is private, and a client cannot forge a line in it', async (t) => {
  const path = join(browser.home, 'mine.log');
  const client = await connectStdio(t, browser, [...WRITE, '--log-file', path], { name: 'a\n[forged] name' });
  await client.run(`open ${site.page('<p>Logged</p>')}`);
  await client.run("echo 'one\n[forged] two'");
  const log = await readFile(path, 'utf8');
  assert.match(log, /^\[[\d-]+T[\d:.]+Z\] \[NAV\] EXECUTE: open /m);
  for (const line of log.trimEnd().split('\n')) assert.match(line, /^\[\d{4}-/);
  assert.equal((await stat(path)).mode & 0o777, 0o600);
});
