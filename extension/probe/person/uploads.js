// Files that the person chooses or drops. A page never learns where they lie, so only their names are known.

import { lineage } from '../act/elements.js';
import { idOf } from '../capture/ids.js';
import { now, report } from './line.js';
import { endWork } from './work.js';

/**
 * @import { Moment } from './line.js'
 * @typedef {{ element: Element, moment: Moment, group: number }} Opening The press that has opened a chooser.
 */

/** @type {WeakMap<EventTarget, Opening>} */
const openings = new WeakMap();
/** @type {WeakSet<Event>} */
const told = new WeakSet();

/**
 * @param {unknown} target
 * @returns {target is HTMLInputElement}
 */
export const isFileInput = (target) => target instanceof HTMLInputElement && target.type === 'file';

/** @param {FileList | null | undefined} files */
const namesOf = (files) => [...(files ?? [])].map((file) => file.name);

/**
 * The input need not be in the document, so it gets listeners of its own.
 * @type {(input: HTMLInputElement, opening: Opening | undefined, signal: AbortSignal) => void}
 */
export function expectFiles(input, opening, signal) {
  if (opening) openings.set(input, opening);
  for (const type of ['input', 'cancel']) input.addEventListener(type, noteFiles, { capture: true, signal });
}

/** @param {Event} event */
export function noteFiles(event) {
  const [input] = event.composedPath();
  if (!event.isTrusted || !isFileInput(input) || told.has(event)) return;
  told.add(event);
  const [opening, names] = [openings.get(input), event.type === 'cancel' ? [] : namesOf(input.files)];
  openings.delete(input);
  if (!opening) endWork();
  const about = { moment: opening?.moment ?? now(), group: opening?.group, isSummary: true };
  const takers = [opening?.element ?? input, input].map(idOf);
  if (names.length > 0 || opening) report(names.length > 0 ? { upload: [takers, names] } : 'nothing', about);
}

/** @type {(zone: Element, files: FileList) => void} */
export function noteDroppedFiles(zone, files) {
  endWork();
  report({ upload: [lineage(zone).slice(0, 3).map(idOf), namesOf(files)] }, { moment: now() });
}
