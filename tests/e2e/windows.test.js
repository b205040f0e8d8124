// The Windows program under Wine. The tests follow one user from `init` to `init --uninstall`.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { eventually } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';
import { OwnBrowser } from '../support/own-browser.js';
import { serve } from '../support/server.js';
import { SCRIPTED_BROWSER, WITHOUT_WINE, Wine } from '../support/windows/wine.js';

describe('on Windows', { skip: WITHOUT_WINE }, () => {
  const wine = new Wine();
  const HOME = 'C:\\Ann & Bo (home)\\.domshell';
  const COPY = `${HOME}\\bin\\domshell.exe`;
  const json = async (path) => JSON.parse(await readFile(wine.path(path), 'utf8'));
  const write = async (path, text) => {
    await mkdir(dirname(wine.path(path)), { recursive: true });
    await writeFile(wine.path(path), text);
  };
  const variable = async (name) => (await wine.run('wine', 'cmd', '/c', 'echo', `%${name}%`)).trim();
  const connect = (t, ...args) => connectStdio(t, wine, args, { command: 'wine' });
  const claude = {};

  /** Starts the scripted browser as the user's own. Gives what ends it. */
  async function startOwn(t, path, env = {}) {
    const options = { env: { ...wine.env, ...env }, stdio: ['pipe', 'ignore', 'ignore'] };
    const browser = spawn('wine', [await wine.install(SCRIPTED_BROWSER, path)], options);
    const ended = once(browser, 'exit');
    const end = () => (browser.stdin.end(), ended);
    t.after(end);
    return end;
  }

  before(async () => {
    await wine.prepare();
    wine.env.DOMSHELL_HOME = HOME;
    const file = 'Claude\\claude_desktop_config.json';
    claude.package = `${await variable('LOCALAPPDATA')}\\Packages\\Claude_abc123`;
    claude.read = `${claude.package}\\LocalCache\\Roaming\\${file}`;
    claude.ignored = `${await variable('APPDATA')}\\${file}`;
  });
  after(() => wine.dispose());

  test("init fills the registry and the file that Claude Desktop's package reads", async () => {
    const servers = { other: { command: 'x' }, domshell: { command: 'C:\\old\\domshell.exe', args: ['mcp'] } };
    await write(claude.ignored, JSON.stringify({ mcpServers: servers }));
    await mkdir(wine.path(claude.package), { recursive: true });
    assert.match((await wine.call(['doctor'])).stdout, /Claude Desktop has no entry/);

    const { status, stderr } = await wine.call(['init', '--yes']);
    assert.equal(status, 0, stderr);
    const domshell = { command: COPY, args: ['mcp'], env: { DOMSHELL_HOME: HOME } };
    assert.deepEqual((await json(claude.read)).mcpServers, { other: servers.other, domshell });
    for (const brand of ['Google\\Chrome', 'Chromium', 'Microsoft\\Edge']) {
      assert.ok(existsSync(wine.path((await json(await wine.registered(brand))).path)), brand);
    }
    assert.match((await wine.call(['doctor'])).stdout, /ok .*registered for Edge[^]*ok +Claude Desktop runs/);
    const key = 'HKCU\\Software\\Microsoft\\Edge\\NativeMessagingHosts\\dev.domshell.host';
    await wine.run('wine', 'reg', 'add', key, '/ve', '/d', 'C:\\other.json', '/f');
    assert.match((await wine.call(['doctor'])).stdout, /BROKEN +the native host of Edge/);
    await wine.call(['init', '--client', 'none']);
  });

  test("commands and MCP calls cross the named pipe to Brave, which follows Chromium's key", async (t) => {
    const end = await startOwn(t, 'C:/Brave/brave.exe');
    const { browser, input } = JSON.parse(await eventually(() => wine.ok('echo é🌱', '--browser', 'brave')));
    assert.deepEqual([browser.is_launched, input.script.source], [false, 'echo é🌱']);
    assert.equal((await wine.call(['doctor'])).status, 0);

    const client = await connect(t, COPY, 'mcp');
    const commands = Array.from({ length: 8 }, (_, index) => `echo ${String(index).repeat(100_000 * index)}`);
    const echoes = await Promise.all(commands.map(async (command) => JSON.parse(await client.run(command))));
    assert.ok(echoes.every((echo, index) => echo.input.lines === commands[index]));
    const callers = await Promise.all(['a', 'b', 'c', 'd'].map((word) => wine.ok(word)));
    assert.deepEqual(callers.map((echo) => JSON.parse(echo).input.script.source).join(''), 'abcd');

    await end();
    await eventually(() => client.fails('pwd', /not connected|no browser is connected/));
    assert.equal((await wine.sh('pwd')).status, 69);
  });

  test('an upgrade replaces the copy while a client runs it', async (t) => {
    await connect(t, COPY, 'mcp');
    const newer = wine.path(wine.command[1]);
    await appendFile(newer, 'newer');
    assert.match((await wine.call(['doctor'])).stdout, /BROKEN +the program in/);
    assert.equal((await wine.call(['init', '--client', 'none'])).status, 0);
    assert.equal((await stat(wine.path(COPY))).size, (await stat(newer)).size);
  });

  test('--launch finds and starts Edge without the variables that a client strips', async (t) => {
    await wine.install(SCRIPTED_BROWSER, 'C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe');
    const stripped = ['ComSpec', 'ProgramFiles(x86)', 'PATHEXT', 'windir'].map((name) => `set "${name}="`);
    await write('C:/client.bat', ['@echo off', ...stripped, `"${COPY}" mcp --launch`, ''].join('\r\n'));
    const client = await connect(t, 'cmd', '/c', 'C:\\client.bat');
    assert.equal(JSON.parse(await client.run('pwd')).browser.is_launched, true);

    await startOwn(t, 'C:/Chrome/chrome.exe', { DOMSHELL_LAUNCHED: '1', DOMSHELL_LAUNCHED_HOME: HOME });
    const own = JSON.parse(await eventually(() => wine.ok('pwd', '--browser', 'chrome')));
    assert.equal(own.browser.is_launched, false, 'a browser that a link in the launched one has started');
    assert.match((await wine.call(['quit'])).stdout, /has ended/);
    await eventually(async () => (await wine.sh('pwd', '--browser', 'launched')).status === 69);
  });

  test("the host carries a real engine's calls", async (t) => {
    const [chromium, site] = [new OwnBrowser(), await serve()];
    t.after(() => chromium.dispose().then(() => site.close()));
    await chromium.setUp();
    const script = wine.path((await json(await wine.registered('Chromium'))).path);
    const variables = ['HOME', 'WINEPREFIX', 'WINEDEBUG', 'LANG'].map((name) => `${name}='${wine.env[name]}'`);
    const relay = `#!/bin/sh\ncd '${dirname(script)}'\n${variables.join(' ')} exec wine cmd /d /c chromium.bat\n`;
    await writeFile(join(chromium.home, 'hosts/chromium.sh'), relay);
    chromium.spawn();
    await eventually(() => wine.ok(`open ${site.url}/example.html`, '--browser', 'chromium'));
    await wine.ok('text main | grep 1998 > ./found.txt');
    assert.match(await readFile(join(wine.home, 'found.txt'), 'utf8'), /^Loose tea from the quay/);
    const client = await connect(t, COPY, 'mcp', '--allow-write');
    assert.match(await client.run(`open ${site.url}/example.html && fill Name Zoë && click Send`), /Thank you/);
  });

  test('--uninstall empties the registry and both files', async () => {
    assert.equal((await wine.call(['init', '--uninstall'])).status, 0);
    assert.equal(await wine.registered('Google\\Chrome'), undefined);
    for (const file of [claude.read, claude.ignored]) {
      assert.deepEqual(Object.keys((await json(file)).mcpServers), ['other']);
    }
  });
});
