// Whether copying and pasting had anything to work on.

import { focusedElement } from '../capture/flat.js';
import { isSecret } from '../capture/secrets.js';

/** @type {Probe.Method<'selectedText'>} */
export function selectedText() {
  const field = focusedElement();
  return field && isSecret(field) ? '' : (getSelection()?.toString() ?? '');
}

let pastes = 0;

/** @param {InputEvent} event */
function notePaste({ isTrusted, inputType }) {
  if (isTrusted && inputType === 'insertFromPaste') pastes++;
}

/** @type {Probe.Method<'countPastes'>} */
export function countPastes() {
  addEventListener('input', /** @type {EventListener} */ (notePaste), true);
  return pastes;
}
