// A throw-away headless browser, driven through dist/domshell and the real native host.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT, serve } from './server.js';

export const BINARY = process.env.DOMSHELL_BIN ?? join(ROOT, 'dist/domshell');

/** With these, a page can reach nothing but loopback. */
export const OFFLINE_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--no-proxy-server',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--window-size=1280,800',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
];

export class Browser {
  /** The program that `call` runs, with any words before its own arguments. */
  command = [BINARY];

  /** Makes a home folder, and starts nothing yet. */
  async prepare() {
    this.home = await mkdtemp(join(tmpdir(), 'ds'));
    this.env = { ...process.env, HOME: this.home, DOMSHELL_HOME: this.home };
    return this;
  }

  async launch(chromeFlags = []) {
    if (!this.home) await this.prepare();
    const flags = [...OFFLINE_FLAGS, '--remote-debugging-port=0', ...chromeFlags];
    const started = await this.call(['launch', '--headless', '--', ...flags]);
    assert.equal(started.status, 0, `launch failed: ${started.stderr}`);
    return this;
  }

  async quit() {
    await this.dropPuppeteer();
    await this.call(['quit']);
  }

  async dispose() {
    await this.quit();
    await rm(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Runs the binary. The promise has the running process as `child`. */
  call(args, { stdin = '', env } = {}) {
    let child;
    const done = new Promise((resolve) => {
      const options = { env: { ...this.env, ...env }, cwd: this.home, timeout: 120_000, maxBuffer: 1 << 28 };
      const [program, ...words] = [...this.command, ...args];
      child = execFile(program, words, options, (error, stdout, stderr) => {
        resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr });
      });
      child.stdin.on('error', () => {}).end(stdin);
    });
    return Object.assign(done, { child });
  }

  sh(line, ...flags) {
    return this.call([...flags, '-c', line]);
  }

  /** The line must succeed. Gives its stdout, without the last line break. */
  async ok(line, ...flags) {
    const { status, stdout, stderr } = await this.sh(line, ...flags);
    assert.equal(status, 0, `\`${line}\` failed: ${stdout}${stderr}`);
    return stdout.replace(/\n$/, '');
  }

  /** The line must fail, with a message that matches `cause`. Gives all that it printed. */
  async fails(line, cause, ...flags) {
    const { status, stdout, stderr } = await this.sh(line, ...flags);
    assert.notEqual(status, 0, `\`${line}\` succeeded: ${stdout}`);
    assert.match(stderr, cause);
    return stdout + stderr;
  }

  async dropPuppeteer() {
    await this.connection?.then((connection) => connection.disconnect());
    this.connection = undefined;
  }

  /** A Puppeteer connection, for looking behind the product's back. */
  puppeteer() {
    return (this.connection ??= (async () => {
      const { connect } = await import('puppeteer-core');
      const [port] = (await readFile(join(this.home, 'profile/DevToolsActivePort'), 'utf8')).split('\n');
      return connect({ browserURL: `http://127.0.0.1:${port}`, defaultViewport: null });
    })());
  }
}

/** One browser and one page server for all the tests of a file. */
export function useBrowser({ routes, folders, chromeFlags } = {}) {
  const browser = new Browser();
  const site = {};
  before(async () => {
    Object.assign(site, await serve(routes, folders));
    await browser.launch(chromeFlags);
  });
  after(async () => {
    await browser.dispose();
    site.close();
  });
  return { browser, site };
}

/** Waits until `check` gives something truthy without throwing, and gives that. */
export async function eventually(check, seconds = 60) {
  const end = Date.now() + seconds * 1000;
  for (;;) {
    try {
      const value = await check();
      assert.ok(value, `never held: ${check}`);
      return value;
    } catch (error) {
      if (Date.now() > end) throw error;
    }
    await sleep(50);
  }
}
