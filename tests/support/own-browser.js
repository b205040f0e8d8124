// A browser as its user sets it up: `domshell init`, the extension loaded by hand, and no `domshell launch`.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdir, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { BINARY, Browser, OFFLINE_FLAGS, eventually } from './browser.js';
import { serve } from './server.js';

/** Hosts under `.test` are sites like any other to the browser, and lead to loopback. */
export const TEST_SITES =
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1';

export class OwnBrowser extends Browser {
  async launch() {
    await this.setUp();
    await this.start();
  }

  async setUp({ isFromNpm = false } = {}) {
    await this.prepare();
    if (isFromNpm) {
      this.command = [join(this.home, 'node_modules/domshell')];
      await cp(BINARY, this.command[0]);
    }
    Object.assign(this.env, { XDG_CONFIG_HOME: '' });
    assert.equal((await this.call(['init', '--client', 'none'])).status, 0);
    await symlink(join(this.home, '.config/chromium'), join(this.home, 'profile'));
    // "Load unpacked" needs developer mode.
    await mkdir(join(this.home, 'profile/Default'));
    await writeFile(join(this.home, 'profile/Default/Preferences'), '{"extensions":{"ui":{"developer_mode":true}}}');
    this.program = (await this.call(['doctor'])).stdout.match(/`domshell launch` starts (.*)/)[1];
  }

  async start() {
    this.spawn();
    await eventually(() => this.ok('pwd'));
  }

  spawn(extension = join(this.home, 'extension')) {
    const flags = [
      ...['--headless', '--remote-debugging-port=0', '--password-store=basic', ...OFFLINE_FLAGS, TEST_SITES],
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      `--user-data-dir=${join(this.home, '.config/chromium')}`,
      `--load-extension=${extension}`,
    ];
    this.chrome = spawn(this.program, [...flags, 'about:blank'], { env: this.env, stdio: 'ignore' });
  }

  async quit() {
    const ended = once(this.chrome, 'exit');
    await (await this.puppeteer()).close();
    this.connection = undefined;
    await ended;
  }
}

export function useOwnBrowser() {
  const [browser, site] = [new OwnBrowser(), {}];
  before(async () => {
    Object.assign(site, await serve());
    /** Serves `html` on the site `host`. */
    site.on = (host, html) => site.page(html).replace('localhost', host);
    await browser.launch();
  });
  after(async () => {
    await browser.dispose();
    site.close();
  });
  return { browser, site };
}
