// The closed part of a drop-down: which element it is, where to click it, and what it shows as its choice.

import { isSecret } from '../../capture/secrets.js';
import { isShown, lineage } from '../elements.js';
import { childrenOf, classesOf, drawnIn, floats, hasPointer, isDrawn, partsOf, sticksOut, takesText } from './looks.js';

const DECLARED = '[role=combobox],[aria-haspopup]:not([aria-haspopup=false]),[aria-autocomplete]:not([role=textbox])';
const LISTS = '[role=listbox],[role=menu],[role=tree]';
const ARROW = /[▾▼▽▿⌄˅⏷∨▴▲]|expand_more|arrow_drop_down|keyboard_arrow_down|unfold_more/;
const NOT_CHOICE = 'label,legend,button,[aria-hidden=true],[aria-live],[role=log],[role=status],[role=alert]';
/** How far above a bare input the box that is drawn around it may be. */
const FRAME_LEVELS = 4;

/** @param {Element} element */
export const isDeclared = (element) => element.matches(DECLARED);

/**
 * The trigger that the element is, labels, lies in or holds.
 * @param {Element} named
 * @returns {Element}
 */
export function triggerOf(named) {
  const element = (named instanceof HTMLLabelElement && named.control) || named;
  if (isDeclared(element) && isShown(element)) return element;
  const around = lineage(element).slice(1, 4);
  const outer = around.find((each) => each.matches('[role=combobox],[aria-haspopup=listbox],[aria-haspopup=true]'));
  // The search box in an open menu is a field of its own.
  if (outer) return takesText(element) && isDrawn(element) && fieldOf(outer) !== element ? element : outer;
  // A native field that is kept only for the form.
  if (element.matches('select,input') && (!isShown(element) || element.ariaHidden === 'true')) {
    const beside = [element.previousElementSibling, element.nextElementSibling].flatMap((each) => each ?? []);
    return beside.flatMap(declaredIn)[0] ?? element;
  }
  const declared = declaredIn(element);
  const isOtherField = (/** @type {Element} */ each) =>
    (takesText(each) || each.matches('[contenteditable]')) &&
    !declared[0].contains(each) &&
    !lineageWithin(each, element).some(floats);
  if (declared.length === 1) return drawnIn(element).find(isOtherField) ?? declared[0];
  if (hasPointer(element) || element.matches('button,input,[role=button]') || declared.length > 1) return element;
  const inner = outermost(
    drawnIn(element).filter((each) => each.matches('button,input,textarea,[contenteditable=true]') || hasPointer(each)),
  );
  const isInMenu = (/** @type {Element} */ each) =>
    lineageWithin(each, element).some(floats) && sticksOut(each, element);
  const own = inner.filter((each) => !each.matches('label') && !isInMenu(each));
  const fields = own.filter((each) => each.matches('input,textarea,[contenteditable]'));
  return own.length === 1 ? own[0] : fields.length === 1 && own.length < 4 ? fields[0] : element;
}

/** @param {Element} root */
const declaredIn = (root) => outermost([root, ...root.querySelectorAll(DECLARED)].filter(isDeclared).filter(isShown));

/** @param {Element[]} elements in reading order */
export function outermost(elements) {
  const kept = /** @type {Element[]} */ ([]);
  for (const element of elements) if (!kept.at(-1)?.contains(element)) kept.push(element);
  return kept;
}

/** @type {(inner: Element, outer: Element) => Element[]} */
export function lineageWithin(inner, outer) {
  const line = lineage(inner);
  return line.slice(0, Math.max(0, line.indexOf(outer)));
}

/** Whether an element with no role gives any sign of being a drop-down. @param {Element} trigger */
export function looksLikeTrigger(trigger) {
  const isClickable = hasPointer(trigger) || trigger.matches('button,summary,[role=button],[onclick],[tabindex]');
  const isField = trigger.matches('input');
  if (isField ? !hasPointer(trigger) || !trigger.matches('[type=text],:not([type])') : !isClickable) return false;
  const line = lineage(trigger).slice(0, 2);
  const isNamedSo = line.some((each) =>
    /drop-?down|(^|[\s_-])(select|picker|combo)(box)?($|[\s_-])/i.test(classesOf(each)),
  );
  const hasArrow =
    ARROW.test(`${trigger.textContent} ${getComputedStyle(trigger, '::after').content}`) ||
    [...trigger.querySelectorAll('[class]')].some((inner) => /caret|chevron|arrow.?down/i.test(classesOf(inner)));
  const hidesMenu = [trigger.nextElementSibling, trigger.lastElementChild].some(
    (next) => next && floats(next) && !isDrawn(next) && next.querySelectorAll('*').length > 1,
  );
  return isNamedSo || hasArrow || hidesMenu;
}

