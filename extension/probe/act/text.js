// Gets a field ready for text, and judges afterwards whether it holds that text.

import { focusedElement } from '../capture/flat.js';
import { idOf } from '../capture/ids.js';
import { isSecret } from '../capture/secrets.js';
import { controlOf, elementOf, isDisabled, lineage } from './elements.js';
import { moveCaretToEnd } from './focus.js';
import { guardKeys, landing } from './guard.js';

const FIELDS = 'input:not([type=hidden]),textarea,select,[contenteditable]:not([contenteditable=false])';
const TYPED = ['text', 'search', 'url', 'tel', 'email', 'password', 'number', 'textarea'];
/** Inputs that are set as a whole, each with the form of its value. @type {Record<string, string>} */
const PICKED = {
  date: 'a real date as YYYY-MM-DD',
  time: 'a time as HH:MM',
  'datetime-local': 'a real date and time as YYYY-MM-DDTHH:MM',
  month: 'a month as YYYY-MM',
  week: 'a week as YYYY-Www',
  color: 'a colour as #rrggbb',
  range: 'a number on its scale',
};
/** @type {Record<string, string>} */
const OTHER_COMMANDS = {
  checkbox: 'check',
  radio: 'check',
  file: 'upload',
  'select-one': 'select',
  'select-multiple': 'select',
};

/** @type {{ fields: HTMLElement[], before: string, last: string } | undefined} */
let entry;

/** @param {HTMLElement} field */
const textOf = (field) =>
  field.matches('input,textarea') ? /** @type {HTMLInputElement} */ (field).value : field.innerText;

/**
 * Which element takes the text and how, or why none can.
 * @param {{ id: number, text: string, replace: boolean }} args
 */
export function describeField({ id, text, replace }) {
  const named = elementOf(id);
  const isHost = (/** @type {Element} */ outer) =>
    outer.matches(':read-write') && !outer.parentElement?.isContentEditable;
  const isRich = named.isContentEditable && !named.matches('input,textarea');
  const host = isRich ? (named === document.body ? named : lineage(named).find(isHost)) : undefined;
  const field = /** @type {HTMLInputElement | undefined} */ (
    host ?? (named === document.body ? undefined : controlOf(named, FIELDS))
  );
  if (!field) return { id, fault: 'takes no text' };
  const kind = field.type in PICKED ? 'picked' : TYPED.includes(field.type) ? 'plain' : 'rich';
  const secret = isSecret(field) || /cc-/.test(field.autocomplete ?? '');
  return {
    id: idOf(field),
    kind,
    secret,
    multiline: !field.matches('input'),
    fault: faultOf(field, kind, text, replace),
  };
}

/**
 * @param {HTMLInputElement} field
 * @param {string} kind
 * @param {string} text
 * @param {boolean} replace
 */
function faultOf(field, kind, text, replace) {
  if (kind === 'rich' && field.matches('input,select'))
    return `takes no text; use \`${OTHER_COMMANDS[field.type] ?? 'click'}\``;
  if (isDisabled(field)) return 'is disabled';
  // Against autofill, a field may stay read-only until it has the focus.
  if ((field.readOnly && !field.hasAttribute('onfocus')) || field.ariaReadOnly === 'true') return 'is read-only';
  if (field.matches('input') && /\n/.test(text)) return 'takes one line only; `press Enter` submits it';
  if (replace && field.maxLength >= 0 && field.type !== 'number' && text.length > field.maxLength) {
    return `takes at most ${field.maxLength} characters, not ${text.length}`;
  }
  if (kind !== 'picked' && !(field.type === 'number' && replace)) return undefined;
  const trial = /** @type {HTMLInputElement} */ (field.cloneNode());
  trial.value = text.trim();
  if (field.type === 'range') {
    const scale = `${field.min || 0} to ${field.max || 100} in steps of ${field.step || 1}`;
    return text.trim() && Number(text) === trial.valueAsNumber ? undefined : `takes a number from ${scale}`;
  }
  const isTaken =
    field.type === 'color' ? trial.value === text.trim().toLowerCase() : trial.value !== '' || text === '';
  if (!isTaken) return `takes ${PICKED[field.type] ?? 'a number'}`;
  const isOutside = kind === 'picked' && (trial.validity.rangeUnderflow || trial.validity.rangeOverflow);
  return isOutside ? `takes a value from ${field.min || 'any'} to ${field.max || 'any'}` : undefined;
}

