// Which elements match the pseudo-classes that change with no mutation. Searching the whole page for one takes long, so
// most are asked only of the few elements that can be in them.

import { lineage } from '../../act/elements.js';
import { focusedElement, matches } from '../flat.js';
import { anyOf } from './rulebook.js';

/** @typedef {import('../mirror.js').Mirror} Mirror */

const { hasAttribute } = Element.prototype;

const STATEFUL = new Set(
  'input textarea select option button form fieldset progress details dialog video audio slot bdi'.split(' '),
);
/** Text decides the direction of these, which counts as a change of their attributes. */
export const TURNED = ':is([dir=auto i],bdi):dir(rtl)';
/** Chrome's own styles depend on these. */
export const BUILT_IN_STATES = [':popover-open', ':modal', ':open', TURNED];
/** Of stateful elements, and of those at or around the pointer or the focus. */
const LOCAL = `:hover :active :focus :focus-visible :focus-within :-webkit-drag :active-view-transition :checked
  :indeterminate :default :valid :invalid :user-valid :user-invalid :in-range :out-of-range :placeholder-shown :autofill
  :defined :playing :paused :seeking :buffering :stalled :muted :picture-in-picture :has-slotted`
  .split(/\s+/)
  .concat(BUILT_IN_STATES);
/** With those, all that can change while no rule is known to ask for it. */
const ANYWHERE = [':target', 'a:target-current', '[interestfor]:interest-source'];
/** What is asked in place of a state that nearly everything is in. */
const OPPOSITES = new Map([
  [':valid', ':invalid'],
  [':defined', ':not(:defined)'],
]);

/** @type {(element: Element, tag: string) => boolean} */
export const isStateful = (element, tag) =>
  STATEFUL.has(tag) || tag.includes('-') || hasAttribute.call(element, 'popover') || hasAttribute.call(element, 'dir');

/** Without `:is`, a page in quirks mode matches `:hover` on links only. @param {string} state */
const testOf = (state) => `:is(${OPPOSITES.get(state) ?? state})`;

export class States {
  /** @type {Map<Element, string[]>} */
  #last = new Map();
  /** Each with its test. @type {[string, string][]} */
  #local = [];
  /** @type {string[]} */
  #anywhere = [];

  /** @param {import('./rulebook.js').Rulebook} rules */
  follow(rules) {
    const wanted = [...BUILT_IN_STATES, ...rules.states.keys(), ...(rules.isPartial ? [...LOCAL, ...ANYWHERE] : [])];
    // Emptiness changes only with a mutation.
    const states = [...new Set(wanted)].filter((state) => state !== ':empty' && CSS.supports(`selector(${state})`));
    const isLocal = (/** @type {string} */ state) => LOCAL.includes(state) || state.startsWith(':state(');
    this.#local = states.filter(isLocal).map((state) => [state, testOf(state)]);
    this.#anywhere = states.filter((state) => !isLocal(state));
  }

  /**
   * Each element that has entered or left a state since the last time, with that state.
   * @type {(mirror: Mirror, scopes: (Document | ShadowRoot)[]) => [Element, string][]}
   */
  changes(mirror, scopes) {
    /** @type {Map<Element, string[]>} */
    const now = new Map();
    const inAny = anyOf(this.#local.map(([, test]) => test));
    const inState = [...mirror.stateful].filter(({ element }) => matches(element, inAny));
    // The pointer's states end at a dialog or popover, and do not go on to what lies around it.
    const layers = [mirror.top, document.fullscreenElement && mirror.copyOf(document.fullscreenElement), ...inState];
    const candidates = [...withPointedParts(layers.flatMap((copy) => copy ?? [])), ...lineage(focusedElement())];
    for (const element of candidates) {
      now.set(
        element,
        this.#local.flatMap(([state, test]) => (matches(element, test) ? state : [])),
      );
    }
    for (const state of this.#anywhere) {
      for (const element of scopes.flatMap((scope) => [...scope.querySelectorAll(state)])) {
        now.set(element, [...(now.get(element) ?? []), state]);
      }
    }
    const changes = [...missingFrom(this.#last, now), ...missingFrom(now, this.#last)];
    this.#last = now;
    return changes;
  }
}

/** These elements, and all that is hovered or pressed in them. @param {import('../copy.js').Copy[]} copies */
function withPointedParts(copies) {
  const found = new Set(copies);
  for (const { children } of found) {
    for (const child of children) {
      if (typeof child !== 'string' && matches(child.element, ':is(:hover,:active)')) found.add(child);
    }
  }
  return [...found].map((copy) => copy.element);
}

/** @type {(one: Map<Element, string[]>, other: Map<Element, string[]>) => Generator<[Element, string]>} */
function* missingFrom(one, other) {
  for (const [element, states] of other) {
    for (const state of states) if (!one.get(element)?.includes(state)) yield [element, state];
  }
}
