import assert from 'node:assert/strict';
import { describe, test, before } from 'node:test';
import { useWidgets } from '../support/widgets.js';

const { browser, load, sets, state } = useWidgets();
const isClosed = async (box) => assert.equal(await browser.ok(`get count 'css=${box} [aria-expanded=true]'`), '0');

describe('MUI', () => {
  before(() => load('mui.jsx'));

  test('selects', async () => {
    await sets('select one_select pear', 'one', 'Pear', 'Pear');
    await sets('fill "#one-box" Plum', 'one', 'Plum');
    await sets('select many_select Apple Plum', 'many', ['Apple', 'Plum'], 'Apple, Plum');
    await browser.fails('select one_select Kiwi', /no option "Kiwi".*"Apple"/);
    await isClosed('main');
  });

  test('autocompletes', async () => {
    await sets("select room_select 'Room 250'", 'room', 'Room 250', 'Room 250');
    await browser.fails('select room_select Attic', /no option "Attic"/);
    assert.equal(await state('room'), 'Room 250');
    await sets("select rooms_select 'Room 2' 'Room 30'", 'rooms', ['Room 2', 'Room 30'], 'Room 2\nRoom 30');
  });

  test('sliders', async () => {
    await sets('fill heat_slider 35', 'heat', 35, '35');
    await sets("fill '#span-box' 40 70", 'span', [40, 70], '40 70');
  });

  test('fields with sections', async () => {
    await sets("fill '#day-box' 2031-05-17", 'day', '2031-05-17', '2031-05-17');
    await sets("fill 'css=#day-box input' 1999-12-31", 'day', '1999-12-31');
    await sets("fill '#moment-box' 2031-02-01T13:45", 'moment', '2031-02-01 13:45', '2031-02-01T13:45');
    await browser.fails("fill '#day-box' 2031-02-30", /real date/);
  });

  test('toggles and groups', async () => {
    await sets('check text=Dark', 'dark', true);
    await sets('check terms_chk', 'terms', true);
    await sets("select '#size-box' large", 'size', 'L', 'Large');
    await sets("select '#side-box' Right", 'side', 'right', 'Right');
    await sets("select '#side-box' Right", 'side', 'right');
  });
});

describe('Ant Design', () => {
  before(() => load('antd.jsx'));

  test('selects', async () => {
    assert.equal(await browser.ok('get value one_select'), '');
    await sets('select one_select Pear', 'one', 'v2', 'Pear');
    await sets('fill one_select Plum', 'one', 'v3', 'Plum');
    await sets('select many_select Apple Plum Pear', 'many', ['v0', 'v3', 'v2'], 'Apple\nPlum\nPear');
    await sets('select grouped_select Beet', 'grouped', 'beet', 'Beet');
    await browser.fails('select grouped_select Yam', /disabled/);
    await browser.fails('select one_select Kiwi', /no option "Kiwi".*"Apple", "Pear drop", "Pear", "Plum"/);
    await isClosed('main');
  });

  test('lists that draw few of their options', async () => {
    await sets("select found_select 'Room 250'", 'found', 'v249', 'Room 250');
    await sets("select long_select 'Room 120'", 'long', 'v119', 'Room 120');
    await sets("select long_select 'Room 3'", 'long', 'v2');
    await sets('select hinted_select plum', 'hinted', 'Plum', 'Plum');
  });

  test('sliders', async () => {
    await sets('fill heat_slider 35', 'heat', 35, '35');
    await sets('fill price_slider 7321', 'price', 7321);
    await sets("fill '#span-box' 40 70", 'span', [40, 70], '40 70');
    await browser.fails("fill '#span-box' 42 70", /does not stop at 42/);
    assert.deepEqual(await state('span'), [40, 70]);
    await browser.fails('fill heat_slider 101', /from 0 to 100/);
  });

  test('date pickers', async () => {
    await sets('fill day_input 2031-05-07', 'day', '2031-05-07', '07/05/2031');
    await browser.fails('fill day_input 1984-05-13', /disabled/);
    assert.deepEqual([await state('day'), await browser.ok('get value day_input')], ['2031-05-07', '07/05/2031']);
    await sets('fill day_input 1984-06-07', 'day', '1984-06-07');

    await sets("fill 'css=#stay-box [date-range=start]' 2031-05-17 2031-07-02", 'stay', ['2031-05-17', '2031-07-02']);
  });

  test("a calendar that is slow to fade in is waited for, and is not taken for another field's", async (t) => {
    await browser.ok(`js 'document.head.insertAdjacentHTML("beforeend",
      "<style id=slow>.ant-picker-dropdown { animation-delay: .7s !important }</style>")'`);
    t.after(() => browser.ok(`js 'slow.remove()'`));
    const day = await state('day');
    const line = "click day_input; fill 'css=#stay-box [date-range=start]' 2031-06-03 2031-06-09";
    await browser.ok(line);
    assert.deepEqual([await state('day'), await state('stay')], [day, ['2031-06-03', '2031-06-09']]);
  });

  test('codes, toggles and groups', async () => {
    await sets("fill '#code-box' 471108", 'code', '471108', '471108');
    await sets("fill 'css=#code-box :first-child > input' 900211", 'code', '900211');
    await sets('check dark_switch', 'dark', true);
    await sets('check terms_chk', 'terms', true);
    await sets("select '#size-box' Large", 'size', 'Large', 'Large');
    await sets("select '#side-box' Right", 'side', 'Right', 'Right');
  });
});

