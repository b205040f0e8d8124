// Follows one drop-down through an action: its trigger, the menu that appears, and what changes around it.

import { isSecret } from '../../capture/secrets.js';
import { focusedElement } from '../../capture/flat.js';
import { idOf } from '../../capture/ids.js';
import { CONTROLS, elementAt, elementOf, lineage, nextFrame, willEnd } from '../elements.js';
import { OPTIONS, itemOf, rowsIn, scrollerOf, togglesIn } from './items.js';
import { drawnIn, floats, hasPointer, isDrawn, kindOf, ownText, sticksOut, takesText, textsOf } from './looks.js';
import { compare, sketch, surplus } from './sketch.js';
import { choiceOf, faceOf, fieldOf, frameOf, lineageWithin, outermost } from './trigger.js';

/** How far above a trigger the element that also holds its menu or its chips may be. */
const NEAR_LEVELS = 3;
const MAX_TEXTS = 300;
const DISMISSES = /^([×✕✖]|close|cancel)$/i;
const CONFIRMS = /^(apply|done|ok|save|confirm|update)( \(?\d+\)?| filters?| changes)?$/i;

/**
 * `place` is where the menu was when an option in it was chosen, which tells it from what the choice brings up.
 * @type {{ trigger: Element, isList: boolean, before: import('./sketch.js').Sketch, size: number, place?: string }
 *   | undefined}
 */
let watched;

/** @param {Element} element */
const placeOf = (element) => `${floats(element)} ${lineage(element).slice(0, -2).map(kindOf)}`;

/** Counts also what is laid out but still transparent. */
const pageSize = () => [...document.querySelectorAll('*')].filter((element) => element.checkVisibility()).length;

/** The elements that are fading in or out. */
const fading = () =>
  document
    .getAnimations()
    .filter(willEnd)
    .flatMap(({ effect }) =>
      effect instanceof KeyframeEffect && effect.getKeyframes().some((frame) => 'opacity' in frame)
        ? (effect.target ?? [])
        : [],
    );

const isPopupDue = () => fading().some((element) => !isDrawn(element) && lineage(element).some(floats));

/** @type {Probe.Method<'watchMenu'>} */
export function watchMenu({ id, isList }) {
  const trigger = elementOf(id);
  const before = sketch(document.documentElement, trigger, isList ? [] : openMenuOf(trigger));
  watched = before && { trigger, isList, before, size: pageSize() };
  return isPopupDue();
}

/** @param {Element} trigger */
function ownedBy(trigger) {
  const root = /** @type {Document | ShadowRoot} */ (trigger.getRootNode());
  const ids = [trigger, fieldOf(trigger)].flatMap((each) =>
    ['aria-controls', 'aria-owns'].flatMap((name) => each?.getAttribute(name)?.split(/\s+/) ?? []),
  );
  return ids.flatMap((id) => root.getElementById?.(id) ?? []).filter((owned) => !owned.contains(trigger));
}

/** A menu that is open already: the one that the trigger names, or one that hangs from it. @param {Element} trigger */
function openMenuOf(trigger) {
  const popup = (/** @type {Element} */ inner) =>
    lineage(inner).findLast((outer) => !outer.contains(trigger) && floats(outer)) ?? inner;
  // The named list may be a mirror of no size, beside the options that are drawn.
  const owned = ownedBy(trigger)
    .filter((list) => list.checkVisibility({ visibilityProperty: true }))
    .map(popup);
  if (owned.length > 0) return owned.filter((list) => isDrawn(list) && textsOf(list).length > 0);
  if (trigger.ariaExpanded === 'false') return [];
  const frame = frameOf(trigger);
  const box = frame.getBoundingClientRect();
  const hangs = (/** @type {Element} */ element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const touches = Math.min(Math.abs(top - box.bottom), Math.abs(bottom - box.top)) < 16;
    return touches && left < box.right && right > box.left && !element.contains(trigger);
  };
  const isOwn = (/** @type {Element} */ outer) => outer.querySelectorAll('[role=combobox]').length < 2;
  const near = lineage(frame)
    .slice(0, NEAR_LEVELS)
    .findLast((outer) => isOwn(outer) && !outer.matches('body,html'));
  const around = near ? drawnIn(near) : [];
  // Nothing ties such a list to its box but their place.
  if (trigger.matches('[role=combobox]') && ownedBy(trigger).length === 0) {
    const isBeside = (/** @type {Element} */ list) => list.matches('[role=listbox]') && !frame.contains(list);
    const list = [...around, frame.nextElementSibling].find((each) => each && isBeside(each) && isDrawn(each));
    if (list && textsOf(list).length > 0) return [list];
  }
  const isMenu = (/** @type {Element} */ element) =>
    getComputedStyle(element).position === 'absolute' &&
    (!!element.querySelector(OPTIONS) || rowsIn([element]).rows.length > 1);
  return outermost(around.filter((element) => hangs(element) && isMenu(element)));
}

