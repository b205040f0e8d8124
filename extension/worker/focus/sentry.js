// In a page's frames: reports presses of the mouse, and catches the keys that were meant for the panel.

/** @typedef {import('../../../www/terminal/strays.js').Stray & { at: number }} CaughtKey */

/**
 * Posts a sentry in each frame that has none. Gives the keys that were caught since the last order.
 * @param {chrome.scripting.InjectionTarget} target
 * @param {'catch' | 'release'} [order]
 * @returns {Promise<CaughtKey[]>}
 */
export async function postSentries(target, order) {
  const where = { target, injectImmediately: true };
  const frames = await chrome.scripting.executeScript({ ...where, func: sentry, args: [order ?? ''] }).catch(() => []);
  return frames.flatMap((frame) => frame.result ?? []).sort((a, b) => a.at - b.at);
}

/**
 * Runs in the frame, so it can use nothing around it.
 * @param {string} order
 * @returns {CaughtKey[]}
 */
function sentry(order) {
  /** Should the worker go away midway, the person gets their page back. */
  const CATCH_MS = 5000;
  /** When an event happened, which in a busy page is long before it arrives. */
  const timeOf = (/** @type {Event} */ event) => Date.now() - (performance.now() - event.timeStamp);

  // An element with this id would show through as a global.
  if (typeof globalThis.domshellSentry !== 'function') {
    /** @type {CaughtKey[]} */
    const caught = [];
    let catchesUntil = 0;
    const duty = new AbortController();
    const options = { capture: true, signal: duty.signal };
    const isCaught = (/** @type {Event} */ event) => event.isTrusted && timeOf(event) < catchesUntil;

    const report = async (/** @type {Event} */ event) => {
      if (!event.isTrusted) return;
      // The call throws once the extension has been reloaded.
      const send = async () => chrome.runtime.sendMessage({ to: 'focus', pressedAt: timeOf(event) });
      if ((await send().catch(() => false)) === true) return;
      duty.abort();
      globalThis.domshellSentry = undefined;
    };
    const catchKey = (/** @type {KeyboardEvent} */ event) => {
      if (!isCaught(event)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      const { key, code, ctrlKey, altKey, metaKey } = event;
      if (event.type === 'keydown') caught.push({ key, code, ctrlKey, altKey, metaKey, at: timeOf(event) });
    };
    // Chrome's own menu would take every key until it is closed. It is refused last, after the page has had its say.
    const refuseMenu = (/** @type {Event} */ event) => {
      if (!isCaught(event)) return;
      for (const node of event.composedPath()) {
        const refuse = () => (event.cancelBubble || node === window) && event.preventDefault();
        node.addEventListener('contextmenu', refuse, { once: true });
      }
    };
    addEventListener('pointerdown', report, options);
    addEventListener('keydown', catchKey, options);
    addEventListener('keyup', catchKey, options);
    addEventListener('contextmenu', refuseMenu, options);

    globalThis.domshellSentry = (catches) => {
      catchesUntil = catches ? Date.now() + CATCH_MS : 0;
      return caught.splice(0);
    };
  }
  return order ? globalThis.domshellSentry(order === 'catch') : [];
}
