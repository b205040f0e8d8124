// Labels that a screenshot shows on the page's controls.

import { nodeOf } from '../capture/ids.js';

const COLOR = '#d6006e';
/** They go by themselves if the screenshot is cancelled. */
const LIFE_MS = 20_000;

/** @type {HTMLElement | undefined} */
let layer;

/**
 * Frames and labels the elements that the picture will show, and gives the labels that it drew.
 * @type {Probe.Method<'annotate'>}
 */
export function annotate({ labels, wholePage }) {
  clearAnnotations();
  const marks = labels.flatMap(([id, label]) => {
    const box = nodeOf(id)?.getBoundingClientRect();
    if (!box || box.width === 0 || box.height === 0) return [];
    const inView = box.bottom > 0 && box.right > 0 && box.top < innerHeight && box.left < innerWidth;
    return inView || (wholePage && window === top) ? [{ box, label }] : [];
  });
  const drawn = (layer = document.createElement('div'));
  // The top layer puts it above modal dialogs too.
  drawn.popover = 'manual';
  drawn.ariaHidden = 'true';
  drawn.style.cssText = 'all: initial; position: absolute; top: 0; left: 0; pointer-events: none';
  drawn.attachShadow({ mode: 'closed' }).append(...marks.map(mark));
  document.documentElement.append(drawn);
  drawn.showPopover();
  setTimeout(() => drawn.remove(), LIFE_MS);
  return marks.map(({ label }) => label);
}

/** @type {Probe.Method<'clearAnnotations'>} */
export function clearAnnotations() {
  layer?.remove();
}

/** @param {{ box: DOMRect, label: string }} placed */
function mark({ box, label }) {
  const frame = document.createElement('div');
  frame.style.cssText = `position: absolute; left: ${box.left + scrollX}px; top: ${box.top + scrollY}px;
    width: ${box.width}px; height: ${box.height}px; outline: 2px solid ${COLOR}`;
  const tag = frame.appendChild(document.createElement('span'));
  tag.textContent = label;
  tag.style.cssText = `position: absolute; left: -2px; ${box.top < 14 ? 'top' : 'bottom'}: 100%; padding: 0 2px;
    background: ${COLOR}; color: #fff; font: bold 11px/13px monospace`;
  return frame;
}
