import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';

const { browser, site } = useBrowser({
  routes: {
    '/late': (_, response) => setTimeout(() => response.end('late answer'), 700),
    '/report.csv': (_, response) => response.writeHead(200, { 'content-disposition': 'attachment' }).end('a,b\n'),
  },
});
const open = (html, ...flags) => browser.ok(`open ${site.page(html)}`, ...flags);

/** A saved picture's size and the colour at one point, as the browser decodes it. */
async function look(said, x, y) {
  const data = (await readFile(said.match(/Saved (\S+)/)[1])).toString('base64');
  const code = `const image = await createImageBitmap(new Blob([Uint8Array.from(atob('${data}'), (c) => c.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    return { width: image.width, height: image.height, color: canvas.getImageData(${x}, ${y}, 1, 1).data.slice(0, 3).join() }`;
  return JSON.parse((await browser.call(['js', '--stdin'], { stdin: code })).stdout);
}

test('js prints strings bare and all else as JSON, and fails with what was thrown', async () => {
  await open('<title>T</title><script>function add(a, b) { return [a, b] }</script>');
  assert.equal(await browser.ok('js document.title'), 'T');
  assert.equal(await browser.ok('js Promise.resolve([1, document.body, new Set([2])])'), '[1,"<body>",[2]]');
  assert.equal(await browser.ok('js const a = {}; a.self = a; return a'), '{"self":"[circular]"}');
  assert.equal(await browser.ok(`eval -b ${btoa('await 6 * 7')}`), '42');
  assert.equal(await browser.ok(`call add 1 'x"); y'`), '[1,"x\\"); y"]');
  await browser.fails('js missing.thing', /ReferenceError: missing is not defined/);
  await browser.fails('js Promise.reject(new Error("no"))', /Error: no/);
  await browser.fails(`call 'add(1)'`, /not a function's name/);
});

test('js runs in the frame that holds the current directory', async () => {
  site.routes['/inner'] = '<script>where = "inner"</script><p>Inner</p>';
  await open(`<script>where = "top"</script><iframe src="${site.otherUrl}/inner"></iframe>`);
  assert.equal(await browser.ok("cd iframe; js 'where'; cd /; js 'where'"), 'inner\ntop');
});

test('wait ends when its condition holds, and otherwise says what it waited for', async () => {
  await open('<p id="spinner">Loading</p>');
  const later = (code) => `js 'void setTimeout(() => { ${code} }, 150)' >/dev/null`;
  const wait = (code, line) => browser.ok(`${later(code)}; wait ${line} --timeout 30`);
  assert.match(
    await wait('document.body.insertAdjacentHTML("beforeend", "<button>Pay now</button>")', 'pay'),
    /pay_now_btn @e/,
  );
  assert.match(await wait('spinner.hidden = true', '--gone #spinner'), /Gone/);
  assert.match(await wait('document.body.append("All done")', "--text 'all DONE'"), /Found/);
  assert.match(await wait('history.pushState(0, "", "/a/done?x=1")', "--url '**/done?x=*'"), /done\?x=1/);
  assert.match(await wait('window.app = { ready: 7 }', '--fn app.ready'), /7/);
  await browser.ok(`js 'void fetch("/late").then(() => window.late = true)'; wait --load networkidle --timeout 30`);
  assert.equal(await browser.ok('js window.late'), 'true');
  await browser.fails('wait --text Loading --timeout 200', /waiting for the text "Loading"/);
  for (const broken of ['1 +', 'document.querySelector("a:has-text(x)")']) {
    await browser.fails(`wait --fn '${broken}'`, /wait: SyntaxError/);
  }
  await browser.fails('wait --fn true', /--allow-write/, '--read-only');
});

test('while a confirm is open other commands say so, and answering reports what changed', async () => {
  await open(`<button onclick="this.textContent = confirm('Sure?') ? 'Gone' : 'Kept'">Remove</button>`);
  await browser.ok('click remove_btn');
  await browser.fails('text', /confirm dialog is open: "Sure\?"/);
  assert.match(await browser.ok('dialog accept'), /Gone/);
});

test('pushstate tells the application, and stays on the origin', async () => {
  await open(
    '<main>Home</main><script>onpopstate = () => document.querySelector("main").textContent = location.pathname</script>',
  );
  assert.match(await browser.ok('pushstate /orders'), /\/orders/);
  assert.equal(await browser.ok('text main | cat'), '/orders');
  await browser.fails(`pushstate ${site.otherUrl}/x`, /own origin/);
});

test('screenshots of a background tab show the viewport, the whole page or one element', async () => {
  await open('<title>Front</title>');
  const lane = ['--session', 'pictures'];
  site.routes['/blue'] =
    '<body style="margin:0"><button style="all:unset;display:block;width:50px;height:40px;background:#00f">.</button>';
  await open(
    `<body style="margin:0"><div style="height:2000px;background:#f00"></div>
    <iframe src="${site.otherUrl}/blue" style="display:block;height:100px;border:10px solid #0f0"></iframe>`,
    ...lane,
  );
  assert.equal((await look(await browser.ok('screenshot', ...lane), 5, 5)).color, '255,0,0');
  const full = await look(await browser.ok('screenshot --full whole.png', ...lane), 5, 2005);
  assert.deepEqual([full.height, full.color], [2120, '0,255,0']);
  assert.deepEqual(await look(await browser.ok('screenshot button', ...lane), 48, 38), {
    width: 50,
    height: 40,
    color: '0,0,255',
  });
  assert.equal(await browser.ok('here >/dev/null; get title'), 'Front');
});

test('--annotate draws refs that work, and leaves the page as it was', async () => {
  await open(
    '<body style="margin:40px"><button onclick="document.title=1">Go</button><a href="#" style="position:absolute;top:3000px">Far</a>',
  );
  const said = await browser.ok('screenshot --annotate');
  assert.equal((await look(said, 39, 50)).color, '214,0,110');
  assert.doesNotMatch(said, /Far/);
  await browser.ok(`click ${said.match(/@e\d+/)[0]}`);
  assert.equal(await browser.ok('get title; js document.documentElement.children.length'), '1\n2');
});

test('highlight outlines the element', async () => {
  await open('<button>Go</button>');
  assert.equal(
    await browser.ok("highlight go_btn >/dev/null; js getComputedStyle(document.querySelector('button')).outlineStyle"),
    'solid',
  );
});

test("downloads lists the lane's own, with the path of the file", async () => {
  await open('<a href="/report.csv">Report</a>', '--session', 'saver');
  await browser.ok('click report_link', '--session', 'saver');
  const { downloads } = JSON.parse(await browser.ok('downloads --wait --json', '--session', 'saver'));
  assert.deepEqual(await Promise.all(downloads.map(({ path }) => readFile(path, 'utf8'))), ['a,b\n']);
  assert.equal(await browser.ok('downloads', '--session', 'other'), '(no downloads)');
});
