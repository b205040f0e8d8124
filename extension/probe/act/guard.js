// A page can change between the check and the input. A guard swallows input that is about to reach another element,
// and afterwards says where the input went.

import { focusedElement } from '../capture/flat.js';
import { elementAt } from './elements.js';

const PRESSES = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'];
const KEYS = ['keydown', 'keypress', 'beforeinput', 'keyup'];
/** Should the engine go away midway, the user gets their page back. */
const LIFETIME_MS = 5000;

const fresh = () => ({
  hovered: false,
  landed: false,
  blocked: false,
  slipped: false,
  replaced: false,
  covered: false,
  dropped: false,
});
let seen = fresh();
/** @type {AbortController | undefined} */
let armed;

/**
 * @param {string[]} types
 * @param {(event: any) => boolean} admits
 */
function arm(types, admits) {
  disarm();
  const own = (armed = new AbortController());
  seen = fresh();
  let lapsesAt = performance.now() + LIFETIME_MS;
  const judge = (/** @type {Event} */ event) => {
    if (!event.isTrusted) return;
    // A guard that has lapsed stops nothing, but still sees where slow input goes.
    const hasLapsed = performance.now() > lapsesAt;
    if (admits(event)) {
      if (!hasLapsed) lapsesAt = performance.now() + LIFETIME_MS;
    } else if (hasLapsed) {
      seen.blocked = false;
      own.abort();
    } else {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  for (const type of types) addEventListener(type, judge, { capture: true, signal: own.signal });
}

export const disarm = () => armed?.abort();

/**
 * Pages reuse elements, so one with other words, or in a row with other words, is another target.
 * @param {Element} element
 */
const wordsOf = (element) => (element.closest('tr,li,[role=row]') ?? element).textContent?.slice(0, 60);

/**
 * @param {Element} element
 * @param {(hit: Element) => boolean} reaches
 */
export function guardPointer(element, reaches) {
  let words = wordsOf(element);
  let released = false;
  const isOn = (/** @type {MouseEvent} */ event) => {
    const [first] = event.composedPath();
    const hit = elementAt(event);
    // Only a hit test sees into a closed shadow root.
    return (first instanceof Element && reaches(first)) || (!!hit && hit.getRootNode() !== document && reaches(hit));
  };
  arm([...PRESSES, 'pointermove', 'drop'], (/** @type {MouseEvent} */ event) => {
    if (event.type === 'pointermove' || event.type === 'drop') {
      seen.dropped ||= event.type === 'drop';
      if (!seen.hovered && isOn(event)) [seen.hovered, words] = [true, event.type === 'drop' ? words : hoverWords()];
      return true;
    }
    if (!seen.landed && !seen.blocked) {
      seen.landed = element.isConnected && isOn(event) && words === wordsOf(element);
      seen.blocked = !seen.landed;
    }
    if (seen.landed && event.type === 'pointerup' && !released) {
      released = true;
      const { left, right, top, bottom } = element.getBoundingClientRect();
      // Chrome's warning bar slides in after the first input, and shortens the window.
      const isCutOff = event.y >= innerHeight;
      const isInside = event.x >= left && event.x <= right && event.y >= top && event.y <= bottom && !isCutOff;
      seen.replaced = !element.isConnected;
      seen.covered = isInside && !isOn(event);
      seen.slipped = right > left && !isInside && !isOn(event);
    }
    return !seen.blocked && !(seen.slipped && event.type === 'click');
  });
  // Hovering may add words, as when a row shows its buttons, but takes none away.
  const hoverWords = () => (wordsOf(element)?.includes(words ?? '') ? wordsOf(element) : words);
}

/**
 * Swallows the rest of a press that has begun.
 * @type {Probe.Method<'stopPress'>}
 */
export function stopPress() {
  seen.blocked = true;
}

/**
 * For the frames around the target's, which no press should reach.
 * @type {Probe.Method<'guardFrame'>}
 */
export function guardFrame() {
  arm(PRESSES, () => !(seen.blocked = true));
}

/**
 * Gives the fields that take the keys: the page may move on from a full one, as in the boxes of a code.
 * @param {HTMLElement} field
 */
export function guardKeys(field) {
  const fields = [field];
  arm(KEYS, (event) => {
    const [last, focused] = [/** @type {HTMLInputElement} */ (fields.at(-1)), focusedElement()];
    if (event.type === 'keyup') return !seen.blocked;
    if (focused !== last && !last.contains(focused)) {
      const isFull = last.value?.length === last.maxLength || (last.value?.length === 1 && last.offsetWidth < 80);
      const movesOn = seen.landed && (isFull || !last.isConnected) && focused?.matches(':read-write');
      if (movesOn) fields.push(/** @type {HTMLElement} */ (focused));
      else seen.blocked = true;
    }
    seen.landed ||= !seen.blocked;
    return !seen.blocked;
  });
  return fields;
}

/**
 * What the guard saw, or null in a document that has had none.
 * @type {Probe.Method<'landing'>}
 */
export function landing({ keep }) {
  if (!keep) disarm();
  return armed ? seen : null;
}
