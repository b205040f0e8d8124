// Web storage. The engine names the origin it means, since the tab may have moved on since it looked.

/** @typedef {{ area: Probe.StorageArea, origin: string }} Place */

/** @param {Place} place */
function storageAt({ area, origin }) {
  if (self.origin !== origin) throw new Error(`the page is not on ${origin} any more, or is sandboxed`);
  return area === 'local' ? localStorage : sessionStorage;
}

/** @type {Probe.Method<'readStorage'>} */
export function readStorage(place) {
  const storage = storageAt(place);
  const names = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '');
  return names.sort().map((name) => ({ name, value: storage.getItem(name) ?? '' }));
}

/** @type {Probe.Method<'writeStorage'>} */
export function writeStorage({ set, remove, ...place }) {
  const storage = storageAt(place);
  for (const name of remove) storage.removeItem(name);
  for (const { name, value } of set) storage.setItem(name, value);
}
