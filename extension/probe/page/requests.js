// Requests with the page's cookies. They start in the probe's world, where the page can neither see nor answer them.

import { toBase64 } from '../../base64.js';
import { documentId } from '../capture/ids.js';

/** As `MAX_ANSWER_BYTES` in src/probe. */
const MAX_MIB = 32;

/** @type {Probe.Method<'whichDocument'>} */
export const whichDocument = () => [documentId, location.href];

/** @type {Probe.AsyncMethod<'sendRequest'>} */
export async function sendRequest({ request: { page, url, method, headers, body, prefersCache }, limitMs }) {
  if (new URL(page).origin !== new URL(location.href).origin) throw new Error('the tab has moved on; nothing was sent');
  const signal = AbortSignal.timeout(limitMs);
  const request = new Request(url, {
    method: method ?? 'GET',
    headers,
    body: body === null ? null : Uint8Array.from(atob(body), (byte) => byte.charCodeAt(0)),
    credentials: 'include',
    cache: prefersCache ? 'force-cache' : 'no-store',
    signal,
  });
  const dropped = headers.find(([name]) => !request.headers.has(name));
  if (dropped) throw new Error(`the browser sets ${dropped[0]} itself; leave that header out`);
  try {
    const response = await fetch(request);
    const contentType = response.headers.get('content-type') ?? '';
    return { status: response.status, url: response.url, contentType, body: await toBase64(await bodyOf(response)) };
  } catch (error) {
    if (signal.aborted) throw new Error(`no whole answer came in ${limitMs / 1000} s`, { cause: error });
    if (error instanceof TypeError) return null;
    throw error;
  }
}

/** @param {Response} response */
async function bodyOf(response) {
  const parts = [];
  let size = 0;
  for await (const part of response.body ?? []) {
    size += part.length;
    if (size > MAX_MIB << 20) throw new Error(`it is over ${MAX_MIB} MiB; let the page download it`);
    parts.push(part);
  }
  return new Blob(parts);
}
