// After each fault the command in flight ends with the cause, the next one works, and the lane is as it was.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, useBrowser } from '../support/browser.js';
import { ROOT } from '../support/server.js';
import { discardTab, inWorker, stopWorker, wakeWorker } from '../support/worker.js';

const { browser, site } = useBrowser({
  chromeFlags: [`--load-extension=${join(ROOT, 'tests/pages/other-extension')}`],
});
const PAGE = '<title>Counter</title><main><button onclick="fetch(`/clicked${location.pathname}`)">Add</button></main>';

/** A lane with a place, a variable and a file. */
async function laneWithState(t) {
  const flags = ['--session', t.name];
  const url = site.page(PAGE);
  const lane = {
    ok: (line) => browser.ok(line, ...flags),
    fails: (line, cause) => browser.fails(line, cause, ...flags),
    clicks: () => site.requestCount(`/clicked${new URL(url).pathname}`),
    /** Resolves once the line has clicked and is waiting. */
    async startClickAndWait() {
      const done = browser.sh('click add_btn && wait --text never --timeout 100 && click add_btn', ...flags);
      await eventually(() => lane.clicks() === 1);
      return { done };
    },
    async assertIntact() {
      assert.equal(await lane.ok('echo $kept; cat ~/tmp/note; pwd'), `yes\nnote\n${lane.place}`);
      assert.match(await lane.ok('ls'), /add_btn/);
    },
  };
  await lane.ok(`open ${url}; cd main; kept=yes; echo note > ~/tmp/note`);
  lane.place = await lane.ok('pwd');
  lane.tab = Number(lane.place.split('/')[2]);
  return lane;
}

async function survives(t, fault, cause) {
  const lane = await laneWithState(t);
  const { ref } = JSON.parse(await lane.ok('find --json add')).results[0];
  const { done } = await lane.startClickAndWait();
  await fault();
  const { status, stderr } = await done;
  assert.notEqual(status, 0);
  assert.match(stderr, cause);
  await lane.assertIntact();
  assert.equal(lane.clicks(), 1, 'an action was replayed');
  assert.notEqual(JSON.parse(await lane.ok('find --json add')).results[0].ref, ref, 'a ref was given out twice');
  await lane.ok('click add_btn');
  await eventually(() => lane.clicks() === 2);
}

test('the worker is stopped mid-command', (t) => {
  const stop = () => stopWorker(browser).then(() => wakeWorker(browser, site.page('')));
  return survives(t, stop, /connection to the browser was lost/);
});

test('the worker is stopped while idle', async (t) => {
  const lane = await laneWithState(t);
  await lane.ok('click add_btn');
  await stopWorker(browser);
  await wakeWorker(browser, site.page(''));
  await lane.assertIntact();
  await lane.ok('click add_btn');
  await eventually(() => lane.clicks() === 2);
});

