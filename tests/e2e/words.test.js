// Words as targets, overlays, and the report of a chain.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useActing } from '../support/acting.js';

const { browser, site, page, show, saw } = useActing();
const plainApp = () => browser.ok(`navigate ${site.url}/cases/plain-app.html`);
const button = (label, word = label) => `<button onclick="saw('${word}')">${label}</button>`;
const SHADE = 'position:fixed;inset:0;background:#0007';
const SHEET = 'position:fixed;top:30%;left:30%;width:40%;height:40%;background:#fff';

test('a name, a role and a selector keep their meaning beside words that are spelt the same', async () => {
  await show(`<nav><a href="#" onclick="saw('link')">Home</a></nav>${button('link', 'word')}
    <p class="note">Tea</p><style>div { cursor: pointer }</style><p>note</p><div onclick="saw('first')">Edit</div><div onclick="saw('second')">Edit</div>`);
  await browser.ok('click link && click edit && click edit_2 && click link_btn');
  await saw('link first second word');
  assert.equal(await browser.ok('get text .note'), 'Tea');
  await browser.fails('click Edit', /2 matches/);
  await browser.fails('click home_btn', /No such element/);
  assert.equal(await browser.ok('get count table; get count td'), '0\n0');
});

test('reading commands take words and --in', async () => {
  await show(`<table><tr><th>Who<th>Qty<tr><td>Ann Reed<td><input value="1"><tr><td>Bo Marsh<td><input value="2"></table>
    <h2>Opening hours</h2><p>Nine to five</p>`);
  await browser.ok(`fill Qty 7 --in 'Bo Marsh' && fill --in Ann Qty 5`);
  assert.equal(await browser.ok(`get value Qty --in Ann; get value Qty --in 'Bo Marsh'`), '5\n7');
  assert.equal(await browser.ok(`text --in Bo`), 'Bo Marsh\t7');
  assert.match(await browser.ok(`text 'Opening hours'`), /Nine to five/);
  assert.equal(await browser.ok(`is visible 'Nine to five'`), 'true');
  await browser.fails('fill Qty 9 --in Cy', /--in "Cy": No such words/);
  await browser.ok(`fill 'textbox[0]' -- --in x`);
  assert.equal(await browser.ok(`get value 'textbox[0]'`), '--in x');
});

const OVERLAYS = {
  'a sheet in its backdrop': `<div style="${SHADE}"><div style="${SHEET}">SHEET</div></div>`,
  'a sheet beside its backdrop': `<div style="${SHADE}"></div><div style="${SHEET}">SHEET</div>`,
  'a drawer beside its backdrop': `<div style="${SHADE}"></div>
    <div><div style="position:fixed;top:0;right:0;bottom:0;width:200px;background:#fff">SHEET</div></div>`,
};

