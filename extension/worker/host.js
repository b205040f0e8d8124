// Keeps the port to the native host open, which in turn keeps the worker alive.

import { leaseEngine, whenReady } from './engine.js';

const HOST_NAME = 'dev.domshell.host';
const FIRST_RETRY_MS = 50;
/** A host that lasted this long was working, so it is worth starting again at once. */
const STEADY_MS = 2000;
/** Past this the alarm takes over, so that a browser with no host installed can let the worker sleep. */
const LAST_RETRY_MS = 4000;

let connected = false;
let retryMs = FIRST_RETRY_MS;

export function keepHostConnected() {
  chrome.runtime.onStartup.addListener(connect);
  chrome.alarms.onAlarm.addListener(connect);
  // A stopped worker returns only on an event.
  void chrome.alarms.create('host', { periodInMinutes: 0.5 });
  connect();
}

function connect() {
  if (connected) return;
  connected = true;
  const since = Date.now();
  const port = chrome.runtime.connectNative(HOST_NAME);
  let bridge = bridgeTo(port);
  /** @type {Set<number>} */
  const clients = new Set();
  const lease = leaseEngine((refusal) => {
    for (const client of clients) {
      port.postMessage({ type: 'part', client, text: refusal, last: true });
      port.postMessage({ type: 'closed', client });
    }
    clients.clear();
    bridge = bridgeTo(port);
  });
  port.onMessage.addListener((frame) => {
    if (frame.type === 'part') clients.add(frame.client);
    if (frame.type === 'closed') clients.delete(frame.client);
    bridge.receive(frame);
  });
  port.onDisconnect.addListener(() => {
    const isMissing = /not found|forbidden/i.test(chrome.runtime.lastError?.message ?? '');
    connected = false;
    lease.end();
    bridge.free();
    retryMs = Date.now() - since > STEADY_MS ? FIRST_RETRY_MS : retryMs * 2;
    if (!isMissing && retryMs <= LAST_RETRY_MS) setTimeout(connect, retryMs);
  });
}

/**
 * The bridge of the engine that runs now, which may still be starting.
 * @param {chrome.runtime.Port} port
 */
function bridgeTo(port) {
  /** @type {import('wasm/engine').HostBridge} */
  let bridge;
  whenReady((engine) => (bridge = engine.connectHost((/** @type {unknown} */ frame) => port.postMessage(frame))));
  return {
    receive: (/** @type {unknown} */ frame) => whenReady(() => bridge.receive(frame)),
    free: () => whenReady(() => bridge.free()),
  };
}
