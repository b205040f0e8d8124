// `~/files`, `~/downloads`, `fetch`, `csv` and `xargs -P`.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text as bodyOf } from 'node:stream/consumers';
import { test } from 'node:test';
import { eventually, useBrowser } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';
import { openPanel } from '../support/panel.js';
import { onTerminal } from '../support/terminal.js';

const { browser, site } = useBrowser();
const at = (name) => join(browser.home, name);
const saved = (name) => readFile(at(name), 'utf8');

test('redirects, filters, ls, cp and globs work on this computer', async () => {
  await mkdir(at('out'));
  await writeFile(at('out/crlf.txt'), '\ufeffpear\r\nfig\r\n');
  await browser.ok(`echo b > ./out/a.txt; echo a >> ${at('out/a.txt')}; sort ./out/a.txt > ~/files/out/a.txt`);
  assert.equal(await saved('out/a.txt'), 'a\nb\n');
  for (const [line, printed] of [
    ['ls ~/files/out', 'a.txt\ncrlf.txt'],
    [`cat ./out/*.txt ${at('out/a.txt')} | xargs`, 'a b pear fig a b'],
    ['grep -c "^pear$" ~/files/out/crlf.txt; wc -l < ./out/crlf.txt', '1\n2'],
    ['(cd ~/files/out; echo c | tee new.txt >/dev/null; cat new.txt; test -f ./new.txt)', 'c'],
    ['cp ./out/a.txt ~/tmp; cp a.txt ./out/b.txt; ls ~/files/**/b.txt', 'b.txt'],
  ]) {
    assert.equal(await browser.ok(line), printed, line);
  }
  await browser.ok('sed -i s/fig/plum/ ./out/*.txt');
  await browser.fails('cat ./out/absent.txt > ./out/a.txt', /No such file/);
  assert.equal(await saved('out/a.txt'), 'a\nb\n');
  await browser.sh('grep z ./out/a.txt > ./out/b.txt');
  assert.equal(await saved('out/b.txt'), '');
  assert.equal(await saved('out/crlf.txt'), '\ufeffpear\r\nplum\r\n');
  assert.doesNotMatch(await browser.fails('{ echo ran >&2; } > ./none/a', /folder does not exist/), /ran/);
  await browser.fails('rm ./out/a.txt', /only files of ~\/tmp/);
});

test("a page's text names a file, but never its folder", async () => {
  await browser.ok(`open ${site.page('<title>../escaped</title><h1>Tea</h1>')}; echo 1 > ./out/"$(text heading)".txt`);
  assert.equal(await saved('out/Tea.txt'), '1\n');
  for (const line of [
    'echo 1 > ./out/"$(get title)"',
    'echo 1 | tee "$(get title)"',
    'fetch / --output="$(get title)"',
    'get title | xargs -I{} cp ./out/Tea.txt ./out/{}',
  ]) {
    await browser.fails(line, /not choose its folder/);
  }
  assert.ok(!existsSync(at('escaped')));
});

test('a picture or a PDF that is sent to a file is that file', async (t) => {
  const start = async (name) => (await readFile(at(name))).toString('latin1', 0, 4);
  const mcp = await connectStdio(t, browser, ['mcp', '--files', at('out')]);
  await browser.ok(`open ${site.url}/example.html`);
  assert.equal(await browser.ok('screenshot > a.png; screenshot --annotate > ./b.jpg 2>&1; pdf > ./c.pdf'), '');
  await mcp.run('screenshot > d.png');
  const starts = await Promise.all(['a.png', 'b.jpg', 'c.pdf', 'out/d.png'].map(start));
  assert.deepEqual(starts, ['\x89PNG', '\xff\xd8\xff\xe0', '%PDF', '\x89PNG']);

  await browser.fails('screenshot css=#absent > ./a.png', /absent/);
  await browser.fails('screenshot >> ./a.png', /cannot be added to/);
  assert.equal(await start('a.png'), '\x89PNG');
  await browser.fails('screenshot > ~/tmp/e.png', /holds only text/);
  assert.doesNotMatch(await browser.ok('ls ~/tmp'), /png/);
  assert.match((await browser.sh('screenshot | wc -c')).stderr, /a pipe takes only text/);
});

