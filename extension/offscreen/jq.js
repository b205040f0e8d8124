// Runs each jq program in a worker that can be ended, since a program may never return.

const MAX_WORKERS = 8;
/** A worker keeps all the memory that it has ever used, so the spare one is not kept for long. */
const SPARE_LIFE_MS = 30_000;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {{ worker: Worker, expiry: ReturnType<typeof setTimeout> } | undefined} */
let spare;
let busy = 0;

/**
 * @param {unknown} job
 * @param {AbortSignal} signal
 */
export async function runJq(job, signal) {
  const module = await (compiled ??= WebAssembly.compileStreaming(fetch('/jq.wasm')));
  signal.throwIfAborted();
  if (busy >= MAX_WORKERS) throw new Error(`${MAX_WORKERS} programs are running already; try again when they end`);
  const worker = takeSpare() ?? new Worker('jq-worker.js', { type: 'module' });
  busy++;
  try {
    const report = await new Promise((resolve, reject) => {
      const crash = () =>
        reject(new Error('the program ran out of stack or memory; does it recurse or grow for ever?'));
      signal.onabort = () => reject(signal.reason);
      worker.onerror = crash;
      worker.onmessage = ({ data }) => (data ? resolve(data) : crash());
      worker.postMessage({ module, job });
    });
    takeSpare()?.terminate();
    spare = { worker, expiry: setTimeout(() => takeSpare()?.terminate(), SPARE_LIFE_MS) };
    return report;
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    busy--;
  }
}

function takeSpare() {
  const worker = spare?.worker;
  clearTimeout(spare?.expiry);
  spare = undefined;
  return worker;
}
