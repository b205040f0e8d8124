// All the rules that can match at one moment, as one index from changes to the elements that they may restyle.

import { StyleRule } from './rule.js';

/** Past this many, testing the selectors costs more than asking every element. */
const MAX_SELECTORS = 150;
/** What gives a rare style with no rule of the page. */
const BUILT_IN = {
  generated: ['q'],
  struck: ['s', 'strike', '[style*=text-decoration i]', '[text-decoration]'],
  container: ['[style*=container i]'],
};

/** One selector for any of these; a part that Chrome rejects matches nothing. @param {Iterable<string>} selectors */
export const anyOf = (selectors) => `:is(${[...new Set(selectors)]})`;

/** Whether a rule's text sets a custom property. @param {string} text */
export const setsVariable = (text) => /[{;] --/.test(text);

export class Rulebook {
  /** Some rules are not known, so any change of an element or a state may restyle anything. */
  isPartial;
  /** @type {Set<string>} */
  features = new Set();
  /** @type {Set<string>} */
  sideways = new Set();
  /** The shapes in which each state counts. @type {Map<string, string>} */
  states = new Map();
  /** @type {Set<string | undefined>} */
  tests = new Set();
  /** The names of the keyframes that may set a custom property, which an animation does not tell. @type {Set<string>} */
  keyframesWithVariables = new Set();

  /** @param {import('./sheets.js').Entry[]} entries */
  constructor(entries) {
    const meanings = entries.flatMap((entry) => (entry instanceof StyleRule ? entry.meaning : []));
    const all = meanings.map((meaning) => meaning.dependencies);
    this.closed = entries.filter((entry) => entry instanceof CSSStyleSheet);
    this.isPartial = this.closed.length > 0 || meanings.some((it) => it.isUnclear);
    for (const { features, sideways, tests } of all) {
      for (const feature of features) this.features.add(feature);
      for (const feature of sideways) this.sideways.add(feature);
      for (const test of tests) this.tests.add(test);
    }
    for (const [state, uses] of Map.groupBy(
      all.flatMap((it) => it.states),
      ([state]) => state,
    )) {
      this.states.set(state, anyOf(uses.map(([, shape]) => shape)));
    }
    for (const entry of entries) {
      const name =
        typeof entry === 'string' && setsVariable(entry) && entry.match(/^@(?:-webkit-)?keyframes (.*?) {/)?.[1];
      if (name) this.keyframesWithVariables.add(name);
    }
    this.near = anyOf(all.flatMap((it) => it.near));
    this.far = anyOf(all.flatMap((it) => it.far));
    const pointers = meanings.flatMap((meaning) => meaning.pointers);
    /** What gets a pointer cursor when hovered. */
    this.pointers = pointers.length > 0 ? anyOf(pointers) : undefined;
    /** For each rare style, what may have it; undefined if anything may. */
    this.givers = {
      generated: this.#giversOf('generated', meanings),
      struck: this.#giversOf('struck', meanings),
      container: this.#giversOf('container', meanings),
    };
  }

  /** @type {(style: import('./rule.js').RareStyle, meanings: import('./rule.js').Meaning[]) => string | undefined} */
  #giversOf(style, meanings) {
    const own = meanings.flatMap(({ gives }) =>
      gives.filter(([name]) => name === style).map(([, selector]) => selector),
    );
    const known = own.filter((selector) => selector !== undefined);
    const isWhole = !this.isPartial && known.length === own.length && own.length <= MAX_SELECTORS;
    return isWhole ? anyOf([...BUILT_IN[style], ...known]) : undefined;
  }
}
