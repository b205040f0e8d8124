// The launcher, and a package with the program for each system. npm installs only the one that fits.

import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { LICENCES } from './notices.js';
import { PROCESSORS, PRODUCT, REGISTRY_NAME, ROOT, SYSTEMS } from './product.js';
import { run, stage } from './staging.js';

/** @type {(os: string, cpu: string) => string} */
const nameFor = (os, cpu) => `domshell-${os}-${cpu}`;

/** @type {(programs: import('./product.js').Program[], out: string) => void} */
export function packForNpm(programs, out) {
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  /** @type {(manifest: object, files: Parameters<typeof stage>[0]) => void} */
  const pack = (manifest, files) => {
    const common = { 'package.json': { json: { ...PRODUCT, ...manifest } }, LICENSE: LICENCES.LICENSE };
    stage({ ...common, ...files }, (folder) => run('npm', ['pack', '--pack-destination', out], folder));
  };

  for (const { os, cpu, name, path } of programs) {
    const description = `The domshell program for ${os} on ${cpu}. Install domshell, which starts it.`;
    // Yarn would otherwise keep the program inside a zip.
    const manifest = { name: nameFor(os, cpu), description, os: [os], cpu: [cpu], preferUnplugged: true };
    pack(manifest, { ...LICENCES, [`bin/${name}`]: { copy: path, isProgram: true } });
  }

  const names = Object.values(SYSTEMS).flatMap((os) => Object.values(PROCESSORS).map((cpu) => nameFor(os, cpu)));
  const launcher = {
    type: 'module',
    mcpName: REGISTRY_NAME,
    keywords: ['browser', 'automation', 'mcp', 'shell', 'accessibility'],
    engines: { node: '>=18' },
    bin: { domshell: 'bin/domshell.js', 'domshell-proxy': 'bin/domshell-proxy.js' },
    optionalDependencies: Object.fromEntries(names.map((name) => [name, PRODUCT.version])),
  };
  pack(launcher, {
    bin: { copy: join(import.meta.dirname, 'launcher') },
    'README.md': { copy: join(ROOT, 'README.md') },
    docs: { copy: join(ROOT, 'docs') },
  });
}
