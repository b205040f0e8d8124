// Makes every package from dist/extension and programs that are built: `node main.js OUT_DIR RUST_TARGET=PROGRAM...`.

import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { packExtension, packProgram } from './archives.js';
import { packBundle, packPlugin, writeRegistryEntry } from './clients.js';
import { packForNpm } from './npm.js';
import { programFor } from './product.js';

const [folder, ...pairs] = process.argv.slice(2);
const programs = pairs.map((pair) => {
  const [target, ...path] = pair.split('=');
  return programFor(target, resolve(path.join('=')));
});
const out = resolve(folder);

mkdirSync(out, { recursive: true });
packForNpm(programs, join(out, 'npm'));
for (const program of programs) {
  packProgram(program, out);
  packBundle(program, out);
}
packExtension(out);
packPlugin(out);
writeRegistryEntry(out);
