/**
 * Takes colour profiles out of image files, because WebKit and Firefox 91 apply them whatever `createImageBitmap` is
 * told. An EXIF orientation stays only in a JPEG, the one format for which all browsers heed it.
 */
import { jpegSegments } from './jpeg-segments';
import { PNG_SIGNATURE_LENGTH, USES_ALPHA, pngChunks, pngHeader } from './png-chunks';
import { withoutWebpMetadata } from './webp-chunks';

export interface StrippedFile {
  readonly format: 'png' | 'jpeg' | 'webp' | 'avif' | 'other';
  /** Joined, these are the file. */
  readonly parts: Uint8Array[];
  /** False only where the file's headers rule transparency out. */
  readonly mayHaveAlpha: boolean;
}

/** Leaves `file` unchanged. A file that makes no sense is returned whole, for the browser to judge. */
export function stripMetadata(file: Uint8Array): StrippedFile {
  try {
    if (text(file, 0, 4) === '\x89PNG') return stripPng(file);
    if (text(file, 0, 3) === '\xff\xd8\xff') return stripJpeg(file);
    if (text(file, 0, 4) === 'RIFF' && text(file, 8, 4) === 'WEBP') return stripWebp(file);
    if (text(file, 4, 4) === 'ftyp') return stripAvif(file);
  } catch (error) {
    if ((error as Error).name !== 'RangeError') throw error;
  }
  return { format: 'other', parts: [file], mayHaveAlpha: true };
}

const PNG_METADATA = ['iCCP', 'gAMA', 'cHRM', 'cICP', 'sRGB', 'eXIf'];

function stripPng(file: Uint8Array): StrippedFile {
  const chunks = pngChunks(file).filter(({ type }) => !PNG_METADATA.includes(type));
  return {
    format: 'png',
    parts: [file.subarray(0, PNG_SIGNATURE_LENGTH), ...chunks.map(({ bytes }) => bytes)],
    mayHaveAlpha: !!(pngHeader(file).colorType & USES_ALPHA) || chunks.some(({ type }) => type === 'tRNS'),
  };
}

/** The segment that holds an ICC profile, or the index of an HDR gain map. */
const JPEG_APP2 = 0xe2;

function stripJpeg(file: Uint8Array): StrippedFile {
  const parts = [];
  let partStart = 0;
  for (const { marker, start, end } of jpegSegments(file)) {
    if (marker !== JPEG_APP2) continue;
    parts.push(file.subarray(partStart, start));
    partStart = end;
  }
  return { format: 'jpeg', parts: [...parts, file.subarray(partStart)], mayHaveAlpha: false };
}

function stripWebp(file: Uint8Array): StrippedFile {
  const isPlainLossy = text(file, 12, 4) === 'VP8 ';
  return { format: 'webp', parts: withoutWebpMetadata(file), mayHaveAlpha: !isPlainLossy };
}

interface Box {
  readonly type: string;
  readonly data: Uint8Array;
}

/** The code points of ITU-T H.273 for sRGB. */
const SRGB_PRIMARIES = 1;
const SRGB_TRANSFER = 13;

/** An AVIF file finds its images by their offsets, so it is edited in a copy of the same length. */
function stripAvif(original: Uint8Array): StrippedFile {
  const file = new Uint8Array(original);
  // The `meta` box starts with four bytes of version and flags.
  const itemProperties = findBox(findBox(file, 'meta').subarray(4), 'iprp');
  const profiles: number[] = [];
  for (const [index, { type, data }] of boxes(findBox(itemProperties, 'ipco')).entries()) {
    if (type !== 'colr') continue;
    if (text(data, 0, 4) === 'nclx') data.set([0, SRGB_PRIMARIES, 0, SRGB_TRANSFER], 4);
    else profiles.push(index + 1);
  }
  detachProperties(findBox(itemProperties, 'ipma'), profiles);
  return { format: 'avif', parts: [file], mayHaveAlpha: true };
}

/** Edits an `ipma` box, which lists each item's properties by numbers that start at 1. A 0 stands for none. */
function detachProperties(associations: Uint8Array, properties: number[]): void {
  const view = viewOf(associations);
  const itemIdLength = view.getUint8(0) === 0 ? 2 : 4;
  const numberLength = view.getUint8(3) & 1 ? 2 : 1;
  let at = 8;
  for (let items = view.getUint32(4); items > 0; items--) {
    const count = view.getUint8(at + itemIdLength);
    at += itemIdLength + 1;
    for (let i = 0; i < count; i++, at += numberLength) {
      // The top bit marks the property as essential.
      const property = numberLength === 2 ? view.getUint16(at) & 0x7fff : view.getUint8(at) & 0x7f;
      if (properties.includes(property)) associations.fill(0, at, at + numberLength);
    }
  }
}

function boxes(bytes: Uint8Array): Box[] {
  const view = viewOf(bytes);
  const found = [];
  for (let at = 0; at + 8 <= bytes.length;) {
    const length = view.getUint32(at);
    // The lengths 0 and 1 have special meanings, which only the image data at the end of a file uses.
    if (length < 8) break;
    found.push({ type: text(bytes, at + 4, 4), data: bytes.subarray(at + 8, at + length) });
    at += length;
  }
  return found;
}

/** The contents of a box, which are empty if it is missing. */
function findBox(bytes: Uint8Array, type: string): Uint8Array {
  return boxes(bytes).find((box) => box.type === type)?.data ?? new Uint8Array(0);
}

function text(bytes: Uint8Array, start: number, length: number): string {
  return String.fromCharCode(...bytes.subarray(start, start + length));
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
