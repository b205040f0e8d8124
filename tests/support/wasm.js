// The wasm modules of the extension that a launched browser has.

import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** The bytes of each module, by its file's name. */
export async function wasmModules(browser) {
  const folder = join(browser.home, 'extension');
  const names = (await readdir(folder)).filter((name) => name.endsWith('.wasm'));
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await readFile(join(folder, name))])));
}
