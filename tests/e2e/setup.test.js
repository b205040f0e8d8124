// launch, quit, init and doctor.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { BINARY, OFFLINE_FLAGS, eventually } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';
import { serve } from '../support/server.js';
import { onTerminal } from '../support/terminal.js';
import { LINUX_ONLY, newUser, useWrapper } from '../support/user.js';

const HOST = 'NativeMessagingHosts/dev.domshell.host.json';
let site;
before(async () => (site = await serve()));
after(() => site.close());

test('with no browser, each way in says what to do', async (t) => {
  const user = await newUser(t);
  await user.write('run/launched.sock', '');
  const { status, stderr } = await user.sh('tabs');
  assert.equal(status, 69);
  assert.match(stderr, /domshell launch.*domshell init/);
  assert.equal((await user.call(['quit'])).status, 0);
  assert.match((await user.call(['help'])).stdout, /launch[^]*Once a browser is connected/);
  assert.match((await user.call(['doctor'])).stdout, /BROKEN +no browser is connected/);
  await user.write('broken', '#!/bin/sh\necho no such library >&2', 0o755);
  const launchError = async (program) => (await user.call(['launch', '--executable-path', user.path(program)])).stderr;
  assert.match(await launchError('absent'), /absent is not a program/);
  assert.match(await launchError('broken'), /ended before[^]*no such library/);
});

test('launch options start a browser on demand, in a deep home, where --load-extension is ignored', async (t) => {
  const user = await newUser(t);
  await useWrapper(user);
  user.env.DOMSHELL_HOME = user.path(`it's ${'deep/'.repeat(30)}`);
  const content_scripts = [{ matches: ['<all_urls>'], js: ['mark.js'], run_at: 'document_end' }];
  await user.write(
    'other/manifest.json',
    JSON.stringify({ manifest_version: 3, name: 'Other', version: '1', content_scripts }),
  );
  await user.write('other/mark.js', 'document.title = `Marked ${navigator.webdriver}`;');
  const options = ['--extension', 'other', '--ignore-https-errors', '--hide-scrollbars', 'false'];
  const proxy = ['--proxy', site.url, '--proxy-bypass', 'localhost'];
  const opened = await user.call([...options, ...proxy, 'open', site.page('<p>Page</p>'), '--headless']);
  assert.equal(opened.status, 0, opened.stderr);
  assert.equal(await user.ok('get title'), 'Marked false');

  const flags = (await user.read('flags')).split('\n');
  for (const flag of ['--ignore-certificate-errors', `--proxy-server=${site.url}`, '--proxy-bypass-list=localhost']) {
    assert.ok(flags.includes(flag), flag);
  }
  assert.equal(flags.includes('--hide-scrollbars'), false);
  assert.equal(flags.includes('--no-sandbox'), process.getuid() === 0);
  assert.match((await user.call(['launch'])).stdout, /running already/);
  assert.equal((await user.call(['doctor'])).status, 0);
  await user.quit();
  assert.equal((await user.sh('tabs')).status, 69);
  assert.equal(await (await connectStdio(t, user, ['mcp', '--launch', '--headless'])).run('pwd'), '~');
});

