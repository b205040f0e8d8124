// A reading says what a person sees.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';

const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();
const routes = {
  '/private': redirect('/accounts/login/?next=/private'),
  '/accounts/login/': '<form><label>Password <input type="password"></label></form>',
  '/end': '<title>End</title><p>The boat leaves at nine.</p>',
};
const { browser, site } = useBrowser({ routes });
const show = (html) => browser.ok(`navigate ${site.page(html)}`);
const withoutRefs = (text) => text.replace(/@e\d+/g, '@');

test('struck words are marked in every view, and so is their striking', async () => {
  await show(`<style>.was, :checked + span { text-decoration: line-through }</style>
    <h1>Lamp <s>48</s> 36</h1><a href="/a"><span class="was">$<b>90</b></span> $75</a>
    <table><tr><th>Day<th>Time<tr class="was"><td>Monday<td>10:00</table><label><input type="checkbox"><span>Buy milk</span></label>`);
  assert.equal(await browser.ok('text'), 'Lamp ~~48~~ 36\n\n~~$90~~ $75\nDay\tTime\n~~Monday~~\t~~10:00~~\nBuy milk');
  assert.match(await browser.ok('snapshot'), /# Lamp ~~48~~ 36\n\[~~\$90~~ \$75\][^]*~~Monday~~ \| ~~10:00~~/);
  assert.match(await browser.ok('extract_links'), /~~.*90.*~~ \$75/);
  assert.match(await browser.ok('extract_table --format csv'), /~~Monday~~,~~10:00~~/);
  assert.match(await browser.ok(`read "$(get url)"`), /Lamp ~~48~~ 36/);
  assert.match(await browser.ok(`check 'Buy milk'`), /~~Buy milk~~/);
  await browser.ok(`uncheck 'Buy milk' && wait --text 'Lamp 48 36'`);
});

test('a margin parts words, but a highlight does not', async () => {
  await show(`<p><b><span style="margin-right:8px">90</span></b><span>75</span></p><h2>Sale<small style="padding:0 6px">12</small></h2>
    <p>ap<mark style="padding:4px">pl</mark>e (<code style="padding:6px">x</code>) <span>1</span><span>2</span></p>
    <a href="/a">3<span style="margin-left:4px">4</span></a>`);
  assert.equal(await browser.ok('text | grep .'), '90 75\nSale 12\napple (x) 12\n3 4');
  assert.equal(withoutRefs(await browser.ok('snapshot')), '90 75\n## Sale 12\napple (x) 12\n[3 4](@)');
});

test("a counter's digits are one number, and a label's notch is not read", async () => {
  await show(`<style>i { display: inline-block } .page { width: 30px }</style><p><i><i>2</i></i><i>5</i> <i class="page">1</i><i class="page">2</i></p>
    <div><label>Amount</label><div><fieldset aria-hidden="true"><legend style="opacity:0">Amount</legend></fieldset></div></div>`);
  assert.equal(await browser.ok('text | grep .'), '25 1 2\nAmount');
  assert.equal(await browser.ok('snapshot'), '25 1 2\nAmount');
});

test('what is aria-hidden is listed where it is seen and says something', async () => {
  await show(`<p>Rate: <span aria-hidden="true">14.50</span></p>
    <div aria-hidden="true"><button>Agree</button></div>
    <p><span style="position:absolute;clip:rect(0,0,0,0)">$19.99</span><span aria-hidden="true">$19<sup>99</sup></span></p>
    <button aria-label="Next page"><span aria-hidden="true">Next</span><i aria-hidden="true">→</i></button>
    <div style="width:200px;overflow:hidden"><div aria-hidden="true" style="translate:200px">Second slide</div></div>
    <div aria-hidden="true" style="opacity:0">Faded</div><div aria-hidden="true" style="position:fixed;left:100%">Drawer</div>`);
  assert.equal(
    withoutRefs(await browser.ok('snapshot')),
    'Rate: 14.50\n@ button "Agree" [aria-hidden]\n$19.99\n@ button "Next page"',
  );
  assert.match(await browser.ok('find Agree --json'), /"states":\["aria-hidden"\]/);
  await browser.ok('debug check');
});

test("an editor's drawn text is read, without its line numbers, and fill does not repeat it", async () => {
  await show(`<div aria-hidden="true">1<br>2<br>3</div><div aria-hidden="true" id="drawn">old</div>
    <section><div><input aria-label="Code" oninput="drawn.innerText = value + ';'"></div></section>${'<hr>'.repeat(80)}`);
  assert.doesNotMatch(await browser.ok('fill Code fresh'), /fresh/);
  assert.match(await browser.ok('snapshot'), /^fresh;/);
});

test('the page behind a dialog stays out', async () => {
  await show(
    '<main aria-hidden="true"><button>Behind</button></main><div role="dialog" aria-modal="true"><button>Close</button></div>',
  );
  assert.doesNotMatch(await browser.ok('snapshot /'), /Behind/);
});

test('a message that is faded out is not read', async () => {
  await show('<p class="success" style="opacity:0">Stored safely</p><p class="reveal" style="opacity:0">Our story</p>');
  assert.equal(await browser.ok('text'), 'Our story');
});

test('a frame whose document the page wrote is read and acted in', async () => {
  await show(`<iframe src="javascript:''"></iframe><iframe srcdoc="Old"></iframe><script>
    for (const index of [0, 1]) {
      frames[index].document.write('<button onclick="innerText = \\'Hit\\'">Part ' + index + '</button>');
      frames[index].document.close();
    }</script>`);
  assert.match(await browser.ok('snapshot'), /Part 0[^]*Part 1/);
  assert.equal(await browser.ok(`click 'Part 1' > /dev/null; text`), 'Part 0\nHit');
});

test('open, navigate and read go on through pages that only lead on', async () => {
  for (const stub of [
    '<meta http-equiv="refresh" content="0; url=/end">',
    '<script>location.replace("/end")</script>',
    '<script>onload = () => setTimeout(() => { location.href = "/end"; }, 200)</script>',
  ]) {
    const url = site.page(`${stub}<p>One moment</p>`);
    for (const command of ['open', 'navigate', 'read']) {
      const said = await browser.ok(`${command} ${url} 2>&1`);
      assert.match(said, /\/end[^]*boat leaves/);
      assert.doesNotMatch(said, /One moment/);
    }
  }
  await browser.fails(`navigate ${site.page('<meta http-equiv="refresh" content="0; url=/nowhere">')}`, /HTTP 404/);
});

test('read says that it was sent to a sign-in page', async () => {
  await browser.fails(`read ${site.url}/private`, /leads to the sign-in page .*accounts\/login/);
  assert.equal(await browser.ok(`read ${site.url}/accounts/login/`), 'Password');
});

test('a web of objects is printed once, and an endless value is refused', async () => {
  await show(`<script>const parts = Array.from({ length: 40 }, (_, id) => ({ id })), shared = { a: 1 };
    for (const part of parts) part.peers = parts;
    for (const part of parts) Object.assign(part, parts)</script>`);
  assert.equal(await browser.ok(`js 'parts' | grep -o '"id"' | wc -l`), '40');
  assert.equal(await browser.ok(`js '[shared, shared]'`), '[{"a":1},{"a":1}]');
  const endless = '(function* () { for (;;) yield 1 })()';
  await browser.fails(`js '${endless}'`, /too large/);
  await browser.ok(`wait --fn '${endless}'`);
});
