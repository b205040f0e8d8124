import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, test } from 'node:test';
import { eventually, useBrowser } from '../support/browser.js';

const routes = {
  '/app.js': 'window.ran = true',
  '/api/teas': (_, response) => response.setHeader('content-type', 'application/json').end('["real"]'),
  '/login': async (request, response) => {
    await text(request);
    response.setHeader('set-cookie', 'sid=cookie-value').end('{"name":"ann","access_token":"token-value"}');
  },
  '/away': (_, response) => response.writeHead(302, { location: `${site.otherUrl}/landed` }).end(),
  '/private': (request, response) => {
    if (request.headers.authorization === `Basic ${btoa('ann:open-sesame')}`) return response.end('welcome');
    response.writeHead(401, { 'www-authenticate': 'Basic realm="x"' }).end('refused');
  },
};
const { browser, site } = useBrowser({ routes });
const LANE = ['--session', 'inspect'];
const ok = (line, ...flags) => browser.ok(line, ...LANE, ...flags);
const js = (code, run = ok) => run(`js -b ${btoa(code)}`);
const fetched = (url, run) => js(`fetch('${url}').then((answer) => answer.text(), () => 'failed')`, run);
const requests = async (...flags) => JSON.parse(await ok('network requests --json', ...flags)).requests;
const lastAt = (path) => site.requests.findLast((request) => request.path === path);
const shared = (line) => browser.ok(line);
const LOGIN = `fetch('/login', { method: 'POST', headers: { authorization: 'Bearer bearer-value' },
  body: new URLSearchParams({ user: 'ann', password: 'password-value' }) }).then((answer) => answer.text())`;

afterEach(() => ok('group close'));

test('a load that no debugger saw is listed from its timing, and in full after a reload', async () => {
  await ok(`open ${site.page('<script src="/app.js"></script><img src="/missing.png">')}`);
  const { stdout, stderr } = await browser.sh('network requests', ...LANE);
  assert.match(stdout, /GET 200 script \S+app\.js\n/);
  assert.match(stdout, /GET 404 image \S+missing\.png\n/);
  assert.match(stderr, /before recording began.*`reload`/);
  await ok('network requests --clear; reload');
  const scripts = (await requests()).filter(({ type }) => type === 'script');
  assert.deepEqual(
    scripts.map(({ recorded, responseHeaders }) => [recorded, responseHeaders['content-type']]),
    [[true, 'text/javascript']],
  );
  assert.equal(await ok(`network request ${scripts[0].id} --body`), routes['/app.js']);
  assert.match(await ok('network requests --status 4xx --type image --method get'), /^.*missing\.png$/);
  await browser.fails('network requests --status soon', /2xx/, ...LANE);
});

test('passwords, tokens and cookies show only at the sensitive tier', async () => {
  await ok(`network har start; open ${site.page('')}`);
  await js(`${LOGIN}.then(() => ${LOGIN})`);
  const { id } = (await requests()).findLast(({ url }) => url.endsWith('/login'));
  const secrets = /(cookie|bearer|password|token)-value/g;
  const open = await ok(`network request ${id}`, '--allow-sensitive');
  assert.equal(new Set(open.match(secrets)).size, 4, open);
  const masked = await ok(`network request ${id}; network requests --json; network har stop ~/tmp/h; cat ~/tmp/h`);
  assert.doesNotMatch(masked, secrets);
  assert.match(masked, /user=ann&password=\*\*\*/);
});

test('a HAR file holds redirects, cross-site frames and the bodies of pages since left', async () => {
  const frame = site.otherPage('<script src="/app.js"></script>');
  const page = site.page(`<iframe src="${frame}"></iframe>`);
  await ok(`network har start; open ${page}`);
  await fetched('/api/teas');
  await browser.sh('navigate /away', ...LANE);
  await browser.fails('network har stop no/such/folder.har', /is kept/, ...LANE);
  await ok('network har stop all.har');
  const { entries } = JSON.parse(await readFile(join(browser.home, 'all.har'), 'utf8')).log;
  const answer = (url) => entries.find(({ request }) => request.url === url).response;
  assert.equal(answer(`${site.url}/api/teas`).content.text, '["real"]');
  assert.equal(answer(`${site.otherUrl}/app.js`).content.text, routes['/app.js']);
  assert.equal(answer(`${site.url}/away`).redirectURL, `${site.otherUrl}/landed`);
  assert.equal(answer(`${site.otherUrl}/landed`).status, 404);
  assert.ok(entries.every(({ startedDateTime, time }) => Date.parse(startedDateTime) > 0 && time >= 0));
});

