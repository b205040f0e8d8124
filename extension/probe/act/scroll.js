// Scrolls whatever a wheel over an element would.

import { elementAt, elementOf, lineage } from './elements.js';

/**
 * Moves the nearest scroller at or around the element, by pixels or by screens. Null if nothing there scrolls.
 * @type {Probe.Method<'scrollAround'>}
 */
export function scrollAround({ id, sideways, amount, inPixels, wholePage, nearby }) {
  const page = document.scrollingElement ?? document.documentElement;
  const measure = (/** @type {Element} */ box) =>
    sideways
      ? { at: Math.abs(box.scrollLeft), screen: box.clientWidth, end: box.scrollWidth - box.clientWidth }
      : { at: Math.abs(box.scrollTop), screen: box.clientHeight, end: box.scrollHeight - box.clientHeight };
  const scrolls = (/** @type {Element} */ box) =>
    measure(box).end > 1 &&
    (box === page || /auto|scroll/.test(getComputedStyle(box)[sideways ? 'overflowX' : 'overflowY']));
  const middle = lineage(elementAt({ x: innerWidth / 2, y: innerHeight / 2 }));
  // An application often keeps its document still and scrolls a pane, and a dialog takes the wheel from its page.
  const modal = middle.some((outer) => outer.matches(':modal,[aria-modal=true]')) ? middle : [];
  const own = id ? lineage(elementOf(id)).filter((outer) => outer !== page) : [];
  const byArea = () =>
    [...document.querySelectorAll('*')]
      .filter(scrolls)
      .sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight);
  const candidates = wholePage ? [page] : nearby ? own.slice(0, 5) : [...own, ...modal, page, ...middle];
  const scroller = candidates.find(scrolls) ?? (wholePage || nearby ? undefined : byArea()[0]);
  if (!scroller) return null;
  const before = measure(scroller);
  scroller.scrollBy({ [sideways ? 'left' : 'top']: inPixels ? amount : amount * before.screen, behavior: 'instant' });
  const { at, end } = measure(scroller);
  return { moved: Math.round(Math.abs(at - before.at)), at: Math.round(at), end: Math.round(end) };
}
