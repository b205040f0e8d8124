// The program and the extension on their own.

import { join } from 'node:path';
import { LICENCES } from './notices.js';
import { EXTENSION, MANIFEST, PRODUCT, ROOT } from './product.js';
import { run, stage, zip } from './staging.js';

/** @type {(program: import('./product.js').Program, out: string) => void} */
export function packProgram({ target, os, name, path }, out) {
  const top = `domshell-${PRODUCT.version}-${target}`;
  const files = {
    ...LICENCES,
    'README.md': { copy: join(ROOT, 'README.md') },
    docs: { copy: join(ROOT, 'docs') },
    [name]: { copy: path, isProgram: true },
    ...(os !== 'win32' && { 'domshell-proxy': { link: name } }),
  };
  const underTop = Object.fromEntries(Object.entries(files).map(([file, content]) => [`${top}/${file}`, content]));
  stage(underTop, (folder) => run('tar', ['-czf', join(out, `${top}.tar.gz`), top], folder));
}

/** @param {string} out */
export function packExtension(out) {
  const files = { '.': { copy: EXTENSION }, ...LICENCES };
  zip(files, join(out, 'domshell-extension.zip'));
  // The store gives an extension its id, and refuses a manifest that has the key for one.
  const manifest = { json: { ...MANIFEST, key: undefined } };
  zip({ ...files, 'manifest.json': manifest }, join(out, 'domshell-chrome-web-store.zip'));
}
