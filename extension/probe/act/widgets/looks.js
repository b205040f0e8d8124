// How an element looks to a person, where no role says what it is.

import { builtIn, flatChildren } from '../../capture/flat.js';
import { lineage } from '../elements.js';

/** @param {string} text */
export const plain = (text) => text.replace(/[\s\u200b\ufeff]+/g, ' ').trim();

/** @param {Element} element */
export const classesOf = (element) => Element.prototype.getAttribute.call(element, 'class') ?? '';

/** @param {Element} element */
export const childrenOf = (element) => flatChildren(element).filter((child) => child instanceof Element);

/** Equal for elements from one template. Classes after the first tend to be states. @param {Element} element */
export const kindOf = (element) => `${builtIn(element, 'localName')}.${classesOf(element).trim().split(/\s/)[0]}`;

/** @param {Element} element */
export const floats = (element) => /absolute|fixed/.test(getComputedStyle(element).position);

/** @param {Element} element */
export const hasPointer = (element) => getComputedStyle(element).cursor === 'pointer';

/** Whether the element lets anything in it be seen, if all around it does. @param {Element} element */
export function letsShow(element) {
  const { display, opacity, overflowX, overflowY, contentVisibility } = getComputedStyle(element);
  if (display === 'contents') return true;
  if (display === 'none' || opacity === '0' || contentVisibility === 'hidden') return false;
  if ((overflowX === 'visible' && overflowY === 'visible') || element.matches('html,body,input')) return true;
  const { width, height } = element.getBoundingClientRect();
  return (overflowX === 'visible' || width > 1) && (overflowY === 'visible' || height > 1);
}

/** @param {Element} element */
export const isDrawn = (element) =>
  element.checkVisibility({ visibilityProperty: true }) && lineage(element).every(letsShow);

/**
 * The element and those in it that can be seen, in reading order.
 * @param {Element} root
 * @returns {Element[]}
 */
export function drawnIn(root) {
  const found = [];
  for (let waiting = [root], next; (next = waiting.pop());) {
    if (!letsShow(next)) continue;
    if (next.checkVisibility({ visibilityProperty: true })) found.push(next);
    waiting.push(...childrenOf(next).reverse());
  }
  return found;
}

/** The text directly in the element. @param {Element} element */
export const ownText = (element) =>
  plain(
    flatChildren(element)
      .map((child) => (child instanceof Text ? child.data : ''))
      .join(''),
  );

/** A picture, or a word that an icon font draws as one. @param {Element} element */
export function isIcon(element) {
  if (element instanceof SVGElement) return true;
  if (element.childElementCount > 0 || !/^[a-z_]+$/.test(element.textContent.trim())) return false;
  return /icon|symbols/i.test(`${classesOf(element)} ${getComputedStyle(element).fontFamily}`);
}

/**
 * The pieces of text that a person sees as separate: lines, badges and chips. Emphasis does not split one.
 * @param {Element} root
 * @param {(inner: Element) => boolean} [skips]
 */
export function partsOf(root, skips = () => false) {
  /** @type {{ text: string, holder: Element }[]} */
  const parts = [];
  let isNew = true;
  const visit = (/** @type {Element} */ element) => {
    const { display, visibility } = getComputedStyle(element);
    const isEmphasis = element.matches('b,strong,em,mark,u') || /highlight|match/i.test(classesOf(element));
    const standsApart = display !== 'inline' || element.matches('br,small') || (!isEmphasis && !!classesOf(element));
    isNew ||= standsApart;
    for (const child of flatChildren(element)) {
      if (child instanceof Element) {
        if (child.matches('select,textarea') || !letsShow(child) || isIcon(child) || skips(child)) isNew = true;
        else visit(child);
      } else if (child instanceof Text && visibility === 'visible') {
        if (isNew) parts.push({ text: '', holder: element });
        parts[parts.length - 1].text += child.data;
        isNew = false;
      }
    }
    isNew ||= standsApart;
  };
  visit(root);
  return parts.map(({ text, holder }) => ({ text: plain(text), holder })).filter(({ text }) => text);
}

/** @type {(root: Element, skips?: (inner: Element) => boolean) => string[]} */
export const textsOf = (root, skips) => partsOf(root, skips).map(({ text }) => text);

/** Whether the element takes typed text. @param {Element} element */
export const takesText = (element) =>
  element.matches('input:read-write,textarea:read-write') &&
  !element.matches('[type=date],[type=time],[aria-hidden=true],[aria-readonly=true]');

/** @type {(inner: Element, outer: Element) => boolean} */
export function sticksOut(inner, outer) {
  const [own, box] = [inner.getBoundingClientRect(), outer.getBoundingClientRect()];
  return own.bottom > box.bottom + 8 || own.top < box.top - 8;
}
