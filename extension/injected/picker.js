// Runs in the page's own world for the length of one upload. No extension can answer `showOpenFilePicker`, so a file
// input stands in for it, which gets the files as any other does.

(() => {
  const own = Object.getOwnPropertyDescriptor(window, 'showOpenFilePicker');
  if (!own) return;

  /** @param {File} file */
  function handleOf(file) {
    const refuse = () => Promise.reject(new DOMException('The file can only be read.', 'NotAllowedError'));
    /** @type {(options?: { mode?: string }) => Promise<string>} */
    const permission = async (options) => (options?.mode === 'readwrite' ? 'denied' : 'granted');
    const handle = {
      kind: 'file',
      name: file.name,
      getFile: async () => file,
      isSameEntry: async (/** @type {unknown} */ other) => other === handle,
      queryPermission: permission,
      requestPermission: permission,
      createWritable: refuse,
    };
    return Object.setPrototypeOf(handle, FileSystemFileHandle.prototype);
  }

  /** @param {{ multiple?: boolean, excludeAcceptAllOption?: boolean, types?: { accept?: object }[] }} [options] */
  function showOpenFilePicker({ multiple = false, excludeAcceptAllOption, types = [] } = {}) {
    const kinds = excludeAcceptAllOption ? types.flatMap(({ accept }) => Object.entries(accept ?? {})).flat(2) : [];
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple, accept: kinds.join() });
    return new Promise((resolve, reject) => {
      input.onchange = () => resolve([...(input.files ?? [])].map(handleOf));
      const abort = () => reject(new DOMException('The user aborted a request.', 'AbortError'));
      addEventListener('domshell-timers-end', abort, { once: true });
      input.click();
    });
  }

  const restore = () => Object.defineProperty(window, 'showOpenFilePicker', own);
  addEventListener('domshell-timers-end', restore, { once: true });
  Object.assign(window, { showOpenFilePicker });
})();
