// An action is judged by what the page and its server make of it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useActing } from '../support/acting.js';

const answer =
  (status, body = '', delay = 0) =>
  (_, response) =>
    setTimeout(() => response.writeHead(status, { 'content-type': 'text/html' }).end(body), delay);
const routes = { '/refuse': answer(422, '<h1>No</h1>'), '/refuse-late': answer(500, '', 2600), '/log': answer(500) };
const { browser, site, show, page, saw } = useActing({ routes });

const post = (path) => `fetch('${path}', { method: 'POST' })`;

test('an error status is a failure, for a page, a frame and a request', async () => {
  await show('<form method="post" action="/refuse"><button>Save</button></form>');
  await browser.fails('click Save', /HTTP 422/);
  await show(
    '<form method="post" action="/refuse" target="out"><button>Save</button></form><iframe name="out"></iframe>',
  );
  await browser.fails('click Save', /HTTP 422 for the frame/);
  await show(`<button onclick="${post('/refuse')}">Save</button><button onclick="${post('/refuse-late')}">Send</button>
    <label><input type="checkbox" onchange="${post('/refuse')}">Public</label>`);
  await browser.fails('click Save', /did not take it: POST \/refuse: HTTP 422/);
  await browser.fails('click Send', /HTTP 500/);
  await browser.fails('check Public', /HTTP 422/);
});

test('a failure beside the point is none', async () => {
  await show(
    `<button onclick="${post('/log')}; fetch('/refuse'); document.body.append(Object.assign(document.createElement('iframe'), { src: '/refuse' }))">Save</button>`,
  );
  assert.match(await browser.ok('click Save'), /Request failed/);
});

test('a form that comes back with an objection was refused', async () => {
  const form = (top, field) => `${top}<form method="post" action="/back">${field}<button>Save</button></form>`;
  const plain = '<p><label>Code <input name="code"></label></p>';
  for (const [returned, cause] of [
    [
      form(
        '',
        '<p><label>Code <input name="code" class="is-invalid"></label><span class="invalid-feedback">It is taken</span></p>',
      ),
      /code_input: "It is taken"/,
    ],
    [
      form('', '<div class="field_with_errors"><input name="code" aria-label="Code"></div>'),
      /code_input: "Marked as invalid/,
    ],
    [
      form(
        '',
        `<div class="errors"><ul class="errorlist"><li>Give both parts</ul>
          <p><input name="code" aria-label="Code" aria-invalid="true"><input name="more" aria-invalid="true"></div>`,
      ),
      /code_input: "Give both parts"/,
    ],
    [form('<p class="errornote">Wrong name or password</p>', plain), /"Wrong name or password"/],
    [form('<p class="success">It was saved</p>', plain)],
    [form('<p class="error" hidden>It went wrong</p>', plain.replace('<input', '<input class="ng-invalid"'))],
    [form('', '<input name="next" aria-label="Next step" aria-invalid="true">')],
  ]) {
    site.routes['/back'] = returned;
    await show(form('', plain));
    await (cause ? browser.fails('submit Code A1', cause) : browser.ok('submit Code A1'));
  }
});

test('a bare submit sends the form whose list or helper button has the focus', async () => {
  for (const step of ['select Teas Oolong', "click 'Add row'"]) {
    await show(`<form><input aria-label="Search"><button>Go</button></form>
      <form onsubmit="event.preventDefault(); document.title = 'sent'"><p><button type="button">Add row</button>
      <p><label>Teas <select multiple><option>Assam<option>Oolong</select></label><p>Then <button>Save</button></form>`);
    assert.match(await browser.ok(`${step} && submit && get title`), /Clicked: "Save"[^]*sent$/);
  }
});

test('red words that a form always has are no objection', async () => {
  site.routes['/same'] =
    '<form method="post"><p class="text-danger">All fields are required</p><input name="code" aria-label="Code"></form>';
  await browser.ok(`navigate ${site.url}/same && submit Code A1`);
});

test('a dialog is refused when its own button marks a field, and not when another does', async () => {
  const mark = "code.ariaInvalid = true; why.innerText = 'Give a code'";
  await show(`<dialog id="box"><p><label>Code <input id="code" aria-describedby="why"></label><span id="why"></span></p>
    <button onclick="${mark}">Add row</button><p>Then:</p><button>Cancel</button><button onclick="${mark}">OK</button></dialog>
    <script>box.showModal()</script>`);
  await browser.ok(`click 'Add row'`);
  await browser.fails('click OK', /refused:\n.*code_input: "Give a code"/);
});

