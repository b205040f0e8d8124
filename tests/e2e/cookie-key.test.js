// A profile's cookie key follows its cookies, not the way that the browser is launched.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { Browser } from '../support/browser.js';

const LINUX_ONLY = { skip: process.platform !== 'linux' && "it knows how Linux marks a keyring's cookies" };
const BUILT_IN = ['--password-store=basic', '--use-mock-keychain'];
const SENSITIVE = '--allow-sensitive';

/** The key flags of a headed and of a headless launch, as a stand-in for Chrome receives them. */
async function keyFlags(browser, env) {
  const program = join(browser.home, 'recorder');
  await writeFile(program, `#!/bin/sh\nprintf '%s\\n' "$@" > "$0.flags"`, { mode: 0o755 });
  const found = [];
  for (const mode of ['--headed', '--headless']) {
    const { stderr } = await browser.call(['launch', mode, '--executable-path', program], { env });
    assert.match(stderr, /the browser ended/);
    const flags = (await readFile(`${program}.flags`, 'utf8')).split('\n');
    found.push(flags.filter((flag) => /password-store|keychain/.test(flag)));
  }
  return found;
}

test('a profile keeps one key, with a window or without', LINUX_ONLY, async (t) => {
  const browser = await new Browser().prepare();
  t.after(() => browser.dispose());
  browser.env.DBUS_SESSION_BUS_ADDRESS = '';
  const onDesktop = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${browser.home}/bus` };
  assert.deepEqual(await keyFlags(browser, onDesktop), [BUILT_IN, BUILT_IN]);

  await browser.launch();
  const expires = Math.floor(Date.now() / 1000) + 3600;
  for (const site of ['one.test', 'two.test']) {
    await browser.ok(`cookies set v11 kept --url https://${site} --expires ${expires}`, SENSITIVE);
  }
  await browser.quit();
  assert.deepEqual(await keyFlags(browser, onDesktop), [BUILT_IN, BUILT_IN]);

  // One of the two values gets the mark of a keyring. It comes straight after the cookie's name.
  const file = ['Cookies', 'Network/Cookies']
    .map((name) => join(browser.home, 'profile/Default', name))
    .find(existsSync);
  const marked = (await readFile(file, 'latin1')).replace('one.testv11v10', 'one.testv11v11');
  await writeFile(file, marked, 'latin1');
  assert.deepEqual(await keyFlags(browser, onDesktop), [[], []]);

  await assert.rejects(browser.launch(), /keyring, which is out of reach[^]*-- --password-store=basic/);
  assert.equal(await readFile(file, 'latin1'), marked);
  await browser.launch(['--password-store=basic']);
  assert.equal(await browser.ok('cookies --domain one.test; cookies --domain two.test', SENSITIVE), 'v11=kept');
  await browser.quit();
  assert.deepEqual(await keyFlags(browser, {}), [BUILT_IN, BUILT_IN]);
});
