// Notices a submit that the browser's or the page's validation has stopped.

import { focusedElement } from '../capture/flat.js';
import { idOf } from '../capture/ids.js';
import { isShown } from './elements.js';

export class Validation {
  /** @type {Set<HTMLInputElement>} */
  #invalid = new Set();
  /** @type {SubmitEvent | undefined} */
  #submit;
  #attempted = false;
  /** Enter, pressed in a field of a form. @type {KeyboardEvent | undefined} */
  #enter;
  /** The focus as it was when a button was clicked. @type {Element | null | undefined} */
  #focusAtClick;

  /** @param {Event} event */
  note(event) {
    const target = /** @type {HTMLInputElement} */ (event.composedPath()[0]);
    if (!(target instanceof Element)) return;
    if (event.type === 'invalid') this.#invalid.add(target);
    if (event instanceof SubmitEvent) this.#submit = event;
    if (event instanceof KeyboardEvent && event.key === 'Enter' && target.form) {
      this.#enter = event;
      this.#attempted ||= target.matches('input');
    }
    if (event.type === 'click') {
      const button = /** @type {HTMLButtonElement | null} */ (target.closest('button,input,[role=button]'));
      this.#attempted ||= !!button?.form && /submit|image/.test(button.type) && !button.formNoValidate;
      if (button && !/checkbox|radio/.test(button.type)) this.#focusAtClick = focusedElement();
    }
  }

  hasSubmitted() {
    return !!this.#submit && !this.#submit.submitter?.hasAttribute('formnovalidate');
  }

  /** Whether Enter led to no attempt at a submit, and the page did not handle the key itself. */
  ignoresEnter() {
    return this.#enter?.defaultPrevented === false && !this.#submit && this.#invalid.size === 0;
  }

  /** The fields that stopped a submit, each with its message. */
  complaints() {
    const [submit, focused] = [this.#submit, focusedElement()];
    if (submit && (!submit.defaultPrevented || submit.submitter?.hasAttribute('formnovalidate'))) return [];
    const invalid = [...this.#invalid].filter((field) => field.isConnected && field.validity?.valid !== true);
    // `reportValidity` moves the focus to the first bad field.
    const wasReported =
      this.#focusAtClick && focused !== this.#focusAtClick && invalid.some((field) => field === focused);
    const form = submit?.target instanceof Element ? submit.target : undefined;
    const marked = [...(form?.querySelectorAll('[aria-invalid=true]') ?? [])].filter(isShown);
    const fields = new Set([...(this.#attempted || submit || wasReported ? invalid : []), ...marked]);
    return [...fields].map((field) => ({
      id: idOf(field),
      message: messageOf(/** @type {HTMLInputElement} */ (field)),
    }));
  }
}

/** @param {HTMLInputElement} field */
function messageOf(field) {
  const ids = field.getAttribute('aria-errormessage') ?? field.getAttribute('aria-describedby') ?? '';
  const described = ids
    .split(' ')
    .map((id) => document.getElementById(id)?.innerText ?? '')
    .join(' ')
    .trim();
  // Chrome's message for a bad address quotes what was typed.
  if (field.validity?.typeMismatch) return `Enter a valid ${field.type === 'url' ? 'URL' : 'email address'}.`;
  return field.validationMessage || described || 'Marked as invalid.';
}
