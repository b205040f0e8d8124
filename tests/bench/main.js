// Measures domshell beside its peers and prints Markdown tables: `./build.sh bench PAGES_DIR [PART…]`.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { app } from './app.js';
import { data } from './data.js';
import { footprint } from './footprint.js';
import { frames } from './frames.js';
import { growth } from './growth.js';
import { live } from './live.js';
import { CHROMIUM, ROUNDS } from './rig.js';
import { NEEDED_PAGES, serveBench } from './site.js';
import { speed } from './speed.js';
import { start } from './start.js';
import { storage } from './storage.js';
import { tasks } from './tasks.js';
import { wake } from './wake.js';

/** Each is given the site, and prints its own tables. */
const PARTS = { start, speed, live, app, frames, growth, storage, wake, tasks, data, footprint };

const [folder = '', ...chosen] = process.argv.slice(2);
const missing = NEEDED_PAGES.filter((page) => !existsSync(join(folder, `${page}.html`)));
if (missing.length > 0 || chosen.some((part) => !PARTS[part])) {
  console.error(`usage: ./build.sh bench PAGES_DIR [${Object.keys(PARTS).join('|')}]…`);
  if (missing.length > 0)
    console.error(`The folder needs these saved pages (docs/performance.md): ${missing.join(', ')}`);
  process.exit(2);
}

const version = execFileSync(CHROMIUM, ['--version'], { encoding: 'utf8', stdio: 'pipe' }).trim();
console.log(`${version}; ${cpus().length} cores of ${cpus()[0].model}; medians of ${ROUNDS}`);
const site = await serveBench(folder);
try {
  for (const part of chosen.length > 0 ? chosen : Object.keys(PARTS)) await PARTS[part](site);
} finally {
  site.close();
}
