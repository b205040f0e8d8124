// The remembered tree must equal a fresh one after any kind of change.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, useBrowser } from '../support/browser.js';
import { seeded } from '../support/random-styles.js';

const { browser, site } = useBrowser();

const ROUNDS = 3;
const revision = async () => JSON.parse(await browser.ok('debug --json')).revision;

test('an unchanged page is not captured again, and refresh captures it anew', async () => {
  await browser.ok(`open ${site.page('<main><button>Go</button></main>')}; cd main`);
  const first = await revision();
  assert.equal(await revision(), first);
  assert.match(await browser.ok('refresh; ls'), /AX Nodes: 2\nmain\/$/);
  assert.notEqual(await revision(), first);
});

async function open(url) {
  await browser.ok(`open '${url}'`);
  return (await (await browser.puppeteer()).waitForTarget((target) => target.url() === url)).page();
}

test('after random changes of every kind the cached tree equals a fresh one', async () => {
  await compareAfterChanges(await open(`${site.url}/tree/changes.html`), seeded(20_260_101));
});

test('so it does with its rules on another host, a spinner and constant mutation', async () => {
  const page = await open(`${site.url}/tree/changes.html?live`);
  site.routes['/moved.css'] = await page.$eval('#sheet', (sheet) => sheet.textContent);
  await page.evaluate(`moveRules('${site.otherUrl}/moved.css').then(stayBusy)`);
  await compareAfterChanges(page, seeded(20_270_101));
});

async function compareAfterChanges(page, random) {
  const turns = {};
  /** Gives its two choices in turn. */
  const alternate = (kind, choices) => choices[(turns[kind] = 1 - (turns[kind] ?? 1))];
  const changes = {
    hover: () => page.hover(alternate('hover', ['.menu', '#manual'])),
    resize: () => page.setViewport({ width: alternate('resize', [600, 900]), height: 700 }),
    scheme: () =>
      page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: alternate('scheme', ['dark', 'light']) }]),
  };
  for (const kind of await page.evaluate('Object.keys(changes)')) {
    changes[kind] = () => page.evaluate(`change('${kind}', ${1 + random(1e9)})`);
  }

  const trees = new Set();
  let steps = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const kinds = Object.keys(changes);
    while (kinds.length > 0) {
      const [kind] = kinds.splice(random(kinds.length), 1);
      await changes[kind]();
      await page.evaluate('new Promise(requestAnimationFrame)');
      // Now and then several changes pile up in a cache that has been updated in between.
      if (random(4) === 0) {
        await browser.ok('debug');
        continue;
      }
      const [cached, fresh] = (await browser.ok('debug raw --json; refresh >/dev/null; debug raw --json')).split('\n');
      assert.deepEqual(JSON.parse(cached), JSON.parse(fresh), `after ${kind} in round ${round}`);
      trees.add(fresh);
      steps++;
    }
  }
  assert.ok(trees.size > steps / 2, `only ${trees.size} of ${steps} changes showed`);
}

test('a mutation restyles its siblings, and with :has anything', async () => {
  for (const selector of ['.on + p', 'body:has(.on) > button']) {
    const body = '<div><div><b id=lever>Lever</b><p>Sibling</p></div></div><button>Far</button>';
    await browser.ok(`open ${site.page(`<style>${selector} { display: none }</style>${body}`)}`);
    await browser.ok(`js 'lever.className = "on"'`);
    assert.equal(await browser.ok('ls'), selector.includes(':has') ? 'lever_text\nparagraph' : 'lever_text\nfar_btn');
  }
});

test('a closed sheet is learnt as the page has it, with no request, and then spares reading all styles', async () => {
  const sheets = ['@import "inner.css"; .tip { margin: var(--gap); margin-top: 0 }', 'b { color: red }'];
  site.routes['/once.css'] = (_, response) =>
    response.writeHead(200, { 'content-type': 'text/css', 'cache-control': 'no-store' }).end(sheets.shift());
  site.routes['/inner.css'] = 'div:has(.on) + .tip { display: none }';
  const url = site.page(`<link rel=stylesheet href="${site.otherUrl}/once.css">${'<b></b>'.repeat(2000)}
    <div><button onclick="this.classList.toggle('on')">Flip</button></div><p class=tip>Tip</p>`);
  const session = await (await open(url)).createCDPSession();
  const worlds = [];
  session.on('Runtime.executionContextCreated', ({ context }) => worlds.push(context));
  await session.send('Runtime.enable');
  const contextId = worlds.find((world) => world.origin.startsWith('chrome-extension:')).id;
  const inProbe = async (expression) =>
    (await session.send('Runtime.evaluate', { expression, contextId })).result.value;
  await inProbe('const own = getComputedStyle; getComputedStyle = (...args) => (asked++, own(...args))');
  await eventually(async () => {
    await inProbe('asked = 0');
    assert.match(await browser.ok('click Flip && click Flip; ls'), /^paragraph$/m);
    return (await inProbe('asked')) < 2000;
  });
  assert.doesNotMatch(await browser.ok('click Flip; ls'), /^paragraph$/m);
  assert.equal(site.requestCount('/once.css'), 1);
});
