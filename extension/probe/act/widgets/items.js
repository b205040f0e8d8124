// The options in a menu or a group: by their roles, or else by how they are laid out.

import { idOf } from '../../capture/ids.js';
import { isDisabled, lineage } from '../elements.js';
import { childrenOf, classesOf, drawnIn, hasPointer, isIcon, kindOf, letsShow, ownText, textsOf } from './looks.js';
import { lineageWithin } from './trigger.js';

export const OPTIONS = '[role=option],[role^=menuitem],[role=treeitem]';
export const TOGGLES = 'input[type=radio],input[type=checkbox],[role=radio],[role=checkbox],[aria-pressed],[role=tab]';
const CLICKABLE = 'a,button,label,[role=button],[onclick],[data-value]';
const MARKED =
  ':checked,[aria-checked=true],[aria-pressed=true],[data-state=checked],[data-state=on],[aria-current=true]';
const TICK = /^([✓✔☑]|check|done|check_box)$|^[✓✔] | [✓✔]$/;
const TICKED_BOX = /(?<!not)(^|[\s_-])checked($|\s)/;
const MAX_TEXT = 200;

/** @param {Element} element */
const hasWords = (element) => textsOf(element).length > 0;

/**
 * `isSure` is false where nothing but their being lines of text says that these are options.
 * @param {Element[]} roots
 * @returns {{ rows: Element[], isSure: boolean }}
 */
export function rowsIn(roots) {
  const drawn = roots.flatMap(drawnIn);
  const declared = drawn.filter((element) => element.matches(OPTIONS));
  if (declared.length > 0) return { rows: declared, isSure: true };
  const clickable = drawn.filter((element) => invitesClicks(element, roots) && hasWords(element));
  // A row may hold a button of its own, while a list that is clickable as a whole holds many rows.
  const inner = Map.groupBy(clickable, (element) => /** @type {Element | null} */ (element.parentElement));
  const isList = (/** @type {Element} */ element) =>
    (inner.get(element)?.length ?? 0) > 1 &&
    (roots.includes(element) || isStack(inner.get(element) ?? [])) &&
    !hasTwin(element, inner);
  const found = new Set(clickable.filter((element) => !isList(element)));
  const rows = [...found].filter((row) => !lineage(row.parentElement).some((outer) => found.has(outer)));
  const isWhole = rows.length === 1 && roots.includes(rows[0]) && linesIn(rows[0]).length > 1;
  return rows.length > 0 && !isWhole ? { rows, isSure: true } : { rows: roots.flatMap(linesIn), isSure: false };
}

/** @type {(element: Element, byParent: Map<Element | null, Element[]>) => boolean} */
const hasTwin = (element, byParent) =>
  !!byParent.get(element.parentElement)?.some((other) => other !== element && kindOf(other) === kindOf(element));

/** @type {(element: Element, roots: Element[]) => boolean} */
function invitesClicks(element, roots) {
  if (element.matches(CLICKABLE)) return true;
  const { cursor } = getComputedStyle(element);
  if (cursor !== 'pointer' && cursor !== 'not-allowed') return false;
  const parent = element.parentElement;
  return !parent || (!hasPointer(parent) && getComputedStyle(parent).cursor !== cursor) || isOnly(element, roots);
}

/** @type {(element: Element, roots: Element[]) => boolean} */
const isOnly = (element, roots) => roots.length > 1 && roots.includes(element);

/** @param {Element[]} elements */
const isStack = (elements) =>
  elements.length > 1 && elements[1].getBoundingClientRect().top >= elements[0].getBoundingClientRect().bottom - 2;

/** @type {(element: Element) => Element[]} */
function linesIn(element) {
  const inner = childrenOf(element).filter((child) => letsShow(child) && !isIcon(child) && hasWords(child));
  if (inner.length === 0) return hasWords(element) ? [element] : [];
  const isRow = ownText(element) || element.matches('li:not(:has(li))') || (inner.length > 1 && !isStack(inner));
  return isRow && !inner.some((child) => child.matches('ul,ol')) ? [element] : inner.flatMap(linesIn);
}

/** The radio buttons or toggles of a group, each by what a person would click. @param {Element} group */
export function togglesIn(group) {
  const toggles = [...group.querySelectorAll(TOGGLES)].filter((toggle) => toggle.ariaHidden !== 'true');
  const faces = toggles.map((toggle) => (hasWords(toggle) ? toggle : (labelOf(toggle) ?? toggle)));
  return [...new Set(faces)].filter((face) => face.checkVisibility({ visibilityProperty: true }));
}

/** @param {Element} control */
const labelOf = (control) => /** @type {HTMLInputElement} */ (control).labels?.[0];

/** @type {(row: Element) => Probe.Item} */
export function itemOf(row) {
  const box = (row instanceof HTMLLabelElement && row.control) || row.querySelector(TOGGLES) || row;
  const parts = textsOf(row, (inner) => inner.matches(`${OPTIONS},[role=group]`));
  const name = row.ariaLabel ?? row.ariaLabelledByElements?.[0]?.textContent ?? row.getAttribute('title');
  const besideIt = row.matches(TOGGLES) && row.nextSibling?.textContent?.trim();
  const classes = classesOf(row);
  const isCalled = (/** @type {string} */ words) =>
    new RegExp(`(?<!(^|[\\s_-])(not|un))(^|[\\s_-])(${words})($|\\s)`, 'i').test(classes);
  const drawn = drawnIn(row);
  const hasTick = drawn.some(
    (inner) => TICK.test(tickText(inner)) || (inner !== row && TICKED_BOX.test(classesOf(inner))),
  );
  const isTicked = row.matches(MARKED) || box.matches(MARKED);
  const hasState = box !== row || row.matches(TOGGLES) || row.hasAttribute('aria-checked');
  return {
    id: idOf(row),
    parts: (parts.length > 0 ? parts : [name || besideIt || '']).map((part) => part.slice(0, MAX_TEXT)),
    name: name?.slice(0, MAX_TEXT) ?? null,
    value: row.getAttribute('data-value') ?? box.getAttribute('value'),
    size: drawn.length,
    isTicked: isTicked || (!hasState && hasTick),
    isSelected: row.ariaSelected ? row.ariaSelected === 'true' : !hasState && isCalled('selected|checked|chosen'),
    isActive: !hasState && isCalled('active|current|on'),
    isDisabled:
      isDisabled(row) || isDisabled(box) || isCalled('disabled') || getComputedStyle(row).cursor === 'not-allowed',
  };
}

/** The word "check" is a tick only in an icon font, and a tick may be drawn in no colour. @param {Element} element */
function tickText(element) {
  const text = ownText(element);
  const isClear = /^rgba\(.*, 0\)$/.test(getComputedStyle(element).color);
  return isClear || (/^[a-z_]+$/.test(text) && !isIcon(element)) ? '' : text;
}

/**
 * What scrolls the rows. A list that draws only some may hide its overflow.
 * @type {(row: Element, root: Element) => Element | undefined}
 */
export const scrollerOf = (row, root) =>
  [...lineageWithin(row, root).slice(1), root].find(
    (outer) => outer.scrollHeight > outer.clientHeight + 4 && getComputedStyle(outer).overflowY !== 'visible',
  );
