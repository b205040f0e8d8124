// HTML and attributes, without the values of passwords and hidden fields.

import { elementOf } from '../act/elements.js';
import { isSecret } from '../capture/secrets.js';

const WITHHELD = '…';
/** All that a secret field shows of itself, since pages copy its value into attributes of their own. */
const HARMLESS = new Set(
  `type name id class placeholder autocomplete required disabled readonly form style title tabindex minlength maxlength
  pattern aria-label aria-labelledby aria-describedby aria-invalid aria-required data-testid`.split(/\s+/),
);
const { getAttribute, querySelectorAll } = Element.prototype;

/** Whether text is unparsed HTML with a field in it, as `srcdoc` and `noscript` hold. @param {string} text */
const hasField = (text) => /<input/i.test(text);

/** @type {(element: Element, name: string, value: string) => boolean} */
function isWithheld(element, name, value) {
  return isSecret(element) ? !HARMLESS.has(name) : name === 'srcdoc' && hasField(value);
}

/** @type {Probe.Method<'attributeOf'>} */
export function attributeOf({ id, name }) {
  const element = elementOf(id);
  const value = getAttribute.call(element, name);
  if (isWithheld(element, name.toLowerCase(), value ?? '')) {
    throw new Error(
      `${name} may hold a password or a hidden value; \`get value\` with --allow-sensitive reads a field`,
    );
  }
  return value;
}

/** @type {Probe.Method<'attributeOfEach'>} */
export const attributeOfEach = ({ ids, name }) => ids.map((id) => attributeOf({ id, name }));

/** @type {Probe.Method<'htmlOf'>} */
export function htmlOf({ id, outer, limit }) {
  const element = elementOf(id);
  // In a document with no window, a copy loads nothing and runs none of the page's code.
  const inert = document.implementation.createHTMLDocument();
  const holder = inert.createElement('div');
  const copy = holder.appendChild(inert.importNode(element, true));
  /** @type {[Element | DocumentFragment, Element | DocumentFragment][]} */
  const pairs = [[element, copy]];
  for (const [original, copied] of pairs) {
    const copies = risky(copied);
    risky(original).forEach((from, index) => {
      const to = copies[index];
      if (from instanceof HTMLTemplateElement && to instanceof HTMLTemplateElement)
        pairs.push([from.content, to.content]);
      if (from.localName === 'noscript' && hasField(from.textContent)) to.textContent = WITHHELD;
      if (from instanceof HTMLTextAreaElement && isSecret(from)) to.textContent = WITHHELD;
      for (const { name, value } of from.attributes) if (isWithheld(from, name, value)) to.setAttribute(name, WITHHELD);
    });
  }
  return (outer ? holder.innerHTML : Reflect.get(Element.prototype, 'innerHTML', copy)).slice(0, limit ?? undefined);
}

/** @type {Probe.Method<'noscriptHtml'>} */
export function noscriptHtml({ limit }) {
  const html = [...document.querySelectorAll('body noscript')].map((part) => part.textContent).join('');
  return html.slice(0, limit).replace(/<input\b[^>]*>/gi, '');
}

/** The elements at or below `root` that can hold a secret. @param {Element | DocumentFragment} root */
function risky(root) {
  const selector = 'input, textarea, iframe, template, noscript';
  if (!(root instanceof Element)) return [...root.querySelectorAll(selector)];
  return [...(Element.prototype.matches.call(root, selector) ? [root] : []), ...querySelectorAll.call(root, selector)];
}
