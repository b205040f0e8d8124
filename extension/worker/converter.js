// Runs the converter of documents, a wasm module that the worker loads only once it is needed.

import * as converter from 'wasm/converter';

/** @type {Promise<unknown> | undefined} */
let loading;

/**
 * @param {string} name One of the functions in src/converter.
 * @param {unknown[]} args
 * @returns {Promise<string>}
 */
export async function convert(name, args) {
  await (loading ??= converter.default({ module_or_path: 'converter.wasm' }).catch((error) => {
    loading = undefined;
    throw new Error(`the converter did not load (${error.message})`);
  }));
  try {
    return Reflect.get(converter, name)(...args);
  } catch (error) {
    // A refusal is a string.
    throw error instanceof Error ? new Error(`the converter crashed on it (${error.message})`) : error;
  } finally {
    // An instance keeps all the memory that it has ever used, and is unusable after a trap.
    converter.__wbg_reset_state();
  }
}
