// The few computed styles that decide what is seen and how text flows.

import { attribute, CLOSE, Fact, open, textRun } from '../format.js';
import { unescaped } from './selector.js';

/** @typedef {{ facts: string, fields: string, transform: string, before: string, after: string, isBox: boolean }} Look */

/** What an element's place means for its look, one bit each. It touches what no white space parts it from. */
export const Setting = { shown: 1, inControl: 2, touchesBefore: 4, touchesAfter: 8 };

/** @type {Look} */
export const UNRENDERED = {
  facts: Fact.unrendered,
  fields: '',
  transform: 'none',
  before: '',
  after: '',
  isBox: false,
};

/** Elements that draw something else in place of children, and so have no generated text. */
const REPLACED = new Set('img input select textarea br wbr iframe video audio canvas object embed'.split(' '));
/** SVG elements whose content is never drawn where it stands. */
const UNDRAWN = new Set('title desc metadata defs symbol clipPath mask pattern marker'.split(' '));
const TABLE_PARTS = new Set(['table', 'tr', 'td']);
const ICON_FONT = /^[^,]*(icon|material symbols|awesome)/i;
const TRANSPARENT = 'rgba(0, 0, 0, 0)';

/**
 * Each property costs as much as the rest of an element's capture, so it is read only where it can matter.
 * @type {(copy: import('../copy.js').Copy, setting: number, may: import('./restyle.js').Tests) => Look}
 */
export function lookOf({ element, tag, children }, setting, may) {
  // An area is drawn by its map's image.
  if (tag === 'area') return { ...UNRENDERED, facts: '' };
  const style = getComputedStyle(element);
  const display = style.display;
  if (display === 'none' || display === '' || UNDRAWN.has(tag)) return UNRENDERED;
  const isBox = display !== 'inline';
  const hasText = children.some((child) => typeof child === 'string');
  let facts = displayFact(display) + visibilityFact(style) + (isBox || hasText ? whiteSpaceFact(style) : '');
  if (!(setting & Setting.inControl) && (style.cursor === 'pointer' || may.pointer(element))) facts += Fact.pointer;
  if (mayBeIcon(tag, children) && ICON_FONT.test(style.fontFamily)) facts += Fact.iconFont;
  const mayBeStruck = children.length > 0 && may.struck(element);
  if (mayBeStruck && style.textDecorationLine.includes('line-through')) facts += Fact.struck;
  if (!isBox && tag !== 'mark' && tag !== 'br') {
    if (setting & Setting.touchesBefore && isWide(style.marginInlineStart, style.paddingInlineStart))
      facts += Fact.spacedBefore;
    if (setting & Setting.touchesAfter && isWide(style.marginInlineEnd, style.paddingInlineEnd))
      facts += Fact.spacedAfter;
  }
  if (display === 'inline-block' && children.length === 1 && isLoneDigit(element, style)) facts += Fact.loneDigit;
  const isClosed = tag === 'details' && !element.hasAttribute('open');
  if (isClosed || (isBox && style.contentVisibility === 'hidden')) facts += Fact.skipsContents;
  if (isBox && style.getPropertyValue('interactivity') === 'inert') facts += Fact.inert;
  if (tag === 'td' && style.borderWidth !== '0px') facts += Fact.bordered;
  const background = TABLE_PARTS.has(tag) ? style.backgroundColor : TRANSPARENT;
  const generates =
    may.generated(element) &&
    element instanceof HTMLElement &&
    !REPLACED.has(tag) &&
    !facts.includes(Fact.skipsContents);
  return {
    facts,
    fields: background === TRANSPARENT ? markerOf(element, tag, style) : attribute('.background', background),
    transform: hasText ? style.textTransform : 'none',
    before: generates ? generated(element, '::before') : '',
    after: generates ? generated(element, '::after') : '',
    isBox,
  };
}

/**
 * Whether the room beside an inline element reads as a space. A highlight within a word has a little padding.
 * @type {(margin: string, padding: string) => boolean}
 */
