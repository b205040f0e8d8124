import { create } from '../shared/dom.js';
import { button, problem, row } from './drawer.js';
import { ScriptEditor } from './script-editor.js';
import { parameterForm } from './script-form.js';
import { listScripts, scriptWords } from './script-store.js';

/** @import { Commands, Order } from '../terminal/commands.js' */
/** @import { Drawer } from './drawer.js' */
/** @import { Script } from './script-store.js' */

const NONE = 'No scripts yet. Press Record and use the page: each step becomes a line that you can run again.';

/** The stored scripts, and the way to each one's form and editor. */
export class ScriptsView {
  #commands;
  #drawer;
  #opener;
  #runInView;
  /**
   * It outlasts the drawer, so that closing that loses no text.
   * @type {ScriptEditor | undefined}
   */
  #editor;
  /** @type {{ element: HTMLElement, json: string, fresh?: string } | undefined} */
  #list;

  /**
   * @param {Commands} commands
   * @param {Drawer} drawer
   * @param {HTMLElement} opener
   * @param {(order: Order) => unknown} runInView
   */
  constructor(commands, drawer, opener, runInView) {
    this.#runInView = runInView;
    this.#commands = commands;
    this.#drawer = drawer;
    this.#opener = opener;
    commands.addEventListener('change', () => void (commands.activity === null && this.#refresh()));
  }

  async open() {
    if (this.#editor?.isChanged) this.#show('Edit script', this.#editor.element);
    else await this.#showList();
  }

  /**
   * Call it when a recording starts.
   * @returns {() => Promise<void>} Offers the script that has been saved since, if one has.
   */
  watchForNew() {
    const before = listScripts(this.#commands).catch(() => undefined);
    return async () => {
      const [old, now] = await Promise.all([before, listScripts(this.#commands).catch(() => [])]);
      const known = old?.map((script) => JSON.stringify(script));
      const fresh = known && now.find((script) => !known.includes(JSON.stringify(script)));
      if (fresh) this.#draw(now, fresh.name);
    };
  }

  /** @type {(title: string, view: HTMLElement) => void} */
  #show = (title, view) => this.#drawer.show(this.#opener, title, view);

  async #showList() {
    await listScripts(this.#commands).then(
      (scripts) => this.#draw(scripts),
      (error) => this.#show('Scripts', problem(error)),
    );
  }

  /** A typed line may have changed the scripts. */
  async #refresh() {
    const list = this.#list;
    const isShown = () => list?.element.isConnected && this.#drawer.isOpenFor(this.#opener);
    if (!list || !isShown()) return;
    const scripts = await listScripts(this.#commands).catch(() => undefined);
    if (scripts && isShown() && JSON.stringify(scripts) !== list.json) this.#draw(scripts, list.fresh);
  }

  /**
   * @param {Script[]} scripts
   * @param {string} [fresh] The name of the one that has just been recorded, which comes first.
   */
  #draw(scripts, fresh) {
    const ordered = scripts.toSorted((a, b) => Number(b.name === fresh) - Number(a.name === fresh));
    const rows = ordered.map((script) => {
      const { name, description } = script;
      const item = row(
        name,
        description ?? '',
        button('Edit', () => this.#edit(script), { ariaLabel: `Edit ${name}` }),
        button('Run', () => this.#run(script), { className: 'primary runs', ariaLabel: `Run ${name}` }),
      );
      if (name === fresh) item.querySelector('strong')?.after(create('span', { className: 'badge' }, 'New'));
      return item;
    });
    const element = rows.length
      ? create('ul', { className: 'rows' }, ...rows)
      : create('p', { className: 'detail' }, NONE);
    this.#list = { element, json: JSON.stringify(scripts), fresh };
    this.#show('Scripts', element);
  }

  /** @param {Script} script */
  #run(script) {
    const run = (/** @type {Order['words']} */ args) => {
      return this.#runInView({ words: scriptWords('run', script.name, ...args) });
    };
    if (script.parameters.length === 0) return void run([]);
    const form = parameterForm(script, { onRun: run, onBack: () => this.#showList() });
    this.#show(`Run ${script.name}`, form);
    /** @type {HTMLElement | null} */ (form.querySelector(':invalid') ?? form.elements[0])?.focus();
  }

  /** @param {Script} script */
  async #edit(script) {
    const onLeave = () => {
      this.#editor = undefined;
      void this.#showList();
    };
    try {
      // One editor at a time holds unsaved text, so that comes first.
      if (!this.#editor?.isChanged) this.#editor = await ScriptEditor.open(this.#commands, script.name, onLeave);
      this.#show('Edit script', this.#editor.element);
    } catch (error) {
      this.#show('Scripts', problem(error));
    }
  }
}
