// Gets a field ready for text, and says afterwards what it holds.

import { focusedElement } from '../capture/flat.js';
import { idOf } from '../capture/ids.js';
import { isSecret } from '../capture/secrets.js';
import { announceChange, controlOf, elementOf, isDisabled, lineage } from './elements.js';
import { remember } from './entered.js';
import { moveCaretToEnd } from './focus.js';
import { guardKeys, landing } from './guard.js';
import { likenessOf } from './likeness.js';

const FIELDS = 'input:not([type=hidden]),textarea,select,[contenteditable]:not([contenteditable=false])';
/** Inputs whose value the browser parses. */
const PARSED = ['number', 'range', 'color', 'date', 'time', 'datetime-local', 'month', 'week'];

/** @type {{ fields: HTMLElement[], before: string, last: string } | undefined} */
let entry;

/** @param {HTMLElement} field */
const textOf = (field) =>
  field.matches('input,textarea') ? /** @type {HTMLInputElement} */ (field).value : field.innerText;

/**
 * Which element takes the text, and what would hinder it.
 * @type {Probe.Method<'describeField'>}
 */
export function describeField({ id, text }) {
  const named = elementOf(id);
  const isHost = (/** @type {Element} */ outer) =>
    outer.matches(':read-write') && !outer.parentElement?.isContentEditable;
  const isRich = named.isContentEditable && !named.matches('input,textarea');
  const host = isRich ? (named === document.body ? named : lineage(named).find(isHost)) : undefined;
  const field = /** @type {HTMLInputElement | undefined} */ (
    host ?? (named === document.body ? undefined : controlOf(named, FIELDS))
  );
  if (!field) return null;
  const control = field.matches('input,textarea,select') ? field.type : null;
  return {
    id: idOf(field),
    control,
    secret: isSecret(field) || /cc-/.test(field.autocomplete ?? ''),
    disabled: isDisabled(field),
    // Against autofill, a field may stay read-only until it has the focus.
    readOnly: (field.readOnly && !field.hasAttribute('onfocus')) || field.ariaReadOnly === 'true',
    maxLength: control && field.maxLength >= 0 ? field.maxLength : null,
    trial: control && PARSED.includes(control) ? trialOf(field, text) : null,
  };
}

/** @type {(field: HTMLInputElement, text: string) => Probe.Trial} */
function trialOf(field, text) {
  const copy = /** @type {HTMLInputElement} */ (field.cloneNode());
  copy.value = text.trim();
  const { type, value, valueAsNumber, validity, min, max, step } = copy;
  let isTaken = value !== '' || text === '';
  // These two are never empty: they fall back on a value of their own.
  if (type === 'range') isTaken = text.trim() !== '' && Number(text) === valueAsNumber;
  if (type === 'color') isTaken = value === text.trim().toLowerCase();
  return { isTaken, isOutOfRange: validity.rangeUnderflow || validity.rangeOverflow, min, max, step };
}

/**
 * Focuses the field, selects what is to be replaced, and guards the keys. False if the focus went elsewhere.
 * @type {Probe.Method<'enterField'>}
 */
export function enterField({ id, replace }) {
  const field = elementOf(id);
  const hadFocus = lineage(focusedElement()).includes(field);
  if (!hadFocus) field.focus({ preventScroll: true });
  elementOf(id);
  if (!lineage(focusedElement()).includes(field)) return false;
  if (!replace && !hadFocus) moveCaretToEnd(field);
  if (replace && (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) field.select();
  const own = (entry = { fields: guardKeys(field), before: textOf(field), last: textOf(field) });
  field.addEventListener('input', () => (own.last = textOf(field)), { once: true });
  return true;
}

/**
 * A picker has no keys that mean the same in every locale, so its value is set, with the events that it would send.
 * @type {Probe.Method<'setFieldValue'>}
 */
export function setFieldValue({ id, text }) {
  const field = /** @type {HTMLInputElement} */ (elementOf(id));
  field.focus({ preventScroll: true });
  field.value = text.trim();
  entry = { fields: [field], before: '', last: field.value };
  const { value } = field;
  announceChange(field);
  return value;
}

/** @type {Probe.Method<'readTyped'>} */
export function readTyped({ text, essentials, remembers }) {
  if (!entry) return null;
  const { fields, before, last } = entry;
  entry = undefined;
  const hasStrayed = landing({ keep: false })?.blocked ?? false;
  const present = fields.filter((field) => field.isConnected);
  // A page that draws the field anew focuses the new one.
  const successor = /** @type {HTMLElement | null} */ (focusedElement());
  const holders = present.length === 0 && successor?.matches(':read-write') ? [successor] : present;
  const now = holders.length > 0 ? holders.map(textOf).join('') : last;
  const [only, second] = holders;
  if (remembers && !second && (only instanceof HTMLInputElement || only instanceof HTMLTextAreaElement)) {
    remember(only, text, before);
  }
  const unselected = withoutSuggestion(now, present[0]);
  const contents = [...fields, ...holders].some(isSecret)
    ? { secret: likenessOf({ before, now, unselected }, text, essentials) }
    : { open: { before, now, unselected, isEditor: !fields[0].matches('input,textarea') } };
  return { hasStrayed, contents };
}

/**
 * An inline completion is selected, so that the next key replaces it. Null if there is none.
 * @type {(held: string, field?: HTMLElement) => string | null}
 */
function withoutSuggestion(held, field) {
  if (!(field instanceof HTMLInputElement) || field.selectionEnd !== held.length) return null;
  return field.selectionStart && field.selectionStart < held.length ? held.slice(0, field.selectionStart) : null;
}
