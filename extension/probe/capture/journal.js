// What has mutated since the last capture, each element once.

/** A page that mutates more than this between two commands is captured anew. */
const MAX_ENTRIES = 50_000;

/**
 * @typedef {object} ContentChange
 * @property {boolean} wasFilled it certainly was not empty before
 * @property {boolean} hasElements elements came or went, and not only text
 * @property {Set<Node>} seams the nodes beside which something came or went
 */

/** @param {Node | null} node */
const isContent = (node) => node instanceof Element || (node instanceof Text && node.data !== '');

export class Journal {
  /** With the value that each attribute had. @type {Map<Element, Map<string, string | null>>} */
  attributes = new Map();
  /** @type {Map<Node, ContentChange>} */
  contents = new Map();
  isOverfull = false;
  #entries = 0;

  get isEmpty() {
    return this.#entries === 0;
  }

  /** @param {MutationRecord} record */
  note(record) {
    if (this.isOverfull) return;
    if (record.type === 'attributes') this.#noteAttribute(record);
    else this.#noteContent(record);
    if (this.#entries <= MAX_ENTRIES) return;
    this.isOverfull = true;
    this.attributes.clear();
    this.contents.clear();
  }

  /** @param {MutationRecord} record */
  #noteAttribute({ target, attributeName, oldValue }) {
    const [element, name] = [/** @type {Element} */ (target), attributeName ?? ''];
    let before = this.attributes.get(element);
    if (!before) this.attributes.set(element, (before = new Map()));
    if (before.has(name)) return;
    before.set(name, oldValue);
    this.#entries++;
  }

  /** @param {MutationRecord} record */
  #noteContent({ type, target, oldValue, addedNodes, removedNodes, previousSibling, nextSibling }) {
    // Text that has been taken out since has a record of that too.
    const parent = type === 'childList' ? target : target.parentNode;
    if (!parent) return;
    let change = this.contents.get(parent);
    if (!change) {
      const wasFilled = (target instanceof Text && !!oldValue) || [...removedNodes].some(isContent);
      this.contents.set(parent, (change = { wasFilled, hasElements: false, seams: new Set() }));
      this.#entries++;
    }
    change.hasElements ||= [...addedNodes, ...removedNodes].some((node) => node instanceof Element);
    for (const seam of [previousSibling, nextSibling]) {
      if (!seam || change.seams.has(seam)) continue;
      change.seams.add(seam);
      this.#entries++;
    }
  }
}
