// Follows one capture's changes to the elements whose styles they may have altered, and marks those as due.

import { Due } from '../copy.js';
import { builtIn, firstChildOf, matches, nextSiblingOf } from '../flat.js';
import { classesIn } from './classes.js';
import { BY_ATTRIBUTE } from './dependencies.js';
import { differHarmlessly } from './properties.js';
import { anyOf } from './rulebook.js';
import { BUILT_IN_STATES, TURNED } from './states.js';

/** Chrome's own styles and pseudo-classes pay no heed to these. */
const PLAIN_ATTRIBUTE = /^(class|id|style|title|role|tabindex|aria-.*|data-.*)$/;
const CHOOSES_SHEETS = /^(rel|title|disabled|name|http-equiv)$/;
/** Chrome's own styles go by the order of these elements' children. */
const ORDERED = 'details,fieldset,select,optgroup,ruby,math,math *';
/** How far `:first-child + *` reaches from a new first child. */
const NEAR = 2;

export class Fallout {
  /** What a `:has` looks for may have changed. */
  mayAffectTests = false;
  /** Those whose children have all been looked at. @type {Set<Node>} */
  #shuffled = new Set();

  /**
   * @param {import('../mirror.js').Mirror} mirror
   * @param {import('./rulebook.js').Rulebook} rules
   */
  constructor(mirror, rules) {
    this.mirror = mirror;
    this.rules = rules;
  }

  get isEverywhere() {
    return (this.mirror.top?.due ?? Due.deep) === Due.deep;
  }

  everywhere() {
    this.mirror.top?.unstyle(Due.deep);
  }

  /** @param {Node} element */
  within(element) {
    this.mirror.copyOf(element)?.unstyle(Due.deep);
  }

  /** @type {(selectors: string[], scopes: ParentNode[]) => void} */
  matching(selectors, scopes) {
    if (selectors.length === 0 || this.isEverywhere) return;
    for (const scope of scopes) for (const element of scope.querySelectorAll(anyOf(selectors))) this.within(element);
  }

  /** @param {import('../journal.js').Journal} journal */
  ofMutations({ attributes, contents }) {
    for (const [element, values] of attributes) {
      for (const [name, before] of values) if (!this.isEverywhere) this.#ofAttribute(element, name, before);
    }
    for (const [parent, change] of contents) if (!this.isEverywhere) this.#ofContent(parent, change);
  }

  /** @type {(element: Element, state: string) => void} */
  ofState(element, state) {
    if (BUILT_IN_STATES.includes(state)) this.within(element);
    if (state === TURNED) return this.#ofFeature(element, BY_ATTRIBUTE);
    const shape = this.rules.states.get(state);
    this.#ofFeature(element, state, shape !== undefined && matches(element, shape));
  }

  /** A `:has` has become true or false of it. @param {Element} element */
  ofTest(element) {
    this.within(element);
    if (this.rules.sideways.has(':has')) this.#beside(builtIn(element, 'parentNode'), [element]);
  }

  /** @type {(element: Element, name: string, before: string | null) => void} */
  #ofAttribute(element, name, before) {
    const now = Element.prototype.getAttribute.call(element, name);
    // An attribute with a namespace is reported without its prefix, so none seems to be there.
    if (now === before && now !== null) return;
    this.#ofFeature(element, `[${name.toLowerCase()}]`);
    if (CHOOSES_SHEETS.test(name) && matches(element, 'link,style,meta')) {
      this.everywhere();
    } else if (name === 'class') {
      const changed = new Set(classesIn(before)).symmetricDifference(new Set(classesIn(now)));
      // If none has, only their letter case or order has changed.
      for (const each of changed.size > 0 ? changed : classesIn(now)) this.#ofFeature(element, `.${each}`);
    } else if (name === 'style') {
      if (!differHarmlessly(before, now)) this.within(element);
    } else if (!PLAIN_ATTRIBUTE.test(name)) {
      this.within(element);
      this.#ofFeature(element, BY_ATTRIBUTE);
    }
  }

  /** @type {(parent: Node, change: import('../journal.js').ContentChange) => void} */
  #ofContent(parent, { wasFilled, hasElements, seams }) {
    if (parent instanceof Element && (!wasFilled || matches(parent, ':empty'))) this.ofState(parent, ':empty');
    // No selector sees more of text than whether there is any.
    if (!hasElements) return;
    if (this.rules.isPartial) return this.everywhere();
    this.mayAffectTests = true;
    if (parent instanceof Element && matches(parent, ORDERED)) this.within(parent);
    this.#beside(parent, seams);
  }

  /** @type {(element: Element, feature: string, counts?: boolean) => void} */
  #ofFeature(element, feature, counts = true) {
    const { isPartial, features, sideways } = this.rules;
    if (isPartial) return this.everywhere();
    this.mayAffectTests ||= features.has(`:has ${feature}`) || features.has(feature);
    if (!counts || !features.has(feature)) return;
    this.within(element);
    if (sideways.has(feature)) this.#beside(builtIn(element, 'parentNode'), [element]);
  }

  /**
   * Marks the children that depend on their siblings.
   * @type {(parent: Node | null, seams: Iterable<Node>) => void}
   */
  #beside(parent, seams) {
    if (!parent) return;
    const { near, far } = this.rules;
    for (const seam of seams) {
      for (const sibling of elementsAround(seam)) if (matches(sibling, near)) this.within(sibling);
    }
    if (this.#shuffled.has(parent)) return;
    this.#shuffled.add(parent);
    for (let child = firstChildOf(parent); child; child = nextSiblingOf(child)) {
      if (child instanceof Element && matches(child, far)) this.within(child);
    }
  }
}

/** @param {Node} seam */
function* elementsAround(seam) {
  if (seam instanceof Element) yield seam;
  for (const way of /** @type {const} */ (['previousSibling', 'nextSibling'])) {
    let left = NEAR;
    for (let node = builtIn(seam, way); node && left > 0; node = builtIn(node, way)) {
      if (!(node instanceof Element)) continue;
      left--;
      yield node;
    }
  }
}