test('an error toast refuses a form, but not a click that only shows one', async () => {
  const toast = (kind) =>
    `document.body.insertAdjacentHTML('beforeend', '<div class=toast-${kind}>Credit limit</div>')`;
  await show(`<form onsubmit="${toast('error')}; return false"><button>Order</button></form>
    <form onsubmit="${toast('success')}; return false"><button>Keep</button></form><button onclick="${toast('error')}">Demo</button>`);
  await browser.fails('click Order', /answered with an error: "Credit limit"/);
  await browser.fails('click Order', /answered with an error/);
  await browser.ok('click Keep && click Demo');
});

test('a tab in the background keeps drawing after an action', async () => {
  const url = page(
    `<button onclick="let left = 60; const step = () => ((out.innerText = --left) ? requestAnimationFrame(step) : saw('drawn')); step()">Open</button><p id="out"></p>`,
  );
  await browser.ok(`open ${url} && click Open && wait --fn seen.length --timeout 20`, '--session', 'background');
  await browser.ok(
    'screenshot && record start film.webm && click Open && record stop && screenshot',
    '--session',
    'background',
  );
});

test('a field just below the window gets the click, and not its label', async () => {
  await show(`<body style="margin:0"><div style="height:calc(100vh - 20px)"></div><label for="plan" style="display:block;height:30px">Plan</label>
    <input id="plan" onmousedown="saw('pressed')">`);
  await browser.ok('click plan_input');
  await saw('pressed');
});

test('a handler that throws or rejects has failed, unless something came of it', async () => {
  await show(`<button onclick="missing()">Throw</button><button onclick="Promise.reject(new Error('no stock'))">Reject</button>
    <button onclick="this.after('Done'); missing()">Both</button><button>Idle</button><script>earlier()</script>`);
  assert.match(await browser.ok('click Idle'), /Nothing changed/);
  await browser.fails('click Throw', /threw "ReferenceError: missing is not defined"/);
  await browser.fails('click Reject', /no stock/);
  assert.match(await browser.ok('click Both'), /Done[^]*script threw/);
});

test('a message that comes and goes is reported, and can be waited for', async () => {
  await show(`<style>#fading { opacity: 0; transition: opacity 0.1s } #fading.on { opacity: 1 }</style>
    <button onclick="const p = document.createElement('p'); p.innerText = 'Out of stock'; this.after(p); setTimeout(() => p.remove(), 300)">Plain</button>
    <button onclick="fading.className = 'on'; setTimeout(() => (fading.className = ''), 400)">Fade</button><div role="status" id="fading">Link copied</div>
    <button onclick="innerText = 'Loading…'; setTimeout(() => (innerText = 'Busy'), 200)">Busy</button>`);
  assert.match(
    await browser.ok(`click Plain && wait --text 'out of stock' --timeout 1`),
    /for a moment: "Out of stock"/,
  );
  assert.deepEqual(JSON.parse(await browser.ok('click Fade', '--json')).passed, ['Link copied']);
  assert.match(await browser.ok('click Busy'), /Nothing changed/);
  await browser.fails(`wait --text 'Out of stock' --timeout 0.2`, /gave up/);
});

test('a short transition is taken to its end and the page hears of it, but a message that comes and goes is left', async () => {
  await show(`<style>#sheet { opacity: 0; transition: opacity 0.5s } #sheet.on { opacity: 1 }
      #note { opacity: 0 } #note.on { animation: note 0.5s } @keyframes note { 20%, 80% { opacity: 1 } }</style>
    <button onclick="sheet.className = 'on'">Open</button><p id="sheet" ontransitionend="innerText = 'Arrived'">Coming</p>
    <button onclick="note.className = 'on'">Copy</button><div role="status" id="note">Link copied</div>`);
  await browser.ok(`js 'addEventListener("click", () => {
    const [own] = document.getAnimations();
    const earliest = own.timeline.currentTime;
    own.finished.then(() => (window.wasMoved = own.startTime < earliest));
  })'`);
  assert.match(await browser.ok('click Open'), /Arrived/);
  assert.equal(await browser.ok('js wasMoved'), 'true');
  assert.deepEqual(JSON.parse(await browser.ok('click Copy', '--json')).passed, ['Link copied']);
});

