export { annotate, clearAnnotations } from './annotate.js';

/** @type {Probe.Method<'readyState'>} */
export function readyState() {
  return document.readyState;
}
