// The facts of one page of a PDF. Places are in points, from the top left corner of the page as it is shown.

import { AnnotationMode, OPS, Util } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { pageNumberOf, rounded, wellFormed } from './pdf-values.js';

/** @import { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist' */
/** @import { TextItem } from 'pdfjs-dist/types/src/display/api.js' */
/** @typedef {[text: string, x: number, y: number, length: number, size: number, turn: number, bold: number]} Run */

/** The turn of text that is not level or upright, such as a watermark. */
const SLANTED = 4;
/** A page with no more letters than this may be a scan with a stamp or a number on it. */
const FEW_LETTERS = 100;
/** No real page has as many, but a small file can unpack to enough of them to use up the extension's memory. */
const MAX_RUNS_ON_PAGE = 200_000;
const BOLD_NAME = /bold|black|heavy|demi|-medi(ital)?$|(cm|sf)(ss)?bx|cmb\d|(libertine|biolinum)[to]b|-w[6-9]/i;
const LOST_TEXT = /getTextContent - ignoring (errors|XObject)|Invalid stream|ignoring sub-stream|translateFont failed/;
const HIDDEN_ANNOTATION = 0b10_0010;

/** @type {Map<string, boolean>} */
const isBoldFont = new Map();

/**
 * @param {PDFDocumentProxy} pdf
 * @param {number} number
 * @param {string[]} warnings where pdf.js's warnings arrive
 */
export async function readPage(pdf, number, warnings) {
  warnings.length = 0;
  const page = await pdf.getPage(number);
  const toShown = page.getViewport({ scale: 1 }).transform;
  const { items, styles, isWhole } = await readText(page);
  const isDamaged = !isWhole || warnings.some((warning) => LOST_TEXT.test(warning));

  const hasFewLetters = items.reduce((count, item) => count + item.str.length, 0) <= FEW_LETTERS;
  const hasNewFont = isWhole && items.some((item) => !isBoldFont.has(item.fontName));
  let hasPictures = false;
  // Only the slower list of what is drawn names the fonts and shows the pictures.
  if (hasFewLetters || hasNewFont) {
    warnings.length = 0;
    const drawn = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE }).catch(() => null);
    const hasShapes = !items.length && !!drawn && drawn.fnArray.filter((step) => step === OPS.constructPath).length > 2;
    hasPictures = hasFewLetters && (hasShapes || warnings.some((warning) => warning.includes('Image exceeded')));
    if (hasNewFont) await noteBoldFonts(page, items);
  }
  const runs = items.map((item) => runOf(item, toShown, styles[item.fontName]?.vertical));
  const [links, fields] = await readAnnotations(pdf, page, toShown);
  page.cleanup();
  return { runs, links, fields, hasPictures, isDamaged };
}

/** @param {PDFPageProxy} page */
async function readText(page) {
  /** @type {TextItem[]} */
  const items = [];
  /** @type {Record<string, { vertical: boolean }>} */
  const styles = {};
  // Left uncancelled, the stream just stops once its queue is full.
  for await (const part of page.streamTextContent().values({ preventCancel: true })) {
    Object.assign(styles, part.styles);
    for (const item of part.items) if (item.str.trim()) items.push(item);
    if (items.length > MAX_RUNS_ON_PAGE) return { items, styles, isWhole: false };
  }
  return { items, styles, isWhole: true };
}

/**
 * @param {PDFPageProxy} page
 * @param {TextItem[]} items
 */
async function noteBoldFonts(page, items) {
  // A font arrives a moment after the list that uses it.
  await new Promise((resolve) => setTimeout(resolve));
  for (const { fontName } of items) {
    if (isBoldFont.has(fontName)) continue;
    const font = page.commonObjs.has(fontName) ? page.commonObjs.get(fontName) : null;
    isBoldFont.set(fontName, Boolean(font?.bold || BOLD_NAME.test(font?.name ?? '')));
  }
}

/**
 * @param {TextItem} item
 * @param {number[]} toShown
 * @param {boolean} isVertical whether its upright letters stand one below another
 * @returns {Run}
 */
function runOf(item, toShown, isVertical) {
  const [a, b, c, d, x, y] = Util.transform(toShown, item.transform);
  const quarters = (isVertical ? Math.atan2(-d, -c) : Math.atan2(b, a)) / (Math.PI / 2);
  const turn = Math.abs(quarters - Math.round(quarters)) < 0.15 ? (Math.round(quarters) + 4) % 4 : SLANTED;
  const length = (isVertical ? item.height : item.width) * Math.hypot(toShown[0], toShown[1]);
  // Vertical text is placed by its middle, and the Latin words that lie on their side in it by their baseline.
  const shift = isVertical ? 0.38 : 0;
  const place = [rounded(x - a * shift), rounded(y - b * shift), rounded(length), rounded(Math.hypot(c, d))];
  return [wellFormed(item.str), place[0], place[1], place[2], place[3], turn, isBoldFont.get(item.fontName) ? 1 : 0];
}

/**
 * @param {PDFDocumentProxy} pdf
 * @param {PDFPageProxy} page
 * @param {number[]} toShown
 */
async function readAnnotations(pdf, page, toShown) {
  const links = [];
  /** @type {[text: string, area: number[]][]} */
  const fields = [];
  for (const annotation of await page.getAnnotations()) {
    if (annotation.annotationFlags & HIDDEN_ANNOTATION) continue;
    const area = areaOf(annotation.rect, toShown);
    const value = wellFormed(valueOf(annotation)).trim();
    if (value) fields.push([value, area]);
    if (annotation.subtype !== 'Link') continue;
    const address = wellFormed(annotation.url) || undefined;
    const target = address ? undefined : await pageNumberOf(pdf, annotation.dest);
    if (address || target) links.push({ area, address, page: target, words: wellFormed(annotation.overlaidText) });
  }
  return /** @type {const} */ ([links, fields]);
}

/**
 * What a form's field holds, or the words that were typed onto the page.
 * @param {any} annotation
 */
function valueOf({ subtype, fieldType, fieldValue, ...annotation }) {
  if (subtype === 'FreeText') return annotation.contentsObj?.str;
  if (annotation.checkBox) return fieldValue && fieldValue === annotation.exportValue ? '[x]' : '[ ]';
  if (annotation.radioButton) return fieldValue && fieldValue === annotation.buttonValue ? '[x]' : '[ ]';
  if (fieldType === 'Tx') return annotation.password ? '' : fieldValue;
  if (fieldType !== 'Ch') return '';
  /** @type {{ exportValue: string, displayValue: string }[]} */
  const options = annotation.options ?? [];
  const shown = (/** @type {string} */ value) => options.find((it) => it.exportValue === value)?.displayValue ?? value;
  return [fieldValue ?? []].flat().map(shown).join(', ');
}

/** @type {(rect: number[], toShown: number[]) => number[]} left, top, right and bottom */
function areaOf([left, bottom, right, top], toShown) {
  const corners = [left, bottom, right, top];
  Util.applyTransform(corners, toShown, 0);
  Util.applyTransform(corners, toShown, 2);
  return Util.normalizeRect(corners).map(rounded);
}
