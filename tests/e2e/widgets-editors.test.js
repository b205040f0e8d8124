import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useWidgets } from '../support/widgets.js';

const { browser, load, state } = useWidgets();
const CODE = 'def area(r):\n    if r < 0:\n        return {"bad": [r]}\n\n    return (r * r)\nprint(area(2))';
const EDITORS = {
  monaco: 'monaco_input',
  legacy: 'legacy_input',
  mirror: 'mirror_input',
  tiptap: "'css=#tiptap-box [contenteditable]'",
};

test('get value gives every line of an editor, with no right to write, and leaves the focus', async () => {
  await load('editors.js');
  const first = await browser.ok("js 'other.focus(), first'");
  for (const [name, target] of Object.entries(EDITORS)) {
    assert.equal(await browser.ok(`get value ${target}`, '--read-only'), first, name);
    assert.equal(await state(name), first);
  }
  assert.equal(await browser.ok('js document.activeElement.id'), 'other');
});

for (const [name, target] of Object.entries(EDITORS)) {
  test(`fill and type keep their indentation in ${name}`, async () => {
    await browser.ok(`fill ${target} '${CODE}'`);
    assert.equal(await state(name), CODE);
    assert.equal(await browser.ok(`get value ${target}`), CODE);
    await browser.ok(`type '\nif x:\n    y("a")\nz'`);
    assert.equal(await state(name), `${CODE}\nif x:\n    y("a")\nz`);
    await browser.ok(`fill '#${name}-box' '('`);
    assert.equal(await state(name), '(');
    await browser.ok(`fill ${target} ''`);
    assert.equal(await state(name), '');
  });
}
