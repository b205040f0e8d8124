// Connects the extension's own pages, such as the side panel, to the engine, and a probe that attends to the person.

import { leaseEngine, whenReady } from './engine.js';

export function servePages() {
  chrome.runtime.onConnect.addListener((port) => {
    if (port.name === 'reports') return passOnReports(port);
    // A content script has the extension's id too, but the origin of the page that it runs in.
    if (port.sender?.origin !== location.origin) return port.disconnect();
    if (port.name === 'client') serve(port, 'connectPage');
    if (port.name === 'oversight') serve(port, 'connectOverseer');
  });
}

/**
 * @param {chrome.runtime.Port} port
 * @param {'connectPage' | 'connectOverseer'} connect
 */
function serve(port, connect) {
  /** @type {{ receive(text: string): void, free(): void } | undefined} */
  let connection;
  const lease = leaseEngine((refusal) => {
    if (connect === 'connectPage') port.postMessage(refusal);
    end();
  });
  const end = () => {
    port.disconnect();
    lease.end();
    lease.use(() => {
      connection?.free();
      connection = undefined;
    });
  };
  lease.use((engine) => (connection = engine[connect]((/** @type {string} */ text) => port.postMessage(text), end)));
  // An empty message only keeps the worker awake.
  port.onMessage.addListener((text) => text && lease.use(() => connection?.receive(String(text))));
  port.onDisconnect.addListener(end);
}

/** The engine listens only for a tab that it has asked about. @param {chrome.runtime.Port} port */
function passOnReports(port) {
  const from = { tabId: port.sender?.tab?.id, frameId: port.sender?.frameId };
  port.onMessage.addListener((text) => whenReady((engine) => engine.handleEvent('probe.onReport', [from, text])));
  // Chrome logs an error that nobody has read, when the page goes into its cache.
  port.onDisconnect.addListener(() => void chrome.runtime.lastError);
}
