// What a recording covers besides widgets, and what it must never hold.

import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';
import { personAt, text, useRecording } from '../support/person.js';
import { AS_MAC, emulateMac } from '../support/systems.js';

let heard = [];
const routes = {
  '/tell': (request, response) => {
    heard.push(new URL(request.url, 'http://localhost').searchParams.get('news'));
    response.end();
  },
};
const { browser, site, panel, record, replay } = useRecording({ routes });
const TELL = `<script>function tell(news) {
  const request = new XMLHttpRequest();
  request.open('POST', '/tell?news=' + encodeURIComponent(news), false);
  request.send();
}</script>`;
const page = (html) => site.page(TELL + html);

/** The server must hear `news` from the person, and the same from the replay. */
async function repeats(name, address, { news, args = '' }, act) {
  heard = [];
  const recorded = await record(name, address, act);
  assert.deepEqual(heard.splice(0), news);
  await replay(`script run ${name} ${args}`).catch((error) =>
    assert.fail(`${error.message}\n${recorded.lines.join('\n')}`),
  );
  assert.deepEqual(heard, news, recorded.lines.join('\n'));
  return recorded;
}

test('frames of another site, and open and closed shadow roots', async () => {
  const inner = site.otherPage(
    `${TELL}<label>Town <input id=town></label><button onclick="tell(town.value)">Send</button>`,
  );
  const address = page(`<iframe src="${inner}"></iframe><p id=a></p><p id=b style="width:60px"></p><script>
    a.attachShadow({ mode: 'open' }).innerHTML = '<input placeholder=Crop><button onclick="tell(this.previousSibling.value)">Sow</button>';
    b.attachShadow({ mode: 'closed' }).innerHTML = '<button style="width:60px" onclick="tell(1)">Reap</button>';
  </script>`);
  const { steps } = await repeats('nested', address, { news: ['Ely', 'Kale', '1'] }, async (person) => {
    const inside = await person.inFrame('iframe');
    await inside.write('#town', 'Ely');
    await inside.click('button');
    await person.write('#a >>> input', 'Kale');
    await person.clickAll('#a >>> button', '#b');
  });
  assert.deepEqual(steps, ['fill Town Ely', 'click Send', 'fill Crop Kale', 'click Sow', 'click Reap']);
});

test('a popup, links, the address bar and Back', async () => {
  const popup = page('<button onclick="tell(`agreed`); window.close()">Agree</button>');
  const second = page('<button onclick="tell(`second`)">Second</button>');
  const third = page('<button onclick="tell(`third`)">Third</button>');
  const address = page(`<button onclick="window.open('${popup}', '', 'width=500,height=400')">Terms</button>
    <a href="${second}">On</a> <button onclick="tell('first')">First</button>`);
  const news = ['agreed', 'second', 'first', 'third'];
  const { steps } = await repeats('tour', address, { news }, async (person) => {
    await person.click(text('Terms'));
    const inPopup = await personAt(browser, popup);
    await inPopup.find('[popover]');
    await inPopup.click('button');
    await person.follow('a');
    await person.click('button');
    await person.page.goBack();
    await person.click(text('First'));
    await person.page.goto(third);
    await person.find('[popover]');
    await person.click('button');
  });
  assert.deepEqual(steps, [
    'click Terms',
    'tab --popup',
    'click Agree',
    'tab --opener',
    'click On',
    'click Second',
    'back',
    'click First',
    `navigate ${third}`,
    'click Third',
  ]);
});

test('Forward and Reload', async () => {
  const second = page('<button onclick="tell(`second`)">Second</button>');
  const address = page(`<a href="${second}">On</a> <button onclick="tell('first')">First</button>`);
  const { steps } = await repeats('again', address, { news: ['first', 'second', 'second'] }, async (person) => {
    await person.follow('a');
    await person.page.goBack();
    await person.click(text('First'));
    await person.page.goForward();
    await person.click(text('Second'));
    await person.page.reload();
    await person.find('[popover]');
    await person.click(text('Second'));
  });
  assert.deepEqual(steps, ['click On', 'back', 'click First', 'forward', 'click Second', 'reload', 'click Second']);
});

