// Gives the keyboard back to the panel that Chrome took it from, unless the person moved it.

import { focusPage } from './pages.js';
import { Panel, panels } from './panels.js';
import { postSentries } from './sentry.js';
import { forget, watch, watched } from './tabs.js';
import { atMost, nextEvent } from './waiting.js';

/** How far apart a loss of the keyboard and the event that explains it may be. */
const VIGIL_MS = 700;
/** A panel learns of a loss a little late. */
const BLUR_MS = 200;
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
/** Until then a panel may seem to have the keyboard although that press took it. */
let doubtUntil = 0;
/** The latest input of ours that would take the keyboard, sent while no panel was known to have it. */
let unlent = { from: 0, to: 0 };
/** @type {Panel | undefined} */
let lender;
/** There is one keyboard, so loans take turns. */
let loans = Promise.resolve();

/** The panel that the person is typing in. */
export function holder() {
  return (
    lender ??
    [...panels].find((panel) => panel.isFocused && isChosen(panel)) ??
    (isVigilant() ? vigil?.panel : undefined)
  );
}

/**
 * Whether the person has been in this panel since they last pressed a page.
 * @param {Panel} panel
 */
function isChosen({ times, isFocused }) {
  return times.clicked > pressedAt || (Date.now() > doubtUntil && (isFocused || times.gained > pressedAt));
}

/** @param {Panel} panel */
function giveBack(panel) {
  const known = pressedAt;
  return panel.takeKeyboard(() => pressedAt === known);
}

const isVigilant = () => vigil !== undefined && Date.now() < vigil.until;

/** For when Chrome has just taken the keyboard, or may be about to. */
export function expectLoss() {
  const hasJustLost = (/** @type {Panel} */ panel) => Date.now() - panel.times.lost < VIGIL_MS && isChosen(panel);
  const panel = holder() ?? [...panels].find(hasJustLost);
  if (!panel) return;
  vigil = { panel, until: Date.now() + VIGIL_MS };
  void watchTabInView(panel);
  // Attaching shows Chrome's warning bar, so that waits for a loss that has happened.
  if (!panel.isFocused || panel.isAttached) void giveBack(panel);
}

/**
 * The person may press it during a vigil.
 * @param {Panel} panel
 */
async function watchTabInView({ windowId }) {
  const [tab] = await chrome.tabs.query({ active: true, windowId });
  if (tab?.id !== undefined && !watched(tab.id)) watch(tab.id);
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
  const [panel, frames] = [holder(), { tabId, allFrames: true }];
  if (!panel) {
    turn.resolve(undefined);
    return withoutLoan(work);
  }

  await atMost(SENTRY_MS, Promise.all([postSentries(frames, 'catch'), panel.attach()]));
  const isLent = ((await panel.lend()) || isVigilant()) && isChosen(panel);
  if (!isLent) {
    await atMost(SENTRY_MS, Promise.all([postSentries(frames, 'release'), panel.endLoan([])]));
    turn.resolve(undefined);
    return withoutLoan(work);
  }
  const dialog = nextEvent(
    chrome.debugger.onEvent,
    (from, method) => from.tabId === tabId && method === DIALOG_OPENING,
  );
  lender = panel;
  const done = work();
  const returned = giveBack(panel);
  const caught = Promise.allSettled([done, returned]).then(() => postSentries(frames, 'release'));
  // A page that shows a dialog answers nothing until it is closed.
  const keys = await atMost(LOAN_MS, Promise.race([caught, dialog.happened.then(() => [])]));
  dialog.stop();
  await panel.endLoan(keys ?? []);
  lender = undefined;
  turn.resolve(undefined);
  await caught;
}

/**
 * The person may be clicking into a panel at this very moment.
 * @param {() => Promise<unknown>} work
 */
async function withoutLoan(work) {
  const span = (unlent = { from: Date.now(), to: Infinity });
  const done = work();
  await atMost(LOAN_MS, done);
  span.to = Date.now() + BLUR_MS;
  await done;
}

/** @param {Panel} panel */
function onLoss(panel) {
  const { gained, lost } = panel.times;
  const wasTaken = unlent.from <= lost && lost <= unlent.to && isChosen(panel) && unlent.from < gained + VIGIL_MS;
  if (wasTaken || (isVigilant() && vigil?.panel === panel)) void giveBack(panel);
}

/** @param {number} at When the person chose another place than a panel. */
function letGo(at) {
  [pressedAt, doubtUntil, vigil, lender] = [at, Date.now() + VIGIL_MS, undefined, undefined];
}

/**
 * The person's own press wins, also where we have taken the keyboard from under it.
 * @param {chrome.tabs.Tab} tab
 * @param {number} at
 */
function yieldToPress({ id, active }, at) {
  letGo(at);
  const wasOverridden = [...panels].some(({ times }) => times.returned > at && times.clicked < at);
  if (wasOverridden && active && id !== undefined) focusPage(id);
}

export function keepKeyboardInPanels() {
  chrome.runtime.onConnect.addListener((port) => {
    if (port.name === 'keyboard' && port.sender?.origin === location.origin) {
      new Panel(port, { onLoss, onExpectedLoss: expectLoss, onLeft: () => letGo(Date.now()) });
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
  chrome.tabs.onActivated.addListener(({ tabId }) => void (isVigilant() && watch(tabId)));
  chrome.tabs.onRemoved.addListener((tabId) => {
    if (watched(tabId)) expectLoss();
    forget(tabId);
  });
}
