/**
 * Runs in the page's own world, on the value that a script gave. The engine sends this function's source alone.
 * @param {unknown} result
 * @param {boolean} isGlimpse Only the start is wanted, and the rest is cut off.
 */
export function toJson(result, isGlimpse) {
  const MAX_DEPTH = 64;
  const MAX_VALUES = isGlimpse ? 200 : 3_000_000;
  const giveUpAt = Date.now() + 5000;
  /** The objects that are being copied, and those that were found to lead in a circle. */
  const circling = new Set();
  let [values, cuts, depth] = [0, 0, 0];

  /** @type {(mark: string) => string} */
  const cut = (mark) => (cuts++, mark);
  /** @type {(value: any) => unknown} */
  const plain = (value) => {
    if (typeof value === 'string') return value.toWellFormed();
    if (['bigint', 'symbol', 'function'].includes(typeof value) || value instanceof Error) return plain(String(value));
    if (typeof value !== 'object' || value === null) return value;
    if (value === value.window) return '[window]';
    if (value instanceof Element) return `<${value.localName}${value.id ? `#${value.id}` : ''}>`;
    if (value instanceof Node) return value.nodeValue ?? value.nodeName;
    if (circling.has(value)) return cut('[circular]');
    if (depth >= MAX_DEPTH) return cut('[too deep]');
    const cutsBefore = cuts;
    circling.add(value);
    depth++;
    const copy = copyOf(value);
    depth--;
    // One with a circle in it is copied once, or a web of them would be walked along each of its countless paths.
    if (cuts === cutsBefore) circling.delete(value);
    return copy;
  };
  /** @type {<T>(items: Iterable<any>, copy: (item: any) => T) => T[]} */
  const copyEach = (items, copy) => {
    const copies = [];
    for (const item of items) {
      if (++values > MAX_VALUES || (values % 1000 === 0 && Date.now() > giveUpAt)) {
        if (isGlimpse) break;
        throw new RangeError('the result is too large to print; return only the part that you need');
      }
      copies.push(copy(item));
    }
    return copies;
  };
  /** @type {(value: any) => unknown} */
  const copyOf = (value) => {
    if (!Array.isArray(value) && typeof value.toJSON === 'function') return plain(value.toJSON());
    if (!(value instanceof Map) && Symbol.iterator in value) return copyEach(value, plain);
    const entries = value instanceof Map ? value : Object.entries(value);
    return Object.fromEntries(copyEach(entries, ([key, inner]) => [plain(key), plain(inner)]));
  };
  return plain(result);
}
