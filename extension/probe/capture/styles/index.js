// Keeps the mirror's computed styles up to date, reading again only those that can have changed.

import { Fact } from '../format.js';
import { sameItems } from '../mirror.js';
import { nameClosed } from './closed-sheets.js';
import { Containers } from './containers.js';
import { Fallout } from './fallout.js';
import { Motion } from './motion.js';
import { restyle, testOf } from './restyle.js';
import { StyleRule } from './rule.js';
import { anyOf, Rulebook, setsVariable } from './rulebook.js';
import { SheetMemory, SheetReader } from './sheets.js';
import { States } from './states.js';
import { surroundings } from './surroundings.js';

/** @typedef {import('./sheets.js').Entry} Entry */
/** @typedef {(Document | ShadowRoot)[]} Scopes */

/** With more rules than this, asking every element is quicker than comparing them. */
const RULES_PER_ELEMENT = 8;
const MIN_RULE_BUDGET = 8000;
/** The same for the searches that follow new rules and `:has`. */
const MAX_SEARCHES = 500;

export class Styles {
  #memory = new SheetMemory();
  /** Each scope's sheets at the last reading. @type {Map<Document | ShadowRoot, Entry[][]>} */
  #sheets = new Map();
  #rules = new Rulebook([]);
  #states = new States();
  #motion = new Motion();
  #containers = new Containers();
  /** What each `:has` was true of, unless they were not asked. @type {Map<string, Set<Element>> | undefined} */
  #passed = new Map();
  #surroundings = '';
  #hadTooManyRules = false;
  /** How many elements have been restyled for want of some rules. */
  #readBlindly = 0;

  /** @param {import('../mirror.js').Mirror} mirror */
  constructor(mirror) {
    this.mirror = mirror;
    this.#states.follow(this.#rules);
  }

  /** @param {import('../journal.js').Journal} journal what the mirror has just taken in */
  update(journal) {
    const { mirror } = this;
    const { top, scopes } = mirror;
    if (!top) return;
    const reader = new SheetReader(
      this.#memory,
      mirror.classes,
      Math.max(mirror.size * RULES_PER_ELEMENT, MIN_RULE_BUDGET),
    );
    const sheets = new Map(scopes.map((scope) => [scope, reader.entriesIn(scope)]));
    const hasTooManyRules = reader.count > reader.budget;
    if (hasTooManyRules) sheets.clear();
    const [sheetsBefore, rulesBefore] = [this.#sheets, this.#rules];
    const isEdited = (/** @type {Scopes[0]} */ scope) =>
      !sameItems(sheets.get(scope) ?? [], sheetsBefore.get(scope) ?? []);
    const edited = scopes.filter(isEdited);
    if (edited.length > 0 || [...sheetsBefore].some(([scope, own]) => own.length > 0 && !sheets.has(scope))) {
      this.#rules = new Rulebook([...new Set([...sheets.values()].flat())].flat());
      this.#states.follow(this.#rules);
    }
    this.#sheets = sheets;

    const fallout = new Fallout(mirror, this.#rules);
    const [around, isFirst] = [surroundings(), this.#surroundings === ''];
    if (hasTooManyRules || this.#hadTooManyRules || around !== this.#surroundings) fallout.everywhere();
    if (rulesBefore.isPartial && !this.#rules.isPartial) fallout.everywhere();
    [this.#surroundings, this.#hadTooManyRules] = [around, hasTooManyRules];
    for (const scope of edited) {
      if (scope === document)
        followRules(sheetsBefore.get(scope)?.flat() ?? [], sheets.get(scope)?.flat() ?? [], fallout);
      else fallout.within(scope);
    }
    if (rulesBefore.pointers !== this.#rules.pointers) {
      fallout.matching(
        [rulesBefore.pointers, this.#rules.pointers].flatMap((selector) => selector ?? []),
        scopes,
      );
    }
    fallout.ofMutations(journal);
    this.#followTheUnreported(scopes, fallout);
    if (fallout.mayAffectTests || fallout.isEverywhere || edited.length > 0) this.#followTests(scopes, fallout);
    if (!top.holdsDue) return;
    const read = restyle(top, this.#rareStyles(hasTooManyRules), this.#containers);
    if (this.#rules.isPartial && !isFirst) this.#readBlindly += read;
  }

  closedSheets() {
    return nameClosed(this.#rules.closed, this.#readBlindly);
  }

  /** @type {(scopes: Scopes, fallout: Fallout) => void} */
  #followTheUnreported(scopes, fallout) {
    for (const [element, state] of this.#states.changes(this.mirror, scopes)) fallout.ofState(element, state);
    for (const element of this.#motion.changes(scopes, this.#rules)) fallout.within(element);
    for (const element of this.#containers.changes()) fallout.within(element);
    if (!this.#rules.isPartial) return;
    // The names of a custom element's states are known only from the rules.
    for (const { element, live } of this.mirror.stateful)
      if (live?.facts.includes(Fact.custom)) fallout.within(element);
  }

  /** @type {(scopes: Scopes, fallout: Fallout) => void} */
  #followTests(scopes, fallout) {
    const [before, { tests, isPartial }] = [this.#passed, this.#rules];
    const isHopeless = tests.has(undefined) || tests.size * scopes.length > MAX_SEARCHES;
    this.#passed = isHopeless ? undefined : new Map();
    if (isPartial) return;
    if (!before || !this.#passed) fallout.everywhere();
    if (!this.#passed) return;
    for (const test of /** @type {Set<string>} */ (tests)) {
      const passing = new Set(scopes.flatMap((scope) => [...scope.querySelectorAll(anyOf([test]))]));
      for (const element of passing.symmetricDifference(before?.get(test) ?? new Set())) fallout.ofTest(element);
      this.#passed.set(test, passing);
    }
  }

  /** @type {(areRulesUnread: boolean) => import('./restyle.js').Tests} */
  #rareStyles(areRulesUnread) {
    const { mirror } = this;
    const { givers, pointers } = this.#rules;
    const { targets } = this.#motion;
    /** @type {(selector: string | undefined) => import('./restyle.js').Test} */
    const given = (selector) => {
      if (selector === undefined || areRulesUnread) return () => true;
      const test = testOf(selector, mirror);
      return (element) => test(element) || targets.has(element);
    };
    return {
      generated: given(givers.generated),
      struck: given(givers.struck),
      container: areRulesUnread ? () => false : given(givers.container),
      pointer: pointers ? testOf(pointers, mirror) : () => false,
    };
  }
}

/**
 * Marks what the document's new, edited and removed rules could match.
 * @type {(before: Entry[], now: Entry[], fallout: Fallout) => void}
 */
function followRules(before, now, fallout) {
  if (fallout.isEverywhere) return;
  const changed = new Set(before).symmetricDifference(new Set(now));
  const stays = (/** @type {Entry} */ entry) => !changed.has(entry);
  if (changed.size > MAX_SEARCHES || !sameItems(before.filter(stays), now.filter(stays))) return fallout.everywhere();
  const subjects = [];
  for (const entry of changed) {
    if (entry instanceof StyleRule && !entry.meaning.isUnclear) subjects.push(...entry.meaning.dependencies.subjects);
    else if (typeof entry !== 'string' || !/^@(-webkit-)?keyframes /.test(entry) || setsVariable(entry))
      return fallout.everywhere();
  }
  fallout.matching(subjects, [document]);
}
