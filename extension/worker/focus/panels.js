// The open side panels, as holders of the keyboard. www/terminal/keyboard.js is the other end.

import { atMost } from './waiting.js';

/** @import { CaughtKey } from './sentry.js' */

/** A panel may be too busy drawing to answer. */
const ANSWER_MS = 1000;
/** The debugger stays on a panel this long, so that what follows an action finds it ready. */
const LINGER_MS = 2000;

/** @type {Set<Panel>} */
export const panels = new Set();

export class Panel {
  /** @type {number} */
  windowId = chrome.windows.WINDOW_ID_NONE;
  isFocused = false;
  /** When it last gained the keyboard, lost it, was clicked by the person, and was given it back by us. */
  times = { gained: 0, lost: 0, clicked: 0, returned: 0 };
  #port;
  /** @type {Map<number, (isFocused: boolean) => void>} */
  #asked = new Map();
  #lastQuestion = 0;
  /** @type {Promise<chrome.debugger.Debuggee | undefined> | undefined} */
  #session;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #linger;

  /**
   * @param {chrome.runtime.Port} port
   * @param {{ onLoss: (panel: Panel) => void, onExpectedLoss: () => void, onLeft: () => void }} listeners
   */
  constructor(port, { onLoss, onExpectedLoss, onLeft }) {
    this.#port = port;
    panels.add(this);
    port.onDisconnect.addListener(() => panels.delete(this));
    port.onMessage.addListener((text) => {
      // An empty message only keeps the worker awake.
      if (!text) return;
      const { windowId, isFocused, times, answers, expectsLoss, isLeft, isNew } = JSON.parse(text);
      const hasLost = this.isFocused && !isFocused;
      Object.assign(this, { windowId, isFocused, times: { ...this.times, ...times } });
      this.#asked.get(answers)?.(isFocused);
      if (expectsLoss) onExpectedLoss();
      if (isLeft) onLeft();
      if (hasLost) onLoss(this);
      if (isNew) void this.#takeFirstKeyboard();
    });
  }

  /** Says that the keyboard is about to be taken. False if the panel does not have it after all. */
  lend() {
    return this.#ask({ type: 'lend' });
  }

  /**
   * Ends a loan, and waits until the panel has noticed that the keyboard is back.
   * @param {CaughtKey[]} keys What was typed meanwhile.
   */
  endLoan(keys) {
    return this.#ask({ type: 'end_loan', keys });
  }

  get isAttached() {
    return this.#session !== undefined;
  }

  /** Gets `takeKeyboard` ready to work at once. */
  attach() {
    clearTimeout(this.#linger);
    this.#linger = setTimeout(() => this.#detach(), LINGER_MS);
    return (this.#session ??= attachToPanel(this.windowId));
  }

  /**
   * Neither `window.focus()` nor `sidePanel.open()` moves the keyboard to an open panel. Only the debugger does.
   * @param {() => boolean} isStillWanted
   */
  async takeKeyboard(isStillWanted) {
    const target = await this.attach();
    if (!target || !panels.has(this) || !isStillWanted()) return;
    this.#port.postMessage(JSON.stringify({ type: 'returning' }));
    // A press that comes before Chrome has answered may be overridden too.
    this.times.returned = Infinity;
    await chrome.debugger.sendCommand(target, 'Page.bringToFront').catch(() => this.#detach());
    this.times.returned = Date.now();
  }

  async #takeFirstKeyboard() {
    const window = await chrome.windows.get(this.windowId).catch(() => {});
    if (window?.focused) await this.takeKeyboard(() => true);
  }

  #detach() {
    void this.#session?.then((target) => target && chrome.debugger.detach(target)).catch(() => {});
    this.#session = undefined;
  }

  /** @param {object} message */
  async #ask(message) {
    if (!panels.has(this)) return false;
    const id = ++this.#lastQuestion;
    /** @type {Promise<boolean>} */
    const answer = new Promise((resolve) => this.#asked.set(id, resolve));
    this.#port.postMessage(JSON.stringify({ ...message, id }));
    const isFocused = await atMost(ANSWER_MS, answer);
    this.#asked.delete(id);
    return isFocused ?? this.isFocused;
  }
}

/**
 * Chrome's list of targets does not say which window a panel is in, so each is asked.
 * @param {number} windowId
 */
async function attachToPanel(windowId) {
  const address = chrome.runtime.getURL('panel.html');
  const candidates = (await chrome.debugger.getTargets()).filter(({ url, tabId }) => url === address && !tabId);
  const question = { expression: 'chrome.windows.getCurrent()', awaitPromise: true, returnByValue: true };
  for (const { id } of candidates) {
    const target = { targetId: id };
    // This fails where a session is there already, as one left by an earlier worker. That one serves too.
    const isNew = await chrome.debugger.attach(target, '1.3').then(
      () => true,
      () => false,
    );
    if (candidates.length === 1) return target;
    /** @type {any} */
    const answer = await chrome.debugger.sendCommand(target, 'Runtime.evaluate', question).catch(() => {});
    if (answer?.result.value?.id === windowId) return target;
    if (isNew) await chrome.debugger.detach(target).catch(() => {});
  }
}
