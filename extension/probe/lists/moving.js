// Moves and widens a list's panes. Animations do the widening, since they change no attribute and leave no trace.

import { elementOf, lineage, nextFrame } from '../act/elements.js';
import { nodeOf } from '../capture/ids.js';
import { moveTo } from './panes.js';

/** Should the engine go away midway, the page gets its layout back. */
const LIFE_MS = 30_000;
/** For a list that goes on drawing from frame to frame. */
const RESTLESS_MS = 3000;
const TRUSTED_AFTER = 8;

/** @type {Animation[]} */
let widenings = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let expiry;
/** @type {MutationObserver | undefined} */
let observer;
/** How many moves have been drawn in their first frame. */
let promptMoves = 0;

function narrow() {
  for (const widening of widenings.splice(0)) widening.cancel();
}

function finish() {
  narrow();
  observer?.disconnect();
  promptMoves = 0;
}

/**
 * Does `change`, and waits for the first frame after it in which the panes get no new element. With `mayHurry`, a list
 * that has each time been drawn in one frame is trusted to do so again, until it is seen not to.
 * @type {(offsets: Probe.Offset[], change: () => void, mayHurry?: boolean) => Promise<void>}
 */
async function untilDrawn(offsets, change, mayHurry = false) {
  clearTimeout(expiry);
  expiry = setTimeout(finish, LIFE_MS);
  observer?.disconnect();
  let [hasGrown, isLate] = [false, false];
  observer = new MutationObserver((records) => {
    if (!records.some(({ addedNodes }) => [...addedNodes].some((node) => node instanceof Element))) return;
    hasGrown = true;
    if (isLate) promptMoves = -Infinity;
  });
  for (const pane of offsets.flatMap(({ id }) => nodeOf(id) ?? []))
    observer.observe(pane, { subtree: true, childList: true });
  change();
  const start = performance.now();
  // The page hears of the change only in this frame.
  await nextFrame();
  isLate = mayHurry;
  if (mayHurry && hasGrown && ++promptMoves > TRUSTED_AFTER) return;
  do {
    hasGrown = false;
    await nextFrame();
  } while (hasGrown && performance.now() - start < RESTLESS_MS);
}

/** @param {Probe.Offset[]} offsets */
function move(offsets) {
  for (const { id, sideways, pixels } of offsets) {
    const pane = nodeOf(id);
    if (pane) moveTo(pane, sideways, pixels);
  }
}

/** @type {Probe.AsyncMethod<'movePanes'>} */
export const movePanes = ({ offsets }) => untilDrawn(offsets, () => move(offsets), true);

/** @type {Probe.AsyncMethod<'widenPanes'>} */
export function widenPanes({ id, by }) {
  const list = elementOf(id);
  // A grid may measure itself, and not its pane.
  const sizes = by.flatMap(({ id, sideways, pixels }) => {
    const line = lineage(elementOf(id));
    return line.slice(0, Math.max(line.indexOf(list), 0) + 1).map((box) => {
      const { width, height } = box.getBoundingClientRect();
      return { box, size: sideways ? { minWidth: `${width + pixels}px` } : { minHeight: `${height + pixels}px` } };
    });
  });
  return untilDrawn(by, () => {
    widenings = widenings.concat(sizes.map(({ box, size }) => box.animate([size, size], { fill: 'both' })));
  });
}

/** @type {Probe.AsyncMethod<'restorePanes'>} */
export async function restorePanes({ offsets }) {
  if (widenings.length > 0) await untilDrawn(offsets, narrow);
  await untilDrawn(offsets, () => move(offsets));
  finish();
}
