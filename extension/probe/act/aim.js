// Finds the point at which the pointer would really reach an element, and carries it out through enclosing frames.

import { flatChildren, focusedElement } from '../capture/flat.js';
import { idOf } from '../capture/ids.js';
import { isUnmutated } from '../capture/index.js';
import { CONTROLS, elementAt, elementOf, isDisabled, isShown, lineage, nextFrame, willEnd } from './elements.js';
import { leaveEnteredField } from './entered.js';
import { guardPointer } from './guard.js';
import { boxesOfArea, imageOf } from './image-maps.js';

/** @typedef {Probe.Point} Point */

/** @type {ScrollLogicalPosition[]} */
const ALIGNMENTS = ['center', 'end', 'start'];
const TICKED = '[type=checkbox],[type=radio],[type=file]';
const SPOTS = [0.5, 0.25, 0.75, 0.06, 0.94];
/** What moves for longer is clicked in motion; the guard sees to it that nothing else is hit. */
const MOTION_LIMIT_MS = 600;
const WARNING_BAR_PIXELS = 60;

/** @type {(element: Element, block: ScrollLogicalPosition) => void} */
const reveal = (element, block) =>
  (imageOf(element) ?? element).scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });

/** Within reach of a window that is getting shorter. @param {Element} element */
function isAtBottomEdge(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top > innerHeight / 2 && bottom > innerHeight - WARNING_BAR_PIXELS;
}

/** @type {(own: Probe.Hindrance, changing?: boolean) => Probe.Aimed} */
const hindered = (own, changing = false) => ({ blocked: { by: { own }, changing } });

/**
 * `words` narrows the element to one run of its text. A later `attempt` means that an earlier one met trouble.
 * `since` is the revision of the capture in which the element was found.
 * @type {Probe.AsyncMethod<'aim'>}
 */
export async function aim({ id, need, words, attempt, since }) {
  const element = elementOf(id);
  if (need !== 'hover' && isDisabled(element)) {
    leaveEnteredField();
    return hindered('disabled');
  }
  const labels = /** @type {HTMLInputElement} */ (element).labels;
  // A drawn switch may cancel the click that its label gives the input, which then no longer says what is shown.
  const isUndrawn = element.matches('input[role=switch]') && element.clientWidth === 0 && !element.closest('label');
  const drawing = isUndrawn && element.nextElementSibling ? [element.nextElementSibling] : [];
  const all = [element, ...drawing, ...(labels instanceof NodeList ? labels : [])];
  const faces = all.filter((face) => boxesOf(face).length > 0);
  if (faces.length === 0) return hindered('invisible', isChanging(element));
  const reaches = (/** @type {Element} */ hit) =>
    lineage(hit).some((outer) => outer === element || faces.includes(/** @type {HTMLElement} */ (outer))) ||
    dressesUp(hit, element, need);
  const look = () => bestPoint(faces, reaches, words);

  // An enclosing frame may hide what this one shows.
  if (attempt > 0 && window !== top) reveal(faces[0], ALIGNMENTS[(attempt - 1) % ALIGNMENTS.length]);
  else if (attempt > 0 && isAtBottomEdge(faces[0])) reveal(faces[0], 'center');
  let found = look();
  // A label ticks its box, but opens no list, so it does not stand in for a field that is only out of view.
  const onLabel = found.point && need === 'press' && elementAt(found.point)?.closest('label');
  const isPassedOver = !!onLabel && faces[0] === element && !onLabel.contains(element) && !element.matches(TICKED);
  if (isPassedOver) reveal(element, 'center');
  const mayMove = !found.point || isPassedOver || attempt > 0 || isChanging(element);
  for (const face of faces) {
    for (const block of ALIGNMENTS) {
      if (found.point) break;
      reveal(face, block);
      found = look();
    }
  }
  if (mayMove) {
    await untilStill(faces[0]);
    elementOf(id);
    found = look();
  }
  if (found.point) {
    guardPointer(element, reaches);
    return { clear: { point: found.point, undisturbed: !mayMove && isUnmutated({ since }) } };
  }
  // A person would leave the last field, which closes its suggestions.
  const focused = focusedElement();
  if (need === 'keys' && focused instanceof HTMLElement && focused !== element) focused.blur();
  if (element.closest('[inert]') && !found.cover?.closest('dialog')) return hindered('inert');
  if (getComputedStyle(element).pointerEvents === 'none') return hindered('noPointerEvents');
  return obstacle(element, found.cover);
}

