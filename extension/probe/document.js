// Questions about the document that need no capture.

import { shadowRootOf } from './capture/flat.js';
import { idOf } from './capture/ids.js';
import { isSecret } from './capture/secrets.js';

/** @type {Probe.Method<'documentFacts'>} */
export function documentFacts() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  return { status: load?.responseStatus ?? 0, activated: navigator.userActivation.hasBeenActive, origin: self.origin };
}

/**
 * Whether the page would warn of unsaved work if it were left now.
 * @type {Probe.Method<'wouldWarn'>}
 */
export function wouldWarn() {
  const event = document.createEvent('BeforeUnloadEvent');
  event.initEvent('beforeunload', false, true);
  return navigator.userActivation.hasBeenActive && (!dispatchEvent(event) || Boolean(event.returnValue));
}

/**
 * The ids of the elements that match, in the document and in every shadow root.
 * @type {Probe.Method<'select'>}
 */
export function select({ selector }) {
  /** @type {ParentNode[]} */
  const roots = [document];
  const found = [];
  for (const root of roots) {
    for (const element of matching(root, selector)) found.push(idOf(element));
    for (const element of root.querySelectorAll('*')) {
      const shadow = shadowRootOf(element);
      if (shadow) roots.push(shadow);
    }
  }
  return found;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
function matching(root, selector) {
  // Whether `[value^=a]` matches would spell out a secret, one letter at a time.
  const testsValue = /\[[^\]]*(value|\\)[^\]]*=/i.test(selector);
  if (testsValue && /:(has|not|nth-[\w-]+)\(|[+~](?!=)/i.test(selector)) {
    throw new Error('a selector that tests a value must end at that field; use it without :has, :not, + or ~');
  }
  try {
    return [...root.querySelectorAll(selector)].filter((element) => !testsValue || !isSecret(element));
  } catch {
    throw new Error(`not a valid CSS selector: ${selector}`);
  }
}
