// Turns a PDF's values into ones that survive JSON and that the engine can read.

/** @type {(text: unknown) => string} */
export const wellFormed = (text) => (typeof text === 'string' ? text.toWellFormed() : '');

/** @type {(points: number) => number} */
export const rounded = (points) => (Math.abs(points) < 1e6 ? Math.round(points * 10) / 10 : 0);

/**
 * @param {import('pdfjs-dist').PDFDocumentProxy} pdf
 * @param {string | any[] | null | undefined} destination
 * @returns {Promise<number | undefined>} counted from 1
 */
export async function pageNumberOf(pdf, destination) {
  try {
    const [page] = (typeof destination === 'string' ? await pdf.getDestination(destination) : destination) ?? [];
    const index = Number.isInteger(page) ? page : await pdf.getPageIndex(page);
    return index >= 0 && index < pdf.numPages ? index + 1 : undefined;
  } catch {
    return undefined;
  }
}
