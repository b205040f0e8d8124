// An npm registry on loopback that offers the tarballs of one folder, and nothing else.

import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from './server.js';

/** Gives the server, with the `manifests` of its packages. */
export async function serveRegistry(folder) {
  const registry = { ...(await serve()), manifests: [] };
  for (const file of readdirSync(folder)) {
    const manifest = JSON.parse(execFileSync('tar', ['-xzOf', file, 'package/package.json'], { cwd: folder }));
    const { name, version } = manifest;
    const versions = { [version]: { ...manifest, dist: { tarball: `${registry.url}/${file}` } } };
    registry.routes[`/${name}`] = JSON.stringify({ name, 'dist-tags': { latest: version }, versions });
    registry.routes[`/${file}`] = (_, response) => response.end(readFileSync(join(folder, file)));
    registry.manifests.push(manifest);
  }
  return registry;
}
