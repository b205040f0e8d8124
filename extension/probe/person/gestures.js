// Turns the person's input into reports. Each listener runs before the page's own, so it sees the page as they did.

import { CONTROLS, elementAt, isOnMac, lineage } from '../act/elements.js';
import { focusedElement } from '../capture/flat.js';
import { idOf } from '../capture/ids.js';
import { isBackdrop } from './choosing.js';
import { Drag } from './dragging.js';
import { cross, forgetHovers, hoversFor, setOff } from './hovers.js';
import { modifiersOf, noteKey, resolveKey } from './keys.js';
import { now, report } from './line.js';
import { expectFiles, isFileInput, noteDroppedFiles, noteFiles } from './uploads.js';
import { endWork, settleSoon, turnTo, work } from './work.js';

/**
 * @typedef {import('./uploads.js').Opening & { press: Probe.Press, at: number, x: number, y: number }} Pressed
 */

/** In pixels. A shorter way is an unsteady hand. */
const SHORTEST_DRAG = 10;
/** How long after a press a page may open a file chooser. */
const ACTIVATION_MS = 5000;
const RADIOS = 'input[type=radio],[role=radio]';

/** The press whose button is down. @type {Pressed | undefined} */
let held;
/** @type {Pressed | undefined} */
let last;
/** @type {Drag | undefined} */
let drag;
let recording = new AbortController();

export function beginRecording() {
  recording = new AbortController();
  setOff();
  if (window === top) navigation.addEventListener('navigate', noteTurn, { signal: recording.signal });
}

export function endRecording() {
  resolveKey();
  endWork();
  forgetHovers();
  recording.abort();
  held = last = drag = undefined;
}

/** @param {NavigateEvent} event */
function noteTurn(event) {
  if (event.isTrusted && event.navigationType === 'traverse') report({ turn: event.userInitiated });
}

/** @param {MouseEvent} event */
const hitOf = (event) => elementAt(event) ?? document.documentElement;

/** @type {(element: Element, event: MouseEvent | KeyboardEvent) => Pressed} */
function begin(element, event) {
  resolveKey();
  const isPointer = event instanceof MouseEvent;
  const { hovers, isWithinHover } = isPointer ? hoversFor(element) : { hovers: [], isWithinHover: false };
  turnTo(element, true);
  work.choosing?.notePress(element);
  if (work.entry) work.entry.isTouched = ['slider', 'select'].includes(work.entry.kind);
  // On a Mac, that is a right click.
  const isForMenu = isPointer && event.button === 0 && event.ctrlKey && isOnMac();
  const press = {
    id: idOf(element),
    button: isForMenu ? 2 : isPointer ? event.button : 0,
    modifiers: isPointer && !isForMenu ? modifiersOf(event) : [],
    isSecond: false,
    isBlank: isBackdrop(element),
    hovers: hovers.map(idOf),
    isWithinHover,
  };
  const { x, y } = isPointer ? event : { x: 0, y: 0 };
  return { element, moment: now(), group: work.group, press, at: performance.now(), x, y };
}

/** @param {Pressed} pressed */
function click(pressed) {
  const { element, moment, group, press } = (last = pressed);
  // Their value says it all.
  const isWorked = work.entry?.group === group && ['slider', 'select'].includes(work.entry.kind);
  if (!isWorked) report({ click: press }, { moment, group });
  // A rating takes its value as soon as the pointer rests on a star.
  else if (work.entry?.kind === 'slider') work.entry.noteChange();
  setOff(element);
  settleSoon();
}

/** @param {MouseEvent} event */
function drop(event) {
  const carry = drag?.endAt(event);
  if (carry && held) report({ drag: carry }, { moment: held.moment });
  held = drag = undefined;
  setOff();
}

/** @param {PointerEvent} event */
function release(event) {
  const [pressed, hit] = [held, hitOf(event)];
  if (!pressed) return;
  const hasMoved = Math.hypot(event.x - pressed.x, event.y - pressed.y) >= SHORTEST_DRAG;
  const control = pressed.element.closest(CONTROLS);
  const { x, y, width, height } = control?.getBoundingClientRect() ?? new DOMRect();
  const isWithin = pressed.x >= x && pressed.x <= x + width && pressed.y >= y && pressed.y <= y + height;
  const isUnsteady = isWithin && control && lineage(hit).includes(control);
  // Some menus open on the press, and choose on the release.
  const isInMenu =
    hasMoved && !isUnsteady && work.choosing?.takes(hit) && hit.closest('[role=option],[role^=menuitem]');
  const isSelecting = getSelection()?.isCollapsed === false && getSelection()?.containsNode(pressed.element, true);
  if (hasMoved && !isUnsteady && !isInMenu && !work.entry && !isSelecting) return drop(event);
  held = drag = undefined;
  if (!hasMoved || isUnsteady || isInMenu || work.entry) click(pressed);
  if (isInMenu && !lineage(pressed.element).includes(isInMenu)) click(begin(hit, event));
}

