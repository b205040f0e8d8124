import { byId, create } from '../shared/dom.js';

/** The place between the toolbar and the terminal, where one view at a time is shown. */
export class Drawer {
  #element = byId('drawer');
  /** @type {HTMLElement | undefined} */
  #opener;

  constructor() {
    byId('drawer-close').onclick = () => this.close();
    this.#element.onkeydown = ({ key, isComposing }) => void (key === 'Escape' && !isComposing && this.close());
  }

  /** @param {HTMLElement} opener */
  isOpenFor(opener) {
    return this.#opener === opener;
  }

  /**
   * @param {HTMLElement} opener The toolbar's button that the view belongs to.
   * @param {string} title
   * @param {HTMLElement} view
   */
  show(opener, title, view) {
    const hadFocus = this.#element.contains(document.activeElement);
    if (this.#opener) this.#opener.ariaExpanded = 'false';
    this.#opener = opener;
    opener.ariaExpanded = 'true';
    byId('drawer-title').textContent = title;
    byId('drawer-view').replaceChildren(view);
    this.#element.hidden = false;
    // The control that had it is gone.
    if (hadFocus || document.activeElement === opener) byId('drawer-title').focus();
  }

  close() {
    if (!this.#opener) return;
    if (this.#element.contains(document.activeElement)) this.#opener.focus();
    this.#opener.ariaExpanded = 'false';
    this.#opener = undefined;
    this.#element.hidden = true;
  }
}

/** @param {unknown} error */
export function problem(error) {
  return create('p', { className: 'problem', role: 'alert' }, error instanceof Error ? error.message : String(error));
}

/**
 * A row of a list: what it is, and what can be done with it.
 * @param {string} name
 * @param {string} detail
 * @param {HTMLElement[]} buttons
 */
export function row(name, detail, ...buttons) {
  const about = create('div', {}, create('strong', {}, name), create('span', { className: 'detail' }, detail));
  return create('li', {}, about, ...buttons);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} [more]
 */
export function button(label, onclick, more) {
  return create('button', { type: 'button', onclick, ...more }, label);
}
