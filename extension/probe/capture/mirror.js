// A copy of the flat DOM's structure, text and attributes, in which only what has mutated is read again.

import { attributesOf } from './attributes.js';
import { Copy, Due } from './copy.js';
import { flatChildren, nodeTypeOf, rootOfHost, tagOf } from './flat.js';
import { Journal } from './journal.js';
import { MAX_ELEMENTS, tooLarge } from './limits.js';
import { changesUnseen, liveReaderOf } from './live.js';
import { mayDeceive } from './sight.js';
import { Classes } from './styles/classes.js';
import { isStateful } from './styles/states.js';

const SKIPPED = new Set(['head', 'script', 'style', 'template', 'noscript', 'link', 'meta']);
/** Elements whose children are not content. */
const OPAQUE = new Set(['textarea', 'iframe', 'video', 'audio']);
const EVERY_MUTATION = { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true };

/** @type {WeakSet<Element>} */
const ours = new WeakSet();

/** For what domshell itself shows in the page. @param {Element} element */
export const leaveOut = (element) => void ours.add(element);

/** Text counts by its letters, since it reports its changes to the host. @param {HTMLSlotElement} slot */
const assignedTo = (slot) => slot.assignedNodes().map((node) => (node instanceof Text ? node.data : node));

export class Mirror {
  /** @type {Copy | undefined} */
  top;
  size = 0;
  classes = new Classes();
  /** Those with a shadow root. @type {Set<Copy>} */
  hosts = new Set();
  /** Those whose live state can change with no mutation. @type {Set<Copy>} */
  living = new Set();
  /** Those that can match the pseudo-classes of controls. @type {Set<Copy>} */
  stateful = new Set();
  /** Those that may be seen or not, whatever their styles say. @type {Set<Copy>} */
  suspects = new Set();
  /** @type {Set<Copy>} */
  #rootless = new Set();
  /** @type {Map<Copy, unknown[]>} */
  #slots = new Map();
  /** @type {Map<Node, Copy>} */
  #copies = new Map();
  #journal = new Journal();
  #observer = new MutationObserver((records) => this.#note(records));

  constructor() {
    if (document.getElementsByTagName('*').length > MAX_ELEMENTS) throw tooLarge(MAX_ELEMENTS, 'elements');
    this.#observer.observe(document, EVERY_MUTATION);
  }

  close() {
    this.#observer.disconnect();
  }

  /** The document and every shadow root in the flat tree. */
  get scopes() {
    return [document, ...[...this.hosts].flatMap((host) => host.root ?? [])];
  }

  /** The copy of an element, or of a shadow root's host. @param {Node} node */
  copyOf(node) {
    return this.#copies.get(node instanceof ShadowRoot ? node.host : node);
  }

  /** What has mutated since the last update. */
  journal() {
    this.#note(this.#observer.takeRecords());
    return this.#journal;
  }

  /** Brings the copy up to date, and gives the mutations that it has taken in. */
  update() {
    const journal = this.journal();
    this.#journal = new Journal();
    const html = document.documentElement;
    if (!html || !this.top || this.#copies.get(html) !== this.top) {
      if (this.top) this.#drop(this.top);
      this.top = html ? this.#newCopy(html) : undefined;
      if (this.top) this.#grow([this.top]);
      return journal;
    }
    const refilled = [...journal.contents.keys()];
    // Neither a new shadow root nor a slot filled by script is a mutation.
    for (const { element } of this.#rootless) if (rootOfHost(element)) refilled.push(element);
    for (const [{ element, children }, before] of this.#slots) {
      const isPutBack = children.some((child) => typeof child !== 'string' && !this.#copies.has(child.element));
      if (isPutBack || !sameItems(before, assignedTo(/** @type {HTMLSlotElement} */ (element)))) refilled.push(element);
    }
    for (const node of refilled) this.#refill(node);
    for (const element of journal.attributes.keys()) {
      const copy = this.#copies.get(element);
      if (!copy) continue;
      for (const list of [this.suspects, this.living]) list.delete(copy);
      this.#readAttributes(copy);
      copy.edit();
      copy.unstyle(Due.own);
    }
    return journal;
  }

  /** @param {MutationRecord[]} records */
  #note(records) {
    for (const record of records) {
      this.#journal.note(record);
      // Nobody watched it while it was out of the page.
      for (const added of record.addedNodes) this.#copies.delete(added);
    }
  }

  /** @param {Node} node */
  #refill(node) {
    const copy = this.copyOf(node);
    if (!copy) return;
    const { root } = copy;
    /** @type {Copy[]} */
    const added = [];
    this.#readChildren(copy, added);
    copy.edit();
    copy.unstyle(copy.root === root ? Due.own : Due.deep);
    this.#grow(added);
  }

