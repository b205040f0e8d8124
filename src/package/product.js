// What every package says about domshell.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');
export const EXTENSION = join(ROOT, 'dist/extension');
export const MANIFEST = JSON.parse(readFileSync(join(EXTENSION, 'manifest.json'), 'utf8'));

/** @type {{ name: string, version: string, description: string, license: string }} */
export const PRODUCT = {
  name: 'domshell',
  version: MANIFEST.version,
  description: MANIFEST.description,
  license: 'MIT',
};
export const AUTHOR = { name: 'The domshell authors' };

/** With these a client needs no other set-up: it gets the user's browser if that is connected, or else its own. */
export const SERVER_ARGS = ['mcp', '--launch', '--allow-write'];

/** The MCP registry takes a name only from whoever owns its first half: a GitHub account or a domain. */
const owner = process.env.GITHUB_REPOSITORY_OWNER;
export const REGISTRY_NAME = `${owner ? `io.github.${owner}` : 'dev.domshell'}/domshell`;

/** Node's names by the word in a Rust target. */
export const SYSTEMS = { linux: 'linux', darwin: 'darwin', windows: 'win32' };
export const PROCESSORS = { x86_64: 'x64', aarch64: 'arm64' };

/**
 * A built program. `name` is its file's name once it is installed.
 * @typedef {{ target: string, os: string, cpu: string, name: string, path: string }} Program
 */

/** @type {(target: string, path: string) => Program} */
export function programFor(target, path) {
  const [os, cpu] = [SYSTEMS, PROCESSORS].map(
    (names) => Object.entries(names).find(([word]) => target.split('-').includes(word))?.[1],
  );
  if (!os || !cpu) throw new Error(`${target} is not a target for Linux, macOS or Windows on x86_64 or aarch64`);
  return { target, os, cpu, name: os === 'win32' ? 'domshell.exe' : 'domshell', path };
}
