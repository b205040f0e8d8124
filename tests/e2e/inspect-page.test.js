import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterEach, test } from 'node:test';
import { eventually, useBrowser } from '../support/browser.js';
import { ROOT } from '../support/server.js';

const { browser, site } = useBrowser();
const LANE = ['--session', 'inspect'];
const ok = (line) => browser.ok(line, ...LANE);
const fails = (line, cause) => browser.fails(line, cause, ...LANE);
const js = (code) => ok(`js -b ${btoa(code)}`);
const saved = (name) => readFile(join(browser.home, name));

/** A page that collects `expression` as its own first script sees it, and as that of a cross-site frame does. */
function reporting(expression) {
  const report = `<meta name="viewport" content="width=device-width">
    <script>Promise.resolve(${expression}).then((value) => top.postMessage(String(value), '*'))</script>`;
  return site.page(`<script>seen = []; onmessage = (event) => seen.push(event.data)</script>
    ${report}<iframe src="${site.otherPage(report)}"></iframe>`);
}

async function reports(line) {
  await ok(`${line} && wait --fn 'seen.length == 2'`);
  return JSON.parse(await js('seen'));
}

async function reactPage(mode) {
  const { build } = createRequire(join(ROOT, 'www/'))('esbuild');
  const { outputFiles } = await build({
    entryPoints: [join(ROOT, 'tests/pages/inspect/shop.jsx')],
    define: { 'process.env.NODE_ENV': `"${mode}"` },
    jsx: 'automatic',
    jsxDev: mode === 'development',
    bundle: true,
    write: false,
  });
  site.routes[`/${mode}.js`] = outputFiles[0].text;
  return site.page(`<main></main><script src="/${mode}.js"></script>`);
}

afterEach(() => ok('group close'));

test('the console and the errors of a load are there afterwards, each once', async () => {
  await ok(
    `open ${site.page(`<img src="/missing.png"><iframe src="${site.otherPage('<script>console.info("framed")</script>')}"></iframe>
    <script>console.log('%s has %d', 'ann', 2, { tea: 'Assam' }, [1, null]); for (let i = 0; i < 300; i++) console.debug('again');
    Promise.reject(new Error('late')); null.length</script>`)}`,
  );
  const log = await ok('console >/dev/null; console');
  assert.match(log, /^\[log\] ann has 2 \{tea: "Assam"\} \[1, null\]$/m);
  assert.match(log, /^\[info\] framed$/m);
  assert.match(log, /^\[error\] .*404.*missing\.png/m);
  assert.equal(log.match(/again/g).length, 300);
  const { errors } = JSON.parse(await ok('errors --json'));
  assert.deepEqual(errors.map(({ text }) => text.match(/TypeError|Error: late/g)).flat(), ['TypeError', 'Error: late']);
  assert.doesNotMatch(await browser.ok('console', ...LANE, '--domains', 'localhost'), /framed/);
  await ok('console --clear; errors --clear');
  await js('for (let i = 1; i <= 1100; i++) console.log(i)');
  const lines = (await ok('console; errors')).split('\n');
  assert.deepEqual([lines.length, lines.at(-1)], [1000, '[log] 1100']);
});

test('emulation reaches later tabs and cross-site frames, and can be undone', async () => {
  const facts = `[matchMedia('(prefers-color-scheme: dark)').matches, /iPhone/.test(navigator.userAgent)]`;
  await ok('set device iphone 14; set media dark reduced-motion');
  assert.deepEqual(await reports(`open ${reporting(facts)}`), ['true,true', 'true,true']);
  assert.equal(await js('[innerWidth, devicePixelRatio, navigator.maxTouchPoints > 0]'), '[390,3,true]');
  await ok('set viewport 700 500 2');
  assert.equal(await js('[innerWidth, innerHeight, devicePixelRatio]'), '[700,500,2]');
  assert.deepEqual(await reports('set off && reload'), ['false,false', 'false,false']);
  assert.notEqual(await js('innerWidth'), '700');
  await fails('set device toaster', /iPhone 14/);
  await fails('set viewport 0 10', /1\.\.=10000/);
});

test('a position is told to the lane without granting the site anything', async () => {
  const where = `new Promise((done) => navigator.geolocation.getCurrentPosition(({ coords }) => done([coords.latitude, coords.longitude])))`;
  const permission = `navigator.permissions.query({ name: 'geolocation' }).then(({ state }) => state)`;
  await ok(`open ${site.page('')}; set geo 37.5 -122.25`);
  assert.equal(await js(where), '[37.5,-122.25]');
  assert.deepEqual(await reports(`set geo -1 2 && navigate ${reporting(where)}`), ['-1,2', '-1,2']);
  assert.equal(await js(permission), 'granted');
  await ok('set geo off');
  assert.notEqual(await js(permission), 'granted');
  await fails('set geo 91 0', /-90 to 90/);
});

test('init scripts run first, in every frame, until they are removed', async () => {
  await writeFile(join(browser.home, 'first.js'), '\ufeff// Saved on Windows\r\nwindow.marks = "file"\r\n');
  assert.deepEqual(await reports(`open --init-script first.js ${reporting('window.marks')}`), ['file', 'file']);
  const id = await ok(`addinitscript 'marks += "+added"'`);
  assert.deepEqual(await reports('reload'), ['file+added', 'file+added']);
  assert.deepEqual(await reports(`removeinitscript ${id} && reload`), ['file', 'file']);
  await fails(`removeinitscript ${id}`, /no init script/);
  await fails(`addinitscript 'if ('`, /SyntaxError/);
  await fails('open --init-script absent.js', /absent\.js/);
  assert.deepEqual(await reports('removeinitscript first.js && reload'), ['undefined', 'undefined']);
});

