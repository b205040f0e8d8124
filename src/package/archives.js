// The program and the extension on their own.

import { join } from 'node:path';
import { EXTENSION, MANIFEST, PRODUCT, ROOT } from './product.js';
import { run, stage, zip } from './staging.js';

/** @type {(program: import('./product.js').Program, out: string) => void} */
export function packProgram({ target, os, name, path }, out) {
  const top = `domshell-${PRODUCT.version}-${target}`;
  const files = {
    ...Object.fromEntries(['README.md', 'LICENSE', 'docs'].map((it) => [`${top}/${it}`, { copy: join(ROOT, it) }])),
    [`${top}/${name}`]: { copy: path, isProgram: true },
    ...(os !== 'win32' && { [`${top}/domshell-proxy`]: { link: name } }),
  };
  stage(files, (folder) => run('tar', ['-czf', join(out, `${top}.tar.gz`), top], folder));
}

/** @param {string} out */
export function packExtension(out) {
  const files = { '.': { copy: EXTENSION }, LICENSE: { copy: join(ROOT, 'LICENSE') } };
  zip(files, join(out, 'domshell-extension.zip'));
  // The store gives an extension its id, and refuses a manifest that has the key for one.
  const manifest = { json: { ...MANIFEST, key: undefined } };
  zip({ ...files, 'manifest.json': manifest }, join(out, 'domshell-chrome-web-store.zip'));
}
