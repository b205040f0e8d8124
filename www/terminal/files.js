import { toBase64 } from '../../extension/base64.js';
import { byId } from '../shared/dom.js';

/**
 * @typedef {{ type: 'read_stdin' }
 *   | { type: 'read_file' | 'read_download' | 'check_writable' | 'describe_file' | 'list_folder', path: string }
 *   | { type: 'write_file' | 'append_file', path: string, data: string }
 *   | { type: 'write_temporary_file', name: string, data: string }} Ask
 */

const dialog = byId('file-request', HTMLDialogElement);

/**
 * Does what the engine asks of a client, as far as a browser page can.
 * @param {Ask} ask
 * @returns {Promise<string | { is_folder: boolean }>}
 */
export async function serve(ask) {
  switch (ask.type) {
    case 'read_stdin':
      throw new Error('the panel has no standard input; pipe the text in, or use a here-document');
    case 'read_file':
      return toBase64(await pickFile(ask.path));
    case 'read_download':
      return toBase64(await readDownload(ask.path));
    case 'check_writable':
      return ask.path;
    case 'describe_file':
      // Whatever the name, the chooser will find a file for it.
      return { is_folder: ask.path === '.' };
    case 'list_folder':
      throw new Error('the panel cannot list your folders; `cat ~/files/NAME` lets you choose a file');
    // A download never replaces a file, so what is added gets one of its own.
    case 'append_file':
    case 'write_file':
      return download(ask.path, ask.data);
    case 'write_temporary_file':
      return download(ask.name, ask.data);
  }
}

/** For when the command that asked is over. */
export function withdrawFileRequest() {
  dialog.close();
}

/**
 * @param {string} base64
 * @param {string} type
 */
export function toBlob(base64, type) {
  return new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], { type });
}

/**
 * An extension reads files only with "Allow access to file URLs". Without that, the user points the file out.
 * @param {string} path
 */
async function readDownload(path) {
  if (!(await chrome.extension.isAllowedFileSchemeAccess())) return pickFile(path);
  const address = new URL('file:///');
  address.pathname = path.replaceAll('%', '%25');
  return (await fetch(address)).blob();
}

/**
 * A picker opens only on a click or key press, so a dialog comes first.
 * @param {string} path
 * @returns {Promise<File>}
 */
function pickFile(path) {
  const input = byId('file-request-input', HTMLInputElement);
  input.value = '';
  input.onchange = () => dialog.close();
  byId('file-request-path').textContent = path;
  byId('file-request-choose').onclick = () => input.click();
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.onclose = () => (input.files?.[0] ? resolve(input.files[0]) : reject(new Error('no file was chosen')));
  });
}

/**
 * Saves under the last part of `path` in the downloads folder, and gives the full path once the file is there.
 * @param {string} path
 * @param {string} base64
 */
async function download(path, base64) {
  const url = URL.createObjectURL(toBlob(base64, 'application/octet-stream'));
  try {
    const id = await chrome.downloads.download({ url, filename: path.split(/[\\/]/).at(-1) });
    for (;;) {
      const [item] = await chrome.downloads.search({ id });
      if (item?.state === 'complete') return item.filename;
      if (item?.state !== 'in_progress') throw new Error(`the download stopped (${item?.error ?? 'removed'})`);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  } finally {
    URL.revokeObjectURL(url);
  }
}
