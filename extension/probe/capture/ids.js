// A number for every element that a command has seen. It stays with the element and is never given to another.

import { shadowRootOf } from './flat.js';

/** Tells this document from any other that the frame has held, since each numbers its elements from 1. */
export const documentId = crypto.getRandomValues(new Uint32Array(2)).join('-');

const STRONG_MS = 5000;

/** @type {WeakMap<Element, number>} */
const ids = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const elements = new Map();
/** Those with the latest ids. Weak references are costly to make, so they get theirs once the capture is done. @type {Element[]} */
let newest = [];
let lastId = 0;
let sweepAt = 50_000;

/** @param {Element} element */
export function idOf(element) {
  let id = ids.get(element);
  if (id === undefined) {
    id = ++lastId;
    ids.set(element, id);
    if (newest.push(element) === 1) setTimeout(holdWeakly, STRONG_MS);
  }
  return id;
}

/**
 * The element with this id, while it is still in the page.
 * @param {number} id
 */
export function nodeOf(id) {
  const element = newest[id - 1 - lastId + newest.length] ?? elements.get(id)?.deref();
  return element?.isConnected ? element : undefined;
}

function holdWeakly() {
  newest.forEach((element, index) => elements.set(lastId - newest.length + index + 1, new WeakRef(element)));
  newest = [];
  if (elements.size <= sweepAt) return;
  for (const [id, element] of elements) if (!element.deref()) elements.delete(id);
  sweepAt = Math.max(sweepAt, elements.size * 2);
}

// How the debugger, once in this world, passes elements to and from the probe. A second injection must not replace it.
const BRIDGE = Symbol.for('domshell');
if (!(BRIDGE in globalThis)) Reflect.set(globalThis, BRIDGE, { documentId, idOf, nodeOf, shadowRootOf });
