// Notes the messages that a page shows during an action, since one may be gone before the page is read again.

import { isShown, lineage } from './elements.js';

const NOTICE = '[role=alert],[role=status],[aria-live]:not([aria-live=off]),output';
const NOTICE_CLASS = /toast|snack|flash|notif|alert|message|error/i;
const NO_MESSAGE = '[role=tooltip],[role=listbox],[role=menu],[role=progressbar],[contenteditable],script,style';
const PROGRESS = /^(loading|saving|sending|please wait)|(…|\.\.\.)$/i;
/** More than this at once is a new view. */
const MAX_RECORDS = 60;
const MAX_SEEN = 30;
const MAX_LETTERS = 300;
/** For how long after its change an element may still be fading in. */
const ARRIVAL_MS = 300;

export class Passing {
  /** Each with when it changed, and whether it or its text is new. @type {Map<HTMLElement, [number, boolean]>} */
  #awaited = new Map();
  /** @type {Map<string, { element: HTMLElement, isNotice: boolean, isNew: boolean }>} */
  #seen = new Map();
  #isLooking = false;

  /** @param {MutationRecord[]} records */
  note(records) {
    for (const { type, target, addedNodes } of records.slice(-MAX_RECORDS)) {
      for (const node of type === 'childList' ? [...addedNodes].slice(0, 5) : [target]) {
        const element = node instanceof Text ? node.parentElement : node;
        if (!(element instanceof HTMLElement) || this.#awaited.size > MAX_RECORDS || !isSmall(element)) continue;
        this.#awaited.set(element, [performance.now(), type !== 'attributes' || !!this.#awaited.get(element)?.[1]]);
      }
    }
    this.#lookSoon();
  }

  /** Those that are gone, and the notices, which may be by the time the page is read. @returns {Probe.Passed[]} */
  messages() {
    const left = [...this.#seen].filter(([text, { element, isNotice }]) => isNotice || textOf(element) !== text);
    return left.map(([text, { isNotice, isNew }]) => ({ text, isNotice, isNew }));
  }

  /** Whether a notice has been laid out and is about to fade in, as after a timer that an answer has started. */
  isArriving() {
    const isFaded = (/** @type {HTMLElement} */ element) =>
      element.offsetWidth > 1 && isShown(element) && !element.checkVisibility({ opacityProperty: true });
    const isRecent = (/** @type {number} */ since) => performance.now() - since <= ARRIVAL_MS;
    return [...this.#awaited].some(
      ([element, [since]]) => isRecent(since) && element.textContent.trim() && isFaded(element) && isNotice(element),
    );
  }

  #lookSoon() {
    if (this.#isLooking || this.#awaited.size === 0) return;
    this.#isLooking = true;
    requestAnimationFrame(() => {
      this.#isLooking = false;
      this.#look();
      this.#lookSoon();
    });
  }

  #look() {
    for (const [element, [since, isNew]] of this.#awaited) {
      const text = textOf(element);
      if (text || performance.now() - since > ARRIVAL_MS) this.#awaited.delete(element);
      if (!/\p{L}{2}/u.test(text) || PROGRESS.test(text) || this.#seen.has(text) || this.#seen.size >= MAX_SEEN)
        continue;
      if (!element.closest(NO_MESSAGE) && !element.querySelector(`${NO_MESSAGE},input,select`)) {
        this.#seen.set(text, { element, isNotice: isNotice(element), isNew });
      }
    }
  }
}

/** @param {Element} element */
const isSmall = (element) =>
  element.childElementCount < 10 &&
  !element.getElementsByTagName('*')[40] &&
  element.textContent.length < 4 * MAX_LETTERS;

/** @param {HTMLElement} element */
function textOf(element) {
  const isDrawn = isShown(element) && element.checkVisibility({ opacityProperty: true }) && element.offsetWidth > 1;
  return isDrawn ? element.innerText.replace(/\s+/g, ' ').trim().slice(0, MAX_LETTERS) : '';
}

/** @param {HTMLElement} element */
function isNotice(element) {
  const near = lineage(element).slice(0, 4).filter(isSmall);
  const announces = (/** @type {Element} */ outer) =>
    outer.matches(NOTICE) || NOTICE_CLASS.test(outer.getAttribute('class') ?? '');
  const floatsAlone = (/** @type {Element} */ outer) =>
    getComputedStyle(outer).position === 'fixed' && outer.textContent.trim() === element.textContent.trim();
  return near.some(announces) || !!element.querySelector(NOTICE) || near.some(floatsAlone);
}
