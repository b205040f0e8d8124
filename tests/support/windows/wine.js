// The Windows program, cross-compiled, in a Wine prefix of its own.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { Browser } from '../browser.js';
import { ROOT } from '../server.js';

const BUILT = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'x86_64-pc-windows-gnu/debug');
export const PROGRAM = join(BUILT, 'domshell.exe');
export const SCRIPTED_BROWSER = join(BUILT, 'examples/scripted-browser.exe');
export const WITHOUT_WINE = !existsSync(SCRIPTED_BROWSER) && '`./build.sh test` has found no Wine and mingw-w64';

export class Wine extends Browser {
  /** Puts the program where npx would. */
  async prepare() {
    await super.prepare();
    const quiet = { WINEDEBUG: '-all', WINEDLLOVERRIDES: 'mscoree,mshtml=;winemenubuilder.exe=d', DISPLAY: '' };
    Object.assign(this.env, quiet, { WINEPREFIX: join(this.home, 'wine'), USER: 'ann', LANG: 'C.UTF-8' });
    delete this.env.DOMSHELL_HOME;
    // Whichever process starts Wine's services gives them its pipes for good, so this one has none.
    await this.run('sh', '-c', 'mkdir "$WINEPREFIX" && { wineserver --persistent && wineboot; } >/dev/null 2>&1');
    const library = this.path('C:/windows/system32/bcryptprimitives.dll');
    const source = join(import.meta.dirname, 'bcryptprimitives.c');
    if (!existsSync(library)) await this.run('x86_64-w64-mingw32-gcc', '-shared', '-o', library, source);
    this.command = ['wine', await this.install(PROGRAM, 'C:/npm cache/node_modules/domshell.exe')];
    return this;
  }

  async dispose() {
    await this.run('sh', '-c', 'wineserver --kill; wineserver --wait');
    await rm(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Where a file of drive C really is. */
  path(windowsPath) {
    assert.match(windowsPath, /^C:/);
    return join(this.env.WINEPREFIX, 'drive_c', windowsPath.slice(2).replaceAll('\\', '/'));
  }

  async install(file, windowsPath) {
    await cp(file, this.path(windowsPath));
    return windowsPath.replaceAll('/', '\\');
  }

  async run(program, ...args) {
    return (await promisify(execFile)(program, args, { env: this.env, cwd: this.home })).stdout;
  }

  /** The manifest that a browser of this brand finds, if any. */
  async registered(brand) {
    const key = `HKCU\\Software\\${brand}\\NativeMessagingHosts\\dev.domshell.host`;
    const answer = await this.run('wine', 'reg', 'query', key).catch(() => '');
    return answer.match(/REG_SZ +(.*)/)?.[1];
  }
}
