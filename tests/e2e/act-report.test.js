import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useActing } from '../support/acting.js';

const routes = {
  '/slow': (_, response) => setTimeout(() => response.end('Fetched late'), 300),
  '/never': () => {},
  '/broken': (request) => request.socket.destroy(),
  '/file': (_, response) =>
    response.writeHead(200, { 'content-disposition': 'attachment; filename=stock.csv' }).end('a'),
};
const { browser, page, otherSitePage, show, saw } = useActing({ routes });
const clickWith = async (script, more = '') => {
  await show(`<button onclick="${script}">Go</button><div id="out"></div>${more}`);
  return browser.ok('click go_btn');
};

test('what appears is reported with refs that work', async () => {
  const report = await clickWith("setTimeout(()=>out.innerHTML='<button onclick=saw(1)>Rename</button>',300)");
  await browser.ok(`click ${report.match(/\+ (@e\d+) button "Rename"/)[1]}`);
  await saw('1');
  assert.match(await browser.ok(`js 'String(setTimeout)'`), /function setTimeout/);
});

test('requests are waited for, and those that fail or hang are named', async () => {
  assert.match(await clickWith("fetch('/slow').then((r)=>r.text()).then((t)=>out.textContent=t)"), /Fetched late/);
  assert.match(await clickWith("fetch('/missing')"), /GET \/missing: HTTP 404/);
  assert.match(await clickWith("fetch('/never')"), /Still waiting for GET \/never/);
});

test('no change, a big change, and a page that never rests', async () => {
  assert.match(await clickWith(''), /Nothing changed/);
  const big = await clickWith(
    "for(let n=0;n<500;n++)out.insertAdjacentHTML('beforeend','<p><a href=#>Item '+n+'</a>')",
  );
  assert.ok(big.length < 900 && /`snapshot @e\d+` shows the rest/.test(big), big);
  const restless = `<script>(function tick(){out.dataset.n=Math.random();fetch('/example.html');setTimeout(tick,30)})()</script>`;
  assert.match(await clickWith("out.textContent='Saved'", restless), /Saved/);
});

test('navigations give the address, title, status and the start of the page', async () => {
  assert.match(
    await clickWith("location='/example.html'"),
    /URL: +\S+example.html\n +Title: Harbour Tea\n[^]*Loose tea/,
  );
  await show(`<button onclick="setTimeout(()=>location='/missing',100)">Go</button>`);
  assert.equal(JSON.parse((await browser.sh('click go_btn', '--json')).stdout).status, 404);
  await show('<a href="/broken">Go</a>');
  await browser.fails('click go_link', /did not load/);
  assert.match(await clickWith("location='/file'"), /Download: "stock.csv"/);
});

test('a page out of reach is not reported', async () => {
  await show(`<a href="${otherSitePage('<title>Private</title>Private')}">Go</a>`);
  assert.doesNotMatch(
    await browser.fails('click go_link', /not allowed|not load/, '--domains', 'localhost'),
    /Private/,
  );
});

test('route changes, back across them, and a real load after them', async () => {
  await show(`<button onclick="history.pushState(0,'','/inbox');onpopstate()">Inbox</button><a href="/example.html">Tea</a><h1 id="view">Home</h1>
    <script>onpopstate = () => view.textContent = location.pathname === '/inbox' ? 'Letters' : 'Home'</script>`);
  assert.match(await browser.ok('click inbox_btn'), /URL: +\S+\/inbox[^]*Letters/);
  assert.match(await browser.ok('back; text'), /Home/);
  assert.match(await browser.ok('click inbox_btn; click tea_link'), /Title: Harbour Tea/);
});

