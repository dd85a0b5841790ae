/** Decodes a PNG file in JavaScript. It is downloaded only where the browser has no way to give straight alpha. */
import { unzlibSync } from 'fflate';
import type { Pixels } from '../backend/resources';
import { joinBytes } from './join-bytes';
import type { PngChunk, PngHeader } from './png-chunks';
import { USES_ALPHA, USES_COLOR, USES_PALETTE, pngChunks, pngHeader } from './png-chunks';

/** The texels that one pass over the image holds. */
type Pass = readonly [left: number, top: number, stepX: number, stepY: number];

/** Writes the texel in one column of a row as RGBA bytes at `out[at]`. */
type TexelWriter = (row: Uint8Array, column: number, out: Uint8Array, at: number) => void;

const SINGLE_PASS: Pass[] = [[0, 0, 1, 1]];
const ADAM7_PASSES: Pass[] = [
  [0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2],
];

const FILTER_NONE = 0;
const FILTER_SUB = 1;
const FILTER_UP = 2;
const FILTER_AVERAGE = 3;

/** Takes a file that the browser has accepted, so it checks only that the image data is all there. */
export function decodePng(file: Uint8Array): Pixels<Uint8Array> {
  const header = pngHeader(file);
  const { width, height } = header;
  const chunks = pngChunks(file);
  const texelBits = header.depth * channelCount(header);
  const writeTexel = texelWriter(header, chunks);
  // A buffer of fixed size keeps a file from inflating to more than its header states. Interlacing stores fewer than
  // twice as many rows, each with a filter byte and at most one byte of padding.
  const out = new Uint8Array(height * Math.ceil((width * texelBits) / 8) + 4 * (height + 8));
  const rows = unzlibSync(joinData(chunks, 'IDAT'), { out });
  const data = new Uint8Array(4 * width * height);

  let rowStart = 0;
  for (const [left, top, stepX, stepY] of header.interlaced ? ADAM7_PASSES : SINGLE_PASS) {
    const columns = Math.ceil((width - left) / stepX);
    if (columns <= 0) continue;
    const rowLength = Math.ceil((columns * texelBits) / 8);
    let above: Uint8Array = new Uint8Array(rowLength);
    for (let y = top; y < height; y += stepY) {
      // Each row starts with a byte that names its filter.
      const row = rows.subarray(rowStart + 1, rowStart + 1 + rowLength);
      if (row.length < rowLength) throw new RangeError('The image data of the PNG file ends early.');
      unfilter(rows[rowStart], row, above, Math.ceil(texelBits / 8));
      for (let column = 0; column < columns; column++) {
        writeTexel(row, column, data, 4 * (y * width + left + column * stepX));
      }
      above = row;
      rowStart += 1 + rowLength;
    }
  }
  return { width, height, data };
}

function channelCount({ colorType }: PngHeader): number {
  if (colorType & USES_PALETTE) return 1;
  return (colorType & USES_COLOR ? 3 : 1) + (colorType & USES_ALPHA ? 1 : 0);
}

function joinData(chunks: PngChunk[], type: string): Uint8Array {
  return joinBytes(chunks.filter((chunk) => chunk.type === type).map(({ data }) => data));
}

/** A filter stores each byte as its difference from a prediction, made from the texels to the left and above. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, texelLength: number): void {
  if (filter === FILTER_NONE) return;
  for (let i = 0; i < row.length; i++) {
    const left = i < texelLength ? 0 : row[i - texelLength];
    if (filter === FILTER_SUB) row[i] += left;
    else if (filter === FILTER_UP) row[i] += above[i];
    else if (filter === FILTER_AVERAGE) row[i] += (left + above[i]) >> 1;
    else row[i] += paeth(left, above[i], i < texelLength ? 0 : above[i - texelLength]);
  }
}

function paeth(left: number, up: number, upLeft: number): number {
  const estimate = left + up - upLeft;
  const toLeft = Math.abs(estimate - left);
  const toUp = Math.abs(estimate - up);
  const toUpLeft = Math.abs(estimate - upLeft);
  if (toLeft <= toUp && toLeft <= toUpLeft) return left;
  return toUp <= toUpLeft ? up : upLeft;
}

function texelWriter(header: PngHeader, chunks: PngChunk[]): TexelWriter {
  const { depth, colorType } = header;
  const transparency = joinData(chunks, 'tRNS');
  if (colorType & USES_PALETTE) {
    const palette = joinData(chunks, 'PLTE');
    return (row, column, out, at) => {
      const entry = readSample(row, column, depth);
      for (let channel = 0; channel < 3; channel++) out[at + channel] = palette[3 * entry + channel];
      out[at + 3] = entry < transparency.length ? transparency[entry] : 255;
    };
  }

  const channels = channelCount(header);
  // Browsers differ by 1 in how they shorten 16 bits. Chromium and WebKit keep the high byte.
  const toByte = (sample: number): number => (depth === 16 ? sample >> 8 : (255 * sample) / ((1 << depth) - 1));
  return (row, column, out, at) => {
    const first = column * channels;
    // Without an alpha channel, `tRNS` names one colour that is transparent.
    let isTransparent = transparency.length > 0;
    for (let channel = 0; channel < 3; channel++) {
      const stored = colorType & USES_COLOR ? channel : 0;
      const sample = readSample(row, first + stored, depth);
      out[at + channel] = toByte(sample);
      isTransparent &&= sample === readSample(transparency, stored, 16);
    }
    if (colorType & USES_ALPHA) out[at + 3] = toByte(readSample(row, first + channels - 1, depth));
    else out[at + 3] = isTransparent ? 0 : 255;
  };
}

/** Samples are packed with the most significant bits first. */
function readSample(bytes: Uint8Array, index: number, depth: number): number {
  if (depth === 16) return (bytes[2 * index] << 8) | bytes[2 * index + 1];
  const bit = index * depth;
  return (bytes[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}
