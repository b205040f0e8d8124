// What can change in an element without any mutation of it: a control's state, and which elements it points to.

import { builtIn } from './flat.js';
import { attribute, Fact } from './format.js';
import { keyOfHeld } from './frames.js';
import { idOf } from './ids.js';
import { isSecret } from './secrets.js';

/** Stands for any password, so that not even its length leaves the page. */
const MASK = '••••••••';

/** Attributes that name other elements, with the properties through which a script can set them instead. */
const RELATIONS = new Map([
  ['aria-labelledby', 'ariaLabelledByElements'],
  ['aria-describedby', 'ariaDescribedByElements'],
  ['aria-owns', 'ariaOwnsElements'],
]);
const HAS_RELATION = /@aria-(labelledby|describedby|owns) /;

/** @typedef {{ facts: string, fields: string }} Live */

/** @type {(facts: string, name?: string, value?: string) => Live} */
const live = (facts, name, value) => ({ facts, fields: value === undefined ? '' : attribute(`.${name}`, value) });

/** @param {Element} element */
const disabled = (element) => (element.matches(':disabled') ? Fact.disabled : '');

/** @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} control */
function usability(control) {
  const { willValidate, validity, type } = control;
  // A required text field that nobody has filled yet is not wrong.
  const excused = validity.valueMissing && !/^(checkbox|radio|file|select)/.test(type);
  return disabled(control) + (willValidate && !validity.valid && !excused ? Fact.invalid : '');
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
const readSecret = (field) =>
  live(usability(field) + Fact.secret, 'value', field.type !== 'hidden' && field.value ? MASK : '');

/** @param {HTMLTextAreaElement} area */
const readTextArea = (area) => (isSecret(area) ? readSecret(area) : live(usability(area), 'value', area.value));

/** @param {HTMLInputElement} input */
function readInput(input) {
  if (isSecret(input)) return readSecret(input);
  const ticked = (input.checked ? Fact.checked : '') + (input.indeterminate ? Fact.mixed : '');
  const value = input.files ? [...input.files].map((file) => file.name).join(', ') : input.value;
  const { facts, fields } = live(usability(input) + ticked, 'value', value);
  return { facts, fields: fields + (input.list ? attribute('.list', '') : '') };
}

/** @param {HTMLProgressElement | HTMLMeterElement} gauge */
const readGauge = (gauge) => live('', 'value', gauge.hasAttribute('value') ? String(gauge.value) : undefined);

/** @param {HTMLIFrameElement} holder */
const readFrame = (holder) =>
  live(
    holder.contentDocument?.body?.firstChild ? Fact.holdsContent : '',
    'frame',
    holder.contentWindow ? keyOfHeld(holder) : undefined,
  );

/** A map's areas can be clicked while an image that uses it is shown. @param {HTMLMapElement} map */
function readMap(map) {
  const shows = (/** @type {HTMLImageElement} */ image) =>
    image.useMap === `#${map.name}` && image.naturalWidth > 0 && image.checkVisibility();
  return live(map.textContent?.trim() || [...document.images].some(shows) ? '' : Fact.unrendered);
}

/** An element that the page has defined may have been given a role by script. @param {Element} element */
const readCustom = (element) => live(element.matches(':defined') ? Fact.custom + disabled(element) : '');

/** An icon takes its title from the symbol that it shows. @param {SVGUseElement} use */
function readUse(use) {
  const symbol = scopeOf(use).getElementById(use.href.baseVal.slice(1));
  return live('', 'title', symbol?.querySelector(':scope > title')?.textContent ?? undefined);
}

/** @type {Record<string, (element: any) => Live>} */
const HTML_READERS = Object.assign(Object.create(null), {
  input: readInput,
  textarea: readTextArea,
  select: (/** @type {HTMLSelectElement} */ select) => live(usability(select)),
  option: (/** @type {HTMLOptionElement} */ option) =>
    live(disabled(option) + (option.selected ? Fact.checked : ''), 'value', option.value),
  button: (/** @type {HTMLButtonElement} */ button) =>
    live(disabled(button), 'expanded', button.popoverTargetElement?.matches(':popover-open').toString()),
  label: (/** @type {HTMLLabelElement} */ { control }) => live('', 'control', control ? `${idOf(control)}` : undefined),
  dialog: (/** @type {Element} */ dialog) => live(dialog.matches(':modal') ? Fact.modal : ''),
  body: () => live(document.designMode === 'on' ? Fact.editable : ''),
  progress: readGauge,
  meter: readGauge,
  map: readMap,
  iframe: readFrame,
  frame: readFrame,
  object: readFrame,
});

/**
 * How to read the element's live state, if it has any.
 * @type {(element: Element, tag: string, attributes: string) => ((element: Element) => Live) | undefined}
 */
export function liveReaderOf(element, tag, attributes) {
  /** @type {((element: any) => Live) | undefined} */
  let read;
  const asHtml = tag.includes('-') ? readCustom : HTML_READERS[tag];
  if (asHtml && element instanceof HTMLElement) read = asHtml;
  else if (tag === 'use' && element instanceof SVGUseElement) read = readUse;
  if (!HAS_RELATION.test(attributes)) return read;
  return () => {
    const { facts, fields } = read?.(element) ?? live('');
    return { facts, fields: fields + relationsOf(element) };
  };
}

/**
 * Of the elements with a live state, only a plain button keeps it until its styles are due.
 * @type {(element: Element, tag: string, attributes: string) => boolean}
 */
export const changesUnseen = (element, tag, attributes) =>
  tag !== 'button' || element.hasAttribute('popovertarget') || HAS_RELATION.test(attributes);

/** @param {Element} element */
const scopeOf = (element) => /** @type {Document | ShadowRoot} */ (builtIn(element, 'getRootNode').call(element));

/** Relations are resolved here, where the scope of each id is known. @param {Element} element */
function relationsOf(element) {
  let fields = '';
  for (const [name, property] of RELATIONS) {
    const ids = builtIn(element, 'getAttribute').call(element, name);
    if (ids === null) continue;
    /** @type {Element[]} */
    const targets = ids
      ? ids.split(/\s+/).flatMap((id) => scopeOf(element).getElementById(id) ?? [])
      : (Reflect.get(element, property) ?? []);
    fields += attribute(`.${name}`, targets.map(idOf).join(' '));
  }
  return fields;
}
