// The properties that change nothing of what `look.js` reads. Any other may.

const HARMLESS = new RegExp(
  `^(-webkit-)?(${`transform transform-(origin|style|box) translate rotate scale perspective.* offset-.* backface-visibility
  opacity (backdrop-)?filter mix-blend-mode (box|text)-shadow outline.* stroke.* fill.* clip(-path)? mask.*
  top right bottom left inset.* z-index (min-|max-)?height overflow.* pointer-events user-select touch-action
  transition.* animation.* will-change background-(position|size|image|repeat|clip|origin|attachment).*
  border-(.*-)?(radius|color) caret-color scrollbar-color tap-highlight-color`.replace(/\s+/g, '|')})$`,
);

/** @param {string} property as CSS spells it */
export const isHarmless = (property) => HARMLESS.test(property);

/** @param {CSSStyleDeclaration} style */
export function declaresOnlyHarmless(style) {
  for (let index = 0; index < style.length; index++) if (!isHarmless(style.item(index))) return false;
  return true;
}

/**
 * Whether two values of a `style` attribute are alike in all else.
 * @type {(before: string | null, now: string | null) => boolean}
 */
export function differHarmlessly(before, now) {
  const matters = (/** @type {string} */ part) => part && !isHarmless(part.split(':')[0]);
  const rest = (/** @type {string | null} */ text) =>
    (text ?? '')
      .trim()
      .split(/\s*;\s*/)
      .filter(matters)
      .join(';');
  return rest(before) === rest(now);
}
