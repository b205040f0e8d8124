// Small pages that each set one trap, with the lines to run on them and what must hold.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { ROOT } from '../support/server.js';

const { browser, site } = useBrowser();

const casesIn = (folder) =>
  JSON.parse(readFileSync(join(ROOT, 'tests/pages', folder, 'cases.json'), 'utf8')).map((each) => ({
    ...each,
    folder,
  }));

for (const { name, folder, page, steps } of ['cases', 'outcomes', 'pitfalls', 'data'].flatMap(casesIn)) {
  test(name, async () => {
    await browser.ok(`open ${site.url}/${folder}/${page}`);
    for (const { run, ok = true, has = [], lacks = [], equals } of steps) {
      const { status, stdout, stderr } = await browser.sh(run);
      const said = `\`${run}\` said: ${stdout}${stderr}`;
      assert.equal(status === 0, ok, said);
      for (const part of has) assert.ok((stdout + stderr).includes(part), said);
      for (const part of lacks) assert.ok(!(stdout + stderr).includes(part), said);
      if (equals !== undefined) assert.equal(stdout.trim(), equals, said);
    }
  });
}
