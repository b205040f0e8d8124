// What release 0.1.0 (commit c8ca2d2) stored opens whole. That build wrote the files of tests/stored/v1, which are
// never edited: storage.json is its chrome.storage.local, and the rest is from its home folder. All secrets are made up.

import assert from 'node:assert/strict';
import { copyFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, before, test } from 'node:test';
import { Browser, OFFLINE_FLAGS, eventually } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';
import { openOptions, openPanel } from '../support/panel.js';
import { ROOT, serve } from '../support/server.js';
import { inWorker } from '../support/worker.js';

const STORED = join(ROOT, 'tests/stored/v1');
const SENSITIVE = '--allow-sensitive';
const browser = new Browser();
const posted = [];
let site, records;

before(async () => {
  site = await serve({
    '/': '<title>Shop</title><main><h1>Tea</h1><button>Add</button></main>',
    '/login': '<form method=post action=/in><input name=user><input name=pass type=password><button>Go</button></form>',
    '/in': async (request, response) => {
      posted.push(Object.fromEntries(new URLSearchParams(await text(request))));
      response.writeHead(200, { 'content-type': 'text/html' }).end('<title>Welcome</title>');
    },
  });
  records = JSON.parse(await readFile(join(STORED, 'storage.json'), 'utf8'));
  await browser.launch();
  await inWorker(browser, `chrome.storage.local.set(${JSON.stringify(records)})`);
  await browser.quit();
  for (const name of ['vault.json', 'vault.key', 'plugins.json', 'state.json']) {
    await copyFile(join(STORED, name), join(browser.home, name));
  }
  // The stored addresses are at shop.test, which is this file's server.
  const rules = OFFLINE_FLAGS.find((flag) => flag.startsWith('--host-resolver-rules='));
  await browser.launch([rules.replace('=', `=MAP shop.test 127.0.0.1:${site.port}, `)]);
});

after(async () => {
  await browser.dispose();
  site.close();
});

/** `listing` must start with every line that the lane of this number had stored. */
function assertHistory(listing, lane) {
  const stored = records[`history/${lane}`].data.map(({ number, line }) => `${number} ${line}`);
  const lines = listing.split('\n').map((line) => line.trim().replace(/\s+/, ' '));
  assert.deepEqual(lines.slice(0, stored.length), stored);
}

/** Lifts the stored ceiling until the test `t` ends. */
async function allowSensitive(t) {
  const options = await openOptions(browser);
  await options.select('#ceiling', 'sensitive');
  await eventually(() => browser.ok('auth list', SENSITIVE));
  t.after(async () => {
    await options.select('#ceiling', 'write');
    await eventually(() => browser.fails('auth list', /not sensitive/, SENSITIVE));
    await options.close();
  });
}

test('the settings bind clients, and the options page shows them and the appearance', async () => {
  await browser.fails('auth list', /limits outside clients to commands that are not sensitive/, SENSITIVE);
  await browser.fails(`open ${site.otherUrl}/`, /blocked 127\.0\.0\.1/);
  const options = await openOptions(browser);
  const shown = () =>
    options.$$eval('#ceiling, #blocked, #theme, #font-size, #screen-reader', (fields) =>
      fields.map((field) => (field.type === 'checkbox' ? field.checked : field.value)),
    );
  await options.waitForSelector('html[data-theme=dark]');
  assert.deepEqual(await shown(), ['write', 'bank.test\n127.0.0.1', 'dark', '15', true]);
  await options.close();
});

test("the command line's place has its variables, function, file and history", async () => {
  const kept = await browser.ok('echo $drink $CUPS; twice ab; cat ~/tmp/note');
  assert.equal(kept, 'oolong 2\nabab\nfrom the command line');
  assertHistory(await browser.ok('history -n 100', SENSITIVE), 1);
});

test('named lanes have their numbers, variables, files and history', async () => {
  assert.match(await browser.ok('groups'), /\b2\b.*research[^]*\b3\b.*fenced/);
  const research = (line) => browser.ok(line, '--session', 'research');
  assert.equal(await research('echo $topic; cat ~/tmp/list.txt ~/tmp/data.json'), 'thé vert 🍵\none\ntwo\n{"n":1}');
  assertHistory(await research('history'), 2);
  const fenced = (line) => browser.ok(line, '--session', 'fenced', '--domains', 'shop.test');
  assert.equal(await fenced('echo $fenced'), 'yes');
  assertHistory(await fenced('history'), 3);
});

test("an MCP client's place has its variable, file and history", async (t) => {
  const client = await connectStdio(t, browser, ['mcp', '--allow-write'], { name: 'tea agent' });
  assert.equal(await client.run('echo $task; cat ~/tmp/note'), 'order\nfrom MCP');
  assertHistory(await client.run('history'), 4);
});

test('the script runs, and the bookmark leads to its page', async () => {
  assert.equal(await browser.ok('script run greet you'), 'hello you');
  await browser.ok('open http://shop.test/');
  assert.match(await browser.ok('ls @shelf'), /add_btn/);
});

test('no number of a lane or a ref is given out again', async () => {
  const found = await browser.ok('open http://shop.test/ > ~/tmp/said; find --json add', '--session', 'later');
  assert.ok(Number(JSON.parse(found).results[0].ref.slice('@e'.length)) >= records['ref-count'].data, found);
  const groups = await browser.ok('groups');
  assert.ok(Number(groups.match(/(\d+).*later/)[1]) > records['lane-count'].data, groups);
});

test('the sign-in signs in, and the plugin is listed', async (t) => {
  await allowSensitive(t);
  assert.match(await browser.ok('auth login shop', SENSITIVE), /Title: Welcome/);
  assert.deepEqual(posted, [{ user: 'ada', pass: 'made-up pässword' }]);
  assert.equal(await browser.ok('plugin list', SENSITIVE), 'keys  credential.read');
  assert.match(await browser.ok('plugin show keys', SENSITIVE), /npx -y agent-browser-plugin-keys@1\.0\.0/);
});

test('the state file gives the site its cookie and its storage', async (t) => {
  await allowSensitive(t);
  await browser.ok('open http://shop.test/ && state load state.json && reload', SENSITIVE);
  assert.equal(site.requests.findLast(({ path }) => path === '/').headers.cookie, 'member=ada');
  assert.equal(await browser.ok('storage local basket; storage session step', SENSITIVE), '2 × oolong\npay');
});

test('the next panel inherits the history, files and variables of the panels of earlier runs', async () => {
  const panel = await openPanel(browser);
  const held = await panel.run('cat first second both both.1; echo $first $second');
  assert.match(held, /^first run\nsecond run\nnewer\nolder\none two$/m);
  assert.match(await panel.run('history | grep ='), /first=one[^]*second=two/);
  assert.doesNotMatch(await panel.run('history | cut -c 8-'), /^(cd \.|here)$/m, 'nobody typed these');
  await panel.close();
});
