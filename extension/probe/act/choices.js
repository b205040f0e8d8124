// Boxes that are ticked and options that are chosen.

import { isSecret } from '../capture/secrets.js';
import { idOf } from '../capture/ids.js';
import { controlOf, elementOf, isShown, lineage } from './elements.js';
import { announceChange } from './text.js';

const TOGGLES =
  'input[type=checkbox],input[type=radio],[aria-checked],[aria-pressed],[role=checkbox],[role=switch],[role=radio]';
const LISTED_OPTIONS = 12;

/**
 * Null for what cannot be ticked.
 * @param {{ id: number }} args
 */
export function toggleState({ id }) {
  const box = controlOf(elementOf(id), TOGGLES);
  if (!box) return null;
  const isNative = box instanceof HTMLInputElement;
  const state = isNative ? (box.indeterminate ? 'mixed' : String(box.checked)) : (box.ariaChecked ?? box.ariaPressed);
  return {
    id: idOf(box),
    on: state === 'true',
    mixed: state === 'mixed',
    radio: box.matches('[type=radio],[role$=radio]'),
  };
}

/** @param {string} text */
const plain = (text) => text.replace(/\s+/g, ' ').trim();

/**
 * The labels of what a native select has chosen, with the select's id. Null for any other element.
 * @param {{ id: number }} args
 */
export function chosenOptions({ id }) {
  const element = elementOf(id);
  const list = element.closest('select') ?? controlOf(element, 'select,[role=combobox],[role=listbox]');
  if (!(list instanceof HTMLSelectElement)) return null;
  return { id: idOf(list), labels: [...list.selectedOptions].map((option) => plain(option.label)) };
}

/**
 * By value, else by label, else by label in any letter case.
 * @param {HTMLOptionElement[]} options
 * @param {string} value
 */
function optionFor(options, value) {
  /** @type {((option: HTMLOptionElement) => boolean)[]} */
  const rules = [
    (option) => option.value === value,
    (option) => plain(option.label) === plain(value),
    (option) => plain(option.label || option.value).toLowerCase() === plain(value).toLowerCase(),
  ];
  const found = rules.map((rule) => options.filter(rule)).find((matches) => matches.length > 0);
  const usable = found?.find((option) => !option.matches(':disabled') && !option.hidden);
  if (usable) return usable;
  if (found) throw new Error(`has the option ${JSON.stringify(value)}, but it is disabled`);
  const labels = options.map((option) => plain(option.label || option.value));
  const near = labels.filter((label) => label.toLowerCase().includes(value.toLowerCase()));
  const listed = near.length > 0 ? near : labels;
  const shown = listed.slice(0, LISTED_OPTIONS).map((label) => JSON.stringify(label.slice(0, 60)));
  const more = listed.length > LISTED_OPTIONS ? ', …' : '';
  throw new Error(`has no option ${JSON.stringify(value)}; it has ${shown.join(', ') || 'none yet'}${more}`);
}

/**
 * The text that one of a field's `datalist` options would put into it.
 * @param {{ id: number, value: string }} args
 */
export function suggestedValue({ id, value }) {
  const { list } = /** @type {HTMLInputElement} */ (elementOf(id));
  return optionFor([...(list?.options ?? [])], value).value;
}

/**
 * Gives the labels of what is then chosen.
 * @param {{ id: number, values: string[] }} args
 */
export function chooseOptions({ id, values }) {
  const list = /** @type {HTMLSelectElement} */ (elementOf(id));
  if (values.length > 1 && !list.multiple) throw new Error('takes one option only; quote a label that has spaces');
  const options = [...list.options];
  const wanted = values.map((value) => optionFor(options, value));
  list.focus({ preventScroll: true });
  const isNews = options.some((option) => option.selected !== wanted.includes(option));
  if (list.multiple) for (const option of options) option.selected = wanted.includes(option);
  else list.selectedIndex = wanted[0].index;
  const labels = [...list.selectedOptions].map((option) => plain(option.label));
  if (isNews) announceChange(list);
  return labels;
}

/**
 * What a custom combobox shows as its choice: its value and the words of its widget, less the list of options.
 * @param {{ id: number }} args
 */
export function shownAround({ id }) {
  const box = elementOf(id);
  const isOwn = (/** @type {Element} */ outer) => outer.querySelectorAll('[role=combobox]').length < 2;
  const widget = lineage(box).slice(0, 4).findLast(isOwn) ?? box;
  const words = [
    box.ariaLabel,
    ...[...widget.querySelectorAll('input')]
      .filter((field) => field.type === 'hidden' || !isSecret(field))
      .map((field) => Reflect.get(field, 'value')),
  ];
  const walker = document.createTreeWalker(widget, NodeFilter.SHOW_TEXT);
  for (let run; words.length < 500 && (run = walker.nextNode());) {
    const holder = run.parentElement;
    if (holder && isShown(holder) && !holder.closest('[role=listbox],[role=option],[role=menu]'))
      words.push(run.nodeValue);
  }
  return { own: plain(Reflect.get(box, 'value') || box.innerText), around: plain(words.join(' ')) };
}
