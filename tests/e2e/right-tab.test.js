// A command acts on the page that its client means, and a limited client's requests stay within its limits.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { BINARY, eventually, useBrowser } from '../support/browser.js';
import { connectHttp, connectStdio, startServer } from '../support/mcp.js';
import { inWorker, stopWorker, wakeWorker } from '../support/worker.js';

const { browser, site } = useBrowser();
const WRITE = ['mcp', '--allow-write'];

/** A form that notes who sent it in `sent`. */
function formOf(name, sent) {
  site.routes[`/send-${name}`] = (request, response) => (sent.push(request.url), response.end('Sent'));
  return site.page(
    `<title>${name}</title><form action=/send-${name}><input name=by aria-label=By><button>Send</button></form>`,
  );
}

async function keepTheirPages(first, connectSecond) {
  const sent = [];
  await first.run(`open ${formOf('a', sent)}`);
  const second = await connectSecond();
  assert.equal(await second.run('pwd'), '~');
  await second.run(`navigate ${formOf('b', sent)}`);
  await first.run('fill by_input A && click send_btn');
  assert.deepEqual(sent, ['/send-a?by=A']);
  return second;
}

test('a client does not take the place of a namesake that is still there', async (t) => {
  await keepTheirPages(await connectStdio(t, browser, WRITE), () => connectStdio(t, browser, WRITE));
});

test('over HTTP neither, but it resumes that of one which left without a word', async (t) => {
  const { url } = await startServer(t, browser, ['serve', '--allow-write', '--mcp-port', '0']);
  const second = await keepTheirPages(await connectHttp(t, url), () => connectHttp(t, url));
  await second.close();
  assert.equal(await (await connectHttp(t, url)).run('get title'), 'b');
});

test('a client whose place was taken while the worker was away fails instead of acting elsewhere', async (t) => {
  const first = await connectStdio(t, browser, WRITE);
  await first.run(`open ${formOf('a', [])}`);
  await stopWorker(browser);
  await wakeWorker(browser, site.url);
  const second = await connectStdio(t, browser, WRITE);
  await eventually(() => second.run(`navigate ${formOf('b', [])}`));
  await first.fails('click send_btn', /no tab is entered any more/);
});

test('two command-line jobs at once each keep their page', async () => {
  for (const go of ['open', 'navigate']) {
    for (const isOneCall of [true, false]) {
      const [sent, arrived] = [[], []];
      // Neither goes on until both have their page.
      site.routes['/meet'] = (_, response) => arrived.push(response) === 2 && arrived.forEach((it) => it.end('go'));
      const job = (name) => {
        const steps = [
          `${go} ${formOf(name, sent)}`,
          `read ${site.url}/meet --raw`,
          `fill by_input ${name}`,
          'click send_btn',
        ];
        const script = isOneCall ? `"$0" -c '${steps.join(' && ')}'` : steps.map((step) => `"$0" ${step}`).join(' && ');
        return promisify(execFile)('sh', ['-c', `${script}; exit $?`, BINARY], { env: browser.env });
      };
      const first = job('a');
      await eventually(() => arrived.length === 1);
      await Promise.all([first, job('b')]);
      assert.deepEqual(sent.sort(), ['/send-a?by=a', '/send-b?by=b'], `${go}, ${isOneCall}`);
    }
  }
});

test('a job that moves to a lane takes no other job along', async () => {
  const script = '"$0" group new other >/dev/null; "$0" group; true';
  const waiting = execFile('sh', ['-c', '"$0" pwd; read go; "$0" group; true', BINARY], { env: browser.env });
  await once(waiting.stdout, 'data');
  assert.match((await promisify(execFile)('sh', ['-c', script, BINARY], { env: browser.env })).stdout, /"other"/);
  waiting.stdin.end('\n');
  assert.match(String(await once(waiting.stdout, 'data')), /In lane shared/);
  await browser.ok('group close');
});