test('a trace, a profile and a PDF hold what the page did', async () => {
  await ok(
    `open ${site.page('<title>Printed</title><h1>Tea</h1><script>function steep() { for (let i = 0; i < 3e8; i++); }</script>')}`,
  );
  await ok(`trace start; js 'performance.mark("poured")'; trace stop trace.json`);
  assert.ok(JSON.parse(await saved('trace.json')).traceEvents.some(({ name }) => name === 'poured'));
  await ok(`profiler start; js 'steep()'; profiler stop profile.json`);
  const nodes = JSON.parse(await saved('profile.json')).traceEvents.flatMap(
    ({ args }) => args?.data?.cpuProfile?.nodes ?? [],
  );
  assert.ok(nodes.some(({ callFrame }) => callFrame.functionName === 'steep'));
  await fails('trace stop', /`trace start`/);
  await ok('pdf page.pdf');
  assert.match((await saved('page.pdf')).toString('latin1'), /^%PDF.*\/Title \(Printed\).*%%EOF/s);
});

test('a recording plays, and follows the lane into a new tab', async () => {
  const colored = (color) => site.page(`<body style="background: ${color}">`);
  await ok(`open ${colored('red')}; record start one.webm; record restart two.webm; sleep 1`);
  await ok(`open ${colored('blue')}; screenshot >/dev/null; js 'document.body.style.background = "lime"'; record stop`);
  const colorsOf = async (name) => {
    const page = await (await browser.puppeteer()).newPage();
    const data = (await saved(name)).toString('base64');
    return page.evaluate(async (data) => {
      const video = Object.assign(document.createElement('video'), {
        muted: true,
        src: `data:video/webm;base64,${data}`,
      });
      await video.play();
      await new Promise((resolve) => (video.onended = resolve));
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      const colorNow = () => {
        context.drawImage(video, 0, 0, 1, 1);
        return ['red', 'lime', 'blue']
          .filter((_, channel) => context.getImageData(0, 0, 1, 1).data[channel] > 200)
          .join();
      };
      const last = colorNow();
      await new Promise((resolve) => Object.assign(video, { onseeked: resolve, currentTime: 0 }));
      return [colorNow(), last, Number.isFinite(video.duration)];
    }, data);
  };
  assert.deepEqual(await colorsOf('one.webm'), ['red', 'red', true]);
  assert.deepEqual(await colorsOf('two.webm'), ['red', 'lime', true]);
  await fails('record stop', /`record start`/);
  await fails('record start film.mp4', /\.webm/);
});

test('vitals measure a slow server and a shifting page', async () => {
  site.routes['/slow'] = (_, response) => {
    response.setHeader('content-type', 'text/html');
    setTimeout(() => response.end('<div></div><h1 id="top">Tea from the quay</h1>'), 400);
  };
  const { ttfb, fcp, lcp, cls, lcpElement } = JSON.parse(await ok(`vitals ${site.url}/slow --json`));
  assert.ok(ttfb >= 390 && fcp >= ttfb && lcp >= fcp, `${[ttfb, fcp, lcp]}`);
  assert.deepEqual([cls, lcpElement], [0, '<h1> top']);
  await js(`document.querySelector('div').style.height = '300px'`);
  await eventually(async () => /^CLS +0\.\d+/m.test(await ok('vitals')));
});

for (const mode of ['development', 'production']) {
  test(`react shows a ${mode} build`, async () => {
    await ok(`open --enable react-devtools ${await reactPage(mode)}`);
    const tree = await eventually(async () => (await ok('react tree')).match(/^.*Price.*/s)[0]);
    const outline = 'Shop|  Suspense|    Basket|      Heading|      Price key="total"|      Suspense';
    assert.equal(tree.replace(/\d+ /g, '').replaceAll('\n', '|'), outline);
    const inspect = async (name) => JSON.parse(await ok(`react inspect ${tree.match(`(\\d+) ${name}`)[1]} --json`));
    await ok(`react renders start; js 'document.querySelector("button").click()'; wait --text '4 EUR'`);
    assert.match(await ok('react suspense --only-dynamic'), /^\d+ dynamic suspended in Basket$/);
    const renders = await ok('react renders stop');
    assert.match(renders, /^Basket: 0 mounts, 1 update.*\(state\)$/m);
    assert.match(renders, /^Price: 0 mounts, 1 update.*\(props\.amount\)$/m);
    assert.doesNotMatch(renders, /Heading|Shop/);
    assert.deepEqual((await inspect('Basket')).hooks, [{ type: 'state', value: 1 }]);
    assert.deepEqual((await inspect('Shop')).state, { open: true });
    const { props, context, source } = await inspect('Price');
    assert.deepEqual([props, context[0], /^Basket \(/.test(source)], [{ amount: 4 }, 'EUR', mode === 'development']);
    await ok(`js 'deliver("Lovely")'; wait --text Lovely`);
    assert.match(await ok('react suspense'), /static resolved in Shop\n\d+ dynamic resolved in Basket/);
    assert.match(await ok('vitals'), /hydrated at \d+ ms/);
  });
}

test('react needs its hook only for counting renders', async () => {
  await ok(`open ${await reactPage('production')}`);
  await eventually(async () => /Basket/.test(await ok('react tree')));
  await fails('react renders start', /--enable react-devtools/);
  await fails('react inspect 999', /no component 999/);
  await fails(`open ${site.page('')}; react tree`, /no React root/);
});
