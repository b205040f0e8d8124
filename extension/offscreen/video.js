// Encodes a tab's screencast, for src/inspect/src/video.rs. MediaRecorder would drop frames on a busy machine.

import { toBase64 } from '../base64.js';
import { webm } from './webm.js';

const BITS_PER_SECOND = 1_000_000;
const MAX_SIDE = 1920;
const KEY_FRAME_GAP_MS = 5000;
const LAST_FRAME_MS = 500;
/** Longer than any recording, so what is left by then belongs to a worker that was stopped. */
const ABANDONED_MS = 600_000;

/** @type {Map<string, Video>} */
const videos = new Map();

class Video {
  /** @type {EncodedVideoChunk[]} */
  chunks = [];
  started = performance.now();
  lastKeyFrame = -Infinity;

  /** @param {ImageBitmap} first sets the size */
  constructor(first) {
    const scale = Math.min(1, MAX_SIDE / Math.max(first.width, first.height));
    const [width, height] = [first.width, first.height].map((side) => Math.ceil((side * scale) / 2) * 2);
    this.canvas = new OffscreenCanvas(width, height);
    // After an error, the encoder's next call throws.
    this.encoder = new VideoEncoder({ output: (chunk) => this.chunks.push(chunk), error() {} });
    this.encoder.configure({ codec: 'vp8', width, height, bitrate: BITS_PER_SECOND });
  }

  /** @param {ImageBitmap} picture is fitted in, should the tab have changed its size */
  draw(picture) {
    const { width, height } = this.canvas;
    const scale = Math.min(width / picture.width, height / picture.height);
    const [fittedWidth, fittedHeight] = [picture.width * scale, picture.height * scale];
    const context = this.canvas.getContext('2d', { alpha: false });
    context?.clearRect(0, 0, width, height);
    context?.drawImage(picture, (width - fittedWidth) / 2, (height - fittedHeight) / 2, fittedWidth, fittedHeight);
    picture.close();
  }

  /** @param {number} time milliseconds into the video */
  async encode(time) {
    const frame = new VideoFrame(this.canvas, { timestamp: Math.round(time) * 1000 });
    const keyFrame = time - this.lastKeyFrame > KEY_FRAME_GAP_MS;
    if (keyFrame) this.lastKeyFrame = time;
    this.encoder.encode(frame, { keyFrame });
    frame.close();
    if (this.encoder.encodeQueueSize > 1) await new Promise((resolve) => (this.encoder.ondequeue = resolve));
  }

  async finish() {
    const end = performance.now() - this.started + LAST_FRAME_MS;
    await this.encode(end);
    await this.encoder.flush();
    this.encoder.close();
    return webm(this.chunks, this.canvas, end);
  }
}

/** @param {{ id: string, jpeg: string }} frame */
export async function addFrame({ id, jpeg }) {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (char) => char.charCodeAt(0))]));
  const begun = videos.get(id);
  const video = begun ?? new Video(picture);
  videos.set(id, video);
  if (!begun) setTimeout(() => videos.delete(id), ABANDONED_MS);
  video.draw(picture);
  await video.encode(begun ? performance.now() - video.started : 0);
  return null;
}

/**
 * @param {{ id: string }} video
 * @returns {Promise<string>} the file in base64
 */
export async function finishVideo({ id }) {
  const video = videos.get(id);
  if (!video) throw new Error('no picture came, so there is no video; `open` a page while recording');
  videos.delete(id);
  return toBase64(await video.finish());
}
