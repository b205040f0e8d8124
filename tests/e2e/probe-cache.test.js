// The probe restyles only what a change can reach. Two copies of it watch one page here, of which one remembers nothing.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { BINARY, useBrowser } from '../support/browser.js';
import { randomRules, seeded, STANDING_RULES } from '../support/random-styles.js';

const { browser, site } = useBrowser();

const SHEETS = Number(process.env.CACHE_SHEETS ?? 100);
const STEPS = 15;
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

/** Runs in the page. */
async function replaceSheet(css, href) {
  document.querySelector('link')?.remove();
  document.querySelector('#own').textContent = href ? '' : css;
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href });
  if (href) await new Promise((onload) => document.head.append(Object.assign(link, { onload })));
}

/** Runs in the page. Gives the first difference, or else how many changes have shown. */
async function compareAfterChanges(count) {
  const seen = new Set();
  for (let step = 0; step < count; step++) {
    const kinds = step === 0 ? ['the pointer'] : globalThis.stir();
    const [cached, fresh] = [await globalThis.cached(), await globalThis.fresh()];
    if (cached !== fresh) return { kinds, cached, fresh };
    seen.add(fresh);
  }
  return { shown: seen.size };
}

test('under random rules, its own or from another host, the remembered capture equals a fresh one', async () => {
  const page = await open(`${site.url}/tree/restless.html`);
  const random = seeded(20_270_101);
  let changesShown = 0;
  for (let sheet = 1; sheet <= SHEETS; sheet++) {
    // Among many rules, one that has much restyled would hide what another lacks.
    const css = [STANDING_RULES, ...randomRules(random, 4)].join('\n');
    const href = sheet % 5 === 0 ? sheetOnOtherHost(css) : undefined;
    await page.evaluate(`spareRules = ${JSON.stringify(randomRules(random, 5))}; plant(${1 + random(1e9)})`);
    await page.evaluate(replaceSheet, css, href);
    for (const size of [undefined, sheet % 10 < 2 && { width: 600 + 200 * random(2), height: 600 }]) {
      if (size) await page.setViewport(size);
      await page.mouse.move(10 + random(150), 10 + random(150));
      const { kinds, cached, fresh, shown } = await page.evaluate(compareAfterChanges, STEPS);
      assert.equal(cached, fresh, `sheet ${sheet}, after ${kinds}, under:\n${css}`);
      changesShown += shown;
    }
  }
  assert.ok(changesShown > SHEETS * STEPS, `only ${changesShown} changes showed`);
});

test('a change reaches what depends on it from afar', async () => {
  const body = `<form><fieldset id=set><input id=field required><button>Go</button></fieldset></form>
    <div><div><b id=lever>1</b><i>Next</i><u>Later</u></div></div><p id=auto dir=auto>a<i>Turn</i></p><h1>Far</h1>`;
  const turnOn = 'lever.className = "on"';
  const cases = [
    ['.on + i', turnOn],
    ['.on ~ u', turnOn],
    ['.on + * + u', turnOn],
    [':nth-child(2 of .on, u)', turnOn],
    ['div:has(.on) ~ h1', turnOn],
    ['body:not(:has(.on)) h1', turnOn],
    ['.on { & + i', turnOn],
    ['@scope (.on) { :scope', turnOn],
    ['@scope (.on)', turnOn],
    ['.ON + i', 'lever.className = "ON"'],
    ['div:has(> s) + p', 'lever.parentNode.after(document.createElement("s"))'],
    ['html:has(meta[content=x]) h1', 'document.querySelector("meta").content = "x"'],
    ['b:empty + i', 'lever.firstChild.data = ""'],
    ['body:has(b:empty) h1', 'lever.textContent = ""'],
    ['form:valid + div', 'field.value = "x"'],
    ['body:has(button:disabled) h1', 'set.disabled = true'],
    ['input:valid + button', 'field.value = "x"'],
    ['b:last-of-type + i', 'lever.parentNode.append(...[..."sssb"].map((tag) => document.createElement(tag)))'],
    ['.on { h1:not(& ~ *), u:not(& ~ *)', turnOn],
    ['i:dir(rtl)', 'auto.firstChild.data = "א"'],
    ['[data-n$="2"] + i', 'lever.dataset.n = 12'],
    ['[style*="top"] + i', 'lever.style.top = 0'],
  ];
  const page = await open(site.page(''));
  for (const [selector, change] of cases) {
    const css = `${selector} { display: none }`;
    for (const href of [undefined, sheetOnOtherHost(css)]) {
      await page.evaluate(`document.body.innerHTML = ${JSON.stringify(`<style id=own></style>${body}`)}`);
      await page.evaluate(`document.querySelector('meta').content = ''`);
      await page.evaluate(replaceSheet, css, href);
      const hidden = async () => (await page.evaluate('cached()')).match(/^<\w+ n/gm)?.length ?? 0;
      const before = await hidden();
      await page.evaluate(change);
      assert.notEqual(await hidden(), before, css);
      assert.equal(await page.evaluate('cached()'), await page.evaluate('fresh()'), css);
    }
  }
});

test('hover in the top layer, a node put back in its slot and a crowd of shadow roots leave nothing stale', async () => {
  const css = `.row:hover b, body:has(x-row) .empty, input:valid + b { display: none }`;
  const page = await open(
    site.page(`<style>${css}</style><dialog id=sheet><p class=row>Report <b>Tip</b></p></dialog>
    <div id=host><p id=first>One</p><p>Two</p></div><div id=crowd></div><p class=empty>None</p><input id=field><b>Good</b>`),
  );
  const steps = [
    'sheet.showModal()',
    () => page.hover('.row'),
    'sheet.close(); host.attachShadow({ mode: "open" }).innerHTML = "<slot></slot>"',
    'host.append(...host.children)',
    'first.textContent = "New"',
    'field.disabled = true',
    `crowd.innerHTML = '<x-row></x-row>'.repeat(600);
     for (const row of crowd.children) row.attachShadow({ mode: 'open' }).innerHTML = '<b>Row</b>';
     for (const row of crowd.children) row.shadowRoot.firstChild.animate({ visibility: 'hidden' }, 1e6).pause()`,
    'crowd.firstChild.shadowRoot.getAnimations()[0].cancel()',
    'crowd.replaceChildren()',
  ];
  for (const step of steps) {
    await page.evaluate('cached()');
    await (typeof step === 'string' ? page.evaluate(step) : step());
    // The focus and the pointer move on with the next frames.
    await page.evaluate('new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))');
    assert.equal(await page.evaluate('cached()'), await page.evaluate('fresh()'), String(step));
  }
});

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
