// Saved sign-ins and plugins, judged by what the server and the plugin receive.

import assert from 'node:assert/strict';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeEach, test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';

const SENSITIVE = '--allow-sensitive';
const PASSWORD = 'pä$$ "hunter2"';
const SIGNED_IN = [{ user: 'ada', pass: PASSWORD }];
const FIELDS = '<input name=user><input name=pass type=password>';
const FORM = `<form method=post action=/session>${FIELDS}<button>Go</button></form>`;
const PLUGIN = `#!/usr/bin/env node
const asked = JSON.parse(require('fs').readFileSync(0, 'utf8'));
const { itemRef: item } = asked.request;
const answer = {
  'plugin.manifest': { manifest: { name: 'keys', capabilities: ['credential.read', 'command.run'] } },
  'credential.resolve': item === 'locked'
    ? { success: false, error: 'hunter2' }
    : { credential: { username: 'ada', password: ${JSON.stringify(PASSWORD)}, url: item } },
  broken: { success: false, error: 'out of order' },
}[asked.type] ?? { data: asked };
console.log(JSON.stringify({ protocol: asked.protocol, success: true, ...answer }));`;

let posted;
const { browser, site } = useBrowser({
  routes: {
    '/session': async (request, response) => {
      posted.push(Object.fromEntries(new URLSearchParams(await text(request))));
      response.setHeader('content-type', 'text/html');
      response.end(posted.at(-1).pass === PASSWORD ? '<title>Welcome</title>' : `Wrong password ${FORM}`);
    },
  },
});
const ok = (line) => browser.ok(line, SENSITIVE);
const fails = (line, cause) => browser.fails(line, cause, SENSITIVE);
const file = (name) => join(browser.home, name);

async function save(name, url, password = PASSWORD) {
  const args = [SENSITIVE, 'auth', 'save', name, '--url', url, '--username', 'ada', '--password-stdin'];
  const { status, stderr } = await browser.call(args, { stdin: `${password}\r\n` });
  assert.equal(status, 0, stderr);
}

beforeEach(() => (posted = []));

test('a saved password signs in, and shows in no output and no file', async (t) => {
  const others = '<form><input name=q></form><form><input><input type=password><input type=password></form>';
  await save('shop', site.page(others + FORM));
  const client = await connectStdio(t, browser, ['mcp', '--allow-all']);
  const shown = await client.run('auth list; auth show shop; auth show shop --json; auth login shop');
  assert.deepEqual(posted, SIGNED_IN);
  assert.match(shown, /Username: ada[^]*Title: Welcome/);
  assert.doesNotMatch(shown + (await readFile(file('audit.log'), 'utf8')), /hunter2/);
  const { version, sealed } = JSON.parse(await readFile(file('vault.json'), 'utf8'));
  assert.equal(version, 1);
  assert.doesNotMatch(Buffer.from(sealed, 'base64').toString('latin1'), /hunter2|localhost/);
  for (const name of ['vault.json', 'vault.key']) assert.equal((await stat(file(name))).mode & 0o777, 0o600);
  await fails('auth delete shop && auth login shop', /no sign-in named "shop"/);
});

test('a wrong password is a failure', async () => {
  await save('wrong', site.page(FORM), 'other');
  await fails('auth login wrong', /still asks for a password/);
  assert.equal(posted.length, 1);
});

test('a form of two steps, drawn by a script in a frame, is filled', async () => {
  const steps = site.page(`<div id=app><input autocomplete=username><button>Next</button></div><script>
    const typed = [];
    app.oninput = ({ target }) => (typed[+(target.type === 'password')] = target.value);
    app.onclick = async () => {
      if (typed[1]) await fetch('/session', { method: 'POST', body: new URLSearchParams({ user: typed[0], pass: typed[1] }) });
      app.innerHTML = typed[1] ? 'Welcome' : '<input type=password><button>Sign in</button>';
    };</script>`);
  await save('steps', site.page(`<iframe src="${steps}"></iframe>`));
  await ok('auth login steps');
  assert.deepEqual(posted, SIGNED_IN);
});

