// Gives the keyboard back to the panel that Chrome took it from, unless the person moved it.

import { Panel, panels } from './panels.js';
import { postSentries } from './sentry.js';
import { forget, watch, watched } from './tabs.js';
import { atMost, nextEvent } from './waiting.js';

/** How far apart a loss of the keyboard and the event that explains it may be. */
const VIGIL_MS = 700;
/** One busy frame must not hold up an action. */
const SENTRY_MS = 500;
/** For a page to deal with the input that took the keyboard. */
export const LOAN_MS = 5000;

const DIALOG_OPENING = 'Page.javascriptDialogOpening';
const TAKES_KEYBOARD = [DIALOG_OPENING, 'Page.javascriptDialogClosed', 'Page.windowOpen'];

/** @type {{ panel: Panel, until: number } | undefined} */
let vigil;
/** When the person last pressed the mouse in a watched page. */
let pressedAt = 0;
/** @type {Panel | undefined} */
let lender;
/** There is one keyboard, so loans take turns. */
let loans = Promise.resolve();

/** The panel that the person is typing in. */
export function holder() {
  return lender ?? [...panels].find((panel) => panel.isFocused) ?? (isVigilant() ? vigil?.panel : undefined);
}

const isVigilant = () => vigil !== undefined && Date.now() < vigil.until;

/** For when Chrome has just taken the keyboard, or may be about to. */
export function expectLoss() {
  const hasJustLost = (/** @type {Panel} */ { times }) =>
    Date.now() - times.lost < VIGIL_MS && pressedAt < times.gained;
  const panel = holder() ?? [...panels].find(hasJustLost);
  if (!panel) return;
  vigil = { panel, until: Date.now() + VIGIL_MS };
  // Attaching shows Chrome's warning bar, so that waits for a loss that has happened.
  if (!panel.isFocused || panel.isAttached) void panel.takeKeyboard();
}

/**
 * Runs `work`, which moves the keyboard to a tab, and moves it straight back. The keys that reach the tab in between
 * are caught there and handed to the panel. Settles once the tab has stopped catching.
 * @param {number} tabId
 * @param {() => Promise<unknown>} work Called exactly once.
 */
export async function borrowKeyboard(tabId, work) {
  const [before, turn] = [loans, Promise.withResolvers()];
  loans = turn.promise.then(() => {});
  await before;
  const [panel, since, frames] = [holder(), Date.now(), { tabId, allFrames: true }];
  if (!panel) {
    turn.resolve(undefined);
    await work();
    return;
  }

  await atMost(SENTRY_MS, Promise.all([postSentries(frames, 'catch'), panel.attach()]));
  const isLent = ((await panel.lend()) || isVigilant()) && pressedAt < since;
  const dialog = nextEvent(
    chrome.debugger.onEvent,
    (from, method) => from.tabId === tabId && method === DIALOG_OPENING,
  );
  lender = isLent ? panel : undefined;
  const done = work();
  const returned = isLent ? panel.takeKeyboard() : undefined;
  const caught = Promise.allSettled([done, returned]).then(() => postSentries(frames, 'release'));
  // A page that shows a dialog answers nothing until it is closed.
  const keys = await atMost(LOAN_MS, Promise.race([caught, dialog.happened.then(() => [])]));
  dialog.stop();
  await panel.endLoan(isLent ? (keys ?? []) : []);
  lender = undefined;
  turn.resolve(undefined);
  await caught;
}

/**
 * The person's own press wins, also where we have taken the keyboard from under it.
 * @param {chrome.tabs.Tab} tab
 * @param {number} at
 */
function yieldToPress({ id, active }, at) {
  [pressedAt, vigil, lender] = [at, undefined, undefined];
  const wasOverridden = [...panels].some(({ times }) => times.returned > at && times.clicked < at);
  if (wasOverridden && active) chrome.debugger.sendCommand({ tabId: id }, 'Page.bringToFront').catch(() => {});
}

export function keepKeyboardInPanels() {
  const onLoss = (/** @type {Panel} */ panel) => void (isVigilant() && vigil?.panel === panel && panel.takeKeyboard());
  chrome.runtime.onConnect.addListener((port) => {
    if (port.name === 'keyboard' && port.sender?.origin === location.origin) {
      new Panel(port, { onLoss, onExpectedLoss: expectLoss });
    }
  });
  chrome.runtime.onMessage.addListener((message, { tab }, respond) => {
    if (message?.to !== 'focus' || !tab) return;
    const known = watched(tab.id);
    if (known && !known.claimPress(message.pressedAt)) yieldToPress(tab, Math.min(message.pressedAt, Date.now()));
    // Any other answer sends the sentry home.
    respond(known !== undefined);
  });
  chrome.debugger.onEvent.addListener(({ tabId }, method) => {
    if (TAKES_KEYBOARD.includes(method) && watched(tabId)) expectLoss();
  });
  chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId }) => {
    if (!watched(sourceTabId)) return;
    expectLoss();
    if (holder()) watch(tabId);
  });
  chrome.webNavigation.onCommitted.addListener(({ tabId, frameId }) => {
    if (watched(tabId)) void postSentries({ tabId, frameIds: [frameId] });
  });
  chrome.tabs.onRemoved.addListener((tabId) => {
    if (watched(tabId)) expectLoss();
    forget(tabId);
  });
}
