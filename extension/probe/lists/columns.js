// Which of a grid's columns are drawn, and where.

import { pageScroller } from '../act/scroll.js';
import { isPositioned, mostOf, offsetOf, runsLeftwards } from './panes.js';

/** An empty cell or a gap that is wider stands in for columns. */
const MIN_SPACER = 250;

/** @type {(cells: Element[][], pane: Element | undefined) => Pick<Probe.Survey, 'lefts' | 'lacksColumns' | 'fillsWidth' | 'nextLeft'>} */
export function columnsIn(cells, pane) {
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