/**
 * Takes a point of the frame that this element holds to the element's own frame.
 * @type {Probe.AsyncMethod<'aimOutward'>}
 */
export async function aimOutward({ id, point, attempt }) {
  const holder = elementOf(id);
  if (attempt > 0) await untilStill(holder);
  let outer = outward(holder, point);
  // A frame's own request to scroll its parents arrives late when it is in another process.
  if (attempt > 0 && !elementAt(outer)) {
    reveal(holder, 'center');
    outer = outward(holder, point);
  }
  const hit = elementAt(outer);
  return hit === holder ? { clear: { point: outer, undisturbed: false } } : obstacle(holder, hit);
}

/**
 * Scrolls the element into view unless it is there, and gives the corners of its box.
 * @type {Probe.AsyncMethod<'boxInView'>}
 */
export async function boxInView({ id, centre }) {
  const element = elementOf(id);
  if (boxesOf(element).length === 0) return null;
  const before = JSON.stringify(element.getBoundingClientRect());
  element.scrollIntoView({ block: centre ? 'center' : 'nearest', inline: 'nearest', behavior: 'instant' });
  if (window !== top || before !== JSON.stringify(element.getBoundingClientRect())) await untilStill(element);
  return boxesOf(element).flatMap(({ left, top, right, bottom }) =>
    [left, right].flatMap((x) => [top, bottom].map((y) => ({ x, y }))),
  );
}

/** @type {Probe.AsyncMethod<'boxOutward'>} */
export async function boxOutward({ id, corners }) {
  await untilStill(elementOf(id));
  return corners.map((corner) => outward(elementOf(id), corner));
}

/**
 * @param {Element} element
 * @param {Element | null} [cover]
 * @returns {Probe.Aimed}
 */
function obstacle(element, cover) {
  const changing = isChanging(element) || (!!cover && isChanging(cover));
  const isBackdrop = cover?.matches(':modal');
  if (!cover || (lineage(element).includes(cover) && !isBackdrop && !hasOverlay(cover))) {
    return hindered('outOfView', changing);
  }
  return { blocked: { by: { cover: idOf(cover) }, changing } };
}

/** @param {Element} element */
const hasOverlay = (element) =>
  ['::before', '::after'].some((part) => /absolute|fixed/.test(getComputedStyle(element, part).position));

/** @param {Element} element */
const isChanging = (element) => lineage(element).some((outer) => outer.getAnimations().some(willEnd));

/** @param {Element} element */
async function untilStill(element) {
  const end = performance.now() + MOTION_LIMIT_MS;
  const place = () => JSON.stringify(element.getBoundingClientRect());
  for (let last; last !== place() && performance.now() < end;) {
    last = place();
    await nextFrame();
    // An animation stands at its start for its first frame.
    if (isChanging(element)) await nextFrame();
  }
}

/**
 * One box for each line. An element with no box of its own has those of what it holds.
 * @param {Node} node
 * @returns {DOMRect[]}
 */
function boxesOf(node, depth = 0) {
  const hasArea = (/** @type {DOMRect} */ box) => box.width > 0 && box.height > 0;
  if (!(node instanceof Element)) {
    const range = new Range();
    range.selectNodeContents(node);
    return [...range.getClientRects()].filter(hasArea);
  }
  if (node instanceof HTMLAreaElement) return boxesOfArea(node);
  if (!isShown(node) && getComputedStyle(node).display !== 'contents') return [];
  const own = [...node.getClientRects()].filter(hasArea);
  return own.length > 0 || depth > 3 ? own : flatChildren(node).flatMap((child) => boxesOf(child, depth + 1));
}

