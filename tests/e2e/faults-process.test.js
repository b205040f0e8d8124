// The extension's process is killed: it comes back with its lanes, or calls say what to do.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, rename, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { Browser, OFFLINE_FLAGS, eventually } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';
import { openPanel } from '../support/panel.js';
import { serve } from '../support/server.js';
import { inWorker, wakeWorker } from '../support/worker.js';

const LANE = ['--session', 'kept'];
/** `jq` runs in a page of the extension, and Chrome switches off an extension that loses a page. */
const OPEN_A_PAGE = 'echo 1 | jq .';
let site;

async function newBrowser(t) {
  const browser = await new Browser().prepare();
  t.after(() => browser.dispose());
  return browser;
}

/** Kills the process during a call, whose end shows that Chrome has noticed. */
async function killExtension(browser) {
  const session = await (await browser.puppeteer()).target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  // A debugger on the worker would change how Chrome stops and starts it.
  await (await browser.connection).disconnect();
  browser.connection = undefined;
  const inFlight = browser.sh('echo started; sleep 100');
  await once(inFlight.child.stdout, 'data');
  for (const { id } of processInfo) {
    const command = await readFile(`/proc/${id}/cmdline`, 'utf8').catch(() => '');
    if (command.includes('--extension-process')) process.kill(id, 'SIGKILL');
  }
  assert.match((await inFlight).stderr, /connection to the browser was lost/);
}

/** Gives a check that the lane is as it was, and can still act. */
async function laneWithState(browser) {
  const page = site.page('<main><button onclick="document.title++">Add</button></main><title>0</title>');
  await browser.ok(`open ${page}; cd main; kept=yes; echo note > ~/tmp/note; click add_btn`, ...LANE);
  const place = await browser.ok('pwd', ...LANE);
  let clicks = 1;
  return async () => {
    assert.equal(await browser.ok('echo $kept; cat ~/tmp/note; pwd', ...LANE), `yes\nnote\n${place}`);
    await browser.ok('click add_btn', ...LANE);
    assert.equal(await browser.ok('get title', ...LANE), String(++clicks));
  };
}

describe('a killed extension', { skip: process.platform !== 'linux' && 'it finds the process through /proc' }, () => {
  before(async () => (site = await serve()));
  after(() => site.close());

  test('has its worker started again, without an alarm and without a reload', async (t) => {
    const browser = await (await newBrowser(t)).launch();
    const assertIntact = await laneWithState(browser);
    await inWorker(browser, 'chrome.storage.session.set({ mark: 1 })');
    for (let kills = 0; kills < 4; kills++) {
      await inWorker(browser, 'chrome.alarms.clearAll()');
      await killExtension(browser);
      await assertIntact();
    }
    assert.deepEqual(await inWorker(browser, 'chrome.storage.session.get("mark")'), { mark: 1 });
  });

  test('is reloaded each time that Chrome switches it off', async (t) => {
    const browser = await (await newBrowser(t)).launch();
    const assertIntact = await laneWithState(browser);
    const client = await connectStdio(t, browser, ['mcp']);
    await client.run('mine=too');
    await openPanel(browser);
    // Chrome allows an extension only five quick reloads of its own.
    for (let kills = 0; kills < 7; kills++) {
      await killExtension(browser);
      await assertIntact();
      assert.equal(await browser.ok(OPEN_A_PAGE), '1');
    }
    assert.equal(await client.run('echo $mine'), 'too');
  });

  test('that cannot be reloaded makes each call say what to do', async (t) => {
    const browser = await (await newBrowser(t)).launch();
    await browser.ok(`kept=yes; ${OPEN_A_PAGE}`);
    await rename(join(browser.home, 'extension'), join(browser.home, 'moved'));
    await killExtension(browser);
    for (const args of [['pwd'], ['launch']]) {
      const { status, stderr } = await browser.call(args);
      assert.equal(status, 69);
      assert.match(stderr, /cannot be started again; run `domshell quit` and launch again/);
    }
    assert.match(await readFile(join(browser.home, 'browser.log'), 'utf8'), /cannot start the extension again/);
    await browser.quit();
    await browser.launch();
    assert.equal(await browser.ok('echo $kept'), 'yes');
  });

  test("in the user's own browser comes back with the next event, or calls say how to reload it", async (t) => {
    const user = await newBrowser(t);
    user.env.XDG_CONFIG_HOME = '';
    await user.call(['init', '--client', 'none']);
    const program = (await user.call(['doctor'])).stdout.match(/`domshell launch` starts (.*)/)[1];
    const [profile, extension] = ['.config/chromium', 'extension'].map((name) => join(user.home, name));
    await symlink(profile, join(user.home, 'profile'));
    const flags = [`--user-data-dir=${profile}`, `--load-extension=${extension}`, '--remote-debugging-port=0'];
    const chrome = spawn(program, ['--headless', '--no-sandbox', ...OFFLINE_FLAGS, ...flags, 'about:blank'], {
      env: user.env,
      stdio: 'ignore',
    });
    const ended = once(chrome, 'exit');
    try {
      await eventually(() => user.ok('pwd'));
      const assertIntact = await laneWithState(user);
      await killExtension(user);
      await wakeWorker(user, site.page(''));
      await eventually(() => user.ok('pwd'));
      await assertIntact();

      await user.ok(OPEN_A_PAGE);
      await killExtension(user);
      await user.fails('pwd', /reload domshell at chrome:\/\/extensions/);
    } finally {
      await user.quit();
      chrome.kill();
      await ended;
    }
  });
});
