// The probe: the engine's hands in a frame. It lives in an isolated world, and speaks unasked only in person/.

import * as accounts from './accounts/index.js';
import * as act from './act/index.js';
import { Gone } from './act/elements.js';
import { frameKey } from './capture/frames.js';
import { capture, closedSheets, tagsWithInternals } from './capture/index.js';
import { learnSheets } from './capture/styles/closed-sheets.js';
import * as document from './document.js';
import * as inspect from './inspect/index.js';
import * as lists from './lists/index.js';
import * as outline from './outline/index.js';
import * as page from './page/index.js';
import * as person from './person/index.js';
import * as read from './read/index.js';

const CAPTURE = { capture, closedSheets, frameKey, learnSheets, tagsWithInternals };
const ALL = {
  ...accounts,
  ...act,
  ...CAPTURE,
  ...document,
  ...inspect,
  ...lists,
  ...outline,
  ...page,
  ...person,
  ...read,
};

/**
 * Every method that src/probe declares, and no other.
 * @type {{ [N in Probe.Name]: Probe.Method<N> | Probe.AsyncMethod<N> }
 *   & Record<Exclude<keyof typeof ALL, Probe.Name>, never>}
 */
const METHODS = ALL;

/** @type {(error: unknown) => Probe.Failure} */
const failureOf = (error) =>
  error instanceof Gone ? 'gone' : { thrown: String(error instanceof Error ? error.message : error) };

/** @type {(key: string, value: unknown) => unknown} */
const wellFormed = (_, value) => (typeof value === 'string' ? value.toWellFormed() : value);

// Injected twice, as when two commands reach a new page at once, it must keep the first one's element ids.
if (typeof globalThis.domshellProbe !== 'function') {
  // The first character says what follows: a string, JSON or a failure.
  globalThis.domshellProbe = async (method, argsJson) => {
    try {
      const run = /** @type {(args: unknown) => unknown} */ (METHODS[/** @type {Probe.Name} */ (method)]);
      const answer = await run(JSON.parse(argsJson));
      return typeof answer === 'string'
        ? `s${answer.toWellFormed()}`
        : `j${JSON.stringify(answer ?? null, wellFormed)}`;
    } catch (error) {
      return `e${JSON.stringify(failureOf(error), wellFormed)}`;
    }
  };
}
