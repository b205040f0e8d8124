import { byId } from '../shared/dom.js';

/** @typedef {{ tab: number } | 'in_view' | 'nothing'} PageChoice As in src/protocol/src/message.rs. */

/** Names the page that a command will act on, and warns when the person is looking at another. */
export class PageBar {
  #windowId;
  #onClosed;
  /** @type {PageChoice | undefined} */
  #choice;
  /** @type {chrome.tabs.Tab | undefined} */
  #shown;
  #lastLook = 0;

  /**
   * @param {number} windowId The panel's window.
   * @param {{ onShow: (isInThisWindow: boolean) => void, onClosed: (tab: number) => void }} listeners `onShow` is
   *   called just before a click on the bar brings the page into view.
   */
  constructor(windowId, { onShow, onClosed }) {
    this.#windowId = windowId;
    this.#onClosed = onClosed;
    byId('page').onclick = async () => {
      const tab = this.#shown;
      if (tab?.id === undefined) return;
      onShow(tab.windowId === windowId);
      await chrome.tabs.update(tab.id, { active: true });
      if (tab.windowId !== windowId) await chrome.windows.update(tab.windowId, { focused: true });
    };
    const { onActivated, onAttached, onRemoved, onReplaced, onUpdated } = chrome.tabs;
    for (const event of [onActivated, onAttached, onRemoved]) event.addListener(() => void this.#draw());
    onUpdated.addListener((id) => void (id === this.#shown?.id && this.#draw()));
    onReplaced.addListener((added, removed) => {
      if (typeof this.#choice === 'object' && this.#choice.tab === removed) this.#choice = { tab: added };
      void this.#draw();
    });
  }

  /** @param {PageChoice} choice */
  follow(choice) {
    this.#choice = choice;
    void this.#draw();
  }

  /** The tab that the person is looking at, and whether commands act on it. */
  async tabInView() {
    const [tab] = await chrome.tabs.query({ active: true, windowId: this.#windowId });
    return { title: tab?.title ?? '', isShells: typeof this.#choice === 'object' && this.#choice.tab === tab?.id };
  }

  async #find() {
    if (typeof this.#choice === 'object') return chrome.tabs.get(this.#choice.tab).catch(() => undefined);
    if (this.#choice === 'in_view') return (await chrome.tabs.query({ active: true, windowId: this.#windowId }))[0];
  }

  async #draw() {
    const look = ++this.#lastLook;
    const tab = await this.#find();
    if (look !== this.#lastLook || !this.#choice) return;
    this.#shown = tab;
    if (!tab && typeof this.#choice === 'object') this.#onClosed(this.#choice.tab);
    const address = tab?.url || tab?.pendingUrl || '';
    const button = byId('page', HTMLButtonElement);
    Object.assign(button, { hidden: false, disabled: !tab });
    button.title = tab ? `Show this tab. Commands act on ${address}` : '`here` enters the tab in view';
    const warning = this.#warning(tab);
    // A screen reader says it again each time that it is set.
    if (byId('page-warning').textContent !== warning) byId('page-warning').textContent = warning;
    byId('page-title').textContent = tab?.title ?? '';
    byId('page-host').textContent = URL.parse(address)?.host ?? '';
  }

  /** @param {chrome.tabs.Tab | undefined} tab */
  #warning(tab) {
    if (!tab) return typeof this.#choice === 'object' ? '⚠ Tab closed' : '⚠ No page';
    if (tab.windowId !== this.#windowId) return '⚠ Other window:';
    return tab.active ? '' : '⚠ Not in view:';
  }
}
