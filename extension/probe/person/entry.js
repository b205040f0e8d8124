// A field that the person is working: text, a date in sections, a code, an editor, a slider or a native select.

import { lineage } from '../act/elements.js';
import { editorOf, linesOf, wholeText } from '../act/widgets/editor.js';
import { boxesOf, readSections, readThumb, sectionsOf } from '../act/widgets/parts.js';
import { idOf } from '../capture/ids.js';
import { isOneTimeCode, isSecret } from '../capture/secrets.js';
import { report } from './line.js';

/**
 * @import { Moment } from './line.js'
 * @typedef {{ kind: 'text' | 'lines' | 'sections' | 'code' | 'editor' | 'slider' | 'select', element: Element }} Field
 */

const NOT_TYPED = /^(button|checkbox|file|hidden|image|radio|reset|submit)$/;
const THUMBS = '[role=slider],input[type=range]';
/** In pixels, across its track. */
const THICKEST_SLIDER = 48;

/**
 * The field that a press or a key on this element works.
 * @param {Element} element
 * @returns {Field | undefined}
 */
export function fieldAt(element) {
  const own = element.closest('label')?.control ?? element;
  const near = lineage(own).slice(0, 5);
  const editor = editorOf(own);
  if (editor && (editor.contains(own) || !own.contains(editor) || own.clientHeight < innerHeight / 2))
    return { kind: 'editor', element: editor };
  const sections = near.find((outer) => outer.role === 'group' && sectionsOf(outer).length > 0);
  if (sections) return { kind: 'sections', element: sections };
  const isOther = !own.matches(THUMBS) && own.closest('a[href],button,input,select,textarea');
  const slider = isOther ? undefined : (near.findLast(isSlider) ?? (own.matches(THUMBS) ? own : undefined));
  if (slider) return { kind: 'slider', element: slider };
  const select = own.closest('select');
  if (select) return { kind: 'select', element: select };
  if (own instanceof HTMLInputElement && !NOT_TYPED.test(own.type)) {
    const rows = near.slice(1).map((outer) => boxesOf(outer.querySelector('input:not([type=hidden])') ?? own));
    const [first] = rows.find((boxes) => boxes.includes(own)) ?? [];
    return first ? { kind: 'code', element: first } : { kind: 'text', element: own };
  }
  const host = lineage(own).findLast((outer) => outer instanceof HTMLElement && outer.isContentEditable);
  const area = own.matches('textarea') ? own : own instanceof HTMLElement && own.isContentEditable && host;
  return area ? { kind: 'lines', element: area.matches('html') ? document.body : area } : undefined;
}

/** @param {Element} element */
const thumbsIn = (element) => (element.matches(THUMBS) ? [element] : [...element.querySelectorAll(THUMBS)]);

/** @param {Element} element */
function isSlider(element) {
  const { width, height } = element.getBoundingClientRect();
  return Math.min(width, height) <= THICKEST_SLIDER && [1, 2].includes(thumbsIn(element).length);
}

export class Entry {
  /** The person has given it input since it was last at rest. What the page does by itself is not recorded. */
  isTouched = false;
  #told;
  #thumbs;
  #isUntold = false;
  #first;

  /**
   * @param {Field} field
   * @param {Moment} moment From before any input.
   * @param {number} group
   */
  constructor({ kind, element }, moment, group) {
    this.kind = kind;
    this.element = element;
    this.moment = moment;
    this.group = group;
    this.#thumbs = kind === 'slider' ? this.#thumbValues() : [];
    this.#first = this.#told = this.state();
  }

  /** It may be secret, and is only compared. */
  state() {
    const { kind, element } = this;
    if (kind === 'slider') return this.#thumbValues().join();
    if (kind === 'code') return String(boxesOf(element).map((box) => box.value));
    if (element instanceof HTMLSelectElement) return String([...element.selectedOptions].map((each) => each.index));
    const isNative = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
    if (kind === 'editor') return isNative ? '' : element.textContent;
    return isNative
      ? element.value
      : kind === 'lines'
        ? linesOf(/** @type {HTMLElement} */ (element))
        : element.textContent;
  }

  /** For input that has come already, as a password manager's has. */
  noteChange() {
    this.#isUntold = this.isTouched = true;
  }

  /** @param {boolean} isLeft An editor is asked only then, since asking moves its selection. */
  report(isLeft) {
    const [state, { kind, element }] = [this.state(), this];
    const isNew = this.isTouched && (state !== this.#told || kind === 'editor');
    this.#isUntold ||= isNew;
    this.#told = state;
    if (!this.#isUntold || (kind === 'editor' && !isLeft)) return;
    this.#isUntold = false;
    // What is gone keeps its value, but has no id any more.
    const deed = element.isConnected || kind === 'text' ? this.#deed(state) : undefined;
    if (deed)
      report(deed, { moment: this.moment, group: this.group, isSummary: kind === 'slider' || kind === 'select' });
  }

  /** @type {(state: string) => Probe.Deed | undefined} */
  #deed(state) {
    const { kind, element } = this;
    const id = idOf(element);
    if (kind === 'slider') {
      const [thumbs, values] = [thumbsIn(element), this.#thumbValues()];
      const moved = values.flatMap((value, at) => (value === this.#thumbs[at] ? [] : [at]));
      const at = moved.length === 1 ? moved[0] : 0;
      const own = moved.length > 1 ? id : idOf(thumbs[at]);
      return values.some(Number.isNaN)
        ? { fill: [id, 'unknown'] }
        : {
            slide: [
              [own, values[at]],
              [id, values],
            ],
          };
    }
    if (element instanceof HTMLSelectElement) return { select: [id, [...element.selectedOptions].map(wordFor)] };
    if (kind === 'code') return { fill: [id, 'code'] };
    if (kind === 'sections') return { fill: [id, { sections: readSections({ id }) }] };
    const secret = this.#first && state.startsWith(this.#first) ? 'moreSecret' : 'secret';
    if (isSecret(element) && state) return { fill: [id, isOneTimeCode(element) ? 'code' : secret] };
    const text = kind === 'editor' ? wholeText(/** @type {HTMLElement} */ (element)) : state;
    return { fill: [id, text === null ? 'unknown' : { text }] };
  }

  #thumbValues() {
    return thumbsIn(this.element)
      .map((thumb) => (thumb.isConnected && readThumb({ id: idOf(thumb) }).now) ?? NaN)
      .map(Number);
  }
}

/** Its label, unless `select` could take that for another option. @param {HTMLOptionElement} option */
function wordFor(option) {
  const bare = (/** @type {string} */ text) => text.trim().toLowerCase();
  const others = [...(option.closest('select')?.options ?? [])].filter((other) => other !== option);
  const label = option.label.trim();
  if (!label || others.some((other) => bare(other.label) === bare(label))) return `value=${option.value}`;
  return /^(label|value)=/.test(label) || others.some((other) => bare(other.value) === bare(label))
    ? `label=${label}`
    : label;
}
