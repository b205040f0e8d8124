// Cookies, storage and saved state, judged by what the server receives and the browser or a file holds.

import assert from 'node:assert/strict';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeEach, test } from 'node:test';
import { eventually, useBrowser } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';

const SENSITIVE = '--allow-sensitive';
const { browser, site } = useBrowser({
  routes: {
    '/plain': '<title>Plain</title>',
    '/enter': (_, response) => {
      const cookies = ['session_id=abcdef123456; HttpOnly; Max-Age=3600', 'deep=1; Path=/deep', 'csrftoken=x'];
      response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': cookies }).end('<title>In</title>');
    },
  },
});
const ok = (line, ...flags) => browser.ok(line, SENSITIVE, ...flags);
const fails = (line, cause, ...flags) => browser.fails(line, cause, SENSITIVE, ...flags);
const file = (name) => join(browser.home, name);
const allCookies = async () => (await browser.puppeteer()).cookies();
const held = async () => (await allCookies()).map(({ domain, name }) => `${domain} ${name}`).sort();

async function sentTo(origin, ...flags) {
  await ok(`navigate ${origin}/plain`, ...flags);
  return site.requests
    .findLast(({ path }) => path === '/plain')
    .headers.cookie?.split('; ')
    .sort();
}

beforeEach(async () => {
  const session = await (await browser.puppeteer()).target().createCDPSession();
  await session.send('Storage.clearCookies');
  await ok(`navigate ${site.url}/plain && storage local clear && storage session clear`);
});

test('every command here needs the sensitive tier', async () => {
  for (const line of ['cookies', 'storage local', 'state save a.json', 'whoami', 'auth list', 'plugin list']) {
    await browser.fails(line, /--allow-sensitive/);
  }
});

test('a cookie is set with its attributes, and read back', async () => {
  const expires = Math.floor(Date.now() / 1000) + 600;
  await ok(`cookies set a -1 && cookies set b 2 --httpOnly --sameSite Strict --expires ${expires}`);
  assert.deepEqual(await sentTo(site.url), ['a=-1', 'b=2']);
  assert.equal(await sentTo(site.otherUrl), undefined);
  const b = (await allCookies()).find(({ name }) => name === 'b');
  assert.deepEqual([b.httpOnly, b.sameSite, Math.round(b.expires)], [true, 'Strict', expires]);
  assert.equal(await ok(`cookies --url ${site.url}`), 'a=-1\nb=2');
  assert.equal(await ok('cookies get b --domain localhost'), '2');
});

test('listing and clearing touch one site, on all its paths', async () => {
  await ok('cookies set wide 1 --domain shop.test && cookies set own 1 --url https://www.shop.test');
  await ok('cookies set __Host-id 1 --domain mail.shop.test');
  await ok(`navigate ${site.otherUrl}/enter && navigate ${site.url}/enter`);
  assert.equal(await ok('cookies'), 'csrftoken=x\ndeep=1\nsession_id=abcdef123456');
  await ok('cookies clear && cookies clear --url www.shop.test && cookies clear deep --domain 127.0.0.1');
  assert.deepEqual(await held(), ['127.0.0.1 csrftoken', '127.0.0.1 session_id', 'mail.shop.test __Host-id']);
  await fails('navigate about:blank && cookies clear', /--domain/);
  assert.equal((await held()).length, 3);
});

test('--domains holds for named sites and for a parent domain', async () => {
  for (const line of [
    'cookies --domain shop.test',
    'cookies clear --url https://shop.test',
    'cookies set a 1 --url https://www.shop.test --domain shop.test',
  ]) {
    await fails(line, /outside --domains/, '--domains', 'localhost,www.shop.test');
  }
  assert.deepEqual(await held(), []);
});

test('each form of dump is imported', async () => {
  for (const dump of [
    '\ufeff[{"name":"a","value":"1%2"},{"name":"b","value":"2"},{"name":"c","value":"3","domain":".shop.test"}]',
    `curl '${site.url}/' \\\n  -H 'cookie: a=1%2; b=2'`,
    `curl ^"${site.url}/^" ^\r\n  -b ^"a=1^%^2; b=2^"`,
    'Cookie: a=1%2; b=2\r\n',
    'localhost\tFALSE\t/\tFALSE\t0\ta\t1%2\n#HttpOnly_localhost\tFALSE\t/\tFALSE\t0\tb\t2\n',
  ]) {
    await writeFile(file('dump'), dump);
    await ok('cookies clear && cookies set --curl dump');
    assert.deepEqual(await sentTo(site.url), ['a=1%2', 'b=2'], dump);
  }
  assert.deepEqual(await held(), ['localhost a', 'localhost b']);
});

test("another site's dump goes to this one only when told to", async () => {
  await writeFile(file('dump'), "curl 'https://shop.test/' -b 'a=1'");
  await fails('cookies set --curl dump', /for shop.test.*--domain/);
  assert.deepEqual(await held(), []);
  await ok('navigate about:blank && cookies set --curl dump --domain localhost');
  assert.deepEqual(await sentTo(site.url), ['a=1']);
});

test('no error and no audit line repeats a value', async (t) => {
  const client = await connectStdio(t, browser, ['mcp', '--allow-all']);
  await client.run(`open ${site.url}/enter`);
  for (const line of [
    "cookies set a 'hunter2;x'",
    'cookies set a my hunter2',
    'cookies set a=hunter2',
    "cookies set --curl 'a=hunter2'",
    'storage local set a my hunter2',
  ]) {
    assert.doesNotMatch(await client.fails(line, /./), /hunter2/, line);
  }
  await client.run('cookies set a hunter2; echo "$(cookies get session_id)"');
  const log = await readFile(file('audit.log'), 'utf8');
  assert.match(log, /\[SENSITIVE\] EXECUTE: cookies set a/);
  assert.doesNotMatch(log, /hunter2|abcdef123456/);
});

