// Takes apart a selector as Chrome writes it. Each part keeps its own text, so that parts can be joined into new ones.

/**
 * @typedef {object} Part one simple selector
 * @property {string} text all of it, with its arguments
 * @property {string} name its text before any arguments, such as `.open` or `:not`
 * @property {Complex[]} args
 */

/** @typedef {{ combinator: string, parts: Part[] }} Compound `combinator` stands before it, and is empty at the start */
/** @typedef {Compound[]} Complex */

const STRING = String.raw`"(?:\\.|[^"\\])*"`;
const NAME = String.raw`(?:\\[\da-f]{1,6} ?|\\.|[\w-]|[^\0-\x7f])+`;
const TOKEN = new RegExp(
  String.raw`\s*[>+~,]\s*|\s+|${STRING}|\[(?:${STRING}|\\.|[^\]])*\]|(?:::?|[.#])?${NAME}\(?|.`,
  'gis',
);
const PARENT = new RegExp(String.raw`${STRING}|\\.|&`, 'gs');

/** @param {string} selectors */
export function parse(selectors) {
  const tokens = selectors.match(TOKEN) ?? [];
  let at = 0;
  /** Reads up to the bracket that ends a list. @returns {Complex[]} */
  const list = () => {
    /** @type {Compound} */
    let compound = { combinator: '', parts: [] };
    let complex = [compound];
    const all = [complex];
    for (let token; (token = tokens[at++]) !== undefined && token !== ')';) {
      const sign = token.trim();
      if (sign === ',') {
        all.push((complex = [(compound = { combinator: '', parts: [] })]));
      } else if (sign.length < 2 && '>+~'.includes(sign)) {
        complex.push((compound = { combinator: sign || ' ', parts: [] }));
      } else if (token.endsWith('(') && token[0] === ':') {
        const start = at - 1;
        const args = list();
        compound.parts.push({ text: tokens.slice(start, at).join(''), name: token.slice(0, -1), args });
      } else {
        compound.parts.push({ text: token, name: token, args: [] });
      }
    }
    return all;
  };
  return list();
}

/**
 * A nested rule's selector on its own.
 * @type {(selector: string, parent: string) => string}
 */
export const unnested = (selector, parent) =>
  selector.replace(PARENT, (token) => (token === '&' ? `:is(${parent})` : token));

/** @param {string} text a name or a string's contents, with escapes */
export const unescaped = (text) =>
  text.replace(/\\(?:([\da-f]{1,6}) ?|(.))/gis, (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16)));

/** @param {Part} part */
export const classOf = ({ name }) => (name[0] === '.' ? unescaped(name.slice(1)).toLowerCase() : undefined);

/** @param {Compound | undefined} compound */
export const followsSibling = (compound) => compound?.combinator === '+' || compound?.combinator === '~';

/**
 * The classes that an element or those around it must have, if it is to match.
 * @param {Complex} complex
 */
export const classesNeeded = (complex) =>
  complex.flatMap(({ parts }, at) => (followsSibling(complex[at + 1]) ? [] : parts.flatMap((it) => classOf(it) ?? [])));
