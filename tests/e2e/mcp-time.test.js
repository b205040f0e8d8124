// A client always learns what has run, though it waits only so long.

import assert from 'node:assert/strict';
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

test('during a slow launch nothing runs, and a later call finds the browser', async (t) => {
  const user = await newUser(t);
  await useWrapper(user, { prelude: `until [ -e '${user.path('go')}' ]; do sleep 0.1; done` });
  const client = await connectStdio(t, user, ['mcp', '--headless', '--call-limit', '4']);
  await client.fails('x=ran', /still starting.* Nothing has run/);
  await user.write('go', '');
  assert.equal(await eventually(() => client.run('echo ${x:-never}')), 'never');
});
