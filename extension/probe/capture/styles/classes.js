// Most of a site's rules need a class that the page at hand never uses.

const MAX_VALUES = 20_000;

/** The classes that a document's elements have had, in lower case, as quirks mode compares them. */
export class Classes {
  /** @type {Set<string>} */
  #names = new Set();
  /** Whole values, most of which repeat. @type {Set<string>} */
  #values = new Set();

  /** It only grows. */
  get size() {
    return this.#names.size;
  }

  /** @param {string} value of a `class` attribute */
  note(value) {
    if (this.#values.has(value)) return;
    if (this.#values.size > MAX_VALUES) this.#values.clear();
    this.#values.add(value);
    for (const name of classesIn(value)) this.#names.add(name);
  }

  /** @param {string} name */
  has(name) {
    return this.#names.has(name);
  }
}

/** @param {string | null} value */
export const classesIn = (value) => value?.toLowerCase().match(/[^ \t\n\f\r]+/g) ?? [];
