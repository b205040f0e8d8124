// The engine's calls to Chrome that take the keyboard from a panel. They are made so that it goes back.

import { LOAN_MS, borrowKeyboard, expectLoss, holder } from './keeper.js';
import { afterVisit } from './pages.js';
import { panels } from './panels.js';
import { watch } from './tabs.js';
import { atMost, nextEvent } from './waiting.js';

/** @typedef {(args: any[]) => Promise<any>} Call */
/** @typedef {{ params: any, send: () => Promise<unknown> }} Input */

/** A new tab is shown once its page can catch keys, or after this long. */
const COMMIT_MS = 1000;

/**
 * The input that the engine is sending in one go, by tab.
 * @type {Map<number, Input[]>}
 */
const batches = new Map();

/**
 * @param {string} name such as `tabs.create`
 * @param {any[]} args
 * @param {Call} call
 */
export function callKeepingKeyboard(name, args, call) {
  if (panels.size === 0) return call(args);
  const [first, second] = args;
  switch (name) {
    case 'debugger.attach':
    case 'debugger.detach':
      return atMost(LOAN_MS, afterVisit()).then(() => call(args));
    case 'debugger.sendCommand':
      if (second.startsWith('Input.')) return queueInput(args, call);
      watch(first.tabId);
      break;
    case 'tabs.create':
      if (first.active !== false && holder()) return openTab(first, call);
      break;
    case 'tabs.update':
      watch(first);
      if (second.active && holder()) return showTab(first, () => call(args));
      break;
    case 'tabs.remove':
    case 'tabs.reload':
      [first].flat().forEach(watch);
      break;
    case 'windows.create':
      // A popup is a question for the person, and must come to the front.
      if (first.type !== 'popup' && holder()) return call([{ ...first, focused: false }]);
  }
  return call(args);
}

/**
 * Batches take turns, so that a tab never catches the engine's keys as if they were the person's.
 * @param {any[]} args
 * @param {Call} call
 */
function queueInput(args, call) {
  const [{ tabId }, , params] = args;
  const { promise, resolve } = Promise.withResolvers();
  if (!batches.has(tabId)) {
    const [tab, batch] = [watch(tabId), /** @type {Input[]} */ ([])];
    batches.set(tabId, batch);
    queueMicrotask(() => batches.delete(tabId));
    tab.input = atMost(LOAN_MS * 2, tab.input).then(() => sendBatch(tabId, batch));
  }
  const send = () => {
    const [sentAt, answered] = [Date.now(), call(args)];
    if (params.type === 'mousePressed') watch(tabId).notePress(answered, sentAt);
    resolve(answered);
    return answered;
  };
  batches.get(tabId)?.push({ params, send });
  return promise;
}

/**
 * @param {number} tabId
 * @param {Input[]} batch
 */
async function sendBatch(tabId, batch) {
  const send = () => Promise.allSettled(batch.map((input) => input.send()));
  const presses = batch.some(({ params }) => params.type === 'mousePressed');
  // Tab leaves a page by its last control.
  const mayLeave = batch.some(({ params }) => params.key === 'Tab');
  const tab = presses || mayLeave ? await chrome.tabs.get(tabId).catch(() => {}) : undefined;
  if (tab?.active && presses) {
    return borrowKeyboard(tabId, () => {
      expectOtherWindow(tab);
      return send();
    });
  }
  if (tab?.active) expectLoss();
  await send();
}

/**
 * The window manager activates a window in its own time.
 * @param {chrome.tabs.Tab} tab
 */
function expectOtherWindow(tab) {
  if (tab.windowId !== holder()?.windowId) expectLoss();
}

/**
 * @param {chrome.tabs.CreateProperties} options
 * @param {Call} call
 */
async function openTab(options, call) {
  /** @type {chrome.tabs.Tab} */
  const tab = await call([{ ...options, active: false }]);
  const tabId = tab.id ?? chrome.tabs.TAB_ID_NONE;
  const arrival = nextEvent(chrome.tabs.onUpdated, (id, _, now) => id === tabId && Boolean(now.url));
  const now = await chrome.tabs.get(tabId).catch(() => {});
  if (now && !now.url) await atMost(COMMIT_MS, arrival.happened);
  arrival.stop();
  watch(tabId);
  // Chrome closes a new tab whose address is a download.
  return showTab(tabId, () => chrome.tabs.update(tabId, { active: true })).catch(() => tab);
}

/**
 * @param {number} tabId
 * @param {() => Promise<unknown>} activate
 */
async function showTab(tabId, activate) {
  const tab = await chrome.tabs.get(tabId);
  const { promise, resolve } = Promise.withResolvers();
  const work = () => {
    expectOtherWindow(tab);
    resolve(activate());
    return promise.catch(() => {});
  };
  const state = watch(tabId);
  state.input = atMost(LOAN_MS * 2, state.input).then(() => borrowKeyboard(tabId, work));
  return promise;
}
