// What the probe's actions need to know of an element.

import { flatChildren, flatParent, shadowRootOf } from '../capture/flat.js';
import { nodeOf } from '../capture/ids.js';

export const CONTROLS =
  'a[href],button,input:not([type=hidden]),select,textarea,summary,iframe,frame,' +
  '[role=button],[role=link],[role=checkbox],[role=switch],[role=radio],[role=option],[role=menuitem]';

/** Tells the engine to look the target up again. */
export class Gone extends Error {}

/** @param {number} id */
export function elementOf(id) {
  const element = nodeOf(id);
  if (!element) throw new Gone();
  return /** @type {HTMLElement} */ (element);
}

/**
 * The element, then all that is around it as the page is drawn.
 * @param {Element | null} element
 */
export function lineage(element) {
  const line = [];
  for (; element; element = flatParent(element)) line.push(element);
  return line;
}

/**
 * The element if it matches, else the control that it labels, else the only match within it.
 * @param {Element} element
 * @param {string} selector
 * @returns {HTMLElement | undefined}
 */
export function controlOf(element, selector) {
  const own = [element, element.closest('label')?.control].find((each) => each?.matches(selector));
  if (own) return /** @type {HTMLElement} */ (own);
  const found = [];
  const waiting = [element];
  for (let next; found.length < 2 && (next = waiting.pop());) {
    if (next.matches(selector)) found.push(next);
    else for (const child of flatChildren(next)) if (child instanceof Element) waiting.push(child);
  }
  return found.length === 1 ? /** @type {HTMLElement} */ (found[0]) : undefined;
}

/** @param {Element} element */
export function isDisabled(element) {
  const line = [...lineage(element), element.closest('label')?.control];
  return line.some((each) => each?.matches(':disabled:not(fieldset),[aria-disabled=true i]'));
}

/** @param {Element} element */
export const isShown = (element) => element.checkVisibility({ visibilityProperty: true });

/**
 * What a pointer there would touch, looking through shadow roots.
 * @param {{ x: number, y: number }} point
 */
export function elementAt({ x, y }) {
  let hit = document.elementFromPoint(x, y);
  for (let inner; hit && (inner = shadowRootOf(hit)?.elementFromPoint(x, y)) && inner !== hit;) {
    if (!shadowRootOf(hit)?.contains(inner)) break;
    hit = inner;
  }
  return hit;
}

/** @param {Element} control */
export function announceChange(control) {
  control.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  control.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Resolves after the next frame is drawn. A frame that is out of sight draws none. */
export function nextFrame() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    requestAnimationFrame(() => port2.postMessage(null));
    setTimeout(resolve, 50);
  });
}

/** @param {Animation} animation */
export const willEnd = (animation) =>
  animation.playState === 'running' && Number.isFinite(animation.effect?.getComputedTiming().endTime);

export const isOnMac = () => navigator.platform.startsWith('Mac');
