// Hands files to a file input or a drop zone. They are built from bytes, which needs no access to the disk.

import { idOf } from '../capture/ids.js';
import { announceChange, controlOf, elementAt, elementOf, isDisabled, lineage } from './elements.js';

/** @type {HTMLInputElement | undefined} */
let chooser;

/** @type {Probe.Method<'fileInputFor'>} */
export function fileInputFor({ id }) {
  const input = controlOf(elementOf(id), 'input[type=file]');
  return input ? idOf(input) : null;
}

/**
 * The input behind a button need not be in the document, so the debugger passes it over in an event.
 * @type {Probe.Method<'awaitChooser'>}
 */
export function awaitChooser() {
  chooser = undefined;
  const take = (/** @type {Event} */ event) => {
    if (event instanceof FocusEvent && event.relatedTarget instanceof HTMLInputElement) chooser = event.relatedTarget;
  };
  addEventListener('domshell-chooser', take, { once: true });
}

/**
 * With no `id`, the files go to the input whose chooser has just opened.
 * @type {Probe.Method<'giveFiles'>}
 */
export function giveFiles({ id, files }) {
  const input = /** @type {HTMLInputElement | undefined} */ (id ? elementOf(id) : chooser);
  if (!input) throw new Error('opened a file chooser in another frame; name the file input itself');
  if (isDisabled(input)) throw new Error('is disabled');
  if (files.length > 1 && !input.multiple) throw new Error('takes one file only');
  const kinds = input.accept
    .toLowerCase()
    .split(',')
    .map((kind) => kind.trim())
    .filter(Boolean);
  for (const { name, mimeType: type } of files) {
    const fits = (/** @type {string} */ kind) =>
      kind.startsWith('.')
        ? name.toLowerCase().endsWith(kind)
        : !type || kind === '*/*' || type.startsWith(kind.replace('*', ''));
    if (kinds.length > 0 && !kinds.some(fits)) throw new Error(`takes only ${kinds.join(', ')}, not ${name}`);
  }
  input.files = transferOf(files).files;
  announceChange(input);
}

/** @type {Probe.Method<'dropFiles'>} */
export function dropFiles({ id, files }) {
  const zone = elementOf(id);
  const { x, y, width, height } = zone.getBoundingClientRect();
  const middle = { x: x + width / 2, y: y + height / 2 };
  const hit = elementAt(middle);
  const target = hit && zone.contains(hit) ? hit : zone;
  const dataTransfer = transferOf(files);
  const init = { dataTransfer, clientX: middle.x, clientY: middle.y, bubbles: true, cancelable: true, composed: true };
  const isTaken = (/** @type {string} */ type) => !target.dispatchEvent(new DragEvent(type, init));
  isTaken('dragenter');
  if (!isTaken('dragover')) {
    isTaken('dragleave');
    return 'refused';
  }
  let wasTakenNearby = false;
  const note = (/** @type {Event} */ event) => (wasTakenNearby = event.defaultPrevented);
  // What is further out may be the whole application.
  const outermost = lineage(zone).slice(0, -3).slice(0, 3).at(-1) ?? zone;
  outermost.addEventListener('drop', note);
  const wasTaken = isTaken('drop');
  outermost.removeEventListener('drop', note);
  if (!wasTaken) return 'refused';
  return wasTakenNearby ? 'taken' : 'takenByPage';
}

/** @param {Probe.GivenFile[]} files */
function transferOf(files) {
  const transfer = new DataTransfer();
  for (const { name, mimeType: type, base64 } of files) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    transfer.items.add(new File([bytes], name, { type }));
  }
  return transfer;
}
