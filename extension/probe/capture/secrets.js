/** @type {WeakSet<Element>} */
const seenAsSecret = new WeakSet();

const SECRET_PURPOSE = /password|one-time-code|cc-number|cc-csc/i;
/** The last word of a name, an id or a caption says what a field is: a "password hint" is no password. */
const PASSWORD = String.raw`pass ?(word|wd|code|phrase|wort)|kennwort|mot de passe|contraseña|wachtwoord|lösenord|hasło`;
const SHORT_WORDS = 'pwd|pw|otp|totp|cvv|cvc|senha|пароль';
const CARD_OR_CODE = '(card|cc) ?(number|num|no)|(security|verification|one time) ?code';
const SECRET_WORDS = new RegExp(
  `(^(user )?pass|^pin|${PASSWORD}|密码|パスワード|비밀번호|(^| )(${SHORT_WORDS}|${CARD_OR_CODE}))` +
    '( (again|confirm|confirmation|repeat|input|field|text|required))*$',
);
/** As in "Search for a password" or "Email to reset your password". */
const OTHER_PURPOSE = /(^| )(search|filter|e ?mail|why|how|what|library|loyalty|member(ship)?)( |$)/;

/**
 * Whether the element's value must stay in the page: a hidden field, a card's number or code, a one-time code, or a
 * password, even one that is now revealed.
 * @param {Element} element
 */
export function isSecret(element) {
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return false;
  if (element.type === 'hidden' || seenAsSecret.has(element)) return true;
  const purpose = element.getAttribute('autocomplete') ?? '';
  // A combobox may call itself a new password, only to keep the browser's own suggestions away.
  const shunsSuggestions = element.role === 'combobox' && purpose === 'new-password';
  const isOne =
    element.type === 'password' ||
    (SECRET_PURPOSE.test(purpose) && !shunsSuggestions) ||
    /disc|circle|square/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security')) ||
    (['text', 'tel', 'number'].includes(element.type) && isCalledSecret(element));
  if (isOne) seenAsSecret.add(element);
  return isOne;
}

/** Whether a secret field takes a code that is good only once. @param {HTMLInputElement | Element} field */
export function isOneTimeCode(field) {
  const names = ['autocomplete', 'name', 'id', 'aria-label', 'placeholder'].map((name) => field.getAttribute(name));
  const labels = field instanceof HTMLInputElement ? [...(field.labels ?? [])].map((label) => label.textContent) : [];
  return /one.?time|otp\b|verification.?code/i.test([...names, ...labels].join(' '));
}

/** A password that was revealed before the first look is a plain field, but for its words. @param {Element} field */
function isCalledSecret(field) {
  const names = ['name', 'id', 'aria-label', 'placeholder'].map((name) => field.getAttribute(name));
  const root = /** @type {Document | ShadowRoot} */ (field.getRootNode());
  const labelIds = field.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
  const captions = labelIds.map((id) => root.getElementById?.(id)?.textContent);
  return [...names, ...captions].some(saysSecret) || secretByCaption(root).has(field);
}

/** Every field is asked about at each read, with the same words as before. @type {Map<string, boolean>} */
const verdicts = new Map();
const MOST_VERDICTS = 50_000;

/** @param {string | null | undefined} words */
function saysSecret(words) {
  if (!words || words.length > 80) return false;
  const known = verdicts.get(words);
  if (known !== undefined) return known;
  const spaced = words.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/\(.*\)|\P{L}+/gu, ' ');
  const plain = spaced.toLowerCase().replace(/ +/g, ' ').trim();
  const verdict = SECRET_WORDS.test(plain) && !OTHER_PURPOSE.test(plain);
  if (verdicts.size >= MOST_VERDICTS) verdicts.clear();
  verdicts.set(words, verdict);
  return verdict;
}

/** @type {Map<ParentNode, Set<Element | null>>} */
const captioned = new Map();

/**
 * The fields that a label, or a "Hide password" button beside them, calls secret. Asking each field for its labels
 * would walk the page once for each, so this is worked out once for the code that runs now.
 * @param {ParentNode} root
 */
function secretByCaption(root) {
  let fields = captioned.get(root);
  if (fields) return fields;
  if (captioned.size === 0) queueMicrotask(() => captioned.clear());
  captioned.set(root, (fields = new Set()));
  for (const label of root.querySelectorAll('label')) {
    // A label may also hold a hint or a button.
    const ownText = () => [...label.childNodes].map((part) => (part instanceof Text ? part.data : '')).join(' ');
    if (saysSecret(label.textContent) || (label.firstElementChild && saysSecret(ownText()))) fields.add(label.control);
  }
  for (const toggle of root.querySelectorAll('[aria-label*="password" i], [title*="password" i]')) {
    if (!/^(hide|show|toggle) /i.test(toggle.ariaLabel ?? toggle.getAttribute('title') ?? '')) continue;
    const around = [toggle.parentElement, toggle.parentElement?.parentElement];
    const inputs = around.map((outer) => outer?.querySelectorAll('input')).find((found) => found?.length);
    if (inputs?.length === 1) fields.add(inputs[0]);
  }
  return fields;
}