test('selectors choose among forms', async () => {
  const second = `<form method=post action=/session id=b>${FIELDS}<button name=no>No</button><button id=yes>Yes</button>`;
  await save('two', site.page(`<form method=post action=/other>${FIELDS}</form>${second}`));
  await ok(
    "auth login two --username-selector '#b input' --password-selector '#b [name=pass]' --submit-selector '#yes'",
  );
  assert.deepEqual(posted, SIGNED_IN);
});

test('the password goes to no other origin, no readable field and no address', async () => {
  const elsewhere = site.otherPage(FORM);
  site.routes['/moved'] = (_, response) => response.writeHead(302, { location: elsewhere }).end();
  await save('framed', site.page(`<iframe src="${elsewhere}"></iframe>`));
  await save('moved', `${site.url}/moved`);
  await save('plain', site.page(FORM));
  await save('get', site.page(FORM.replace('method=post', '')));
  const inLane = (line, cause) => browser.fails(line, cause, SENSITIVE, '--session', line);
  await Promise.all([
    inLane('auth login framed', /no password field appeared/),
    inLane('auth login moved', /the page left/),
    inLane("auth login plain --password-selector '[name=user]' --username-selector p", /no password field/),
    inLane(`auth login plain --url ${elsewhere}`, /this password is for/),
    inLane('auth login get', /in the page's address/),
  ]);
  assert.deepEqual(posted, []);
  for (const page of await (await browser.puppeteer()).pages()) {
    for (const frame of page.frames()) {
      assert.ok(!(await frame.$$eval('input', (fields) => fields.map(({ value }) => value))).includes(PASSWORD));
    }
  }
});

test('a vault that cannot be opened is left as it is', async () => {
  await save('kept', site.url);
  const before = await readFile(file('vault.json'), 'utf8');
  const env = { DOMSHELL_VAULT_KEY: Buffer.alloc(32).toString('base64') };
  const { stderr } = await browser.call([SENSITIVE, '-c', 'auth save x --url a.test --username a --password b'], {
    env,
  });
  assert.match(stderr, /has another key/);
  assert.equal(await readFile(file('vault.json'), 'utf8'), before);
});

test('a plugin is added by its manifest, runs commands and supplies a password', async (t) => {
  await writeFile(file('plugin.cjs'), PLUGIN, { mode: 0o700 });
  const client = await connectStdio(t, browser, ['mcp', '--allow-all']);
  await client.fails('plugin add ./plugin.cjs', /only the user/);
  assert.equal(await ok('plugin list'), '');
  await ok('plugin add ./plugin.cjs');
  assert.equal(await ok('plugin list'), 'keys  credential.read, command.run');
  assert.match(await ok('plugin show keys'), /Command: .*plugin\.cjs/);

  const { data } = JSON.parse(await client.run(`plugin run keys echo --payload '{"n":1}'`));
  assert.deepEqual(data, {
    protocol: 'agent-browser.plugin.v1',
    type: 'echo',
    capability: 'command.run',
    request: { n: 1 },
  });
  await fails('plugin run keys broken', /out of order/);
  await fails('plugin run keys credential.resolve', /only `auth login/);

  const [url, login] = [site.page(FORM), 'auth login shop --credential-provider keys'];
  assert.doesNotMatch(await fails(`${login} --item locked`, /is locked/), /hunter2/);
  await client.fails(`${login} --item ${url} --url ${site.otherUrl}`, /this password is for/);
  await client.fails(`${login} --url ${url}`, /may not choose/);
  await client.run(`${login} --item ${url}`);
  assert.deepEqual(posted, SIGNED_IN);
  assert.equal(await ok('plugin remove keys > ~/tmp/said; plugin list'), '');
});

test('AGENT_BROWSER_PLUGINS lists plugins, which keep to their capabilities', async () => {
  const env = { AGENT_BROWSER_PLUGINS: '[{"name":"given","command":"node","capabilities":["credential.read"]}]' };
  const { stdout, stderr } = await browser.call([SENSITIVE, '-c', 'plugin list; plugin run given x'], { env });
  assert.equal(stdout, 'given  credential.read\n');
  assert.match(stderr, /does not declare command\.run/);
});
