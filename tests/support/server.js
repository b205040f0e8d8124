// A page server on loopback. The same port on 127.0.0.1 is a second site.

import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');
/** Saved real sites and other people's tests, which are no part of the project. */
export const SHARED = join(ROOT, '../shared');
/** For the `skip` option of a test that needs them. */
export const WITHOUT_SHARED = !existsSync(SHARED) && 'there is no ../shared folder with outside pages';

const TYPES = { '.html': 'text/html; charset=utf-8', '.js': 'text/javascript', '.css': 'text/css' };

/**
 * Serves tests/pages at `/` and ../shared at `/shared/`.
 * `routes` maps a path to HTML or to a `(request, response)` handler, and may be added to later.
 * `folders` maps a path prefix to another folder.
 */
export async function serve(routes = {}, folders = {}) {
  const mounts = Object.entries({ ...folders, '/shared/': SHARED, '/': join(ROOT, 'tests/pages') });
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    requests.push({ host: request.headers.host, path: pathname, headers: request.headers });
    const route = routes[pathname];
    if (typeof route === 'function') return route(request, response);
    const [prefix, folder] = mounts.find(([prefix]) => pathname.startsWith(prefix));
    const body = route ?? (await readFile(join(folder, pathname.slice(prefix.length))).catch(() => undefined));
    response.writeHead(body === undefined ? 404 : 200, { 'content-type': TYPES[extname(pathname)] ?? TYPES['.html'] });
    response.end(body ?? '<title>Not found</title><h1>Not found</h1>');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  let pageCount = 0;
  return {
    port,
    url: `http://localhost:${port}`,
    otherUrl: `http://127.0.0.1:${port}`,
    routes,
    requests,
    /** Serves `html` at a new address, which it returns. */
    page(html) {
      const path = `/page-${++pageCount}`;
      routes[path] = `<!doctype html><meta charset="utf-8">${html}`;
      return this.url + path;
    },
    /** Like `page`, on the second site. */
    otherPage(html) {
      return this.page(html).replace(this.url, this.otherUrl);
    },
    /** How many requests for `path` have come, on either site. */
    requestCount: (path) => requests.filter((request) => request.path === path).length,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
