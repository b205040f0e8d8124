// In the user's own browser, they decide which sites a client may use.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';
import { useOwnBrowser } from '../support/own-browser.js';
import { findExtensionPage, openOptions, openPanel } from '../support/panel.js';
import { inWorker, stopWorker, wakeWorker } from '../support/worker.js';

const { browser, site } = useOwnBrowser();
const WRITE = ['mcp', '--allow-write'];
const asked = (url) => site.requestCount(new URL(url).pathname) > 0;

/** Waits for a question that matches, and gives the answer whose label starts with `label`. */
async function answer(pattern, label) {
  const page = await eventually(async () => {
    const page = await findExtensionPage(browser, 'confirm.html');
    assert.match(await page.$eval('#question', (card) => card.innerText), pattern);
    return page;
  });
  // The click may close the window before Chrome reports it done.
  await page
    .locator(`#question button::-p-text(${label})`)
    .click()
    .catch(() => {});
}

/** Gives the answers in turn while `call` runs. */
async function answering(call, ...answers) {
  call.catch(() => {});
  for (const [pattern, label] of answers) await answer(pattern, label);
  return call;
}

/** A tab that the user opened. */
async function usersTab(t, url) {
  const page = await (await browser.puppeteer()).newPage();
  await page.goto(url);
  t.after(() => page.close().catch(() => {}));
  return page;
}

async function inOptions(use) {
  const options = await openOptions(browser);
  await use(options);
  await options.close();
}

test('without consent a tab shows its title and host, and nothing reads, acts in or closes it', async (t) => {
  const html = `<title>Bank</title>balance <button onclick="document.title='Gone'">Delete all</button>`;
  const url = `${site.on('bank.test', html)}?account=7`;
  const page = await usersTab(t, url);
  await usersTab(t, `${site.on('untitled.test', 'text')}?account=8`);
  const client = await connectStdio(t, browser, ['mcp', '--allow-all', '--domains', 'bank.test,untitled.test']);
  const listed = await client.run('tabs; tabs --json; windows');
  assert.match(listed, /Bank +http:\/\/bank\.test:\d+\/ /);
  assert.doesNotMatch(listed, /account|page-/);
  await client.fails('cd ~/tabs/account=7', /No such tab/);
  await answering(client.fails('text ~/tabs/bank', /said no to bank\.test/), [/use bank\.test\?[^]*MCP client/, 'No']);
  for (const line of [
    'click ~/tabs/bank/delete_all_btn',
    'get url ~/tabs/bank',
    'screenshot ~/tabs/bank',
    'close bank',
    'each --pattern bank js 1',
    'cookies --domain bank.test',
    `open ${url}`,
    `group new --url ${url}`,
  ]) {
    assert.doesNotMatch(await client.fails(line, /said no to bank\.test/), /balance/);
  }
  assert.equal(await page.title(), 'Bank');
});

test('a site for now is for one client, until it leaves, and scripts are a second question', async (t) => {
  const url = site.on(
    'www.shop.test',
    `<title>Shop</title><script>document.cookie='s=jar'</script><button>Buy</button>`,
  );
  const client = await connectStdio(t, browser, WRITE);
  const opening = client.run(`open ${url} && click buy_btn`);
  await eventually(() => findExtensionPage(browser, 'confirm.html'));
  assert.equal(asked(url), false);
  await answering(opening, [/use shop\.test\?[^]*click and type/, 'This site for now']);
  await answering(client.fails('js document.cookie', /no to scripts on shop\.test/), [/own scripts on shop/, 'No']);
  for (const line of [
    'call alert',
    'wait --fn 1',
    "addinitscript 'a=1'",
    'network route x --body a',
    'react inspect 1',
  ]) {
    await client.fails(line, /no to scripts on shop\.test/);
  }
  await stopWorker(browser);
  await wakeWorker(browser, site.url);
  assert.equal(await eventually(() => client.run('get title')), 'Shop');

  const namesake = await connectStdio(t, browser, WRITE);
  const reading = namesake.run('cd ~/tabs/shop >/dev/null; js document.cookie');
  const allowed = await answering(reading, [/use shop/, 'This site for now'], [/own scripts/, 'This site for now']);
  assert.equal(allowed, 's=jar');
  await Promise.all([client.close(), namesake.close()]);
  await inOptions((options) => options.waitForSelector('#consents ::-p-text(None.)'));
});

test('any site covers no scripts, and the command line keeps it from call to call until it is revoked', async () => {
  await answering(browser.ok(`open ${site.on('one.test', '')}`), [/Command line/, 'Any site']);
  assert.equal(await browser.ok(`navigate ${site.on('two.test', 'second')} >/dev/null; text`), 'second');
  await answering(browser.fails('js 1', /said no/, '--allow-all'), [/own scripts on two\.test/, 'No']);
  await inOptions(async (options) => {
    await options.locator('[aria-label="Revoke reading and acting on any site"]').click();
    await options.waitForSelector('[aria-label^=Revoke]', { hidden: true });
  });
  await answering(browser.fails('text', /said no/), [/use two\.test/, 'No']);
  await browser.ok('close');
});

