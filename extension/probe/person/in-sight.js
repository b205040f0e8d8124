// What the page shows at this moment, to compare with what it shows after the pointer has moved.

import { shadowRootOf } from '../capture/flat.js';

/** @param {Element} element */
export const isInSight = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/**
 * In the document's order, each shadow root after its host.
 * @param {ParentNode} root
 * @returns {Generator<Element>}
 */
export function* elementsInSight(root = document) {
  for (const element of root.querySelectorAll('*')) {
    if (isInSight(element)) yield element;
    const shadow = shadowRootOf(element);
    if (shadow) yield* elementsInSight(shadow);
  }
}
