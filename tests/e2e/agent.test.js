// The local agent against a scripted model, judged by what that model and the site receive.

import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { eventually, useBrowser } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';
import { serve } from '../support/server.js';

const { browser, site } = useBrowser({
  routes: {
    '/shop': '<title>Shop</title><p>Tea costs 4 euros</p><form action=/order><input name=item aria-label=Item></form>',
    '/order': '<title>Ordered</title><h1>Thank you</h1>',
    '/long': `<title>Long</title>${'<p>many words in a row</p>'.repeat(2000)}`,
  },
});

const says = (content) => ({ content });
const calls = (name, args) => ({ tool_calls: [{ id: 'c1', function: { name, arguments: JSON.stringify(args) } }] });
const runs = (command) => calls('domshell_execute', { command });
const refuses = (status, message) => ({ status, error: { message } });
const lastTold = (request) => request.messages.at(-1).content;
const orders = () => site.requestCount('/order');
const noLaneIsLeft = () => eventually(async () => !(await browser.ok('groups')).includes('local agent'));

/** Serves a model whose replies are `script`: a list, or a function of the request. Without a reply it stays silent. */
async function model(t, script) {
  const asked = [];
  const routes = {
    '/v1/models': (_, response) => response.end(JSON.stringify({ data: [{ id: 'Large-8B' }, { id: 'Small-1B' }] })),
    '/v1/chat/completions': async (request, response) => {
      const body = await json(request);
      asked.push(body);
      response.on('close', () => (body.isClosed = true));
      const message = Array.isArray(script) ? script[asked.length - 1] : script(body);
      if (!message) return;
      response.writeHead(message.status ?? 200);
      response.end(JSON.stringify(message.error ? message : { choices: [{ message }] }));
    },
  };
  const server = await serve(routes);
  t.after(server.close);
  const agent = (args = [], flags = []) =>
    browser.call([...flags, 'agent', '--endpoint', server.otherUrl, ...args, 'the task']);
  return { agent, asked, server };
}

test('it reads, acts and answers, showing each step', async (t) => {
  const before = orders();
  const { agent, asked } = await model(t, [
    calls('domshell_open', { url: `${site.url}/shop` }),
    says('<tool_call>{"name": "fill", "arguments": {"target": "item_input", "text": "tea"}}</tool_call>'),
    says('$ press Enter'),
    says('<think>Done.</think>Ordered tea.'),
  ]);
  const { status, stdout, stderr } = await agent(['--allow-write', '--model', 'small']);
  assert.deepEqual([status, stdout], [0, 'Ordered tea.\n'], stderr);
  assert.match(stderr, /\[1\] open .*\[2\] fill item_input tea.*\[3\] press Enter/s);
  assert.equal(orders(), before + 1);
  assert.equal(asked[0].model, 'Small-1B');
  assert.ok(JSON.stringify(asked[0]).length < 2500);
  assert.equal(asked[1].messages.at(-1).tool_call_id, 'c1');
  assert.match(lastTold(asked[1]), /Tea costs 4 euros/);
  assert.match(lastTold(asked[3]), /Thank you/);
  await noLaneIsLeft();
});

test("it stays in its lane, and within its own grant and its caller's", async (t) => {
  const { tab } = JSON.parse(await browser.ok(`open ${site.page('<title>Diary</title>')}`, '--json'));
  const refused = [
    [`text ~/tabs/${tab}`, /no tab|No such/],
    ['group detach', /confined/],
    ["js 'document.forms[0].submit()'", /not allowed/],
    ['cookies', /not allowed/],
    [`open ${site.otherUrl}/shop`, /outside --domains/],
    [`agent --endpoint ${site.url} x`, /cannot start another/],
  ];
  const { agent, asked } = await model(t, [runs('tabs'), ...refused.map(([line]) => runs(line)), says('No.')]);
  await agent(['--url', `${site.url}/shop`, '--mode', 'compact'], ['--allow-all', '--domains', 'localhost']);
  assert.match(lastTold(asked[0]), /Tea costs 4 euros.*the task/s);
  assert.equal(asked[0].tools.length, 1);
  refused.forEach(([line, cause], index) => assert.match(lastTold(asked[index + 2]), cause, line));
  assert.doesNotMatch(JSON.stringify(asked), /Diary/);
  assert.equal(await browser.ok('get title'), 'Diary');
  assert.equal((await agent(['--allow-write'], ['--read-only'])).status, 126);
});

