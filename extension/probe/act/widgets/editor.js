// Code editors. They keep a model of their own and draw only part of it, so text goes in and out as a clipboard's
// would. The events are made here, and the real clipboard is never touched.

import { flatChildren, focusedElement } from '../../capture/flat.js';
import { idOf } from '../../capture/ids.js';
import { isSecret } from '../../capture/secrets.js';
import { elementOf, isDisabled, isOnMac, isShown, lineage, nextFrame } from '../elements.js';
import { childrenOf, floats, textsOf } from './looks.js';

const INPUTS = 'textarea,[role=textbox],[contenteditable]:not([contenteditable=false])';
const KEY_CODES = { a: 65, u: 85, ArrowRight: 39 };

/** @param {Element} element */
const isMonospaced = (element) => /mono|courier|consolas|menlo/i.test(getComputedStyle(element).fontFamily);

/** @param {Element} element */
const hasEditContext = (element) => !!Reflect.get(element, 'editContext');

/** The area in which the editor draws its lines, if the element takes a code editor's keys. @param {Element} input */
function surfaceOf(input) {
  if (!input.matches(INPUTS) || input.ariaHidden === 'true' || !isShown(input) || isSecret(input)) return undefined;
  const { whiteSpace, opacity, zIndex } = getComputedStyle(input);
  if (!input.matches('textarea') && !hasEditContext(input)) {
    const isVerbatim = input.getAttribute('spellcheck') === 'false' && input.getAttribute('autocorrect') === 'off';
    const isProse = !!input.querySelector(':scope > p');
    return !isProse && /^(pre|break-spaces)/.test(whiteSpace) && (isMonospaced(input) || isVerbatim)
      ? input
      : undefined;
  }
  const line = lineage(input).slice(0, 4);
  const isSliver = line
    .slice(0, 2)
    .some((each) => getComputedStyle(each).position !== 'static' && Math.min(each.clientWidth, each.clientHeight) < 4);
  const isBeneath = floats(input) && (opacity === '0' || Number(zIndex) < 0) && input.clientHeight < 40;
  if (!isSliver && !isBeneath && !hasEditContext(input)) return undefined;
  const surface = line.slice(1).find((outer) => outer.clientWidth > 60 && outer.clientHeight > 12);
  const drawsCode = (/** @type {Element} */ inner) => !inner.contains(input) && isMonospaced(inner);
  return surface && (hasEditContext(input) || [...surface.querySelectorAll('*')].some(drawsCode)) ? surface : undefined;
}

/** The input of the code editor that the element is, holds or is a line of. @param {Element} named */
export function editorOf(named) {
  const element = (named instanceof HTMLLabelElement && named.control) || named;
  if (surfaceOf(element)) return element;
  if (element.matches('input,textarea,select,button,body,html')) return undefined;
  const within = (/** @type {Element} */ outer) => [...outer.querySelectorAll(INPUTS)].filter(surfaceOf);
  const inner = within(element);
  if (inner.length > 0) return inner.length === 1 ? inner[0] : undefined;
  if (!isMonospaced(element)) return undefined;
  const around = lineage(element).slice(1, 8).flatMap(within);
  return around.find((input) => surfaceOf(input)?.contains(element));
}

/** @param {Element} input */
const drawnText = (input) => textsOf(surfaceOf(input) ?? input);

/** @type {Probe.Method<'describeEditor'>} */
export function describeEditor({ id }) {
  const input = elementOf(id);
  const isFrozen = input.matches('[readonly],[aria-readonly=true],[contenteditable=false]');
  return {
    surface: idOf(surfaceOf(input) ?? input),
    isLocked: isDisabled(input) || isFrozen,
    hasFocus: focusedElement() === input,
    drawn: drawnText(input).join(''),
  };
}

/** @type {Probe.Method<'isFocusInEditor'>} */
export function isFocusInEditor() {
  const focused = focusedElement();
  // In a terminal, Control+c interrupts.
  if (!(focused instanceof HTMLElement) || focused.closest('.xterm,x-screen')) return false;
  return focused.isContentEditable || !!surfaceOf(focused);
}

