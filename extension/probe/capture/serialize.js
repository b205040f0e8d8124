import { CLOSE, Fact, open, textRun } from './format.js';
import { lookOf, sameLook, transformed, UNRENDERED } from './style.js';

/** @typedef {import('./mirror.js').Copy} Copy */

const ENDS_WORD = /[^\s([“"']/;
const STARTS_WORD = /[^\s.,;:)\]]/;

/** @type {(neighbour: Copy | string, edge: RegExp) => boolean} */
const touches = (neighbour, edge) =>
  typeof neighbour !== 'string' || edge.test(neighbour.at(edge === ENDS_WORD ? -1 : 0) ?? '');

/**
 * Reads computed styles again: of every element, or only at and below those marked as unstyled.
 * @param {Copy} top
 * @param {boolean} everywhere
 * @param {import('./sheets.js').Matches} matches
 */
export function restyle(top, everywhere, matches) {
  const pending = [
    { copy: top, shown: true, inControl: false, due: everywhere, touchesBefore: false, touchesAfter: false },
  ];
  for (let next; (next = pending.pop());) {
    const { copy, shown } = next;
    const { element, tag } = copy;
    const inControl = (next.inControl ||= tag === 'button' || (tag === 'a' && copy.attributes.includes('@href ')));
    const due = next.due || copy.unstyled;
    if (due) {
      const look = shown ? lookOf(copy, next, matches) : UNRENDERED;
      if (!sameLook(look, copy.look)) Object.assign(copy, { look, pieces: undefined });
      copy.unstyled = false;
    }
    const isShown = copy.look !== UNRENDERED;
    const showsAll = isShown && !copy.look.facts.includes(Fact.skipsContents);
    const summary = isShown && tag === 'details' ? element.querySelector(':scope > summary') : undefined;
    const isInline = !copy.look.facts.includes(Fact.block);
    const { children } = copy;
    for (let index = 0; index < children.length; index++) {
      const child = children[index];
      if (typeof child === 'string') continue;
      const touchesBefore = index > 0 ? touches(children[index - 1], ENDS_WORD) : isInline && next.touchesBefore;
      const touchesAfter =
        index + 1 < children.length ? touches(children[index + 1], STARTS_WORD) : isInline && next.touchesAfter;
      const isDrawn = showsAll || child.element === summary;
      pending.push({ copy: child, shown: isDrawn, inControl, due, touchesBefore, touchesAfter });
    }
  }
}

/**
 * The tree in the wire format, in pieces. Only elements that have changed are encoded again.
 * @type {(top: Copy | undefined, marks: Map<Element, string>) => string[]}
 */
export function serialize(top, marks) {
  const pieces = [];
  /** @type {(Copy | string)[]} */
  const pending = top ? [top] : [];
  for (let next; (next = pending.pop()) !== undefined;) {
    if (typeof next === 'string') {
      pieces.push(next);
      continue;
    }
    const own = marks.get(next.element) ?? '';
    if (!next.pieces || own !== next.marks) next.pieces = encode(next, own);
    next.marks = own;
    for (const piece of next.pieces) pending.push(piece);
  }
  return pieces;
}

/**
 * The element's own fields with its child elements between them, last first.
 * @type {(copy: Copy, marks: string) => (Copy | string)[]}
 */
function encode({ tag, id, attributes, look, live, root, children }, marks) {
  const facts = look.facts + (live?.facts ?? '') + marks + (root ? Fact.shadowHost : '');
  const pieces = [];
  let fields = open(tag, id, facts) + attributes + look.fields + (live?.fields ?? '') + look.before;
  for (const child of children) {
    if (typeof child === 'string') {
      fields += textRun(transformed(child, look.transform));
    } else {
      if (fields) pieces.push(fields);
      pieces.push(child);
      fields = '';
    }
  }
  pieces.push(fields + look.after + CLOSE);
  return pieces.reverse();
}
