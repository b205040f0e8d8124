// The line to the engine. A report leaves before the page hears of the input, so that a navigation cannot lose it.

import { currentPieces } from '../capture/index.js';

/** @typedef {string[]} Moment The frame's capture at one instant. */

/** @type {chrome.runtime.Port | undefined} */
let port;
/** @type {Moment | undefined} */
let lastSent;

export function ring() {
  if (port) return;
  const own = (port = chrome.runtime.connect({ name: 'reports' }));
  lastSent = undefined;
  own.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    if (port === own) port = undefined;
  });
}

export function hangUp() {
  port?.disconnect();
  port = undefined;
}

// Chrome closes the port of a page that it keeps for the Back button, and does not tell the page.
addEventListener('pageshow', (event) => event.persisted && hangUp());

/** Empty for a page that is too large to capture. @returns {Moment} */
export function now() {
  try {
    return currentPieces();
  } catch {
    return [];
  }
}

/** Unlike any of another frame or document. */
export const newGroup = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * @param {Probe.Deed} deed
 * @param {{ moment?: Moment, group?: number, isSummary?: boolean }} [about]
 */
export function report(deed, { moment, group = newGroup(), isSummary = false } = {}) {
  ring();
  /** @type {Probe.Report} */
  const whole = { capture: moment && moment !== lastSent ? moment.join('') : null, group, isSummary, deed };
  lastSent = moment ?? lastSent;
  port?.postMessage(JSON.stringify(whole, (_, value) => (typeof value === 'string' ? value.toWellFormed() : value)));
}
