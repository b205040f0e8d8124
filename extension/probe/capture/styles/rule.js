// One style rule with the rules nested in it, and what it means for the capture.

import { Dependencies } from './dependencies.js';
import { declaresOnlyHarmless } from './properties.js';
import { classesNeeded, parse, unnested } from './selector.js';

/** The most common start of a selector, which can be judged without parsing it. */
const LEADING_CLASS = /^\.([\w-]+)(?:[ :.[][^,+~]*)?$/;
/** Selectors that mean nothing to `matches`. */
const OUT_OF_CONTEXT = /:host|:scope|\||::(?!before|after)/;

/**
 * For the few styles that are costly to ask every element about, which rules may give them.
 * @satisfies {Record<string, (style: CSSStyleDeclaration) => boolean>}
 */
export const RARE_STYLES = {
  generated: ({ content }) => !/^(none|normal|unset|initial|revert.*|)$/.test(content),
  struck: (style) => /line-through|var\(|if\(|inherit/.test(style.textDecorationLine + style.textDecoration),
  container: (style) => !/^(normal|unset|initial|revert.*|)$/.test(style.containerType || style.container),
};

/** @typedef {keyof typeof RARE_STYLES} RareStyle */

/**
 * @typedef {object} Meaning
 * @property {Dependencies} dependencies
 * @property {[RareStyle, string | undefined][]} gives each with its selector, unless that cannot be asked
 * @property {string[]} pointers the selectors of what gets a pointer cursor when hovered
 * @property {boolean} isUnclear its selectors are beyond `dependencies`
 */

export class StyleRule {
  /** Its whole text, once it can match. Until then its declarations are nobody's concern. @type {string | undefined} */
  #text;
  /** @type {string[][] | undefined} */
  #needs;
  /** How many classes there were when it last could not match. */
  #triedAt = -1;
  /** @type {Meaning | undefined} */
  #meaning;

  /**
   * @param {CSSStyleRule} rule
   * @param {string} context the conditions and layers that it stands in
   * @param {string[]} bounds the selectors of the `@scope` rules among them
   * @param {boolean} isCopy it only saves work, since a page must read the same before its closed sheets are learnt
   */
  constructor(rule, context, bounds, isCopy) {
    this.isCopy = isCopy;
    this.rule = rule;
    this.context = context;
    this.bounds = bounds;
    this.selector = rule.selectorText;
    // A nested rule may match just where this one does not.
    if (rule.cssRules.length > 0 && /:not\([^{]*&/.test(rule.cssText)) this.#text = rule.cssText;
  }

  /** Whether the page has left it as it was. @param {string} context */
  isCurrent(context) {
    if (context !== this.context) return false;
    return this.#text === undefined ? this.rule.selectorText === this.selector : this.rule.cssText === this.#text;
  }

  /** Whether the page has ever had the classes that it needs. @param {import('./classes.js').Classes} classes */
  isAwake(classes) {
    if (this.#text !== undefined || this.#triedAt === classes.size) return this.#text !== undefined;
    this.#triedAt = classes.size;
    const leading = this.selector.match(LEADING_CLASS)?.[1].toLowerCase();
    const mayMatch =
      (leading === undefined || classes.has(leading)) &&
      (this.#needs ??= parse(this.selector).map(classesNeeded)).some((all) => all.every((name) => classes.has(name)));
    if (mayMatch) this.#text = this.rule.cssText;
    return mayMatch;
  }

  /** It must first be asked for while the rule is current. */
  get meaning() {
    if (this.#meaning) return this.#meaning;
    /** @type {Meaning} */
    const meaning = (this.#meaning = { dependencies: new Dependencies(), gives: [], pointers: [], isUnclear: false });
    const { features } = meaning.dependencies;
    for (const [, name] of this.#text?.matchAll(/attr\(\s*([^\s,)]+)/g) ?? []) features.add(`[${name.toLowerCase()}]`);
    try {
      for (const bound of this.bounds) meaning.dependencies.add(unnested(bound, '*'));
      this.#study(this.rule, this.bounds.length > 0 ? '*' : ':root', meaning, this.bounds.length > 0);
    } catch {
      meaning.isUnclear = true;
    }
    return meaning;
  }

  /** @type {(rule: CSSRule, parent: string, meaning: Meaning, isScoped: boolean) => void} */
  #study(rule, parent, meaning, isScoped) {
    const { style, selectorText, cssRules } = /** @type {Partial<CSSStyleRule>} */ (rule);
    meaning.isUnclear ||= rule instanceof CSSScopeRule;
    const selector = selectorText === undefined ? parent : unnested(selectorText, parent);
    if (style && !declaresOnlyHarmless(style)) {
      meaning.dependencies.add(selector);
      const isPlain = !isScoped && !OUT_OF_CONTEXT.test(selector);
      for (const [name, isGiven] of /** @type {[RareStyle, typeof RARE_STYLES.struck][]} */ (
        Object.entries(RARE_STYLES)
      )) {
        if (isGiven(style))
          meaning.gives.push([name, isPlain ? selector.replace(/::(before|after)/g, ':is(*)') : undefined]);
      }
      if (
        rule === this.rule &&
        !isScoped &&
        !this.isCopy &&
        style.cursor === 'pointer' &&
        selector.includes(':hover')
      ) {
        meaning.pointers.push(selector.replace(/(?<!\\):hover\b/g, ':is(*)'));
      }
    }
    for (const inner of cssRules ?? []) this.#study(inner, selector, meaning, isScoped);
  }
}
