// Tells what the pointer had to rest on to bring an element up.

import { lineage } from '../act/elements.js';
import { floats, sticksOut } from '../act/widgets/looks.js';
import { elementsInSight, isInSight } from './in-sight.js';

/** When the page is looked at after an input, for as long as the pointer stays where it is. */
const LOOKS_MS = [0, 150, 500, 1200];
const MAX_TRAIL = 200;
/** In pixels, between a menu and what it hangs from. */
const WIDEST_GAP = 32;
/** In pixels. A table or a pane may have a role too. */
const TALLEST_TRIGGER = 80;
const TRIGGERS = 'a,button,summary,[role],[aria-haspopup],[tabindex]';

/** What was in sight before the pointer set off. @type {WeakSet<Element>} */
let known = new WeakSet();
/** What has once come up under the pointer. @type {WeakSet<Element>} */
const shy = new WeakSet();
/** What the pointer has crossed since the last input. @type {Element[]} */
let trail = [];
/** @type {Element | undefined} */
let start;
/** @type {ReturnType<typeof setTimeout>[]} */
let timers = [];

function lookAround() {
  known = new WeakSet(elementsInSight());
}

/** What comes up now comes of this input, and not of hovering. @param {Element} [pressed] */
export function setOff(pressed) {
  forgetHovers();
  const control = pressed?.closest(TRIGGERS);
  start = [control, pressed].find((each) => each && each.clientHeight < TALLEST_TRIGGER) ?? undefined;
  timers = LOOKS_MS.map((delay) => setTimeout(lookAround, delay));
}

export function forgetHovers() {
  timers.forEach(clearTimeout);
  trail = [];
}

/** @param {Element} element */
export function cross(element) {
  if (trail.at(-1) === element || (trail.length === 0 && start && lineage(element).includes(start))) return;
  timers.forEach(clearTimeout);
  trail.push(element);
  if (trail.length > MAX_TRAIL) trail.shift();
}

/**
 * The elements to hover over, in order.
 * @param {Element} target
 */
export function hoversFor(target) {
  const line = lineage(target).filter(isInSight);
  const isNew = (/** @type {Element | undefined} */ element) => !!element && (!known.has(element) || shy.has(element));
  const layers = line.filter((outer, at) => isNew(outer) && (floats(outer) || !isNew(line[at + 1])));
  const found = layers.flatMap((layer) => {
    const trigger = triggerOf(layer);
    if (trigger) shy.add(layer);
    return trigger ? [{ layer, trigger }] : [];
  });
  const [last] = found;
  const row = last && lineage(last.trigger).find((outer) => outer.contains(last.layer));
  return {
    hovers: [...new Set(found.map(({ trigger }) => trigger))].reverse(),
    isWithinHover: Boolean(row && !row.matches('body,html') && !sticksOut(last.layer, row)),
  };
}

/** @param {Element} layer */
function triggerOf(layer) {
  const isInside = (/** @type {Element} */ element) => lineage(element).includes(layer);
  const entered = trail.findLastIndex((element) => !isInside(element));
  const isLarge = (/** @type {Element} */ each) =>
    each.clientHeight > innerHeight * 0.6 && each.clientWidth > innerWidth * 0.6;
  if (isLarge(layer)) return undefined;
  const crossed = trail.slice(0, entered + 1).filter((each) => each.isConnected && !isInside(each) && !isLarge(each));
  const owners = lineage(layer)
    .slice(1, 4)
    .filter((outer) => !isLarge(outer) && !outer.matches('body,html'));
  const owner = owners.find((outer) => crossed.some((each) => outer.contains(each)));
  const isOpen = (/** @type {Element} */ each) =>
    each.closest('[aria-expanded=true],[data-state*=open],[class*=-open]');
  const beside = floats(layer)
    ? crossed.filter((each) => gapBetween(each.closest(TRIGGERS) ?? each, layer) < WIDEST_GAP)
    : [];
  const near = owner ? crossed.filter((each) => owner.contains(each)) : beside;
  const leaves = near.filter((each) => !each.contains(layer));
  const trigger =
    leaves.findLast(isOpen) ?? leaves.findLast((each) => each.closest(TRIGGERS)) ?? leaves.at(-1) ?? near.at(-1);
  // A menu that hangs from what was pressed was opened by the press.
  const hangsFromStart =
    start?.isConnected && (owner ? owner.contains(start) : gapBetween(start, layer) < WIDEST_GAP / 2);
  return hangsFromStart &&
    !shy.has(layer) &&
    floats(layer) &&
    !(trigger && (isOpen(trigger) || trigger.closest('[aria-haspopup]')))
    ? undefined
    : trigger;
}

/** @type {(one: Element, other: Element) => number} */
function gapBetween(one, other) {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
}