test('variables, functions and appended files are as the last call left them after the worker is stopped', async (t) => {
  const ok = (line) => browser.ok(line, '--session', 'pieces');
  t.after(() => browser.ok('group close pieces'));
  await ok('a=1; gone=1; f() { echo "f$a"; }; seq 60000 > ~/tmp/log; seq 60000 > ~/tmp/short');
  await ok('a+=2; echo thé >> ~/tmp/log');
  await ok('unset gone; echo 🍵 | tee -a ~/tmp/log > ~/tmp/short');
  await stopWorker(browser);
  await wakeWorker(browser, site.page(''));
  const numbers = Array.from({ length: 60000 }, (_, at) => at + 1).join('\n');
  assert.equal(await eventually(() => ok('f; echo ${gone-unset}; cat ~/tmp/short')), 'f12\nunset\n🍵');
  assert.ok((await ok('cat ~/tmp/log')) === `${numbers}\nthé\n🍵`);
  const keys = await inWorker(browser, 'chrome.storage.local.getKeys()');
  assert.doesNotMatch(keys.join(' '), /gone|short\//);
});

test('the wasm traps', (t) => {
  // An exception from an import unwinds the wasm stack exactly as a trap does.
  const trap = `{ const now = Date.now; Date.now = () => { Date.now = now; throw new WebAssembly.RuntimeError('unreachable'); }; 0 }`;
  return survives(t, () => inWorker(browser, trap), /engine crashed \(unreachable\)/);
});

test('the extension is reloaded while tabs hold the old probe', (t) => {
  const reload = () => inWorker(browser, 'setTimeout(() => chrome.runtime.reload(), 100)');
  return survives(t, reload, /connection to the browser was lost/);
});

test('a client that disconnects mid-call leaves nothing running', async (t) => {
  const lane = await laneWithState(t);
  const call = browser.sh('click add_btn; wait --text Go --timeout 100; click add_btn', '--session', t.name);
  await eventually(() => lane.clicks() === 1);
  call.child.kill('SIGKILL');
  await call;
  await lane.ok(`js document.body.append('Go')`);
  await lane.ok('wait --text Go; wait 500');
  assert.equal(lane.clicks(), 1);
});

test('the tab is closed mid-command, and later commands do not land in another', async (t) => {
  const lane = await laneWithState(t);
  await lane.ok(`(open ${site.page(PAGE)})`);
  const { done } = await lane.startClickAndWait();
  await inWorker(browser, `chrome.tabs.remove(${lane.tab})`);
  assert.match((await done).stderr, /closed/);
  await lane.fails('click add_btn', /no tab \d+ here: it was closed/);
  assert.equal(await lane.ok('here >/dev/null; get title; echo $kept'), 'Counter\nyes');
});

test('the tab is discarded', async (t) => {
  const lane = await laneWithState(t);
  await discardTab(browser, lane.tab);
  await lane.fails('ls', /discarded.*`reload`/);
  assert.match(await lane.ok('reload; click add_btn'), /Clicked/);
});

for (const first of ['ls', 'click add_btn']) {
  test(`the tab crashes after ${first}`, async (t) => {
    const lane = await laneWithState(t);
    await lane.ok(first);
    const url = await lane.ok('get url');
    const target = await (await browser.puppeteer()).waitForTarget((target) => target.url() === url);
    const session = await target.createCDPSession();
    await session.send('Inspector.enable');
    session.send('Page.crash').catch(() => {});
    await new Promise((resolve) => session.once('Inspector.targetCrashed', resolve));
    await lane.fails('text', /crashed.*`reload`/);
    assert.match(await lane.ok('reload; click add_btn'), /Clicked/);
  });
}

test('the page loops for ever, which holds up no other lane', async (t) => {
  const lane = await laneWithState(t);
  await lane.ok(`js setTimeout(() => { navigator.sendBeacon('/looping'); for (;;); }, 200)`);
  await eventually(() => site.requestCount('/looping') > 0);
  const stuck = lane.fails('text', /did not answer.*script keeps it busy/);
  assert.match(await browser.ok(`open ${site.otherUrl}/example.html`, '--session', 'other'), /AX Nodes/);
  await stuck;
  assert.match(await lane.ok('reload; click add_btn'), /Clicked/);
});

test('the page navigates mid-command', async (t) => {
  const lane = await laneWithState(t);
  await lane.fails(`js location = '/example.html'; await new Promise(() => {})`, /navigated/);
  assert.match(await lane.ok('wait send_btn'), /Found/);
});

test('the page navigates to a PDF', async (t) => {
  const lane = await laneWithState(t);
  const file = join(browser.home, 'page.pdf');
  await lane.ok(`pdf ${file}`);
  const pdf = await readFile(file);
  site.routes['/page.pdf'] = (_, response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end(pdf);
  await lane.ok(`navigate ${site.page('<a href="/page.pdf">Paper</a>')}`);
  assert.match(await lane.ok('click paper_link'), /page\.pdf/);
  await lane.fails('click page_1', /can only be read/);
  assert.match(await lane.ok(`navigate ${site.page(PAGE)}; click add_btn`), /Clicked/);
});

test('a dialog was open before the debugger attached', async () => {
  const url = site.page(
    `${PAGE}<script>onhashchange = () => { navigator.sendBeacon('/asking'); confirm('Sure?'); }</script>`,
  );
  // Only a tab in front shows its dialog.
  await browser.ok(`open ${url}; kept=yes`);
  await inWorker(browser, `chrome.tabs.update({ url: '${url}#ask' })`);
  await eventually(() => site.requestCount('/asking') > 0);
  await browser.fails('click add_btn', /dialog from before.*`reload`/);
  assert.match(await browser.ok('reload; click add_btn; echo $kept'), /Clicked[^]*yes$/);
});

test('the user ends the debugger session', async (t) => {
  const lane = await laneWithState(t);
  await lane.ok('click add_btn');
  // Headless Chrome has no bar to press Cancel on, so this does what that button does.
  const tab = `{ tabId: ${lane.tab} }`;
  await inWorker(
    browser,
    `chrome.debugger.detach(${tab}).then(() => chrome.debugger.onDetach.dispatch(${tab}, 'canceled_by_user'))`,
  );
  await lane.fails('click add_btn', /the user ended the debugger session/);
  await lane.assertIntact();
  await eventually(() => lane.ok('click add_btn'));
  await eventually(() => lane.clicks() === 2);
});

test("acting goes on after another extension's frame has ended the debugger session", async (t) => {
  const lane = await laneWithState(t);
  await lane.ok('click add_btn');
  await lane.ok(`js 'void setTimeout(() => document.dispatchEvent(new Event("show-frame")), 200)'`);
  await eventually(() => site.requestCount('/frame-shown') > 0);
  await lane.ok('click add_btn');
  await eventually(() => lane.clicks() === 2 && site.requestCount('/frame-shown') === 2);
  await lane.assertIntact();
});

test('the debugger leaves an idle tab', async (t) => {
  const lane = await laneWithState(t);
  const answer = `chrome.debugger.sendCommand({ tabId: ${lane.tab} }, 'Page.enable').then(() => 'attached', () => 'free')`;
  assert.equal(await inWorker(browser, answer), 'free');
  await lane.ok('click add_btn');
  assert.equal(await inWorker(browser, answer), 'attached');
  await eventually(async () => (await sleep(1000), await inWorker(browser, answer)) === 'free');
  await lane.ok('click add_btn');
  await eventually(() => lane.clicks() === 2);
});

test('a tab that no command has touched gets no script and no debugger', async (t) => {
  const url = site.page(PAGE);
  const { id } = await inWorker(browser, `chrome.tabs.create({ url: '${url}' })`);
  await eventually(async () => (await browser.ok('tabs')).includes(url));
  const traces = `Promise.all([
    chrome.scripting.executeScript({ target: { tabId: ${id} }, func: () => typeof domshellProbe }).then(([top]) => top.result),
    chrome.debugger.sendCommand({ tabId: ${id} }, 'Page.enable').then(() => 'attached', () => 'free'),
  ])`;
  await (await laneWithState(t)).ok('click add_btn');
  await browser.ok('ls -l ~/tabs; windows');
  assert.deepEqual(await inWorker(browser, traces), ['undefined', 'free']);
  await browser.ok(`click ~/tabs/${id}/add_btn`);
  assert.deepEqual(await inWorker(browser, traces), ['function', 'attached']);
});

test('acting on page after page does not crash the tab', async () => {
  const buttons = '<p><b onclick="1">Item</b>'.repeat(50);
  const round = (count) =>
    `navigate ${site.page(`${PAGE}${buttons}<script>for (const b of document.querySelectorAll('p')) b.onmouseup = () => ${count}</script>`)} && click add_btn`;
  await browser.ok(Array.from({ length: 12 }, (_, count) => round(count)).join(' && '), '--session', 'pages');
});

test('a page cannot reach the engine or stand in for the probe', async () => {
  const forgery = `<p id="domshellProbe">true text</p><script>
    window.domshellProbe = () => 'sforged';
    document.title = String(globalThis.chrome?.runtime?.connect);
  </script>`;
  assert.equal(
    await browser.ok(`open ${site.page(forgery)} >/dev/null; text | cat; get title`),
    'true text\nundefined',
  );
});

// Each round is four commands in each lane. With more than ten, each lane has four tabs.
test('eight lanes at once get their own replies, in flat memory', async (t) => {
  const rounds = Number(process.env.DOMSHELL_LOAD_ROUNDS ?? 10);
  const client = async (_, number) => {
    const sh = (line) => browser.ok(line, '--session', `load ${number}`);
    const names = ['a', 'b', 'c', 'd'].slice(0, rounds > 10 ? 4 : 2).map((letter) => `${letter}${number}`);
    for (const name of names) await sh(`tab new --label ${name} ${site.page(`<main>${name}</main>`)}`);
    for (let round = 0; round < rounds; round++) {
      const name = names[round % names.length];
      assert.equal(
        await sh(`tab ${name} >/dev/null; r=${round}; text main | tr a-d A-D; echo $r`),
        `${name.toUpperCase()}\n${round}`,
      );
    }
    await sh('group close');
  };
  const memoryAfterLoad = async () => {
    await Promise.all(Array.from({ length: 8 }, client));
    return JSON.parse(await browser.ok(`open ${site.page('')} >/dev/null; debug stats --json`)).engineBytes;
  };
  const [first, second] = [await memoryAfterLoad(), await memoryAfterLoad()];
  t.diagnostic(`engine memory: ${first} bytes, then ${second}`);
  assert.ok(second - first <= 1 << 19);
});
