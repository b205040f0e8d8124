// Chrome does not say which element holds which frame. Both sides compute keys instead, and the engine pairs them.

const KEY = Symbol.for('domshell.frame');

/**
 * A key that the probes of a document and of its same-origin parent agree on, whichever asks first.
 * @param {Document & { [KEY]?: string }} held
 */
const documentKey = (held) => (held[KEY] ??= `d${crypto.getRandomValues(new Uint32Array(2)).join('-')}`);

/**
 * The frame's position among its parent's frames. Those in shadow roots have none.
 * @type {(parent: Window, frame: Window | null) => string}
 */
function positionKey(parent, frame) {
  for (let index = 0; index < parent.length; index++) if (parent[index] === frame) return `p${index}`;
  return '';
}

/** @type {Probe.Method<'frameKey'>} */
export const frameKey = () => documentKey(document);

export const ownKeys = () =>
  window.parent === window ? '' : `${documentKey(document)} ${positionKey(parent, window)}`;

/** @param {HTMLIFrameElement} holder */
export function keyOfHeld({ contentDocument, contentWindow }) {
  return contentDocument ? documentKey(contentDocument) : positionKey(window, contentWindow);
}
