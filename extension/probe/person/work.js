// The widget that the person is working, which lasts from one input to the next.

import { Choosing, openerAt } from './choosing.js';
import { Entry, fieldAt } from './entry.js';
import { newGroup, now } from './line.js';

/** When a widget is looked at after an input. A field has had its say by the second time. */
const LOOKS_MS = [0, 120, 500, 1200];

export const work = {
  group: newGroup(),
  /** @type {Entry | undefined} */
  entry: undefined,
  /** @type {Choosing | undefined} */
  choosing: undefined,
};

/** @type {ReturnType<typeof setTimeout>[]} */
let timers = [];

/**
 * Called just before input reaches the element. It ends the work on any other widget.
 * @param {Element} element
 * @param {boolean} isPress
 */
export function turnTo(element, isPress) {
  const field = fieldAt(element);
  const isSameField = Boolean(field) && field?.element === work.entry?.element;
  settle(!isSameField);
  const { choosing } = work;
  const goesOn = isSameField ? !choosing?.isOver() : Boolean(choosing?.takes(element));
  if (!goesOn) work.group = newGroup();
  if (!goesOn || (isPress && !choosing)) {
    const opener = field?.kind === 'slider' ? undefined : openerAt(element);
    const isWorthWatching =
      opener && (isPress || opener.matches('[role=combobox],[aria-haspopup],[aria-autocomplete]'));
    work.choosing = isWorthWatching ? new Choosing(opener, now(), work.group) : undefined;
  }
  if (!goesOn || !isSameField) work.entry = field && new Entry(field, now(), work.group);
}

/** Reports what has come of the input so far. @param {boolean} isLeft */
export function settle(isLeft) {
  work.entry?.report(isLeft);
  work.choosing?.report();
}

/** Called with each input, whose effects are still to come. */
export function settleSoon() {
  timers.forEach(clearTimeout);
  const look = (/** @type {number} */ turn) => {
    settle(false);
    if (turn > 0 && work.entry && work.entry.kind !== 'slider') work.entry.isTouched = false;
  };
  timers = LOOKS_MS.map((delay, turn) => setTimeout(look, delay, turn));
}

/** What follows is another piece of work, even in the same field. */
export function endWork() {
  settle(true);
  timers.forEach(clearTimeout);
  Object.assign(work, { group: newGroup(), entry: undefined, choosing: undefined });
}
