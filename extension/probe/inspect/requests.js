// What the page's resource timing knows of its requests, for those that no debugger saw.

/** @type {Record<string, string>} */
const BY_INITIATOR = {
  navigation: 'document',
  iframe: 'document',
  frame: 'document',
  script: 'script',
  img: 'image',
  fetch: 'fetch',
  xmlhttprequest: 'xhr',
  beacon: 'ping',
  audio: 'media',
  video: 'media',
};
/** @type {[RegExp, string][]} */
const BY_CONTENT = [
  [/text\/css|\.css$/, 'stylesheet'],
  [/javascript|\.m?js$/, 'script'],
  [/^image|\.(png|jpe?g|gif|svg|webp|avif|ico)$/, 'image'],
  [/^font|\.(woff2?|[ot]tf)$/, 'font'],
];
const ANY_METHOD = ['document', 'fetch', 'xhr', 'ping'];

/** @type {Probe.Method<'pageBegan'>} */
export function pageBegan() {
  return performance.timeOrigin;
}

/** @type {Probe.Method<'timedRequests'>} */
export function timedRequests() {
  const entries = ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type));
  return /** @type {(PerformanceResourceTiming & { contentType?: string })[]} */ (entries)
    .filter(({ name }) => /^(https?|file):/.test(name))
    .map((entry) => {
      const url = entry.name.split('#')[0];
      const content = `${entry.contentType} ${url.split('?')[0]}`;
      const type = BY_INITIATOR[entry.initiatorType] ?? BY_CONTENT.find(([pattern]) => pattern.test(content))?.[1];
      return {
        url,
        document: location.href,
        kind: type ?? 'other',
        method: type && !ANY_METHOD.includes(type) ? 'GET' : null,
        // Another origin's answer shows zero for both.
        status: entry.responseStatus || null,
        size: entry.transferSize || null,
        mimeType: entry.contentType || null,
        started: Math.round(performance.timeOrigin + entry.startTime),
        duration: Math.max(0, Math.round(entry.responseEnd - entry.startTime)),
      };
    });
}
