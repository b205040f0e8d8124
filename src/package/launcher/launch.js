// Runs the program that npm has installed for this system, as if it had been started itself.

import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { isatty } from 'node:tty';

const PACKAGE = `domshell-${process.platform}-${process.arch}`;

/** @param {string} name what the program is to be called, which chooses its role */
export function launch(name) {
  const child = spawn(findProgram(), process.argv.slice(2), { argv0: name, stdio: 'inherit' });
  child.on('error', (error) => fail(`cannot start the program in ${PACKAGE}: ${error.message}`));
  // A terminal sends Ctrl-C to the program too, which would take a second one as an order to stop at once.
  process.on('SIGINT', () => [0, 1, 2].some(isatty) || child.kill('SIGINT'));
  for (const signal of /** @type {const} */ (['SIGTERM', 'SIGHUP'])) process.on(signal, () => child.kill(signal));
  child.on('exit', (status, signal) => {
    if (!signal) process.exit(status);
    process.removeAllListeners(signal).kill(process.pid, signal);
    process.exitCode = 1;
  });
}

function findProgram() {
  const file = process.platform === 'win32' ? 'domshell.exe' : 'domshell';
  try {
    return createRequire(import.meta.url).resolve(`${PACKAGE}/bin/${file}`);
  } catch {
    return fail(
      `the package ${PACKAGE}, which holds the program, is not installed. Install it beside domshell, and without ` +
        '--omit=optional. There is one for Linux, macOS and Windows, on x64 and arm64',
    );
  }
}

/** @type {(message: string) => never} */
function fail(message) {
  console.error(`domshell: ${message}`);
  process.exit(1);
}
