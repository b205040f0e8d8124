// The wasm engine's life in the worker: its start, and a fresh start after a trap.

import init, { __wbg_reset_state as replaceInstance, startEngine } from 'wasm/engine';
import { convert } from './converter.js';
import * as chromeGlue from './glue.js';

/** @typedef {(use: (engine: import('wasm/engine').WorkerEngine) => void) => void} EngineUser */

const glue = { ...chromeGlue, convert };
let ready = init({ module_or_path: 'engine.wasm' }).then(() => startEngine(glue, chrome.runtime.id));
/** @type {Set<(refusal: string) => void>} */
const leases = new Set();

/**
 * Uses run in the order in which they were asked for.
 * @type {EngineUser}
 */
export function whenReady(use) {
  const current = ready;
  void current.then((engine) => current === ready && use(engine));
}

/**
 * For a port whose objects live in the engine. After a trap they are gone, so `use` does nothing.
 * @param {(refusal: string) => void} onTrap gets the message to send to the port's clients
 * @returns {{ use: EngineUser, end: () => void }}
 */
export function leaseEngine(onTrap) {
  const leased = ready;
  leases.add(onTrap);
  return { use: (use) => void (leased === ready && whenReady(use)), end: () => leases.delete(onTrap) };
}

/** A trap unwinds nothing, so the instance is unusable. Lanes come back from storage; calls are never run again. */
export function restartAfterTraps() {
  /** @param {unknown} error */
  const restart = (error) => {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) return;
    replaceInstance();
    ready = startEngine(glue, chrome.runtime.id);
    const reason =
      `the engine crashed (${error.message}) and has started again. ` +
      'The command may or may not have taken effect and was not repeated; look before you try again';
    for (const onTrap of leases) onTrap(JSON.stringify({ type: 'refused', reason }));
  };
  addEventListener('error', (event) => restart(event.error));
  addEventListener('unhandledrejection', (event) => restart(event.reason));
}