test('a call that gets no answer says so and has done nothing, and the question stays open', async (t) => {
  const url = site.on('slow.test', '<title>Slow</title>');
  const client = await connectStdio(t, browser, WRITE);
  await usersTab(t, site.page('<title>In view</title>'));
  // The client's own timeout is its default, 60 s.
  const [text, { status }] = await Promise.all([
    client.fails(`open ${url}; echo $((40 + 2))`, /waiting for the user to allow slow\.test/),
    browser.sh(`open ${url}`),
  ]);
  assert.deepEqual([/42/.test(text), status, asked(url)], [false, 75, false]);
  assert.match(await client.run('here'), /In view/);
  await answer(/use slow\.test/, 'This site always');
  assert.match(await client.run(`open ${url}`), /Title: Slow/);
  await browser.quit();
  await browser.start();
  await browser.ok(`open ${url}`);
});

test('loopback, `read URL` and the panel ask nothing', async () => {
  const url = site.on('free.test', '<title>Free</title><h1>Open to all</h1>');
  assert.equal(await browser.ok(`open ${site.page('')} >/dev/null; js 1 + 1`), '2');
  await browser.fails(`open; js 'confirm("Sure?")'`, /dialog is open/);
  await browser.ok('dialog dismiss');
  assert.match(await browser.ok(`read ${url}`), /Open to all/);
  const panel = await openPanel(browser);
  assert.match(await panel.run(`open ${url} >/dev/null; js 6 * 7`), /^42$/m);
  await panel.close();
});

test('a link, a redirect, a frame or a popup does not lead past the question', async (t) => {
  const secret = (host) => site.on(host, `<title>Other</title><p>confidential</p>`);
  site.routes['/away'] = (_, response) => response.writeHead(302, { location: secret('led.test') }).end();
  const client = await connectStdio(t, browser, WRITE);
  const seen = await client.run(`open ${site.url}/away
    open ${site.page(`<a href="${secret('led.test')}?q=private">Out</a>`)} && click out_link
    open ${site.page(`public <iframe title=Inner src="${secret('framed.test')}"></iframe>`)} && snapshot && text`);
  assert.match(seen, /not yet allowed led\.test[^]*✓ Clicked[^]*not yet allowed led\.test[^]*public/);
  assert.doesNotMatch(seen.replace(/^\$ .*/gm, ''), /confidential|private/);
  await answering(client.fails('screenshot', /said no/), [/use framed\.test/, 'No']);
  const other = await connectStdio(t, browser, WRITE, { name: 'second' });
  assert.equal(await answering(other.run('text iframe'), [/use framed\.test/, 'This site for now']), 'confidential');

  const opener = await usersTab(t, site.on('print.test', ''));
  await opener.evaluate(() => open().document.write('<title>Printout</title>confidential'));
  await opener.close();
  await eventually(async () => /Printout/.test(await client.run('tabs')));
  await answering(client.fails('text ~/tabs/printout', /said no/), [/use print\.test/, 'No']);
});

test('init scripts and routes made for loopback do not run on other sites', async (t) => {
  site.routes['/app.js'] = '';
  const html = '<script src=/app.js></script>';
  const marks = '[window.early, window.routed].join()';
  const told = [];
  site.routes['/tell'] = (request, response) => (told.push(request.url), response.end());
  const inner = site.on('inner.test', `${html}<script>fetch('/tell?' + ${marks})</script>`);
  site.routes['/strict'] = (_, response) =>
    response
      .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': "script-src 'self'" })
      .end(`${html}<iframe src="${inner}"></iframe>`);
  const client = await connectStdio(t, browser, WRITE);
  await client.run(`group new\naddinitscript 'var early = 1'\nnetwork route /app.js --body 'routed = 1'`);
  await client.run(`navigate ${site.url}/strict`);
  assert.equal(await client.run(`js '${marks}'`), '1,1');
  assert.equal(await eventually(() => told[0]), '/tell?,');
  const going = client.run(`navigate ${inner} >/dev/null; js '${marks}'`);
  assert.equal(await answering(going, [/use inner/, 'This site for now'], [/own scripts/, 'This site for now']), '1,1');
  await client.run('group close');
});

test('one switch allows all sites, and answers the question that is open', async () => {
  const waiting = browser.ok(`open ${site.on('all.test', '')} >/dev/null; js 2`);
  await findExtensionPage(browser, 'confirm.html');
  await inOptions(async (options) => {
    await options.click('#all-sites');
    assert.equal(await waiting, '2');
    await options.bringToFront();
    await options.click('#all-sites');
  });
  await answering(browser.fails('text', /said no/), [/use all\.test/, 'No']);
});

test('the downloads and sockets of a site that a lane strayed to stay private, and a recording asks nothing', async (t) => {
  const stray = site.on(
    'stray.test',
    `<a id=a download=rows.csv href="data:text/csv,confidential"></a><script>new WebSocket('ws://' + location.host + '/confidential'); a.click()</script>`,
  );
  const client = await connectStdio(t, browser, [...WRITE, '--files', browser.home]);
  await client.run(`open ${site.page(`<a href="${stray}">Out</a>`)}; network har start; record start film.webm`);
  await client.run('click out_link; sleep 1; record stop');
  await eventually(() =>
    inWorker(browser, "chrome.downloads.search({ query: ['rows.csv'] }).then((all) => all.length)"),
  );
  assert.doesNotMatch(await client.run('downloads; network har stop ~/tmp/har; cat ~/tmp/har'), /confidential|rows/);
});