test('a file dropped on the page', async () => {
  const file = join(browser.home, 'seeds.txt');
  await writeFile(file, 'Kale');
  const address = page(`<div id=tray style="height: 200px" ondragover="return false"
    ondrop="tell(event.dataTransfer.files[0].name); return false">Drop files here</div>`);
  const { steps } = await repeats('dropped', address, { news: ['seeds.txt'] }, async (person) => {
    const [x, y] = await person.find('#tray');
    const session = await person.page.createCDPSession();
    const data = { items: [], files: [file], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x, y, data });
    }
    await panel().shows(/^upload /m);
  });
  assert.deepEqual(steps, ["upload '#tray' ./seeds.txt"]);
});

test('keys, a hover menu, a drag, a double click and a prompt', async () => {
  const address = page(`<style>nav ul { display: none; position: absolute; margin: 0; background: #eee }
      nav:hover ul { display: block } nav { width: 120px } section { border: solid; min-height: 80px; margin: 40px }</style>
    <nav><span>Tools</span><ul><li><button onclick="tell(prompt('Which bed?'))">Rename</button></ul></nav>
    <section aria-label="To do"><p draggable=true id=weed>Weed</p><p draggable=true id=dig>Dig</p></section>
    <section aria-label=Done id=done ondragover="return false" ondrop="tell('done ' + held)"></section>
    <p ondblclick="tell('twice')">Notes</p><input placeholder=Search onkeydown="event.key == 'Enter' && tell(value)">
    <script>ondragstart = (event) => void (held = event.target.id);
      onkeydown = (event) => void (event.ctrlKey && event.key == 'k' && (event.preventDefault(), tell('palette')))</script>`);
  const news = ['North', 'done dig', 'twice', 'leek', 'palette'];
  const { steps } = await repeats('gestures', address, { news }, async (person) => {
    person.page.on('dialog', (dialog) => dialog.accept('North'));
    await person.point(text('Tools'));
    await person.click(text('Rename'));
    await person.drag('#dig', '#done');
    await person.click(text('Notes'), { count: 2 });
    await person.write('input', 'leek');
    await person.press('Enter', 'Control+k');
  });
  assert.deepEqual(steps, [
    'hover Tools',
    'click Rename',
    'dialog accept North',
    'drag Dig Done',
    'dblclick Notes',
    'fill Search leek',
    'press Enter',
    'press Control+k',
  ]);
});

test("a Mac's Command key is recorded for any system, and its keys for editing are no steps", async (t) => {
  const address = page(`<input placeholder=Search><button onclick="tell('meta ' + event.metaKey)">Bed</button>
    <button onmousedown="tell('button ' + event.button); this.after('Rename')" oncontextmenu="return false">Menu</button>
    <script>onkeydown = (event) => void (event.metaKey && event.key == 'k' && tell('palette'))</script>`);
  const { steps } = await record('mac', address, async (person) => {
    await emulateMac(t, person.page);
    await person.click('input');
    await person.type('leek');
    await person.press('Control+e', 'Meta+ArrowRight', 'Meta+k');
    for (const [key, selector] of [
      ['Meta', 'button'],
      ['Control', text('Menu')],
    ]) {
      await person.page.keyboard.down(key);
      await person.click(selector);
      await person.page.keyboard.up(key);
    }
  });
  assert.deepEqual(steps, [
    'fill Search leek',
    'press ControlOrMeta+k',
    'click Bed --modifiers ControlOrMeta',
    'click Menu --button right',
  ]);
  heard = [];
  site.routes[new URL(address).pathname] += AS_MAC;
  await replay('script run mac');
  assert.deepEqual(heard, ['palette', 'meta true', 'button 2']);
});

