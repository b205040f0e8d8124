// What a key means: editing a field, pressing a control, or a command to the page.

import { isOnMac, lineage } from '../act/elements.js';
import { isDrawn } from '../act/widgets/looks.js';
import { idOf } from '../capture/ids.js';
import { now, report } from './line.js';
import { endWork, settleSoon, turnTo, work } from './work.js';

const MODIFIERS = /** @type {const} */ (['Control', 'Alt', 'Meta', 'Shift']);
const NAMED = /^(Enter|Tab|Escape|Backspace|Delete|Insert|Arrow\w+|Home|End|Page\w+|ContextMenu|F\d+)$/;
const MOVES_CARET = /^(Backspace|Delete|Insert|ArrowLeft|ArrowRight|Home|End)$/;
const PRESSED_BY_ENTER =
  'a[href],button,summary,input:is([type=button],[type=submit],[type=reset],[type=image],[type=file]),' +
  '[role=button],[role=link],[role=option],[role=tab],[role=switch],[role^=menuitem]';
const PRESSED_BY_SPACE = `:is(${PRESSED_BY_ENTER},[type=checkbox],[type=radio],[role=checkbox],[role=radio]):not(a)`;

/** A key that is text unless the page takes it, as a chat does Enter and a field of tags the comma. */
let doubtful = /** @type {(() => void) | undefined} */ (undefined);

/** A Mac's Command key is named so that it replays on any system. @param {KeyboardEvent | MouseEvent} event */
export function modifiersOf(event) {
  const held = MODIFIERS.filter((name) => event.getModifierState(name));
  return held.map((name) => (name === 'Meta' && isOnMac() && !event.ctrlKey ? 'ControlOrMeta' : name));
}

/** Called before any other input is looked at. */
export function resolveKey() {
  const resolve = doubtful;
  doubtful = undefined;
  resolve?.();
}

/**
 * @param {KeyboardEvent} event
 * @param {Element} focused
 * @returns {Element | undefined} The control that the key presses, if it does.
 */
export function noteKey(event, focused) {
  const { key } = event;
  const isCharacter = [...key].length === 1;
  if (event.isComposing || !(isCharacter || NAMED.test(key))) return undefined;
  const isChord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  const pressed = isChord ? undefined : controlPressedBy(key, focused);
  if (pressed) return pressed;
  turnTo(focused, false);
  const { entry, choosing, group } = work;
  const modifiers = modifiersOf(event).filter((name) => name !== 'Shift' || !isCharacter || isChord);
  const chord = [
    ...modifiers,
    key === ' ' ? 'Space' : isChord ? key.replace(/^[A-Z]$/, (it) => it.toLowerCase()) : key,
  ].join('+');
  const stroke = { key: { chord, focus: focused.matches('body,html') ? null : idOf(focused) } };
  settleSoon();
  if (entry && isEditing(event, entry.kind, isChord)) {
    entry.isTouched = true;
    const isProse = entry.kind === 'lines' && key === 'Enter';
    if (isProse || (entry.kind === 'text' && /^[,; ]$/.test(key)))
      doubt(entry, () => report(stroke, { moment: entry.moment, group }));
    return undefined;
  }
  entry?.report(true);
  if (entry)
    entry.isTouched = /^(Arrow|Page)/.test(key) && entry.element.matches('[type=number],[type=date],[type=time]');
  if (entry?.isTouched) return undefined;
  if (/^(Enter|Tab| )$/.test(key)) choosing?.noteKey();
  // Tab is told apart, so that it can be left out where it does nothing.
  report(stroke, { moment: now(), group: key === 'Tab' && !choosing?.takes(focused) ? undefined : group });
  if (key === 'Enter' && !choosing?.takes(focused)) endWork();
  return undefined;
}

/** @type {(key: string, focused: Element) => Element | undefined} */
function controlPressedBy(key, focused) {
  if (focused.matches(key === 'Enter' ? PRESSED_BY_ENTER : key === ' ' ? PRESSED_BY_SPACE : ':not(*)')) return focused;
  const active = key === 'Enter' ? focused.ariaActiveDescendantElement : null;
  return active && isDrawn(active) && !lineage(focused).includes(active) ? active : undefined;
}

/** @type {(event: KeyboardEvent, kind: string, isChord: boolean) => boolean} */
function isEditing({ key, altKey, ctrlKey }, kind, isChord) {
  if (isChord)
    return (
      MOVES_CARET.test(key) ||
      /^[acvxyzbiu]$/i.test(key) ||
      (altKey && key.length === 1) ||
      // The keys of Emacs.
      (ctrlKey && isOnMac() && /^[defhknpt]$/i.test(key)) ||
      (kind === 'editor' && !/^(Enter|s)$/.test(key))
    );
  if (key === 'Escape' || /^F\d/.test(key)) return kind === 'editor' && key === 'Escape';
  if (kind === 'editor') return true;
  if (key === 'Enter') return kind === 'lines' || kind === 'select';
  return key !== 'Tab' && (kind !== 'text' || key.length < 3 || MOVES_CARET.test(key));
}

/**
 * If the field is no longer than before, the page has taken the key.
 * @type {(entry: import('./entry.js').Entry, tell: () => void) => void}
 */
function doubt(entry, tell) {
  const size = () => entry.state().length + entry.element.querySelectorAll('*').length;
  const before = size();
  const isLine = entry.kind === 'text';
  doubtful = () => {
    const isTaken = isLine ? before > 0 && entry.state() === '' : size() <= before && !isInList(entry.element);
    if (!isTaken || work.entry !== entry) return;
    entry.isTouched = false;
    tell();
    endWork();
  };
  queueResolve();
}

/** Enter on an empty item ends a list, and so shortens the markup. @param {Element} editor */
const isInList = (editor) => editor.querySelector('li,blockquote') !== null;

/** Ahead of the timers that look at the field. */
function queueResolve() {
  void scheduler.postTask(resolveKey, { priority: 'user-blocking' });
}
