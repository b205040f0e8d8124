/** @import { PanelSession } from 'wasm/panel' */
/** @typedef {{ words: (string | { secret: string })[], file?: string }} Order As in src/panel/src/order.rs. */

/** The shell as the buttons use it. Sends `change` when it starts, reports or ends a wait. */
export class Commands extends EventTarget {
  /**
   * What the shell is waiting for: the first word of its line, or its latest sign of life. Null while it is free.
   * @type {string | null}
   */
  activity = 'Connecting';
  cwd = '~';
  #session;
  #update;
  #send;
  /** @type {((succeeded: boolean) => void) | undefined} */
  #onEnd;
  /** @type {Map<number, PromiseWithResolvers<string>>} */
  #queries = new Map();
  #lastQuery = 0;

  /**
   * @param {PanelSession} session
   * @param {(change: () => void) => void} update Makes a change to the session, and carries out its effects.
   * @param {(message: object) => void} send
   */
  constructor(session, update, send) {
    super();
    this.#session = session;
    this.#update = update;
    this.#send = send;
  }

  /**
   * Runs a line in the terminal, as if it had been typed.
   * @param {Order} order
   * @returns {Promise<boolean>} Whether it ran and succeeded.
   */
  run(order) {
    return new Promise((resolve) => {
      this.#update(() => {
        if (this.#session.order(JSON.stringify(order))) this.#onEnd = resolve;
        else resolve(false);
      });
    });
  }

  /**
   * Runs a command out of sight, also while a line runs.
   * @param {string[]} words
   * @returns {Promise<string>} What it printed. It is rejected with the command's complaint.
   */
  query(...words) {
    const [number, answer] = [++this.#lastQuery, Promise.withResolvers()];
    this.#queries.set(number, answer);
    this.#update(() => this.#session.query(number, words));
    return answer.promise;
  }

  /** @param {string | null} word The element to outline in the page, or null for none. */
  outline(word) {
    this.#send({ type: 'outline', word, cwd: this.cwd, line: '' });
  }

  interrupt() {
    this.#update(() => this.#session.input('\x03'));
  }

  /**
   * @param {number} number
   * @param {{ Ok: string } | { Err: string }} answer
   */
  noteAnswer(number, answer) {
    const query = this.#queries.get(number);
    this.#queries.delete(number);
    if ('Ok' in answer) query?.resolve(answer.Ok);
    else query?.reject(new Error(answer.Err));
  }

  /** @param {string | null} activity */
  noteActivity(activity) {
    this.activity = activity;
    // A listener may run a command, which must wait until the effects at hand are carried out.
    queueMicrotask(() => this.dispatchEvent(new Event('change')));
  }

  /**
   * @param {string} cwd
   * @param {boolean} succeeded
   */
  noteEnd(cwd, succeeded) {
    this.cwd = cwd;
    this.noteActivity(null);
    this.#onEnd?.(succeeded);
    this.#onEnd = undefined;
  }
}