/** The trigger as it is now, and what has appeared that may be its menu. */
export function look() {
  if (!watched) return undefined;
  const { before, isList, place } = watched;
  const after = sketch(document.documentElement, watched.trigger.isConnected ? watched.trigger : undefined);
  if (!after) return undefined;
  const { come, gone, marked } = compare(before, after);
  const trigger = watched.trigger.isConnected ? watched.trigger : marked;
  const seen = { trigger, before, after, hasLost: gone.length > 0 };
  if (isList) return { ...seen, roots: trigger ? [trigger] : [], isFloating: false };
  const frame = trigger && frameOf(trigger);
  const owned = trigger ? ownedBy(trigger) : [];
  const fresh = come.filter((root) => !root.contains(trigger ?? null) && (!place || placeOf(root) === place));
  const isOver = (/** @type {Element} */ root) =>
    lineage(textHolder(root)).some((outer) => !outer.contains(trigger ?? null) && floats(outer));
  const isInFrame = (/** @type {Element} */ root) =>
    !!frame?.contains(root) && !sticksOut(root, frame) && (isOver(root) || rowsIn([root]).rows.length < 2);
  const outside = fresh.filter((root) => !isInFrame(root) && !root.matches('[role=tooltip],[role=alert],[role=log]'));
  const near = frame && lineage(frame).slice(0, NEAR_LEVELS).at(-1);
  /** @type {((root: Element) => unknown)[]} */
  const signs = [
    (root) => owned.some((list) => root.contains(list) || list.contains(root)),
    (root) => root.matches(OPTIONS) || root.querySelector(OPTIONS),
    (root) => isOver(root) && near?.contains(root),
    isOver,
    (root) => near?.contains(root) && rowsIn([root]).rows.length > 1,
  ];
  const roots = signs.map((sign) => outside.filter(sign)).find((found) => found.length > 0) ?? [];
  return { ...seen, roots, isFloating: roots.some(isOver) };
}

/** @param {Element} root */
const textHolder = (root) => drawnIn(root).find(ownText) ?? root;

/** @param {Element[]} roots */
function optionsIn(roots, isList = watched?.isList) {
  const toggles = isList && !roots[0]?.querySelector(OPTIONS) ? roots.flatMap(togglesIn) : [];
  const { rows, isSure } = toggles.length > 1 ? { rows: toggles, isSure: true } : rowsIn(roots);
  const buttons = roots
    .flatMap(drawnIn)
    .filter(
      (each) =>
        each.matches('button') && !each.matches(OPTIONS) && !rows.some((row) => row !== each && row.contains(each)),
    );
  const confirms = buttons.filter((each) => CONFIRMS.test(each.textContent.trim()));
  // In a menu of buttons, "Done" is an option like the others.
  const isApart = (/** @type {Element} */ button) =>
    rows.filter((row) => row.matches('button') && row.parentElement === button.parentElement).length * 2 <=
      rows.length || rows.some((row) => row.querySelector('input'));
  const confirm = confirms.length === 1 && isApart(confirms[0]) && !isList ? confirms[0] : undefined;
  const dismisses = buttons.filter(
    (each) => DISMISSES.test(each.ariaLabel ?? each.textContent.trim()) && isApart(each) && !isList,
  );
  return {
    rows: rows.filter((row) => row !== confirm && !dismisses.includes(row)),
    isSure,
    confirm,
    dismiss: dismisses[0],
  };
}

/** @type {Probe.Method<'readMenu'>} */
export function readMenu() {
  const seen = look();
  if (!seen) return null;
  const { trigger, roots, before, after } = seen;
  const { rows, isSure, confirm, dismiss } = optionsIn(roots);
  const own = trigger && !watched?.isList ? fieldOf(trigger) : undefined;
  const fields = roots.flatMap(drawnIn).filter(takesText);
  const search = fields.length === 1 ? fields[0] : own && takesText(own) ? own : undefined;
  const scroller = rows[0] && scrollerOf(rows[0], roots.find((root) => root.contains(rows[0])) ?? rows[0]);
  const span = rows[0] && rows[rows.length - 1].getBoundingClientRect().bottom - rows[0].getBoundingClientRect().top;
  const isMenu = (/** @type {Element} */ inner) => roots.includes(inner) || inner.matches('[aria-live],[role=log]');
  return {
    trigger: trigger && isPresent(trigger) ? describeTrigger(trigger, own, isMenu) : null,
    isOpen: roots.length > 0,
    isFloating: seen.isFloating,
    hasLost: seen.hasLost,
    isStirring: roots.length === 0 && (pageSize() > (watched?.size ?? 0) || fading().length > 0),
    isPopupDue: roots.length === 0 && isPopupDue(),
    items: rows.map(itemOf),
    isSure,
    hasRoles: rows.some((row) => row.matches(OPTIONS)),
    isMultiple: rows.some((row) => row.closest('[aria-multiselectable=true]')),
    scrolls: !!scroller,
    isPartial: !!scroller && scroller.scrollHeight > span * 1.1 + 40,
    search: search ? idOf(search) : null,
    confirm: confirm && fields.length < 2 ? idOf(confirm) : null,
    dismiss: dismiss ? idOf(dismiss) : null,
    gained: surplus(after, before, roots).slice(0, MAX_TEXTS),
    lost: surplus(before, after, roots).slice(0, MAX_TEXTS),
  };
}

