// Somebody who has not set domshell up yet.

import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Browser, OFFLINE_FLAGS } from './browser.js';

export const LINUX_ONLY = { skip: process.platform !== 'linux' && "it knows Linux's folders" };

/** An empty home folder, with helpers for the files in it. */
export async function newUser(t) {
  const user = await new Browser().prepare();
  Object.assign(user.env, { XDG_CONFIG_HOME: '', CODEX_HOME: '', CLAUDE_CONFIG_DIR: '' });
  t.after(() => user.dispose());
  const path = (name) => join(user.home, name);
  return Object.assign(user, {
    path,
    read: (name) => readFile(path(name), 'utf8'),
    async write(name, content, mode) {
      await mkdir(dirname(path(name)), { recursive: true });
      await writeFile(path(name), content, { mode });
    },
    chrome: async () => (await user.call(['doctor'])).stdout.match(/`domshell launch` starts (.*)/)[1],
  });
}

/**
 * A browser that is offline, and that ignores --load-extension as branded Chrome does.
 * It is a script of this `name`, which first runs the shell text `prelude`, and then the browser through `runner`.
 */
export async function useWrapper(user, { name = 'wrapper', prelude = '', runner = '' } = {}) {
  const lines = [
    '#!/bin/sh',
    prelude,
    'for flag; do shift; case $flag in --load-extension*) ;; *) set -- "$@" "$flag" ;; esac; done',
    `printf '%s\\n' "$@" > '${user.path('flags')}'`,
    `exec ${runner} '${await user.chrome()}' ${OFFLINE_FLAGS.map((flag) => `'${flag}'`).join(' ')} "$@"`,
  ];
  await user.write(name, lines.join('\n'), 0o755);
  user.env.DOMSHELL_CHROME = user.path(name);
}