test('an error that fades in a moment after the answer fails the click, and dismissing it is told', async () => {
  site.routes['/save-slowly'] = answer(200, '', 100);
  await show(`<style>.showing { opacity: 0 }</style><button onclick="fetch('/save-slowly', { method: 'POST' }).then(() => {
      toast.hidden = false; setTimeout(() => toast.classList.remove('showing'), 150) })">Save</button>
    <div id="toast" role="alert" class="toast text-bg-danger showing" hidden>Name is taken
      <button onclick="toast.remove()">Dismiss</button></div>`);
  await browser.fails('click Save', /Name is taken/);
  assert.match(await browser.ok('click Dismiss'), /- alert "Name is taken Dismiss"$/);
});

test('scroll moves the named pane or what is around it, never one beside it', async () => {
  await show(`<style>body { margin: 0 } section { height: 200px }</style>
    <section aria-label="Log" id="log" style="overflow:auto"><div style="height:900px">Lines</div></section>
    <section aria-label="Wrapped"><div id="inner" style="height:100%;overflow:auto"><div style="height:900px">Rows</div></div></section>
    <section aria-label="Still">Short</section>
    <section aria-label="Reel" id="reel" style="overflow:hidden;height:90px"><div id="film" style="height:900px">Frames</div></section>
    <script>let at = 0; reel.addEventListener('wheel', (event) => {
      event.preventDefault(); at = Math.max(0, Math.min(810, at + event.deltaY)); film.style.translate = '0 ' + -at + 'px';
    })</script>`);
  const offsets = () => browser.ok(`js '[log.scrollTop, inner.scrollTop, at].join()'`);
  await browser.fails('scroll down 1 still', /nothing to scroll/);
  await browser.ok('scroll down 1 wrapped && scroll down 2 reel');
  assert.equal(await offsets(), '0,200,180');
  await browser.ok('scroll bottom reel');
  await browser.fails('scroll down 1 reel', /cannot go further/);
  assert.equal(await offsets(), '0,200,810');
});

test('downloads --wait waits for the download of the last step', async () => {
  await show(`<button onclick="setTimeout(save, 1500, ++count)">Export</button><button onclick="save('now')">Quick</button>
    <button>Close</button><script>let count = 0; const save = (text) =>
      Object.assign(document.createElement('a'), { href: URL.createObjectURL(new Blob([text])), download: 'report-' + text + '.txt' }).click()</script>`);
  for (const number of [1, 2]) {
    assert.match(
      await browser.ok('click Export > /dev/null && downloads --wait | tail -n 1'),
      new RegExp(`^complete.*report-${number}`),
    );
  }
  assert.match(
    await browser.ok('click Quick && click Close && downloads --wait | tail -n 1'),
    /report-now.txt +3 bytes/,
  );
});

test('a click lands once on a page of many frames', async () => {
  await show(
    `<button onclick="saw('click')">Add</button>${`<iframe src="${page('<p>Part</p>')}"></iframe>`.repeat(100)}`,
  );
  await browser.ok('click Add');
  await saw('click');
});

test('a file reaches a picker and a drop zone, and nothing else passes for one', async () => {
  await show(`<button onclick="showOpenFilePicker().then(([handle]) => handle.getFile()).then(got)">Pick</button>
    <button onclick="showDirectoryPicker().catch(() => {})">Folder</button><h1>Title</h1>
    <div ondragover="return false" ondrop="got(event.dataTransfer.files[0]); return false">Drop here</div>
    <script>const own = showOpenFilePicker, got = async (file) => saw(file.name + '=' + await file.text());
    document.ondragover = document.ondrop = () => false</script>`);
  await browser.ok(`printf moss > ~/tmp/a.txt; upload Pick ~/tmp/a.txt && upload 'text=Drop here' ~/tmp/a.txt`);
  await browser.fails('upload title_heading ~/tmp/a.txt', /takes no dropped file/);
  await browser.fails('upload Folder ~/tmp/a.txt', /only a person can answer/);
  await saw('a.txt=moss a.txt=moss');
  assert.equal(await browser.ok(`js 'own === showOpenFilePicker'`), 'true');
});
