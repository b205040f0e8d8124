// Elements that have a box and are visible by their styles, and that nobody sees all the same.

import { elementOf, lineage } from '../act/elements.js';

/** @type {Probe.Method<'isOutOfSight'>} */
export function isOutOfSight({ id }) {
  const element = elementOf(id);
  const isInWindow = reachesWindow(element);
  return (
    isFoldedAway(element) ||
    lineage(element).some((outer) => isParked(outer) || isTurnedAway(outer) || (isInWindow && isFaded(outer)))
  );
}

/** @type {Probe.Method<'isTransparent'>} */
export function isTransparent({ id }) {
  const element = elementOf(id);
  return reachesWindow(element) && lineage(element).some((outer) => getComputedStyle(outer).opacity === '0');
}

/**
 * Further down, a page may only be waiting for the reader to come before it fades its parts in.
 * @param {Element} element
 */
function reachesWindow(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
}

/**
 * Whether something around the element is folded to nothing and hides what overflows, as a closed accordion is.
 * @param {Element} element
 */
export function isFoldedAway(element) {
  for (const outer of lineage(element).slice(0, -2)) {
    const { overflowX, overflowY, display, position } = getComputedStyle(outer);
    const clips = (overflowY !== 'visible' && !outer.clientHeight) || (overflowX !== 'visible' && !outer.clientWidth);
    if (clips && !/^(inline|contents)$/.test(display)) return true;
    // It may be drawn outside what holds it.
    if (/absolute|fixed/.test(position)) break;
  }
  return false;
}

/** One that still takes the pointer shows when it is hovered. @param {Element} box */
function isFaded(box) {
  const { opacity, pointerEvents } = getComputedStyle(box);
  return opacity === '0' && pointerEvents === 'none';
}

/** @param {Element} box */
function isParked(box) {
  const isPinned = box instanceof HTMLElement && getComputedStyle(box).position === 'fixed' && !box.offsetParent;
  const { left, right, top, bottom, width, height } = box.getBoundingClientRect();
  const { clientWidth } = document.documentElement;
  return isPinned && width * height > 0 && (right <= 0 || bottom <= 0 || left >= clientWidth || top >= innerHeight);
}

/** @param {Element} face */
function isTurnedAway(face) {
  if (getComputedStyle(face).backfaceVisibility !== 'hidden') return false;
  const turns = lineage(face).map((outer) => new DOMMatrix(getComputedStyle(outer).transform));
  return turns.reduce((inner, outer) => outer.multiply(inner)).m33 < 0;
}
