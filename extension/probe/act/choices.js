// Boxes that are ticked and options that are chosen.

import { idOf } from '../capture/ids.js';
import { announceChange, controlOf, elementOf } from './elements.js';
import { isDrawn, plain } from './widgets/looks.js';
import { isDeclared, triggerOf } from './widgets/trigger.js';

const TOGGLES =
  'input[type=checkbox],input[type=radio],[aria-checked],[aria-pressed],[role=checkbox],[role=switch],[role=radio]';

/**
 * Null for what cannot be ticked.
 * @type {Probe.Method<'toggleState'>}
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

/** @type {(option: HTMLOptionElement) => Probe.Offer} */
const offerOf = (option) => [option.value, plain(option.label), !option.hidden && !option.matches(':disabled')];

/** @param {HTMLSelectElement} list */
const chosenLabels = (list) => [...list.selectedOptions].map((option) => plain(option.label));

/**
 * The native select that the element is, lies in or stands for.
 * @param {number} id
 */
function selectOf(id) {
  const element = elementOf(id);
  const list = element.closest('select') ?? controlOf(element, 'select,[role=combobox],[role=listbox]');
  // One that is hidden behind a drop-down of the page's own is worked through that.
  const isDressed = () =>
    [element, list ?? element].map(triggerOf).some((trigger) => trigger !== list && isDeclared(trigger));
  return list instanceof HTMLSelectElement && (isDrawn(list) || !isDressed()) ? list : null;
}

/** @type {Probe.Method<'offeredOptions'>} */
export function offeredOptions({ id }) {
  const list = selectOf(id);
  return list && { id: idOf(list), multiple: list.multiple, options: [...list.options].map(offerOf) };
}

/** @type {Probe.Method<'chosenOptions'>} */
export function chosenOptions({ id }) {
  const list = selectOf(id);
  return list && chosenLabels(list);
}

/** @type {Probe.Method<'suggestedOptions'>} */
export function suggestedOptions({ id }) {
  const { list } = /** @type {HTMLInputElement} */ (elementOf(id));
  return [...(list?.options ?? [])].map(offerOf);
}

/** @type {(option: HTMLOptionElement, offer: Probe.Offer) => boolean} */
const isStill = (option, offer) =>
  offerOf(option).every((part, at) => (typeof part === 'string' ? part.toWellFormed() : part) === offer[at]);

/**
 * Gives the labels of what is then chosen, or null if the options have changed since they were offered.
 * @type {Probe.Method<'chooseOptions'>}
 */
export function chooseOptions({ id, picks, count }) {
  const list = /** @type {HTMLSelectElement} */ (elementOf(id));
  const options = [...list.options];
  if (options.length !== count || !picks.every(([index, offer]) => isStill(options[index], offer))) return null;
  const wanted = picks.map(([index]) => options[index]);
  list.focus({ preventScroll: true });
  const isNews = options.some((option) => option.selected !== wanted.includes(option));
  if (list.multiple) for (const option of options) option.selected = wanted.includes(option);
  else list.selectedIndex = wanted[0].index;
  const labels = chosenLabels(list);
  if (isNews) announceChange(list);
  return labels;
}

/** @type {Probe.Method<'isKnobAtEnd'>} */
export function isKnobAtEnd({ id }) {
  let track = /** @type {Element} */ (elementOf(id));
  const widthOf = (/** @type {Element} */ part) => part.getBoundingClientRect().width;
  while (track.childElementCount === 1 && widthOf(track.children[0]) > 0.75 * widthOf(track)) track = track.children[0];
  if (track.childElementCount !== 1 || track.textContent?.trim()) return false;
  const [outer, knob] = [track, track.children[0]].map((part) => part.getBoundingClientRect());
  const lead =
    (knob.left - outer.left - (outer.right - knob.right)) * (getComputedStyle(track).direction === 'rtl' ? -1 : 1);
  return knob.width > 0 && outer.width > 1.3 * outer.height && lead > outer.width / 5;
}