/**
 * Focuses the field, selects what is to be replaced, and guards the keys. False if the focus went elsewhere.
 * @param {{ id: number, replace: boolean }} args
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
 * @param {{ id: number, text: string }} args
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

/** @param {Element} control */
export function announceChange(control) {
  control.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  control.dispatchEvent(new Event('change', { bubbles: true }));
}

/**
 * @param {{ text: string, replace: boolean, picked: boolean }} args
 * @returns {'held' | 'reformatted' | 'unchanged' | 'differs' | 'strayed'}
 */
export function judgeText({ text, replace, picked }) {
  if (!entry) return 'held';
  const { fields, before, last } = entry;
  entry = undefined;
  if (landing({})?.blocked && !picked) return 'strayed';
  const present = fields.filter((field) => field.isConnected);
  // A page that draws the field anew focuses the new one.
  const successor = /** @type {HTMLElement | null} */ (focusedElement());
  const now =
    present.length > 0 ? present.map(textOf).join('') : successor?.matches(':read-write') ? textOf(successor) : last;
  const isRich = !fields[0].matches('input,textarea');
  const tidy = (/** @type {string} */ raw) =>
    isRich
      ? raw
          .replace(/[\u200b\ufeff]/g, '')
          .replace(/\s*\n\s*/g, '\n')
          .replace(/[^\S\n]+/g, ' ')
          .trim()
      : raw;
  const [held, wanted] = [tidy(now), tidy(text)];
  if (replace ? held === wanted : held.includes(wanted) && (now !== before || wanted === '' || held === wanted))
    return 'held';
  if (picked) return 'differs';
  if (now === before && bare(held) !== bare(wanted)) return 'unchanged';
  return isReformatted(withoutSuggestion(held, present[0]), wanted, replace ? before : undefined)
    ? 'reformatted'
    : 'differs';
}

/** @param {string} text */
const bare = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/**
 * An inline completion is selected, so that the next key replaces it.
 * @param {string} held
 * @param {HTMLElement} [field]
 */
function withoutSuggestion(held, field) {
  const isOffered = field instanceof HTMLInputElement && field.selectionStart && field.selectionEnd === held.length;
  return isOffered ? held.slice(0, field.selectionStart ?? undefined) : held;
}

/**
 * A mask may change case, move separators and add a dialling code or decimals. It may not drop anything else.
 * @param {string} held
 * @param {string} wanted
 * @param {string} [replaced] the text that should be gone
 */
function isReformatted(held, wanted, replaced) {
  let at = 0;
  const [letters, needed] = [held.toLowerCase(), wanted.toLowerCase().replace(/[^\S\n]|[()/]|(?<=.)-/g, '')];
  const keepsAll = [...needed].every((letter) => (at = letters.indexOf(letter, at) + 1) > 0);
  if (!keepsAll || !bare(held).includes(bare(wanted)) || isOtherAmount(held, wanted)) return false;
  const core = bare(held.replace(/^\+\d{1,3}\b/, '').replace(/[.,]0+\b\D*$/, ''));
  return replaced === undefined || bare(held) === bare(wanted) || core === bare(wanted);
}

/** A sign, whole units that may be grouped, and decimals, with room for a currency on either side. */
const AMOUNT = /^([^\d+(]{0,4})(\d[\d\s]*(?:[.,']\d{3})*)(?:[.,]\d{1,2})?\D{0,4}$/;

/**
 * A mask that fills from the cents upwards keeps every digit of 100, and makes it 1.00.
 * @type {(held: string, wanted: string) => boolean}
 */
function isOtherAmount(held, wanted) {
  const [own, asked] = [held.match(AMOUNT), wanted.match(AMOUNT)];
  if (!own || !asked) return false;
  const isNegative = (/** @type {string} */ start) => /^\P{L}*[-−]/u.test(start);
  return isNegative(own[1]) !== isNegative(asked[1]) || !bare(own[2]).includes(bare(asked[2]));
}
