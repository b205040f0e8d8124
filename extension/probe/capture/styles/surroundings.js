// All that a media query can ask about.

import { idOf } from '../ids.js';

const QUERIES = `prefers-color-scheme:dark prefers-reduced-motion prefers-reduced-transparency prefers-contrast:more
  prefers-contrast:less forced-colors hover any-hover pointer:fine pointer:coarse any-pointer:fine any-pointer:coarse
  color-gamut:p3 color-gamut:rec2020 dynamic-range:high monochrome update:fast scripting device-posture:folded
  horizontal-viewport-segments:1 vertical-viewport-segments:1 display-mode:browser display-mode:fullscreen
  display-mode:standalone display-mode:minimal-ui display-mode:picture-in-picture`
  .split(/\s+/)
  .map((feature) => `(${feature})`)
  .concat('print');

/** @type {MediaQueryList[] | undefined} */
let lists;

/** While it stays the same, so does every media query and every length that is relative to the window. */
export function surroundings() {
  const sizes = [innerWidth, innerHeight, devicePixelRatio, screen.width, screen.height, screen.colorDepth];
  const shown = document.fullscreenElement;
  lists ??= QUERIES.map((query) => matchMedia(query));
  return [...sizes, document.designMode, shown && idOf(shown), ...lists.map((list) => list.matches)].join();
}
