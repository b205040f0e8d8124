// What a person's own browser has and a fresh one lacks: a real window, frozen tabs and other extensions.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually } from '../support/browser.js';
import { useDesktop } from '../support/desktop.js';
import { connectStdio } from '../support/mcp.js';
import { ROOT } from '../support/server.js';
import { inWorker } from '../support/worker.js';

const chromeFlags = [`--load-extension=${join(ROOT, 'tests/pages/other-extension')}`];
const { browser, site } = useDesktop({ chromeFlags });
const show = (html) => browser.ok(`navigate ${site.page(html)}`);

/** The picture's size, and the colour at each of `spots`, which are shares of its sides. */
async function measure(base64, spots = []) {
  const code = `(async () => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob('${base64}'), (letter) => letter.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const colourAt = ([x, y]) => context.getImageData(Math.round(x * (image.width - 1)), Math.round(y * (image.height - 1)), 1, 1).data.slice(0, 3).join();
    return { width: image.width, height: image.height, colours: ${JSON.stringify(spots)}.map(colourAt) };
  })()`;
  return inWorker(browser, code);
}

async function shoot(words, spots) {
  await browser.ok(`screenshot ${words} shot.png`);
  return measure(await readFile(join(browser.home, 'shot.png'), 'base64'), spots);
}

const [RED, BLUE] = ['255,0,0', '0,0,255'];
const TALL =
  '<div id="tall" style="height:3000px;width:300px;margin:auto;background:linear-gradient(red 50%, blue 50%)"></div>';
const CORNERS = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];

test('a frozen tab is read, and its group stays collapsed', async () => {
  const lane = ['--session', 'frozen'];
  const id = (await browser.ok(`open ${site.page('<p>Still here</p>')} > /dev/null; pwd`, ...lane)).split('/')[2];
  const tab = `chrome.tabs.get(${id})`;
  await inWorker(browser, `${tab}.then(({ groupId }) => chrome.tabGroups.update(groupId, { collapsed: true }))`);
  await browser.dropPuppeteer();
  await eventually(async () => (await inWorker(browser, tab)).frozen);
  assert.equal(await browser.ok('text', ...lane), 'Still here');
  assert.ok(
    await inWorker(
      browser,
      `${tab}.then(({ groupId }) => chrome.tabGroups.get(groupId)).then((group) => group.collapsed)`,
    ),
  );
});

test("another extension's frame makes way for an action, and comes back", async () => {
  const url = site.page(`<form onsubmit="out.append(user.value); return false">
    <label>User <input id="user" data-menu></label><button>Enter</button></form><p id="out"></p>`);
  const shown = () => site.requestCount('/frame-shown');
  for (const lane of [[], ['--session', 'background']]) {
    await browser.ok(`navigate ${url}`, ...lane);
    for (const line of [
      'fill User ann && click Enter',
      'type User " and bo" && press Enter',
      'click User && click Enter',
    ]) {
      const before = shown();
      await browser.ok(line, ...lane);
      await eventually(() => shown() > before);
    }
    assert.equal(await browser.ok('js out.textContent', ...lane), 'annann and boann and bo');
  }
});

test('reload sends a form again only when asked to', async () => {
  const posts = [];
  site.routes['/order'] = (request, response) => {
    posts.push(request.method);
    response.writeHead(200, { 'content-type': 'text/html' }).end('<button onclick="innerText = `Hit`">Again</button>');
  };
  await show('<form method="post" action="/order"><button>Order</button></form>');
  await browser.ok('click Order');
  await browser.fails('reload', /send the form again.*--resend/);
  assert.match(await browser.ok('click Again'), /Hit/);
  await browser.fails('reload --resend', /read-only|write/, '--read-only');
  await browser.ok('reload --resend');
  await browser.fails('reload', /--resend/);
  await browser.ok('navigate "$(get url)" && reload');
  assert.deepEqual(posts, ['POST', 'POST', 'GET', 'GET']);

  const byPerson = site.page(
    '<form method="post" action="/order"></form><script>setTimeout(() => document.forms[0].submit(), 100)</script>',
  );
  const { id } = await inWorker(browser, `chrome.tabs.create({ url: '${byPerson}' })`);
  await eventually(async () => (await inWorker(browser, `chrome.tabs.get(${id})`)).url.endsWith('/order'));
  await browser.fails(`cd ~/tabs/${id} && reload`, /--resend/);
  assert.equal(posts.length, 5);
});

test('a picture has all of an inner pane or a tall element, and leaves the page as it was', async () => {
  await show(`<body style="margin:0;height:100vh;display:flex;flex-direction:column;overflow:hidden">
    <header style="height:50px;flex:none">Top</header><main id="pane" style="flex:1;overflow:auto">
    <div style="height:100%">${TALL}</div></main>`);
  await browser.ok('scroll down 700px');
  const full = await shoot('--full', [
    [0.5, 0.1],
    [0.5, 1],
  ]);
  assert.deepEqual([full.height, full.colours], [3050, [RED, BLUE]]);
  assert.equal(await browser.ok(`js '[pane.scrollTop, pane.offsetHeight + 50 === innerHeight].join()'`), '700,true');
  assert.deepEqual(await shoot('css=#tall', CORNERS), { width: 300, height: 3000, colours: [RED, RED, BLUE, BLUE] });
});

test("the window's scrollbar does not shift an element's picture", async () => {
  await show(TALL);
  const width = () => browser.ok('js document.documentElement.clientWidth');
  const before = await width();
  assert.deepEqual(await shoot('css=#tall', CORNERS), { width: 300, height: 3000, colours: [RED, RED, BLUE, BLUE] });
  assert.equal(await width(), before);
});

test('a tall element in a frame is whole', async () => {
  await show(`<iframe style="width:600px;height:300px" src="${site.otherPage(TALL)}"></iframe>`);
  assert.deepEqual(
    (
      await shoot('css=#tall', [
        [0.1, 0.01],
        [0.9, 0.99],
      ])
    ).colours,
    [RED, BLUE],
  );
});

test('a model gets pictures that fit, and is told what they show', async (t) => {
  const client = await connectStdio(t, browser, ['mcp', '--allow-write']);
  const noise = `<canvas id="noise" width="1200" height="9000"></canvas><script>
    const context = noise.getContext('2d');
    for (let at = 0; at < 200000; at++) {
      context.fillStyle = 'hsl(' + at * 7 + ' 90% 50%)';
      context.fillRect((at * 7919) % 1200, (at * 104729) % 9001, 7, 7);
    }</script>`;
  await client.run(`open ${site.page(noise)}; set viewport 1280 800 2`);
  const { content, text } = await client.tool('execute', { command: 'screenshot --full' });
  assert.ok(JSON.stringify(content).length < 1_000_000);
  const { width, height } = await measure(content[1].data);
  assert.ok(width === 1280 && height <= 2000, `${width} by ${height}`);
  assert.match(
    text,
    new RegExp(`Picture 1 shows the page at x 0 to 1280 and y 0 to ${height};[^]*Left out: y \\d+ to 90`),
  );

  await client.run(`navigate ${site.page('<p>Small</p>')}`);
  const plain = await client.tool('execute', { command: 'screenshot' });
  assert.deepEqual(await measure(plain.content.at(-1).data), { width: 1280, height: 800, colours: [] });
});
