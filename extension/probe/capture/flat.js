// The flat tree: the DOM as it is drawn, with shadow roots in place of their hosts' children and slots filled.

/** The built-in elements that `attachShadow` accepts. */
const HOSTS = new Set(
  'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '),
);

/** Absent in a world made by the debugger, where closed roots stay closed. */
const openAnyRoot = globalThis.chrome?.dom?.openOrClosedShadowRoot;

/**
 * Like `builtIn` for one property, and several times quicker over a whole page.
 * @type {<T, K extends keyof T>(prototype: T, property: K) => (node: T) => T[K]}
 */
const readerOf = (prototype, property) =>
  Function.prototype.call.bind(/** @type {Function} */ (Object.getOwnPropertyDescriptor(prototype, property)?.get));

export const firstChildOf = readerOf(Node.prototype, 'firstChild');
export const nextSiblingOf = readerOf(Node.prototype, 'nextSibling');
export const nodeTypeOf = readerOf(Node.prototype, 'nodeType');
export const tagOf = readerOf(Element.prototype, 'localName');

/** @param {Element} element */
export function canHost(element, tag = tagOf(element)) {
  return (HOSTS.has(tag) || tag.includes('-')) && element instanceof HTMLElement;
}

/**
 * The element's shadow root, open or closed.
 * @param {Element} element
 * @returns {ShadowRoot | null}
 */
export function shadowRootOf(element) {
  return canHost(element) ? rootOfHost(element) : null;
}

/**
 * The same, for an element that is known to be able to have one.
 * @param {Element} host
 */
export function rootOfHost(host) {
  return (openAnyRoot ? openAnyRoot(/** @type {HTMLElement} */ (host)) : host.shadowRoot) ?? null;
}

/**
 * Reads a built-in property. A form's fields hide the form's own properties by name, as `<input name=id>` does.
 * @template {Node} T
 * @template {keyof T} K
 * @param {T} node
 * @param {K} property
 * @returns {T[K]}
 */
export function builtIn(node, property) {
  return node instanceof HTMLFormElement ? Reflect.get(HTMLFormElement.prototype, property, node) : node[property];
}

/** @type {(element: Element, selector: string) => boolean} */
export const matches = (element, selector) => Element.prototype.matches.call(element, selector);

/**
 * @param {Node} node
 * @returns {Element | null}
 */
export function flatParent(node) {
  const parent = builtIn(node, 'parentNode');
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  // `assignedSlot` does not see into a closed root.
  const slots = shadowRootOf(parent)?.querySelectorAll('slot') ?? [];
  return [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/**
 * @param {Element} element
 * @returns {Node[]}
 */
export function flatChildren(element, root = shadowRootOf(element)) {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const children = [];
  for (let child = firstChildOf(root ?? element); child; child = nextSiblingOf(child)) children.push(child);
  return children;
}

/** The element that has the focus in this frame, looking through shadow roots. */
export function focusedElement() {
  let focused = document.activeElement;
  for (let inner; focused && (inner = shadowRootOf(focused)?.activeElement);) focused = inner;
  return focused;
}
