// What was typed is what gets sent, or else the action fails.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useActing } from '../support/acting.js';
import { bundle } from '../support/widgets.js';

const { browser, site, show, saw } = useActing();

const form = (fields) =>
  show(`<form onsubmit="saw([...new FormData(this).values()].join('|')); return false">${fields}
    <label>Note <input name="note"></label><button>Save</button><button type="button" onclick="saw('cancel')">Cancel</button></form>`);
const quantity = (handler) => `<label>Qty <input name="qty" ${handler}></label>`;
const CLAMP = '"this.value = Math.min(this.value, 10)"';

test('a button does not send a value that was changed on the way', async () => {
  for (const event of ['blur', 'change']) {
    await form(quantity(`on${event}=${CLAMP}`));
    await browser.fails(
      'fill Qty 50 && click Save',
      /save_btn was not clicked:\n.*qty_input was given "50" and now holds "10"/,
    );
    await saw('');
    await browser.ok('click Save');
    await saw('10|');
  }
});

test('nor does Enter, nor a later call', async () => {
  await form(quantity(`onchange=${CLAMP}`));
  await browser.fails('submit Qty 50', /not sent:\n.*"50" and now holds "10"/);
  await browser.ok('fill Qty 60');
  await browser.fails('press Enter', /"60" and now holds "10"/);
  await browser.ok('fill Qty 70');
  await browser.fails('submit', /"70" and now holds "10"/);
  await saw('');
});

test('the step that takes the focus away fails', async () => {
  for (const step of ['fill Note hi', 'press Tab', 'check Rush', 'select Size L']) {
    await form(`${quantity(`onblur="setTimeout(() => (this.value = ''), 100)"`)}
      <label><input type="checkbox">Rush</label><label>Size <select><option>S<option>L</select></label>`);
    await browser.fails(`fill Qty 5 && ${step}`, /"5" and now holds ""/);
  }
});

test('a form that is drawn anew is followed', async () => {
  await show(`<div id="app"></div><button onclick="saw(qty.value)">Save</button><script>
    const draw = (value) => (app.innerHTML = '<label>Qty <input id="qty" value="' + value + '" onchange="queueMicrotask(() => draw(Math.min(this.value, 10)))"></label>');
    draw(1)</script>`);
  await browser.fails('fill Qty 50 && click Save', /"50" and now holds "10"/);
  await saw('');
});

test('a value that keeps its meaning is sent once', async () => {
  for (const line of ['fill Qty 5 && click Save', 'submit Qty 5']) {
    await form(quantity('onchange="this.value = Number(this.value).toFixed(2)"'));
    await browser.ok(line);
    await saw('5.00|');
  }
});

test('what the user does to a field on purpose is no failure', async () => {
  await form(quantity(`onblur=${CLAMP}`));
  await browser.ok('fill Qty 50 && click Cancel');
  await saw('cancel');

  await form(`<div style="position:relative"><label>Town <input name="town" id="town" oninput="hints.hidden = false"></label>
    <div id="hints" hidden style="position:absolute;background:white" onmousedown="town.value = 'Paris'"
      onclick="hidden = true">Paris, France</div></div>`);
  await browser.ok(`fill Town Par && click 'Paris, France' && click Save`);
  await saw('Paris|');

  await form(
    `<div><span id="tags"></span><label>Tags <input name="tags" onblur="document.all.tags[0].innerText = value; value = ''"></label></div>`,
  );
  await browser.ok('fill Tags pear && click Save');
  await saw('|');

  await show(`<input aria-label="Message" id="box"><button onclick="saw(box.value); box.value = ''">Send</button>`);
  await browser.ok('fill Message hi && click Send && click Send');
  await saw('hi ');
});

test('a page may empty a field once its dialog is answered', async () => {
  await show(`<input aria-label="Message" id="box"><button onclick="if (confirm('Sure?')) box.value = ''">Send</button>
    <p><button onclick="saw('next')">Next</button></p>`);
  await browser.ok('fill Message hi && click Send && dialog accept && click Next');
  await saw('next');
});

test('text that is cut at a comma has not become a tag', async () => {
  await show(`<input aria-label="Street" oninput="out.innerText = value = value.split(',')[0]"><p id="out"></p>`);
  await browser.fails(`fill Street 'Mill Lane, Alder'`, /does not hold the text/);
});

test('an error does not quote a password that an earlier call typed', async () => {
  await show(
    `<label>Password <input type="password" id="word"></label><button onclick="throw Error('weak: ' + word.value)">Check</button>`,
  );
  await browser.ok('fill Password hunter22');
  assert.doesNotMatch(await browser.fails('click Check', /weak: /), /hunter22/);
});

test('a secret that is emptied is not named', async () => {
  await form(`<label>Password <input type="password" onblur="value = ''"></label>`);
  assert.doesNotMatch(
    await browser.fails('fill Password hunter22 && click Save', /password_input was emptied/),
    /hunter/,
  );
});

test('Inputmask is judged by what its value means', async () => {
  site.routes['/masks.js'] = (await bundle('masks.js'))[0].text;
  await show('<main></main><script src="/masks.js"></script>');
  for (const [field, text, held] of [
    ['Date', '1/12/2031', '01/12/2031'],
    ['Price', '1234.5', '1,234.50'],
    ['Phone', '555 123 4567', '(555) 123-4567'],
  ]) {
    await browser.ok(`fill ${field} '${text}' && press Tab`);
    assert.equal(await browser.ok(`get value ${field}`), held);
  }
  await browser.fails('fill Date 31/13/2031', /does not hold the text/);
});
