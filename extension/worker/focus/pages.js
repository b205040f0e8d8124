// Gives the keyboard to a page, which like a panel takes it only through the debugger.

/** @type {Promise<unknown>} */
let visit = Promise.resolve();

/** @param {number} tabId */
export function focusPage(tabId) {
  const target = { tabId };
  const focus = async () => {
    // This fails where the engine has a session, which then serves and must stay.
    const isOwn = await chrome.debugger.attach(target, '1.3').then(
      () => true,
      () => false,
    );
    await chrome.debugger.sendCommand(target, 'Page.bringToFront').catch(() => {});
    if (isOwn) await chrome.debugger.detach(target).catch(() => {});
  };
  visit = visit.then(focus);
}

/** The engine must not begin or end a session of its own until this settles. */
export const afterVisit = () => visit;
