// Panes that have no scroll offset, and draw something else when the wheel turns.

import { idOf } from '../capture/ids.js';
import { elementAt, elementOf, lineage } from './elements.js';
import { hasScrollbar, mainPartsOf, pageScroller } from './scroll.js';

/** Something lower is a cell that cuts its text. */
const MIN_HEIGHT = 60;
const MAX_SAMPLED = 300;
/** Should the engine go away midway, the user gets their wheel back. */
const LIFETIME_MS = 20_000;

/** @type {{ pane: Element, look: string[], wasTaken: () => boolean, stop: AbortController } | undefined} */
let trial;

/** @type {Probe.Method<'wheelPane'>} */
export function wheelPane({ id, sideways }) {
  const pane = paneAt(elementOf(id), sideways);
  if (!pane) return null;
  trial?.stop.abort();
  const stop = new AbortController();
  const listening = { passive: false, signal: AbortSignal.any([stop.signal, AbortSignal.timeout(LIFETIME_MS)]) };
  /** @type {Event | undefined} */
  let last;
  /** @type {boolean | undefined} */
  let wasTakenBelow;
  addEventListener('wheel', (event) => ([last, wasTakenBelow] = [event, undefined]), { ...listening, capture: true });
  document.documentElement.addEventListener('wheel', (event) => (wasTakenBelow = event.defaultPrevented), listening);
  addEventListener('wheel', (event) => event.preventDefault(), listening);
  trial = { pane, look: lookOf(pane), wasTaken: () => wasTakenBelow ?? !!last?.defaultPrevented, stop };
  // What holds all the rows may be far larger than the window on them.
  const windows = [pane, ...lineage(pane).filter(clips)].map((box) => (sideways ? box.clientWidth : box.clientHeight));
  return { id: idOf(pane), screen: Math.min(sideways ? innerWidth : innerHeight, ...windows) };
}

/** @type {Probe.Method<'wheelResult'>} */
export function wheelResult({ keep }) {
  if (!trial) return 'ignored';
  const { pane, look, wasTaken, stop } = trial;
  trial.look = lookOf(pane);
  // What a canvas draws cannot be compared.
  const isDrawn = pane.matches('canvas') || (pane.querySelector('canvas') !== null && !pane.textContent.trim());
  const changed = trial.look.filter((part, index) => part !== look[index]).length;
  // A listener may leave the event alone. Then more must have changed than a clock would.
  const hasMoved = wasTaken() ? changed > 0 || isDrawn : changed > 1 && changed >= look.length / 2;
  if (!keep) stop.abort();
  if (hasMoved) return 'moved';
  return wasTaken() ? 'atEnd' : 'ignored';
}

/** @type {(named: Element, sideways: boolean) => Element | undefined} */
function paneAt(named, sideways) {
  const scrolls = (/** @type {Element} */ box) => hasScrollbar(box, sideways);
  const isPage = named.matches('html,body');
  const start = isPage ? elementAt({ x: innerWidth / 2, y: innerHeight / 2 }) : named;
  if (!start || mainPartsOf(start).some(scrolls)) return undefined;
  const line = [...mainPartsOf(start), ...lineage(start).slice(1, -2)];
  const nearest = line.find((box) => scrolls(box) || clips(box));
  if (nearest) return scrolls(nearest) ? undefined : nearest;
  return scrolls(pageScroller()) ? undefined : start;
}

/** @param {Element} box */
const clips = (box) =>
  box.clientHeight >= MIN_HEIGHT && (box.matches('canvas') || /hidden|clip/.test(getComputedStyle(box).overflow));

/** What its parts show, and where. @param {Element} pane */
function lookOf(pane) {
  const { x, y } = pane.getBoundingClientRect();
  const placeOf = (/** @type {Element} */ part) => {
    const box = part.getBoundingClientRect();
    return `${Math.round(box.x - x)},${Math.round(box.y - y)} ${part.textContent.slice(0, 100)}`;
  };
  const leaves = [pane, ...pane.querySelectorAll('*')].filter((part) => part.childElementCount === 0);
  return leaves.slice(0, MAX_SAMPLED).map(placeOf);
}
