// Tells what has appeared on a page, even one that draws itself anew with other elements.

import { childrenOf, floats, kindOf, letsShow, ownText } from './looks.js';

/**
 * An element that shows text, a field or the marked element. `words` is a digest of all its text.
 * @typedef {{ element: Element, kind: string, own: string, words: number, isMarked: boolean, children: Sketch[] }}
 *   Sketch
 */

/** @type {(sum: number, next: number) => number} */
const mix = (sum, next) => (Math.imul(sum, 31) + next) | 0;

/**
 * @param {Element} element
 * @param {Element} [marked] is kept though it shows nothing, with all around it
 * @param {Element[]} [omitted]
 * @returns {Sketch | undefined}
 */
export function sketch(element, marked, omitted = []) {
  if (element !== marked && (omitted.includes(element) || !letsShow(element))) return undefined;
  const inner = element instanceof SVGElement || element instanceof HTMLSelectElement ? [] : childrenOf(element);
  const children = inner.flatMap((child) => sketch(child, marked, omitted) ?? []);
  const isField = element instanceof HTMLInputElement;
  let own = ownText(element);
  const shows = (own || isField) && element.checkVisibility({ visibilityProperty: true });
  if (!shows) own = '';
  if (!shows && children.length === 0 && element !== marked) return undefined;
  let words = 0;
  for (let at = 0; at < own.length; at++) words = mix(words, own.charCodeAt(at));
  for (const child of children) words = mix(words, child.words);
  const isMarked = element === marked || children.some((child) => child.isMarked);
  return { element, kind: kindOf(element), own, words, isMarked, children };
}

/**
 * The outermost elements that have come and gone, and what now stands in the marked element's place.
 * @param {Sketch} before
 * @param {Sketch} after
 */
export function compare(before, after) {
  /** @type {{ come: Element[], gone: Element[], marked?: Element }} */
  const found = { come: [], gone: [] };
  const pairs = [[before, after]];
  for (const [old, now] of pairs) {
    if (old.isMarked && !old.children.some((child) => child.isMarked)) found.marked = now.element;
    const [free, fresh] = [new Set(old.children), new Set(now.children)];
    /** @type {(key: (node: Sketch) => unknown, fits?: (was: Sketch, is: Sketch) => boolean) => void} */
    const pairBy = (key, fits = (was) => !was.element.isConnected) => {
      const waiting = Map.groupBy(free, key);
      for (const node of fresh) {
        const partner = waiting.get(key(node))?.find((was) => free.has(was) && fits(was, node));
        if (!partner) continue;
        free.delete(partner);
        fresh.delete(node);
        pairs.push([partner, node]);
      }
    };
    // One menu that takes the place of another is not the same menu with other words.
    const mayChange = (/** @type {Sketch} */ was, /** @type {Sketch} */ is) =>
      !was.element.isConnected && (was.isMarked || !floats(is.element));
    pairBy(
      (node) => node.element,
      () => true,
    );
    // Among twins, one that has changed must not take the place of another that showed the same.
    const isAligned = kinds(free) === kinds(fresh);
    if (isAligned && [...free].some((node) => node.isMarked) && isOneChange(free, fresh)) {
      pairBy((node) => node.kind, mayChange);
    }
    pairBy((node) => `${node.kind} ${node.words}`);
    pairBy((node) => `${node.kind} ${node.element.getAttribute('id')}`, mayChange);
    if ([...free].some((node) => node.isMarked)) pairBy((node) => node.kind.split('.')[0], mayChange);
    for (const node of fresh) found.come.push(node.element);
    for (const node of free) found.gone.push(node.element);
  }
  return found;
}

/** @param {Set<Sketch>} nodes */
const kinds = (nodes) => [...nodes].map(({ kind }) => kind).join();

/** Whether no more than one place shows other words, so that nothing has been reordered. */
function isOneChange(/** @type {Set<Sketch>} */ before, /** @type {Set<Sketch>} */ after) {
  const later = [...after];
  return [...before].filter((node, at) => node.words !== later[at].words).length < 2;
}

/**
 * The texts that one sketch has more often than the other.
 * @param {Sketch} more
 * @param {Sketch} less
 * @param {Element[]} omitted
 */
export function surplus(more, less, omitted) {
  const texts = (/** @type {Sketch} */ root) => {
    const nodes = [root];
    for (const node of nodes)
      for (const child of node.children) if (!omitted.includes(child.element)) nodes.push(child);
    return nodes.map(({ own }) => own).filter(Boolean);
  };
  const known = Map.groupBy(texts(less), (text) => text);
  return texts(more).filter((text) => !known.get(text)?.pop());
}