/** Whether a click would do something else for certain. @param {Element} element */
export function isOtherControl(element) {
  if (element instanceof HTMLButtonElement)
    return !!element.form && /^(submit|reset)$/.test(element.getAttribute('type') ?? '');
  if (element instanceof HTMLInputElement) return !/^(text|search|email|tel|url|button)$/.test(element.type);
  return element.matches('html,body,a[href]:not([href="#"],[href^="javascript:"]),[role=checkbox],[role=switch]');
}

/** @param {Element} element */
function hasBorder(element) {
  const { borderBottomWidth, borderBottomStyle, boxShadow } = getComputedStyle(element);
  return (borderBottomStyle !== 'none' && parseFloat(borderBottomWidth) > 0) || boxShadow !== 'none';
}

/** The box that a person takes for the field. A bare input is often only its caret. @param {Element} trigger */
export function frameOf(trigger) {
  if (!trigger.matches('input') || hasBorder(trigger)) return trigger;
  const fields = (/** @type {Element} */ outer) => [...outer.querySelectorAll('input,textarea,select')].filter(isDrawn);
  const around = lineage(trigger)
    .slice(1, 1 + FRAME_LEVELS)
    .filter((outer) => !outer.matches('body,html,form,td,li') && fields(outer).every((field) => field === trigger));
  const isFrame = (/** @type {Element} */ outer) =>
    hasBorder(outer) ||
    childrenOf(outer).some((inner) => floats(inner) && hasBorder(inner) && inner.ariaHidden === 'true') ||
    getComputedStyle(outer, '::before').borderBottomStyle !== 'none';
  const isCaret = trigger.getBoundingClientRect().width < 16;
  return around.find(isFrame) ?? (isCaret ? around.slice(0, 2).at(-1) : undefined) ?? trigger;
}

/** The trigger's own text field, if it has one that shows. @param {Element} trigger */
export function fieldOf(trigger) {
  const fields = trigger.matches('input,textarea')
    ? [trigger]
    : drawnIn(trigger).filter((each) => each.matches('input'));
  const own = fields.find((field) => !lineageWithin(field, trigger).slice(1).some(floats));
  return /** @type {HTMLInputElement | undefined} */ (own);
}

/** What the trigger shows, less its placeholder, arrow and menu. @param {Element} trigger */
export function choiceOf(trigger) {
  const frame = frameOf(trigger);
  const hints = trigger.getAttribute('aria-describedby')?.split(/\s+/) ?? [];
  const isMenu = (/** @type {Element} */ inner) => (floats(inner) || inner.matches(LISTS)) && sticksOut(inner, frame);
  const skips = (/** @type {Element} */ inner) =>
    !inner.contains(trigger) &&
    (inner.matches(NOT_CHOICE) || hints.includes(inner.id) || isHint(inner) || isMenu(inner));
  const parts = (isHint(frame) ? [] : partsOf(frame, skips))
    .map(({ text, holder }) => ({ text: text.replace(/^[▾▼▸▶\s]+|[▾▼▽▿⌄˅⏷∨▴▲×✕✖\s]+$/g, ''), holder }))
    .filter(({ text }) => text);
  const field = fieldOf(trigger);
  const isShownThere = field?.value && !takesText(field) && !isSecret(field) && parts.length === 0;
  if (isShownThere) return [{ text: field.value, holder: field }];
  // A copy of what is being typed gives the field its width.
  return parts.filter(({ text }) => !field || !takesText(field) || text !== field.value.trim());
}

/** @param {Element} element */
const isHint = (element) =>
  element.getAttribute('data-placeholder') === '' ||
  (/placeholder($|\s)/i.test(classesOf(element)) && !element.querySelector('input'));

/** Where a click opens the menu and removes no chip. @param {Element} trigger */
export function faceOf(trigger) {
  const [frame, field] = [frameOf(trigger), fieldOf(trigger)];
  if (field && isDrawn(field) && field.getBoundingClientRect().width >= 16) return field;
  const removes = (/** @type {Element} */ inner) =>
    /^[×✕✖x]$/.test(inner.textContent.trim()) || /remove|delete|close/i.test(`${classesOf(inner)} ${inner.ariaLabel}`);
  return (drawnIn(frame).slice(1).some(removes) && choiceOf(trigger)[0]?.holder) || frame;
}
