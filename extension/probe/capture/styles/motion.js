// Animations and transitions, which change styles as time passes.

import { isHarmless } from './properties.js';

/** @typedef {import('./rulebook.js').Rulebook} Rulebook */

const NO_PROPERTIES = new Set(['offset', 'computedOffset', 'easing', 'composite']);
/** Chrome goes through all of a page's animations for each scope that is asked. */
const MAX_STEPS = 200_000;

export class Motion {
  /** Where each animation that matters had got to. @type {Map<Animation, { target: Element, stage: string }>} */
  #last = new Map();
  /** The animated elements that may have a style which no rule gives them. @type {Set<Element>} */
  targets = new Set();
  #areUnknown = false;

  /**
   * The elements whose styles may have moved since the last time.
   * @type {(scopes: (Document | ShadowRoot)[], rules: Rulebook) => Element[]}
   */
  changes(scopes, rules) {
    const [before, moved] = [this.#last, /** @type {Element[]} */ ([])];
    this.#last = new Map();
    const [animations, wereUnknown] = [animationsIn(scopes), this.#areUnknown];
    this.#areUnknown = !animations;
    if (!animations || wereUnknown) moved.push(document.documentElement);
    for (const animation of animations ?? []) {
      const { effect } = animation;
      if (!(effect instanceof KeyframeEffect) || !effect.target) continue;
      const frames = effect.getKeyframes();
      if (!mayMatter(animation, frames, rules)) continue;
      const { progress, currentIteration } = effect.getComputedTiming();
      const stage = JSON.stringify([progress, currentIteration, effect.pseudoElement, frames]);
      const [target, last] = [effect.target, before.get(animation)];
      this.#last.set(animation, { target, stage });
      if (last?.target === target && last.stage === stage) before.delete(animation);
      else moved.push(target);
    }
    this.targets = new Set([...this.#last.values()].map(({ target }) => target));
    return moved.concat([...before.values()].map(({ target }) => target));
  }
}

/** Undefined if reading all styles is quicker. @param {(Document | ShadowRoot)[]} scopes */
function animationsIn(scopes) {
  const all = [];
  for (const scope of scopes) {
    for (const animation of scope.getAnimations()) all.push(animation);
    if (all.length * scopes.length > MAX_STEPS) return undefined;
  }
  return all;
}

/** @type {(animation: Animation, frames: ComputedKeyframe[], rules: Rulebook) => boolean} */
function mayMatter(animation, frames, rules) {
  if (animation instanceof CSSTransition) return !isHarmless(animation.transitionProperty);
  if (animation instanceof CSSAnimation) {
    if (rules.isPartial || rules.keyframesWithVariables.has(CSS.escape(animation.animationName))) return true;
  }
  const matters = (/** @type {string} */ key) =>
    !NO_PROPERTIES.has(key) && !isHarmless(key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`));
  return frames.some((frame) => Object.keys(frame).some(matters));
}
