// Where keys and bare mouse input would go.

import { focusedElement } from '../capture/flat.js';
import { idOf } from '../capture/ids.js';
import { controlOf, elementAt, elementOf, isDisabled, isShown, lineage } from './elements.js';

const FOCUSABLE = 'a[href],button,input:not([type=hidden]),select,textarea,summary,[tabindex],[contenteditable]';

/** @type {Probe.Method<'focusedId'>} */
export function focusedId() {
  const focused = focusedElement() ?? document.documentElement;
  return focused && idOf(focused);
}

/** @type {Probe.Method<'elementAtPoint'>} */
export function elementAtPoint({ point }) {
  const hit = elementAt(point);
  return hit && idOf(hit);
}

/**
 * Gives the reason if the element does not take the focus.
 * @type {Probe.Method<'takeFocus'>}
 */
export function takeFocus({ id }) {
  const named = elementOf(id);
  const element = (named.tabIndex < 0 && controlOf(named, FOCUSABLE)) || named;
  if (element.matches(':disabled')) return 'disabled';
  if (!isShown(element)) return 'invisible';
  const before = focusedElement();
  let arrived = false;
  const note = () => (arrived = true);
  element.addEventListener('focus', note, true);
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  element.focus({ preventScroll: true });
  element.removeEventListener('focus', note, true);
  const now = focusedElement();
  if (lineage(now).includes(element)) {
    if (now !== before && now instanceof HTMLElement) moveCaretToEnd(now);
    return null;
  }
  if (isDisabled(element)) return 'disabled';
  return arrived ? 'losesFocus' : 'unfocusable';
}

/**
 * Chrome puts the caret at the start of a field that has never had it. A page's own selection stays.
 * @param {HTMLElement} field
 */
export function moveCaretToEnd(field) {
  const selection = getSelection();
  if (field.matches(':read-write') && !selection?.toString()) selection?.modify('move', 'forward', 'documentboundary');
}