test('a person is told once where a bare name leads', async (t) => {
  const terminal = onTerminal(t, browser, []);
  terminal.type('echo 1 > one.csv; echo 2 > two.csv; echo "end$?"\r');
  assert.equal((await terminal.shows(/end0/)).match(/would be on this computer/g).length, 1);
  assert.ok(!existsSync(at('one.csv')));
});

test('over MCP the disk is the folder of --files, or out of reach', async (t) => {
  const within = await connectStdio(t, browser, ['mcp', '--files', at('out')]);
  assert.equal(await within.run('echo 1 > ./mcp.txt; cat ~/files/mcp.txt'), '1');
  assert.equal(await saved('out/mcp.txt'), '1\n');
  await within.fails('ls ~/files/../profile/x.y; cat ../audit.log', /--files/);
  await (await connectStdio(t, browser, ['mcp'], { name: 'none' })).fails('echo 1 > ./a.txt', /--files DIR/);
});

test("~/downloads has a client's own downloads, and none of the user's", async (t) => {
  for (const name of ['own', 'private']) {
    site.routes[`/${name}.csv`] = (_, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment' }).end(`Kind;Note\r\n${name};é\r\n`);
  }
  const client = await connectStdio(t, browser, ['mcp', '--allow-write']);
  const address = site.page('<a href="/own.csv">Export</a> <a id="theirs" href="/private.csv">Statement</a>');
  await client.run(`open ${address} && click Export && downloads --wait`);
  const page = (await (await browser.puppeteer()).pages()).find((page) => page.url() === address);
  await page.click('#theirs');
  await eventually(() => existsSync(at('Downloads/private.csv')));
  assert.equal(await client.run('ls ~/downloads; csv ~/downloads/own.csv'), 'own.csv\n{"Kind":"own","Note":"é"}');
  assert.equal(await client.run(`cat ${at('Downloads/own.csv')} | tail -n 1`), 'own;é');
  await client.fails('cat ~/downloads/private.csv', /No such file/);
  await client.fails(`cat ${at('Downloads/private.csv')}`, /--files/);
  await browser.fails('cat ~/downloads/own.csv', /No such file/);
});

test('the panel saves a file as one download, and reads its own', async () => {
  await browser.ok(`open ${site.page('<a href="/own.csv" download="panel.csv">Export</a>')}`);
  const panel = await openPanel(browser);
  assert.match(await panel.run('for n in 1 2; do echo $n >> ./rows.csv; done'), /Saved/);
  assert.equal(await saved('Downloads/rows.csv'), '1\n2\n');
  assert.match(await panel.run('{ click Export; downloads --wait; } >/dev/null; tail -n 1 ~/downloads/*.csv'), /own;é/);
  await panel.close();
});

test('rows are entered into a form, and those that fail are listed', async () => {
  await writeFile(
    at('people.csv'),
    Buffer.from('\ufeffGuests\r\n\r\nFirst name\tAge\r\nÅsa $(pwd)\t31\r\nBo\told\r\nCy\t5\r\n', 'utf16le'),
  );
  const form = `<form onsubmit="event.preventDefault(); (window.sent ??= []).push(who.value + age.value)">
    <label>Name <input id="who"></label><label>Age <input id="age" pattern="\\d+"></label><button>Add</button></form>`;
  const loop = `csv ./people.csv | while read --row; do
    { fill Name "$First_name" && fill Age "$age" && click Add; } >/dev/null 2>&1 || echo "failed: $col1"; done`;
  assert.equal(await browser.ok(`open ${site.page(form)} >/dev/null; ${loop}`), 'failed: Bo');
  assert.equal(await browser.ok('js sent'), '["Åsa $(pwd)31","Cy5"]');
  await browser.fails('csv ./people.csv | while read --row Town; do :; done', /no column Town, only First name, Age/);
  assert.equal(await browser.ok(`printf '名前\\n梨\\n' | csv | while read --row name=名前; do echo $name; done`), '梨');
  await writeFile(at('old.csv'), Buffer.from('Name,Town\nRené,Åre\n', 'latin1'));
  await browser.fails('csv ./old.csv', /--encoding/);
  assert.equal(await browser.ok('csv ./old.csv --encoding windows-1252'), '{"Name":"René","Town":"Åre"}');
});

test("fetch has the page's session, and fails where that is over", async () => {
  site.routes['/enter'] = (_, response) =>
    response.writeHead(200, { 'set-cookie': 'id=7; HttpOnly; SameSite=Strict', 'content-type': 'text/html' }).end('In');
  site.routes['/echo'] = async (request, response) => {
    const { cookie, 'content-type': type, 'x-mark': mark } = request.headers;
    response.end(JSON.stringify([request.method, cookie, type, mark, await bodyOf(request)]));
  };
  site.routes['/bytes'] = (_, response) =>
    response.writeHead(200, { 'content-type': 'image/png' }).end(Buffer.from([0, 255, 13, 10]));
  site.routes['/refuses'] = (_, response) =>
    response.writeHead(422, { 'content-type': 'application/json' }).end('{"error":"too late"}');
  site.routes['/login'] = '<input type="password">';
  site.routes['/to'] = (request, response) => response.writeHead(302, { location: request.url.split('?')[1] }).end();
  await browser.ok(`open ${site.url}/enter`);
  assert.equal(
    await browser.ok(`fetch echo -X put -H 'X-Mark: 1' -d '{"a":"é"}'`),
    JSON.stringify(['PUT', 'id=7', 'application/json', '1', '{"a":"é"}']),
  );
  await browser.ok(`fetch '/to?${site.otherUrl}/bytes' -o ./bytes.png`);
  assert.deepEqual([...(await readFile(at('bytes.png')))], [0, 255, 13, 10]);
  assert.match(
    await browser.ok(`seq 2 | xargs -P 2 'fetch "/echo?{}" --data="$(echo @./bytes.png | cat)"'`),
    /"@\.\/bytes\.png"/,
  );
  await browser.fails('fetch /bytes', /-o \.\/FILE/);
  await browser.fails('fetch /refuses -d a=1 -o ./refused', /HTTP 422\n.*too late/);
  assert.ok(!existsSync(at('refused')));
  for (const origin of [site.url, site.otherUrl]) await browser.fails(`fetch '/to?${origin}/login'`, /sign-in page/);
  await browser.fails('fetch /echo', /not allowed/, '--read-only');
  const before = site.requestCount('/echo');
  await browser.fails(`fetch ${site.otherUrl}/echo`, /outside --domains/, '--domains', 'localhost');
  await browser.fails(`fetch '/to?${site.otherUrl}/echo'`, /could not be fetched/, '--domains', 'localhost');
  assert.equal(site.requestCount('/echo'), before);
});

test('xargs -P works in several tabs at once, prints in order, and leaves none behind', async () => {
  const held = [];
  // No page comes until three have been asked for, and then the last comes first.
  site.routes['/detail'] = (request, response) => {
    const number = request.url.split('?')[1];
    held.push(() =>
      response.writeHead(number === '4' ? 404 : 200, { 'content-type': 'text/html' }).end(`<h1>Item ${number}</h1>`),
    );
    if (held.length === 3) for (const answer of held.splice(0).reverse()) answer();
  };
  await browser.ok(`open ${site.page('<button>Go</button>')}`);
  const before = await browser.ok('tabs');
  const { status, stdout, stderr } = await browser.sh(`seq 6 | xargs -P 3 'navigate "/detail?{}" && text heading'`);
  assert.deepEqual([status, stdout], [123, 'Item 1\nItem 2\nItem 3\nItem 5\nItem 6\n']);
  assert.match(stderr, /HTTP 404\n.*for 4\n/);
  assert.equal(await browser.ok('tabs'), before);
  await browser.fails('seq 2 | xargs -P 2 "click Go && echo"', /begin with `navigate URL`/);
  assert.equal(await browser.ok(`echo '$(pwd); pwd' | xargs -P 2 'echo {}'`), '$(pwd); pwd');
});
