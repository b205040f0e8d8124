// A client always learns what has run, though it waits only so long.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually, useBrowser } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';
import { newUser, useWrapper } from '../support/user.js';

const { browser, site } = useBrowser();
const COUNTER = '<button onclick="document.title++">Add</button><title>0</title>';

test("a long call is answered within the SDK's own timeout, and says where it stopped", async (t) => {
  const client = await connectStdio(t, browser, ['mcp', '--allow-write']);
  const line = `open ${site.page(COUNTER)}; click Add; wait --text Never --timeout 100; click Add`;
  await client.fails(line, /Clicked[^]*out of time during `wait --text Never --timeout 100`.* nothing further runs/);
  assert.equal(await client.run('get title'), '1');
  const log = await readFile(join(browser.home, 'audit.log'), 'utf8');
  const timeOf = (words) => Date.parse(log.match(new RegExp(`^\\[(\\S+)\\].* ${words}`, 'm'))[1]);
  assert.ok(timeOf('STOPPED: out of time') - timeOf('EXECUTE: click Add') > 10_000, log);
});

test('an action that is cut short may have taken effect, and a secret in it is not repeated', async (t) => {
  const client = await connectStdio(t, browser, ['mcp', '--allow-write', '--call-limit', '8']);
  await client.run(`open ${site.page('<input type=password aria-label=Password>')}`);
  const line = `fill Password hunter2secret; js 'new Promise(() => "hunter2secret")'`;
  assert.doesNotMatch(await client.fails(line, /during `js .*`, which may have taken effect/), /hunter2secret/);
});

test('a client that has given up hears with its next reply what the call did', async (t) => {
  const client = await connectStdio(t, browser, ['mcp', '--allow-write']);
  await client.run(`open ${site.page(COUNTER)}`);
  const abort = new AbortController();
  const options = {
    signal: abort.signal,
    onprogress: ({ message }) => /Never/.test(message) && abort.abort('gave up'),
  };
  const command = 'click Add; wait --text Never --timeout 50; click Add';
  await assert.rejects(client.tool('execute', { command }, options), /gave up/);
  assert.match(await client.run('get title'), /^\[An earlier call[^]*Clicked[^]*cancelled during `wait[^]*\]\n1$/);
  assert.equal(await client.run('get title'), '1');
});

test('so does one whose cancellation has crossed the reply, and one that has only written a file', async (t) => {
  const client = await connectStdio(t, browser, ['mcp', '--allow-write']);
  await client.run(`open ${site.page(COUNTER)}`);
  const { transport } = client;
  const send = t.mock.method(transport, 'send');
  await client.run('click Add');
  const params = { requestId: send.mock.calls[0].arguments[0].id };
  await transport.send({ jsonrpc: '2.0', method: 'notifications/cancelled', params });
  assert.match(await client.run('get title'), /^\[An earlier call[^]*Clicked[^]*\]\n1$/);

  const abort = new AbortController();
  const command = 'echo row >> ~/tmp/rows; wait --text Never --timeout 50';
  await assert.rejects(client.tool('execute', { command }, { signal: abort.signal, onprogress: () => abort.abort() }));
  assert.match(await client.run('get title'), /cancelled during `wait.*what came before has run/);
});

test('during a slow launch nothing runs, and a later call finds the browser', async (t) => {
  const user = await newUser(t);
  await useWrapper(user, { prelude: `until [ -e '${user.path('go')}' ]; do sleep 0.1; done` });
  const client = await connectStdio(t, user, ['mcp', '--headless', '--call-limit', '4']);
  await client.fails('x=ran', /still starting.* Nothing has run/);
  await user.write('go', '');
  assert.equal(await eventually(() => client.run('echo ${x:-never}')), 'never');
});
