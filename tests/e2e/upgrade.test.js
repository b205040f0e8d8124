// `init` with a newer program, while the browsers run or not. The older release is this one with marked files.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFile, cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { BINARY, eventually } from '../support/browser.js';
import { OwnBrowser } from '../support/own-browser.js';
import { serve } from '../support/server.js';
import { LINUX_ONLY, newUser, useWrapper } from '../support/user.js';

let site;
before(async () => (site = await serve()));
after(() => site.close());

async function edit(path, change) {
  await writeFile(path, change(await readFile(path, 'utf8')));
}

/** The user's own browser, set up by npm's copy of the program, with an extension that knows its `age`. */
async function olderBrowser(t) {
  const browser = new OwnBrowser();
  await browser.setUp({ isFromNpm: true });
  const file = (name) => join(browser.home, name);
  const digest = await readFile(file('extension/worker.digest'), 'utf8');
  await edit(file('extension/worker.js'), (text) => `${text.replace(digest, 'older')}\nself.age = 'older';`);
  await writeFile(file('extension/worker.digest'), 'older');
  await appendFile(file('bin/domshell'), 'older');
  await browser.start();
  t.after(() => browser.dispose());
  const age = async () => {
    const target = await (await browser.puppeteer()).waitForTarget((it) => it.url().endsWith('/worker.js'));
    const found = await (await target.worker()).evaluate(() => self.age ?? 'newer');
    await browser.dropPuppeteer();
    return found;
  };
  assert.equal(await age(), 'older');
  return Object.assign(browser, { age, file });
}

test('init replaces the program and reloads the extension, and a lane goes on', LINUX_ONLY, async (t) => {
  const browser = await olderBrowser(t);
  await browser.ok(`open ${site.page('<title>Kept</title>')}; x=1; echo note > ~/tmp/n`, '--session', 'work');
  const { status, stdout, stderr } = await browser.call(['init', '--client', 'none']);
  assert.equal(status, 0, stderr);
  assert.match(stdout, /Reloaded the extension in 'chromium'/);
  assert.equal(await browser.age(), 'newer');
  assert.ok((await readFile(browser.file('bin/domshell'))).equals(await readFile(BINARY)));
  assert.equal(await browser.ok('get title; echo $x; cat ~/tmp/n', '--session', 'work'), 'Kept\n1\nnote');
  assert.equal((await browser.call(['doctor'])).status, 0);
  assert.doesNotMatch((await browser.call(['init', '--client', 'none'])).stdout, /Reloaded|Load unpacked/);
});

test('a second profile that comes back under the first name has been reloaded', LINUX_ONLY, async (t) => {
  const browser = new OwnBrowser();
  await browser.setUp();
  const holder = spawn('flock', ['--no-fork', join(browser.home, 'run/chromium.lock'), 'sh', '-c', 'echo; read end']);
  await once(holder.stdout, 'data');
  await browser.start();
  t.after(() => browser.dispose());
  await browser.ok('pwd', '--browser', 'chromium-2');
  holder.stdin.end();
  await once(holder, 'exit');
  await appendFile(join(browser.home, 'extension/probe.js'), '// older');
  assert.match((await browser.call(['init', '--client', 'none'])).stdout, /Reloaded the extension in 'chromium'/);
});

test('the same release from npm disturbs no running browser', LINUX_ONLY, async (t) => {
  const browser = new OwnBrowser();
  await browser.launch();
  t.after(() => browser.dispose());
  browser.command = [join(browser.home, 'node_modules/domshell')];
  await cp(BINARY, browser.command[0]);
  const { status, stdout } = await browser.call(['init', '--client', 'none']);
  assert.deepEqual([status, /Reloaded/.test(stdout)], [0, false]);
});

test('a browser that was closed during the upgrade starts the new worker', LINUX_ONLY, async (t) => {
  const browser = await olderBrowser(t);
  await browser.quit();
  await browser.call(['init', '--client', 'none']);
  await browser.start();
  await eventually(async () => (await browser.age()) === 'newer');
  await eventually(() => browser.ok(`open ${site.page('<p>Works</p>')}`));
});

test("init reloads a launched browser's extension, and an older server leaves a later release in place", async (t) => {
  const user = await newUser(t);
  await useWrapper(user);
  await user.ok(`open ${site.page('<title>Kept</title>')}`, '--headless');
  await appendFile(user.path('extension/probe.js'), '// older');
  assert.match((await user.call(['init', '--client', 'none'])).stdout, /Reloaded the extension in 'launched'/);
  assert.match(await user.ok('tabs'), /Kept/);

  await user.quit();
  await edit(user.path('extension/manifest.json'), (text) => text.replace(/"version": "/, '$&99'));
  await user.ok('pwd', '--headless');
  assert.match(await user.read('extension/manifest.json'), /"version": "99/);
});