test('whoami tells a guest from a member, and shows the value only with --expose-cookies', async () => {
  assert.match(await ok('cookies set csrftoken x && whoami'), /Status: Guest\nTotal cookies: 1$/);
  const member = await ok(`navigate ${site.url}/enter && whoami`);
  assert.match(member, /Status: Authenticated\nVia: session_id=\*\*\*\nExpires: 2\d{3}-.*\nTotal cookies: 3$/);
  assert.match(await ok('whoami', '--expose-cookies'), /Via: session_id=abcdef123456/);
});

test("storage is the page's own", async () => {
  await ok("storage local set length 'a b' && storage session set s 1 && js 'localStorage.clear = 1; 0'");
  assert.equal(await ok('js \'localStorage.getItem("length") + sessionStorage.s\''), 'a b1');
  assert.equal(await ok('storage local length'), 'a b');
  assert.deepEqual(JSON.parse(await ok('storage session --json')), { s: '1' });
  await fails('storage local absent', /no item "absent"/);
  await ok('storage local clear');
  assert.equal(await ok("js '[localStorage.length, sessionStorage.length].join()'"), '0,1');
});

test("state is saved privately in Playwright's shape, and loads before any page is open", async () => {
  await ok(`navigate ${site.otherUrl}/enter && navigate ${site.url}/enter`);
  await ok('storage local set k é && state save state.json && cookies clear && storage local clear');
  const { cookies, origins } = JSON.parse(await readFile(file('state.json'), 'utf8'));
  assert.equal((await stat(file('state.json'))).mode & 0o777, 0o600);
  assert.deepEqual(origins, [{ origin: site.url, localStorage: [{ name: 'k', value: 'é' }] }]);
  const attributes = { expires: -1, httpOnly: false, secure: false, sameSite: 'Lax' };
  assert.equal(cookies.length, 3);
  assert.deepEqual(cookies[1], { name: 'deep', value: '1', domain: 'localhost', path: '/deep', ...attributes });

  const lane = ['--session', 'fresh'];
  await ok('state load state.json', ...lane);
  assert.deepEqual(await sentTo(site.url, ...lane), ['csrftoken=x', 'session_id=abcdef123456']);
  assert.equal(await ok('js localStorage.k', ...lane), 'é');
  assert.equal(JSON.parse(await ok('tabs --json', ...lane)).tabs.length, 1);
});

test('partitioned cookies keep their whole key', async () => {
  const set = (name, value) =>
    `<script>document.cookie = '${name}=${value}; Secure; SameSite=None; Partitioned'</script>`;
  const framing = (address) => `<iframe src="${address}"></iframe>`;
  // The site is at the top, within another site within itself, and within another site.
  const nested = site.otherPage(framing(site.page(set('part', 'nested'))));
  await ok(`navigate ${site.otherPage(framing(site.page(set('part', 'embedded'))))}`);
  await ok(`navigate ${site.page(set('part', 'top') + framing(nested))}`);
  const keys = async () =>
    (await allCookies())
      .map(({ value, partitionKey }) => `${value} ${partitionKey.sourceOrigin} ${partitionKey.hasCrossSiteAncestor}`)
      .sort();
  const all = ['embedded http://127.0.0.1 true', 'nested http://localhost true', 'top http://localhost false'];
  await eventually(async () => (await keys()).length === all.length);
  assert.deepEqual(await keys(), all);

  await ok('state save parts.json && cookies clear');
  assert.deepEqual(await keys(), []);
  const { cookies } = JSON.parse(await readFile(file('parts.json'), 'utf8'));
  assert.deepEqual(cookies.map((it) => `${it.value} ${it.partitionKey} ${it._crHasCrossSiteAncestor}`).sort(), all);
  await ok('state load parts.json');
  assert.deepEqual(await keys(), all);
  assert.deepEqual(await sentTo(site.url), ['part=top']);

  // As release 0.1.0 wrote them.
  const older = cookies.filter(({ value }) => value !== 'nested');
  for (const cookie of older) delete cookie._crHasCrossSiteAncestor;
  await writeFile(file('parts.json'), JSON.stringify({ cookies: older, origins: [] }));
  await ok('cookies clear && state load parts.json');
  assert.deepEqual(await keys(), [all[0], all[2]]);
});

test("a state file of many sites gives only the current one's", async () => {
  const cookies = ['localhost', '127.0.0.1'].map((domain) => ({ name: 'a', value: '1', domain, path: '/' }));
  const stored = (origin) => ({ origin, localStorage: [], sessionStorage: [{ name: 'from', value: origin }] });
  await writeFile(file('many.json'), JSON.stringify({ cookies, origins: [site.url, site.otherUrl].map(stored) }));
  assert.match((await browser.sh('state load many.json', SENSITIVE)).stderr, /left out 1 cookie of other sites/);
  assert.deepEqual(await held(), ['localhost a']);
  assert.equal(await ok('js sessionStorage.from'), site.url);
  await fails('state load many.json --domain shop.test', /nothing to load/);
  await fails('navigate about:blank && state load many.json', /--domain/);
  await writeFile(file('newer.json'), '{"version": 2, "cookies": []}');
  await fails('state load newer.json', /newer domshell/);
});