test('routes hold from the first request of later tabs and their frames, and nowhere else', async () => {
  await shared(`open ${site.page('')}`);
  await ok(`network route '*' --abort --resource-type script; network route '**/api/*' --body '["mock"]'`);
  const report = `<script src="/app.js"></script><script>fetch('/api/teas').then((answer) => answer.text())
    .then((teas) => top.postMessage(window.ran + teas, '*'))</script>`;
  await ok(
    `open ${site.page(`<script>seen = []; onmessage = (e) => seen.push(e.data)</script>
    <iframe src="${site.otherPage(report)}"></iframe>${report}`)}`,
  );
  await ok(`wait --fn 'seen.length == 2'`);
  assert.equal(await js('seen.join()'), 'undefined["mock"],undefined["mock"]');
  const preflighted = `fetch('${site.otherUrl}/api/x', { method: 'PUT', headers: { 'x-a': 1 } }).then((r) => r.text())`;
  assert.equal(await js(preflighted), '["mock"]');
  assert.equal(await fetched('/api/teas', shared), '["real"]');
  await ok(`network route /api/teas --status 503 --type fetch`);
  assert.equal(await js(`fetch('/api/teas').then((answer) => answer.status)`), '503');
  await browser.fails('network unroute /other', /no route/, ...LANE);
  await ok('network unroute');
  assert.equal(await fetched('/api/teas'), '["real"]');
});

test('workers still start in an attached tab', async () => {
  routes['/worker.js'] = (_, response) =>
    response.setHeader('content-type', 'text/javascript').end('self.postMessage?.(7)');
  await ok(`network route /nothing --abort; open ${site.page('')}`);
  assert.equal(await js(`new Promise((done) => (new Worker('/worker.js').onmessage = (e) => done(e.data)))`), '7');
  const registered = `navigator.serviceWorker.register('/worker.js', { scope: '/none/' }).then((r) => r.unregister())`;
  assert.equal(await js(registered), 'true');
});

test('in `shared`, a setting spares the tabs that the client is not in', async () => {
  const users = await (await browser.puppeteer()).newPage();
  await users.goto(site.page(''));
  await shared(`open ${site.page('')}; set offline on`);
  assert.equal(await fetched('/api/teas', shared), 'failed');
  assert.equal(await js('navigator.onLine', shared), 'false');
  assert.equal(await users.evaluate(() => fetch('/api/teas').then((answer) => answer.status)), 200);
  await shared('set offline off');
  assert.equal(await fetched('/api/teas', shared), '["real"]');
  await users.close();
});

test('headers go to their own origin only, even through a redirect', async () => {
  const page = site.page(`<img src="${site.otherUrl}/third.png">`);
  await ok(`open ${page} --headers '{"X-Key": "one"}'`);
  assert.equal(lastAt(new URL(page).pathname).headers['x-key'], 'one');
  await ok(`set headers '{"X-Key": "two"}'`);
  await fetched('/away');
  assert.equal(lastAt('/away').headers['x-key'], 'two');
  assert.deepEqual([lastAt('/landed').headers['x-key'], lastAt('/third.png').headers['x-key']], [undefined, undefined]);
  await ok('set headers off');
  await fetched('/away');
  assert.equal(lastAt('/away').headers['x-key'], undefined);
  await browser.fails(`set headers '{"X Key": "v"}'`, /name that HTTP/, ...LANE);
});

test('a tab on a page that allows no debugger is prepared before it is navigated', async () => {
  const page = site.page('');
  await ok(`open chrome://version; true`, '--allow-any-scheme');
  await ok(`set headers '{"X-Key": "first"}'; navigate ${page}`);
  assert.equal(lastAt(new URL(page).pathname).headers['x-key'], 'first');
});

test('credentials and routes outlive the worker, and never reach the disk', async () => {
  await ok(`set credentials ann wrong; network route /api/teas --body kept; open ${site.page('')}`);
  assert.equal(await fetched('/private'), 'refused');
  await ok('set credentials ann open-sesame');
  const [page] = await (await browser.puppeteer()).pages();
  const session = await page.createCDPSession();
  await session.send('ServiceWorker.enable');
  await session.send('ServiceWorker.stopAllWorkers');
  await page.goto(site.page(''));
  assert.equal(await eventually(() => fetched('/private')), 'welcome');
  assert.equal(await fetched('/api/teas'), 'kept');
  for (const file of await readdir(browser.home, { recursive: true })) {
    assert.ok(!(await readFile(join(browser.home, file)).catch(() => '')).includes('open-sesame'), file);
  }
});

test('a client sees and changes only what its grant reaches', async () => {
  const only = ['--domains', 'localhost'];
  await shared(
    `network har start; open ${site.page(`<img src="${site.otherUrl}/outside.png">`)}; network har stop ~/tmp/h`,
  );
  assert.match(await shared('network requests'), /outside/);
  assert.doesNotMatch(await browser.ok('network requests', ...only), /outside/);
  await browser.ok(`network route '*' --body mock`, ...only);
  assert.deepEqual([await fetched('/x', shared), await fetched(`${site.otherUrl}/x`, shared)], ['mock', 'failed']);
  await shared('network unroute');
  await browser.fails('trace start', /whole browser/, ...only);
  await browser.fails('addinitscript 1', /needs a lane/, ...only);
  for (const line of ['network route x --abort', 'set offline', 'addinitscript 1', 'record start', 'trace start']) {
    await browser.fails(line, /not allowed/, '--read-only');
  }
});
