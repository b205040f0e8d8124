// Chords on each system. Chromium on Linux binds nothing to Meta or Alt, so what they do here is the event's command.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useActing } from '../support/acting.js';
import { AS_MAC } from '../support/systems.js';
import { inWorker } from '../support/worker.js';

const { browser, page, show, saw } = useActing();

/** Each row has keys, and the text that they leave, with the selection in brackets. */
async function edits(first, rows) {
  await show(String.raw`${first}<textarea id=area rows=5></textarea><script>
    const reset = () => { area.value = 'one two\nred fox ran\nend'; area.focus(); area.setSelectionRange(12, 12) };
    const marked = ({ value, selectionStart: from, selectionEnd: to }) =>
      (value.slice(0, from) + '[' + value.slice(from, to) + ']' + value.slice(to)).replaceAll('\n', '/');
  </script>`);
  const left = [];
  for (const [keys] of rows) {
    const presses = keys.split(' ').map((chord) => `press ${chord} >/dev/null;`);
    left.push([keys, await browser.ok(`js 'reset()' >/dev/null; ${presses.join(' ')} js 'marked(area)'`)]);
  }
  assert.deepEqual(left, rows);
}

const ANYWHERE = [
  ['Control+a', '[one two/red fox ran/end]'],
  ['ControlOrMeta+a', '[one two/red fox ran/end]'],
  ['Control+Home', '[]one two/red fox ran/end'],
  ['Control+Shift+End', 'one two/red [fox ran/end]'],
  ['Control+Left', 'one two/[]red fox ran/end'],
  ['Control+Shift+Right', 'one two/red [fox] ran/end'],
  ['Control+Backspace', 'one two/[]fox ran/end'],
  ['Control+Delete Control+z Control+y', 'one two/red [] ran/end'],
  ['Shift+End Control+x Control+v Control+Shift+v', 'one two/red fox ranfox ran[]/end'],
  ['PageUp', '[]one two/red fox ran/end'],
];

test('the keys of Linux and Windows edit a field', () =>
  edits('', [...ANYWHERE, ['Alt+Backspace Meta+Backspace Control+k', 'one two/red []fox ran/end']]));

test('they do the same on a Mac, beside its own', () =>
  edits(AS_MAC, [
    ...ANYWHERE,
    ['Meta+Left', 'one two/[]red fox ran/end'],
    ['Meta+Shift+Right', 'one two/red [fox ran]/end'],
    ['Meta+Up', '[]one two/red fox ran/end'],
    ['Meta+Shift+Down', 'one two/red [fox ran/end]'],
    ['Meta+Right Meta+Backspace', 'one two/[]/end'],
    ['Alt+Delete', 'one two/red [] ran/end'],
    ['Alt+Delete Meta+z', 'one two/red []fox ran/end'],
    ['Alt+Backspace Meta+z Meta+Shift+z', 'one two/[]fox ran/end'],
    ['Alt+Shift+Right Meta+c Meta+Down Meta+v', 'one two/red fox ran/endfox[]'],
    ['Alt+Shift+Up', 'one [two/red ]fox ran/end'],
    ['Alt+Shift+Down', 'one two/red [fox ran/end]'],
    ['Control+e Control+b Control+h', 'one two/red fox r[]n/end'],
    ['Control+p Control+f Control+d', 'one t[]o/red fox ran/end'],
    ['Control+n', 'one two/red fox ran/end[]'],
    ['Control+k', 'one two/red []/end'],
    ['Control+f Control+t', 'one two/red of[]x ran/end'],
    ['Control+Alt+b Control+Alt+Shift+f', 'one two/[red] fox ran/end'],
  ]));

test("outside a field, a Mac's keys scroll the page", async () => {
  for (const chord of ['Control+End', 'Meta+Down']) {
    await show(`${AS_MAC}<p style="height:9000px">Top</p>`);
    await browser.ok(`press ${chord}; wait --fn 'scrollY > 7000'`);
  }
});

const TELLS = `<script>const tell = (event) => saw((event.ctrlKey ? 'Control' : '') + (event.metaKey ? 'Meta' : ''))</script>
  <button onmousedown="tell(event)" oncontextmenu="return false">Go</button>
  <input aria-label=Plain onkeydown="event.key == 'a' && tell(event)">
  <div contenteditable role=textbox aria-label=Rich onkeydown="event.key == 'a' && tell(event)">Old</div>`;

test("ControlOrMeta is the page's key, and Control changes only in a Mac's editor", async () => {
  for (const [first, own] of [
    ['', 'Control'],
    [AS_MAC, 'Meta'],
  ]) {
    await show(first + TELLS);
    await browser.ok('click Go --modifiers ControlOrMeta; keydown ControlOrMeta; click Go; keyup ControlOrMeta');
    await browser.ok('click Go; click Go --modifiers ctrl');
    assert.match(await browser.ok('focus Plain; press ControlOrMeta+a'), new RegExp(`Pressed: ${own}\\+a`));
    await browser.ok('press Control+a; focus Rich; press Control+a; keydown Control; press a; keyup Control');
    await saw(`${own} ${own}  Control ${own} Control ${own} Control`);
  }
});

test('a frame may believe in another system than its page', async () => {
  await show(`<iframe src="${page(AS_MAC + TELLS)}"></iframe>`);
  await browser.ok('focus Plain; press ControlOrMeta+a; fill Rich New');
  await saw('Meta Meta');
});

test('where the browser runs on a Mac, its keys work on any page, and no left click is with Control', async (t) => {
  const pretend =
    'self.info = chrome.runtime.getPlatformInfo; chrome.runtime.getPlatformInfo = () => ({ os: "mac" }); 0';
  await inWorker(browser, pretend);
  t.after(() => inWorker(browser, 'chrome.runtime.getPlatformInfo = info; 0'));
  await show(TELLS);
  await browser.ok('click Go --modifiers ctrl; click Go --modifiers ControlOrMeta');
  await browser.ok('click Go --modifiers ctrl --button right');
  await saw('Meta Meta Control');
  await edits('', [...ANYWHERE, ['Alt+Backspace', 'one two/[]fox ran/end']]);
  await show('<p style="height:9000px">Top</p>');
  await browser.ok("press PageDown; wait --fn 'scrollY > 200'");
});
