import { readHdr } from 'hdrify/dist/hdr/readHdr.js';
import { DiptychError } from '../backend/error';
import type { Pixels } from '../backend/resources';
import { MAX_PANORAMA_HEIGHT, MAX_PANORAMA_WIDTH } from './environment';

const LONGEST_HEADER = 65536;
const SIZE_LINE = /^ *([-+])Y +(\d+) +([-+])X +(\d+)[ \r]*\n/m;
/** Longer than any run, so that a file cut short runs into zeros, which are not a valid run. */
const PADDING = 256;

/**
 * Decodes a Radiance picture as RGBA, top row first. The header is read here, so that the size is checked before
 * anything is allocated, and because the library takes only one of the ways that programs write it.
 */
export function decodeRadiance(bytes: Uint8Array, label: string): Pixels<Float32Array> {
  const refuse = (reason: string, cause?: unknown): DiptychError =>
    new DiptychError('invalid-environment', `Can't read "${label}": ${reason}.`, { cause });

  const text = new TextDecoder('latin1').decode(bytes.subarray(0, LONGEST_HEADER));
  const size = /^(ï»¿)?#\?/.test(text) && SIZE_LINE.exec(text);
  if (!size) throw refuse('it is not a Radiance picture stored in rows. Save it as a .hdr file');
  if (/^FORMAT=.*xyze/im.test(text.slice(0, size.index))) throw refuse('its colours are XYZ. Save it as RGB');
  const [line, signY, rows, signX, columns] = size;
  const [width, height] = [Number(columns), Number(rows)];
  if (width > MAX_PANORAMA_WIDTH || height > MAX_PANORAMA_HEIGHT) {
    const limit = `${MAX_PANORAMA_WIDTH}×${MAX_PANORAMA_HEIGHT}`;
    throw new DiptychError('too-large', `"${label}" is ${width}×${height}, over the limit of ${limit}. Scale it down.`);
  }

  try {
    const { data } = readHdr(plainFile(bytes.subarray(size.index + line.length), width, height));
    if (signX === '-') reverse(data, 4, 4 * width);
    if (signY === '+') reverse(data, 4 * width, data.length);
    return { width, height, data };
  } catch (cause) {
    throw refuse('its pixels are damaged or cut short. Download or save it again', cause);
  }
}

/** The pixels under the plainest header, without whatever follows them in a file that isn't compressed. */
function plainFile(pixels: Uint8Array, width: number, height: number): Uint8Array {
  const header = new TextEncoder().encode(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`);
  const compressed = (at: number): boolean => pixels[at] === 2 && pixels[at + 1] === 2 && pixels[at + 2] < 128;
  const runs = width >= 8 && (compressed(0) || (pixels[0] === 10 && compressed(1)));
  const body = runs ? pixels : pixels.subarray(0, 4 * width * height);
  const file = new Uint8Array(header.length + body.length + (runs ? PADDING : 0));
  file.set(header);
  file.set(body, header.length);
  // The library would skip a first red of 10 as a blank line. One step more is below what anyone can see.
  if (!runs && body[0] === 10) file[header.length] = 11;
  return file;
}

/** Reverses the order of the items, of `size` numbers each, within every stretch of `length` numbers. */
function reverse(data: Float32Array, size: number, length: number): void {
  for (let start = 0; start < data.length; start += length) {
    for (let low = start, high = start + length - size; low < high; low += size, high -= size) {
      for (let i = 0; i < size; i++) [data[low + i], data[high + i]] = [data[high + i], data[low + i]];
    }
  }
}
