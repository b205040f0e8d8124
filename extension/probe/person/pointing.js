// Lets the person point at an element, which the page does not notice.

import { CONTROLS, elementAt, lineage } from '../act/elements.js';
import { idOf } from '../capture/ids.js';
import { outline } from '../outline/index.js';
import { now, report } from './line.js';

const PLAIN = { button: 0, modifiers: [], isSecond: false, isBlank: false, hovers: [], isWithinHover: false };

/** @type {Element | undefined} */
let marked;

/** @param {Element | undefined} element */
function mark(element) {
  if (element !== marked) outline({ id: element ? idOf(element) : null });
  marked = element;
}

export const endPointing = () => mark(undefined);

/** @param {Event} event */
function swallow(event) {
  if (!event.isTrusted) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export const POINTING = {
  /** @param {PointerEvent} event */
  pointermove(event) {
    const line = lineage(elementAt(event));
    mark(line.find((outer) => outer.matches(CONTROLS)) ?? line[0]);
  },
  /** @param {PointerEvent} event */
  pointerout: (event) => void (event.relatedTarget ?? endPointing()),
  /** A disabled control gets no click. @param {PointerEvent} event */
  pointerup(event) {
    swallow(event);
    const hit = event.isTrusted && event.button === 0 && elementAt(event);
    if (hit) report({ click: { ...PLAIN, id: idOf(hit) } }, { moment: now() });
  },
  /** @param {KeyboardEvent} event */
  keydown(event) {
    if (!event.isTrusted || event.key !== 'Escape') return;
    swallow(event);
    report({ answer: 0 });
  },
  pointerdown: swallow,
  mousedown: swallow,
  mouseup: swallow,
  click: swallow,
  dblclick: swallow,
  auxclick: swallow,
};
