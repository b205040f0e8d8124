// Where the markup and the eye disagree: what is drawn although it is `aria-hidden`, and messages that are faded out.
// This depends on layout, so it is never remembered.

import { flatParent } from './flat.js';
import { Fact } from './format.js';

/** @typedef {import('./copy.js').Copy} Copy */

const CONCEALS = /@aria-hidden true/i;
const MESSAGE_WORD = 'toast|snackbar|flash|alert|success|error|notification|saved';
const MESSAGE = new RegExp(
  `@role (alert|status|tooltip)\\x7f|@class [^\\x7f]*(?<![a-z])(${MESSAGE_WORD})(?![a-z])`,
  'i',
);
const MAX_MESSAGE_LETTERS = 200;
const FIELDS = 'input:not([type=hidden]),select,textarea';
const MAX_JUDGED = 1000;
/** How many of an element's pieces are looked at before it counts as out of sight. */
const MAX_PIECES = 12;
/** Text for screen readers alone is kept in a box of a pixel or two. */
const MIN_SIDE = 4;

/** @param {string} attributes in the wire format */
export const mayDeceive = (attributes) => attributes !== '' && (CONCEALS.test(attributes) || MESSAGE.test(attributes));

/**
 * @param {Set<Copy>} suspects
 * @param {Map<Element, string>} marks gains the facts
 */
export function addSightFacts(suspects, marks) {
  /** @type {Map<Element, Clip>} */
  const clips = new Map();
  const drawn = [...suspects].filter((copy) => (copy.sights ??= piecesOf(copy)).length > 0);
  for (const { element, attributes, sights: pieces = [] } of drawn.length > MAX_JUDGED ? lastOf(drawn) : drawn) {
    let fact = '';
    if (CONCEALS.test(attributes)) fact = pieces.some((piece) => isInSight(piece, clips)) ? Fact.inPlainSight : '';
    if (!fact && MESSAGE.test(attributes) && isFadedMessage(element)) fact = Fact.unrendered;
    if (fact) marks.set(element, (marks.get(element) ?? '') + fact);
  }
}

/** Those of `copies` that come last in the page. @param {Copy[]} copies */
function lastOf(copies) {
  const [wanted, found] = [new Set(copies), /** @type {Copy[]} */ ([])];
  const pending = [copies[0]];
  while (pending[0].parent) pending[0] = pending[0].parent;
  for (let copy; found.length < MAX_JUDGED && (copy = pending.pop());) {
    if (wanted.has(copy)) found.push(copy);
    for (const child of copy.children) if (typeof child !== 'string') pending.push(child);
  }
  return found;
}

/** The first drawn elements that hold words or take input. @param {Copy} top */
function piecesOf(top) {
  const found = [];
  const pending = [top];
  for (let copy; found.length < MAX_PIECES && (copy = pending.pop());) {
    if (copy.look.facts.includes(Fact.unrendered)) continue;
    const hasWords = copy.children.some((child) => typeof child === 'string' && /[\p{L}\p{N}]/u.test(child));
    if (hasWords || (copy.readLive && copy.element.matches(FIELDS))) found.push(copy.element);
    for (const child of copy.children.toReversed()) if (typeof child !== 'string') pending.push(child);
  }
  return found;
}

/**
 * One with controls may be about to fade in, and one further down may wait for the reader to come.
 * @param {Element} message
 */
const isFadedMessage = (message) =>
  getComputedStyle(message).opacity === '0' &&
  message.textContent.trim().length <= MAX_MESSAGE_LETTERS &&
  (message.getBoundingClientRect().top < innerHeight || getComputedStyle(message).position === 'fixed') &&
  message.getAnimations().length === 0 &&
  !message.querySelector(`${FIELDS},a[href],button`) &&
  !message.matches(`${FIELDS},a[href],button`);

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Clip */

/** @type {(piece: Element, clips: Map<Element, Clip>) => boolean} */
function isInSight(piece, clips) {
  if (!piece.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  if (getComputedStyle(piece).color === 'rgba(0, 0, 0, 0)' && getComputedStyle(piece).backgroundClip !== 'text')
    return false;
  const seen = overlap(piece.getBoundingClientRect(), clipOf(piece, clips));
  return seen.right - seen.left >= MIN_SIDE && seen.bottom - seen.top >= MIN_SIDE;
}

/** @type {(a: Clip, b: Clip) => Clip} */
const overlap = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/**
 * The part of the viewport's plane in which what the element holds can be seen, if need be by scrolling up or down.
 * @type {(element: Element, clips: Map<Element, Clip>) => Clip}
 */
function clipOf(element, clips) {
  const line = [];
  /** @type {Element | null} */
  let outer = element;
  for (; outer && !clips.has(outer); outer = flatParent(outer)) line.push(outer);
  const { scrollWidth } = document.documentElement;
  const left = -scrollX - (document.dir === 'rtl' ? scrollWidth - innerWidth : 0);
  let clip = (outer && clips.get(outer)) || { left, top: -scrollY, right: left + scrollWidth, bottom: Infinity };
  for (const inner of line.reverse()) clips.set(inner, (clip = narrowed(clip, inner)));
  return clip;
}

/** @type {(clip: Clip, element: Element) => Clip} */
function narrowed(clip, element) {
  if (element === document.documentElement || element === document.body) return clip;
  const style = getComputedStyle(element);
  if (style.position === 'fixed') clip = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const isCutAway =
    /^rect\((0px|1px), (0px|1px), (0px|1px)/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath);
  if (isCutAway) return { ...clip, right: clip.left };
  if (style.overflow === 'visible' || /^(inline|contents)$/.test(style.display)) return clip;
  const box = element.getBoundingClientRect();
  const seen = overlap(box, clip);
  const scrolls = /auto|scroll/.test(style.overflowY) && seen.bottom - seen.top >= MIN_SIDE;
  return scrolls ? { ...seen, top: -Infinity, bottom: Infinity } : seen;
}
