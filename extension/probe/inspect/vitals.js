// Web Vitals, from the entries that Chrome has kept since the page began to load.

const PAINT_WAIT_MS = 3000;
/** Layout shifts count together while they are this close, for at most this long. */
const SHIFT_GAP_MS = 1000;
const SHIFT_WINDOW_MS = 5000;

/**
 * `paints` says that the page paints even in the background.
 * @type {Probe.AsyncMethod<'vitals'>}
 */
export async function vitals({ paints }) {
  if (paints || !document.hidden) await firstPaint();
  const [load] = buffered('navigation');
  const largest = buffered('largest-contentful-paint').at(-1);
  const paint = performance.getEntriesByName('first-contentful-paint')[0];
  const sinceStart = (/** @type {number | undefined} */ time) =>
    time === undefined ? null : Math.round(Math.max(0, time - (load?.activationStart ?? 0)));
  return {
    url: location.href,
    ttfb: sinceStart(load?.responseStart),
    fcp: sinceStart(paint?.startTime),
    lcp: sinceStart(largest?.startTime),
    lcpElement: largest?.element ? `<${largest.element.localName}> ${largest.url || largest.id}`.trim() : null,
    cls: paint ? Number(worstShifts().toFixed(4)) : null,
    inp: slowestInteraction(),
    hydration: sinceStart(performance.getEntriesByName('domshell:hydrated')[0]?.startTime),
  };
}

/**
 * @param {string} type
 * @returns {any[]}
 */
function buffered(type) {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type, buffered: true });
  const entries = observer.takeRecords();
  observer.disconnect();
  return entries;
}

/** Paints are reported once they are on the screen, which may be after the page has loaded. */
function firstPaint() {
  return new Promise((resolve) => {
    const done = () => resolve(observer.disconnect());
    const observer = new PerformanceObserver(done);
    observer.observe({ type: 'largest-contentful-paint', buffered: true });
    setTimeout(done, PAINT_WAIT_MS);
  });
}

function worstShifts() {
  let [worst, sum, first, last] = [0, 0, -Infinity, -Infinity];
  for (const { value, startTime, hadRecentInput } of buffered('layout-shift')) {
    if (hadRecentInput) continue;
    if (startTime - last > SHIFT_GAP_MS || startTime - first > SHIFT_WINDOW_MS) [sum, first] = [0, startTime];
    [sum, last] = [sum + value, startTime];
    worst = Math.max(worst, sum);
  }
  return worst;
}

/** Chrome keeps only the first interaction and those of 104 ms or more. */
function slowestInteraction() {
  const entries = [...buffered('first-input'), ...buffered('event').filter((entry) => entry.interactionId)];
  return entries.length ? Math.max(...entries.map((entry) => entry.duration)) : null;
}
