// What is remembered of one element.

import { canHost } from './flat.js';
import { idOf } from './ids.js';
import { UNRENDERED } from './styles/look.js';

/** How much of a copy's styles must be read again. */
export const Due = { none: 0, own: 1, deep: 2 };

/** Both lists are replaced and never changed, so all new copies can share one. @type {never[]} */
const NOTHING = [];

export class Copy {
  /** @type {(Copy | string)[]} */
  children = NOTHING;
  /** @type {ShadowRoot | null} */
  root = null;
  attributes = '';
  /** @type {import('./live.js').Live | undefined} */
  live;
  /** @type {((element: Element) => import('./live.js').Live) | undefined} */
  readLive;
  look = UNRENDERED;
  /** What its place meant for its look, as in `restyle.js`. */
  setting = 0;
  /** The facts that come from the page as a whole, such as the focus. */
  marks = '';
  due = Due.deep;
  /** It or something in it is due. */
  holdsDue = true;
  /** Its own wire form as last sent, with its child elements between the pieces. @type {(Copy | string)[]} */
  pieces = NOTHING;
  /** Of all that it held on the wire. */
  length = 0;
  isEdited = true;
  /** It or something in it is edited. */
  holdsEdits = true;
  /** Its first elements that a person could see, until something in it is edited. @type {Element[] | undefined} */
  sights;

  /**
   * @param {Element} element
   * @param {string} tag
   * @param {Copy} [parent]
   */
  constructor(element, tag, parent) {
    this.element = element;
    this.tag = tag;
    this.parent = parent;
    this.id = idOf(element);
    this.canHost = canHost(element, tag);
  }

  /** Its wire form may have changed. */
  edit() {
    this.isEdited = true;
    for (let copy = /** @type {Copy | undefined} */ (this); copy && !copy.holdsEdits; copy = copy.parent) {
      copy.holdsEdits = true;
      copy.sights = undefined;
    }
  }

  /** @param {number} due */
  unstyle(due) {
    this.due = Math.max(this.due, due);
    for (let copy = /** @type {Copy | undefined} */ (this); copy && !copy.holdsDue; copy = copy.parent) {
      copy.holdsDue = true;
    }
  }

  /** Reads what changes with no mutation. */
  refresh() {
    const live = this.readLive?.(this.element);
    if (live?.facts === this.live?.facts && live?.fields === this.live?.fields) return;
    this.live = live;
    this.edit();
  }
}
