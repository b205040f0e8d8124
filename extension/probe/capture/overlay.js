// Finds what lies in front of the page, by asking what the pointer would touch. Layout is never remembered.

import { flatChildren, flatParent } from './flat.js';
import { Fact } from './format.js';
import { elementAt, lineage } from '../act/elements.js';

/** A smaller frame is an advertisement or a widget, and has no dialogs. */
const MIN_VIEWPORT = 240;
/** How many other parts of the page are asked whether they lie over or under the overlay. */
const MAX_PARTS = 40;
const CONTENT = 'a[href],button,input,select,textarea,iframe';

/**
 * The facts of the backdrop, the sheet on it and whatever else lies over it; or of a sheet that floats alone.
 * @returns {Map<Element, string>}
 */
export function overlayFacts() {
  if (innerWidth < MIN_VIEWPORT || innerHeight < MIN_VIEWPORT) return new Map();
  const stack = stackAt(innerWidth / 2, innerHeight / 2);
  const backdrop = stack.find(isBackdrop);
  const overlay = backdrop ?? stack.find(isFloatingSheet);
  const facts = new Map(overlay ? [[overlay, Fact.inFront + (backdrop ? Fact.backdrop : '')]] : []);
  if (!overlay) return facts;
  let hidesContent = false;
  for (const part of partsBeside(overlay)) {
    const { left, right, top, bottom } = (backdrop ? part : overlay).getBoundingClientRect();
    const middle = (/** @type {number} */ from, /** @type {number} */ to, /** @type {number} */ size) =>
      (Math.max(from, 0) + Math.min(to, size)) / 2;
    const here = stackAt(middle(left, right, innerWidth), middle(top, bottom, innerHeight));
    const [own, its] = [here.indexOf(overlay), here.findIndex((hit) => lineage(hit).includes(part))];
    if (own >= 0 && its >= 0 && its < own) facts.set(part, Fact.inFront);
    else if (own >= 0 && (its >= 0 || part.matches('[inert]'))) hidesContent ||= hasContent(part);
  }
  return hidesContent ? facts : new Map();
}

/**
 * All that lies at a point, the topmost first.
 * @type {(x: number, y: number) => Element[]}
 */
export function stackAt(x, y) {
  const stack = document.elementsFromPoint(x, y);
  const root =
    stack[0] && (stack[0].shadowRoot || stack[0].localName.includes('-')) && elementAt({ x, y })?.getRootNode();
  return root instanceof ShadowRoot ? root.elementsFromPoint(x, y) : stack;
}

/** @param {Element} element */
function isBackdrop(element) {
  const { position, backgroundColor } = getComputedStyle(element);
  // A pane that fills its window is often laid out absolutely, but is not see-through.
  if (position !== 'fixed' && !(position === 'absolute' && /^rgba.*, 0\.\d+\)$|\/ 0\.\d+\)$/.test(backgroundColor)))
    return false;
  const { width, height } = element.getBoundingClientRect();
  return width >= innerWidth * 0.9 && height >= innerHeight * 0.85;
}

/** @param {Element} element */
function isFloatingSheet(element) {
  if (getComputedStyle(element).position !== 'fixed') return false;
  const { left, right, top } = element.getBoundingClientRect();
  return left > 0 && top > 0 && right < innerWidth && element.querySelector('button') !== null;
}

/** @param {Element} part */
const hasContent = (part) =>
  part.matches(CONTENT) || Boolean(part.shadowRoot ?? part.querySelector(CONTENT) ?? part.textContent?.trim());

/**
 * The outermost drawn elements that neither hold the overlay nor lie in it.
 * @param {Element} overlay
 */
function partsBeside(overlay) {
  const line = lineage(overlay);
  const beside = line.flatMap((own) => {
    const parent = flatParent(own);
    const all = parent ? flatChildren(parent).filter((each) => each instanceof Element && each !== own) : [];
    return all.length > MAX_PARTS ? [...all.slice(0, MAX_PARTS / 2), ...all.slice(-MAX_PARTS / 2)] : all;
  });
  return beside.flatMap((part) => drawn(part, 0)).slice(0, 2 * MAX_PARTS);
}

/**
 * The element, or for one of no size what it holds.
 * @type {(node: Node, depth: number) => Element[]}
 */
function drawn(node, depth) {
  if (!(node instanceof Element) || getComputedStyle(node).display === 'none') return [];
  const { width, height } = node.getBoundingClientRect();
  if (width > 0 && height > 0) return [node];
  return depth < 3
    ? flatChildren(node)
        .slice(0, MAX_PARTS)
        .flatMap((child) => drawn(child, depth + 1))
    : [];
}
