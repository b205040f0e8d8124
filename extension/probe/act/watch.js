// Watches a frame during one action, and says when it has come to rest.

import { nodeOf } from '../capture/ids.js';
import { keepForeignFramesOut } from '../page/foreign-frames.js';
import { lineage, nextFrame, willEnd } from './elements.js';
import { beginActing } from './entered.js';
import { disarm } from './guard.js';
import { Passing } from './passing.js';
import { Validation } from './validation.js';

/** For the timers and animations that the action started. */
const PATIENCE_MS = 1000;
/** For changes that go on from frame to frame. */
const RESTLESS_MS = 120;
/** A longer animation may be a message that comes and goes, or a count-down. */
const TRANSITION_MS = 500;
const AFTER_SCROLL_MS = 200;
const DISTINCT_ROWS = 3;
const LIFETIME_MS = 35_000;
/** Animating these can end with something shown or hidden. */
const REVEALING = /opacity|visibility|display|height|transform|translate/i;

class Watch {
  stop = new AbortController();
  validation = new Validation();
  passing = new Passing();
  mutations = 0;
  /** The delay of the shortest timer that is still to fire. */
  #timer = Infinity;
  /** What a scroll has drawn so far. @type {Set<string> | undefined} */
  scrolledIn;
  downloads = false;
  #earlier = new Set(document.getAnimations());
  /** @type {Element | undefined} */
  #target;

  /** @param {Element} [target] */
  constructor(target) {
    this.#target = target;
    const { signal } = this.stop;
    const observer = new MutationObserver((records) => {
      this.mutations++;
      this.passing.note(records);
      if (this.scrolledIn) noteWords(records, this.scrolledIn);
    });
    beginActing(signal);
    keepForeignFramesOut(signal);
    for (const root of new Set([document, ...lineage(target ?? null).map((outer) => outer.getRootNode())])) {
      observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
      for (const type of ['invalid', 'submit', 'click', 'keydown']) {
        root.addEventListener(type, (event) => this.#note(event), { capture: true, signal });
      }
    }
    addEventListener('domshell-timers', (event) => (this.#timer = Number(Reflect.get(event, 'detail'))), { signal });
    const expiry = setTimeout(endWatch, LIFETIME_MS);
    signal.onabort = () => {
      observer.disconnect();
      clearTimeout(expiry);
    };
  }

  /** @param {Event} event */
  #note(event) {
    this.validation.note(event);
    if (event.type !== 'click') return;
    this.downloads ||= event.composedPath().some((outer) => outer instanceof Element && outer.matches('a[download]'));
  }

  /** Once a scroll has drawn real rows, and no placeholders, a later timer only hides a scrollbar or the like. */
  awaitsTimer() {
    return this.#timer <= ((this.scrolledIn?.size ?? 0) >= DISTINCT_ROWS ? AFTER_SCROLL_MS : PATIENCE_MS);
  }

  /** The animations that the action has started, and that will soon end. */
  #started() {
    return document
      .getAnimations()
      .filter((it) => !this.#earlier.has(it) && willEnd(it) && lengthOf(it) <= PATIENCE_MS);
  }

  /** A button's own ripple or press shows nothing new. */
  isRevealing() {
    return this.#started().some(({ effect }) => {
      if (!(effect instanceof KeyframeEffect) || effect.pseudoElement || this.#target?.contains(effect.target))
        return false;
      return (
        effect.target?.textContent?.trim() &&
        effect.getKeyframes().some((frame) => REVEALING.test(Object.keys(frame).join()))
      );
    });
  }

  /** Takes what only goes from one look to another to its end, of which the page hears as usual. Says whether any did. */
  hurry() {
    const isTransition = (/** @type {Animation} */ animation) =>
      animation.timeline instanceof DocumentTimeline &&
      animation.playbackRate !== 0 &&
      lengthOf(animation) <= TRANSITION_MS &&
      animation.effect instanceof KeyframeEffect &&
      animation.effect.getKeyframes().length <= 2;
    const transitions = this.#started().filter(isTransition);
    for (const animation of transitions) animation.finish();
    return transitions.length > 0;
  }
}

/** @type {(records: MutationRecord[], words: Set<string>) => void} */
function noteWords(records, words) {
  for (const node of records.flatMap(({ addedNodes }) => [...addedNodes])) {
    if (words.size >= DISTINCT_ROWS) return;
    const text = node.textContent ?? '';
    // A placeholder may show its row's number.
    if (/\p{L}/u.test(text) && !/loading/i.test(text)) words.add(text);
  }
}

/** @param {Animation} animation */
const lengthOf = (animation) => Number(animation.effect?.getComputedTiming().endTime);

/** @type {Watch | undefined} */
let watch;
/** Whoever has used the page before the probe came was the user, at some time since it was loaded. */
let userActedAt = navigator.userActivation.hasBeenActive ? performance.timeOrigin : 0;

// All of the engine's own input comes during a watch.
for (const type of ['pointerdown', 'keydown']) {
  addEventListener(type, (event) => event.isTrusted && !watch && (userActedAt = Date.now()), true);
}
// Of a click in a frame, only this shows here.
addEventListener('blur', () => !watch && document.activeElement?.matches('iframe,frame') && (userActedAt = Date.now()));

/** @type {Probe.Method<'lastInputOfUser'>} */
export const lastInputOfUser = () => userActedAt;

/** @type {Probe.Method<'beginWatch'>} */
export function beginWatch({ id }) {
  watch?.stop.abort();
  watch = new Watch(id ? nodeOf(id) : undefined);
}

/** The action is a scroll and nothing else. */
export function noteScroll() {
  if (watch) watch.scrolledIn ??= new Set();
}

/** @type {Probe.Method<'endWatch'>} */
export function endWatch() {
  watch?.stop.abort();
  watch = undefined;
  disarm();
  dispatchEvent(new Event('domshell-timers-end'));
}

/**
 * Returns after the first frame in which nothing changed and nothing was due.
 * @type {Probe.AsyncMethod<'untilQuiet'>}
 */
export async function untilQuiet({ hurries }) {
  const own = (watch ??= new Watch());
  const start = performance.now();
  for (let due = start; performance.now() - start < PATIENCE_MS;) {
    const { mutations } = own;
    const wasBusy = own.awaitsTimer() || own.isRevealing() || own.passing.isArriving();
    await nextFrame();
    // Only now, so that a message which is fading out has been seen. Its end is told in the next frame.
    const hasHurried = hurries && own.isRevealing() && own.hurry();
    if (wasBusy || hasHurried || own.awaitsTimer()) due = performance.now();
    else if (own.mutations === mutations || performance.now() - due > RESTLESS_MS) break;
  }
  return {
    complaints: own.validation.complaints(),
    submitted: own.validation.hasSubmitted(),
    passed: own.passing.messages(),
    downloads: own.downloads,
    ignoresEnter: own.validation.ignoresEnter(),
  };
}
