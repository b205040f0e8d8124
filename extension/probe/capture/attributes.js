import { attribute } from './format.js';

/** With `aria-*`, the attributes that roles, labels and views are made from. `value` is read live instead. */
const KEPT = new Set(
  `action alt class colspan contenteditable controls datetime download headers hidden href id inert label lang max method min
  multiple name open placeholder popover readonly rel required reversed role rowspan rules scope size src start summary
  tabindex target title type xlink:href data-action data-bs-title data-checked data-color data-icon data-lucide data-original-title data-state
  data-src data-testid data-tip data-tippy-content data-title data-tooltip data-tooltip-content data-value`.split(
    /\s+/,
  ),
);

const CLICK_HANDLERS = new Set(['onclick', 'onmousedown', 'onmouseup', 'onpointerdown', 'onpointerup']);
const DATA_URL_SHOWN = 64;
const { getAttribute, getAttributeNames } = Element.prototype;

/**
 * The element's attributes in the wire format.
 * @param {Element} element
 * @param {import('./styles/classes.js').Classes} classes learns its classes
 */
export function attributesOf(element, classes) {
  let fields = '';
  for (const name of getAttributeNames.call(element)) {
    if (CLICK_HANDLERS.has(name)) fields += attribute('onclick', '');
    if (!KEPT.has(name) && !name.startsWith('aria-')) continue;
    const value = getAttribute.call(element, name) ?? '';
    if (name === 'class') classes.note(value);
    const isData = (name === 'src' || name === 'data-src') && value.startsWith('data:');
    fields += attribute(name === 'xlink:href' ? 'href' : name, isData ? `${value.slice(0, DATA_URL_SHOWN)}…` : value);
  }
  return fields;
}
