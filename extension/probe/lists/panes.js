// A pane's offsets, counted from the start of its content whichever way it runs.

import { lineage } from '../act/elements.js';
import { pageScroller } from '../act/scroll.js';

/** A box that hides less than this only trims its content. */
const MIN_CLIPPED = 60;

/** @type {(pane: Element, sideways: boolean) => number} */
export const mostOf = (pane, sideways) =>
  sideways ? pane.scrollWidth - pane.clientWidth : pane.scrollHeight - pane.clientHeight;

/** @param {Element} pane */
export const runsLeftwards = (pane) => getComputedStyle(pane).direction === 'rtl';

/** A chat's offsets count up to 0. @param {Element} pane */
function topOffsetOf(pane) {
  const { display, flexDirection } = getComputedStyle(pane);
  return display.endsWith('flex') && flexDirection === 'column-reverse' ? -mostOf(pane, false) : 0;
}

/** @type {(pane: Element, sideways: boolean) => number} */
export const offsetOf = (pane, sideways) => (sideways ? Math.abs(pane.scrollLeft) : pane.scrollTop - topOffsetOf(pane));

/** @type {(pane: Element, sideways: boolean, pixels: number) => void} */
export function moveTo(pane, sideways, pixels) {
  const place = sideways ? { left: runsLeftwards(pane) ? -pixels : pixels } : { top: pixels + topOffsetOf(pane) };
  pane.scrollTo({ ...place, behavior: 'instant' });
}

/**
 * The nearest box around the element that has more than it shows. A list with a scrollbar of its own making hides the rest.
 * @param {Element} element
 * @param {boolean} sideways
 */
export function paneAround(element, sideways) {
  const scrolls = (/** @type {Element} */ box) => {
    const overflow = box === pageScroller() ? 'auto' : getComputedStyle(box)[sideways ? 'overflowX' : 'overflowY'];
    return /auto|scroll/.test(overflow)
      ? mostOf(box, sideways) > 1
      : overflow === 'hidden' && mostOf(box, sideways) > MIN_CLIPPED;
  };
  return lineage(element).slice(1).find(scrolls);
}

/** Whether a script places it, and not the flow. @param {Element} row */
export const isPositioned = (row) =>
  [row, row.parentElement?.childElementCount === 1 ? row.parentElement : null].some(
    (box) => box && getComputedStyle(box).position === 'absolute',
  );
