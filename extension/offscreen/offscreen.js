// The extension's one offscreen document. It runs tasks for src/browser/src/offscreen.rs.

import { readClipboard, writeClipboard } from './clipboard.js';
import { runJq } from './jq.js';
import { readPdf } from './pdf.js';
import { comparePictures } from './pictures.js';
import { addFrame, finishVideo } from './video.js';

/** @type {Record<string, (input: any, signal: AbortSignal) => Promise<unknown>>} */
const TASKS = { jq: runJq, readPdf, addFrame, finishVideo, comparePictures, readClipboard, writeClipboard };

/** @type {Map<string, AbortController>} */
const running = new Map();

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  // A content script has the extension's id too, but it is in a tab.
  if (message?.to !== 'offscreen' || sender.tab) return false;
  if (message.cancel) {
    running.get(message.cancel)?.abort();
    return false;
  }
  const controller = new AbortController();
  running.set(message.id, controller);
  TASKS[message.task](message.input, controller.signal)
    .then(
      (value) => respond({ Ok: value }),
      (error) => respond({ Err: error.message }),
    )
    .finally(() => running.delete(message.id));
  return true;
});
