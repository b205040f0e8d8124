// Browsers and clients that differ from Debian's Chromium and a shell. Scripts give Chromium their habits.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { BINARY, eventually } from '../support/browser.js';
import { Desktop } from '../support/desktop.js';
import { connectStdio } from '../support/mcp.js';
import { serve } from '../support/server.js';
import { LINUX_ONLY, newUser, useWrapper } from '../support/user.js';

const UNSHARE = 'unshare --map-root-user --mount';
const CAN_CONFINE = { skip: spawnSync('sh', ['-c', `${UNSHARE} true`]).status !== 0 && 'it needs user namespaces' };
let site;
before(async () => (site = await serve()));
after(() => site.close());

async function userOfBrave(t) {
  const user = await newUser(t);
  const hosts = '"$DOMSHELL_HOME/profile/NativeMessagingHosts"';
  const prelude = `rm -rf ${hosts}; ln -s ~/.config/BraveSoftware/Brave-Browser/NativeMessagingHosts ${hosts}`;
  await useWrapper(user, { name: 'brave-browser', prelude });
  return user;
}

test('Brave, which takes no host from the profile that it is given, is launched', LINUX_ONLY, async (t) => {
  const user = await userOfBrave(t);
  for (const home of [user.home, user.path('another')]) {
    user.env.DOMSHELL_HOME = home;
    assert.equal(await user.ok(`open ${site.page('<title>Hi</title>')} > /dev/null; get title`, '--headless'), 'Hi');
    await user.fails('ask Hello', /headless|no window/);
    await user.quit();
  }
  assert.ok(!existsSync(user.path('another/hosts')), "the first home's registration has stayed");
});

test("a launch by another copy of the program leaves the user's Brave with its own", LINUX_ONLY, async (t) => {
  const user = await userOfBrave(t);
  copyFileSync(BINARY, user.path('installed'));
  await user.call.call({ ...user, command: [user.path('installed')] }, ['init', '--client', 'none']);
  const registeredAfterLaunch = async () => {
    await user.ok('pwd', '--headless');
    await user.quit();
    return (await user.read('hosts/brave.sh')).match(/exec '(.*)'/)[1];
  };
  assert.equal(await registeredAfterLaunch(), user.path('installed'));
  rmSync(user.path('installed'));
  assert.equal(await registeredAfterLaunch(), BINARY);
});

test(
  "a snap, which cannot reach ~/.domshell or the program, is launched, and is the user's own",
  CAN_CONFINE,
  async (t) => {
    const user = await newUser(t);
    user.env.DOMSHELL_HOME = '';
    const confine = `mount -t tmpfs -o ro none ~/.domshell && mount --bind /dev/null ${BINARY} && exec "$@" --no-sandbox`;
    await useWrapper(user, { name: 'snap/bin/chromium', runner: `${UNSHARE} sh -c '${confine}' sh` });
    const title = (...flags) => user.ok(`open ${site.page('<title>Hi</title>')} > /dev/null; get title`, ...flags);
    assert.equal(await title('--headless'), 'Hi');
    await user.quit();

    const folder = (await user.call(['init', '--client', 'none'])).stdout.match(/snap of chromium:\n +(.*)/)[1];
    // With one dash the flag gets past the wrapper.
    const flags = [`--user-data-dir=${user.path('snap/chromium/common/chromium')}`, `-load-extension=${folder}`];
    const own = spawn(user.env.DOMSHELL_CHROME, ['--headless', ...flags, 'about:blank'], {
      env: user.env,
      stdio: 'ignore',
    });
    const ended = once(own, 'exit');
    try {
      assert.equal(await eventually(() => title('--browser', 'chromium')), 'Hi');
      assert.equal((await user.call(['doctor'])).status, 0);
    } finally {
      own.kill();
      await ended;
    }
  },
);

test('a client that strips DISPLAY still gets a window, and one with no display is told', LINUX_ONLY, async (t) => {
  const [user, desktop] = [await newUser(t), await new Desktop().start()];
  t.after(() => desktop.stop());
  await useWrapper(user);
  // The last word keeps the shell there as the server's parent.
  const stripping = 'env -u DISPLAY -u WAYLAND_DISPLAY "$0" mcp --launch --allow-write; true';
  const client = await connectStdio(t, user, ['-c', stripping, BINARY], { command: 'sh', env: desktop.env });
  await client.run(`open ${site.page('<title>On the desktop</title>')}`);
  await eventually(() => desktop.xdotool('search', '--name', 'On the desktop'));
  assert.doesNotMatch(client.getInstructions(), /no display/);
  await user.quit();

  const env = { DISPLAY: '', WAYLAND_DISPLAY: '' };
  assert.match((await connectStdio(t, user, ['mcp', '--launch'], { env })).getInstructions(), /no display/);
  assert.match((await user.call(['launch'], { env })).stdout, /no window, since there is no display/);
});
