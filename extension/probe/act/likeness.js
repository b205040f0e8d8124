// Compares a secret with the text that was typed, so that only the outcome leaves the page.

/** @param {string} text */
const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** @param {string} text */
const decimals = (text) => text.match(/\d[.,](\d{1,2})\D{0,4}$/)?.[1].length ?? 0;

/** @type {(whole: string, characters: string) => boolean} */
function hasInOrder(whole, characters) {
  let at = 0;
  return [...characters].every((character) => (at = whole.indexOf(character, at) + 1) > 0);
}

/** @type {(held: Omit<Probe.OpenText, 'isEditor'>, text: string, essentials: string) => Probe.Likeness} */
export function likenessOf({ before, now, unselected }, text, essentials) {
  const own = unselected ?? now;
  const addsLetters = letters(own).length > letters(text).length;
  return {
    isEqual: now === text,
    hasText: now.includes(text),
    isUnchanged: now === before,
    hasSameLetters: letters(now) === letters(text),
    hasEssentials: hasInOrder(own.toLowerCase(), essentials),
    hasLetters: letters(own).includes(letters(text)),
    addsLetters,
    isPadded: addsLetters && letters(own.replace(/^\+\d{1,3}\b|[.,]0+\b\D*$/g, '')) === letters(text),
    movesPoint: decimals(own) !== decimals(text),
  };
}
