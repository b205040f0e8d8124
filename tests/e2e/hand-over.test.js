// `ask` and `pick`: a client waits for the person.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Browser, eventually } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';
import { personAt, text, useRecording } from '../support/person.js';

const { browser, site, panel } = useRecording();
const SIGN_IN = `<input id=word placeholder=Phrase oninput="console.log(value); fetch('/typed?' + value)">
  <button onclick="document.body.innerHTML = '<h1>Welcome</h1>'">Enter</button>`;

async function visit(html) {
  const address = site.page(html);
  await browser.ok(`open ${address}`);
  return personAt(browser, address);
}

const card = (label) => panel().page.locator(`#question button:enabled::-p-text(${label})`);

test('the tab comes forward, the request names its client, and asking again goes on waiting', async (t) => {
  const client = await connectStdio(t, browser, ['mcp', '--allow-write'], { name: 'Gardener' });
  const address = site.page(SIGN_IN);
  await client.run(`open ${address}`);
  const person = await personAt(browser, address);
  await visit('<p>Elsewhere');
  await client.fails("ask 'Please <b>sign</b> in' --timeout 1; echo went on", /not yet answered[^]*same `ask` again/);
  assert.equal(await person.page.evaluate(() => document.visibilityState), 'visible');
  assert.match(await panel().page.$eval('#question', (it) => it.innerText), /Gardener[^]*Please <b>sign<\/b> in/);

  await person.write('#word', 'marigold');
  const id = (await browser.ok('tabs')).match(new RegExp(`(\\d{4,}).*${new URL(address).pathname}`))[1];
  const lines = [
    'text',
    'snapshot',
    'screenshot',
    'get value "#word"',
    'js word.value',
    'click Enter',
    'console',
    'network requests',
    'reload',
    'close',
  ];
  for (const line of [...lines, `text ~/tabs/${id}`]) await client.fails(line, /with the user/);
  await browser.fails(`text ~/tabs/${id}`, /with the user/);

  const waiting = client.run("ask 'Please <b>sign</b> in'");
  await person.click('button');
  await person.answer('Done');
  assert.match(await waiting, /The user is done[^]*Welcome/);
  assert.equal(await client.run('text'), 'Welcome');
});

test('what they typed meanwhile is not in the logs afterwards', async () => {
  const person = await visit(SIGN_IN);
  await browser.ok('console; network requests');
  const asking = browser.ok("ask 'Sign in'");
  await person.find('[popover]');
  await person.write('#word', 'marigold');
  await person.click('button');
  await card('Done').click();
  await asking;
  assert.doesNotMatch(await browser.ok('console; network requests', '--allow-sensitive'), /marigold/);
});

test('Cancel fails and stops the call, and the page cannot answer', async (t) => {
  const person = await visit(SIGN_IN);
  const client = await connectStdio(t, browser, ['mcp', '--allow-write']);
  await client.run('here');
  const asking = client.fails("ask 'Sign in'\nclick Enter", /cancelled[^]*skipped/);
  await person.find('[popover]');
  await person.page.$eval('[popover]', (banner) => {
    const { right, top } = banner.getBoundingClientRect();
    for (let clientX = right - 200; clientX < right; clientX += 10)
      banner.dispatchEvent(new PointerEvent('pointerup', { bubbles: true, clientX, clientY: top + 16 }));
  });
  await person.answer('Cancel');
  await asking;
  assert.doesNotMatch(await browser.ok('text'), /Welcome/);
});

test('--until ends it by itself', async () => {
  const person = await visit(SIGN_IN);
  const asking = browser.ok("ask 'Sign in' --until Welcome");
  await person.find('[popover]');
  await person.click('button');
  assert.match(await asking, /condition holds/);
  await eventually(async () => !(await person.page.$('[popover]')));
});

test('with nobody there, both fail at once', async (t) => {
  const lonely = await new Browser().launch();
  t.after(() => lonely.dispose());
  await lonely.ok(`open ${site.page(SIGN_IN)}`);
  for (const line of ["ask 'Sign in'", 'pick']) await lonely.fails(line, /headless/);
});

test('pick prints a target, and keeps the click from the page', async () => {
  const row = (name) => `<tr><td>${name}<td><button onclick="this.closest('tr').remove()">Remove</button>`;
  const person = await visit(`<table style="margin-top:80px">${row('Al Reed')}${row('Bo Marsh')}</table>`);
  const pickWith = async (start) => {
    await eventually(async () => !(await person.page.$('[popover]')));
    const picking = start();
    await person.find('[popover]');
    await person.click(text('Remove', '//tr[2]'));
    return picking;
  };
  assert.equal(await pickWith(() => browser.ok('pick')), "Remove --in 'Bo Marsh'");
  await panel().reset();
  await pickWith(() => panel().page.locator('#pick').click());
  await panel().shows(/^Remove --in 'Bo Marsh'$/m);
  assert.equal((await person.page.$$('tr')).length, 2);
  await pickWith(() => browser.ok('click $(pick)'));
  assert.equal(await person.page.$eval('table', (it) => it.innerText.trim()), 'Al Reed\tRemove');

  const cancelled = browser.fails('pick', /cancelled/);
  await person.find('[popover]');
  await person.press('Escape');
  await cancelled;
});

test('nothing can be set up in the tab, traced or closed meanwhile', async () => {
  const [address, lane] = [site.page(SIGN_IN), ['--session', 'work']];
  await browser.ok(`open ${address}; trace start`, ...lane);
  await browser.fails("ask 'Sign in'", /a trace is running/, ...lane);
  await browser.ok('trace stop ./trace.json', ...lane);
  assert.equal((await browser.sh("ask 'Sign in' --timeout 0", ...lane)).status, 75);
  for (const line of ["addinitscript 'window.a = 1'", "network route '**' --body x", 'set offline on'])
    await browser.fails(line, /with the user/, ...lane);
  await browser.fails(`open ${site.page('Other')}; trace start`, /with the user/);
  await browser.ok('group close', ...lane);
  await (await personAt(browser, address)).answer('Done');
});