test('a report holds no typed text or password, as lines or as JSON', async () => {
  for (const flags of [[], ['--json']]) {
    await show(`<div id="box"><input aria-label="Code"></div>
      <input type="password" aria-label="Key" oninput="echoed.textContent='got '+this.value"><p id="echoed" role="status"></p>
      <script>box.oninput = ({ target: { value } }) => setTimeout(() => {
        box.innerHTML = '<section aria-label="New"><input aria-label="Again"></section>';
        box.querySelector('input').value = value;
      })</script>`);
    const redrawn = await browser.ok('fill code_input otter', ...flags);
    assert.match(redrawn, /again_input/);
    assert.doesNotMatch(redrawn, /otter/);
    for (const password of ['heron9', 'he"ro\\n9', 'q7']) {
      const line = `js 'echoed.textContent = ""' >/dev/null; fill key_input '${password}'`;
      assert.match(await browser.ok(line, ...flags), /got \*\*\*\\?"/);
    }
  }
});

test('a submit that validation stops fails and says why, without the typed text', async () => {
  const form = (attributes) =>
    `<form ${attributes}><input aria-label="Mail" type="email" required oninput="checkValidity()"><button>Send</button></form>`;
  await show(form(`onsubmit="saw('sent');return false"`));
  await browser.fails('click send_btn', /not submitted[^]*mail_input/);
  await browser.ok('fill mail_input otter');
  assert.doesNotMatch(await browser.fails('press Enter', /valid email/), /otter/);
  await browser.fails('submit mail_input heron --submit send_btn', /not submitted/);
  await browser.ok('submit mail_input a@b.org');
  await saw('sent');
  await show(form(`novalidate onsubmit="this[0].ariaInvalid=true;return false"`));
  await browser.fails('click send_btn', /not submitted/);
});

test('alerts and beforeunload are accepted, and a confirm holds the tab', async () => {
  assert.match(await clickWith("alert('Saved');saw('after')"), /Accepted the alert dialog: "Saved"/);
  await saw('after');
  const leaving = await clickWith("onbeforeunload=(e)=>e.preventDefault();location='/example.html'");
  assert.match(leaving, /Harbour Tea[^]*beforeunload/);
  assert.match(await clickWith("saw(confirm('Sure?'))"), /confirm dialog is open: "Sure\?"/);
  await browser.fails('click go_btn', /dialog is open/);
  await browser.ok('dialog accept');
  await saw('true');
});

test('a popup is reported, and so is its closing itself', async () => {
  const report = await clickWith(`window.open('${page('<button onclick=window.close()>Done</button>')}')`);
  const [path] = report.match(/~\/tabs\/\d+/);
  assert.match(await browser.ok(`(cd ${path}; wait done_btn; click done_btn)`), /The tab closed/);
});

test('with --json the report is JSON', async () => {
  await show(`<button onclick="this.after('Done')">Go</button>`);
  const { ok, action, added } = JSON.parse(await browser.ok('click go_btn', '--json'));
  assert.deepEqual([ok, action, added.length], [true, 'Clicked: go_btn (button)', 1]);
});

test('text that takes the words of its neighbour has changed, not moved', async () => {
  await show(`<div id="a">-</div><div>Left</div><div id="b">9</div>
    <button onclick="a.textContent = '1'; b.textContent = '-'">Go</button>`);
  assert.equal(await browser.ok('click go_btn'), '✓ Clicked: go_btn (button)\n  ~ text "1"\n  ~ text "-"');
});

test('a toggle whose only state is a class is not called unchanged', async () => {
  assert.match(await clickWith("this.className='liked is-focused'"), /Only its style changed: class \+liked$/);
  assert.match(await clickWith("this.className='is-focused'"), /Nothing changed/);
});

test('a step that looks like the one it replaces is reported with its own refs', async () => {
  await show(`<p id="one"><button onclick="one.hidden=true;two.hidden=false">Next</button></p>
    <p id="two" hidden><button onclick="saw(2)">Next</button></p>`);
  const report = await browser.ok('click next_btn');
  await browser.ok(`click ${report.match(/\+ (@e\d+) button "Next"/)[1]}`);
  await saw('2');
});

test('a menu that opens a moment after the pointer enters is waited for', async () => {
  await show(`<button onmouseenter="setTimeout(()=>menu.hidden=false,300)">Go</button>
    <a id="menu" href="#" hidden>Share</a>`);
  assert.match(await browser.ok('hover go_btn'), /\+ \[Share\]/);
});

test('what has a pointer cursor only on hover is clickable beforehand', async () => {
  await show(
    '<style>.like:hover{cursor:pointer}</style><p style="margin-top:300px"><b class="like">Like</b> <b>it</b>',
  );
  assert.match(await browser.ok('snapshot -i'), /^@e\d+ clickable "Like"$/);
});