/**
 * The most central point that reaches the element and not some other control within it.
 * @param {Element[]} faces
 * @param {(hit: Element) => boolean} reaches
 * @param {string | null} words
 * @returns {{ point?: Point, cover?: Element | null }}
 */
function bestPoint(faces, reaches, words) {
  let cover, secondBest;
  for (const face of faces) {
    const isRun = (/** @type {Node} */ node) =>
      node instanceof Text && /\S/.test(node.data) && words?.includes(node.data.trim());
    const runs = words ? flatChildren(face).filter(isRun) : [];
    for (const point of (runs.length > 0 ? runs : [face])
      .flatMap((node) => boxesOf(node))
      .slice(0, 8)
      .flatMap(spots)) {
      const hit = elementAt(point);
      if (!hit || !reaches(hit) || hit.matches('iframe,frame')) {
        cover ??= hit;
        continue;
      }
      const line = lineage(hit);
      const inner = line.slice(0, Math.max(0, line.indexOf(face))).find((each) => each.matches(CONTROLS));
      if (!inner || inner === faces[0] || inner.textContent?.trim() === face.textContent?.trim()) return { point };
      if (face === faces[0] && !cover) secondBest ??= point;
    }
  }
  return { point: secondBest, cover };
}

/** @param {DOMRect} box */
function spots(box) {
  const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
  const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  if (right - left < 1 || bottom - top < 1) return [];
  // Mouse events give whole pixels, and so pages and the guard see those.
  const at = (/** @type {number} */ from, /** @type {number} */ to, /** @type {number} */ share) =>
    Math.min(Math.max(Math.floor(from + (to - from) * share), Math.ceil(from)), Math.ceil(to) - 1);
  return SPOTS.flatMap((down) => SPOTS.map((across) => ({ x: at(left, right, across), y: at(top, bottom, down) })));
}

/**
 * Whether `hit` is part of the same widget as a field: the drawn box of a transparent checkbox, or a placeholder.
 * @param {Element} hit
 * @param {Element} field
 * @param {string} need
 */
function dressesUp(hit, field, need) {
  if (need === 'keys' && hit.closest('[role=listbox],[role=tooltip]')) return true;
  if (!field.matches('input,textarea,select,[contenteditable]') || hit.closest(CONTROLS)) return false;
  if (hit.matches('html,body')) return false;
  const box = field.getBoundingClientRect();
  if (need !== 'keys' && getComputedStyle(field).opacity !== '0' && box.width > 4) return false;
  const widget = lineage(field)
    .slice(1, 4)
    .find((outer) => outer.contains(hit));
  const isSnug = (/** @type {Element} */ part) => part.getBoundingClientRect().height < box.height + 48;
  return (
    !!widget && isSnug(widget) && isSnug(hit) && widget.querySelectorAll('input:not([type=hidden]),textarea').length < 2
  );
}

/**
 * Whatever turns or scales a frame, its centre stays the centre of its bounding box.
 * @param {HTMLElement} holder
 * @param {Point} point
 */
function outward(holder, { x, y }) {
  let matrix = new DOMMatrix().scale(holder.currentCSSZoom);
  for (const outer of lineage(holder)) {
    const { transform, rotate, scale } = getComputedStyle(outer);
    const turned = /^\S+deg$/.test(rotate) ? `rotate(${rotate})` : '';
    const scaled = scale === 'none' ? '' : `scale(${scale.split(' ').slice(0, 2)})`;
    matrix = new DOMMatrix(`${turned} ${scaled}`.trim()).multiply(new DOMMatrix(transform)).multiply(matrix);
  }
  const { paddingLeft, paddingTop } = getComputedStyle(holder);
  const across = x + holder.clientLeft + parseFloat(paddingLeft) - holder.offsetWidth / 2;
  const down = y + holder.clientTop + parseFloat(paddingTop) - holder.offsetHeight / 2;
  const box = holder.getBoundingClientRect();
  return {
    x: box.x + box.width / 2 + matrix.a * across + matrix.c * down,
    y: box.y + box.height / 2 + matrix.b * across + matrix.d * down,
  };
}
