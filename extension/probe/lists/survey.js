// Where a list's rows are drawn, and how much room it keeps for those that are not.

import { lineage } from '../act/elements.js';
import { pageScroller } from '../act/scroll.js';
import { idOf, nodeOf } from '../capture/ids.js';
import { isUnmutated } from '../capture/index.js';
import { mostOf, offsetOf, paneAround, runsLeftwards } from './panes.js';

/** How far above its rows a list may have the box that keeps their room. */
const MAX_HOLDERS = 8;
/** An empty cell that is wider stands in for columns. */
const MIN_SPACER = 250;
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

/** @param {Element} row */
const isPositioned = (row) =>
  [row, row.parentElement?.childElementCount === 1 ? row.parentElement : null].some(
    (box) => box && getComputedStyle(box).position === 'absolute',
  );

/** @param {Element} box */
const hasOwnHeight = (box) =>
  /(^|[;\s])(min-)?(height|block-size):\s*([\d.e+]+px|var|calc)|flex(-basis)?:[^;]*px/.test(
    box.getAttribute('style') ?? '',
  );

/** Unlike a margin, it differs above and below, or is very deep. @param {Element} box */
const isPaddedForRows = (box) =>
  box instanceof HTMLElement &&
  (box.style.paddingTop !== box.style.paddingBottom || parseFloat(box.style.paddingTop) > MIN_SPACER);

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

/** @type {(cells: Element[][], pane: Element | undefined) => Pick<Probe.Survey, 'lefts' | 'lacksColumns' | 'fillsWidth' | 'nextLeft'>} */
function columnsIn(cells, pane) {
  if (!pane) return { lefts: [], lacksColumns: false, fillsWidth: true, nextLeft: 0 };
  const isPage = pane === pageScroller();
  const [frame, at, isLeftwards] = [
    isPage ? new DOMRect(0, 0, pane.clientWidth) : pane.getBoundingClientRect(),
    offsetOf(pane, true),
    runsLeftwards(pane),
  ];
  // A header lies outside the pane and yet follows it, so only a row of the body tells which columns stand still.
  const frozen = cells[0].findIndex((cell) => pane.contains(cell));
  const measure = (/** @type {Element} */ cell, /** @type {number} */ column) => {
    const { left, right, width } = cell.getBoundingClientRect();
    const shown = isLeftwards ? frame.right - right : left - frame.left;
    const isPinned = column < frozen || [cell, cell.parentElement].some((box) => box && sticksSideways(box));
    const moved = !isPinned ? at : shown > frame.width / 2 ? mostOf(pane, true) : 0;
    const isSpacer = width > MIN_SPACER && !cell.textContent.trim() && /width/.test(cell.getAttribute('style') ?? '');
    return { left: shown + moved, width, isPinned, isSpacer, isDrawn: !isSpacer && pane.contains(cell) };
  };
  const measured = cells.map((row) => row.map(measure));
  const drawn = measured[0].filter((cell) => cell.isDrawn);
  const pinned = drawn.reduce((sum, cell) => sum + (cell.isPinned ? cell.width : 0), 0);
  const moving = drawn.filter((cell) => !cell.isPinned).sort((one, other) => one.left - other.left);
  // A grid keeps the focused cell wherever it is scrolled, so only the run of cells in view counts.
  const starts = moving.map(
    (cell, place) => place === 0 || cell.left - moving[place - 1].left - moving[place - 1].width > MIN_SPACER,
  );
  const seen = Math.max(
    moving.findIndex((cell) => cell.left + cell.width > at),
    0,
  );
  const after = starts.indexOf(true, seen + 1);
  const run = moving.slice(Math.max(starts.lastIndexOf(true, seen), 0), after < 0 ? undefined : after);
  const [first, last] = [run[0], run.at(-1)];
  const [from, to] = first && last ? [first.left, last.left + last.width] : [0, 0];
  // A cell may be narrower than its column.
  const slack = run.reduce((most, cell, place) => Math.max(most, cell.left - (run[place - 1] ?? cell).left), 20);
  const isPlaced = measured[0].some((cell) => cell.isSpacer) || cells[0].some((cell) => isPositioned(cell));
  return {
    lefts: measured.map((row) => row.map((cell) => cell.left)),
    lacksColumns:
      !isPage && (isPlaced || cells[0][0].matches('[aria-colindex]')) && pane.scrollWidth - pinned - (to - from) > 60,
    fillsWidth: (isPage || from <= at + pinned + slack) && to >= at + pane.clientWidth - pinned - slack,
    nextLeft: to - pinned - 2,
  };
}

/** @param {Element} box */
function sticksSideways(box) {
  const { position, left, right } = getComputedStyle(box);
  return position === 'sticky' && (left !== 'auto' || right !== 'auto');
}
