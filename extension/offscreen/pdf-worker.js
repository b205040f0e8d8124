// Gathers the facts of one PDF, as src/document/src/pdf/facts.rs declares them. It judges and words nothing.

// With its parser loaded here, pdf.js starts no further worker, and its warnings can be overheard.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { readPage } from './pdf-page.js';
import { pageNumberOf, wellFormed } from './pdf-values.js';

/** @import { PDFDocumentProxy } from 'pdfjs-dist' */

const MAX_PAGES = 2000;
/** These two keep the facts well below the 64 MiB that one message holds. */
const MAX_RUNS = 500_000;
const MAX_LETTERS = 10_000_000;
const MAX_BOOKMARKS = 20_000;

/** @type {string[]} */
const warnings = [];
// pdf.js reads on past most damage, and tells of it only here.
console.warn = (warning) => warnings.length < 1000 && warnings.push(String(warning));

/** Gives pdf.js the extension's own CMaps, without which much CJK text has no letters, and nothing else. */
class PackedCMaps {
  /** @param {{ kind: string, filename: string }} wanted */
  async fetch({ kind, filename }) {
    if (kind !== 'cMapUrl' || !/^[\w-]+\.bcmap$/.test(filename)) throw new Error('not needed for text');
    return new Uint8Array(await (await fetch(`/cmaps/${filename}`)).arrayBuffer());
  }
}

self.onmessage = async ({ data: { base64 } }) => {
  const facts = await readDocument(base64).catch((error) => ({
    obstacle: error?.name === 'PasswordException' ? 'locked' : 'damaged',
  }));
  self.postMessage({ facts });
};

/** @param {string} base64 */
async function readDocument(base64) {
  // The legacy build brings this method to a Chrome that lacks it.
  const data = Uint8Array.fromBase64(base64);
  const isCutShort = !new TextDecoder('latin1').decode(data.subarray(-65_536)).includes('%%EOF');
  const pdf = await getDocument({
    data,
    BinaryDataFactory: PackedCMaps,
    useWorkerFetch: false,
    useWasm: false,
    disableFontFace: true,
    // For the fonts' names.
    fontExtraProperties: true,
    isOffscreenCanvasSupported: false,
    // No picture is decoded.
    maxImageSize: 0,
  }).promise;
  if (pdf.numPages > MAX_PAGES) return { obstacle: { tooManyPages: { count: pdf.numPages, limit: MAX_PAGES } } };
  const isDamaged = isCutShort || warnings.some((warning) => warning.includes('invalid /Pages tree'));
  const pages = [];
  let [runCount, letterCount] = [0, 0];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await readPage(pdf, number, warnings).catch(() => null);
    pages.push(page ?? { isDamaged: true });
    runCount += page ? page.runs.length + page.links.length + page.fields.length : 0;
    for (const [text] of [...(page?.runs ?? []), ...(page?.fields ?? [])]) letterCount += text.length;
    for (const { words, address } of page?.links ?? []) letterCount += words.length + (address?.length ?? 0);
    if (runCount > MAX_RUNS || letterCount > MAX_LETTERS) return { obstacle: 'tooMuchText' };
  }
  return { title: await titleOf(pdf).catch(() => ''), isDamaged, pages, bookmarks: await bookmarksOf(pdf) };
}

/** @param {PDFDocumentProxy} pdf */
async function titleOf(pdf) {
  const { info, metadata } = await pdf.getMetadata();
  return wellFormed(/** @type {{ Title?: string }} */ (info).Title || metadata?.get('dc:title')).slice(0, 500);
}

/** @param {PDFDocumentProxy} pdf */
async function bookmarksOf(pdf) {
  const bookmarks = [];
  const waiting = ((await pdf.getOutline().catch(() => null)) ?? []).map((entry) => ({ entry, level: 1 })).reverse();
  for (let next; bookmarks.length < MAX_BOOKMARKS && (next = waiting.pop());) {
    const { entry, level } = next;
    const page = await pageNumberOf(pdf, entry.dest);
    if (page) bookmarks.push({ title: wellFormed(entry.title).slice(0, 300), level, page });
    for (const inner of entry.items.toReversed()) waiting.push({ entry: inner, level: level + 1 });
  }
  return bookmarks;
}
