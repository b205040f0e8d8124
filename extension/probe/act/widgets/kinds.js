// Which kind of widget an element is or stands for.

import { isSecret } from '../../capture/secrets.js';
import { idOf } from '../../capture/ids.js';
import { elementOf, lineage } from '../elements.js';
import { editorOf } from './editor.js';
import { OPTIONS, togglesIn } from './items.js';
import { childrenOf, hasPointer, isDrawn, kindOf, takesText, textsOf } from './looks.js';
import { boxesOf, describeBoxes, sectionsOf, thumbsOf } from './parts.js';
import { choiceOf, fieldOf, isDeclared, isOtherControl, looksLikeTrigger, triggerOf } from './trigger.js';

/** @type {Probe.Method<'widgetOf'>} */
export function widgetOf({ id }) {
  const element = elementOf(id);
  if (element.matches('html,body')) return 'other';
  const editor = editorOf(element);
  if (editor) return { editor: idOf(editor) };
  if (sectionsOf(element).length > 0) return 'sections';
  if (element.isContentEditable && !isDeclared(element)) return 'other';
  const thumbs = thumbsOf(element);
  if (thumbs.length > 0) return { slider: thumbs.map(idOf) };
  const boxes = boxesOf(element);
  if (boxes.length > 0) return { code: describeBoxes(boxes) };
  const list = listOf(element);
  if (list) return { list: idOf(list) };
  const trigger = triggerOf(element);
  if (trigger.matches('select') || (isOtherControl(trigger) && !isDeclared(trigger))) return 'other';
  const field = fieldOf(trigger);
  const isEditable = (!!field && takesText(field)) || /** @type {HTMLElement} */ (trigger).isContentEditable;
  const isClickable = lineage(trigger)
    .slice(0, 3)
    .some(
      (each) => hasPointer(each) || each.matches('button,summary,[role=button],[onclick],[tabindex],[aria-expanded]'),
    );
  if (!isClickable && !field && !isDeclared(trigger) && trigger.matches('p,h1,h2,h3,h4,h5,h6,form,main,table'))
    return 'other';
  const shown = choiceOf(trigger);
  return {
    opener: {
      id: idOf(trigger),
      isDeclared: isDeclared(trigger),
      looksLikeOne: looksLikeTrigger(trigger),
      isEditable,
      isField: !!field,
      isEmpty: !field?.value,
      isSecret: !!field && isSecret(field),
      hint: field?.placeholder ?? '',
      shown: shown.map(({ text }) => text),
      hasChips: shown.length > 1 && new Set(shown.map(({ holder }) => kindOf(holder))).size === 1,
    },
  };
}

/** A list whose options are always in view: a listbox, a radio group or a row of segments. @param {Element} element */
function listOf(element) {
  if (element.matches('[role=radio],input[type=radio]')) {
    const isGroup = (/** @type {Element} */ outer) => togglesIn(outer).length > 1;
    const group = lineage(element).slice(1, 5).find(isGroup);
    const names = [...(group?.querySelectorAll('input[type=radio]') ?? [])].map((each) => each.getAttribute('name'));
    return new Set(names).size < 2 ? group : undefined;
  }
  if (isDeclared(element) || element.matches('select,form,main,nav,table')) return undefined;
  if (element.querySelector('[role=combobox],select,textarea,[contenteditable]')) return undefined;
  const hasOptions = [...element.querySelectorAll(OPTIONS)].some(isDrawn);
  if (element.matches('[role=listbox]') || (!element.querySelector('[aria-haspopup]') && hasOptions)) return element;
  if (togglesIn(element).length > 1) return element;
  if (hasPointer(element) || element.matches('button')) return undefined;
  let row = element;
  while (childrenOf(row).length === 1) [row] = childrenOf(row);
  const segments = childrenOf(row).filter((child) => isDrawn(child) && textsOf(child).length > 0);
  const isSegment = (/** @type {Element} */ child) =>
    (hasPointer(child) || child.matches('button')) &&
    child.localName === segments[0].localName &&
    !isOtherControl(child);
  return segments.length > 1 && segments.every(isSegment) && !segments.some(looksLikeTrigger) ? element : undefined;
}
