// Questions about the document that need no capture.

import { idOf } from './capture/ids.js';
import { capturedScopes } from './capture/index.js';
import { isSecret } from './capture/secrets.js';

const STUB_PATIENCE_MS = 1000;
/** No script can see a `Refresh` header, which acts just after the load. */
const HEADER_PATIENCE_MS = 50;
const MAX_STUB_ELEMENTS = 40;
const SETS_ADDRESS = /location(\.href)?\s*=[^=]|location\.(replace|assign)\(|\.submit\(\)/;

/** @type {Probe.Method<'documentFacts'>} */
export function documentFacts() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  return {
    status: load?.responseStatus ?? 0,
    activated: navigator.userActivation.hasBeenActive,
    origin: self.origin,
    wasRedirected: load?.redirectCount > 0,
    movesOnWithin: timeToMoveOn(),
  };
}

/** A refresh that is due at once, or a script that sets the address in a page with next to nothing on it. */
function timeToMoveOn() {
  const refresh = document.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content');
  const seconds = Number(refresh?.match(/^\s*([\d.]+)[\s;,]+\S/)?.[1]);
  if (seconds <= 1) return seconds * 1000 + STUB_PATIENCE_MS;
  const isStub =
    document.getElementsByTagName('*').length < MAX_STUB_ELEMENTS &&
    !document.querySelector('button, input:not([type=hidden]), select, textarea');
  if (!isStub) return null;
  return [...document.scripts].some((script) => SETS_ADDRESS.test(script.text)) ? STUB_PATIENCE_MS : HEADER_PATIENCE_MS;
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
 * The ids of the elements that match, in the document and in every shadow root that the capture has.
 * @type {Probe.Method<'select'>}
 */
export const select = ({ selector }) => capturedScopes().flatMap((scope) => matching(scope, selector).map(idOf));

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
