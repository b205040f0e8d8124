// The outline for a path that the pointer rests on in the side panel.

import { nodeOf } from '../capture/ids.js';

const LOOK = { outline: '2px solid #0b9aaa', outlineOffset: '-1px', boxShadow: 'inset 0 0 0 100vmax #0b9aaa26' };

/** It ends by itself in case the panel closes first. */
const LIFE_MS = 10_000;

/** @type {Animation | undefined} */
let shown;

/**
 * An animation changes no attribute and adds no element, so the page reads the same meanwhile.
 * @type {Probe.Method<'outline'>}
 */
export function outline({ id }) {
  shown?.cancel();
  shown = id === null ? undefined : nodeOf(id)?.animate([LOOK, LOOK], LIFE_MS);
}
