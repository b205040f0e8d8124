// The banner that tells the person what is going on in their tab. The page can neither read it nor press its buttons.

import { leaveOut } from '../capture/mirror.js';
import { report } from './line.js';

const PRESSES = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu'];
const HOST = `all: initial; position: fixed; top: 6px; left: 50%; translate: -50%; z-index: 2147483647;
  max-width: min(640px, 94vw); width: max-content; pointer-events: none`;
const BAR = `display: flex; align-items: center; gap: 10px; padding: 6px 8px 6px 14px; border-radius: 18px;
  border: 1px solid #ffffff59; background: #1b1f27; color: #f4f6f8; font: 13px/18px system-ui, sans-serif;
  box-shadow: 0 2px 10px #0006; overflow-wrap: anywhere`;
const BUTTON = `all: unset; flex: none; padding: 3px 12px; border-radius: 12px; font-weight: 600; cursor: pointer;
  outline: revert; pointer-events: auto;`;
/** So near to it, the pointer is after something underneath. */
const DODGE_PIXELS = 4;

/** @type {{ host: HTMLElement, buttons: HTMLElement[], words: string } | undefined} */
let shown;

/** @param {Probe.Banner} banner */
export function showBanner(banner) {
  if (!document.documentElement || (shown?.host.isConnected && shown.words === JSON.stringify(banner))) return;
  hideBanner();
  const host = part('div', HOST);
  const buttons = banner.buttons.map((label, at) =>
    part('button', BUTTON + (at === 0 ? 'background: #f4f6f8; color: #1b1f27' : 'background: #39404d'), label),
  );
  const dot = part('span', 'flex: none; width: 9px; height: 9px; border-radius: 50%; background: #ff5a5f');
  const words = part('span', '', part('b', '', banner.title), ' ', banner.text);
  const bar = Object.assign(part('div', BAR, dot, words, ...buttons), { role: 'status' });
  host.attachShadow({ mode: 'closed' }).append(bar);
  host.popover = 'manual';
  leaveOut(host);
  document.documentElement.append(host);
  host.showPopover();
  shown = { host, buttons, words: JSON.stringify(banner) };
}

export function hideBanner() {
  shown?.host.remove();
  shown = undefined;
}

/** Comes before the other listeners. @param {AddEventListenerOptions} options */
export function guardBanner(options) {
  for (const type of PRESSES) addEventListener(type, press, options);
  addEventListener('keydown', keepKey, options);
  addEventListener('pointermove', fade, options);
}

/** By its place, since a modal dialog makes the banner inert. @param {Event} event */
function press(event) {
  if (!event.isTrusted || !shown || !(event instanceof MouseEvent)) return;
  const isByKey = event.type === 'click' && event.detail === 0;
  const at = shown.buttons.findIndex((button) => (isByKey ? button.matches(':focus') : isOver(button, event)));
  if (at < 0) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.type === (isByKey ? 'click' : 'pointerup')) report({ answer: at });
}

/** @param {Event} event */
function keepKey(event) {
  if (event.target === shown?.host) event.stopImmediatePropagation();
}

/** It lets presses through, so it must let the eye through too. @param {Event} event */
function fade(event) {
  if (!shown || !(event instanceof MouseEvent)) return;
  const hides = isOver(shown.host, event, DODGE_PIXELS) && !shown.buttons.some((each) => isOver(each, event, 12));
  const bar = shown.buttons[0]?.parentElement;
  if (bar) bar.style.opacity = hides ? '0.35' : '1';
}

/** @type {(element: Element, point: { x: number, y: number }, margin?: number) => boolean} */
function isOver(element, { x, y }, margin = 0) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return right > left && x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin;
}

/** @type {(tag: string, style: string, ...content: (Node | string)[]) => HTMLElement} */
function part(tag, style, ...content) {
  const element = document.createElement(tag);
  element.style.cssText = style;
  element.append(...content);
  return element;
}
