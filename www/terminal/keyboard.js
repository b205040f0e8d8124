// Chrome moves the keyboard to a page that a command presses or shows, and the worker moves it back. This is the
// panel's end of that: see extension/worker/focus/.

import { keepConnected } from '../shared/port.js';
import { Releases, toInput } from './strays.js';

/** @import { Terminal } from '@xterm/xterm' */
/** @import { Stray } from './strays.js' */

/** The focus event can come after the worker's word that the keyboard is back. */
const RETURN_MS = 200;
const INTERRUPT = '\x03';

/**
 * Calls `onInput` with all that is typed, in order, including the keys that strayed into a page.
 * @param {Terminal} terminal
 * @param {number} windowId
 * @param {(data: string) => void} onInput
 */
export function keepKeyboard(terminal, windowId, onInput) {
  const times = { gained: 0, lost: 0, clicked: 0 };
  let isLent = false;
  /**
   * Input since the keyboard came back, which waits for the keys that a page caught before it.
   * @type {(string | Stray)[] | null}
   */
  let held = null;

  const report = (more = {}) => send({ windowId, isFocused: document.hasFocus(), times, ...more });
  const take = (/** @type {string | Stray} */ input) => {
    if (held) return void held.push(input);
    const data = typeof input === 'string' ? input : document.activeElement === terminal.textarea && toInput(input);
    if (data) onInput(data);
  };
  const releases = new Releases(take);
  const endLoan = (/** @type {Stray[]} */ caught) => {
    const isNew = (/** @type {string | Stray} */ input) =>
      typeof input === 'string' || !caught.some(({ code }) => code === input.code);
    const inputs = [...caught, ...(held ?? []).filter(isNew)];
    [isLent, held] = [false, null];
    caught.forEach((key) => releases.account(key));
    inputs.forEach(take);
  };
  const send = keepConnected('keyboard', {
    onOpen: () => report(),
    onClose: () => endLoan([]),
    async onMessage(text) {
      const { type, id, keys } = JSON.parse(text);
      if (type === 'returning') return releases.expect();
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
    if (data !== INTERRUPT) return take(data);
    held &&= [];
    onInput(data);
  });
  // Chrome may open a panel without giving it the keyboard, and what is then typed would go to the page.
  setTimeout(() => times.gained || document.hasFocus() || report({ isNew: true }), RETURN_MS);
  return {
    /** For when the panel itself does something that takes the keyboard, and wants it back. */
    expectLoss: () => report({ expectsLoss: true }),
    /** For when the person sends it to another window, where it is to stay. */
    giveUp: () => report({ isLeft: true }),
  };
}

function focusEvent() {
  return new Promise((resolve) => {
    addEventListener('focus', resolve, { once: true, signal: AbortSignal.timeout(RETURN_MS) });
    setTimeout(resolve, RETURN_MS);
  });
}