/** @param {Element} trigger */
const isPresent = (trigger) => frameOf(trigger).checkVisibility({ visibilityProperty: true });

/**
 * @param {Element} trigger
 * @param {HTMLInputElement | undefined} field
 * @param {(inner: Element) => boolean} isMenu
 * @returns {Probe.Trigger}
 */
function describeTrigger(trigger, field, isMenu) {
  const frame = frameOf(trigger);
  const isSmall = (/** @type {Element} */ outer) =>
    outer.getBoundingClientRect().height < frame.getBoundingClientRect().height + 120;
  const near = lineage(frame).slice(0, NEAR_LEVELS).findLast(isSmall) ?? frame;
  const { x, y, width, height } = frame.getBoundingClientRect();
  const hit = elementAt({ x: x + width / 2, y: y + height / 2 });
  const cover = hit && !lineage(hit).includes(frame) ? hit : undefined;
  const outside = cover
    ? lineage(cover).find((each) => isBackdrop(each) && !each.contains(frame))
    : captionNear(frame, isMenu);
  return {
    id: idOf(trigger),
    face: idOf(faceOf(trigger)),
    shown: watched?.isList ? [] : choiceOf(trigger).map(({ text }) => text),
    field: field && takesText(field) && !isSecret(field) ? [idOf(field), field.value] : null,
    nextField: field ? nextValue(field) : null,
    hasCaret: !!field && field === focusedElement(),
    nearby: textsOf(near, isMenu).slice(0, MAX_TEXTS),
    isCovered: !!cover,
    isInDialog: lineage(frame).some(
      (outer) => outer.matches('dialog,[role=dialog]') || getComputedStyle(outer).position === 'fixed',
    ),
    outside: outside ? idOf(outside) : null,
  };
}

/** @param {HTMLInputElement} field */
function nextValue(field) {
  const fields = [...(field.parentElement?.parentElement?.querySelectorAll('input') ?? [])];
  const next = fields.length === 2 && fields[0] === field ? fields[1] : undefined;
  return next && !isSecret(next) ? next.value : null;
}

/** @param {Element} element */
const isBackdrop = (element) => element.clientWidth > innerWidth * 0.9 && element.clientHeight > innerHeight * 0.9;

/**
 * Text near the trigger on which a click should do nothing.
 * @type {(frame: Element, isMenu: (inner: Element) => boolean) => Element | undefined}
 */
function captionNear(frame, isMenu) {
  const near =
    lineage(frame)
      .slice(0, NEAR_LEVELS + 1)
      .at(-1) ?? frame;
  const isIdle = (/** @type {Element} */ element) => {
    if (!ownText(element) || hasPointer(element) || frame.contains(element)) return false;
    if (element.closest(`${CONTROLS},[onclick],[contenteditable]`) || element.closest('label')?.control) return false;
    const { x, y, width, height } = element.getBoundingClientRect();
    return elementAt({ x: x + width / 2, y: y + height / 2 }) === element && !lineageWithin(element, near).some(isMenu);
  };
  const isBefore = (/** @type {Element} */ element) =>
    !!(element.compareDocumentPosition(frame) & Node.DOCUMENT_POSITION_FOLLOWING);
  return drawnIn(near).filter(isBefore).slice(-40).findLast(isIdle);
}

/** @type {Probe.Method<'readChosen'>} */
export const readChosen = ({ id }) =>
  optionsIn([elementOf(id)], true)
    .rows.map(itemOf)
    .filter((item) => item.isTicked || item.isSelected || item.isActive);

/** @type {Probe.Method<'keepMenu'>} */
export function keepMenu() {
  const roots = look()?.roots ?? [];
  const [row] = optionsIn(roots).rows;
  const root = roots.find((each) => each.contains(row)) ?? roots[0];
  if (watched && root) watched.place = placeOf(root);
}

/** @type {Probe.AsyncMethod<'scrollMenu'>} */
export async function scrollMenu({ toStart }) {
  const roots = look()?.roots ?? [];
  const { rows } = optionsIn(roots);
  const scroller = rows[0] && scrollerOf(rows[0], roots.find((root) => root.contains(rows[0])) ?? rows[0]);
  if (!scroller) return false;
  const from = scroller.scrollTop;
  const toLastRow = rows[rows.length - 1].getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  scroller.scrollTo({ top: toStart ? 0 : from + Math.max(toLastRow, scroller.clientHeight / 2), behavior: 'instant' });
  const hasMoved = scroller.scrollTop !== from;
  await nextFrame();
  await nextFrame();
  return hasMoved;
}

/** @type {Probe.Method<'dropFocus'>} */
export function dropFocus() {
  const focused = focusedElement();
  if (focused instanceof HTMLElement) focused.blur();
}
