// Chrome ends the debugger's session when another extension's frame is in the tab, such as a password manager's menu.
// So those are taken out while the debugger works, and then put back.

import { shadowRootOf } from '../capture/flat.js';

/** For how long they stay out after the last sign of work. */
const LEASE_MS = 2000;
const OWN = `chrome-extension://${globalThis.chrome?.runtime?.id}/`;

/** An extension that removes its frame meanwhile takes it out of here, and does not get it back. */
const store = new DocumentFragment();
/** @type {Map<Element, { parent: Node, next: Node | null }>} */
const places = new Map();
/** @type {MutationObserver | undefined} */
let observer;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let expiry;
/** @type {AbortController | undefined} */
let hushing;
let isHeld = false;

/** @type {Probe.Method<'liftForeignFrames'>} */
export function liftForeignFrames() {
  observe(document);
  for (const root of rootsBelow(document)) observe(root);
  hushWindowFocus();
  renew();
  return places.size > 0;
}

/**
 * Keeps them out during an action, since a menu appears just when a field gets the focus. Extensions hang theirs
 * directly on the body, so the whole page need not be searched.
 * @param {AbortSignal} signal
 */
export function keepForeignFramesOut(signal) {
  observe(document);
  for (const host of [document.documentElement, document.body].flatMap((outer) => [...(outer?.children ?? [])])) {
    const own = shadowRootOf(host);
    if (own) observe(own);
  }
  isHeld = true;
  signal.addEventListener('abort', () => {
    isHeld = false;
    if (places.size > 0) renew();
    else putBack();
  });
}

function renew() {
  clearTimeout(expiry);
  expiry = setTimeout(() => isHeld || putBack(), LEASE_MS);
}

function putBack() {
  observer?.disconnect();
  hushing?.abort();
  observer = hushing = undefined;
  for (const [frame, { parent, next }] of [...places].reverse()) {
    if (frame.parentNode === store) parent.insertBefore(frame, next?.parentNode === parent ? next : null);
  }
  places.clear();
}

/** @param {Document | ShadowRoot} root */
function observe(root) {
  observer ??= new MutationObserver((records) => records.forEach(note));
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ['src'] });
  // A document keeps this list, and need not be searched.
  [...(root instanceof Document ? root.getElementsByTagName('iframe') : root.querySelectorAll('iframe'))].forEach(lift);
}

/** @param {MutationRecord} record */
function note({ type, target, addedNodes }) {
  for (const node of type === 'attributes' ? [target] : addedNodes) {
    if (!(node instanceof Element)) continue;
    [node, ...node.getElementsByTagName('iframe')].forEach(lift);
    for (const host of [node, node.firstElementChild]) {
      const root = host && shadowRootOf(host);
      if (root) observe(root);
    }
  }
}

/** @param {Element} frame */
function lift(frame) {
  if (!(frame instanceof HTMLIFrameElement) || !frame.isConnected || !frame.parentNode) return;
  if (!frame.src.startsWith('chrome-extension://') || frame.src.startsWith(OWN)) return;
  places.set(frame, { parent: frame.parentNode, next: frame.nextSibling });
  store.append(frame);
  hushWindowFocus();
}

/**
 * A tab in the background loses the focus with the debugger and gains it again. Its field must not hear of that, or the
 * extension would open a new frame each time.
 */
function hushWindowFocus() {
  if (hushing) return;
  const { signal } = (hushing = new AbortController());
  /** @type {Element | null} */
  let regained = null;
  const hush = (/** @type {Event} */ event) => {
    const isLoss = /blur|out/.test(event.type);
    if (event.target === window) regained = isLoss ? null : document.activeElement;
    // An element that the focus has really left is no longer the active one.
    else if (event.target === (isLoss ? document.activeElement : regained)) event.stopImmediatePropagation();
    if (event.type === 'focusin') regained = null;
  };
  for (const type of ['blur', 'focusout', 'focus', 'focusin']) addEventListener(type, hush, { capture: true, signal });
}

/** @type {(root: ParentNode) => ShadowRoot[]} */
function rootsBelow(root) {
  const own = [...root.querySelectorAll('*')].flatMap((host) => shadowRootOf(host) ?? []);
  return own.flatMap((inner) => [inner, ...rootsBelow(inner)]);
}
