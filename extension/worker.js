// Loads the engine and hands it Chrome's events and its clients. Every listener is added before the first `await`,
// or Chrome would drop the event that woke the worker.

import { restartAfterTraps, whenReady } from './worker/engine.js';
import { keepKeyboardInPanels } from './worker/focus/keeper.js';
import { reloadIfReplaced } from './worker/freshness.js';
import { keepHostConnected } from './worker/host.js';
import { servePages } from './worker/pages.js';

const EVENTS = {
  debugger: ['onEvent', 'onDetach'],
  tabs: ['onRemoved', 'onReplaced'],
  tabGroups: ['onUpdated'],
  windows: ['onRemoved'],
  webNavigation: [
    'onBeforeNavigate',
    'onCommitted',
    'onDOMContentLoaded',
    'onCompleted',
    'onErrorOccurred',
    'onHistoryStateUpdated',
    'onReferenceFragmentUpdated',
    'onCreatedNavigationTarget',
  ],
};

for (const [api, events] of Object.entries(EVENTS)) {
  for (const event of events) {
    Reflect.get(chrome, api)[event].addListener((/** @type {unknown[]} */ ...args) => {
      whenReady((engine) => engine.handleEvent(`${api}.${event}`, args));
    });
  }
}

restartAfterTraps();
servePages();
keepKeyboardInPanels();
keepHostConnected();
void reloadIfReplaced();
void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