test('a password, a card number and a code become parameters, and are stored nowhere', async () => {
  const address = page(`<form onsubmit="tell([...new FormData(this).values()]); return false">
    <label>Password <input name=a type=password id=word></label>
    <button type=button onclick="word.type = 'text'">Show</button>
    <label>Number <input name=b></label><label>Code <input name=c autocomplete=one-time-code></label><button>Pay</button></form>`);
  const secrets = ['quiet-gate-42', '4242424242424242', '918273'];
  const options = { news: [secrets.join()], args: secrets.join(' ') };
  const { lines } = await repeats('pay', address, options, async (person) => {
    await person.click(text('Show'));
    await person.write('[name=a]', secrets[0]);
    await person.write('[name=b]', secrets[1]);
    await person.write('[name=c]', secrets[2]);
    await person.click(text('Pay'));
  });
  const stored = await panel().page.evaluate(async () => JSON.stringify(await chrome.storage.local.get()));
  for (const place of [lines.join('\n'), await panel().text(), stored])
    assert.doesNotMatch(place, /quiet-|424242|918273/);
  assert.match(await browser.ok('script list'), /^pay PASSWORD NUMBER \[CODE\] /m);
});

test('only the person records, the page shows it, and its own events count for nothing', async (t) => {
  const client = await connectStdio(t, browser, ['mcp', '--allow-write']);
  await client.fails('script record mine', /only the user/);
  await browser.fails('script record mine', /only the user/);
  const address = page('<button id=real>Real</button><button id=fake>Fake</button>');
  await browser.ok(`open ${address}`);
  const person = await personAt(browser, address);
  await panel().reset();
  await panel().page.locator('#record').click();
  await person.find('[popover]');
  await person.page.evaluate(() => {
    for (const type of ['pointerdown', 'pointerup', 'click'])
      window.fake.dispatchEvent(new PointerEvent(type, { bubbles: true }));
  });
  await browser.fails('click Fake', /the user is recording/);
  await person.click('#real');
  await person.answer('Stop');
  await panel().page.waitForSelector('#drawer ::-p-text(recording-1)');
  await eventually(async () => !(await person.page.$('[popover]')));
  assert.match(await browser.ok('script show recording-1'), /^open .*\nclick Real$/m);
});

test("a client's saved steps hold no secret either, and lose no step", async () => {
  const address =
    page(`<label>Password <input type=password></label><label>API key <input></label><label>Note <input></label>
    <button onclick="prompt('Your password')">Unlock</button>`);
  await browser.ok(`open ${address}; focus Password; press Ω; fill 'API key' secret-1; click Unlock; dialog accept secret-2
    js "window.header = 'Bearer secret3abcdefgh5678'"; clipboard write secret-4; focus Note; clipboard paste`);
  const saved = await browser.ok('script save own --steps');
  assert.doesNotMatch(saved, /Ω|secret-?\d/);
  assert.match(saved, /clipboard write "\$4"\n.*focus Note\n.*clipboard paste$/);
  await browser.fails('script run mistyped secret-5', /No such script/);
  await browser.ok(`script save short ': "\${1:?password is missing}"; true'`);
  await browser.ok('script run -- short -secret-6');
  assert.doesNotMatch(await browser.ok('history'), /secret-[56]/);
});

test('a field without a label is not named after its neighbours', async () => {
  const entry = (
    words,
  ) => `<li><span class=view><input type=checkbox><label ondblclick="edit(this.closest('li'))">${words}</label></span>
    <input class=edit hidden onchange="tell(parentNode.textContent.trim() + ': ' + value)">`;
  const address = page(`<ul>${entry('Buy seed')}${entry('Turn compost')}</ul>
    <div>Tags <ul><li><input name=tag onkeydown="event.key == 'Enter' && addTag(this)"></ul></div>
    <script>function edit({ children: [view, field] }) { view.hidden = true; field.hidden = false; field.focus() }
    function addTag(field) { tell(field.value); field.parentNode.insertAdjacentHTML('beforebegin', '<li>' + field.value); field.value = '' }</script>`);
  const news = ['Turn compost: Twice', 'warm', 'flat'];
  const { steps } = await repeats('bare', address, { news }, async (person) => {
    await person.click(text('Turn compost'), { count: 2 });
    await person.type('Twice\n');
    await person.write('[name=tag]', 'warm\nflat\n');
  });
  assert.deepEqual(steps, [
    "dblclick css=label --in 'Turn compost'",
    'fill css=input.edit:focus Twice',
    'press Enter',
    'fill Tags warm',
    'press Enter',
    'fill css=input[name=tag] flat',
    'press Enter',
  ]);
});
