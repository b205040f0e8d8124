// Runs a client's init script, unless the document's site lacks the user's consent to scripts. It comes before any of
// the page's own code, so the page cannot have changed what it calls.

/**
 * @param {[string, number | null][]} sites Each as `consent_site` names it, with the time when its consent ends.
 * @param {string} source
 */
export function runIfAllowed(sites, source) {
  // A blank frame has the origin of its maker. A sandboxed one has only an address, or else the page around it.
  const owners = [self.origin, location.href, ...location.ancestorOrigins];
  const url = new URL(owners.find((owner) => /^(https?|file):/.test(owner)) ?? 'about:blank');
  const host = url.hostname.replace(/\.$/, '');
  const site = url.protocol === 'file:' ? 'file://' : host.replace(/^www\.(?=.*\.)/, '');
  const isFree = site ? /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(site) : window === top;
  const isAllowed = sites.some(([name, until]) => (name === site || name === '*') && Date.now() < (until ?? Infinity));
  if (isFree || isAllowed) globalThis.eval(source);
}
