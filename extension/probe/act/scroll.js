// Scrolls whatever a wheel over an element would.

import { flatChildren } from '../capture/flat.js';
import { elementAt, elementOf, lineage } from './elements.js';
import { noteScroll } from './watch.js';

const MAX_MAIN_PARTS = 30;

/** @type {(box: Element, sideways: boolean) => { at: number, screen: number, end: number }} */
const measureAlong = (box, sideways) =>
  sideways
    ? { at: Math.abs(box.scrollLeft), screen: box.clientWidth, end: box.scrollWidth - box.clientWidth }
    : { at: Math.abs(box.scrollTop), screen: box.clientHeight, end: box.scrollHeight - box.clientHeight };

export const pageScroller = () => document.scrollingElement ?? document.documentElement;

/** @type {(box: Element, sideways: boolean) => boolean} */
export const hasScrollbar = (box, sideways) =>
  measureAlong(box, sideways).end > 1 &&
  (box === pageScroller() || /auto|scroll/.test(getComputedStyle(box)[sideways ? 'overflowX' : 'overflowY']));

/** @param {Element} box */
const areaOf = (box) => box.clientWidth * box.clientHeight;

/**
 * The elements that take up much of a part of the page, outermost first: a named region often only wraps its pane.
 * @param {Element} part
 */
export function mainPartsOf(part) {
  const { width, height } = part.getBoundingClientRect();
  const found = [part];
  for (const outer of found) {
    const isMain = (/** @type {Node} */ inner) => inner instanceof Element && areaOf(inner) > 0.4 * width * height;
    if (found.length < MAX_MAIN_PARTS) found.push(.../** @type {Element[]} */ (flatChildren(outer).filter(isMain)));
  }
  return found;
}

/**
 * Moves the nearest scroller at or around the element, by pixels or by screens. Null if nothing there scrolls.
 * @type {Probe.Method<'scrollAround'>}
 */
export function scrollAround({ id, sideways, amount, inPixels, wholePage, nearby }) {
  const page = pageScroller();
  const measure = (/** @type {Element} */ box) => measureAlong(box, sideways);
  const scrolls = (/** @type {Element} */ box) => hasScrollbar(box, sideways);
  const middle = lineage(elementAt({ x: innerWidth / 2, y: innerHeight / 2 }));
  // An application often keeps its document still and scrolls a pane, and a dialog takes the wheel from its page.
  const modal = middle.some((outer) => outer.matches(':modal,[aria-modal=true]')) ? middle : [];
  const named = elementOf(id);
  const own = lineage(named).filter((outer) => outer !== page);
  const largest = () => [...document.querySelectorAll('*')].filter(scrolls).sort((a, b) => areaOf(b) - areaOf(a))[0];
  let scroller;
  if (wholePage) scroller = [page].find(scrolls);
  else if (nearby) scroller = own.slice(0, 5).find(scrolls);
  else if (named.matches('html,body')) scroller = [...own, ...modal, page, ...middle].find(scrolls) ?? largest();
  // Never a pane beside the one that was named.
  else scroller = [...mainPartsOf(named), ...own, page].find(scrolls) ?? [...named.querySelectorAll('*')].find(scrolls);
  if (!scroller) return null;
  if (!nearby) noteScroll();
  const before = measure(scroller);
  scroller.scrollBy({ [sideways ? 'left' : 'top']: inPixels ? amount : amount * before.screen, behavior: 'instant' });
  const { at, end } = measure(scroller);
  return { moved: Math.round(Math.abs(at - before.at)), at: Math.round(at), end: Math.round(end) };
}
