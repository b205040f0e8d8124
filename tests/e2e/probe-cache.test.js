// The probe restyles only what a change can reach. Two copies of it watch one page here, of which one remembers nothing.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { BINARY, useBrowser } from '../support/browser.js';
import { KEYFRAMES, randomRules, seeded } from '../support/random-styles.js';

const { browser, site } = useBrowser();

const PAGES = Number(process.env.CACHE_PAGES ?? 12);
const [BURSTS, STEPS] = [6, 20];
const PROBE = readFileSync(join(dirname(BINARY), 'extension/probe.js'), 'utf8');

/** Runs in the page. Leaves `cached()` and `fresh()`, which give the capture without what is numbered by each probe. */
function addProbes(source) {
  const [keeper, forgetter] = [0, 1].map(() => {
    delete globalThis.domshellProbe;
    (0, eval)(source);
    return globalThis.domshellProbe;
  });
  const bare = (text) =>
    text
      .split('\x7f')
      .slice(4)
      .join('\n')
      .replace(/^(<\S+) \d+/gm, '$1');
  let text = '';
  globalThis.cached = async () => {
    const answer = await keeper('capture', JSON.stringify({ since: text.split('\x7f')[1] }));
    if (answer[0] === 'e') throw new Error(answer);
    const edits = answer[0] === 's' ? [[0, 0, answer.slice(1)]] : JSON.parse(answer.slice(1));
    let at = 0;
    if (edits.length > 0)
      text = edits.map(([skip, keep, add]) => text.slice((at += skip), (at += keep)) + add).join('');
    return bare(text);
  };
  globalThis.fresh = async () => bare((await forgetter('capture', '{"fresh":true}')).slice(1));
}

async function open(url) {
  const page = await (await browser.puppeteer()).newPage();
  await page.goto(url);
  await page.evaluate(addProbes, PROBE);
  return page;
}

function sheetOnOtherHost(css) {
  const path = `/sheet-${Object.keys(site.routes).length}.css`;
  site.routes[path] = css;
  return site.otherUrl + path;
}

for (const isClosed of [false, true]) {
  test(`under random rules${isClosed ? ' from another host' : ''}, the remembered capture equals a fresh one`, async () => {
    const seen = new Set();
    for (let seed = 1; seed <= PAGES; seed++) {
      const random = seeded(seed * 7919);
      const css = [KEYFRAMES, ...randomRules(random, 25)].join('\n');
      const page = await open(`${site.url}/tree/restless.html`);
      await page.addStyleTag(isClosed ? { url: sheetOnOtherHost(css) } : { content: css });
      await page.evaluate(`spareRules = ${JSON.stringify(randomRules(random, 20))}; plant(${seed})`);
      for (let burst = 0; burst < BURSTS; burst++) {
        if (burst % 3 === 2) await page.setViewport({ width: 600 + 100 * random(4), height: 600 });
        await page.mouse.move(10 + random(200), 10 + random(300));
        const steps = await page.evaluate(async (count) => {
          const done = [];
          for (let step = 0; step < count; step++) {
            const kinds = step === 0 ? ['pointer'] : globalThis.stir();
            done.push([kinds, await globalThis.cached(), await globalThis.fresh()]);
          }
          return done;
        }, STEPS);
        for (const [kinds, cached, fresh] of steps) {
          assert.equal(cached, fresh, `page ${seed}, after ${kinds}`);
          seen.add(fresh);
        }
      }
      await page.close();
    }
    assert.ok(seen.size > (PAGES * BURSTS * STEPS) / 2, `only ${seen.size} changes showed`);
  });
}

test('a change costs a few styles, however long the page', async () => {
  const row = '<tr><td>Tea</td><td><button>Buy</button></td></tr>';
  const css = `tr:hover td, tr + tr, tr:last-child td { background: tan } .on b, .card:has(.on) { display: none }
    @container (width < 9px) { td { display: none } } @keyframes spin { to { rotate: 1turn } }`;
  const body = `<i style="animation: spin 1s infinite"></i><span id=clock>0</span>
    <div style="container-type: inline-size"><table><tbody id=rows>${row.repeat(500)}</table></div>`;
  const always = { nothing: '', clock: 'clock.textContent += 1' };
  const whereRulesAreKnown = {
    class: 'rows.rows[3].className = "on"; document.body.className = "unstyled"',
    motion: 'document.body.style.opacity = 0.9',
    removal: 'rows.rows[7].remove()',
    toast: 'document.body.append(document.createElement("p"))',
    rule: 'document.styleSheets[0].insertRule("p { margin: 0 }")',
  };
  const heads = [
    [`<style>${css}</style>`, { ...always, ...whereRulesAreKnown }],
    [`<link rel=stylesheet href="${sheetOnOtherHost(css)}">`, always],
  ];
  for (const [head, changes] of heads) {
    const page = await open(site.page(head + body));
    await page.evaluate(
      'const own = getComputedStyle; getComputedStyle = (...args) => (asked++, own(...args)); asked = 0',
    );
    assert.ok((await page.evaluate('cached().then(() => asked)')) > 2000);
    for (const [name, change] of Object.entries(changes)) {
      const asked = await page.evaluate(`asked = 0; ${change}; cached().then(() => asked)`);
      assert.ok(asked < 60, `${name} cost ${asked} styles`);
    }
    await page.close();
  }
});