test('launch replaces an older extension, and Chrome does not run its cached copy', async (t) => {
  const user = await newUser(t);
  const program = await user.chrome();
  /** Launches with a worker that reports its `age` to the page server. */
  const launchMarked = async (age) => {
    const mark = `echo "fetch('${site.url}/${age}');" >> "$DOMSHELL_HOME/extension/worker.js"`;
    await user.write('wrapper', `#!/bin/sh\n${mark}\nexec '${program}' "$@"`, 0o755);
    user.env.DOMSHELL_CHROME = user.path('wrapper');
    await user.launch([site.page(`<title>${age}</title>`)]);
    assert.equal(await user.ok('get title'), age);
    await eventually(() => site.requestCount(`/${age}`) > 0);
  };
  await launchMarked('older');
  assert.match((await user.call(['doctor'])).stdout, /BROKEN .* is not this program's version/);
  await user.quit();
  await launchMarked('newer');
  assert.doesNotMatch(await user.read('extension/worker.js'), /\/older/);
});

test('init sets up every client, keeps the rest of its file, and can be undone', LINUX_ONLY, async (t) => {
  const user = await newUser(t);
  const files = {
    '.config/Claude/claude_desktop_config.json': '{\n  "mcpServers": {\n    "other": { "command": "x" }\n  }\n}\n',
    '.claude.json': '{\n  "big": 12345678901234567890,\n  "mcpServers": {\n    "other": {}\n  }\n}',
    '.cursor/mcp.json': '\ufeff{\r\n\t"mcpServers": {\r\n\t\t"other": {}\r\n\t}\r\n}\r\n',
    '.config/Code/User/mcp.json': '// Mine\n{\n  "servers": {\n    "other": {}, // Why\n  },\n}\n',
    '.codeium/windsurf/mcp_config.json': '{\n  "mcpServers": {\n    "other": {}\n  }\n}\n',
    '.codex/config.toml': '# Mine\nmodel = "x"\n',
  };
  for (const [name, content] of Object.entries(files)) await user.write(name, content);
  const { status, stdout } = await user.call(['init', '--yes']);
  assert.equal(status, 0);
  assert.equal(stdout.match(/runs `domshell mcp --allow-write`/g).length, 6);
  const entry = JSON.parse(await user.read('.claude.json')).mcpServers.domshell;
  assert.deepEqual(entry, { command: BINARY, args: ['mcp', '--allow-write'], env: { DOMSHELL_HOME: user.home } });
  const manifests = ['google-chrome', 'chromium', 'microsoft-edge', 'BraveSoftware/Brave-Browser'].map(
    (brand) => `.config/${brand}/${HOST}`,
  );
  for (const manifest of manifests) assert.ok(existsSync(JSON.parse(await user.read(manifest)).path));

  assert.equal((await user.call(['init', '--uninstall'])).status, 0);
  for (const [name, content] of Object.entries(files)) assert.equal(await user.read(name), content);
  for (const name of [...manifests, 'extension']) assert.ok(!existsSync(user.path(name)), name);
});

test('init leaves a broken file alone, and keeps limits that were chosen before', async (t) => {
  const user = await newUser(t);
  const args = async () => JSON.parse(await user.read('.cursor/mcp.json')).mcpServers.domshell.args;
  await user.write('.claude.json', '{ "mcpServers": ');
  const { status, stderr } = await user.call(['init', '--client', 'claude-code,CURSOR', '--read-only']);
  assert.equal(status, 1);
  assert.match(stderr, /Claude Code .* is unchanged.* line 1/);
  assert.equal(await user.read('.claude.json'), '{ "mcpServers": ');
  await user.call(['init', '--client', 'cursor']);
  assert.deepEqual(await args(), ['mcp']);
  await user.call(['init', '--client', 'cursor', '--token', 'T']);
  assert.deepEqual(await args(), ['proxy', '--port', '3001', '--token', 'T']);
  assert.match((await user.call(['init', '--client', 'emacs'])).stderr, /no client is called 'emacs'/);
});

test('a shell reads the token in the `serve` line of init as it was given', async (t) => {
  const user = await newUser(t);
  for (const token of [`it's $HOME; a "b" \\`, '~', '[e]xtension']) {
    const { stdout } = await user.call(['init', '--client', 'cursor', '--token', token]);
    const script = `domshell() { printf '%s\\n' "$@"; }; ${stdout.match(/domshell serve .*/)[0]}`;
    const words = execFileSync('sh', ['-c', script], { cwd: user.home, encoding: 'utf8' });
    assert.equal(words, `serve\n--token\n${token}\n--allow-write\n`);
  }
});

test('--uninstall leaves an entry that starts another program', async (t) => {
  const user = await newUser(t);
  const config = '{ "mcpServers": { "domshell": { "command": "npx", "args": ["@apireno/domshell"] } } }';
  await user.write('.cursor/mcp.json', config);
  assert.equal((await user.call(['init', '--uninstall'])).status, 0);
  assert.equal(await user.read('.cursor/mcp.json'), config);
});

test('on a terminal, init asks', async (t) => {
  const user = await newUser(t);
  const terminal = onTerminal(t, user, ['init', '--client', 'codex']);
  for (const question of [/click and type\? \[Y\/n\]/, /before each action\? \[y\/N\]/]) {
    await terminal.shows(question);
    terminal.type('y\r');
  }
  assert.equal(await terminal.status, 0);
  assert.match(await user.read('.codex/config.toml'), /args = \["mcp", "--allow-write", "--confirm"\]/);
});

test("after init the user's own browsers connect, and with two the user chooses", LINUX_ONLY, async (t) => {
  const user = await newUser(t);
  await user.call(['init', '--client', 'none']);
  const program = await user.chrome();
  const env = { ...user.env, DOMSHELL_HOME: '' };
  const start = (folder) => {
    const flags = [`--user-data-dir=${user.path(`.config/${folder}`)}`, `--load-extension=${user.path('extension')}`];
    const chrome = spawn(program, ['--headless', '--no-sandbox', ...OFFLINE_FLAGS, ...flags, 'about:blank'], {
      env,
      stdio: 'ignore',
    });
    const ended = once(chrome, 'exit');
    return () => (chrome.kill(), ended);
  };
  const stops = [start('chromium')];
  try {
    const client = await connectStdio(t, user, ['mcp']);
    const openPageIn = (name) => user.ok(`open ${site.page(`<title>In ${name}</title>`)}`, '--browser', name);
    await eventually(() => openPageIn('chromium'));
    assert.match(await client.run('tabs'), /In chromium/);
    stops.push(start('microsoft-edge'));
    await eventually(() => openPageIn('edge'));
    await user.fails('tabs', /several browsers are connected \(chromium, edge\).*--browser/);
    assert.match(
      (await user.call(['doctor'])).stdout,
      /'chromium' answers[^]*In chromium[^]*'edge' answers[^]*In edge/,
    );
    await stops[0]();
    await eventually(() => client.fails('tabs', /'chromium' is not connected/));
  } finally {
    await Promise.all(stops.map((stop) => stop()));
  }
});
