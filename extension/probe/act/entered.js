// Remembers what was typed into fields until a button sends it, since a page may change it when the focus leaves.

import { focusedElement } from '../capture/flat.js';
import { idOf } from '../capture/ids.js';
import { isSecret } from '../capture/secrets.js';
import { isShown, lineage } from './elements.js';

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */
/** @typedef {{ field: Field, typed: string, before: string, held: string, wasSecret: boolean, hasLeft: boolean }} Entry */

const MAX_ENTRIES = 200;
const LISTS = '[role=listbox],[role=option],[role=menu],[role=tree],datalist';
/** How far from a field its suggestions may hang, in pixels. */
const REACH = 24;

/** @type {Entry[]} */
let entries = [];
/** @type {AbortController | undefined} */
let listening;
/** Otherwise input is the person's own. */
let isActing = false;
/** @type {'off' | 'armed' | 'pressed' | 'stopped'} */
let enterGuard = 'off';

/** @param {AbortSignal} signal ends with the action */
export function beginActing(signal) {
  isActing = true;
  signal.addEventListener('abort', () => ([isActing, enterGuard] = [false, 'off']));
}

/** @type {(field: Field, typed: string, before: string) => void} */
export function remember(field, typed, before) {
  drop((entry) => entry.field === field);
  entries.push({ field, typed, before, held: field.value, wasSecret: isSecret(field), hasLeft: false });
  entries = entries.slice(-MAX_ENTRIES);
  if (listening) return;
  const { signal } = (listening = new AbortController());
  for (const type of ['pointerdown', 'input', 'keydown', 'keyup', 'click', 'submit', 'reset']) {
    addEventListener(type, note, { capture: true, signal });
  }
}

/** @type {Probe.Method<'forgetEntered'>} */
export function forgetEntered() {
  entries = [];
  listening?.abort();
  listening = undefined;
}

/** A button may stay disabled until the field beside it has had its `change` event. */
export function leaveEnteredField() {
  entries.find(({ field }) => field === focusedElement())?.field.blur();
}

/** @type {Probe.Method<'reviewEntered'>} */
export function reviewEntered({ all, guardsEnter }) {
  const stoppedSubmit = enterGuard === 'stopped';
  enterGuard = guardsEnter ? 'armed' : 'off';
  const changed = [];
  for (const entry of entries) {
    const field = (entry.field = successorOf(entry.field));
    const isFocused = field === focusedElement();
    const isDue = all || (!isFocused && !entry.hasLeft);
    entry.hasLeft = !isFocused;
    if (!isDue || !hasChanged(entry)) continue;
    const { typed, before, held } = entry;
    const texts = entry.wasSecret || isSecret(field) ? null : { typed, before, held, now: field.value };
    changed.push({ id: idOf(field), isFocused, texts });
    entry.held = field.value;
  }
  return { changed, stoppedSubmit };
}

/** @param {(entry: Entry) => boolean} isOver */
function drop(isOver) {
  entries = entries.filter((entry) => !isOver(entry));
}

/** What is chosen, typed or reset on purpose takes the place of what was entered. @param {Event} event */
function note(event) {
  const [target] = event.composedPath();
  if (!event.isTrusted || !(target instanceof Element)) return;
  const key = event instanceof KeyboardEvent ? event.key : '';
  if (event.type === 'reset' || (!isActing && /^(pointerdown|keydown)$/.test(event.type))) forgetEntered();
  else if (event.type === 'pointerdown') drop(({ field }) => serves(target, field));
  else if (event.type === 'input') drop(({ field }) => field === target);
  else if (event.type === 'keyup' && key !== 'Enter') drop((entry) => entry.field === target && hasChanged(entry));
  else if (key === 'Enter' && enterGuard === 'armed') enterGuard = 'pressed';
  else if (/^(click|submit)$/.test(event.type) && enterGuard === 'pressed') guardSubmit(event);
}

/** Enter sends `change`, and only then the form. The button's own handler may do with the fields what it likes. */
function guardSubmit(/** @type {Event} */ event) {
  enterGuard = entries.some(hasChanged) ? 'stopped' : 'off';
  if (enterGuard === 'off') return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {Entry} entry */
function hasChanged({ field, held, wasSecret }) {
  if (field.value === held || !field.isConnected || !isShown(field)) return false;
  // A number may be shown as dots once it is entered.
  if (wasSecret || isSecret(field) || /[*•●]{2}|[xX]{3}/.test(field.value)) return field.value === '';
  return field.value !== '' || !isShownBeside(field, held.split(/[,;]/).at(-1)?.trim() || held);
}

/** A page that draws its form anew keeps the ids. @param {Field} field */
function successorOf(field) {
  const twin = !field.isConnected && field.id ? document.getElementById(field.id) : null;
  return twin instanceof HTMLInputElement || twin instanceof HTMLTextAreaElement ? twin : field;
}

/** The outermost element that holds no other field and is not much larger. @param {Field} field */
function widgetOf(field) {
  const { height } = field.getBoundingClientRect();
  const isOwn = (/** @type {Element} */ outer) =>
    !outer.matches('form,body') &&
    outer.querySelectorAll('input:not([type=hidden]),textarea').length < 2 &&
    outer.getBoundingClientRect().height < height + 100;
  return lineage(field).slice(0, 4).findLast(isOwn) ?? field;
}

/** @param {Element} element */
const floats = (element) => /absolute|fixed/.test(getComputedStyle(element).position);

/**
 * Whether the words have become a tag or a choice.
 * @type {(field: Field, words: string) => boolean}
 */
function isShownBeside(field, words) {
  const shows = (/** @type {Element} */ part) =>
    part.textContent
      ?.trim()
      .toLowerCase()
      .replace(/\s*[×✕x]$/, '') === words.toLowerCase() &&
    isShown(part) &&
    !part.closest(LISTS) &&
    !lineage(part)
      .slice(1)
      .some((outer) => !outer.contains(field) && floats(outer));
  return [...widgetOf(field).querySelectorAll('*')].some(shows);
}

/**
 * Whether the element is there to set the field: a suggestion, a day of its calendar, or a button drawn within it.
 * @type {(element: Element, field: Field) => boolean}
 */
function serves(element, field) {
  if (element === field) return false;
  const own = field.getBoundingClientRect();
  const isWithin = (/** @type {Element} */ part, /** @type {number} */ reach) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    return left < own.right + reach && right > own.left - reach && top < own.bottom + reach && bottom > own.top - reach;
  };
  const apart = lineage(element).filter((outer) => !outer.contains(field));
  const isOwnButton =
    widgetOf(field).contains(element) && (element.closest('button,input') ?? element).matches(':not(input)');
  if (
    isOwnButton &&
    !/\p{L}{2}/u.test(element.textContent ?? '') &&
    !element.closest('form :is([type=submit],button:not([type]))')
  )
    return true;
  const isList = (/** @type {Element} */ outer) =>
    outer.matches(LISTS) || (floats(outer) && !outer.matches('button,input') && isWithin(outer, REACH));
  return field === focusedElement() && apart.some(isList);
}
