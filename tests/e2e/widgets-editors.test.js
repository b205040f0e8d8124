import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AS_MAC, emulateMac } from '../support/systems.js';
import { useWidgets } from '../support/widgets.js';

const { browser, site, load, state } = useWidgets();
const CODE = 'def area(r):\n    if r < 0:\n        return {"bad": [r]}\n\n    return (r * r)\nprint(area(2))';
const EDITORS = {
  monaco: 'monaco_input',
  legacy: 'legacy_input',
  mirror: 'mirror_input',
  tiptap: "'css=#tiptap-box [contenteditable]'",
};

/** Each loads the editors. Monaco goes by the user agent and the others by the platform, so on a phone they differ. */
const SYSTEMS = {
  'this system': () => load('editors.js'),
  async 'a Mac'(t) {
    const address = site.page('<title>Mac</title>');
    await browser.ok(`navigate ${address}`);
    const pages = await (await browser.puppeteer()).pages();
    await emulateMac(
      t,
      pages.find((page) => page.url() === address),
    );
    await load('editors.js');
    assert.equal(await browser.ok('js navigator.platform'), 'MacIntel');
  },
  'a page that is told it is on a Mac': () => load('editors.js', AS_MAC),
  async 'an emulated iPhone'(t) {
    await browser.ok("set device 'iPhone 15'");
    t.after(() => browser.ok('set device off'));
    await load('editors.js');
  },
};

for (const [system, enter] of Object.entries(SYSTEMS)) {
  test(`editors on ${system}`, async (t) => {
    await enter(t);
    const isPhone = system.includes('iPhone');

    await t.test('get value gives every line, with no right to write, and leaves the focus', async () => {
      const first = await browser.ok("js 'other.focus(), first'");
      for (const [name, target] of Object.entries(EDITORS)) {
        assert.equal(await browser.ok(`get value ${target}`, '--read-only'), first, name);
        assert.equal(await state(name), first);
      }
      assert.equal(await browser.ok('js document.activeElement.id'), 'other');
    });

    for (const [name, target] of Object.entries(EDITORS)) {
      await t.test(`fill and type keep their indentation in ${name}`, async () => {
        await browser.ok(`fill ${target} '${CODE}'`);
        assert.equal(await state(name), CODE);
        assert.equal(await browser.ok(`get value ${target}`), CODE);
        await browser.ok(`type '\nif x:\n    y("a")\nz'`);
        assert.equal(await state(name), `${CODE}\nif x:\n    y("a")\nz`);
        // On a phone, Monaco's box holds a second field.
        await browser.ok(`fill ${isPhone ? target : `'#${name}-box'`} '('`);
        assert.equal(await state(name), '(');
        await browser.ok(`fill ${target} ''`);
        assert.equal(await state(name), '');
      });

      await t.test(`the clipboard, Control+a and ControlOrMeta+a work in ${name}`, async () => {
        for (const modifier of ['Control', 'ControlOrMeta']) {
          const text = `${name}\n${modifier}`;
          await browser.ok(`fill ${target} '${text}'; press ${modifier}+a; clipboard copy; press Backspace`);
          assert.equal(await state(name), '', modifier);
          await browser.ok(modifier === 'Control' ? 'press Control+v' : 'clipboard paste');
          assert.equal((await state(name)).replace(/\n+/, '\n'), text);
        }
      });

      // There the editors disagree, and only Meta+a can be tried on them without harm.
      if (isPhone) continue;
      await t.test(`Control+z undoes in ${name}`, async () => {
        await browser.ok(`fill ${target} kept; sleep 0.6; press Control+a; press Backspace; press Control+z`);
        assert.equal(await state(name), 'kept');
      });
    }
  });
}

test('an editor whose Control+a only goes to the start of a line is not taken to hold just that line', async () => {
  await load('editors.js', '<script>hasEmacsKeys = true</script>');
  await browser.ok('focus mirror_input; press Control+End; press Enter; press Enter');
  await browser.fails("fill mirror_input 'new text'", /does not (hold the text|tell all)/);
  assert.match(await state('mirror'), /^line_1 /);
});
