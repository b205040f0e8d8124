// Each package, installed from its file as a user would. With DOMSHELL_PACKAGES, those of that folder are tested and
// none is made: the release workflow does that on every system.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { after, before, test } from 'node:test';
import { BINARY, eventually } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';
import { OwnBrowser } from '../support/own-browser.js';
import { serveRegistry } from '../support/registry.js';
import { ROOT, serve } from '../support/server.js';
import { LINUX_ONLY, newUser } from '../support/user.js';

const IS_WINDOWS = process.platform === 'win32';
const SYSTEM = `${process.platform}-${process.arch}`;
const MCPB = join(ROOT, 'src/package/node_modules/@anthropic-ai/mcpb/dist/cli/cli.js');
/** Windows has npx as a batch file, which only a shell can start. */
const NPX = IS_WINDOWS
  ? [process.execPath, join(dirname(process.execPath), 'node_modules/npm/bin/npx-cli.js')]
  : ['npx'];

const scratch = mkdtempSync(join(tmpdir(), 'ds-packages'));
const packages = resolve(process.env.DOMSHELL_PACKAGES ?? join(scratch, 'made'));
const node = (...args) => execFileSync(process.execPath, args, { encoding: 'utf8' });
const json = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
let site, registry;

before(async () => {
  if (!process.env.DOMSHELL_PACKAGES) {
    const target = execFileSync('rustc', ['--print', 'host-tuple'], { encoding: 'utf8' }).trim();
    const foreign = `aarch64-${IS_WINDOWS ? 'apple-darwin' : 'pc-windows-msvc'}=${join(ROOT, 'LICENSE')}`;
    node(join(ROOT, 'src/package/main.js'), packages, `${target}=${BINARY}`, foreign);
  }
  [site, registry] = [await serve(), await serveRegistry(join(packages, 'npm'))];
});
after(() => {
  for (const server of [site, registry]) server.close();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

/** Gives the folder. A bundle is a zip, so its tool opens any. */
function unzip(file) {
  const folder = join(scratch, file);
  node(MCPB, 'unpack', join(packages, file), folder);
  return folder;
}

/** Somebody whose `domshell` is `npx domshell`. */
async function npxUser(t, settings = {}) {
  const user = await newUser(t);
  const npm = { registry: registry.url, cache: user.path('npm'), yes: 'true', noproxy: 'localhost', ...settings };
  for (const name of Object.keys(user.env)) if (/^npm_/i.test(name)) delete user.env[name];
  for (const [name, value] of Object.entries(npm)) user.env[`npm_config_${name}`] = value;
  user.command = [...NPX, 'domshell'];
  return user;
}

/** A launched browser's requests all go to loopback through the proxy. */
async function assertDoesMainJob(t, user, [command, ...args]) {
  const client = await connectStdio(t, user, [...args, '--proxy', site.url], { command, env: { DISPLAY: '' } });
  assert.match(await client.run(`open ${site.url}/example.html`), /Title: \w/);
  assert.match(await client.run('text main | grep 1998'), /^Loose tea from the quay/);
  assert.match(await client.run('fill Name Ann && click Send'), /Thank you for your order/);
  await client.close();
}

test("npx runs the main job, with no install script and only this system's program", async (t) => {
  const user = await npxUser(t);
  await assertDoesMainJob(t, user, [...user.command, 'mcp', '--launch', '--allow-write']);
  const { version } = registry.manifests[0];
  const tarballs = registry.requests.map(({ path }) => basename(path)).filter((name) => name.endsWith('.tgz'));
  assert.deepEqual(tarballs.sort(), [`domshell-${version}.tgz`, `domshell-${SYSTEM}-${version}.tgz`]);
  assert.ok(registry.manifests.every((manifest) => !manifest.scripts && !manifest.dependencies));

  const piped = await user.call(['-c', 'tr a b; exit 7'], { stdin: 'a & "a"' });
  assert.deepEqual([piped.status, piped.stdout], [7, 'b & "b"']);
  assert.equal((await user.call(['--version'])).stdout.trim(), version);
  const proxy = { ...user, command: [...NPX, '--package', 'domshell', 'domshell-proxy'] };
  assert.match((await user.call.call(proxy, ['--help'])).stdout, /Pass MCP on standard input/);
});

test("what init registers through npx outlives npm's cache", async (t) => {
  const user = await npxUser(t);
  assert.equal((await user.call(['init', '--client', 'codex'], { env: { CODEX_HOME: user.home } })).status, 0);
  rmSync(user.path('npm'), { recursive: true });
  const copy = user.path(`bin/domshell${IS_WINDOWS ? '.exe' : ''}`);
  assert.ok((await user.read('config.toml')).includes(copy));
  user.command = [copy];
  assert.match((await user.call(['doctor'])).stdout, /ok +the native host is registered for Edge/);
  await assertDoesMainJob(t, user, [copy, 'mcp', '--allow-write']);
});

test("the README's line installs it from the two files", LINUX_ONLY, async (t) => {
  const user = await npxUser(t);
  const [line] = readFileSync(join(ROOT, 'README.md'), 'utf8').match(/^npm install --global .*/m);
  const prefix = user.path('global');
  const env = { ...user.env, npm_config_prefix: prefix, PATH: `${prefix}/bin:${user.env.PATH}` };
  const options = { env, cwd: join(packages, 'npm'), encoding: 'utf8' };
  assert.match(execFileSync('sh', ['-c', line.replace('linux-x64', SYSTEM)], options), /Load unpacked/);
});

test('the launcher names the package that it lacks', async (t) => {
  const { status, stderr } = await (await npxUser(t, { omit: 'optional' })).call(['--version']);
  assert.equal(status, 1);
  assert.match(stderr, new RegExp(`the package domshell-${SYSTEM}, .* is not installed`));
});

test('the bundle is valid, and its command runs the main job', async (t) => {
  const folder = unzip(readdirSync(packages).find((file) => file.endsWith(`${SYSTEM}.mcpb`)));
  assert.match(node(MCPB, 'validate', join(folder, 'manifest.json')), /passes/);
  assert.match(readFileSync(join(folder, 'THIRD-PARTY.txt'), 'utf8'), /\bserde_json [^\n]*====\n[^]*Permission is/);
  const { command, args } = json(folder, 'manifest.json').server.mcp_config;
  const user = await newUser(t);
  user.command = [command.replace('${__dirname}', folder)];
  await assertDoesMainJob(t, user, [...user.command, ...args]);
});

test("the registry's entry names the npm package, which names it back", () => {
  const { name, packages: listed } = json(packages, 'server.json');
  const offered = registry.manifests.find((manifest) => manifest.name === listed[0].identifier);
  assert.deepEqual([offered.mcpName, offered.version], [name, listed[0].version]);
});

test('the plugin holds the skill, and offers itself', () => {
  const folder = unzip('domshell-claude-plugin.zip');
  const [{ name, source }] = json(folder, '.claude-plugin/marketplace.json').plugins;
  assert.equal(json(folder, source, '.claude-plugin/plugin.json').name, name);
  assert.ok(existsSync(join(folder, source, 'skills/domshell/SKILL.md')));
});

test("the store's zip explains its permissions, and works under the id that it is given", LINUX_ONLY, async (t) => {
  const folder = unzip('domshell-chrome-web-store.zip');
  const { key, permissions, host_permissions } = json(folder, 'manifest.json');
  assert.equal(key, undefined);
  const explained = readFileSync(join(ROOT, 'docs/privacy.md'), 'utf8').matchAll(/^\| `([\w<>]+)` \| \S/gm);
  assert.deepEqual([...explained].map(([, name]) => name).sort(), [...permissions, ...host_permissions].sort());

  const browser = new OwnBrowser();
  browser.command = [
    join(unzip(readdirSync(packages).find((file) => file.endsWith(`${SYSTEM}.mcpb`))), 'server/domshell'),
  ];
  await browser.setUp();
  browser.spawn(folder);
  t.after(() => browser.dispose());
  await eventually(() => existsSync(join(browser.home, 'profile/DevToolsActivePort')));
  const worker = await (await browser.puppeteer()).waitForTarget((target) => target.url().endsWith('/worker.js'));
  const id = new URL(worker.url()).host;
  assert.match((await browser.call(['init', '--extension-id', 'domshell'])).stderr, /32 letters/);
  assert.equal((await browser.call(['init', '--client', 'none', '--extension-id', id])).status, 0);
  await browser.quit();
  browser.spawn(folder);
  await eventually(() => browser.ok(`open ${site.url}/example.html`));
  assert.match(await browser.ok('fill Name Ann && click Send'), /Thank you for your order/);
  await browser.fails(`open chrome-extension://${id}/options.html`, /own pages are for the user alone/);
});
