// domshell alone: how long the first command takes after Chrome has stopped the service worker.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../support/browser.js';
import { OwnBrowser } from '../support/own-browser.js';
import { wasmModules } from '../support/wasm.js';
import { median, ROUNDS } from './rig.js';
import { printTable } from './table.js';

/** For the old worker and its native host to end before the clock starts. */
const REST_MS = 1000;
const PAGE = '<title>Wake</title><button>Bench</button>';
const COMMANDS = { pwd: /tabs/, ls: /bench_btn/ };

/** Runs in a page of the extension. It does what the panel does, and connecting wakes the worker. */
function timeCommand(source) {
  const start = performance.now();
  const port = chrome.runtime.connect({ name: 'client' });
  const send = (message) => port.postMessage(JSON.stringify(message));
  send({ type: 'hello', protocol: 1, kind: 'panel', name: 'bench', grant: { navigate: true }, window: null });
  send({ type: 'run', id: 1, input: { script: { source, args: [] } }, lane: { session: 'wake' } });
  let output = '';
  return new Promise((resolve, reject) => {
    port.onDisconnect.addListener(() => reject(new Error('the engine hung up')));
    port.onMessage.addListener((text) => {
      const message = JSON.parse(text);
      if (message.type === 'output') output += message.text;
      if (message.type !== 'done') return;
      resolve({ ms: performance.now() - start, output });
      port.disconnect();
    });
  });
}

/** Works without Puppeteer's own attaching, which would hold up each new worker. */
async function openExtensionPage(browser) {
  const connection = (await (await browser.puppeteer()).target().createCDPSession()).connection();
  await connection.send('Target.setAutoAttach', { autoAttach: false, waitForDebuggerOnStart: false, flatten: true });
  const findWorker = async () => {
    const { targetInfos } = await connection.send('Target.getTargets');
    return targetInfos.find(({ type, url }) => type === 'service_worker' && url.endsWith('/worker.js'));
  };
  const worker = await eventually(findWorker);
  // Unlike the panel, this page does not wake the worker by itself.
  const url = new URL('manifest.json', worker.url).href;
  const { targetId } = await connection.send('Target.createTarget', { url });
  const page = connection.session(
    (await connection.send('Target.attachToTarget', { targetId, flatten: true })).sessionId,
  );
  const evaluate = async (expression) => {
    const answer = await page.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
    assert.equal(answer.exceptionDetails, undefined);
    return answer.result.value;
  };
  await eventually(() => evaluate('chrome.runtime.id'));
  let status;
  page.on('ServiceWorker.workerVersionUpdated', ({ versions }) => {
    status = versions.find(({ scriptURL }) => scriptURL === worker.url)?.runningStatus ?? status;
  });
  await page.send('ServiceWorker.enable');
  return {
    time: (line) => evaluate(`(${timeCommand})(${JSON.stringify(line)})`),
    /** An alarm may bring the worker back during the rest, and then it is stopped again. */
    stopWorker: () =>
      eventually(async () => {
        await page.send('ServiceWorker.stopAllWorkers');
        await sleep(REST_MS);
        return status === 'stopped';
      }),
  };
}

/** Starts Chromium as a user does, since `domshell launch` would wake the worker itself. */
export async function wake(site) {
  const browser = new OwnBrowser();
  try {
    await browser.launch();
    const page = await openExtensionPage(browser);
    await page.time(`open ${site.page(PAGE)}`);
    const rows = {};
    for (const [line, expected] of Object.entries(COMMANDS)) {
      const time = async () => {
        const { ms, output } = await page.time(line);
        assert.match(output, expected);
        return ms;
      };
      const [first, next] = [[], []];
      for (let round = 0; round < ROUNDS; round++) {
        await page.stopWorker();
        first.push(await time());
        await sleep(REST_MS);
        next.push(await time());
      }
      rows[`\`${line}\`, waking the worker`] = `${median(first).toFixed(0)} ms`;
      rows[`\`${line}\`, once awake`] = `${median(next).toFixed(0)} ms`;
    }
    for (const [name, { length }] of Object.entries(await wasmModules(browser)))
      rows[name] = `${(length / 1e6).toFixed(2)} MB`;
    printTable('domshell alone', [''], Object.entries(rows));
  } finally {
    await browser.dispose();
  }
}
