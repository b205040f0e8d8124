import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { useActing } from '../support/acting.js';

const { browser, show, saw } = useActing();
const valueOf = (id) => browser.ok(`js 'document.getElementById("${id}").value'`);

test('transparent, hidden and ARIA-only checkboxes', async () => {
  await show(`<body onchange="saw(event.target.id+':'+event.target.checked)">
    <p><label><input id="a" type="checkbox" style="position:absolute;clip:rect(0 0 0 0);width:1px;height:1px">Clipped <a href="#x">terms</a></label>
    <p><span style="position:relative"><input id="b" aria-label="Under" type="checkbox" style="opacity:0"><i style="position:absolute;inset:0" onclick="b.click()"></i></span>
    <p><input id="c" type="checkbox" hidden><label for="c">Undrawn</label>
    <p><span role="checkbox" aria-checked="mixed" onclick="saw(this.ariaChecked=this.ariaChecked==='false')">Dark</span>`);
  await browser.ok(
    'check "#a" && check under_chk && check text=Undrawn && check dark_chk && check under_chk && uncheck "#a"',
  );
  await saw('a:true b:true c:true false true a:false');
});

test('controls that refuse to change fail', async () => {
  await show(`<input type="checkbox" aria-label="Locked" onclick="return false">
    <input type="checkbox" aria-label="Late" onchange="setTimeout(()=>this.checked=false,80)">
    <input type="radio" aria-label="One" checked><button>Go</button>
    <input aria-label="Fixed" value="100" oninput="value='100'">
    <select aria-label="Size" onchange="selectedIndex=0"><option>S<option>M</select>`);
  await browser.fails('check locked_chk', /refused/);
  await browser.fails('check late_chk', /refused/);
  await browser.fails('uncheck one_radio', /radio/);
  await browser.fails('check go_btn', /not a checkbox/);
  await browser.fails('fill fixed_input 10', /refused/);
  await browser.fails('select size_select M', /changed it back/);
  await browser.fails('fill go_btn x', /takes no text/);
});

test('masks may reformat text, but not lose any', async () => {
  await show(String.raw`<input id="tel" oninput="value=value.replace(/\D/g,'').replace(/(...)(...)(.+)/,'($1) $2-$3')">
    <input id="digits" oninput="value=value.replace(/\D/g,'')"><input id="short" maxlength="3"><input id="count" type="number">
    <input id="keyed" onbeforeinput="return false" onkeydown="if(event.key.length===1)value+=event.key">`);
  assert.match(await browser.ok('fill "#tel" 555-123-4567'), /reformatted/);
  assert.equal(await valueOf('tel'), '(555) 123-4567');
  await browser.fails('fill "#digits" 12.5', /cut or changed/);
  await browser.fails('fill "#short" abcd', /at most 3/);
  await browser.fails('type "#short" abcd', /cut or changed/);
  await browser.fails('fill "#count" many', /takes a number/);
  await browser.ok('fill "#count" -4.5; fill "#keyed" abc');
  assert.deepEqual([await valueOf('count'), await valueOf('keyed')], ['-4.5', 'abc']);
});

test('type adds keys at the end, follows the boxes of a code, and needs a field', async () => {
  await show(`<input id="name" aria-label="Name" value="Ada"><input id="mail" type="email" value="a@"><button>Go</button>
    <p id="code" oninput="event.target.nextElementSibling?.focus()">${'<input maxlength="1">'.repeat(4)}</p>
    <input id="thief" oninput="mail.focus()">`);
  await browser.fails('type hello', /no field has the focus/);
  await browser.fails('focus go_btn; type hello', /takes no text/);
  assert.doesNotMatch(
    await browser.ok('type name_input " Byron"; type , the search -x; type "#mail" b.org'),
    /Byron|org/,
  );
  assert.equal(await valueOf('name'), 'Ada Byron, the search -x');
  await browser.ok('focus "css=#code :first-child"; type 4711');
  assert.equal(await browser.ok(`js '[...code.children].map((box)=>box.value).join()'`), '4,7,1,1');
  await browser.fails('type "#thief" abc', /took the focus/);
  assert.equal(await valueOf('mail'), 'a@b.org');
});

