import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useActing } from '../support/acting.js';

const { browser, site, page, otherSitePage, show, saw } = useActing();
const GO = `<button id="go" onclick="saw('go:' + event.isTrusted)">Go</button>`;
const GAP = '<div style="height:2500px"></div>';

for (const [name, html] of Object.entries({
  'below the fold of a smooth-scrolling page': `<style>html{scroll-behavior:smooth}</style>${GAP}${GO}${GAP}`,
  'inside two scrollers': `<div style="height:200px;overflow:auto">${GAP}<div style="width:200px;overflow:auto"><div style="margin-left:900px">${GO}</div></div></div>`,
  'under a tall sticky bar': `<header style="position:sticky;top:0;height:70vh;background:red" onclick="saw('bar')"></header>${GAP}${GO}${GAP}`,
  'wrapped over two lines': `<p style="width:300px;line-height:3" onclick="event.target===this&&saw('miss')"><span style="display:inline-block;width:270px"></span><a id="go" href="#" onclick="saw('go:'+event.isTrusted)">Go on</a></p>`,
  'half covered': `${GO}<div style="position:absolute;left:0;top:0;width:30px;height:90px" onclick="saw('cover')"></div>`,
  'on a card with another button at its centre': `<div id="go" style="width:200px;height:90px;display:grid;place-items:center" onclick="saw('go:'+event.isTrusted)"><span style="position:absolute;top:9px">Card</span><button onclick="saw('inner')">Delete</button></div>`,
  'that slides in': `<style>#go{position:fixed;animation:in 1s linear}@keyframes in{from{translate:600px}}</style>${GO}`,
  'that never stops pulsing': `<style>#go{animation:pulse .5s infinite}@keyframes pulse{to{scale:1.2}}</style>${GO}`,
  'on a zoomed page': `<body style="zoom:1.7">${GAP}${GO}`,
})) {
  test(`a click reaches a target ${name}`, async () => {
    await show(html);
    await browser.ok('click "#go"');
    await saw('go:true');
  });
}

