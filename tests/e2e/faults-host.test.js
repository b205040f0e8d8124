// Faults between a client and the engine: the call in flight ends with the cause, and the next one works.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { link, readFile, readdir, rm, stat } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { eventually, useBrowser } from '../support/browser.js';
import { connectStdio, startServer } from '../support/mcp.js';

const { browser, site } = useBrowser();
const LINUX_ONLY = { skip: process.platform !== 'linux' && 'it finds the host through /proc' };
const WRITE = ['mcp', '--allow-write'];
const CLIENT = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'raw', version: '1' } };
const rpc = (message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
const execute = (id, command) =>
  rpc({ id, method: 'tools/call', params: { name: 'domshell_execute', arguments: { command } } });

const socket = () => connect(join(browser.home, 'run/launched.sock')).on('error', () => {});

/** Of this file's own browser. */
async function hostPid() {
  const childrenOf = async (pid) => {
    const tasks = await readdir(`/proc/${pid}/task`);
    const lists = tasks.map((task) => readFile(`/proc/${pid}/task/${task}/children`, 'utf8').catch(() => ''));
    return (await Promise.all(lists)).join('').split(' ').filter(Boolean);
  };
  const session = await (await browser.puppeteer()).target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  for (const pid of await childrenOf(processInfo.find(({ type }) => type === 'browser').id)) {
    if ((await readFile(`/proc/${pid}/cmdline`, 'utf8')).endsWith('\0host\0launched\0')) return Number(pid);
  }
  assert.fail('no host is running');
}

test('the socket is private, and a malformed message ends only its own connection', async () => {
  assert.equal((await stat(join(browser.home, 'run'))).mode & 0o777, 0o700);
  const reply = (bytes) => {
    const client = socket();
    client.write(bytes);
    return text(client);
  };
  assert.match(await reply('not json\n'), /"refused".*malformed/);
  assert.equal(await reply(Buffer.from([0xff, 0x0a])), '');
  assert.equal(await browser.ok('echo fine'), 'fine');
});

test('a client that never reads holds up nobody, and costs the host no memory', LINUX_ONLY, async (t) => {
  const deaf = socket().pause();
  t.after(() => deaf.destroy());
  const source = `x=0123456789; for n in $(seq 15); do x=$x$x; done; for n in $(seq 40); do echo $x; done; open ${site.url}/sent`;
  const messages = [
    { type: 'hello', protocol: 1, kind: 'cli', name: 'deaf', grant: { navigate: true }, window: null },
    { type: 'run', id: 1, input: { script: { source, args: [] } }, lane: { session: 'deaf' } },
  ];
  deaf.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  await eventually(() => site.requestCount('/sent') > 0);
  assert.equal(await browser.ok('echo fine'), 'fine');
  const status = await readFile(`/proc/${await hostPid()}/status`, 'utf8');
  assert.ok(Number(status.match(/RssAnon:\s+(\d+)/)[1]) < 5_000, status);
});

test('a message past 256 MiB on the socket ends only its own connection', async () => {
  const client = socket().resume();
  client.write(Buffer.alloc(257 << 20, 'x'));
  await new Promise((resolve) => client.on('close', resolve));
  assert.equal(await browser.ok('echo fine'), 'fine');
});

test('MCP on stdio goes on after malformed and oversized messages', async () => {
  const stdin = [
    rpc({ id: 1, method: 'initialize', params: CLIENT }),
    rpc({ method: 'notifications/initialized' }),
    'not json\n',
    rpc({ id: 2, method: 'tools/call', params: { name: 3 } }),
    execute(3, `: ${'x'.repeat(17 << 20)}`),
    execute(4, 'echo fine'),
  ].join('');
  const { stdout } = await browser.call(['mcp'], { stdin });
  const replies = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const reply = (id) => replies.find((found) => found.id === id);
  assert.deepEqual([reply(2).error.code, reply(3).error.code], [-32602, -32600]);
  assert.match(reply(4).result.content[0].text, /^fine/);
});

test('MCP on HTTP goes on after malformed and oversized messages', async (t) => {
  const { url } = await startServer(t, browser, ['serve', '--mcp-port', '0']);
  const headers = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };
  const status = async (body) => (await fetch(url, { method: 'POST', headers, body })).status;
  assert.equal(await status('not json'), 400);
  assert.equal(await status(execute(1, 'x'.repeat(4 << 20))), 413);
  assert.equal(await status(rpc({ id: 1, method: 'initialize', params: CLIENT })), 200);
});

test('when the host is killed, the call in flight says so, and the lane is as it was', LINUX_ONLY, async () => {
  const lane = ['--session', 'killed'];
  const count = () => site.requestCount('/clicked');
  const page = site.page('<main><button onclick="fetch(`/clicked`)">Add</button></main>');
  await browser.ok(`open ${page}; cd main; kept=yes; echo note > ~/tmp/note`, ...lane);
  const place = await browser.ok('pwd', ...lane);
  const inFlight = browser.sh('click add_btn; echo clicked; sleep 100; click add_btn', ...lane);
  await Promise.all([once(inFlight.child.stdout, 'data'), eventually(count)]);
  process.kill(await hostPid(), 'SIGKILL');
  assert.match((await inFlight).stderr, /connection to the browser was lost/);
  assert.equal(await browser.ok('echo $kept; cat ~/tmp/note; pwd', ...lane), `yes\nnote\n${place}`);
  assert.equal(count(), 1);
});

test('a stale socket neither stands in for a browser nor keeps a new one out', async () => {
  const [launched, other] = ['launched', 'chrome'].map((name) => join(browser.home, `run/${name}.sock`));
  // A second name for a socket outlives its host, as the socket of a killed host does.
  await link(launched, other);
  await browser.quit();
  await rm(launched, { force: true });
  await link(other, launched);
  await browser.launch();
  assert.equal(await browser.ok('echo back'), 'back');

  await browser.quit();
  const { status, stderr } = await browser.sh('pwd');
  assert.deepEqual([status, existsSync(other)], [69, false]);
  assert.match(stderr, /no browser is connected/);
  await browser.launch();
});

test('a browser restart fails the call in flight, repeats nothing, and the next call works', async (t) => {
  const client = await connectStdio(t, browser, WRITE);
  const count = () => site.requestCount('/once');
  const inFlight = client.tool('execute', { command: `open ${site.url}/once; sleep 100` });
  await eventually(count);
  await browser.quit();
  const lost = await inFlight;
  assert.equal(lost.isError, true);
  assert.match(lost.text, /lost.*not repeated/);
  await client.fails('tabs', /no browser is connected/);
  await browser.launch();
  assert.equal(await client.run('echo back'), 'back');
  assert.equal(count(), 1);
});
