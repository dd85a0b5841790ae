/** The layout of a WebP file, and the two ways in which one is rewritten before it is decoded. */

interface WebpChunk {
  readonly type: string;
  readonly data: Uint8Array;
}

/** The flags in the first byte of the `VP8X` chunk. */
const HAS_PROFILE = 0x20;
const HAS_ALPHA = 0x10;
const HAS_EXIF = 0x08;
const IS_ANIMATED = 0x02;

/** A flag of an animation's frame: its texels replace what is behind them. */
const DO_NOT_BLEND = 0x02;

const IMAGE_DATA = ['ALPH', 'VP8 ', 'VP8L'];

/** The file without its colour profile and its EXIF data. */
export function withoutWebpMetadata(file: Uint8Array): Uint8Array[] {
  const chunks = webpChunks(file).filter(({ type }) => type !== 'ICCP' && type !== 'EXIF');
  return webpFile(chunks.map(({ type, data }) => {
    if (type !== 'VP8X') return encodeChunk(type, [data]);
    return encodeChunk(type, [Uint8Array.of(data[0] & ~(HAS_PROFILE | HAS_EXIF)), data.subarray(1)]);
  }));
}

/**
 * A still image as an animation of one frame, without metadata. WebKitGTK blends a still over transparent black, which
 * loses the colour under an alpha of 0, and only a frame can ask not to be blended. An animation gives `undefined`.
 */
export function asUnblendedFrame(file: Uint8Array, width: number, height: number): Uint8Array[] | undefined {
  const image = webpChunks(file).filter(({ type }) => IMAGE_DATA.includes(type));
  if (!image.length) return undefined;
  const size = [...littleEndian(width - 1, 3), ...littleEndian(height - 1, 3)];
  const [position, duration] = [new Uint8Array(6), new Uint8Array(3)];
  const frameHeader = Uint8Array.of(...position, ...size, ...duration, DO_NOT_BLEND);
  return webpFile([
    encodeChunk('VP8X', [Uint8Array.of(HAS_ALPHA | IS_ANIMATED, 0, 0, 0, ...size)]),
    encodeChunk('ANIM', [new Uint8Array(6)]),
    encodeChunk('ANMF', [frameHeader, ...image.flatMap(({ type, data }) => encodeChunk(type, [data]))]),
  ]);
}

/** Throws a `RangeError` if the file is cut. */
function webpChunks(file: Uint8Array): WebpChunk[] {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const fileEnd = 8 + view.getUint32(4, true);
  const chunks = [];
  for (let start = 12; start < fileEnd;) {
    const length = view.getUint32(start + 4, true);
    const data = file.subarray(start + 8, start + 8 + length);
    if (data.length < length) throw new RangeError('The WebP file ends early.');
    chunks.push({ type: String.fromCharCode(...file.subarray(start, start + 4)), data });
    start += 8 + length + (length % 2);
  }
  return chunks;
}

function webpFile(chunks: Uint8Array[][]): Uint8Array[] {
  return encodeChunk('RIFF', [new TextEncoder().encode('WEBP'), ...chunks.flat()]);
}

/** A chunk is its type, its length, and its data padded to an even length. */
function encodeChunk(type: string, data: Uint8Array[]): Uint8Array[] {
  const length = data.reduce((sum, part) => sum + part.length, 0);
  return [new TextEncoder().encode(type), littleEndian(length, 4), ...data, new Uint8Array(length % 2)];
}

function littleEndian(value: number, length: number): Uint8Array {
  return Uint8Array.from({ length }, (_, index) => value >>> (8 * index));
}