/**
 * Whether the editor took the key for itself.
 * @type {(input: Element, key: keyof typeof KEY_CODES, modifier?: 'metaKey' | 'ctrlKey') => boolean}
 */
function offerKey(input, key, modifier) {
  const init = {
    key,
    code: modifier ? `Key${key.toUpperCase()}` : key,
    keyCode: KEY_CODES[key],
    ...(modifier && { [modifier]: true }),
    bubbles: true,
    cancelable: true,
    composed: true,
  };
  const isTaken = !input.dispatchEvent(new KeyboardEvent('keydown', init));
  input.dispatchEvent(new KeyboardEvent('keyup', init));
  return isTaken;
}

/**
 * Editors tell a Mac by different signs, which disagree under emulation, so each is asked. Meta comes first, since
 * Control+a is a Mac's key for the start of the line.
 * @param {Element} input
 */
function offerMetaA(input) {
  // Further out it may be the page that takes the key, which misleads only where Meta is not the usual one.
  const edge = isOnMac() ? undefined : lineage(input).slice(0, 4).at(-1);
  const stop = (/** @type {Event} */ event) => event.stopPropagation();
  edge?.addEventListener('keydown', stop);
  const isTaken = offerKey(input, 'a', 'metaKey');
  edge?.removeEventListener('keydown', stop);
  return isTaken;
}

/** @type {Probe.Method<'takesMeta'>} */
export function takesMeta() {
  const focused = focusedElement();
  if (focused && surfaceOf(focused)) return offerMetaA(focused);
  // Rich text may leave Meta+a to the browser, and still take Control+a as an emulated iPhone's.
  return navigator.userAgent.includes('Mac OS') || null;
}

/** @type {(input: Element, type: string, clipboardData: DataTransfer) => boolean} */
const offerClipboard = (input, type, clipboardData) =>
  !input.dispatchEvent(new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true }));

/** @type {Probe.Method<'pasteText'>} */
export function pasteText({ id, text }) {
  const data = new DataTransfer();
  data.setData('text/plain', text);
  return offerClipboard(elementOf(id), 'paste', data);
}

/** @type {(from: Element | null, to: Element | null) => void} */
function moveFocus(from, to) {
  if (from === to) return;
  if (to instanceof HTMLElement && to !== document.body) to.focus({ preventScroll: true });
  else if (from instanceof HTMLElement) from.blur();
}

/** @type {Probe.AsyncMethod<'editorText'>} */
export async function editorText({ id }) {
  const input = elementOf(id);
  const [focused, isUnfocused] = [focusedElement(), !document.hasFocus()];
  moveFocus(focused, input);
  // A page in the background gets no focus events, and an editor answers only once it has had one.
  if (isUnfocused) input.dispatchEvent(new FocusEvent('focus'));
  const text = wholeText(input);
  await nextFrame();
  if (isUnfocused) input.dispatchEvent(new FocusEvent('blur'));
  moveFocus(input, focused);
  return text;
}

/** For an editor that has the focus. Null if it gives away only a part. @param {HTMLElement} input */
export function wholeText(input) {
  const putBack = surfaceOf(input) === input ? keepSelection(input) : undefined;
  const drawn = drawnText(input);
  const data = new DataTransfer();
  const modifier = offerMetaA(input) ? 'metaKey' : 'ctrlKey';
  const selectsAll = modifier === 'metaKey' || offerKey(input, 'a', modifier);
  const isCopied = selectsAll && offerClipboard(input, 'copy', data) && data.types.includes('text/plain');
  const copied = isCopied ? data.getData('text/plain') : undefined;
  const text = copied === undefined || isOneLineOf(input, copied) ? uncopiedText(input, drawn) : copied;
  // With everything left selected, the next key would replace it all.
  if (selectsAll) {
    if (putBack) putBack();
    // Where this shortcut is known, it takes back the last move of the caret.
    else if (!(hasEditContext(input) && isMonospaced(input) && offerKey(input, 'u', modifier)))
      offerKey(input, 'ArrowRight');
  }
  return text?.replaceAll('\r\n', '\n') ?? null;
}