/** @type {(event: MouseEvent, element: Element) => boolean} */
function isOnScrollbar({ x, y }, element) {
  const { left, top } = element.matches('html') ? { left: 0, top: 0 } : element.getBoundingClientRect();
  const { clientLeft, clientTop, clientWidth, clientHeight, scrollWidth, scrollHeight } = element;
  const isBeyond = x - left - clientLeft > clientWidth || y - top - clientTop > clientHeight;
  return (
    clientWidth > 0 &&
    isBeyond &&
    (scrollHeight > clientHeight || scrollWidth > clientWidth) &&
    !element.matches(CONTROLS)
  );
}

/** An arrow key in a group of radio buttons chooses the next one. @param {KeyboardEvent} event */
function followRadio(event) {
  const moment = now();
  const tell = () => {
    const chosen = focusedElement();
    if (chosen?.matches(`:is(${RADIOS}):is(:checked,[aria-checked=true])`)) click({ ...begin(chosen, event), moment });
  };
  // A page may move the focus from a timer, which a quick release overtakes.
  const { signal } = recording;
  addEventListener('keyup', () => setTimeout(() => signal.aborted || tell()), { once: true, signal });
}

/** @param {unknown} input */
function noteChooser(input) {
  const opening = last && performance.now() - last.at < ACTIVATION_MS ? last : undefined;
  if (isFileInput(input)) expectFiles(input, opening, recording.signal);
}

/** Text that comes with no key: pasted, dropped, composed or filled in by the browser. @param {Event} event */
function noteInput(event) {
  const [target, focused] = [event.composedPath()[0], focusedElement()];
  if (!(target instanceof Element) || isFileInput(target)) return noteFiles(event);
  const field = focused && lineage(focused).includes(target) ? focused : target;
  if (field.matches('[type=checkbox],[type=radio]')) return;
  const before = work.entry;
  if (!before || !(before.element.contains(field) || before.kind === 'code')) turnTo(field, false);
  if (work.entry && work.entry !== before && event.type === 'input') work.entry.noteChange();
  if (work.entry) work.entry.isTouched = true;
  // The page may leave at once.
  if (event.type === 'input' && (work.entry?.kind === 'select' || work.entry?.kind === 'code'))
    work.entry.report(false);
  settleSoon();
}

const LISTENERS = {
  /** @param {PointerEvent} event */
  pointerdown(event) {
    const hit = hitOf(event);
    held = event.button > 2 || isOnScrollbar(event, hit) ? undefined : begin(hit, event);
    drag = undefined;
  },
  /** @param {MouseEvent} event */
  mousedown(event) {
    if (held) held.press.isSecond = event.detail === 2 && last?.element === held.element;
  },
  /** @param {PointerEvent} event */
  pointermove(event) {
    if (!held) return cross(hitOf(event));
    const hasLeft = Math.hypot(event.x - held.x, event.y - held.y) > 2;
    if (hasLeft && !work.entry) drag ??= new Drag(held.element);
  },
  pointerup: release,
  contextmenu() {
    if (held) click(held);
    held = undefined;
  },
  dragstart() {
    if (held) drag ??= new Drag(held.element);
  },
  /** @param {DragEvent} event */
  drop(event) {
    const files = event.dataTransfer?.files;
    if (drag) drop(event);
    else if (files?.length) noteDroppedFiles(hitOf(event), files);
  },
  /** Some lists sort themselves during the drag, and take no drop. @param {DragEvent} event */
  dragend: (event) => void (drag && drop(event)),
  scroll: () => void (drag && (drag.hasScrolled = true)),
  /** @param {KeyboardEvent} event */
  keydown(event) {
    resolveKey();
    const focused = focusedElement() ?? document.documentElement;
    if (event.key.startsWith('Arrow') && focused.matches(RADIOS)) return followRadio(event);
    const pressed = noteKey(event, focused);
    if (pressed) click(begin(pressed, event));
    else if (event.key.length > 1) setOff(focused);
  },
  beforeinput: noteInput,
  input: noteInput,
  /** The field may be read and emptied next. */
  submit: () => work.entry?.report(false),
  pagehide: endWork,
};

/** A page can make events too, but only one that asks for a chooser counts. */
export const GESTURES = {
  ...Object.fromEntries(
    Object.entries(LISTENERS).map(([type, listen]) => [
      type,
      (/** @type {any} */ event) => void (event.isTrusted && listen(event)),
    ]),
  ),
  click: (/** @type {Event} */ event) => noteChooser(event.composedPath()[0]),
  'domshell-chooser': (/** @type {FocusEvent} */ event) => noteChooser(event.relatedTarget),
};
