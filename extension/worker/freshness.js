// Chrome runs its cached copy of the worker for as long as the manifest's version stays the same, even after the files
// have been replaced. The bundler puts one digest here and in `worker.digest`.

const DIGEST = 'WORKER_DIGEST';

export async function reloadIfReplaced() {
  const onDisk = await (await fetch('worker.digest')).text();
  if (onDisk !== DIGEST) chrome.runtime.reload();
}
