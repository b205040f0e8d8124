// Fills a sign-in form. Real keys go to whichever frame has the focus when they arrive, so a password is put in from
// here, in the same turn as the check of this frame's origin.

import { documentId, nodeOf } from '../capture/ids.js';
import { isSecret } from '../capture/secrets.js';
import { select } from '../document.js';

/** @typedef {Probe.Selectors} Selectors */

const BUTTONS = 'button, input[type=submit], input[type=image], input[type=button], [role=button]';
const GOES_ON = /^\s*(sign ?in|log ?in|log ?on|continue|next|submit)\s*$/i;

/** @param {string} selector */
function visible(selector) {
  const elements = /** @type {HTMLElement[]} */ (select({ selector }).map(nodeOf));
  return elements.filter(
    (element) =>
      element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
      element.offsetWidth > 1 &&
      element.getBoundingClientRect().right > 0,
  );
}

/** @param {string} selector */
const inputs = (selector) => visible(selector).filter((element) => element instanceof HTMLInputElement);

/** @param {Selectors} selectors */
function passwordField({ passwordSelector }) {
  // In any other kind of field the password could be read back.
  const fields = inputs(passwordSelector ?? 'input').filter((field) => field.type === 'password');
  if (passwordSelector) return fields.at(0);
  // A form for a new account asks twice, or says so.
  return (
    fields.find(
      (field) =>
        !field.autocomplete.includes('new-password') &&
        !fields.some((other) => other !== field && field.form && other.form === field.form),
    ) ?? (fields.length === 1 ? fields[0] : undefined)
  );
}

/**
 * @param {Selectors} selectors
 * @param {HTMLInputElement} [password]
 */
function usernameField({ usernameSelector }, password) {
  if (usernameSelector) return inputs(usernameSelector).at(0);
  const fields = inputs('input:read-write').filter((field) => ['text', 'email', 'tel'].includes(field.type));
  const isDeclared = (/** @type {HTMLInputElement} */ field) => field.autocomplete.includes('username');
  // Alone, a field might be a search box or a newsletter's.
  if (!password) return fields.find((field) => isDeclared(field) || (field.form && labelledButton(field)));
  const inputsBefore = inputs('input');
  inputsBefore.length = inputsBefore.indexOf(password);
  const near = fields.filter((field) => field.form === password.form && inputsBefore.includes(field));
  return near.find(isDeclared) ?? near.at(-1);
}

/** @param {HTMLInputElement} field */
function buttonsFor(field) {
  const buttons = /** @type {HTMLButtonElement[]} */ (visible(BUTTONS));
  return buttons.filter((button) => !field.form || button.form === field.form || field.form.contains(button));
}

/** @param {HTMLInputElement} field */
function labelledButton(field) {
  return buttonsFor(field).findLast((button) => GOES_ON.test(button.innerText || button.value));
}

/**
 * @param {HTMLInputElement} field
 * @param {string} text
 */
function put(field, text) {
  field.focus();
  field.select();
  if (/** @type {Document} */ (field.getRootNode()).activeElement === field) {
    document.execCommand('insertText', false, text);
  }
  if (field.value !== text) throw new Error(`the ${field.type} field did not take the saved value; nothing was sent`);
}

/**
 * @param {HTMLInputElement} field
 * @param {string | null} [selector]
 */
function submit(field, selector) {
  const usual = () =>
    labelledButton(field) ?? buttonsFor(field).find((button) => button.form && button.type === 'submit');
  const button = selector ? visible(selector).at(0) : usual();
  if (button?.matches(':disabled')) throw new Error('the button that sends the form is disabled; look at the page');
  if (button) button.click();
  else if (field.form && !selector) HTMLFormElement.prototype.requestSubmit.call(field.form);
  else throw new Error('found no button that sends the form; name it with --submit-selector');
}

/**
 * Stops a form that would put the password into the address, which every client can read.
 * @param {HTMLInputElement} password
 * @param {() => void} send
 */
function withoutShowing(password, send) {
  let isStopped = false;
  const stop = (/** @type {Event} */ event) => {
    const button = /** @type {SubmitEvent} */ (event).submitter;
    const method = button?.getAttribute('formmethod') ?? password.form?.getAttribute('method') ?? 'get';
    isStopped = !event.defaultPrevented && password.name !== '' && !/^(post|dialog)$/i.test(method);
    if (isStopped) event.preventDefault();
  };
  const root = password.getRootNode() === document ? window : password.getRootNode();
  root.addEventListener('submit', stop);
  try {
    send();
  } finally {
    root.removeEventListener('submit', stop);
  }
  if (isStopped) throw new Error("this form would put the password in the page's address, so it was not sent");
}

/**
 * What this frame asks for.
 * @type {Probe.Method<'signInState'>}
 */
export function signInState({ selectors }) {
  const password = passwordField(selectors);
  const asks = password ? 'password' : usernameField(selectors) ? 'username' : 'nothing';
  return { asks, document: documentId };
}

/**
 * Fills what the frame asks for and sends it. Without `password`, that is the first of two steps.
 * @type {Probe.AsyncMethod<'submitSignIn'>}
 */
export async function submitSignIn({ origin, username, password, selectors }) {
  if (self.origin !== origin) throw new Error(`the form is not on ${origin}, so nothing was filled`);
  const secret = password ? passwordField(selectors) : undefined;
  const name = usernameField(selectors, secret);
  const last = password ? secret : name;
  if (!last) throw new Error('the form changed before it could be filled; try again');
  if (name) put(name, username);
  // The capture remembers the field from here on, even if the page reveals it.
  if (secret && password && isSecret(secret)) put(secret, password);
  // A framework enables its button a moment after the input.
  await new Promise((resolve) => setTimeout(resolve, 50));
  const { submitSelector } = selectors;
  // In the first of two steps, the named button may be one that is yet to come.
  if (secret) withoutShowing(secret, () => submit(secret, submitSelector));
  else submit(last, submitSelector && visible(submitSelector).length > 0 ? submitSelector : undefined);
}

/** @type {Probe.Method<'forgetPassword'>} */
export function forgetPassword({ selectors }) {
  const field = passwordField(selectors);
  if (field) field.value = '';
}
