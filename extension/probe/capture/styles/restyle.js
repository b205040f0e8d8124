// Reads the computed styles of the elements that are due.

import { Due } from '../copy.js';
import { matches } from '../flat.js';
import { Fact } from '../format.js';
import { lookOf, sameLook, Setting, UNRENDERED } from './look.js';

/** @typedef {import('../copy.js').Copy} Copy */
/** @typedef {(element: Element) => boolean} Test */
/** @typedef {Record<import('./rule.js').RareStyle | 'pointer', Test>} Tests */

const ENDS_WORD = /[^\s([“"']/;
const STARTS_WORD = /[^\s.,;:)\]]/;
/** Asking the whole page is quicker than asking this share of its elements one by one. */
const SHARE_ASKED = 0.1;

/** @type {(neighbour: Copy | string, edge: RegExp) => boolean} */
const touches = (neighbour, edge) =>
  typeof neighbour !== 'string' || edge.test(neighbour.at(edge === ENDS_WORD ? -1 : 0) ?? '');

/**
 * Says how many it has read.
 * @param {Copy} top
 * @param {Tests} tests which elements may have the styles that are costly to read
 * @param {import('./containers.js').Containers} containers
 */
export function restyle(top, tests, containers) {
  let read = 0;
  top.setting = Setting.shown;
  const pending = top.holdsDue ? [top] : [];
  for (let copy; (copy = pending.pop());) {
    const { element, tag, children, due } = copy;
    const isControl = tag === 'button' || (tag === 'a' && copy.attributes.includes('@href '));
    const setting = copy.setting | (isControl ? Setting.inControl : 0);
    copy.due = Due.none;
    copy.holdsDue = false;
    // Whether a box holds one digit depends on the text at any depth.
    if (due || (children.length === 1 && copy.look.facts.includes(Fact.inlineBlock))) {
      const look = setting & Setting.shown ? lookOf(copy, setting, tests) : UNRENDERED;
      if (!sameLook(look, copy.look)) {
        copy.look = look;
        copy.edit();
      }
      if (look.isBox && tests.container(element)) containers.measure(element);
      if (tag === 'button') copy.refresh();
      read++;
    }
    const isShown = copy.look !== UNRENDERED;
    const showsAll = isShown && !copy.look.facts.includes(Fact.skipsContents);
    const summary = isShown && tag === 'details' ? element.querySelector(':scope > summary') : undefined;
    const edges = copy.look.facts.includes(Fact.block) ? 0 : setting;
    for (let index = 0; index < children.length; index++) {
      const child = children[index];
      if (typeof child === 'string') continue;
      const before = index > 0 ? touches(children[index - 1], ENDS_WORD) : edges & Setting.touchesBefore;
      const after =
        index + 1 < children.length ? touches(children[index + 1], STARTS_WORD) : edges & Setting.touchesAfter;
      const own =
        (showsAll || child.element === summary ? Setting.shown : 0) |
        (setting & Setting.inControl) |
        (before ? Setting.touchesBefore : 0) |
        (after ? Setting.touchesAfter : 0);
      if (due === Due.deep) child.due = Due.deep;
      else if (own !== child.setting) child.due ||= Due.own;
      child.setting = own;
      if (child.due || child.holdsDue) pending.push(child);
    }
  }
  return read;
}

/**
 * A test for one reading of the styles.
 * @type {(selector: string, mirror: import('../mirror.js').Mirror) => Test}
 */
export function testOf(selector, mirror) {
  /** @type {Set<Element> | undefined} */
  let all;
  let left = mirror.top?.due === Due.deep ? 0 : mirror.size * SHARE_ASKED;
  return (element) => {
    if (left-- > 0) return matches(element, selector);
    all ??= new Set(mirror.scopes.flatMap((scope) => [...scope.querySelectorAll(selector)]));
    return all.has(element);
  };
}
