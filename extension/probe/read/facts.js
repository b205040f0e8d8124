// Single facts about an element that a capture does not hold.

import { elementOf } from '../act/elements.js';
import { hasGap, linesOf } from '../act/widgets/editor.js';
import { isSecret } from '../capture/secrets.js';

const USUAL_STYLES =
  `display position width height margin padding color background-color border border-radius box-shadow
  font-family font-size font-weight line-height text-align opacity visibility overflow z-index cursor`.split(/\s+/);

/** @type {Probe.Method<'pageTitle'>} */
export const pageTitle = () => document.title;

/** @type {Probe.Method<'fieldValue'>} */
export function fieldValue({ id, mayBeSecret }) {
  const element = elementOf(id);
  if (isSecret(element) && !mayBeSecret) throw new Error('the field has just become secret; try again');
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ value }) => value).join('\n');
  if (element instanceof HTMLInputElement && element.files)
    return [...element.files].map(({ name }) => name).join('\n');
  if (element.isContentEditable && !element.matches('input,textarea')) {
    if (hasGap(element)) throw new Error('the editor draws only part of its text');
    return linesOf(element);
  }
  const kinds = [HTMLInputElement, HTMLTextAreaElement, HTMLOptionElement, HTMLOutputElement];
  return kinds.some((kind) => element instanceof kind) ? Reflect.get(element, 'value') : null;
}

/** @type {Probe.Method<'matchesState'>} */
export const matchesState = ({ id, selector }) => Element.prototype.matches.call(elementOf(id), selector);

/** @type {Probe.Method<'boxOf'>} */
export function boxOf({ id }) {
  const element = elementOf(id);
  const contents = new Range();
  contents.selectNodeContents(element);
  const drawn = getComputedStyle(element).display === 'contents' ? contents : element;
  if (drawn.getClientRects().length === 0) return null;
  const { x, y, width, height } = drawn.getBoundingClientRect();
  return [x, y, width, height];
}

/**
 * Where a frame's own viewport starts in that of the page around it.
 * @type {Probe.Method<'contentOrigin'>}
 */
export function contentOrigin({ id }) {
  const frame = elementOf(id);
  const [{ x, y }, { paddingLeft, paddingTop }] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
  return [x + frame.clientLeft + parseFloat(paddingLeft), y + frame.clientTop + parseFloat(paddingTop)];
}

/** @type {Probe.Method<'stylesOf'>} */
export function stylesOf({ id, properties }) {
  const style = getComputedStyle(elementOf(id));
  /** @type {(typed: string) => [string, string]} */
  const entry = (typed) => {
    const name = typed.startsWith('--') ? typed : typed.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    if (!CSS.supports(name, 'inherit')) throw new Error(`${typed} is not a CSS property`);
    return [name, style.getPropertyValue(name)];
  };
  return (properties.length > 0 ? properties : USUAL_STYLES).map(entry);
}
