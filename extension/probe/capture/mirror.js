// A copy of the flat DOM's structure, text and attributes, in which only what has mutated is read again.

import { attributesOf } from './attributes.js';
import { builtIn, canHost, flatChildren, rootOfHost } from './flat.js';
import { idOf } from './ids.js';
import { MAX_ELEMENTS, tooLarge } from './limits.js';
import { liveReaderOf } from './live.js';
import { mayDeceive } from './sight.js';
import { UNRENDERED } from './style.js';

const SKIPPED = new Set(['head', 'script', 'style', 'template', 'noscript', 'link', 'meta']);
/** Elements whose children are not content. */
const OPAQUE = new Set(['textarea', 'iframe', 'video', 'audio']);
const EVERY_MUTATION = { subtree: true, childList: true, attributes: true, characterData: true };

/** @type {WeakSet<Element>} */
const ours = new WeakSet();

/** For what domshell itself shows in the page. @param {Element} element */
export const leaveOut = (element) => void ours.add(element);

/** What is known of one element. */
export class Copy {
  /** @type {(Copy | string)[]} */
  children = [];
  /** @type {ShadowRoot | null} */
  root = null;
  attributes = '';
  /** @type {import('./live.js').Live | undefined} */
  live;
  /** @type {ReturnType<typeof liveReaderOf>} */
  readLive;
  look = UNRENDERED;
  /** It may be seen or not, whatever its styles say. */
  mayDeceive = false;
  /** Its wire form, until something in it changes. @type {(Copy | string)[] | undefined} */
  pieces;
  /** The facts that it had from outside when it was last encoded. */
  marks = '';
  /** Its attributes or children may have changed. */
  stale = true;
  /** Styles at or below it may have changed. */
  unstyled = true;

  /**
   * @param {Element} element
   * @param {string} tag
   */
  constructor(element, tag) {
    this.element = element;
    this.tag = tag;
    this.id = idOf(element);
    this.canHost = canHost(element);
  }
}

export class Mirror {
  /** @type {Copy | undefined} */
  top;
  /** The document and every shadow root in the flat tree. @type {(Document | ShadowRoot)[]} */
  scopes = [];
  /** The elements that can change with no mutation. @type {Copy[]} */
  living = [];
  /** @type {Copy[]} */
  suspects = [];
  size = 0;
  /** @type {Copy[]} */
  #rootless = [];
  /** @type {Map<HTMLSlotElement, Node[]>} */
  #slots = new Map();
  /** @type {WeakMap<Node, Copy>} */
  #copies = new WeakMap();
  #mutated = true;
  #observer = new MutationObserver((records) => this.#note(records));

  constructor() {
    this.#observer.observe(document, EVERY_MUTATION);
  }

  close() {
    this.#observer.disconnect();
  }

  /** Whether a mutation has been seen since the last update. */
  hasMutated() {
    this.#note(this.#observer.takeRecords());
    return this.#mutated;
  }

  /** Brings the copy up to date, and says whether the DOM had changed. */
  update() {
    // Neither a new shadow root nor a slot filled by script is a mutation.
    for (const copy of this.#rootless) if (rootOfHost(copy.element)) this.#spoil(copy.element);
    for (const [slot, before] of this.#slots) if (!sameItems(before, slot.assignedNodes())) this.#spoil(slot);
    if (!this.hasMutated()) return false;
    this.#walk();
    this.#mutated = false;
    return true;
  }

  /** @param {MutationRecord[]} records */
  #note(records) {
    for (const { type, target, addedNodes } of records) {
      const changed = type === 'characterData' ? target.parentNode : target;
      this.#spoil(changed instanceof ShadowRoot ? changed.host : changed);
      // Nobody watched it while it was out of the page.
      for (const added of addedNodes) this.#copies.delete(added);
    }
  }

  /** @param {Node | null} node */
  #spoil(node) {
    this.#mutated = true;
    const copy = node && this.#copies.get(node);
    if (copy) copy.stale = true;
    // Selectors reach sideways, so the node's siblings are affected too.
    const parent = node && builtIn(node, 'parentNode');
    const around = (parent && this.#copies.get(parent instanceof ShadowRoot ? parent.host : parent)) ?? this.top;
    if (around) around.unstyled = true;
  }

  #walk() {
    if (document.getElementsByTagName('*').length > MAX_ELEMENTS) throw tooLarge(MAX_ELEMENTS, 'elements');
    this.scopes = [document];
    this.living = [];
    this.suspects = [];
    this.#rootless = [];
    this.#slots.clear();
    this.size = 0;
    const html = document.documentElement;
    this.top = html ? (this.#copies.get(html) ?? this.#copyOf(html)) : undefined;
    const pending = this.top ? [this.top] : [];
    for (let copy; (copy = pending.pop());) {
      if (++this.size > MAX_ELEMENTS) throw tooLarge(MAX_ELEMENTS, 'elements');
      const { element } = copy;
      // Slotted text reports its changes to the host, so a slot is always read.
      const isSlot = copy.tag === 'slot' && element instanceof HTMLSlotElement;
      if (copy.stale || isSlot) this.#read(copy);
      if (isSlot) this.#slots.set(element, element.assignedNodes());
      if (copy.root) this.scopes.push(copy.root);
      else if (copy.canHost) this.#rootless.push(copy);
      if (copy.mayDeceive) this.suspects.push(copy);
      if (copy.readLive) this.living.push(copy);
      for (const child of copy.children) if (typeof child !== 'string') pending.push(child);
    }
  }

  /** @param {Copy} copy */
  #read(copy) {
    const { element, tag } = copy;
    const kept = copy.children.length > 0 ? new Set(copy.children) : undefined;
    copy.stale = false;
    copy.attributes = attributesOf(element);
    copy.mayDeceive = mayDeceive(copy.attributes);
    copy.readLive = liveReaderOf(element, tag, copy.attributes);
    copy.live = copy.pieces = undefined;
    copy.root = copy.canHost ? rootOfHost(element) : null;
    if (copy.root) this.#observer.observe(copy.root, EVERY_MUTATION);
    copy.children = [];
    for (const child of OPAQUE.has(tag) ? [] : flatChildren(element, copy.root)) {
      const known = kept && this.#copies.get(child);
      const entry = known && kept.has(known) ? known : child instanceof Text ? child.data : this.#copyOf(child);
      if (entry) copy.children.push(entry);
    }
  }

  /** @param {Node} node */
  #copyOf(node) {
    if (!(node instanceof Element)) return undefined;
    const tag = builtIn(node, 'localName');
    if (SKIPPED.has(tag) || ours.has(node)) return undefined;
    const copy = new Copy(node, tag);
    this.#copies.set(node, copy);
    return copy;
  }
}

/** @type {(a: unknown[], b: unknown[]) => boolean} */
export const sameItems = (a, b) => a.length === b.length && a.every((item, index) => item === b[index]);
