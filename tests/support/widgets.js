// For tests of other people's widgets, which are bundled from tests/pages/widgets and judged by their own state.

import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { extname, join, resolve } from 'node:path';
import { useBrowser } from './browser.js';
import { ROOT } from './server.js';

export async function bundle(file) {
  const { build } = createRequire(join(ROOT, 'www/package.json'))('esbuild');
  const { outputFiles } = await build({
    entryPoints: [resolve(ROOT, 'tests/pages/widgets', file)],
    bundle: true,
    minify: true,
    write: false,
    outdir: 'bundled',
    jsx: 'automatic',
    loader: { '.ttf': 'dataurl' },
  });
  return outputFiles;
}

/** Gives the address of a page that runs the bundle, after the markup `first`. */
export async function serveWidgets(site, file, first = '') {
  site.routes['/widgets.css'] = '';
  for (const { path, text } of await bundle(file)) site.routes[`/widgets${extname(path)}`] = text;
  return site.page(
    `${first}<link rel="stylesheet" href="/widgets.css"><main></main><script src="/widgets.js"></script>`,
  );
}

export function useWidgets() {
  const { browser, site } = useBrowser();
  const state = async (name) => JSON.parse(await browser.ok(`js 'JSON.stringify([state.${name}])'`))[0];
  return {
    browser,
    site,
    state,
    async load(file, first) {
      await browser.ok(`navigate ${await serveWidgets(site, file, first)}; wait 'css=main [id$=box] *'`);
    },
    /** Runs a line, after which the component must hold `held` and `get value` must print `shown`. */
    async sets(line, name, held, shown) {
      await browser.ok(line);
      assert.deepEqual(await state(name), held, line);
      const [, target] = line.match(/^\w+ ('[^']*'|\S+)/);
      if (shown !== undefined) assert.equal(await browser.ok(`get value ${target}`, '--allow-sensitive'), shown, line);
    },
  };
}
