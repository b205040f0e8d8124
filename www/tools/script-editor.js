import { create } from '../shared/dom.js';
import { button, problem, row } from './drawer.js';
import { fileName } from './file-name.js';
import { listScripts, scriptWords } from './script-store.js';

/** @import { Commands } from '../terminal/commands.js' */

/** One script's name and text. What the engine refuses stays in the fields, beside its reason. */
export class ScriptEditor {
  #commands;
  #onLeave;
  #stored;
  #name = create('input', { name: 'name', required: true, autocomplete: 'off', spellcheck: false });
  #text = create('textarea', { name: 'text', ariaLabel: 'Text of the script', wrap: 'off', spellcheck: false });
  #numbers = create('pre', { ariaHidden: 'true' });
  #values = create('fieldset', {});
  #outcome = create('div', { role: 'status' });
  #back = button('Back', () => this.#onLeave());
  #save = create('button', { className: 'primary' }, 'Save');
  #download = button('Save as file', () => this.#saveAsFile(), { className: 'runs' });
  #delete = button('Delete', () => this.#askToDelete(), { className: 'danger' });
  element = create(
    'form',
    { className: 'editor' },
    create('label', {}, create('span', {}, 'Name'), this.#name),
    create('div', { className: 'code' }, this.#numbers, this.#text),
    this.#values,
    create(
      'footer',
      {},
      this.#outcome,
      create('div', { className: 'buttons' }, this.#delete, this.#download, this.#back, this.#save),
    ),
  );

  /**
   * @param {Commands} commands
   * @param {string} name
   * @param {() => void} onLeave
   */
  static async open(commands, name, onLeave) {
    const editor = new ScriptEditor(commands, name, onLeave);
    await editor.#load();
    return editor;
  }

  /**
   * @param {Commands} commands
   * @param {string} name
   * @param {() => void} onLeave
   */
  constructor(commands, name, onLeave) {
    this.#commands = commands;
    this.#onLeave = onLeave;
    this.#stored = { name, text: '' };
    this.element.oninput = () => this.#draw();
    this.element.onsubmit = (event) => {
      event.preventDefault();
      void this.#attempt(() => this.#store());
    };
  }

  get isChanged() {
    return this.#name.value !== this.#stored.name || this.#text.value !== this.#stored.text;
  }

  /**
   * @param {string} action
   * @param {string[]} more
   */
  #ask(action, ...more) {
    return this.#commands.query(...scriptWords(action, this.#stored.name, ...more));
  }

  /** @param {() => Promise<string>} work Gives what to say when it is done. */
  async #attempt(work) {
    const done = (/** @type {string} */ news) => create('p', { className: 'done' }, news);
    this.#outcome.replaceChildren(await work().then(done, problem));
    this.#draw();
    // A button that is gone or disabled would take the keyboard with it.
    if (document.activeElement?.matches('body, :disabled') && this.element.isConnected) this.#back.focus();
  }

  async #load() {
    const [text, scripts] = await Promise.all([this.#ask('show'), listScripts(this.#commands)]);
    this.#name.value = this.#stored.name;
    this.#text.value = text;
    // As the field has it, which has its own line ends.
    this.#stored.text = this.#text.value;
    const values = scripts.find(({ name }) => name === this.#stored.name.toLowerCase())?.values ?? [];
    const rows = values.map(({ line, field, value }) => {
      const more = { ariaLabel: `Make ${field} on line ${line} a parameter` };
      const make = button('Make parameter', () => this.#attempt(() => this.#makeParameter(line, field)), more);
      return row(field, `line ${line}: ${value}`, make);
    });
    const legend = create('legend', {}, 'Values that a run could ask for');
    this.#values.replaceChildren(legend, create('ul', { className: 'rows' }, ...rows));
    this.#values.hidden = rows.length === 0;
    this.#draw();
  }

  #draw() {
    const lines = this.#text.value.split('\n');
    this.#numbers.textContent = lines.map((_, index) => index + 1).join('\n');
    this.#text.rows = lines.length;
    // These work on the stored text.
    this.#values.disabled = this.#download.disabled = this.isChanged;
    this.#save.disabled = !this.isChanged;
    this.#back.textContent = this.isChanged ? 'Discard' : 'Back';
    if (this.isChanged) this.#outcome.querySelector('.done')?.remove();
  }

  async #store() {
    const [name, text] = [this.#name.value.trim(), this.#text.value];
    if (text !== this.#stored.text) await this.#ask('edit', text);
    this.#stored.text = text;
    if (name.toLowerCase() !== this.#stored.name.toLowerCase()) await this.#ask('rename', name);
    this.#name.value = this.#stored.name = name;
    // The person may have typed on meanwhile.
    if (!this.isChanged) await this.#load();
    return 'Saved.';
  }

  /**
   * @param {number} line
   * @param {string} field
   */
  async #makeParameter(line, field) {
    await this.#ask('parameter', String(line));
    await this.#load();
    return `Run now asks for ${field}.`;
  }

  #saveAsFile() {
    const { name } = this.#stored;
    return this.#commands.run({ words: scriptWords('show', name), file: fileName(name, 'sh') });
  }

  #askToDelete() {
    const remove = () => this.#ask('delete').then(this.#onLeave, (error) => question.replaceWith(problem(error)));
    const keep = button('Keep it', () => {
      question.remove();
      this.#delete.focus();
    });
    /** @type {HTMLElement} */
    const question = create(
      'div',
      { className: 'confirm' },
      create('p', {}, `Delete ${this.#stored.name} for good?`),
      keep,
      button('Yes, delete', remove, { className: 'danger' }),
    );
    this.#outcome.replaceChildren(question);
    keep.focus();
  }
}
