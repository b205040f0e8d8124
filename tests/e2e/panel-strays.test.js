// Keys that strayed from the panel. A real one cannot be aimed at that instant, so these are made up.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Releases, toInput } from '../../www/terminal/strays.js';

/** Plays steps such as `keydown a` and `expect`, and gives the keys that were taken for strays. */
function straysOf(...steps) {
  const [panel, strays] = [new EventTarget(), []];
  globalThis.addEventListener = panel.addEventListener.bind(panel);
  const releases = new Releases(({ key }) => strays.push(key));
  for (const [type, key] of steps.map((step) => step.split(' '))) {
    if (type === 'expect') releases.expect();
    else if (type === 'caught') releases.account({ code: key });
    else panel.dispatchEvent(Object.assign(new Event(type), { key, code: key }));
  }
  return strays;
}

test('a release with no press counts only while the keyboard is handed back', () => {
  assert.deepEqual(straysOf('expect', 'keyup a'), ['a']);
  assert.deepEqual(straysOf('keyup a', 'expect'), ['a']);
  assert.deepEqual(straysOf('keyup a'), []);
  assert.deepEqual(straysOf('keydown a', 'expect', 'keyup a'), []);
  assert.deepEqual(straysOf('expect', 'caught a', 'keyup a'), []);
});

test('a stray key can edit and interrupt, but never run a line', () => {
  const input = (key, ctrlKey = false) => toInput({ key, ctrlKey, altKey: false, metaKey: false });
  assert.deepEqual([input('é'), input('c', true), input('Shift')], ['é', '\x03', '']);
  for (const data of [input('Enter'), input('m', true), input('J', true), input('\r'), input('\n'), input('ls\r')]) {
    assert.ok(['', '\x1b\r'].includes(data), JSON.stringify(data));
  }
});
