// Stretches scrolling panes for a picture. Animations do it, since they change no attribute and leave no trace.

import { elementOf, lineage } from '../act/elements.js';
import { pageScroller } from '../act/scroll.js';

/** They fold by themselves if the picture is cancelled. */
const LIFE_MS = 35_000;
/** A smaller pane, such as a sidebar, is no reason to make the page longer. */
const MAIN_SHARE = 0.25;
/** Stretching one pane may stretch, or fail to stretch, the next. */
const ROUNDS = 4;
const MAX_PINNED = 50;
/** More than any picture holds. A list that draws only the rows in view would draw them all. */
const MAX_SIDE = 17_000;

const AXES = /** @type {const} */ ([
  { name: 'x', overflow: 'overflowX', outer: 'offsetWidth', inner: 'clientWidth', whole: 'scrollWidth', side: 'Width' },
  {
    name: 'y',
    overflow: 'overflowY',
    outer: 'offsetHeight',
    inner: 'clientHeight',
    whole: 'scrollHeight',
    side: 'Height',
  },
]);
/** @typedef {(typeof AXES)[number]} Axis */

/** @type {Animation[]} */
let stretches = [];
/** @type {Map<Element, ScrollToOptions>} */
const offsets = new Map();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let expiry;
const noScrollbars = new CSSStyleSheet();

/** @type {Probe.Method<'unfoldPanes'>} */
export function unfoldPanes({ id, whole, by }) {
  const element = elementOf(id);
  foldLater();
  const lacking = { x: 0, y: 0 };
  for (const axis of AXES) {
    if (by?.[axis.name]) stretch(element, axis, by[axis.name]);
    for (let round = 0; round < ROUNDS; round++) {
      const pane = (whole && axis.name === 'y' ? mainPaneIn(element, axis) : undefined) ?? paneCutting(element, axis);
      if (!pane) break;
      const room = MAX_SIDE - pane[axis.inner];
      if (room > 0) stretch(pane, axis, Math.min(hiddenIn(pane, axis), room));
    }
    const page = pageScroller();
    if (window !== top && (whole || element[axis.outer] > page[axis.inner])) {
      lacking[axis.name] = page[axis.whole] - page[axis.inner];
      keepOffset(page);
    }
  }
  return lacking;
}

/** @type {Probe.Method<'hideScrollbars'>} */
export function hideScrollbars() {
  foldLater();
  keepOffset(pageScroller());
  noScrollbars.replaceSync('* { scrollbar-width: none !important }');
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, noScrollbars];
}

function foldLater() {
  clearTimeout(expiry);
  expiry = setTimeout(foldPanes, LIFE_MS);
}

/** @type {Probe.Method<'foldPanes'>} */
export function foldPanes() {
  clearTimeout(expiry);
  if (document.adoptedStyleSheets.includes(noScrollbars)) {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== noScrollbars);
  }
  for (const animation of stretches) animation.cancel();
  for (const [pane, offset] of offsets) pane.scrollTo(offset);
  stretches = [];
  offsets.clear();
}

/** @type {(pane: Element, axis: Axis) => number} */
function hiddenIn(pane, axis) {
  const scroller = pane instanceof HTMLIFrameElement ? pane.contentDocument?.scrollingElement : pane;
  if (!scroller || pane === document.scrollingElement) return 0;
  const hidden = scroller[axis.whole] - scroller[axis.inner];
  return hidden > 1 && (scroller !== pane || /auto|scroll/.test(getComputedStyle(pane)[axis.overflow])) ? hidden : 0;
}

/** @type {(part: HTMLElement, axis: Axis) => Element | undefined} */
function mainPaneIn(part, axis) {
  const area = (/** @type {Element} */ box) => box.clientWidth * Math.min(box.clientHeight, innerHeight);
  const least = MAIN_SHARE * (part === document.documentElement ? innerWidth * innerHeight : area(part));
  const panes = [part, ...part.querySelectorAll('*')].filter((box) => hiddenIn(box, axis) > 0 && area(box) >= least);
  return panes.sort((a, b) => area(b) - area(a))[0];
}

/** @type {(element: HTMLElement, axis: Axis) => Element | undefined} */
const paneCutting = (element, axis) =>
  lineage(element)
    .slice(1)
    .find((outer) => element[axis.outer] > outer[axis.inner] && hiddenIn(outer, axis) > 0);

/** @type {(outer: Element) => Element[]} */
const boxesIn = (outer) =>
  [...outer.children]
    .slice(0, MAX_PINNED)
    .flatMap((part) => (/^(inline|contents)$/.test(getComputedStyle(part).display) ? boxesIn(part) : part));

/** @param {Element} pane */
function keepOffset(pane) {
  if (!offsets.has(pane)) offsets.set(pane, { left: pane.scrollLeft, top: pane.scrollTop, behavior: 'instant' });
}

/**
 * The pane grows, and with it all that is around it.
 * @type {(pane: Element, axis: Axis, extra: number) => void}
 */
function stretch(pane, axis, extra) {
  const line = lineage(pane).filter((box) => box instanceof HTMLElement);
  line.forEach(keepOffset);
  // A part that is as high as the pane would grow with it, and push the rest out again.
  const parts = boxesIn(pane).slice(0, MAX_PINNED);
  const limits = parts.map((part) => ({
    [`max${axis.side}`]: getComputedStyle(part)[axis.name === 'x' ? 'width' : 'height'],
  }));
  parts.forEach((part, index) => stretches.push(part.animate([limits[index], limits[index]], { duration: LIFE_MS })));
  const sizes = line.map((box) => (box === document.documentElement ? box[axis.whole] : box[axis.outer]) + extra);
  // What the border and padding take, where the size does not count them.
  const edges = line.map(
    (box) => box[axis.outer] - parseFloat(getComputedStyle(box)[axis.name === 'x' ? 'width' : 'height']) || 0,
  );
  line.forEach((box, index) => {
    const style = getComputedStyle(box);
    const frame = style.boxSizing === 'border-box' ? 0 : edges[index];
    const size = { [`min${axis.side}`]: `${sizes[index] - frame}px` };
    stretches.push(box.animate([size, size], { duration: LIFE_MS }));
  });
}
