// Widgets with no roles, as applications make them by hand.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useActing } from '../support/acting.js';

const { browser, show, saw } = useActing();
const STYLE = `<style>[data-do]{cursor:pointer} .box{position:relative;width:220px}
  .menu{position:absolute;z-index:1;background:#eee;width:100%} .row{display:flex;gap:6px} small{display:block}</style>`;
const isClosed = async () =>
  assert.equal(
    await browser.ok(`js '[...document.querySelectorAll(".menu")].some((menu) => menu.offsetHeight)'`),
    'false',
  );

/** A page that draws itself anew after every click and input. `view` and `acts` work on the state `s`. */
const app = (state, view, acts) =>
  show(`${STYLE}<div id="app"></div><script>
    const s = ${JSON.stringify(state)}, acts = { toggle: () => (s.open = !s.open), ${acts} };
    const rows = (names, draw = (name) => name) => names.map((name) => '<div class="row" data-do="pick" data-arg="' + name + '">' + draw(name) + '</div>').join('');
    const box = (shown, menu) => '<div class="box"><div class="trigger" data-do="toggle">' + shown + ' ▾</div>' + (s.open ? '<div class="menu">' + menu + '</div>' : '') + '</div>';
    const draw = () => (app.innerHTML = ${view});
    app.onclick = (event) => { const data = event.target.closest('[data-do]')?.dataset; if (data) { acts[data.do](data.arg); draw(); } };
    app.oninput = (event) => { s.query = event.target.value; draw(); document.querySelector('input').focus(); };
    draw();
  </script>`);
const SINGLE = 'pick(name) { saw(name); s.value = name; s.open = false; }';

test('a menu on a page that is drawn anew, beside the same words', async () => {
  await app(
    {},
    `'<div data-do="pick" data-arg="decoy">Loam</div>' + box(s.value ?? 'Choose', rows(['Clay', 'Sandy loam', 'Loam']))`,
    SINGLE,
  );
  await browser.ok('select css=.trigger loam && select css=.trigger Loam && fill css=.box Clay');
  assert.equal(await browser.ok('get value css=.trigger'), 'Clay');
  await browser.ok('click css=.trigger && select css=.trigger sandy');
  await browser.fails('select css=.trigger Peat', /no option "Peat"; it shows "Clay", "Sandy loam", "Loam"/);
  await isClosed();
  await saw('Loam Clay Sandy loam');
  await browser.fails('select css=.trigger Clay Loam', /one option only/);
});

test('options with initials, second lines and a search box', async () => {
  const person = `(name) => '<span class="face">' + name.replace(/[^A-Z]/g, '') + '</span><div>' + name + '<small>Grower</small></div>'`;
  const found = `s.all.filter((name) => name.includes(s.query)).slice(0, 2)`;
  await app(
    { query: '', all: ['Ann Reed', 'Ann Holt', 'Bo Marsh'] },
    `box(s.value ?? 'Nobody', '<input value="' + s.query + '">' + (rows(${found}, ${person}) || 'No match for ' + s.query))`,
    SINGLE,
  );
  await browser.fails('select css=.trigger Ann', /several options.*Ann Reed.*Ann Holt/);
  await browser.fails('select css=.trigger Cy', /no option "Cy".*Ann Reed/);
  await isClosed();
  await browser.ok("select css=.trigger 'ann holt' && select css=.trigger 'Bo Marsh'");
  await saw('Ann Holt Bo Marsh');
});

for (const [name, mark] of Object.entries({
  'a tick': "'<span>✓</span>'",
  'a picture': "'<svg width=9 height=9></svg>'",
})) {
  test(`a menu of several choices that marks them with ${name} keeps them, and is closed`, async () => {
    await app(
      { on: ['Bug'] },
      `box('Labels', rows(['Bug', 'Docs', 'Idea'], (name) => (s.on.includes(name) ? ${mark} : '') + name)) + s.on.map((name) => '<span class="chip">' + name + '</span>').join('')`,
      'pick: (name) => (s.on = s.on.includes(name) ? s.on.filter((other) => other !== name) : [...s.on, name])',
    );
    await browser.ok('select css=.trigger Bug Idea');
    assert.equal(await browser.ok("js 's.on.join()'"), 'Bug,Idea');
    await isClosed();
  });
}