  /** Reads new copies, and all that they hold. @param {Copy[]} pending */
  #grow(pending) {
    for (let copy; (copy = pending.pop());) {
      this.#readAttributes(copy);
      this.#readChildren(copy, pending);
    }
  }

  /** @param {Copy} copy */
  #readAttributes(copy) {
    const { element, tag } = copy;
    copy.attributes = attributesOf(element, this.classes);
    copy.readLive = liveReaderOf(element, tag, copy.attributes);
    copy.live = undefined;
    if (isStateful(element, tag)) this.stateful.add(copy);
    if (mayDeceive(copy.attributes)) this.suspects.add(copy);
    if (copy.readLive && changesUnseen(element, tag, copy.attributes)) this.living.add(copy);
  }

  /**
   * @param {Copy} copy
   * @param {Copy[]} added gains the new ones, which are yet to be read
   */
  #readChildren(copy, added) {
    const { element, tag, children: before } = copy;
    if (copy.canHost && !copy.root) this.#findRoot(copy);
    if (tag === 'slot' && element instanceof HTMLSlotElement) this.#slots.set(copy, assignedTo(element));
    const gone = before.length > 0 ? new Set(before) : undefined;
    copy.children = [];
    for (const child of OPAQUE.has(tag) ? [] : flatChildren(element, copy.root)) {
      const kind = nodeTypeOf(child);
      if (kind === Node.TEXT_NODE || kind === Node.CDATA_SECTION_NODE)
        copy.children.push(/** @type {Text} */ (child).data);
      if (kind !== Node.ELEMENT_NODE) continue;
      const known = gone && this.#copies.get(child);
      const entry = known && gone.delete(known) ? known : this.#newCopy(/** @type {Element} */ (child), copy);
      if (entry) copy.children.push(entry);
      if (entry && entry !== known) added.push(entry);
    }
    for (const child of gone ?? []) if (typeof child !== 'string') this.#drop(child);
  }

  /** @param {Copy} copy */
  #findRoot(copy) {
    copy.root = rootOfHost(copy.element);
    if (!copy.root) return void this.#rootless.add(copy);
    this.#rootless.delete(copy);
    this.hosts.add(copy);
    this.#observer.observe(copy.root, EVERY_MUTATION);
  }

  /** @type {(node: Element, parent?: Copy) => Copy | undefined} */
  #newCopy(node, parent) {
    const tag = tagOf(node);
    if (SKIPPED.has(tag) || ours.has(node)) return undefined;
    if (++this.size > MAX_ELEMENTS) throw tooLarge(MAX_ELEMENTS, 'elements');
    const copy = new Copy(node, tag, parent);
    this.#copies.set(node, copy);
    return copy;
  }

  /** @param {Copy} top */
  #drop(top) {
    const lists = [this.hosts, this.living, this.stateful, this.suspects, this.#rootless, this.#slots];
    const pending = [top];
    for (let copy; (copy = pending.pop()); this.size--) {
      for (const list of lists) list.delete(copy);
      if (this.#copies.get(copy.element) === copy) this.#copies.delete(copy.element);
      for (const child of copy.children) if (typeof child !== 'string') pending.push(child);
    }
  }
}

/** @type {(a: readonly unknown[], b: readonly unknown[]) => boolean} */
export const sameItems = (a, b) => a.length === b.length && a.every((item, index) => item === b[index]);
