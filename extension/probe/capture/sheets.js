// Reads the page's style sheets to learn, without asking each element, whether any computed style can have changed.

/** Pseudo-classes that only a mutation can change. */
const STRUCTURAL = /^:(root|host|scope|empty|(first|last|only)-.*|link|any-link|visited|before|after)$/;
const PSEUDO_CLASS = /(?<![:\\]):(?:state\([^)]*\)|[a-z-]+(?![\w(-]))/g;
/** The states that the browser's own styles depend on. */
const BUILT_IN_STATES = [':popover-open', ':modal', ':open'];
/** Conditions on layout or on other styles, which cannot be asked about from outside. */
const OPAQUE_CONDITION = /@container|\bif\(/;
/** Selectors that mean nothing to `querySelectorAll`. */
const OUT_OF_CONTEXT = /&|:host|:scope|::(?!before|after)/;
/** Past this many, testing the selectors costs more than asking every element for its generated text. */
const MAX_SELECTORS = 150;
/** Small sheets are always worth reading. */
const MIN_RULE_BUDGET = 1000;

/** @typedef {(Document | ShadowRoot)[]} Scopes */

/**
 * @typedef {object} Matches
 * @property {Set<Element>} [generators] the elements that may have generated text; if unknown, any may
 * @property {Set<Element>} [pointers] the elements that get a pointer cursor when hovered
 * @property {Set<Element>} [strikers] the elements that may be struck through; if unknown, any may
 */

/** The rules in force at one moment. */
export class Rules {
  /** The selectors of elements that may have generated text; undefined if any may. @type {string[] | undefined} */
  #generating = ['q'];
  /** The selectors of elements that get a pointer cursor when hovered. @type {string[]} */
  #pointing = [];
  /** The selectors of elements that may be struck through; undefined if any may. @type {string[] | undefined} */
  #striking = ['s', 'strike', '[style*=text-decoration i]', '[text-decoration]'];

  /**
   * @param {string} text
   * @param {CSSRule[]} rules
   */
  constructor(text, rules) {
    this.text = text;
    this.opaque = OPAQUE_CONDITION.test(text);
    /** Whether a mutation can restyle more than its element's siblings and what they hold. */
    this.looksUpwards = /:(has|dir)\(/.test(text);
    const named = [...BUILT_IN_STATES, ...(text.match(PSEUDO_CLASS) ?? [])];
    this.states = [...new Set(named)].filter((state) => !STRUCTURAL.test(state) && CSS.supports(`selector(${state})`));
    const conditions = [...text.matchAll(/@media ([^{]+)/g)].map(([, condition = '']) => condition);
    this.media = [...new Set(conditions)].map((condition) => matchMedia(condition));
    if (/content:|all:|cursor: pointer|text-decoration/.test(text)) this.#findSelectors(rules, false);
  }

  /**
   * The rules now, which are `previous` if nothing was edited. Undefined if a sheet is closed to scripts,
   * or if there are so many rules that asking each element is quicker.
   * @type {(scopes: Scopes, elements: number, previous: Rules | undefined) => Rules | undefined}
   */
  static read(scopes, elements, previous) {
    const sheets = new Set(scopes.flatMap((scope) => [...scope.styleSheets, ...scope.adoptedStyleSheets]));
    /** @type {CSSRule[]} */
    const rules = [];
    let text = '';
    for (const sheet of sheets) {
      const own = readable(sheet);
      if (!own || rules.length + own.length > Math.max(elements, MIN_RULE_BUDGET)) return undefined;
      text += `@media ${sheet.media.mediaText || 'all'}{${sheet.disabled}}`;
      for (const rule of own) {
        if (rule instanceof CSSImportRule && rule.styleSheet) sheets.add(rule.styleSheet);
        rules.push(rule);
        text += rule.cssText;
      }
    }
    return previous?.text === text ? previous : new Rules(text, rules);
  }

  /**
   * All that the rules depend on besides the DOM. While it stays the same, so does every computed style.
   * @type {(scopes: Scopes) => unknown[]}
   */
  inputs(scopes) {
    /** @type {unknown[]} */
    const inputs = [this, ...this.media.map((query) => matchMedia(query.media).matches)];
    for (const scope of scopes) {
      inputs.push(scope, ...scope.styleSheets, ...scope.adoptedStyleSheets);
      for (const state of this.states) {
        inputs.push(state);
        // Without `:is`, a page in quirks mode matches `:hover` on links only.
        for (const element of scope.querySelectorAll(`:is(${state})`)) inputs.push(element);
      }
    }
    return inputs;
  }

  /** @type {(scopes: Scopes) => Matches} */
  matches(scopes) {
    return {
      generators: matching(scopes, this.#generating),
      pointers: matching(scopes, this.#pointing),
      strikers: matching(scopes, this.#striking),
    };
  }

  /** @type {(rules: Iterable<CSSRule>, nested: boolean) => void} */
  #findSelectors(rules, nested) {
    for (const rule of rules) {
      const { style, selectorText, cssRules } = /** @type {Partial<CSSStyleRule>} */ (rule);
      if (style?.content && !/^(none|normal|unset|initial|revert)/.test(style.content)) {
        if (nested || !selectorText || OUT_OF_CONTEXT.test(selectorText)) this.#generating = undefined;
        else this.#generating?.push(selectorText.replace(/::(before|after)/g, ':is(*)'));
      }
      if (style && /line-through|var\(/.test(style.textDecorationLine + style.textDecoration)) {
        if (nested || !selectorText || OUT_OF_CONTEXT.test(selectorText)) this.#striking = undefined;
        else this.#striking?.push(selectorText);
      }
      if (style?.cursor === 'pointer' && !nested && selectorText?.includes(':hover')) {
        this.#pointing.push(selectorText.replace(/(?<!\\):hover\b/g, ':is(*)'));
      }
      if (cssRules) this.#findSelectors(cssRules, nested || Boolean(style) || rule instanceof CSSScopeRule);
    }
  }
}

/** @type {(scopes: Scopes, selectors: string[] | undefined) => Set<Element> | undefined} */
function matching(scopes, selectors) {
  if (!selectors?.length || selectors.length > MAX_SELECTORS) return undefined;
  const selector = `:is(${selectors.join()})`;
  return new Set(scopes.flatMap((scope) => [...scope.querySelectorAll(selector)]));
}

/** @param {CSSStyleSheet} sheet */
function readable(sheet) {
  try {
    return sheet.cssRules;
  } catch {
    return undefined;
  }
}