test('keys carry their legacy codes, and shortcuts work', async () => {
  await show(`<input id="box" value="old" onkeydown="saw(event.key+event.keyCode)"><button>Next</button>`);
  await browser.ok('focus "#box"; press Control+a; key Backspace; key b --modifiers shift; press .');
  await saw('Control17 a65 Backspace8 Shift16 B66 .190');
  assert.equal(await valueOf('box'), 'B.');
  assert.match(await browser.ok('press Tab'), /Focus: @e\d+ button "Next"/);
  await browser.fails('press Entr', /did you mean enter/);
});

test('editors take several lines, and a chat box sends none of them', async () => {
  await show(String.raw`<div id="model" contenteditable role="textbox" aria-label="Model"><p>old</p></div>
    <div id="chat" contenteditable onkeydown="if(event.key==='Enter'){saw('sent');return false}"><p>old</p><p>text</p></div><textarea id="area">old</textarea>
    <script>
      let text = 'old';
      model.onbeforeinput = (event) => {
        event.preventDefault();
        if (!getSelection().isCollapsed) text = '';
        text += event.inputType === 'insertParagraph' ? '\n' : (event.data ?? '').replaceAll('\n', '');
        model.innerHTML = text.split('\n').map((line) => '<p>' + (line || '<br>') + '</p>').join('');
        getSelection().collapse(model.lastChild, 1);
      };
    </script>`);
  await browser.ok('for id in model chat area; do fill "#$id" "one\ntwo" || exit 1; done');
  assert.equal(
    await browser.ok(`js '[text, chat.children.length, chat.textContent, area.value].join()'`),
    'one\ntwo,2,onetwo,one\ntwo',
  );
  await saw('');
});

