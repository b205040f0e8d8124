// What the probe keeps in a page. Its isolated world shares the page's heap, so its share is what that heap gains.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { connect } from 'puppeteer-core';
import { withTool } from './lineup.js';
import { MB } from './rig.js';
import { BUTTON } from './site.js';
import { isWhole, pressCounter } from './speed.js';

const CLICKS = 200;

/** Attaches to nothing by itself, since Puppeteer's own scripts and domains would add to the heap. */
async function connectTo(home) {
  const [port] = (await readFile(join(home, 'profile/DevToolsActivePort'), 'utf8')).split('\n');
  return connect({ browserURL: `http://127.0.0.1:${port}`, targetFilter: (target) => target.type() === 'browser' });
}

async function sessionAt(browser, url) {
  const root = await browser.target().createCDPSession();
  const { targetInfos } = await root.send('Target.getTargets');
  return root.connection().createSession(targetInfos.find((info) => info.type === 'page' && info.url === url));
}

/** Scripts' objects, their buffers and outside strings, and the DOM's own heap, where observers and wrappers live. */
async function heapMb(session) {
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize, embedderHeapUsedSize } = await session.send('Runtime.getHeapUsage');
  return { scripts: (usedSize + backingStorageSize) / MB, dom: embedderHeapUsedSize / MB };
}

async function hasProbe(session) {
  const worlds = [];
  const note = ({ context }) => worlds.push(context.id);
  session.on('Runtime.executionContextCreated', note);
  await session.send('Runtime.enable');
  const ask = (contextId) => session.send('Runtime.evaluate', { contextId, expression: "'domshellProbe' in self" });
  const answers = await Promise.all(worlds.map(ask));
  await session.send('Runtime.disable');
  session.off('Runtime.executionContextCreated', note);
  return answers.some(({ result }) => result.value);
}

async function measure(tool, session) {
  assert.ok(!(await hasProbe(session)), 'the probe came before the first snapshot');
  const bare = await heapMb(session);
  async function gain() {
    const { scripts, dom } = await heapMb(session);
    return `${(scripts - bare.scripts).toFixed(1)} MB of JavaScript, ${(dom - bare.dom).toFixed(1)} MB of DOM`;
  }
  const snapshot = await tool.snapshot();
  isWhole(snapshot);
  assert.ok(await hasProbe(session), 'the probe is not in the page that is measured');
  const rows = { 'Probe memory in wikipedia-2 after the first snapshot': await gain() };
  const [click] = tool.clickForms(snapshot, BUTTON);
  const tellsPress = pressCounter();
  for (let count = 1; count <= CLICKS; count++) {
    tellsPress(await click());
    if (count === 1 || count % 100 === 0) rows[`Probe memory after click ${count}`] = await gain();
  }
  return rows;
}

export function measurePageMemory(site) {
  async function connected(tool, { home }) {
    const url = site.saved('wikipedia-2');
    await site.loadUnseen(tool, url);
    const browser = await connectTo(home);
    try {
      return await measure(tool, await sessionAt(browser, url));
    } finally {
      await browser.disconnect();
    }
  }
  return withTool('domshell', connected, ['--remote-debugging-port=0']);
}
