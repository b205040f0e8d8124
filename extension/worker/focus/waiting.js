/**
 * What `work` gives, or nothing if it fails or takes longer.
 * @template T
 * @param {number} milliseconds
 * @param {Promise<T> | undefined} work
 * @returns {Promise<T | undefined>}
 */
export function atMost(milliseconds, work) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    void Promise.resolve(work)
      .then(resolve, () => resolve(undefined))
      .finally(() => clearTimeout(timer));
  });
}

/**
 * Listens for an event that `matches`, until `stop` is called.
 * @param {{ addListener(listener: any): void, removeListener(listener: any): void }} event
 * @param {(...args: any[]) => boolean} matches
 */
export function nextEvent(event, matches) {
  const { promise, resolve } = Promise.withResolvers();
  const listener = (/** @type {unknown[]} */ ...args) => void (matches(...args) && resolve(undefined));
  event.addListener(listener);
  return { happened: promise, stop: () => event.removeListener(listener) };
}
