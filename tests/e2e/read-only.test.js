// A read-only client changes nothing.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';

const { browser, site } = useBrowser();

test('--allow-sensitive alone shows cookies, storage and sign-ins, and changes none', async (t) => {
  const held = 'cookies; storage local; auth list; console';
  await browser.ok(
    `open ${site.url}/example.html; cookies set a 1; storage local set b 2; state save state.json; js 'console.log(3)'
     auth save shop --url ${site.url} --username ada --password hunter2`,
    '--allow-all',
  );
  const before = await browser.ok(held, '--allow-all');
  const client = await connectStdio(t, browser, ['mcp', '--allow-sensitive', '--files', browser.home]);
  for (const line of [
    'cookies clear',
    'cookies set a 9',
    'storage local clear',
    'storage local remove b',
    'storage local set b 9',
    'state load state.json',
    'auth delete shop',
    `auth save shop --url ${site.url} --username eve --password other`,
    'auth login shop',
    'plugin run any thing',
    'console --clear',
    'network requests --clear',
  ]) {
    await client.fails(line, /not allowed: .*--allow-write/);
    await browser.fails(line, /not allowed: .*--read-only/, '--read-only', '--allow-sensitive');
  }
  assert.equal(await client.run(held), before);
});

test("in another's lane it reads, but leaves the files, history, place and limits alone", async (t) => {
  const work = (line) => browser.ok(line, '--session', 'work');
  await work(`open ${site.page('<title>First</title>')}; open ${site.page('<title>Second</title>')}; echo mine > note`);
  const [client, lane] = [await connectStdio(t, browser, ['mcp', '--domains', 'localhost']), { group_id: 'work' }];
  for (const line of ['echo x > note', 'echo x >> note', 'echo x | tee note', 'rm -f note', 'history clear']) {
    await client.fails(line, /read-only client changes nothing/, lane);
  }
  await client.run('cd ~/tabs/first', lane);
  assert.equal(await client.run('get title; cat note', lane), 'First\nmine');
  assert.equal(await work('get title; cat note; history | wc -l'), 'Second\nmine\n1');
  await work(`navigate ${site.otherUrl}/example.html`);

  await browser.ok('echo mine > note');
  for (const line of ['echo x > note', 'rm -f note', 'history clear']) {
    await browser.fails(line, /read-only client changes nothing/, '--read-only');
  }
  assert.equal(await browser.ok('echo a > own; echo b >> own; cat note own; rm own', '--read-only'), 'mine\na\nb');
  assert.equal(await client.run('echo own > note; cat note'), 'own');
  assert.equal(await client.run('echo own > note; cat note', { group_id: 'new' }), 'own');
});