test('`submit` does not press a button of another tab', async () => {
  const sent = [];
  await browser.ok(`tab new --label far ${formOf('far', sent)}; open ${formOf('near', sent)}`);
  await browser.fails('submit by_input x --submit ~/tabs/far/send_btn', /another tab/);
  assert.deepEqual(sent, []);
});

test('`close` says which tab commands act on next', async () => {
  const { stderr } = await browser.sh(`open ${site.page('<title>Earlier</title>')}; open; close`);
  assert.match(stderr, /now act on tab \d+, "Earlier"/);
});

test('calls one after another share their place and reuse its tab', async () => {
  await browser.ok(`open ${site.page('<title>One</title>')}`);
  const place = await browser.ok('pwd');
  const next = `"$0" navigate ${site.page('<title>Two</title>')}; true`;
  await promisify(execFile)('sh', ['-c', next, BINARY], { env: browser.env });
  assert.equal(await browser.ok('pwd; get title'), `${place}\nTwo`);
});

test("`reload` and `close` do not take the page of another client's running call", async () => {
  await browser.ok(`open ${site.page('<title>Busy</title>')}`);
  const running = browser.ok("js 'started = true'; wait --text Done --timeout 60");
  await eventually(() => browser.ok('js started'));
  for (const line of ['reload', 'close']) await browser.fails(line, /another client is working in tab.*--force/);
  await browser.ok(`js 'document.body.append("Done")'`);
  await running;
});

test('--domains stops requests outside a lane: in a tab that the client opened, and in one that it acts in', async () => {
  const other = site.otherUrl;
  site.routes['/away'] = (_, response) => response.writeHead(302, { location: `${other}/redirected` }).end();
  const html = `<a href="${other}/linked">Out</a><a href="${other}/popped" target=_blank>Pop</a><a href=/away>Away</a>`;
  const limited = ['--domains', 'localhost'];
  await browser.fails(`open ${site.url}/away`, /outside --domains/, ...limited);
  const user = await (await browser.puppeteer()).newPage();
  for (const action of ['click pop_link; click out_link', 'click away_link']) {
    await user.goto(site.page(`<title>Theirs</title>${html}`));
    for (const enter of ['cd ~/tabs/theirs', `open ${site.page(`${html}<img src="${other}/pictured">`)}`]) {
      await browser.fails(
        `${enter}; js "fetch('${other}/fetched', { mode: 'no-cors' })"`,
        /Failed to fetch/,
        ...limited,
      );
      await browser.fails(action, /out of reach/, ...limited);
    }
  }
  assert.deepEqual(
    site.requests.filter(({ host }) => host.startsWith('127.0.0.1')),
    [],
  );
  await browser.ok(`navigate ${other}/example.html`);
  // The user gets their tab back.
  await eventually(async () => (await user.goto(`${other}/example.html`)).ok());
});

test('no stored id means anything after a restart, even where Chrome gives it out again', async (t) => {
  const html = (title) => `<title>${title}</title><button onclick="document.title='Deleted'">Delete</button>`;
  const client = await connectStdio(t, browser, WRITE);
  await client.run(`tab new --label mine ${site.page(html('Old'))}; bookmark spot`);
  const old = (await client.run('pwd')).split('/').at(-1);
  await browser.quit();
  await browser.launch();
  const reused = (await browser.ok(`open ${site.page(html('New'))} >/dev/null; pwd`)).split('/').at(-1);
  // Whether Chrome repeats an id is chance, so the records of the earlier run are made to hold the new one.
  await inWorker(
    browser,
    `chrome.storage.local.get(null).then((all) => chrome.storage.local.set(JSON.parse(JSON.stringify(all).replaceAll('${old}', '${reused}'))))`,
  );
  await stopWorker(browser);
  await wakeWorker(browser, site.url);
  await eventually(() => client.fails('click delete_btn', /browser has restarted/));
  for (const line of ['click @spot/delete_btn', 'tab mine', 'close', 'reload']) await client.fails(line, /./);
  await client.run(`navigate ${site.page('<title>Fresh</title>')}`);
  assert.equal(await browser.ok('get title'), 'New');
});
