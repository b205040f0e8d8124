// Reads each PDF in a worker of its own, which alone loads pdf.js, and ends it afterwards to free its memory.

/**
 * @param {{ data: string }} file in base64
 * @param {AbortSignal} signal
 */
export async function readPdf({ data }, signal) {
  const worker = new Worker('pdf-worker.js', { type: 'module' });
  try {
    return await new Promise((resolve, reject) => {
      signal.onabort = () => reject(signal.reason);
      worker.onerror = () => reject(new Error('the PDF reader crashed; `open` the file and take a `screenshot`'));
      // pdf.js posts a greeting of its own when it loads.
      worker.onmessage = ({ data: { facts } }) => facts && resolve(facts);
      worker.postMessage({ base64: data });
    });
  } finally {
    worker.terminate();
  }
}