test('a cover that fades is waited for, and one that stays is named', async () => {
  const cover = '<div id="veil" style="position:fixed;inset:0" onclick="saw(`veil`)"></div>';
  await show(GO + cover);
  await browser.fails('click go_btn', /covered by <div#veil>/);
  await browser.ok(`js 'void (veil.animate({opacity:0},1500).onfinish=()=>veil.remove())'; click go_btn`);
  await saw('go:true');
  await show(
    `${GO}<dialog id="box" aria-label="Terms"><button>Agree</button></dialog><script>box.showModal()</script>`,
  );
  await browser.fails('click "#go"', /covered by .*terms.*agree_btn/);
});

test('input never lands on what takes the place of the target', async () => {
  await show(`<button onpointerover="veil.hidden=false" onclick="saw('go')">Go</button>
    <div id="veil" hidden style="position:fixed;inset:0" onpointerdown="saw('veil')" onclick="saw('veil')"></div>`);
  await browser.fails('click go_btn', /covered/);
  await saw('');
  await show(
    `<ul><li><span id="who">Ann</span> <button onpointerover="who.textContent='Bob'" onclick="saw(who.textContent)">Delete</button></ul>`,
  );
  const [ref] = (await browser.ok('snapshot -i')).match(/@e\d+/);
  await browser.fails(`click ${ref}`, /something else/);
  await saw('');
});

test('a button that a blur message pushes away is still clicked', async () => {
  await show(
    `<input aria-label="Mail" onblur="hint.hidden=false"><p id="hint" hidden style="height:80px">Check it</p><p>${GO}`,
  );
  await browser.ok('focus mail_input; click go_btn');
  await saw('go:true');
});

test("a button that a shrinking window cuts off, as Chrome's warning bar does, is still clicked", async () => {
  const button = `<button onmousedown='frameElement.height = 200' onclick='parent.saw(&quot;go&quot;)'>Go</button>`;
  const inner = `<div style='height: 240px'></div>${button}<div style='height: 500px'></div>`;
  await show(`<iframe height="300" srcdoc="${inner.replaceAll('&', '&amp;')}"></iframe>`);
  await browser.ok('click Go');
  await saw('go');
});

test('hidden targets fail', async () => {
  await show(`<button id="a" hidden>A</button><button id="b" style="position:fixed;left:-999px">B</button>`);
  await browser.fails('click "#a"', /not visible/);
  await browser.fails('click "#b"', /off the screen/);
});

test('buttons, modifiers and new tabs', async () => {
  await show(
    `<button onmousedown="saw(event.button+':'+event.shiftKey)" oncontextmenu="return false">Go</button><a href="/example.html">Tea</a>`,
  );
  await browser.ok(
    'click go_btn --button right; click go_btn --modifiers shift; keydown Shift; click go_btn; keyup Shift; click go_btn',
  );
  await saw('2:false 0:true 0:true 0:false');
  const [path] = (await browser.ok('click tea_link --new-tab')).match(/~\/tabs\/\d+/);
  assert.match(await browser.ok(`get url ${path}`), /example/);
  await browser.fails('click go_btn --new-tab', /not a link/);
});

test('frames nested across sites, with borders, padding and transforms', async () => {
  const inner = page(`${GAP}<input aria-label="Seat" oninput="saw(value)">${GO}`);
  const frame = (url, style) => `<iframe src="${url}" style="border:13px solid;padding:21px;${style}"></iframe>`;
  const middle = otherSitePage(`<div style="height:400px"></div>${frame(inner, 'margin-left:60px')}`);
  for (const style of ['', 'transform:scale(.6) rotate(12deg)', 'zoom:1.3']) {
    await show(`${GAP}${frame(middle, `width:600px;height:300px;${style}`)}${GAP}`);
    await browser.ok('click go_btn; focus seat_input; press 7; type A');
    await saw('go:true 7 7A');
  }
});

test('keys and coordinates do not reach a frame that is out of reach', async () => {
  const inner = otherSitePage(`<body onkeydown="saw('key')" onmousedown="saw('mouse')">`);
  await show(
    `<iframe id="f" src="${inner}" style="position:fixed;inset:0"></iframe><script>onload=()=>f.focus()</script>`,
  );
  await browser.fails('press a', /not allowed/, '--domains', 'localhost');
  await browser.fails('mouse move 50 50 && mouse down', /not allowed/, '--domains', 'localhost');
  await saw('');
});

test('HTML drag and drop, and a drop that is refused', async () => {
  await show(`<p id="card" draggable="true" ondragstart="event.dataTransfer.setData('text/plain','card')">Card</p><p id="wall">Wall</p>${GAP}
    <p id="bin" ondragover="event.preventDefault()" ondrop="saw(event.dataTransfer.getData('text/plain'))">Bin</p>`);
  await browser.fails('drag "#card" "#wall"', /did not accept/);
  await browser.ok('drag "#card" "#bin"');
  await saw('card');
});

test('pointer drags, by element and by coordinates', async () => {
  await show(`<body style="margin:0;user-select:none"><div id="knob" style="height:50px">Knob</div><div style="height:200px"></div><div id="end" style="height:50px">End</div>
    <script>let moves; onpointerdown=(e)=>{moves=0;saw(e.target.id)}; onpointermove=(e)=>moves+=e.buttons; onpointerup=(e)=>saw(e.target.id+':'+(moves>0))</script>`);
  await browser.ok('drag "#knob" "#end"; mouse move 20 270; mouse down; mouse move 20 20; mouse up');
  await saw('knob end:true end knob:true');
  await browser.fails('mouse move 9000 1', /outside the viewport/);
});

test('scrolling moves the page or the pane, and says when it cannot', async () => {
  await show(
    `<section aria-label="Pane" id="pane" style="height:100px;overflow:auto"><p>Top</p>${GAP}</section>${GAP}${GO}${GAP}`,
  );
  assert.match(await browser.ok('scroll down 500px; scroll down 120; js scrollY'), /\n620$/);
  assert.match(await browser.ok('scroll down 2 "#pane"; js pane.scrollTop'), /\n200$/);
  assert.match(
    await browser.ok('scroll go_btn; js "Math.abs(go.getBoundingClientRect().y-innerHeight/2)<20"'),
    /true$/,
  );
  await browser.fails('scroll top; scroll up', /cannot go further up/);
  await browser.ok('mouse move 400 400; mouse wheel 300; wait --fn "scrollY===300"');
});

test('a background tab takes input and stays in the background', async () => {
  const focused = () => browser.ok(`tabs --json | jq '.tabs[] | select(.active) | .id'`);
  const before = await focused();
  const lane = ['--session', 'behind'];
  await browser.ok(`open ${site.url}/example.html; fill name_input Ada; hover send_btn`, ...lane);
  assert.match(await browser.ok('click send_btn', ...lane), /Thank you/);
  assert.equal(await focused(), before);
});

test('an area of an image map is clicked', async () => {
  const picture = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='200' height='100'/>`;
  await show(`<img style="margin-top:2000px" usemap="#m" src="${picture}"><map name="m">
    <area coords="0,0,50,50" href="#w" alt="West" onclick="saw('west')">
    <area shape="circle" coords="150,50,20" href="#e" alt="East" onclick="saw('east')"></map>`);
  await browser.ok('click west_link && click east_link');
  await saw('west east');
});

test('a button that is covered between press and release says that it got no click', async () => {
  await show(`<button onmousedown="veil.style='position:fixed;inset:0'">Go</button><div id="veil"></div>`);
  assert.match(await browser.ok('click go_btn'), /a press but no click/);
});