test('a choice that shows only as a count is not toggled off', async () => {
  await app(
    { on: ['Bug', 'Docs'] },
    `box(s.on.length + ' selected', rows(['Bug', 'Docs', 'Idea']))`,
    'pick: (name) => (s.on = s.on.includes(name) ? s.on.filter((other) => other !== name) : [...s.on, name])',
  );
  await browser.ok('select css=.trigger Docs Idea');
  assert.equal(await browser.ok("js 's.on.join()'"), 'Bug,Docs,Idea');
});

test('one of many like drop-downs, with its menu inside it', async () => {
  const menu = `'<div class="menu">' + ['Low', 'High'].map((name) => '<div><span data-do="pick" data-arg="' + name + '">' + name + '</span></div>').join('') + '</div>'`;
  await app(
    { ranks: ['Low', 'Low', 'Low'] },
    `s.ranks.map((rank, at) => '<div class="box" data-do="open" data-arg="' + at + '">Rank: ' + rank + (s.at === String(at) ? ${menu} : '') + '</div>').join('')`,
    'open: (at) => (s.at = s.at === at ? null : at), pick(name) { s.ranks[s.at] = name; s.at = null; }',
  );
  await browser.ok("select 'css=.box:nth-child(2)' High && select 'css=.box:nth-child(2)' High");
  await browser.ok("select 'css=.box:nth-child(1)' Low && select 'css=.box:nth-child(1)' High");
  assert.equal(await browser.ok("js 's.ranks.join()'"), 'High,High,Low');
});

test('a text field that suggests, and turns the choice into a chip', async () => {
  await app(
    { query: '', on: [] },
    `'<div class="box">' + s.on.map((name) => '<span class="chip">' + name + ' ×</span>').join('') + '<input value="' + s.query + '">' +
      (s.query ? '<div class="menu">' + rows(['Ann Reed', 'Bo Marsh'].filter((name) => name.includes(s.query))) + '</div>' : '') + '</div>'`,
    "pick(name) { s.on.push(name); s.query = ''; }",
  );
  await browser.ok("select css=input Ann 'Bo Marsh'");
  await browser.fails('select css=input Cy', /no option "Cy"/);
  assert.equal(await browser.ok("js 's.on + s.query'"), 'Ann Reed,Bo Marsh');
});

test('a menu at the end of the page that slides open, with groups', async () => {
  await show(`<button id="go">Move ▾</button><script>
    go.onclick = () => {
      const menu = document.body.appendChild(document.createElement('div'));
      menu.style = 'position:fixed;top:30px;overflow:hidden;background:#eee';
      menu.innerHTML = '<h4>Trash</h4><div><button>🗑 Trash <kbd>#</kbd></button></div><div><button>📁 Archive <kbd>E</kbd></button></div>';
      menu.animate({ height: ['0', '120px'] }, 150);
      menu.onclick = (event) => { saw(go.textContent = event.target.closest('button').textContent.slice(3, -2)); menu.remove(); };
    };</script>`);
  await browser.ok('select "#go" trash && select "#go" Archive');
  await saw('Trash Archive');
});

test('a choice that only the menu shows, and one that must be applied', async () => {
  await app({}, `box('Sort', rows(['Name', 'Age'], (name) => name + (name === s.value ? ' ✓' : '')))`, SINGLE);
  await browser.ok('select css=.trigger Age');
  await saw('Age');
  await isClosed();
  await app(
    {},
    `box('Filter', rows(['Open', 'Shut'], (name) => name + (name === s.value ? ' ✓' : '')) + '<button data-do="apply">Apply</button>')`,
    'pick: (name) => (s.value = name), apply() { saw(s.value); s.open = false; }',
  );
  await browser.ok('select css=.trigger Shut');
  await saw('Shut');
});

