// Attends to the person while the engine asks it to: it records them, lets them point, or only shows a request.

import { guardBanner, hideBanner, showBanner } from './banner.js';
import { GESTURES, beginRecording, endRecording } from './gestures.js';
import { hangUp, ring } from './line.js';
import { POINTING, endPointing } from './pointing.js';

/** Should the engine go away, the person gets their page back. */
const LEASE_MS = 8000;

/** @type {Record<Probe.Duty, Record<string, (event: any) => void>>} */
const LISTENERS = { record: GESTURES, pick: POINTING, wait: {} };

/** @type {{ duty: Probe.Duty, stop: AbortController } | undefined} */
let attending;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let lapse;

/** @type {Probe.Method<'attend'>} */
export function attend({ duty, banner }) {
  if (attending?.duty !== duty) {
    stopAttending();
    attending = { duty, stop: new AbortController() };
    if (duty === 'record') beginRecording();
  }
  ring();
  const options = { capture: true, signal: attending.stop.signal };
  // Each time, since `document.open()` drops them.
  guardBanner(options);
  for (const [type, listener] of Object.entries(LISTENERS[duty])) addEventListener(type, listener, options);
  if (window === top) showBanner(banner);
  clearTimeout(lapse);
  // A dialog holds up the timer and the renewal alike, so the renewal gets a moment more.
  lapse = setTimeout(() => (lapse = setTimeout(stopAttending, LEASE_MS / 4)), LEASE_MS);
}

/** @type {Probe.Method<'stopAttending'>} */
export function stopAttending() {
  if (attending?.duty === 'record') endRecording();
  attending?.stop.abort();
  attending = undefined;
  clearTimeout(lapse);
  endPointing();
  hideBanner();
  hangUp();
}
