import { SCROLLBACK_ROWS } from './xterm.js';

/** @import { IMarker, Terminal } from '@xterm/xterm' */
/** @typedef {{ before: string, after: string }} Frame The prompt and the line, cut at the cursor. */

const CLEAR = '\x1b[H\x1b[2J\x1b[3J';
const HIDE_CURSOR = '\x1b[?25l';
const SHOW_CURSOR = '\x1b[?25h';

/** Output, and below it the line being edited. xterm writes later, not at once, so all drawing takes turns here. */
export class Screen {
  #terminal;
  /** @type {(string | (() => unknown))[]} */
  #queue = [];
  /** @type {Frame | null} */
  #wanted = null;
  /** @type {{ frame: Frame, start: IMarker, columns: number } | null} */
  #drawn = null;
  #isDrawing = false;

  /** @param {Terminal} terminal */
  constructor(terminal) {
    this.#terminal = terminal;
  }

  /** @param {string} text */
  print(text) {
    const waiting = this.#queue.at(-1);
    if (typeof waiting === 'string') this.#queue.pop();
    // What the scrollback could not keep is not worth drawing, and a backlog would delay Ctrl-C.
    const room = SCROLLBACK_ROWS * this.#terminal.cols * 2;
    const joined = typeof waiting === 'string' ? waiting + text : text;
    this.#queue.push(joined.length > room * 2 ? joined.slice(-room) : joined);
  }

  clear() {
    this.print(CLEAR);
  }

  /** @param {() => unknown} step Runs when everything printed so far is on the screen. */
  afterOutput(step) {
    this.#queue.push(step);
  }

  /**
   * Draws what was queued, then `frame`.
   * @param {Frame | null} frame
   */
  async show(frame) {
    this.#wanted = frame;
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    try {
      while (await this.#drawNext());
    } finally {
      this.#isDrawing = false;
    }
  }

  /** @param {string} text */
  write(text) {
    return new Promise((resolve) => this.#terminal.write(text, () => resolve(undefined)));
  }

  /** False when the screen is up to date. */
  async #drawNext() {
    const [drawn, wanted] = [this.#drawn, this.#wanted];
    const isReusable = drawn && wanted && this.#queue.length === 0 && drawn.columns === this.#terminal.cols;
    if (isReusable && wanted.after === drawn.frame.after) {
      if (wanted.before === drawn.frame.before) return false;
      // Adding just the new letters keeps a screen reader from saying the whole line again.
      const added = wanted.before.startsWith(drawn.frame.before) && wanted.before.slice(drawn.frame.before.length);
      if (added && /^[ -~]+$/.test(added) && !wanted.after) {
        drawn.frame = wanted;
        await this.#writeUpToCursor(added);
        return true;
      }
    }
    if (drawn) await this.#erase(drawn.start);
    const next = this.#queue.shift();
    if (next !== undefined) await (typeof next === 'string' ? this.write(next) : next());
    else if (wanted) await this.#draw(wanted);
    else return Boolean(drawn);
    return true;
  }

  /** @param {IMarker} start */
  async #erase(start) {
    this.#drawn = null;
    await this.write(`${this.#moveTo(start, 0)}\x1b[J`);
    start.dispose();
  }

  /** @param {Frame} frame */
  async #draw(frame) {
    this.#drawn = { frame, start: this.#terminal.registerMarker(), columns: this.#terminal.cols };
    await this.#writeUpToCursor(frame.before);
    if (!frame.after) return;
    const [row, column] = [this.#terminal.registerMarker(), this.#terminal.buffer.active.cursorX];
    await this.write(HIDE_CURSOR + frame.after);
    await this.write(this.#moveTo(row, column) + SHOW_CURSOR);
    row.dispose();
  }

  /** @param {string} text */
  async #writeUpToCursor(text) {
    await this.write(text);
    // A terminal wraps only when the next character comes, but the cursor belongs on the next row now.
    if (this.#terminal.buffer.active.cursorX >= this.#terminal.cols) await this.write(' \r');
  }

  /**
   * Up from the cursor, since the terminal may get another height before this is written.
   * @param {IMarker} row
   * @param {number} column
   */
  #moveTo(row, column) {
    const { baseY, cursorY } = this.#terminal.buffer.active;
    const rows = baseY + cursorY - row.line;
    return `${rows > 0 ? `\x1b[${rows}A` : ''}\x1b[${column + 1}G`;
  }
}
