// The local agent against a scripted model, judged by what that model and the site receive.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, useBrowser } from '../support/browser.js';
import { connectStdio } from '../support/mcp.js';
import { NO_MAX_TOKENS, NO_TEMPERATURE, rateLimited, refuses, serveModel } from '../support/model.js';

const { browser, site } = useBrowser({
  routes: {
    '/shop': '<title>Shop</title><p>Tea costs 4 euros</p><form action=/order><input name=item aria-label=Item></form>',
    '/order': '<title>Ordered</title><h1>Thank you</h1>',
    '/join': `<title>Join</title><form action=/joined><p>Email <input name=email></p>
      <p><input type=checkbox name=terms> I agree</p><button>Save</button></form>`,
    '/long': `<title>Long</title>${'<p>many words in a row</p>'.repeat(2000)}`,
  },
});

const says = (content) => ({ content });
const calls = (name, args) => ({ tool_calls: [{ id: 'c1', function: { name, arguments: JSON.stringify(args) } }] });
const runs = (command) => calls('domshell_execute', { command });
const lastTold = (request) => request.messages.at(-1).content;
const orders = () => site.requestCount('/order');
const noLaneIsLeft = () => eventually(async () => !(await browser.ok('groups')).includes('local agent'));

/** Serves a model, as `serveModel` does, and gives a way to run the agent on it. */
async function model(t, script, options) {
  const { asked, server } = await serveModel(script, options);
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

test('after a failed call, the rest of its reply is not run', async (t) => {
  const before = orders();
  const both = { tool_calls: ['fill Amount 3', 'press Enter'].flatMap((line) => runs(line).tool_calls) };
  const { agent, asked } = await model(t, [runs('fill Item tea'), both, says('No amount.')]);
  await agent(['--allow-write', '--url', `${site.url}/shop`]);
  assert.match(lastTold(asked[2]), /^Not run/);
  assert.equal(orders(), before);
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

test('it sees its first page, acts by the words on it, and is shown the screen after a miss', async (t) => {
  const script = ['click Register', 'fill Email ann@a.test', "check 'I agree'", 'click Save', 'Joined.'];
  const { agent, asked } = await model(t, script.map(says));
  let sent;
  site.routes['/joined'] = (request, response) => {
    sent = request.url;
    response.end('Welcome');
  };
  const { stdout, stderr } = await agent(['--allow-write', '--url', `${site.url}/join`], ['--json']);
  assert.match(stdout, /Joined\./, stderr);
  assert.match(asked[0].messages[0].content, /click Send/);
  assert.match(lastTold(asked[0]), /textbox "Email".*button "Save"/s);
  assert.match(lastTold(asked[1]), /^Result:\nError: .*Register.*button "Save"/s);
  assert.equal(sent, '/joined?email=ann%40a.test&terms=on');
  assert.match(lastTold(asked[4]), /^Result:\n✓.*Welcome/s);
});

/** Takes six steps with long results. Like a real model, it is lost without its task. */
function reader() {
  let step = 0;
  return (request) => {
    if (!JSON.stringify(request).includes('the task')) return says('How can I help?');
    return ++step > 6 ? says('Read.') : runs(`echo step ${step}; text`);
  };
}

test('the task outlives a server that silently drops the oldest messages', async (t) => {
  const { agent, asked } = await model(t, reader(), { ollama: '0.11.4', context: 7000 });
  assert.equal((await agent(['--url', `${site.url}/long`])).stdout, 'Read.\n');
  assert.doesNotMatch(JSON.stringify(asked.at(-1)), /This page is open|step 1/);
});

test('an Ollama that can refuse a long prompt is told to, so the model still knows what it did', async (t) => {
  const { agent, asked, server } = await model(t, reader(), { ollama: '0.24.0', context: 7000 });
  const { stdout, stderr } = await agent(['--url', `${site.url}/long`]);
  assert.equal(stdout, 'Read.\n', stderr);
  assert.match(stderr, /context is full/);
  assert.match(JSON.stringify(asked.at(-1)), /step 1.*step 2.*step 3.*step 4.*step 5.*step 6/);
  assert.equal(server.requestCount('/v1/chat/completions'), 0);
});

test('settings that a reasoning model refuses are given up, once', async (t) => {
  const replies = [runs('pwd'), says('Done.')];
  const { agent, asked } = await model(t, (request) => {
    if ('max_tokens' in request) return NO_MAX_TOKENS;
    return 'temperature' in request ? NO_TEMPERATURE : replies.shift();
  });
  assert.deepEqual([(await agent()).stdout, asked.length], ['Done.\n', 4]);
  assert.ok(asked[3].max_completion_tokens > asked[0].max_tokens);
  const stubborn = await model(t, () => NO_TEMPERATURE);
  assert.match((await stubborn.agent()).stderr, /HTTP 400.*temperature/);
  assert.equal(stubborn.asked.length, 2);
});

test('a reply that was cut off is neither run nor taken for the answer', async (t) => {
  const cutOff = (content) => ({ content, isCutOff: true });
  const thinker = await model(t, [cutOff('<think>First I'), says('Done.')]);
  assert.equal((await thinker.agent()).stdout, 'Done.\n');
  assert.ok(thinker.asked[1].max_tokens > thinker.asked[0].max_tokens);
  const { status, stderr } = await (await model(t, [cutOff('$ echo 10')])).agent();
  assert.equal(status, 1);
  assert.match(stderr, /ran out of tokens/);
  assert.doesNotMatch(stderr, /\[1\]/);
});

test('a busy server is asked again when it says, and no step runs twice', async (t) => {
  const before = orders();
  const { agent, asked } = await model(t, [
    runs(`open ${site.url}/order`),
    rateLimited('2'),
    refuses(503, 'Loading model'),
    { status: 502, body: '<h1>Bad Gateway</h1>', headers: { 'retry-after': '0' } },
    says('Done.'),
  ]);
  const { stdout, stderr } = await agent();
  assert.equal(stdout, 'Done.\n', stderr);
  assert.match(stderr, /HTTP 429; trying again in 2 s.*HTTP 503; trying again in 2 s.*HTTP 502/s);
  assert.ok(asked[2].at - asked[1].at > 1900 && asked[3].at - asked[2].at > 1900);
  assert.deepEqual(asked[4].messages, asked[1].messages);
  assert.equal(orders(), before + 1);
});

test('retries end, and are not made where they cannot help', async (t) => {
  const cases = [
    [{ ...refuses(500, 'The server had an error'), headers: { 'retry-after': '0' } }, 6, /HTTP 500.*had an error/],
    [rateLimited('3600'), 1, /a wait of 3600 s/],
    [rateLimited(new Date(Date.now() + 7_200_000).toUTCString()), 1, /a wait of 7\d{3} s/],
    [refuses(429, 'You exceeded your current quota', { code: 'insufficient_quota' }), 1, /no credit/],
    [refuses(401, 'Incorrect API key provided'), 1, /--api-key/],
    [{ status: 200, body: '{"choices": [{"message": 7}]}' }, 1, /OpenAI-compatible/],
  ];
  for (const [refusal, tries, cause] of cases) {
    const { agent, asked } = await model(t, () => refusal);
    const { status, stderr } = await agent();
    assert.deepEqual([status, asked.length], [1, tries], stderr);
    assert.match(stderr, cause);
  }
});

test('Ctrl-C ends the wait for a busy server', async (t) => {
  const { agent, asked } = await model(t, () => rateLimited('3'));
  const running = agent();
  running.child.stderr.on('data', (text) => text.includes('trying again') && running.child.kill('SIGINT'));
  assert.equal((await running).status, 130);
  await noLaneIsLeft();
  await sleep(3500);
  assert.equal(asked.length, 1);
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
