// What a selector's matches depend on, so that a change can be followed to the elements whose styles it may alter.
//
// A *feature* is a class (`.open`), an attribute (`[id]`) or a pseudo-class (`:hover`). A *shape* is a selector without
// its pseudo-classes and siblings: it matches all that the selector could, in any state and order.

import { classOf, followsSibling, parse, unescaped } from './selector.js';

/** @typedef {import('./selector.js').Complex} Complex */
/** @typedef {import('./selector.js').Part} Part */

/** Stands for the pseudo-classes that follow from attributes, such as `:disabled`. */
export const BY_ATTRIBUTE = '[*]';

const FROM_ATTRIBUTES =
  /^:(enabled|disabled|required|optional|read-only|read-write|lang|dir|(-webkit-)?any-link|link)$/;
const FIXED = /^:(root|scope|visited|host|host-context|not|is|where|-webkit-any|has|nth-.*)$/;
const BY_NEIGHBOURS = /^:(first|last|only)-child$/;
const BY_COUNT = /^:(nth-.*|.*-of-type)$/;
const ALTERNATIVES = /^:(is|where|-webkit-any)$/;
/** These reach into another tree, where `matches` cannot follow. */
const CROSSING = /^(:host|:host-context|::slotted|::part)$/;
/** The pseudo-elements whose styles are read, or are handed down to elements. */
const DRAWN = /^::(before|after|slotted|part|details-content|picker)$/;

export class Dependencies {
  /** @type {Set<string>} */
  features = new Set();
  /** Those of the features that bear on an element's siblings. @type {Set<string>} */
  sideways = new Set();
  /** For each pseudo-class that is a state, the shapes of the elements in which it counts. @type {[string, string][]} */
  states = [];
  /** The shapes of elements that depend on the siblings next to them. @type {string[]} */
  near = [];
  /** The shapes of elements that depend on any sibling. @type {string[]} */
  far = [];
  /** Each `:has` test on its own; `undefined` for one that cannot be asked from outside. @type {(string | undefined)[]} */
  tests = [];
  /** The shapes of the elements that get the styles. @type {string[]} */
  subjects = [];

  /** @param {string} selectors */
  add(selectors) {
    for (const complex of parse(selectors)) {
      const parts = complex.flatMap((compound) => compound.parts);
      if (parts.some(({ name }) => name.startsWith('::') && !DRAWN.test(name))) continue;
      const text = complex
        .map(({ combinator, parts }) => combinator + parts.map((part) => part.text).join(''))
        .join('');
      const neighbours = text.split('+').length - 1;
      const counts = neighbours > 0 ? /:nth-|-of-type/ : /:nth-[^)]* of /;
      const steps = text.includes('~') || counts.test(text) ? Infinity : neighbours;
      this.subjects.push(shapesOf(complex).at(-1) ?? '*');
      this.#follow(complex, '*', steps);
    }
  }

  /**
   * @param {Complex} complex
   * @param {string} outer the shape that its last element has besides
   * @param {number} steps how many siblings the whole selector steps over
   */
  #follow(complex, outer, steps) {
    const shapes = shapesOf(complex);
    complex.forEach((compound, at) => {
      const shape = at + 1 === complex.length && outer !== '*' ? `${shapes[at]}:is(${outer})` : shapes[at];
      if (followsSibling(compound)) (steps > 1 ? this.far : this.near).push(shape);
      for (const part of compound.parts) {
        const { name, text, args } = part;
        const feature = featureOf(part);
        if (feature) this.#note(feature, steps);
        // A disabled control is neither valid nor invalid, and only the latter is asked.
        if (name === ':valid') this.#note(BY_ATTRIBUTE, steps);
        if (feature?.[0] === ':') this.states.push([feature, shape]);
        if (BY_NEIGHBOURS.test(name)) this.near.push(shape);
        if (BY_COUNT.test(name)) this.far.push(shape);
        if (name === ':has') this.#noteTest(part, shape, compound.parts, steps);
        else if (name.startsWith(':nth-')) for (const inner of countedBy(text)) this.#follow(inner, '*', Infinity);
        else if (FIXED.test(name) || CROSSING.test(name)) {
          for (const inner of args) this.#follow(inner, CROSSING.test(name) ? '*' : shape, steps);
        }
      }
    });
  }

  /** @type {(feature: string, steps: number) => void} */
  #note(feature, steps) {
    this.features.add(feature);
    if (steps > 0) this.sideways.add(feature);
  }

  /**
   * What it looks for restyles nothing by itself, so its features are kept apart.
   * @type {(test: Part, shape: string, beside: Part[], steps: number) => void}
   */
  #noteTest({ text, args }, shape, beside, steps) {
    const isInTree = !beside.some(({ name }) => CROSSING.test(name)) && !/:host|:scope/.test(text);
    this.tests.push(isInTree ? shape + text : undefined);
    if (steps > 0) this.sideways.add(':has');
    const sought = new Dependencies();
    for (const inner of args) sought.#follow(inner, '*', 0);
    for (const feature of sought.features) this.features.add(`:has ${feature}`);
    for (const [state] of sought.states) this.states.push([state, ':not(*)']);
  }
}

/** @param {string} text as in `:nth-child(2 of .shown)` */
const countedBy = (text) => (text.includes(' of ') ? parse(text.slice(text.indexOf(' of ') + 4, -1)) : []);

/** @param {Part} part */
function featureOf(part) {
  const { name, text } = part;
  if (name[0] === '.') return `.${classOf(part)}`;
  if (name[0] === '#') return '[id]';
  if (name[0] === '[')
    return `[${unescaped(name.match(/^\[(?:[\w*-]*\|(?!=))?((?:\\.|[^\]~|^$*=])*)/)?.[1] ?? '').toLowerCase()}]`;
  if (name[0] !== ':' || name[1] === ':' || FIXED.test(name) || BY_NEIGHBOURS.test(name) || BY_COUNT.test(name))
    return undefined;
  return FROM_ATTRIBUTES.test(name) ? BY_ATTRIBUTE : text;
}

/**
 * The shape of each of its elements, within the shapes of those around it.
 * @param {Complex} complex
 * @returns {string[]}
 */
function shapesOf(complex) {
  let [around, last] = ['', ''];
  return complex.map((compound) => {
    if (!followsSibling(compound)) around = last && last + compound.combinator;
    const crosses = compound.parts.some(({ name }) => CROSSING.test(name));
    last = crosses ? '' : around + (compound.parts.map(lastingPart).join('') || '*');
    return last || '*';
  });
}

/** @param {Part} part */
function lastingPart({ name, text, args }) {
  if (ALTERNATIVES.test(name)) return `:is(${args.map((inner) => shapesOf(inner).at(-1))})`;
  // A namespace prefix means something only in its sheet.
  if (name === '|' || (name[0] === '[' && /^[^=]*\|[^=]/.test(name))) throw new SyntaxError('namespace');
  return name === ':root' || name[0] !== ':' ? text : '';
}
