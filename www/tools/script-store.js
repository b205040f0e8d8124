// The engine's `script` command, as the views use it.

/** @import { Commands } from '../terminal/commands.js' */
/**
 * @typedef {object} Script As `script list --json` gives it.
 * @property {string} name
 * @property {string | null} description
 * @property {{ name: string, default: string | null, secret: boolean }[]} parameters
 * @property {{ line: number, field: string, value: string }[]} values The typed values that could become parameters.
 */

/**
 * @param {Commands} commands
 * @returns {Promise<Script[]>}
 */
export async function listScripts(commands) {
  return JSON.parse(await commands.query('script', 'list', '--json')).scripts;
}

/**
 * The words of a `script` command, none of which is taken for a flag.
 * @template {string | { secret: string }} Word
 * @param {string} action
 * @param {Word[]} words
 */
export function scriptWords(action, ...words) {
  const hasDash = words.some((word) => (typeof word === 'string' ? word : word.secret).startsWith('-'));
  return ['script', action, ...(hasDash ? ['--'] : []), ...words];
}
