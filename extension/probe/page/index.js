export { annotate, clearAnnotations } from './annotate.js';
export { liftForeignFrames } from './foreign-frames.js';
export { foldPanes, hideScrollbars, unfoldPanes } from './unfold.js';

/** @type {Probe.Method<'pixelRatio'>} */
export const pixelRatio = () => devicePixelRatio;

/** @type {Probe.Method<'readyState'>} */
export function readyState() {
  return document.readyState;
}
export { sendRequest, whichDocument } from './requests.js';
