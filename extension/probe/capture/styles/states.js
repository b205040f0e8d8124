// Which elements match the pseudo-classes that change with no mutation.

import { matches } from '../flat.js';
import { anyOf } from './rulebook.js';

/** @typedef {import('../mirror.js').Mirror} Mirror */

const STATEFUL = new Set(
  'input textarea select option button form fieldset progress details dialog video audio'.split(' '),
);
/** Only those elements and the page's own can match these, so the rest of the page is not asked. */
const OF_CONTROLS = `:checked :indeterminate :default :valid :invalid :user-valid :user-invalid :in-range :out-of-range
  :placeholder-shown :autofill :-webkit-autofill :open :defined :playing :paused :seeking :buffering :stalled :muted
  :volume-locked :picture-in-picture`.split(/\s+/);
const OF_ANY =
  `:hover :active :focus :focus-visible :focus-within :target :target-current :interest-source :interest-target
  :-webkit-drag :active-view-transition :has-slotted`.split(/\s+/);
/** Text decides the direction of these, which counts as a change of their attributes. */
export const TURNED = ':is([dir=auto i],bdi):dir(rtl)';
/** Chrome's own styles depend on these. */
export const BUILT_IN_STATES = [':popover-open', ':modal', ':open', ':fullscreen', TURNED];
/** What is asked in place of a state that nearly everything is in. */
const OPPOSITES = new Map([
  [':valid', ':invalid'],
  [':defined', ':not(:defined)'],
]);

/** @param {string} tag */
export const isStateful = (tag) => STATEFUL.has(tag) || tag.includes('-');

export class States {
  /** @type {Map<Element, string[]>} */
  #last = new Map();
  /** @type {string[]} */
  #general = [];
  /** @type {string[]} */
  #ofControls = [];

  /** @param {import('./rulebook.js').Rulebook} rules */
  follow(rules) {
    const wanted = [
      ...BUILT_IN_STATES,
      ...rules.states.keys(),
      ...(rules.isPartial ? [...OF_ANY, ...OF_CONTROLS] : []),
    ];
    // Emptiness changes only with a mutation.
    const states = [...new Set(wanted)].filter((state) => state !== ':empty' && CSS.supports(`selector(${state})`));
    const isOfControls = (/** @type {string} */ state) => OF_CONTROLS.includes(state) || state.startsWith(':state(');
    this.#ofControls = states.filter(isOfControls);
    this.#general = states.filter((state) => !isOfControls(state));
  }

  /**
   * Each element that has entered or left a state since the last time, with that state.
   * @type {(mirror: Mirror, scopes: (Document | ShadowRoot)[]) => [Element, string][]}
   */
  changes(mirror, scopes) {
    /** @type {Map<Element, string[]>} */
    const now = new Map();
    // Without `:is`, a page in quirks mode matches `:hover` on links only.
    const test = (/** @type {string} */ state) => `:is(${OPPOSITES.get(state) ?? state})`;
    const note = (/** @type {Element} */ element, /** @type {string[]} */ states) =>
      now.set(element, [...(now.get(element) ?? []), ...states.filter((state) => matches(element, test(state)))]);
    const [general, ofControls] = [this.#general, this.#ofControls].map((states) => anyOf(states.map(test)));
    for (const scope of scopes) for (const element of scope.querySelectorAll(general)) note(element, this.#general);
    for (const { element } of mirror.stateful) if (matches(element, ofControls)) note(element, this.#ofControls);
    const changes = [...missingFrom(this.#last, now), ...missingFrom(now, this.#last)];
    this.#last = now;
    return changes;
  }
}

/** @type {(one: Map<Element, string[]>, other: Map<Element, string[]>) => Generator<[Element, string]>} */
function* missingFrom(one, other) {
  for (const [element, states] of other) {
    for (const state of states) if (!one.get(element)?.includes(state)) yield [element, state];
  }
}
