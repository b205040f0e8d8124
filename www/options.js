// The options page. The engine holds and checks the limits; this page shows them and passes changes on.

import './oversight/options.css';
import { showActivity, showClients, showConsents } from './oversight/report.js';
import { followAppearance, saveAppearance } from './shared/appearance.js';
import { byId } from './shared/dom.js';
import { keepConnected } from './shared/port.js';

/** @import { Report } from './oversight/report.js' */

const REPORT_EVERY_MS = 500;

const ceiling = byId('ceiling', HTMLSelectElement);
const allSites = byId('all-sites', HTMLInputElement);
const blocked = byId('blocked', HTMLTextAreaElement);
const save = byId('save', HTMLButtonElement);
const theme = byId('theme', HTMLSelectElement);
const fontSize = byId('font-size', HTMLInputElement);
const screenReader = byId('screen-reader', HTMLInputElement);

/** Each part of the last report as JSON. One that has not changed is left alone, with the user's selection in it. */
const shown = new Map();

const send = keepConnected('oversight', {
  onOpen: requestReport,
  // A change made while the port is closed is lost, so the next report must set every control again.
  onClose: () => shown.clear(),
  onMessage(text) {
    /** @type {{ report?: Report, saved?: string[], problem?: string }} */
    const { report, saved, problem } = JSON.parse(text);
    if (report) showReport(report);
    if (problem) showOutcome(problem, 'problem');
    if (saved) {
      blocked.value = saved.join('\n');
      save.disabled = true;
      showOutcome('Saved.', '');
    }
  },
});

function requestReport() {
  send({ type: 'report' });
}

/** @param {Report} report */
function showReport({ settings, clients, consents, is_launched, activity }) {
  showIfChanged(showWhoAsks, is_launched);
  showIfChanged(listConsents, consents);
  showIfChanged(showSettings, settings);
  showIfChanged(showClients, clients);
  showIfChanged(showActivity, activity);
  document.querySelector('main')?.removeAttribute('hidden');
}

/**
 * @template Part
 * @param {(part: Part) => void} show
 * @param {Part} part
 */
function showIfChanged(show, part) {
  if (shown.get(show) !== JSON.stringify(part)) show(part);
  shown.set(show, JSON.stringify(part));
}

/** @param {boolean} isLaunched */
function showWhoAsks(isLaunched) {
  byId('consent-state').textContent = isLaunched
    ? "This is domshell's own browser, so clients use any site without asking."
    : 'A client asks you before it uses a site, and again before it runs scripts there. Localhost needs no consent.';
}

/** @param {Report['consents']} consents */
function listConsents(consents) {
  showConsents(consents, ({ consent, client }) => {
    send({ type: 'revoke', consent, client });
    requestReport();
  });
}

/** @param {Report['settings']} settings */
function showSettings(settings) {
  const isOff = settings.switched_off;
  byId('switch-state').textContent = isOff
    ? 'Switched off: every request is refused.'
    : 'MCP clients and the command line may use this browser.';
  Object.assign(byId('switch'), {
    textContent: isOff ? 'Let them back in' : 'Stop them all',
    className: isOff ? 'primary' : 'primary danger',
    onclick() {
      send({ type: 'switch', off: !isOff });
      requestReport();
    },
  });
  ceiling.value = settings.ceiling;
  allSites.checked = settings.all_sites;
  if (save.disabled) blocked.value = settings.blocked.join('\n');
}

/**
 * @param {string} textContent
 * @param {string} className
 */
function showOutcome(textContent, className) {
  Object.assign(byId('outcome'), { textContent, className });
}

setInterval(() => document.hidden || requestReport(), REPORT_EVERY_MS);
ceiling.onchange = () => send({ type: 'limit', ceiling: ceiling.value });
allSites.onchange = () => send({ type: 'allow_all_sites', on: allSites.checked });
save.onclick = () => send({ type: 'block', sites: blocked.value });
blocked.oninput = () => {
  save.disabled = false;
  showOutcome('Not saved yet.', '');
};
addEventListener('beforeunload', (event) => save.disabled || event.preventDefault());

followAppearance((appearance) => {
  theme.value = appearance.theme;
  fontSize.valueAsNumber = appearance.fontSize;
  screenReader.checked = appearance.screenReader;
});
byId('appearance').onchange = () => {
  if (!fontSize.reportValidity()) return;
  saveAppearance({ theme: theme.value, fontSize: fontSize.valueAsNumber, screenReader: screenReader.checked });
};
