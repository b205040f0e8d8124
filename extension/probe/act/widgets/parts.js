// Widgets that are made of several small controls: the thumbs of a slider, the boxes of a code, the sections of a date.

import { idOf } from '../../capture/ids.js';
import { isSecret } from '../../capture/secrets.js';
import { elementOf, isDisabled, isShown, lineage } from '../elements.js';

const THUMBS = '[role=slider],input[type=range]';
const BOXES = 'input:is([type=text],[type=tel],[type=number],[type=password],:not([type]))';
const OTHER_FIELDS = 'input:not([type=hidden],[aria-hidden=true]),textarea,select';
const WIDEST_BOX = 90;

/** @type {(element: Element, name: string) => number | null} */
function numberIn(element, name) {
  const number = parseFloat(element.getAttribute(name) ?? '');
  return Number.isFinite(number) ? number : null;
}

/** None for a native slider that is named itself. @param {Element} element */
export function thumbsOf(element) {
  if (element.matches('[role=slider]:not(input)')) return [element];
  const thumbs = [...element.querySelectorAll(THUMBS)].filter(isShown);
  const hasOthers = [...element.querySelectorAll(OTHER_FIELDS)].some((each) => !thumbs.includes(each) && isShown(each));
  return hasOthers ? [] : thumbs;
}

/** @type {Probe.Method<'readThumb'>} */
export function readThumb({ id }) {
  const thumb = elementOf(id);
  const isUpright = thumb.ariaOrientation === 'vertical';
  const length = (/** @type {Element} */ element) => element.getBoundingClientRect()[isUpright ? 'height' : 'width'];
  const track = lineage(thumb).find((outer) => length(outer) > Math.max(length(thumb), 16) * 3) ?? thumb;
  const isNative = thumb instanceof HTMLInputElement;
  return {
    now: isNative ? thumb.valueAsNumber : numberIn(thumb, 'aria-valuenow'),
    min: numberIn(thumb, 'aria-valuemin'),
    max: numberIn(thumb, 'aria-valuemax'),
    isNative,
    isLocked: isDisabled(thumb) || thumb.ariaReadOnly === 'true' || thumb.hasAttribute('data-disabled'),
    isUpright,
    track: length(track),
  };
}

/** The boxes of the code that the element holds, or whose first box it is. @param {Element} named */
export function boxesOf(named) {
  const element = (named instanceof HTMLLabelElement && named.control) || named;
  const within = (/** @type {Element} */ outer) =>
    /** @type {HTMLInputElement[]} */ ([...outer.querySelectorAll(BOXES)]).filter(isShown);
  const isBox = element.matches(BOXES);
  if (isBox && element.getBoundingClientRect().width > WIDEST_BOX * 3) return [];
  const rows = isBox ? lineage(element).slice(1, 6).map(within) : [within(element)];
  const isSingle = (/** @type {HTMLInputElement} */ box) => box.maxLength === 1 || box.getAttribute('size') === '1';
  const isCode = (/** @type {HTMLInputElement[]} */ boxes) => {
    const places = boxes.map((box) => box.getBoundingClientRect());
    if (boxes.length < 3 || places.some(({ top }) => Math.abs(top - places[0].top) > 8)) return false;
    const areNarrow = places.every(({ width }) => width <= WIDEST_BOX && Math.abs(width - places[0].width) < 2);
    const saysSo = boxes.some((box) => box.autocomplete === 'one-time-code');
    return (
      boxes.slice(1).every(isSingle) || (areNarrow && (saysSo || (!isBox && boxes.every((box) => box.maxLength < 2))))
    );
  };
  const boxes = rows.findLast(isCode) ?? [];
  return isBox && boxes[0] !== element ? [] : boxes;
}

/** @type {Probe.Method<'readBoxes'>} */
export function readBoxes({ ids, code }) {
  const boxes = ids.map((id) => /** @type {HTMLInputElement} */ (elementOf(id)));
  const characters = [...code.toLowerCase()];
  return {
    filled: boxes.map((box) => box.value !== ''),
    holdsCode: boxes.every((box, at) => box.value.toLowerCase() === (characters[at] ?? '')),
  };
}

/** @param {HTMLInputElement[]} boxes */
export const describeBoxes = (boxes) => ({ ids: boxes.map(idOf), isSecret: boxes.some(isSecret) });

/** The parts of the date or time field that the element is or stands for. @param {Element} named */
export function sectionsOf(named) {
  const element = (named instanceof HTMLLabelElement && named.control) || named;
  const isStandIn = element.matches('input[aria-hidden=true],[role=spinbutton]:not(input)');
  const field = isStandIn ? (element.closest('[role=group]') ?? element) : element;
  const sections = [...field.querySelectorAll('[role=spinbutton]:not(input)')];
  return sections.length > 1 ? sections : [];
}

/** @type {Probe.Method<'readSections'>} */
export function readSections({ id }) {
  return sectionsOf(elementOf(id)).map((section) => ({
    id: idOf(section),
    name: section.ariaLabel ?? '',
    text: section.textContent.replace(/[\u200b-\u200f\u2066-\u2069]/g, '').trim(),
    now: numberIn(section, 'aria-valuenow'),
    max: numberIn(section, 'aria-valuemax'),
    isLocked: isDisabled(section) || section.ariaReadOnly === 'true',
  }));
}
