// Where a list's rows are drawn, and how much room it keeps for those that are not.

import { lineage } from '../act/elements.js';
import { pageScroller } from '../act/scroll.js';
import { idOf, nodeOf } from '../capture/ids.js';
import { isUnmutated } from '../capture/index.js';
import { columnsIn } from './columns.js';
import { isPositioned, mostOf, offsetOf, paneAround } from './panes.js';

/** How far above its rows a list may have the box that keeps their room. */
const MAX_HOLDERS = 8;
const MAX_PLAIN_PADDING = 250;
/** So much text beside the rows may be a header, or a word that more are coming. */
const MAX_LABEL = 80;
const PICTURES = 'img,canvas,video,iframe,svg';

/** @type {Probe.Method<'surveyList'>} */
export function surveyList({ rows: rowIds, cells: cellIds, since }) {
  const [rows, ...cells] = [rowIds, ...cellIds].map((ids) => ids.flatMap((id) => nodeOf(id) ?? []));
  if ([rows, ...cells].flat().length < [rowIds, ...cellIds].flat().length) return null;
  // The first and the last may be pinned, outside the pane.
  const middle = rows[rows.length >> 1];
  const down = paneAround(middle, false);
  const origin = down && down !== pageScroller() ? down.getBoundingClientRect().top + down.clientTop : 0;
  const shift = (down ? offsetOf(down, false) : 0) - origin;
  const places = rows.map(boxOf).map(({ top, left, height }) => ({ top: top + shift, left, height }));
  const [start, end] = roomFor(rows, middle, down).map((edge) => edge + shift);
  const fullest = cells[0] ?? [];
  const across = fullest.length > 0 ? paneAround(fullest[fullest.length >> 1], true) : undefined;
  const columns = columnsIn(cells, across);
  return {
    isCurrent: isUnmutated({ since }),
    places,
    down: describe(down, false),
    across: describe(across, true),
    isPositioned: isPositioned(middle),
    start,
    end,
    ...columns,
  };
}

/** @type {(pane: Element | undefined, sideways: boolean) => Probe.Pane | null} */
function describe(pane, sideways) {
  if (!pane) return null;
  const screen = sideways ? pane.clientWidth : pane.clientHeight;
  const [at, most] = [offsetOf(pane, sideways), mostOf(pane, sideways)];
  return { id: idOf(pane), isPage: pane === pageScroller(), at, most, screen };
}

/** A row whose cells are placed one by one has no height of its own. @param {Element} row */
function boxOf(row) {
  const own = row.getBoundingClientRect();
  return own.height === 0 && row.firstElementChild ? row.firstElementChild.getBoundingClientRect() : own;
}

/** @param {Element} box */
const hasOwnHeight = (box) =>
  /(^|[;\s])(min-)?(height|block-size):\s*([\d.e+]+px|var|calc)|flex(-basis)?:[^;]*px/.test(
    box.getAttribute('style') ?? '',
  );

/** Unlike a margin, it differs above and below, or is very deep. @param {Element} box */
const isPaddedForRows = (box) =>
  box instanceof HTMLElement &&
  (box.style.paddingTop !== box.style.paddingBottom || parseFloat(box.style.paddingTop) > MAX_PLAIN_PADDING);

/**
 * Its top and bottom in the window. Only a script knows how much room the rows need, so a size in a style sheet is none.
 * @type {(rows: Element[], middle: Element, pane: Element | undefined) => number[]}
 */
function roomFor(rows, middle, pane) {
  const inside = rows.filter((row) => !pane || pane.contains(row) || row === middle).map(boxOf);
  let top = inside.reduce((least, box) => Math.min(least, box.top), Infinity);
  let bottom = inside.reduce((most, box) => Math.max(most, box.bottom), -Infinity);
  const table = middle.closest('table,[role=grid],[role=treegrid],[role=table]');
  const isSpacer = (/** @type {Element} */ box) =>
    !box.contains(middle) &&
    [box, box.firstElementChild].some((part) => part && hasOwnHeight(part)) &&
    box.getElementsByTagName('*').length < 4 &&
    !box.textContent.trim() &&
    !box.matches(`${PICTURES},:has(${PICTURES})`);
  const holders = pane ? lineage(middle).slice(1, 1 + MAX_HOLDERS) : [];
  const list = table ?? holders.find((holder) => rows.every((row) => holder.contains(row)));
  for (const holder of holders) {
    // A box that has more than the list in it is the page's, and no part of the list.
    const hasMore =
      list && !list.contains(holder) && holder.textContent.trim().length > list.textContent.trim().length + MAX_LABEL;
    if (hasMore && holder !== pane && !isPositioned(middle)) break;
    const spacers = [...holder.children].filter(isSpacer);
    const boxes = spacers.map((spacer) => spacer.getBoundingClientRect());
    // One empty box after a list is mostly just a gap.
    const isRoom =
      spacers.some(
        (spacer) =>
          spacer.localName === 'tr' || (spacer.parentElement === middle.parentElement && pane !== pageScroller()),
      ) ||
      (boxes.some((box) => box.top < top + 1) && boxes.some((box) => box.bottom > bottom - 1));
    const own =
      holder !== pane && (hasOwnHeight(holder) || isPaddedForRows(holder)) ? [holder.getBoundingClientRect()] : [];
    for (const box of isRoom ? [...boxes, ...own] : own) {
      if (box.height > 0) [top, bottom] = [Math.min(top, box.top), Math.max(bottom, box.bottom)];
    }
    if (holder === pane) break;
  }
  return [top, bottom];
}