test('dates, times, ranges and colours', async () => {
  const values = {
    date: '2024-02-29',
    time: '13:45',
    month: '2025-07',
    week: '2025-W09',
    range: '70',
    color: '#12ab34',
  };
  await show(
    Object.keys(values)
      .map((type) => `<input id="${type}" type="${type}" onchange="saw(value)">`)
      .join(''),
  );
  await browser.ok(
    Object.entries(values)
      .map(([type, value]) => `fill '#${type}' '${value}'`)
      .join(' && '),
  );
  await browser.fails('fill "#date" 2023-02-29', /real date/);
  await browser.fails('fill "#range" 170', /0 to 100/);
  await browser.fails('fill "#color" teal', /#rrggbb/);
  await saw(Object.values(values).join(' '));
});

test('select takes several values of a native list', async () => {
  await show(`<select id="many" multiple onchange="saw([...selectedOptions].map((o)=>o.value))"><option selected>a<option value="b">Bee<option>c</select>
    <select id="one"><option>a<option>b</select>`);
  await browser.ok('select "#many" bee c');
  await saw('b,c');
  await browser.fails('select "#one" a b', /one option only/);
});

const combobox = (
  control,
  script,
) => `${control}<ul id="list" role="listbox" hidden style="max-height:90px;overflow:auto"></ul><script>
  const offer = (names) => { list.hidden = false; list.innerHTML = names.map((name) => '<li role="option">' + name).join(''); };
  const take = (name) => { saw(name); box.value = box.textContent = name; list.hidden = true; };
  const fruit = ['Apple', 'Pear drop', 'Pear', 'Plum'];
  ${script}</script>`;
const BUTTON = '<div id="box" role="combobox" tabindex="0" aria-label="Fruit">Choose</div>';

for (const [name, html] of Object.entries({
  'whose options come late': combobox(
    BUTTON,
    'box.onclick = () => setTimeout(offer, 900, fruit); list.onclick = (e) => take(e.target.textContent)',
  ),
  'that closes on blur and listens for mousedown': combobox(
    BUTTON,
    'box.onmousedown = () => offer(fruit); box.onblur = () => list.hidden = true; list.onmousedown = (e) => take(e.target.textContent)',
  ),
  'that filters as one types': combobox(
    '<input id="box" role="combobox" aria-label="Fruit" aria-controls="list">',
    'box.onkeyup = () => setTimeout(offer, 250, fruit.filter((f) => f.startsWith(box.value))); list.onclick = (e) => take(e.target.textContent)',
  ),
  'that draws only the options in view': combobox(
    BUTTON,
    `const all = [...Array(30).keys(), 'Pear'];
    const draw = () => { const first = Math.floor(list.scrollTop / 20); list.hidden = false; list.style.position = 'relative';
      list.innerHTML = '<div style="height:620px"></div>' + all.slice(first, first + 5).map((name, at) => '<li role="option" style="position:absolute;top:' + (first + at) * 20 + 'px">' + name).join(''); };
    box.onclick = list.onscroll = draw; list.onclick = (e) => take(e.target.textContent)`,
  ),
})) {
  test(`select works a combobox ${name}`, async () => {
    await show(html);
    await browser.ok('select fruit_select Pear');
    await saw('Pear');
  });
}

test('select fails on a combobox that lacks or ignores the option', async () => {
  await show(combobox(BUTTON, 'box.onclick = () => offer(fruit); list.onclick = () => list.hidden = true'));
  await browser.fails('select fruit_select Kiwi', /no option "Kiwi".*"Apple"/);
  await browser.fails('select fruit_select Plum', /does not show it/);
});

test('select takes several choices from a list that hides the page, and closes it', async () => {
  await show(`<main id="app"><div role="combobox" tabindex="0" aria-label="Fruit" onclick="list.hidden=false;app.ariaHidden=true">None</div></main>
    <ul id="list" role="listbox" aria-multiselectable="true" hidden onclick="event.target.ariaSelected=true;saw(event.target.textContent)">
    <li role="option">Fig<li role="option">Pear<li role="option">Plum</ul>
    <script>onkeydown = () => { list.hidden = true; app.ariaHidden = null; }</script>`);
  await browser.ok('select fruit_select Fig Plum && is visible fruit_select');
  await saw('Fig Plum');
});

test('select works an ARIA listbox with several choices', async () => {
  await show(`<ul id="list" role="listbox" aria-multiselectable="true" onclick="const o=event.target;o.ariaSelected=o.ariaSelected!=='true';saw(o.textContent)">
    <li role="option" aria-selected="true">Red</li><li role="option">Green</li><li role="option">Blue</li></ul>`);
  await browser.ok('select "#list" red blue green');
  await saw('Blue Green');
});

test('uploads reach hidden inputs and choosers, byte for byte', async () => {
  await writeFile(join(browser.home, 'dot.png'), Buffer.from([0, 255, 128]));
  await show(`<script>const tell = async ({ target }) => { for (const file of target.files) saw([file.name, file.type, ...await file.bytes()]) }</script>
    <label>Photo <input id="photo" type="file" accept="image/*" hidden onchange="tell(event)"></label>
    <button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange: tell }).click()">Attach</button>`);
  await browser.ok(
    'upload text=Photo dot.png; echo A > ~/tmp/a.txt; upload attach_btn ~/tmp/a.txt; wait --fn "seen.length===2"',
  );
  await saw('dot.png,image/png,0,255,128 a.txt,text/plain,65,10');
  await browser.fails('upload "#photo" ~/tmp/a.txt', /takes only image/);
  await browser.fails('upload "#photo" dot.png dot.png', /one file only/);
  await browser.fails('upload "#photo" missing.png', /missing\.png/);
});

test('a mask that makes another amount of the text is a failure', async () => {
  await show(`<input aria-label="Cents" oninput="value=(value.replace(/\\D/g,'')/100).toFixed(2)">
    <input aria-label="Debit" oninput="value='-'+value.replace('-','')">
    <input aria-label="Sum" oninput="value='$'+Number(value.replace(/\\D/g,'')).toLocaleString('en')">`);
  for (const line of ['fill cents_input 100', 'fill cents_input 12', 'fill debit_input 5']) {
    await browser.fails(line, /does not hold the text/);
  }
  await browser.ok('fill cents_input 12.50 && fill sum_input 1200');
  assert.equal(await browser.ok('get value cents_input; get value sum_input'), '12.50\n$1,200');
});

test('a tag field, a field that unlocks on focus, and a datalist take their text once', async () => {
  await show(`<input aria-label="Tags" oninput="if(value.endsWith(',')){saw(value);tags.innerHTML+='<li>'+value.slice(0,-1);value=''}">
    <ul id="tags"></ul><input aria-label="User" readonly onfocus="readOnly=false">
    <input aria-label="Fruit" list="fruits"><datalist id="fruits"><option value="Apple"></datalist>`);
  await browser.ok('fill tags_input tea, && fill user_input ann && select fruit_select apple');
  await saw('tea,');
  assert.equal(await browser.ok('get value user_input; get value fruit_select'), 'ann\nApple');
  await browser.fails('select fruit_select Pear', /no option "Pear"; it has "Apple"/);
});

test('submit fails where Enter does not send the form', async () => {
  const field = '<input aria-label="A">';
  for (const inside of [
    `${field}<button disabled>Go</button>`,
    `${field}<input>`,
    '<textarea aria-label="A"></textarea><button>Go</button>',
  ]) {
    await show(`<form onsubmit="saw('sent');return false">${inside}</form>`);
    await browser.fails('submit a_input hi', /Enter did not submit/);
    await saw('');
  }
  await show(
    `<form><textarea aria-label="A" onkeydown="if(event.key==='Enter'){saw(value);return false}"></textarea></form>`,
  );
  await browser.ok('submit a_input hi');
  await saw('hi');
});

test("select takes no option of another box's list", async () => {
  await show(`<button role="combobox" aria-label="Size" aria-controls="own" onclick="own.hidden=false">Pick</button>
    <div role="listbox" id="own" hidden><p role="option">S<p role="option">M</div>
    <div role="listbox"><p role="option" onclick="saw('other')">XL</div>`);
  await browser.fails('select size_select XL', /no option "XL"/);
  await saw('');
});

test('a tick that waits on a dialog says so', async () => {
  await show(`<input type="checkbox" aria-label="C" onclick="return confirm('Sure?')">`);
  assert.match(await browser.ok('check c_chk'), /depends on the dialog's answer/);
  await browser.ok('dialog dismiss');
});

test('only a typed --help asks for help', async () => {
  await show('<input aria-label="A">');
  await browser.ok('focus a_input; x=--help; type "$x"; type -h');
  assert.equal(await browser.ok('get value a_input'), '--help-h');
  for (const name of ['type', 'echo', 'test', 'find']) {
    assert.match(await browser.ok(`${name} --help`), new RegExp(`Usage: ${name}`));
    assert.match((await browser.call([name, '--help'])).stdout, new RegExp(`Usage: ${name}`));
  }
});

test('a mask on a secret field is judged too', async () => {
  await show(String.raw`<input id="card" autocomplete="cc-number" oninput="value=value.replace(/\D/g,'').replace(/(....)(?=.)/g,'$1 ')">
    <input id="dial" type="password" oninput="value='+1 '+value.replace('+1 ','')">
    <input id="whole" type="password" oninput="value=parseInt(value).toFixed(2)">
    <input id="cut" type="password" oninput="value=value.slice(0,4)">
    <input id="cents" type="password" oninput="value=(value.replace(/\D/g,'')/100).toFixed(2)">`);
  assert.match(await browser.ok('fill "#card" 4242424242424242'), /reformatted/);
  assert.match(await browser.ok('fill "#dial" 5550147'), /reformatted/);
  assert.match(await browser.ok('fill "#whole" 86420'), /reformatted/);
  await browser.fails('fill "#cut" opensesame', /cut or changed/);
  await browser.fails('fill "#cents" 73194', /cut or changed/);
});

test('select chooses from the options that a list has once it is in reach', async () => {
  for (const first of ['<option>Oslo<option>Rome', '<option>Loading']) {
    await show(`<div style="height:300vh"></div><select id="town" onchange="saw(value)">${first}</select>
      <script>addEventListener('scroll', () => (town.innerHTML = '<option>Bonn<option>Oslo'), { once: true })</script>`);
    await browser.ok('select "#town" Oslo');
    await saw('Oslo');
  }
});
