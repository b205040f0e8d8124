// Sheets from other hosts, whose rules no script may read. None can edit them either, so the engine tells them once.

/** Learning them costs about as much as reading this many elements' styles. */
const WORTH_LEARNING = 3000;
/** They come in an archive of the page, which has its images too. */
const MAX_PIXELS = 50_000_000;

/** @type {WeakMap<CSSStyleSheet, { copy?: CSSStyleSheet, isNamed: boolean, hasLoaded: boolean }>} */
const known = new WeakMap();
/** @type {CSSStyleSheet[]} */
let named = [];

/** @param {CSSStyleSheet} sheet */
export function aboutClosed(sheet) {
  let about = known.get(sheet);
  if (about) return about;
  const own = (about = { isNamed: false, hasLoaded: false });
  let outermost = sheet;
  while (outermost.parentStyleSheet) outermost = outermost.parentStyleSheet;
  // It does not apply until all that it imports has come.
  for (const type of ['load', 'error']) {
    outermost.ownerNode?.addEventListener(type, () => Object.assign(own, { isNamed: false, hasLoaded: true }), {
      once: true,
    });
  }
  known.set(sheet, about);
  return about;
}

/**
 * The addresses of those that are worth asking the engine for.
 * @type {(sheets: CSSStyleSheet[], stylesRead: number) => string[]}
 */
export function nameClosed(sheets, stylesRead) {
  const wanted = sheets.filter((sheet) => sheet.href && !aboutClosed(sheet).isNamed);
  if (wanted.length === 0 || stylesRead < WORTH_LEARNING) return [];
  const images = new Map(
    [...document.images].map((image) => [image.currentSrc, image.naturalWidth * image.naturalHeight]),
  );
  if ([...images.values()].reduce((sum, pixels) => sum + pixels, 0) > MAX_PIXELS) return [];
  for (const sheet of (named = wanted)) aboutClosed(sheet).isNamed = true;
  return wanted.map((sheet) => sheet.href ?? '');
}

/** @type {Probe.Method<'learnSheets'>} */
export function learnSheets({ addresses, texts }) {
  addresses.forEach((address, index) => {
    const [sheet, text] = [named.find(({ href }) => href === address), texts[index]];
    if (!sheet || text === null) return;
    const copy = (aboutClosed(sheet).copy = new CSSStyleSheet());
    // Chrome writes no value for what is left of a shorthand with a variable in it.
    copy.replaceSync(text.replace(/(?<=[{;]\s+[\w-]+): ;/g, ': var(--any);'));
  });
}
