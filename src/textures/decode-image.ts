/**
 * Decodes an image file to the bytes that it stores, in every browser. An opaque image stays a bitmap, which browsers
 * decode off the main thread and which is never read back. So does any image in Chromium. Elsewhere, an image with
 * transparency is read into bytes, by the first way that keeps the colour of a trial file's transparent texel.
 */
import type { Pixels } from '../backend/resources';
import { isOpaque } from './canvas';
import type { TextureContent } from './content';
import { joinBytes } from './join-bytes';
import { keepsStraightBitmaps, ownBitmap } from './own-bitmap';
import { isTrialTexel, readTexels } from './read-texels';
import { stripMetadata } from './strip-metadata';
import { asUnblendedFrame } from './webp-chunks';

/** What one way of reading gives: nothing, where that way doesn't work. */
type Reading = Pixels<Uint8Array> | undefined;

const AS_STORED: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };

/** Files, in base 64, of the one texel that `isTrialTexel` looks for. */
const TRIAL_PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGM4kWLEAAAEtQFfoI2A0AAAAABJRU5ErkJggg==';
const TRIAL_WEBP = 'UklGRhwAAABXRUJQVlA4TBAAAAAvAAAAEAdQsiJXJgIR0f8A';

/** Rejects with the browser's own error if it can't decode the file. */
export async function decodeImage(file: Uint8Array): Promise<TextureContent> {
  const { format, parts, mayHaveAlpha } = stripMetadata(file);
  const blob = toBlob(parts);
  const bitmap = await decodeBitmap(blob);
  const { width, height } = bitmap;
  // A worker that has no canvas can't examine the image, and can't draw it either.
  const hasCanvas = 'document' in globalThis || 'OffscreenCanvas' in globalThis;
  if (!mayHaveAlpha || keepsStraightBitmaps() || !hasCanvas || isOpaque(bitmap)) {
    return { width, height, image: bitmap };
  }
  try {
    let pixels = await readBitmap(bitmap);
    if (format === 'webp') pixels ??= await readWebpFrame(file, bitmap);
    pixels ??= await readElement(blob, toBlob([fromBase64(TRIAL_PNG)]));
    if (format === 'png') pixels ??= (await import('./decode-png')).decodePng(file);
    return { width, height, ...(pixels ? { pixels } : ownBitmap(bitmap)) };
  } finally {
    bitmap.close();
  }
}

function decodeBitmap(blob: Blob): Promise<ImageBitmap> {
  return createImageBitmap(blob, AS_STORED).catch((error: unknown) => {
    // Firefox 91 refuses any options.
    if (error instanceof TypeError) return createImageBitmap(blob);
    throw error;
  });
}

/** Works in Firefox, once its `createImageBitmap` takes options. */
async function readBitmap(bitmap: ImageBitmap): Promise<Reading> {
  const trial = await decodeBitmap(toBlob([fromBase64(TRIAL_PNG)]));
  // The trial goes through `isOpaque` as the image did, because older Firefox premultiplies a bitmap that it draws.
  const works = !isOpaque(trial) && isTrialTexel(readTexels(trial));
  trial.close();
  return works ? readTexels(bitmap) : undefined;
}

/** Works in the pages of WebKit and Firefox 91. */
async function readElement(blob: Blob, trial: Blob): Promise<Reading> {
  return isTrialTexel(await loadAndRead(trial)) ? loadAndRead(blob) : undefined;
}

async function readWebpFrame(file: Uint8Array, { width, height }: ImageBitmap): Promise<Reading> {
  const frame = asUnblendedFrame(file, width, height);
  return frame && readElement(toBlob(frame), toBlob(asUnblendedFrame(fromBase64(TRIAL_WEBP), 1, 1)!));
}

/** Gives `undefined` in a worker, which has no elements, and under a content security policy that bars blob URLs. */
async function loadAndRead(blob: Blob): Promise<Reading> {
  if (typeof Image === 'undefined') return undefined;
  const element = new Image();
  const url = URL.createObjectURL(blob);
  try {
    // `element.decode()` would decode a premultiplied copy that the upload has no use for.
    const loaded = await new Promise<boolean>((resolve) => {
      element.onload = () => resolve(true);
      element.onerror = () => resolve(false);
      element.src = url;
    });
    return loaded ? readTexels(element) : undefined;
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** Firefox 91 tells a file's format from a Blob's first part alone. */
function toBlob(parts: Uint8Array[]): Blob {
  return new Blob([joinBytes(parts)]);
}

function fromBase64(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
