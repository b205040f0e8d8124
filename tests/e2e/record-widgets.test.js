// Real input on the component libraries is recorded, replayed on a new page, and judged by the components' state.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { text, useRecording } from '../support/person.js';
import { serveWidgets } from '../support/widgets.js';

const { browser, site, record, replay } = useRecording();
const option = (words) => text(words, '//*[@role="listbox"]');

/** The replay must leave every component as the person did. */
async function repeats(name, file, expected, act) {
  const { steps, seen } = await record(name, await serveWidgets(site, file), async (person) => {
    const state = () => person.page.evaluate(() => JSON.stringify(window.state));
    await person.find('main [id$=box] *');
    const first = await state();
    await act(person);
    assert.notEqual(await state(), first);
    return state();
  });
  await replay(`script run ${name}`);
  assert.deepEqual(JSON.parse(await browser.ok("js 'JSON.stringify(state)'")), JSON.parse(seen));
  assert.equal(steps.join('; '), expected);
}

/** The twentieth of this month. */
const DAY = new Date().toISOString().replace(/\d\dT.*/, '20');

test('MUI', () =>
  repeats(
    'mui',
    'mui.jsx',
    `select One Pear; select Many Plum; select Room 'Room 250'; fill Heat 50; fill '#day-box' ${DAY}; check Dark; check Terms; check Large; click RIGHT`,
    async (person) => {
      await person.clickAll('#one-box [role=combobox]', option('Pear'));
      await person.page.waitForSelector('[role=listbox]', { hidden: true });
      await person.clickAll('#many-box [role=combobox]', option('Plum'));
      await person.press('Escape');
      await person.page.waitForSelector('[role=listbox]', { hidden: true });
      await person.write('#room-box input', 'Room 25');
      await person.click(option('Room 250'));
      await person.drag('#heat-box .MuiSlider-thumb', 100);
      await person.clickAll('#day-box button', text('20', '//*[@role="grid"]'));
      if (await person.page.$(text('OK'))) await person.click(text('OK'));
      await person.page.waitForSelector('[role=grid]', { hidden: true });
      await person.clickAll(text('Dark'), '#terms-box input', text('Large'), text('Right'));
    },
  ));

test('Ant Design', () =>
  repeats(
    'antd',
    'antd.jsx',
    `select One Pear; select Found 'Room 210'; select Many Plum; fill Heat 45; fill Day ${DAY}; check Dark; check Terms; check Large; check Right`,
    async (person) => {
      const offered = (title) => `.ant-select-dropdown:not(.ant-select-dropdown-hidden) [title="${title}"]`;
      await person.clickAll('#one-box .ant-select', offered('Pear'));
      await person.click('#found-box .ant-select');
      await person.type('Room 21');
      await person.press('ArrowDown', 'Enter');
      await person.clickAll('#many-box .ant-select', offered('Plum'));
      await person.press('Escape');
      await person.drag('#heat-box [role=slider]', 80);
      await person.clickAll('#day-box input', `td[title="${DAY}"]`);
      await person.clickAll('#dark-box button', text('Terms'), text('Large'), text('Right'));
    },
  ));

test('Radix', () =>
  repeats(
    'radix',
    'radix.jsx',
    'select One Plum; check Dark; check Terms; check Large; check Right',
    async (person) => {
      await person.clickAll('#one-box button', option('Plum'), '#dark-box button', '#terms-box button');
      await person.press('Tab', 'ArrowDown');
      await person.click(text('Right'));
    },
  ));

test('react-select', () =>
  repeats(
    'react-select',
    'react-select.jsx',
    "select One Pear; select Fixed Plum; select Late 'Room 121'; select Many Plum",
    async (person) => {
      await person.clickAll('#one-box [class*=control]', option('Pear'), '#fixed-box [class*=control]', option('Plum'));
      await person.click('#late-box [class*=control]');
      await person.type('Room 12');
      await person.click(option('Room 121'));
      await person.click('#many-box [class*=control]');
      await person.type('plu\n');
    },
  ));

test('Choices and flatpickr', () =>
  repeats(
    'dressed',
    'forms.js',
    `select '#one-box' Pear; select '#room-box' 'Room 77'; fill Day ${DAY}`,
    async (person) => {
      await person.clickAll('#one-box .choices', '#one-box .choices__item--choice[data-value=Pear]');
      await person.click('#room-box .choices');
      await person.type('Room 77');
      await person.press('Enter');
      await person.clickAll('#day', text('20', '//*[contains(@class,"open")]'));
    },
  ));

test('code and rich text editors', () =>
  repeats(
    'editors',
    'editors.js',
    "fill mirror 'total = 1; print(total)'; fill '#tiptap-box' 'Dear Ann,; the gate is open.'",
    async (person) => {
      await person.write('#mirror-box .cm-scroller', 'total = 1\nprint(total)');
      await person.write('#tiptap-box p', 'Dear Ann,\nthe gate is open.');
      await person.click('#other');
    },
  ));
