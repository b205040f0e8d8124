// What the engine cannot do from wasm. src/web/src/platform.rs declares these.

import { callKeepingKeyboard } from './focus/calls.js';

/**
 * @param {string} name such as `storage.local.get`
 * @param {unknown[]} args
 */
export async function callChrome(name, args) {
  const path = name.split('.');
  const method = path.pop() ?? '';
  const api = path.reduce((/** @type {any} */ outer, key) => outer[key], chrome);
  return callKeepingKeyboard(name, args, async (args) => api[method](...args));
}

/**
 * @param {number} tabId
 * @param {number} frameId
 * @param {string} method
 * @param {string} argsJson
 */
export async function callProbe(tabId, frameId, method, argsJson) {
  const where = { target: { tabId, frameIds: [frameId] }, injectImmediately: true };
  const call = async () => {
    const [answer] = await chrome.scripting.executeScript({ ...where, func: askProbe, args: [method, argsJson] });
    return answer?.result;
  };
  const answer = await call();
  if (answer !== false) return answer;
  await chrome.scripting.executeScript({ ...where, files: ['probe.js'] });
  return call();
}

/**
 * Runs in the frame. False means that the probe is not there, and so that nothing was done.
 * @param {string} method
 * @param {string} argsJson
 */
function askProbe(method, argsJson) {
  // An element with this id would show through as a global.
  return typeof globalThis.domshellProbe === 'function' && globalThis.domshellProbe(method, argsJson);
}

export const isHeadless = () => navigator.userAgent.includes('HeadlessChrome');

export async function probeSource() {
  return (await fetch('probe.js')).text();
}

/** Waits behind the tasks that are queued already. A timer would add 4 ms. */
export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).then(() => port1.close());
}
