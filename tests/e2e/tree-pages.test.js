// Frames, pages that cannot be entered, what only the debugger sees, secrets and sizes.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, useBrowser } from '../support/browser.js';
import { inWorker } from '../support/worker.js';

const { browser, site } = useBrowser();

const open = (html) => browser.ok(`open ${site.page(html)}`);
const nodes = async (...flags) => JSON.parse(await browser.ok('debug raw --json', ...flags));
const frameErrors = async (...flags) => (await nodes(...flags)).flatMap((node) => node.frameError ?? []);

async function paths(type) {
  const { results } = JSON.parse((await browser.sh(`find --type ${type} --json`)).stdout);
  return results.map((node) => node.path);
}

/** Asks the extension itself, since a page cannot tell. */
async function isDebugged() {
  const tabId = Number((await browser.ok('pwd')).match(/\d+/)[0]);
  const ask = `chrome.debugger.sendCommand({ tabId: ${tabId} }, 'Page.getFrameTree')`;
  return inWorker(browser, `${ask}.then(Boolean, () => false)`);
}

test('frames of every kind are directories, each in its own element', async () => {
  const nested = site.otherPage(`<iframe title=inner src="${site.page('<button>Nested</button>')}"></iframe>`);
  await open(`<iframe title=same src="${site.page('<button>Same</button>')}"></iframe>
    <iframe hidden srcdoc="<button>Hidden</button>"></iframe>
    <iframe title=cross src="${nested}"></iframe>
    <iframe title=sandboxed sandbox srcdoc="<button>Sandboxed</button>"></iframe>
    <iframe title=data src="data:text/html,<button>Data</button>"></iframe>
    <div id=host></div>
    <script>
      const root = host.attachShadow({ mode: 'closed' });
      const frames = [['d', 'srcdoc', '<button>D</button>'], ['c', 'srcdoc', '<button>C</button>'],
        ['b', 'src', '${site.otherPage('<button>B</button>')}'], ['a', 'src', '${site.otherPage('<button>A</button>')}']];
      for (const [title, key, value] of frames) root.prepend(Object.assign(document.createElement('iframe'), { title, [key]: value }));
    </script>`);
  const expected = 'same/same cross/inner/nested sandboxed/sandboxed data/data a/a b/b c/c d/d'.split(' ');
  await eventually(async () => (await paths('button')).length === expected.length);
  assert.deepEqual(
    await paths('button'),
    expected.map((path) => `${path}_btn`),
  );
  assert.equal(await isDebugged(), false);
  assert.match(await browser.ok('debug check'), /^8 of 8 /);
});

test('a frame that fails, never loads or hangs is marked, and the rest reads', async (t) => {
  // Later frames of that site would share the stalled process.
  site.routes['/never'] = (_, response) => t.after(() => response.end());
  site.routes['/refused'] = (_, response) => response.writeHead(200, { 'x-frame-options': 'deny' }).end('no');
  // A synchronous request holds the frame's thread without using a processor.
  const hanging = site.otherPage(`<script>onload = () => setTimeout(() => {
    const request = new XMLHttpRequest(); request.open('GET', '/never?hang', false); request.send(); })</script>`);
  await open('<button>Fine</button><iframe srcdoc="<button>Framed</button>"></iframe>');
  const frames = ['/refused', '/never', hanging].map((src) => `<iframe src="${src}"></iframe>`).join('');
  await browser.ok(`js 'document.body.insertAdjacentHTML("beforeend", ${JSON.stringify(frames)})'`);
  await eventually(async () => {
    assert.deepEqual(await frameErrors(), ['it failed to load', 'it has not loaded', 'it does not answer']);
    return true;
  });
  assert.deepEqual(await paths('button'), ['fine_btn', 'iframe/framed_btn']);
  await browser.ok('close');
});

test('a frame outside --domains is marked and not read, also when another client has read it', async () => {
  await open(`<iframe src="${site.otherPage('<button>Private</button>')}"></iframe>`);
  await eventually(async () => (await paths('button')).length === 1);
  assert.deepEqual(await frameErrors('--domains', 'localhost'), ['its site is not allowed']);
  assert.doesNotMatch(JSON.stringify(await nodes('--domains', 'localhost')), /Private/);
});

test('about:blank and data: pages read through the debugger', async () => {
  await browser.ok(`open about:blank; js 'document.body.innerHTML = "<button>Blank</button>"'`);
  assert.equal(await browser.ok('ls'), 'blank_btn');
  assert.match(await browser.ok(`open 'data:text/html,<h1>Data</h1>' && ls`, '--allow-all'), /data_heading/);
});

