// Chrome moves the keyboard to a page that a command presses or shows, and the worker moves it back. This is the
// panel's end of that: see extension/worker/focus/.

import { keepConnected } from '../shared/port.js';

/** @import { Terminal } from '@xterm/xterm' */
/** @import { CaughtKey } from '../../extension/worker/focus/sentry.js' */

/** The focus event can come after the worker's word that the keyboard is back. */
const RETURN_MS = 200;
const INTERRUPT = '\x03';
/** What the terminal sends for Shift-Enter. */
const NEW_LINE = '\x1b\r';

/** Caught keys come by way of a page's process, so like a paste they never run a line. */
const NAMED_KEYS = new Map([
  ['Enter', NEW_LINE],
  ['Tab', '\t'],
  ['Backspace', '\x7f'],
  ['Delete', '\x1b[3~'],
  ['ArrowUp', '\x1b[A'],
  ['ArrowDown', '\x1b[B'],
  ['ArrowRight', '\x1b[C'],
  ['ArrowLeft', '\x1b[D'],
  ['Home', '\x1b[H'],
  ['End', '\x1b[F'],
]);

/**
 * Calls `onInput` with all that is typed, in order, including the keys that strayed into a page.
 * @param {Terminal} terminal
 * @param {number} windowId
 * @param {(data: string) => void} onInput
 * @returns {() => void} Call it before the panel itself does something that takes the keyboard.
 */
export function keepKeyboard(terminal, windowId, onInput) {
  const times = { gained: 0, lost: 0, clicked: 0 };
  let isLent = false;
  /**
   * Input since the keyboard came back, which waits for the keys that strayed before it.
   * @type {string[] | null}
   */
  let held = null;

  const report = (more = {}) => send({ windowId, isFocused: document.hasFocus(), times, ...more });
  const endLoan = (/** @type {CaughtKey[]} */ keys) => {
    const strayed = document.activeElement === terminal.textarea ? keys.map(toInput) : [];
    const inputs = [...strayed, ...(held ?? [])];
    [isLent, held] = [false, null];
    inputs.filter(Boolean).forEach(onInput);
  };
  const send = keepConnected('keyboard', {
    onOpen: () => report(),
    onClose: () => endLoan([]),
    async onMessage(text) {
      const { type, id, keys } = JSON.parse(text);
      if (type === 'lend') isLent = true;
      else endLoan(keys);
      if (type === 'end_loan' && !document.hasFocus()) await focusEvent();
      report({ answers: id });
    },
  });

  addEventListener('focus', () => {
    times.gained = Date.now();
    report();
  });
  addEventListener('blur', () => {
    times.lost = Date.now();
    if (isLent) held ??= [];
    report();
  });
  const noteClick = () => {
    times.clicked = Date.now();
    report();
  };
  addEventListener('pointerdown', noteClick, true);
  terminal.onData((data) => {
    if (data === INTERRUPT) held &&= [];
    if (held && data !== INTERRUPT) held.push(data);
    else onInput(data);
  });
  return () => report({ expectsLoss: true });
}

function focusEvent() {
  return new Promise((resolve) => {
    addEventListener('focus', resolve, { once: true, signal: AbortSignal.timeout(RETURN_MS) });
    setTimeout(resolve, RETURN_MS);
  });
}

/**
 * What the terminal would have sent for a key, or nothing.
 * @param {CaughtKey} caught
 */
function toInput({ key, ctrlKey, altKey, metaKey }) {
  if (metaKey) return '';
  if (!/^\P{Cc}$/u.test(key)) return NAMED_KEYS.get(key) ?? '';
  // Both together are AltGr.
  if (ctrlKey === altKey) return key;
  if (altKey) return `\x1b${key}`;
  if (/^[jm]$/i.test(key)) return NEW_LINE;
  return /^[a-z]$/i.test(key) ? String.fromCharCode(key.charCodeAt(0) & 0x1f) : '';
}