test('select fails where closing the menu takes the choice back', async () => {
  await app(
    {},
    `box('Owner', rows(['Ann', 'Bo'], (name) => name + (name === s.value ? ' ✓' : '')) + '<button>Hand over</button>')`,
    'pick: (name) => (s.value = name), toggle() { s.open = !s.open; s.value = null; }',
  );
  await browser.fails('select css=.trigger Bo', /let go of "Bo/);
  await isClosed();
});

test('select fails where the page ignores the option, takes another or opens nothing', async () => {
  await app({}, `box('Choose', rows(['Clay', 'Loam']))`, 'pick: () => (s.open = false)');
  await browser.fails('select css=.trigger Loam', /does not show it as chosen/);
  await isClosed();
  await app({}, `box(s.value ?? 'Choose', rows(['Clay', 'Loam']))`, "pick() { s.value = 'Clay'; s.open = false; }");
  await browser.fails('select css=.trigger Loam', /does not show it as chosen/);
  await show('<button>Go</button><a href="/away">Away</a><p onclick="saw(1)">Loam</p>');
  await browser.fails('select go_btn Loam', /opened no list/);
  await browser.fails('select away_link Loam', /not a select/);
  await saw('');
});

test('a hidden menu is closed without the Escape that would close its dialog', async () => {
  await show(`<div id="sheet" style="position:fixed;inset:0"><div>Soil</div>
    <div style="position:relative"><button id="soil" onclick="menu.style.opacity=1">Choose</button>
    <ul id="menu" style="position:absolute;opacity:0;margin:0" onclick="saw(soil.textContent=event.target.textContent)"><li>Clay<li>Loam</ul></div></div>
    <script>onclick = (event) => { if (event.target !== soil) menu.style.opacity = 0; }; onkeydown = () => saw('key')</script>`);
  await browser.fails('select "#soil" Peat', /"Clay", "Loam"/);
  assert.equal(await browser.ok('js menu.style.opacity'), '0');
  await browser.ok('select "#soil" Loam');
  await saw('Loam');
});

test('segments, and a native select that is filled', async () => {
  await show(`<div id="view" onclick="for (const one of children) one.className = one === event.target ? 'active' : ''; saw(event.target.textContent)">
    <button class="active">List</button><button>Board</button></div><select id="size" onchange="saw(value)"><option>S<option>M</select>`);
  await browser.ok('select "#view" board && select "#view" Board && fill "#size" m');
  await saw('Board M');
  assert.equal(await browser.ok('get value "#view"'), 'Board');
});

test('a slider that answers only to the pointer', async () => {
  await show(`<div id="track" style="position:relative;width:300px;height:20px;margin:30px"><div id="thumb" role="slider" aria-label="Heat"
    aria-valuemin="0" aria-valuemax="50" aria-valuenow="0" style="position:absolute;left:0;margin-left:-8px;width:16px;height:20px"></div></div>
    <script>onpointermove = (event) => { if (event.buttons) thumb.style.left = 6 * (thumb.ariaValueNow = Math.round((event.x - track.offsetLeft) / 6)) + 'px'; }</script>`);
  await browser.ok('fill heat_slider 35');
  assert.equal(await browser.ok('js thumb.ariaValueNow'), '35');
});

test('a date is typed as the placeholder spells it, or else as it is', async () => {
  await show('<input aria-label="Due" placeholder="DD.MM.YYYY"><input aria-label="Note">');
  await browser.ok('fill due_input 2031-05-17 && fill note_input 2031-05-17');
  assert.equal(await browser.ok('get value due_input; get value note_input'), '17.05.2031\n2031-05-17');
});

test('get value fails for an editor that gives away only a part', async () => {
  await show(
    `<div contenteditable aria-label="Rule" style="white-space:pre;font-family:monospace"><div>one</div><div style="height:900px"></div></div>`,
  );
  await browser.fails('get value css=[contenteditable]', /only part/);
});