for (const [name, overlay] of Object.entries(OVERLAYS)) {
  test(`${name} is a dialog`, async () => {
    const sheet = `<h2>Rename</h2>${button('Save changes', 'sheet')}`;
    await show(`<h1>Files</h1>${button('Save', 'page')}${overlay.replace('SHEET', sheet)}`);
    const snapshot = await browser.ok('snapshot');
    assert.match(snapshot, /^dialog\n ## Rename\n @e\d+ button "Save changes"\n\(It covers "Files", 1 control;/);
    assert.match(await browser.ok('snapshot /'), /button "Save"\n/);
    assert.match(JSON.parse(await browser.ok('snapshot --json')).inferred.dialog, /^@e\d+$/);
    assert.match(await browser.ok('text dialog'), /^Rename/);
    await browser.ok('click Save && click text=Save');
    await saw('sheet sheet');
  });
}

test('a page that is laid out in a fixed box, or over a picture, has no dialog', async () => {
  for (const html of [
    `<div style="position:fixed;inset:0">${button('Save')}</div><p hidden>Later</p>`,
    `<div style="${SHADE};z-index:-1"></div><main style="height:100vh">${button('Save')}</main>`,
    `<div style="position:relative;height:100vh"><div style="position:absolute;inset:0;background:#0007">${button('Save')}</div></div><p>More</p>`,
  ]) {
    await show(html);
    assert.doesNotMatch(await browser.ok('snapshot'), /dialog/, html);
  }
});

test('an open menu comes before the page, but a bar or a floating card does not', async () => {
  const box = 'background:#fff;border:1px solid';
  await show(`<div style="position:relative">More<div style="position:absolute;top:100%;${box}">${button('Delete', 'menu')}</div></div>
    <p style="margin-top:90px">${button('Delete', 'page')}</p>`);
  await browser.ok('click Delete');
  await saw('menu');
  await show(`<div style="position:fixed;top:0;left:0;right:0;${box}">${button('Delete')}</div>
    <p style="margin-top:90px">${button('Delete')}</p>`);
  await browser.fails('click Delete', /2 matches/);
  const card = (top) =>
    `<div class="card" style="position:absolute;top:${top}px;left:9px;${box}">${button('Delete')}</div>`;
  await show(`<p>Some words under the first card</p>${card(9)}${card(200)}`);
  await browser.fails('click Delete', /2 matches/);
});

test('what a step opens comes before the page, though it fits less well or comes late', async () => {
  const inside = button('Remove member', 'inner');
  const boxes = [
    [`<div role="menu" style="position:absolute;top:99px">${inside}</div>`, 0],
    [`<div style="position:fixed;top:0;right:0;bottom:0;width:300px;background:#fff">${inside}</div>`, 0],
    [`<div style="${SHADE}"><div style="${SHEET}">${inside}</div></div>`, 700],
  ];
  for (const [box, delay] of boxes) {
    await show(`<button onclick="setTimeout(() => out.hidden = false, ${delay})">Open</button>${button('Remove', 'page')}
      <div id="out" hidden>${box}</div>`);
    await browser.ok('click Open && click Remove');
    await saw('inner');
  }
});

test('refs outlast the redraws of a form that they fill in', async () => {
  await plainApp();
  const form = await browser.ok(`click 'New plot'`);
  const [name, soil, save] = ['Holder name', 'Soil', 'Save'].map((label) => form.match(`(@e\\d+) \\w+ "${label}"`)[1]);
  await browser.ok(`fill ${name} Di && select ${soil} Clay && click ${save}`);
  assert.match(await browser.ok('js s.saved'), /^Di\|\|Clay/);
});

test('a message and typed text are treated alike in every view of a chain', async () => {
  await show(`<p>User <input></p><button onclick="out.innerHTML = '<p style=color:red>Name is taken</p>'">Save</button>
    <button onclick="out.innerHTML = ''">Close</button><div id="out"></div>`);
  assert.match(await browser.ok('click Save && click Close'), /Name is taken/);
  assert.match(await browser.ok('click Save && click Close >/dev/null'), /Name is taken/);
  assert.doesNotMatch(await browser.fails('fill User alice99 && click Nope', /"User" = \(as typed\)/), /alice99/);
});

test('what the step before is about to draw is waited for', async () => {
  await show(
    `<button onclick="setTimeout(() => out.hidden = false, 900)">Go</button><p id="out" hidden>${button('Next')}`,
  );
  await browser.ok('click Go && click Next');
  await saw('Next');
});

test("a row's buttons that show only under the pointer are reached with --in", async () => {
  await show(`<style>li button { display: none } li:hover button { display: inline }</style>
    <ul style="margin-top:200px"><li>Ann ${button('Remove', 'Ann')}<li>Bo ${button('Remove', 'Bo')}</ul>`);
  await browser.ok('click Remove --in Bo && click Remove --in Ann');
  await saw('Bo Ann');
});

test('a link and a switch in a clickable row have refs of their own', async () => {
  await show(`<div style="cursor:pointer" onclick="saw(event.target.localName)"><div>Order 7 by <a>Ann Reed</a></div>
    <div>Paid <span class="switch" style="display:inline-block;width:20px;height:9px" onclick="classList.toggle('on')"></span></div></div>`);
  const snapshot = await browser.ok('snapshot -i');
  await browser.ok(`click ${snapshot.match(/(@e\d+) clickable "Ann Reed"/)[1]} && check Paid`);
  await saw('a span');
});

test('states in classes are used by check and is, and marked as inferred', async () => {
  const tab = (name, more = '') =>
    `<div class="tab ${more}" style="cursor:pointer" onclick="for (const it of parentNode.children) it.classList.toggle('active', it === this)">${name}</div>`;
  await show(`<div>${tab('Open', 'active')}${tab('Closed')}</div>`);
  assert.equal((await browser.sh('is checked Closed')).stdout.trim(), 'false');
  assert.equal(await browser.ok('check Closed >/dev/null; is selected Closed; is checked Closed'), 'true\ntrue');
  await plainApp();
  await browser.ok(`click 'New plot' && check 'Has a shed' && select Soil Loam`);
  const facts = async (words) => JSON.parse(await browser.ok(`cat --json '${words}'`));
  const { role, label, inferred } = await facts('Has a shed');
  assert.deepEqual([role, label], ['generic', '']);
  assert.deepEqual(inferred, { label: 'Has a shed', role: 'switch', states: ['checked'] });
  assert.deepEqual((await facts('Soil')).inferred, { label: 'Soil', role: 'dropdown', value: 'Loam' });
});

test('a chain is reported once, from where it started', async () => {
  await plainApp();
  const report = await browser.ok(`click 'New plot' && fill 'Holder name' Di && check 'Has a shed'`);
  assert.match(report, /^✓ Clicked: "New plot"\n✓ Filled: "Holder name"\n✓ Checked: "Has a shed"\n {2}\+ dialog\n/);
  assert.match(report, /"Holder name" = \(as typed\)[^]*"Has a shed" \[checked\][^]*@e\d+ button "Save"$/);
  assert.equal(await browser.ok('click Cancel'), '✓ Clicked: "Cancel"\n  - dialog "Add a plot"');
  assert.equal(await browser.ok(`click 'New plot' && click Cancel`), '✓ Clicked: "New plot"\n✓ Clicked: "Cancel"');
  assert.match(await browser.ok(`click 'New plot' && echo done`), /button "Save"\ndone$/);
  const looked = await browser.ok(`click Cancel && click 'New plot' && snapshot`);
  assert.equal(looked.match(/button "Save"/g).length, 1, looked);
});

test('an earlier step keeps what it announced', async () => {
  await show(`<button onclick="out.innerHTML = '<div class=toast>Quota nearly spent</div><a href=#>Draft</a>'">Add</button>
    <button onclick="out.innerHTML = '<p>Sent</p>'">Send</button><div id="out"></div>`);
  assert.equal(
    await browser.ok('click Add && click Send'),
    '✓ Clicked: "Add"\n  + Quota nearly spent\n✓ Clicked: "Send"\n  + Sent',
  );
});

test('a chain that has finished something in a view tells what came of it', async () => {
  await plainApp();
  await browser.ok('click Settings');
  const report = await browser.ok(`click Plots && click Remove --in 'Bo Marsh' && submit`);
  assert.match(report, /- "Bo Marsh Rent paid"/);
  assert.doesNotMatch(report, /Ann Reed/);
});

test('an identical redraw is no change, and a removal takes one line', async () => {
  await plainApp();
  assert.equal(await browser.ok('click Save'), '✓ Clicked: "Save"\n  Nothing changed on the page');
  assert.match(
    await browser.ok(`click Remove --in 'Ann Reed' && click Remove`),
    /"Remove"\n {2}- "Ann Reed Rent paid".*$/,
  );
});

test('a long form comes up to its last button', async () => {
  const fields = Array.from({ length: 40 }, (_, at) => `<p>Question number ${at} of the survey</p><input>`).join('');
  await show(
    `<button onclick="form1.hidden = false">Start</button><form id="form1" hidden>${fields}<button>Send</button></form>`,
  );
  assert.match(await browser.ok('click Start'), /"Question number 39 of the survey"\n\| @e\d+ button "Send"/);
});

test('open shows the page once, and no words of it pass for a line of its own', async () => {
  const address = page(`<title>Tea</title><p>URL: elsewhere</p>${button('Buy')}`);
  assert.match(await browser.ok(`open ${address}`), /Title: Tea\n.*\n\| URL: elsewhere\n\| @e\d+ button "Buy"$/);
  assert.equal((await browser.ok(`open ${address} && snapshot`)).match(/Buy/g).length, 1);
});

test('the button of a reused question fails once it asks about someone else', async () => {
  await show(
    `<p>Plots</p><div style="${SHADE}"><div style="${SHEET}"><h2>Sure?</h2><p id="ask">Remove Ann</p>${button('Yes')}</div></div>`,
  );
  const [yes] = (await browser.ok('snapshot')).match(/@e\d+/);
  await browser.ok(`js 'ask.textContent = "Remove Bo"'; snapshot`);
  await browser.fails(`click ${yes}`, /stands for something else/);
  await saw('');
});

test('grep in a condition says nothing of a miss', async () => {
  await show('<p>Tea</p>');
  const { stdout, stderr } = await browser.sh(
    'if text | grep coffee; then echo yes; fi; text | grep coffee || echo no',
  );
  assert.equal(stdout + stderr, 'no\n');
});

test('a bare submit sends the dialog, and nothing under it', async () => {
  await plainApp();
  await browser.fails('submit', /no dialog or form/);
  await browser.ok(`click 'New plot' && fill 'Holder name' Di && submit && click Remove --in 'Ann Reed' && submit`);
  assert.equal(await browser.ok(`js 's.plots.join()'`), 'Bo Marsh,Cy Holt,Di');
});

test('a filter shows the rows that are left', async () => {
  const rows = Array.from({ length: 20 }, (_, at) => `<div style="cursor:pointer">Plot ${at}</div>`).join('');
  await show(`<input placeholder="Search" oninput="for (const row of list1.children) row.hidden = row.textContent !== this.value">
    <div id="list1">${rows}</div>`);
  assert.match(await browser.ok(`fill Search 'Plot 7'`), /@e\d+ clickable "Plot 7"/);
});

test('a switch whose classes say nothing is judged by its knob', async () => {
  await show(`<div>Sync <div class="toggle" style="display:flex;justify-content:end;width:40px;cursor:pointer"
    onclick="style.justifyContent = 'start'; saw('off')"><div style="width:16px;height:16px"></div></div></div>`);
  assert.equal(await browser.ok('is checked Sync'), 'true');
  await browser.ok('uncheck Sync');
  await saw('off');
});

test('words that move from a dialog into the page are a change', async () => {
  await show(`<p>Labels</p><div id="out"></div><div id="ask" style="${SHADE}"><div style="${SHEET}"><div>urgent</div>
    <button onclick="ask.hidden = true; out.textContent = 'urgent'">Save</button></div></div>`);
  assert.match(await browser.ok('submit'), /\+ urgent/);
});

test('the one row that a search leaves is found by its words, and its icon is named', async () => {
  await show(`<div><div>Holders</div><div style="cursor:pointer"><div>Bo Marsh</div><div>bo@plots.test</div>
    <div><button onclick="saw('edit')"><span class="material-icons">edit</span></button></div></div></div>`);
  assert.match(await browser.ok(`click edit --in 'Bo Marsh'`), /Clicked: "edit"/);
  await saw('edit');
});
