// The engine's wasm loads whenever the worker wakes, so it stays small and the other modules wait until they are needed.

import assert from 'node:assert/strict';
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { wasmModules } from '../support/wasm.js';

const ENGINE_BUDGET_BYTES = 8_200_000;
/** Rust's standard library says this only with debug assertions. */
const DEV_BUILD_MARK = 'unsafe precondition(s) violated';

const { browser, site } = useBrowser();

test('the engine is within its budget', async (t) => {
  const engine = (await wasmModules(browser))['engine.wasm'];
  if (engine.includes(DEV_BUILD_MARK)) return t.skip('this is a dev build');
  assert.ok(engine.length <= ENGINE_BUDGET_BYTES, `it has ${engine.length} bytes; see "Size" in docs/architecture.md`);
});

test('a page is read without the converter, which is asked for again after it failed to load', async () => {
  const converter = join(browser.home, 'extension/converter.wasm');
  await writeFile(join(browser.home, 'note.html'), '<p>From a file');
  await rename(converter, `${converter}.away`);
  try {
    assert.match(await browser.ok(`open ${site.page('<p>From a tab')} && text`), /From a tab/);
    await browser.fails('text ./note.html', /note\.html: the converter did not load/);
  } finally {
    await rename(`${converter}.away`, converter);
  }
  assert.match(await browser.ok('text ./note.html'), /From a file/);
});