describe('Radix', () => {
  before(() => load('radix.jsx'));

  test('selects', async () => {
    assert.equal(await browser.ok('get value one_select'), '');
    await sets('select one_select Pear', 'one', 'Pear', 'Pear');
    await sets('select one_select Pear', 'one', 'Pear');
    await sets("select long_select 'Room 70'", 'long', 'Room 70', 'Room 70');
    await browser.fails('select one_select Kiwi', /no option "Kiwi"/);
    await isClosed('main');
  });

  test('sliders', async () => {
    await sets("fill 'css=#heat-box [role=slider]' 0.65", 'heat', [0.65], '0.65');
    await sets("fill '#span-box' 40 70", 'span', [40, 70], '40 70');
  });

  test('a code is typed whole, and is secret', async () => {
    await sets("fill '#code-box' 471108", 'code', '471108', '471108');
    await sets("fill 'css=#code-box input:first-child' 900-211", 'code', '900211');
    await browser.fails("get value '#code-box'", /--allow-sensitive/);
    await browser.fails("fill '#code-box' 1234", /6 characters, not 4/);
    await browser.fails("fill '#code-box' abcdef", /code/);
  });

  test('toggles and groups', async () => {
    await sets('check dark_switch', 'dark', true);
    await sets('check terms_chk', 'terms', true);
    await sets("select '#size-box' Large", 'size', 'L', 'Large');
    await sets("select '#side-box' Right", 'side', 'right', 'Right');
  });
});

describe('react-select', () => {
  before(() => load('react-select.jsx'));

  test('selects', async () => {
    assert.equal(await browser.ok('get value one_select'), '');
    await sets('select one_select Pear', 'one', 'Pear', 'Pear');
    await sets('select many_select Apple Plum Pear', 'many', ['Apple', 'Plum', 'Pear'], 'Apple\nPlum\nPear');
    await sets('select many_select Pear', 'many', ['Apple', 'Plum', 'Pear']);
    await sets('fill fixed_select Plum', 'fixed', 'Plum', 'Plum');
    await sets("select '#grouped-box' Beet", 'grouped', 'Beet', 'Beet');
    await sets("select late_select 'Room 25'", 'late', 'Room 25', 'Room 25');
  });

  test('a missing option is not created, and changes nothing', async () => {
    await browser.fails('select open_select Kiwi', /no option "Kiwi".*"Apple"/);
    await browser.fails('select one_select Kiwi', /no option/);
    assert.deepEqual([await state('open'), await state('one')], [null, 'Pear']);
    await isClosed('main');
  });
});

describe('Choices.js and flatpickr', () => {
  before(() => load('forms.js'));

  test('selects', async () => {
    await sets("select '#one-box' Pear", 'one', 'Pear', 'Pear');
    await sets("select '#one' Plum", 'one', 'Plum', 'Plum');
    await sets("fill '#fixed-box' Plum", 'fixed', 'Plum', 'Plum');
    await sets("select '#many-box' Apple Plum Pear", 'many', ['Apple', 'Plum', 'Pear'], 'Apple\nPlum\nPear');
    await sets("select '#room-box' 'Room 250'", 'room', 'Room 250', 'Room 250');
    await browser.fails("select '#one-box' Kiwi", /no option "Kiwi".*"Apple"/);
    await isClosed('main');
  });

  test('date pickers', async () => {
    await sets('fill day_input 2031-05-07', 'day', '2031-05-07', '07.05.2031');
    await sets('fill day_input 1984-12-31', 'day', '1984-12-31');
    await browser.fails('fill day_input 2036-01-05', /does not offer 2036-01-05/);
    await sets("fill '#worded-box' 2031-05-17", 'worded', '2031-05-17');
    await sets('fill stay_input 2031-05-17 2031-07-02', 'stay', '2031-05-17 2031-07-02');
  });
});

test('their controls are named by the words on the screen', async () => {
  for (const file of ['mui.jsx', 'antd.jsx', 'radix.jsx', 'react-select.jsx']) {
    await load(file);
    await browser.ok('select One Plum');
    assert.match(JSON.stringify(await state('one')), /plum|v3/i, file);
    assert.equal(await browser.ok('get value One'), 'Plum', file);
  }
  await load('mui.jsx');
  await sets('fill Heat 35', 'heat', 35, '35');
  await browser.ok('fill Moment 2031-05-17T13:45');
  assert.equal(await browser.ok('get value Moment'), '2031-05-17T13:45');
});
