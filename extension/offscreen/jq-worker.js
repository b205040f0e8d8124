// Answers each jq job with its report, or with null when the wasm has trapped.

import init, { runJq } from 'wasm/jq';

self.onmessage = async ({ data: { module, job } }) => {
  try {
    await init({ module_or_path: module });
    self.postMessage(JSON.parse(runJq(JSON.stringify(job))));
  } catch {
    self.postMessage(null);
  }
};