test('a failed step does not make the later ones look failed', async (t) => {
  const { agent, asked } = await model(t, [runs('browse shop'), runs(`open ${site.url}/shop`), says('4 euros')]);
  await agent();
  assert.match(lastTold(asked[1]), /^Error: .*command not found/);
  assert.match(lastTold(asked[2]), /^✓ Opened.*Tea costs 4 euros/s);
});

test('an MCP client cannot choose the endpoint', async (t) => {
  const { server } = await model(t, []);
  const client = await connectStdio(t, browser, ['mcp', '--allow-all']);
  await client.fails(`agent --nexa-endpoint ${server.otherUrl}/v1 --task x`, /cannot choose the endpoint/);
  assert.deepEqual(server.requests, []);
});

test('--dry-run shows the first request and sends nothing', async (t) => {
  const { agent, server } = await model(t, []);
  assert.equal(lastTold(JSON.parse((await agent(['--dry-run'])).stdout)), 'the task');
  assert.deepEqual(server.requests, []);
});

test('a loop is broken, and turns run out', async (t) => {
  const looping = await model(t, () => runs('pwd'));
  const { status, stderr } = await looping.agent();
  assert.deepEqual([status, looping.asked.length], [1, 3]);
  assert.match(stderr, /keeps repeating/);
  assert.match(lastTold(looping.asked[2]), /did this before/);
  const wandering = await model(t, ({ messages }) => runs(`echo ${messages.length}`));
  assert.match((await wandering.agent(['--max-turns', '4'])).stderr, /no answer after 4 turns/);
  assert.equal(wandering.asked.length, 4);
});

test('results are cut, and cut further for a full context', async (t) => {
  const { agent, asked } = await model(t, (request) => {
    if (JSON.stringify(request).length > 3000) return refuses(400, 'request exceeds the available context size');
    return request.messages.length > 2 ? says('Words.') : runs(`open ${site.url}/long && text`);
  });
  assert.equal((await agent()).stdout, 'Words.\n');
  assert.ok(lastTold(asked[1]).length < 2500);
  assert.match(lastTold(asked.at(-1)), /Title: Long.*\[cut/s);
  const tiny = await model(t, () => refuses(400, 'context length exceeded'));
  assert.match((await tiny.agent()).stderr, /context is too small/);
});

test('a server without tool calls is driven by text', async (t) => {
  const { agent } = await model(t, (request) => {
    if (request.tools) return refuses(400, 'this model does not support tools');
    return says(/Tea costs (\d)/.exec(lastTold(request))?.[1] ?? `open ${site.url}/shop`);
  });
  assert.equal((await agent()).stdout, '4\n');
});

test('each fault of the server comes with its fix', async (t) => {
  const { agent, server } = await model(t, [refuses(403, '')]);
  assert.match((await agent(['--model', 'medium'])).stderr, /no model matches "medium".*Large-8B, Small-1B/);
  assert.match((await agent()).stderr, /OLLAMA_ORIGINS=chrome-extension:\/\/[a-p]{32}/);
  server.routes['/v1/models'] = (request) => request.socket.destroy();
  assert.match((await agent()).stderr, /no model server answers.*--endpoint/);
  await noLaneIsLeft();
});

test('Ctrl-C ends the request and the lane', async (t) => {
  const { agent, asked } = await model(t, [runs(`open ${site.url}/shop`)]);
  const running = agent();
  await eventually(() => asked.length === 2);
  running.child.kill('SIGINT');
  assert.equal((await running).status, 130);
  await eventually(() => asked[1].isClosed);
  await noLaneIsLeft();
});

test('--keep leaves its tabs to look at', async (t) => {
  const { agent } = await model(t, [says('Open.')]);
  const lane = /in lane (\d+)/.exec((await agent(['--keep', '--url', `${site.url}/shop`])).stderr)[1];
  assert.equal(await browser.ok('get title', '--session', lane), 'Shop');
});
