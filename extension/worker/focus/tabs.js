// The tabs that commands work in while a panel is open, and whose hand pressed the mouse in them.

import { postSentries } from './sentry.js';

/** What a page does this long after the last command is its own affair. */
const WATCH_MS = 30_000;
/** The clocks of two processes, each rounded. */
const CLOCK_SLACK_MS = 5;
/** A busy page reports a press late. */
const REMEMBERED_PRESSES = 20;

/** @type {Map<number, WatchedTab>} */
const tabs = new Map();

class WatchedTab {
  usedAt = 0;
  /** Settles when the input that was sent so far is done with. */
  input = Promise.resolve();
  /** @type {{ from: number, to: number }[]} */
  #ownPresses = [];

  /**
   * A page cannot tell the debugger's press from the person's, so ours are counted.
   * @param {Promise<unknown>} answered
   * @param {number} from
   */
  notePress(answered, from) {
    const press = { from, to: Infinity };
    this.#ownPresses = [...this.#ownPresses.slice(-REMEMBERED_PRESSES), press];
    const end = () => (press.to = Date.now());
    answered.then(end, end);
  }

  /**
   * Whether a press that the page reports is one of ours. Each of those accounts for one.
   * @param {number} at
   */
  claimPress(at) {
    const index = this.#ownPresses.findIndex(
      ({ from, to }) => from - CLOCK_SLACK_MS <= at && at <= to + CLOCK_SLACK_MS,
    );
    return index >= 0 && this.#ownPresses.splice(index, 1).length > 0;
  }
}

/** @param {number | undefined} tabId */
export function watched(tabId) {
  const tab = tabs.get(tabId ?? chrome.tabs.TAB_ID_NONE);
  return tab && Date.now() - tab.usedAt < WATCH_MS ? tab : undefined;
}

/** @param {number} tabId */
export function watch(tabId) {
  if (!watched(tabId)) void postSentries({ tabId, allFrames: true });
  const tab = tabs.get(tabId) ?? new WatchedTab();
  tabs.set(tabId, tab);
  tab.usedAt = Date.now();
  return tab;
}

/** @param {number} tabId */
export function forget(tabId) {
  tabs.delete(tabId);
}
