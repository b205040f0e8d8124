// Keys that were meant for the panel, and went down in the instant when the keyboard was elsewhere.

/** @typedef {Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'altKey' | 'metaKey'>} Stray */

/** No ordinary keystroke lasts longer. */
const STROKE_MS = 500;
/** What the terminal sends for Shift-Enter. */
const NEW_LINE = '\x1b\r';

/** Strays may come by way of a page's process, so like a paste they never run a line. */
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
 * What the terminal would have sent for a key, or nothing.
 * @param {Stray} stray
 */
export function toInput({ key, ctrlKey, altKey, metaKey }) {
  if (metaKey) return '';
  if (!/^\P{Cc}$/u.test(key)) return NAMED_KEYS.get(key) ?? '';
  // Both together are AltGr.
  if (ctrlKey === altKey) return key;
  if (altKey) return `\x1b${key}`;
  if (/^[jm]$/i.test(key)) return NEW_LINE;
  return /^[a-z]$/i.test(key) ? String.fromCharCode(key.charCodeAt(0) & 0x1f) : '';
}

/** Nothing catches a key in a dialog or in a tab that has not painted, but the panel sees it come up again. */
export class Releases {
  /**
   * The codes of the keys whose press is accounted for.
   * @type {Set<string>}
   */
  #down = new Set();
  #expectedUntil = 0;
  /**
   * A release can overtake the word that explains it.
   * @type {KeyboardEvent | undefined}
   */
  #early;
  #onStray;

  /** @param {(stray: Stray) => void} onStray */
  constructor(onStray) {
    this.#onStray = onStray;
    const onPress = (/** @type {KeyboardEvent} */ event) => {
      this.account(event);
      this.#early = undefined;
    };
    const onRelease = (/** @type {KeyboardEvent} */ event) => {
      if (this.#down.delete(event.code)) return;
      if (performance.now() < this.#expectedUntil) onStray(event);
      else this.#early = event;
    };
    addEventListener('keydown', onPress, true);
    addEventListener('keyup', onRelease, true);
  }

  /** The keyboard is being handed back. At other times, an unknown key was meant for wherever it went down. */
  expect() {
    this.#expectedUntil = performance.now() + STROKE_MS;
    if (this.#early && performance.now() - this.#early.timeStamp < STROKE_MS) this.#onStray(this.#early);
    this.#early = undefined;
  }

  /** @param {Stray} press */
  account({ code }) {
    this.#down.add(code);
  }
}