/**
 * With the keys of Emacs nothing has been selected, and what an editor then copies is the caret's line.
 * @type {(input: Element, copied: string) => boolean}
 */
const isOneLineOf = (input, copied) =>
  surfaceOf(input) === input &&
  !!getSelection()?.isCollapsed &&
  input.children.length > 1 &&
  !copied.slice(0, -1).includes('\n') &&
  copied.trim() !== input.textContent?.trim();

/** Gives what restores the selection. It counts characters, since a line's markup changes. @param {Element} editor */
function keepSelection(editor) {
  const selection = getSelection();
  if (!selection) return undefined;
  const announce = () => document.dispatchEvent(new Event('selectionchange'));
  if (!editor.contains(selection.anchorNode)) selection.collapse(editor, 0);
  announce();
  /** @type {(node: Node | null, offset: number) => () => [Node, number]} */
  const keep = (node, offset) => {
    const line = [...editor.children].find((child) => child.contains(node));
    if (!line || !node) return () => [editor, 0];
    const before = new Range();
    before.setStart(line, 0);
    before.setEnd(node, offset);
    let left = before.toString().length;
    return () => {
      const runs = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
      for (let run; line.isConnected && (run = /** @type {Text} */ (runs.nextNode())); left -= run.length) {
        if (left <= run.length) return [run, left];
      }
      return [line.isConnected ? line : editor, 0];
    };
  };
  const ends = [keep(selection.anchorNode, selection.anchorOffset), keep(selection.focusNode, selection.focusOffset)];
  return () => {
    selection.setBaseAndExtent(...ends[0](), ...ends[1]());
    announce();
  };
}

/** Null unless it is surely all. @type {(input: HTMLElement, drawn: string[]) => string | null} */
function uncopiedText(input, drawn) {
  if (!(input instanceof HTMLTextAreaElement)) return hasEditContext(input) || hasGap(input) ? null : linesOf(input);
  const bare = (/** @type {string} */ text) => text.replace(/\s/g, '');
  const held = bare(input.value);
  // Numbers may be those of the lines.
  const hasAllDrawn = drawn.every((part) => /^\d+$/.test(part) || held.includes(bare(part)));
  const isWhole = input.selectionEnd - input.selectionStart === input.value.length || !scrollsWithin(input);
  return hasAllDrawn && isWhole ? input.value : null;
}

/** @param {Element} input */
const scrollsWithin = (input) =>
  [...(surfaceOf(input)?.querySelectorAll('*') ?? [])].some(
    (inner) => inner !== input && inner.scrollHeight > inner.clientHeight + 40,
  );

/** Whether room is kept for lines that are not drawn. @param {Element} editor */
export function hasGap(editor) {
  const { paddingTop, paddingBottom } = getComputedStyle(editor);
  const isSpacer = (/** @type {Element} */ child) =>
    child.clientHeight > 200 && child.matches('div') && !child.firstChild;
  return parseFloat(paddingTop) + parseFloat(paddingBottom) > innerHeight || childrenOf(editor).some(isSpacer);
}

/**
 * An editor's text with a line for each paragraph, where `innerText` would add blank ones.
 * @param {HTMLElement} editor
 */
export function linesOf(editor) {
  const isBlock = (/** @type {Node} */ node) =>
    node instanceof HTMLElement && /^(block|list-item)$/.test(getComputedStyle(node).display);
  /** @type {(element: HTMLElement) => string} */
  const read = (element) => {
    const children = flatChildren(element).filter((child) => child instanceof Element || child.textContent?.trim());
    if (children.length === 0 || !children.every(isBlock)) return element.innerText.replace(/\n$/, '');
    return /** @type {HTMLElement[]} */ (children).map(read).join('\n');
  };
  return read(editor).replace(/\n+$/, '');
}
