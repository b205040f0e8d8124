// The licences that go into every package with compiled code. Those of the JavaScript libraries are in the extension.

import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from './product.js';
import { run } from './staging.js';

/** @typedef {{ name: string, version: string, license: string, source: string | null, manifest_path: string }} Crate */

/** @type {(crate: Crate) => string} */
function licenceText(crate) {
  const entries = readdirSync(dirname(crate.manifest_path), { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile() && /^(licen[cs]e|copy(ing|right)|notice)/i.test(entry.name));
  const texts = files.map((file) => readFileSync(join(file.parentPath, file.name), 'utf8').trim());
  return texts.join('\n\n') || `Licensed under ${crate.license}.`;
}

function crateNotices() {
  /** @type {{ packages: Crate[] }} */
  const { packages } = JSON.parse(run('cargo', ['metadata', '--locked', '--format-version=1'], ROOT));
  /** @type {Map<string, string[]>} */
  const cratesByText = new Map();
  for (const crate of packages.filter(({ source }) => source)) {
    const text = licenceText(crate);
    cratesByText.set(text, [...(cratesByText.get(text) ?? []), `${crate.name} ${crate.version}`]);
  }
  const sections = [...cratesByText].map(([text, crates]) => `==== ${crates.join(', ')} ====\n\n${text}\n`);
  return ['domshell is built with these Rust crates. A given build holds only some of them.\n', ...sections].join('\n');
}

export const LICENCES = { LICENSE: { copy: join(ROOT, 'LICENSE') }, 'THIRD-PARTY.txt': { text: crateNotices() } };
