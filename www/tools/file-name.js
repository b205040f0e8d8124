const MOST_LETTERS = 50;
/** Chrome refuses to download under the names of Windows's devices. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

/**
 * A name for a download, of nothing but the letters and digits in `words`.
 * @param {string} words
 * @param {string} ending Such as `csv`.
 */
export function fileName(words, ending) {
  const parts = words.normalize().match(/[\p{L}\p{N}](?:(?!\p{DI})[\p{L}\p{M}\p{N}_])*/gu) ?? [];
  const stem = [...parts.join('-')].slice(0, MOST_LETTERS).join('').replace(/-$/, '') || 'untitled';
  return `${stem}${DEVICE.test(stem) ? '-1' : ''}.${ending}`;
}