const isWide = (margin, padding) => parseFloat(margin) >= 2 || parseFloat(margin) + parseFloat(padding) >= 4;

/**
 * A counter rolls each digit in a box of its own, with no room between them.
 * @type {(box: Element, style: CSSStyleDeclaration) => boolean}
 */
const isLoneDigit = (box, style) =>
  /^\d$/.test(box.textContent) &&
  style.marginInline === '0px' &&
  style.paddingInline === '0px' &&
  parseFloat(style.width) < 0.8 * parseFloat(style.fontSize);

/**
 * How an item of an ordered list is numbered, and the number that it sets itself.
 * @type {(item: Element, tag: string, style: CSSStyleDeclaration) => string}
 */
function markerOf(item, tag, style) {
  if (tag !== 'li' || item.parentElement?.localName !== 'ol' || style.display !== 'list-item') return '';
  return attribute('.marker', `${style.listStyleType} ${item.getAttribute('value') ?? ''}`);
}

/**
 * An icon font draws a name such as `delete` as a picture.
 * @type {(tag: string, children: unknown[]) => boolean}
 */
const mayBeIcon = (tag, [text, more]) =>
  (tag === 'span' || tag === 'i') &&
  more === undefined &&
  typeof text === 'string' &&
  /^\s*[a-z][a-z\d_]+\s*$/.test(text);

/** @type {(a: Look, b: Look) => boolean} */
export const sameLook = (a, b) =>
  a.facts === b.facts &&
  a.fields === b.fields &&
  a.transform === b.transform &&
  a.before === b.before &&
  a.after === b.after;

/** @param {CSSStyleDeclaration} style */
const visibilityFact = (style) => (style.visibility === 'visible' ? '' : Fact.invisible);

/** @param {CSSStyleDeclaration} style */
function whiteSpaceFact({ whiteSpaceCollapse: spaces }) {
  if (spaces === 'collapse') return '';
  return spaces === 'preserve-breaks' ? Fact.keepsLines : Fact.keepsSpaces;
}

/** @param {string} display */
function displayFact(display) {
  if (display === 'inline' || display.startsWith('ruby')) return '';
  if (display === 'contents') return Fact.boxless;
  if (display === 'list-item') return Fact.listItem;
  if (display === 'table-cell') return Fact.tableCell;
  return display.includes('inline') || display === 'math' ? Fact.inlineBlock : Fact.block;
}

const CONTENT_PART = /[\w-]+\((?:"(?:[^"\\]|\\.)*"|[^")])*\)|"((?:[^"\\]|\\.)*)"|\/|(?<!-)(?:open|close)-quote/gs;
/** @type {Record<string, string>} */
const QUOTES = { 'open-quote': '“', 'close-quote': '”' };

/**
 * A `::before` or `::after` in the wire format, as an element with no id. Text after a slash is its `alt`.
 * @type {(element: Element, pseudo: string) => string}
 */
function generated(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const content = style.content;
  if (content === 'none' || content === 'normal' || style.display === 'none') return '';
  const texts = [''];
  for (const [part, quoted] of content.matchAll(CONTENT_PART)) {
    if (part === '/') texts.push('');
    else texts[texts.length - 1] += quoted === undefined ? (QUOTES[part] ?? '') : unescaped(quoted);
  }
  const [shown = '', alt] = texts;
  const facts = displayFact(style.display) + visibilityFact(style) + whiteSpaceFact(style);
  if (!shown && !alt && (!facts.includes(Fact.block) || style.position === 'absolute')) return '';
  const start = open(pseudo, 0, facts) + (alt === undefined ? '' : attribute('alt', alt));
  return start + textRun(transformed(shown, style.textTransform)) + CLOSE;
}

/** @type {(text: string, transform: string) => string} */
export function transformed(text, transform) {
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'lowercase') return text.toLowerCase();
  if (transform === 'capitalize')
    return text.replace(/(?<![\p{L}\p{M}\p{N}'’])\p{L}/gu, (first) => first.toUpperCase());
  return text;
}
