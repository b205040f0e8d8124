// Compares two pictures, pixel by pixel.

import { toBase64 } from '../base64.js';

/** A canvas takes four bytes for each. */
const MAX_PIXELS = 100_000_000;
/** Only so many rows are unpacked at a time. */
const STRIP = 512;
const RED = [255, 0, 0];

/** @typedef {{ width: number, height: number }} Size */

/**
 * The answer is a `Comparison` of src/browser/src/offscreen.rs.
 * @param {{ baseline: string, current: string, threshold: number, longestSide: number | null }} job pictures in base64
 */
export async function comparePictures({ baseline, current, threshold, longestSide }) {
  const files = await Promise.all([baseline, current].map(fromBase64));
  // A small file can unpack to gigabytes, so the sizes come first.
  const [expected, actual] = await Promise.all(files.map(sizeOf));
  if (!expected) return 'unreadable';
  if (!actual || actual.width * actual.height > MAX_PIXELS) return 'tooLarge';
  if (expected.width !== actual.width || expected.height !== actual.height) return { sizes: { expected, actual } };
  const [before, after] = await Promise.all(files.map((file) => createImageBitmap(file).catch(() => undefined)));
  try {
    if (!before || !after) return before ? 'tooLarge' : 'unreadable';
    const { marked, changed, bounds } = compare(before, after, threshold);
    const picture = await toBase64(await shrunk(marked, longestSide ?? Infinity).convertToBlob());
    return { pixels: { size: actual, changed, bounds, picture } };
  } finally {
    before?.close();
    after?.close();
  }
}

/** @param {string} data */
const fromBase64 = async (data) => (await fetch(`data:application/octet-stream;base64,${data}`)).blob();

/** @type {(file: Blob) => Promise<Size | undefined>} */
async function sizeOf(file) {
  const image = new Image();
  await new Promise((resolve) => {
    image.onload = image.onerror = resolve;
    image.src = URL.createObjectURL(file);
  });
  URL.revokeObjectURL(image.src);
  return image.naturalWidth > 0 ? { width: image.naturalWidth, height: image.naturalHeight } : undefined;
}

/** @param {Size} size */
function penFor({ width, height }) {
  const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!pen) throw new Error('there is no memory for the picture; compare one element with --selector');
  return pen;
}

/**
 * Draws `after` faded, with the changed pixels in red.
 * @param {ImageBitmap} before
 * @param {ImageBitmap} after
 * @param {number} threshold the share of the distance from black to white by which a pixel may differ
 */
function compare(before, after, threshold) {
  const { width, height } = after;
  const [marked, strip] = [penFor(after), penFor({ width, height: STRIP })];
  /** @type {(picture: ImageBitmap, top: number) => ImageData} */
  const rowsOf = (picture, top) => {
    strip.fillStyle = 'white';
    strip.fillRect(0, 0, width, STRIP);
    strip.drawImage(picture, 0, -top);
    return strip.getImageData(0, 0, width, Math.min(STRIP, height - top));
  };
  const tolerance = 3 * (threshold * 255) ** 2;
  let [changed, left, right, first, last] = [0, width, 0, height, 0];
  for (let top = 0; top < height; top += STRIP) {
    const [old, rows] = [rowsOf(before, top).data, rowsOf(after, top)];
    const now = rows.data;
    for (let at = 0; at < now.length; at += 4) {
      if ((now[at] - old[at]) ** 2 + (now[at + 1] - old[at + 1]) ** 2 + (now[at + 2] - old[at + 2]) ** 2 > tolerance) {
        const x = (at / 4) % width;
        last = top + Math.floor(at / 4 / width);
        first = Math.min(first, last);
        left = Math.min(left, x);
        right = Math.max(right, x);
        changed++;
        now.set(RED, at);
      } else {
        now[at] = now[at + 1] = now[at + 2] = 170 + (now[at] + now[at + 1] + now[at + 2]) / 9;
      }
    }
    marked.putImageData(rows, 0, top);
  }
  const bounds = changed > 0 ? { x: left, y: first, width: right - left + 1, height: last - first + 1 } : null;
  return { marked: marked.canvas, changed, bounds };
}

/** @type {(canvas: OffscreenCanvas, longestSide: number) => OffscreenCanvas} */
function shrunk(canvas, longestSide) {
  const scale = longestSide / Math.max(canvas.width, canvas.height);
  if (scale >= 1) return canvas;
  const [width, height] = [canvas.width, canvas.height].map((side) => Math.max(1, Math.floor(side * scale)));
  const pen = penFor({ width, height });
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(canvas, 0, 0, width, height);
  return pen.canvas;
}
