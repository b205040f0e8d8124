// Putting a package's files together in a folder, for a packer to take.

import { zipSync } from 'fflate';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';

/** @typedef {{ copy: string, isProgram?: boolean } | { json: unknown } | { text: string } | { link: string }} Content */

/**
 * Later entries replace earlier ones.
 * @param {Record<string, Content>} files by their path in the package
 * @param {(folder: string) => void} pack
 */
export function stage(files, pack) {
  const folder = fs.mkdtempSync(join(tmpdir(), 'domshell-package'));
  try {
    for (const [name, content] of Object.entries(files)) put(join(folder, name), content);
    pack(folder);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** @type {(path: string, content: Content) => void} */
export function put(path, content) {
  fs.mkdirSync(dirname(path), { recursive: true });
  if ('json' in content) return fs.writeFileSync(path, `${JSON.stringify(content.json, null, 2)}\n`);
  if ('text' in content) return fs.writeFileSync(path, content.text);
  if ('link' in content) return fs.symlinkSync(content.link, path);
  fs.cpSync(content.copy, path, { recursive: true });
  // A file that has come from another machine has lost its mode.
  if (content.isProgram) fs.chmodSync(path, 0o755);
}

/** @type {(files: Record<string, Content>, archive: string) => void} */
export function zip(files, archive) {
  stage(files, (folder) => {
    const paths = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const entries = paths.map((entry) => join(entry.parentPath, entry.name));
    const named = entries.map((path) => [relative(folder, path).replaceAll(sep, '/'), fs.readFileSync(path)]);
    fs.writeFileSync(archive, zipSync(Object.fromEntries(named)));
  });
}

/** Gives its output, which is shown only if it fails. @type {(program: string, args: string[], cwd: string) => string} */
export function run(program, args, cwd) {
  return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
}
