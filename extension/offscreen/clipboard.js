// The system's clipboard. `navigator.clipboard` needs the focus, which this document never has.

/**
 * Has the browser copy or paste, with `use` in place of what it would do.
 * @template T
 * @param {'copy' | 'paste'} command
 * @param {(data: DataTransfer) => T} use
 * @returns {T}
 */
function exchange(command, use) {
  const field = document.body.appendChild(document.createElement('textarea'));
  /** @type {T[]} */
  const outcomes = [];
  field.addEventListener(command, (event) => {
    event.preventDefault();
    if (event.clipboardData) outcomes.push(use(event.clipboardData));
  });
  field.focus();
  document.execCommand(command);
  field.remove();
  if (outcomes.length === 0) throw new Error('the browser keeps domshell from the clipboard; reload its extension');
  return outcomes[0];
}

/** Null if it holds something that has no text, such as a picture. */
export const readClipboard = async () =>
  exchange('paste', (data) =>
    data.types.length === 0 || data.types.includes('text/plain') ? data.getData('text/plain') : null,
  );

/** @param {{ text: string }} input */
export async function writeClipboard({ text }) {
  exchange('copy', (data) => data.setData('text/plain', text));
  return null;
}
