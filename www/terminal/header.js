import { byId } from '../shared/dom.js';

/** Quicker commands show no progress, so that the header does not flicker. */
const QUIET_MS = 400;

/** The bar above the terminal: its buttons, and the command that the shell is waiting for. */
export class Header {
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;

  /** @param {() => void} onStop */
  constructor(onStop) {
    byId('stop').onclick = onStop;
    byId('options').onclick = () => chrome.runtime.openOptionsPage();
  }

  /** @param {string} message */
  begin(message) {
    const start = performance.now();
    clearInterval(this.#timer);
    this.progress(message);
    this.#timer = setInterval(() => {
      byId('progress').hidden = false;
      byId('progress-time').textContent = `${Math.round((performance.now() - start) / 1000)} s`;
    }, QUIET_MS);
  }

  /** @param {string} message */
  progress(message) {
    byId('progress-message').textContent = message;
  }

  finish() {
    clearInterval(this.#timer);
    byId('progress').hidden = true;
  }
}