test('an error page, a PDF and a browser page say what they are', async () => {
  site.routes['/paper.pdf'] = (_, response) =>
    response.writeHead(200, { 'content-type': 'application/pdf' }).end('%PDF-1.4');
  await browser.fails('open http://nowhere.invalid/; ls', /ls: .*error page/);
  await browser.fails(`open ${site.url}/paper.pdf; ls`, /ls: this PDF cannot be read: .*damaged/);
  await browser.fails('open chrome://version; ls', /ls: .*browser's own pages/, '--allow-all');
});

test('ElementInternals give a role, label and states, and only they attach the debugger', async () => {
  await open(
    `<plain-box>Plain</plain-box><script>customElements.define('plain-box', class extends HTMLElement {})</script>`,
  );
  assert.equal(await browser.ok('ls'), 'plain_text');
  assert.equal(await isDebugged(), false);
  await open(`<my-switch></my-switch><my-switch aria-label=Own></my-switch><script>
    class Base extends HTMLElement { aria = this.attachInternals(); }
    customElements.define('my-switch', class extends Base {
      connectedCallback() { Object.assign(this.aria, { role: 'switch', ariaLabel: 'Wifi', ariaChecked: 'false' }); }
    })</script>`);
  assert.equal(await browser.ok('ls'), 'wifi_switch\nown_switch');
  assert.equal(await isDebugged(), true);
  await browser.ok(`js 'document.querySelector("my-switch").aria.ariaChecked = "true"'`);
  assert.deepEqual(JSON.parse(await browser.ok('debug node wifi_switch --json')).states, ['checked']);
});

test('a pointer marks an element as clickable, and so does a listener once the debugger is attached', async () => {
  const listen = `<script>for (const element of document.querySelectorAll('[id]')) element.addEventListener('click', () => {})</script>`;
  await open(`<div id=app><div style="cursor: pointer"><b>Card</b></div><span id=more>Show more</span></div>
    <iframe src="${site.otherPage(`<p>Not this</p><div id=far>Far</div>${listen}`)}"></iframe>${listen}`);
  const clickable = async () =>
    (await nodes()).filter((node) => node.states.includes('clickable')).map((node) => node.name);
  assert.deepEqual(await clickable(), ['card']);
  await browser.ok('js 0');
  await eventually(async () => (await clickable()).join() === 'card,show_more_text,far_text');
});

test('a listener inside a closed shadow root marks its element', async () => {
  await open(`<div id=host></div><script>const root = host.attachShadow({ mode: 'closed' });
    root.innerHTML = '<p>Plain</p><div>Inner</div>'; root.lastChild.onmousedown = () => {}</script>`);
  await browser.ok('js 0');
  assert.match(await browser.ok('snapshot -i'), /^@e\d+ clickable "Inner"$/);
});

test('no password or hidden value leaves the page, through a label or after being revealed', async () => {
  await open(`<label><input type=checkbox> Use <input type=password id=word value=hunter2> always</label>
    <input type=hidden id=token value=hunter3><button aria-labelledby="word token">Go</button>`);
  await browser.ok(`js 'word.type = "text"'`);
  const all = JSON.stringify(await nodes());
  assert.doesNotMatch(all, /hunter/);
  assert.match(all, /"value":"••••••••"/);
});

test('lone surrogates and control characters do not break the capture', async () => {
  await open(
    String.raw`<button id=odd></button><button>Next</button><script>odd.textContent = 'a\ud800\x7f<p 1 \x7fb\0'</script>`,
  );
  assert.equal(await browser.ok('ls'), 'ap_1_b_btn\nnext_btn');
});

test('a page nested 2,000 deep reads', async () => {
  await open(`<body><script>
    let parent = document.body;
    for (let depth = 0; depth < 2000; depth++) parent = parent.appendChild(document.createElement(depth % 2 ? 'nav' : 'span'));
    parent.innerHTML = '<button>Deep</button>';
    document.head.append(Object.assign(document.createElement('style'), { textContent: 'nav, span { display: contents }' }));
  </script>`);
  assert.deepEqual(await paths('button'), [`${'navigation/'.repeat(1000)}deep_btn`]);
});

test('a page of 250,000 nodes reads, and one past the limit is refused', async () => {
  await open('<div id=box></div><button>Last</button>');
  await browser.ok(`js 'void (box.innerHTML = "<p>Row <b>bold</b> end</p>".repeat(50000))'`);
  // On a busy machine the first reading can outlast a command's deadline; the next one builds on its work.
  const last = await eventually(() => browser.ok('ls | tail -n 2'), 240);
  assert.equal(last, 'paragraph_50000\nlast_btn');
  await browser.ok('close');
  await open('<div hidden id=box></div>');
  await browser.ok(`js 'void (box.innerHTML = "<i></i>".repeat(500001))'`);
  await browser.fails('ls', /more than 500,000 elements.*js /);
  await browser.ok('close');
});
