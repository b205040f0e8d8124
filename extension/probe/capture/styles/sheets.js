// Reads a scope's style sheets. A page can edit them with no mutation, so they are compared at every capture.

import { sameItems } from '../mirror.js';
import { aboutClosed } from './closed-sheets.js';
import { StyleRule } from './rule.js';

/**
 * A style rule that can match, the text of any other rule, or a sheet whose rules are not known.
 * @typedef {StyleRule | string | CSSStyleSheet} Entry
 */

/** Their changes show in no style that is read, or only through an animation. */
const IGNORED = new Set(['CSSFontFaceRule', 'CSSPageRule', 'CSSFontFeatureValuesRule', 'CSSViewTransitionRule']);

/** One reading of all sheets. */
export class SheetReader {
  /** How many rules it has met. */
  count = 0;
  /** Many shadow roots share a sheet. @type {Map<CSSStyleSheet, Entry[]>} */
  #read = new Map();
  isOfCopies = false;

  /**
   * @param {SheetMemory} memory
   * @param {import('./classes.js').Classes} classes
   * @param {number} budget the most rules that are worth reading
   */
  constructor(memory, classes, budget) {
    this.memory = memory;
    this.classes = classes;
    this.budget = budget;
  }

  /**
   * Each sheet's entries, as the same array for as long as they stay the same.
   * @param {Document | ShadowRoot} scope
   */
  entriesIn(scope) {
    return [...scope.styleSheets, ...scope.adoptedStyleSheets].map((sheet) => {
      let entries = this.#read.get(sheet);
      if (entries) return entries;
      this.#readSheet(sheet, '', (entries = []));
      const before = this.memory.sheets.get(sheet);
      if (before && sameItems(before, entries)) entries = before;
      this.memory.sheets.set(sheet, entries);
      this.#read.set(sheet, entries);
      return entries;
    });
  }

  /** @type {(sheet: CSSStyleSheet, context: string, entries: Entry[]) => void} */
  #readSheet(sheet, context, entries) {
    if (sheet.disabled) return;
    const [rules, media] = [rulesOf(sheet), sheet.media.mediaText];
    if (rules) this.#readRules(rules, context + media, [], entries);
    else this.#readClosed(sheet, context + media, entries);
  }

  /** @type {(sheet: CSSStyleSheet, context: string, entries: Entry[]) => void} */
  #readClosed(sheet, context, entries) {
    const { copy, hasLoaded } = aboutClosed(sheet);
    entries.push(`@closed ${context} ${hasLoaded}`);
    if (!copy) return void entries.push(sheet);
    let known = this.memory.copies.get(copy);
    if (known?.classes !== this.classes.size) {
      this.memory.copies.set(copy, (known = { classes: this.classes.size, entries: [] }));
      const reader = Object.assign(new SheetReader(this.memory, this.classes, Infinity), { isOfCopies: true });
      reader.#readRules(copy.cssRules, '', [], known.entries);
    }
    for (const entry of known.entries) entries.push(entry);
  }

  /** @type {(rules: CSSRuleList, context: string, bounds: string[], entries: Entry[]) => void} */
  #readRules(rules, context, bounds, entries) {
    const { length } = rules;
    if ((this.count += length) > this.budget) return;
    for (let index = 0; index < length; index++) {
      const rule = rules[index];
      if (rule instanceof CSSStyleRule) {
        let known = this.memory.rules.get(rule);
        if (!known?.isCurrent(context))
          this.memory.rules.set(rule, (known = new StyleRule(rule, context, bounds, this.isOfCopies)));
        if (known.isAwake(this.classes)) entries.push(known);
      } else if (rule instanceof CSSImportRule) {
        // No rule of a sheet applies until all that it imports has come.
        entries.push(`${rule.cssText} ${Boolean(rule.styleSheet)}`);
        if (rule.styleSheet) this.#readSheet(rule.styleSheet, context + rule.cssText, entries);
      } else if (rule instanceof CSSConditionRule) {
        this.#readRules(rule.cssRules, `${context}@${rule.conditionText}`, bounds, entries);
      } else if (rule instanceof CSSLayerBlockRule) {
        entries.push(`@layer ${context}${rule.name}`);
        this.#readRules(rule.cssRules, `${context}@layer ${rule.name}`, bounds, entries);
      } else if (rule instanceof CSSScopeRule) {
        const own = [rule.start, rule.end].filter((bound) => bound !== null);
        this.#readRules(rule.cssRules, `${context}@scope ${own}`, [...bounds, '*', ...own], entries);
      } else if ('style' in rule && bounds.length > 0 && rule.parentStyleSheet) {
        // Bare declarations in a scope have no selector to follow.
        entries.push(rule.parentStyleSheet, rule.cssText + context);
      } else if (!IGNORED.has(rule.constructor.name)) {
        entries.push(context ? `${rule.cssText} ${context}` : rule.cssText);
      }
    }
  }
}

/** What one reading leaves to the next. */
export class SheetMemory {
  /** @type {WeakMap<CSSStyleSheet, Entry[]>} */
  sheets = new WeakMap();
  /** @type {WeakMap<CSSRule, StyleRule>} */
  rules = new WeakMap();
  /** A closed sheet's entries, while there are so many classes. @type {WeakMap<CSSStyleSheet, { classes: number, entries: Entry[] }>} */
  copies = new WeakMap();
}

/** @param {CSSStyleSheet} sheet */
function rulesOf(sheet) {
  try {
    return sheet.cssRules;
  } catch {
    return undefined;
  }
}
