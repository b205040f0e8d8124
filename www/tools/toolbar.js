import { byId } from '../shared/dom.js';
import { Drawer } from './drawer.js';
import { ScriptsView } from './scripts.js';
import { saveTable } from './tables.js';
import './tools.css';

/** @import { Commands } from '../terminal/commands.js' */
/** @import { PageBar } from '../terminal/page-bar.js' */

/** The commands that wait for the person: how each is known, and what its button and the hint then say. */
const WAITS = {
  record: { sign: /^Recording/, idle: 'Record', stop: 'Stop recording', hint: 'Use the page as you would.' },
  pick: { sign: /^pick$/, idle: 'Pick', stop: 'Stop picking', hint: 'Click something in the page.' },
};

/** The buttons above the terminal. Each runs an ordinary line there, so that using them teaches the shell. */
export class Toolbar {
  #commands;
  #pageBar;
  #drawer = new Drawer();
  #scripts;
  /** @type {keyof typeof WAITS | undefined} */
  #waiting;
  /** A button's work is under way, of which the shell may know nothing yet. */
  #isWorking = false;
  /** @type {(() => Promise<void>) | undefined} */
  #offerRecording;

  /**
   * @param {Commands} commands
   * @param {PageBar} pageBar
   */
  constructor(commands, pageBar) {
    this.#commands = commands;
    this.#pageBar = pageBar;
    const [table, scripts] = [byId('save-table'), byId('scripts')];
    this.#scripts = new ScriptsView(commands, this.#drawer, scripts, (order) => this.#start(() => commands.run(order)));
    byId('record').onclick = () => this.#start(() => commands.run({ words: ['script', 'record'] }));
    byId('pick').onclick = () => this.#start(() => commands.run({ words: ['pick'] }));
    table.onclick = () => this.#start((title) => saveTable(commands, this.#drawer, table, title));
    scripts.onclick = () => (this.#drawer.isOpenFor(scripts) ? this.#drawer.close() : this.#scripts.open());
    commands.addEventListener('change', () => this.#follow());
    new MutationObserver(() => this.#draw()).observe(byId('drawer-view'), { childList: true });
    this.#draw();
  }

  get #isBusy() {
    return this.#isWorking || this.#commands.activity !== null;
  }

  /**
   * A button means the page that the person is looking at, so the shell goes there first.
   * @param {(title: string) => Promise<unknown>} work
   */
  async #start(work) {
    if (this.#waiting) return this.#commands.interrupt();
    if (this.#isBusy) return;
    this.#isWorking = true;
    this.#drawer.close();
    this.#draw();
    try {
      const { isShells, title } = await this.#pageBar.tabInView();
      if (isShells || (await this.#commands.run({ words: ['here'] }))) await work(title);
    } finally {
      this.#isWorking = false;
      this.#draw();
    }
  }

  /** The line may also have been typed. */
  #follow() {
    const { activity } = this.#commands;
    if (activity === null || activity === 'Reconnecting') {
      this.#waiting = undefined;
      void this.#offerRecording?.();
      this.#offerRecording = undefined;
    } else if (WAITS.record.sign.test(activity)) {
      this.#waiting = 'record';
      this.#offerRecording ??= this.#scripts.watchForNew();
    } else if (WAITS.pick.sign.test(activity)) {
      this.#waiting = 'pick';
    }
    this.#draw();
  }

  #draw() {
    document.body.dataset.waiting = this.#waiting ?? '';
    for (const [id, { idle, stop }] of Object.entries(WAITS)) {
      byId(`${id}-label`).textContent = id === this.#waiting ? stop : idle;
    }
    for (const button of byId('toolbar').querySelectorAll('button')) {
      button.hidden = this.#waiting !== undefined && button.id !== this.#waiting;
    }
    // Not `disabled`, which would take the focus from the button that was just pressed.
    for (const button of document.querySelectorAll('.runs')) {
      button.ariaDisabled = String(this.#isBusy && button.id !== this.#waiting);
    }
    const hint = this.#waiting ? WAITS[this.#waiting].hint : '';
    // A screen reader says it again each time that it is set.
    if (byId('hint').textContent !== hint) byId('hint').textContent = hint;
  }
}
