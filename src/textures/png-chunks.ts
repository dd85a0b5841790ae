/** The layout of a PNG file. */

export const PNG_SIGNATURE_LENGTH = 8;

/** The bits of the colour type in the header. */
export const USES_PALETTE = 1;
export const USES_COLOR = 2;
export const USES_ALPHA = 4;

export interface PngChunk {
  readonly type: string;
  readonly data: Uint8Array;
  /** The whole chunk, with its length, type and checksum. */
  readonly bytes: Uint8Array;
}

export interface PngHeader {
  readonly width: number;
  readonly height: number;
  /** Bits in each sample. */
  readonly depth: number;
  readonly colorType: number;
  readonly interlaced: boolean;
}

/** The chunks up to `IEND`. The last one is short if the file is cut. */
export function pngChunks(file: Uint8Array): PngChunk[] {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const chunks: PngChunk[] = [];
  for (let start = PNG_SIGNATURE_LENGTH; start + 8 <= file.length;) {
    const type = String.fromCharCode(...file.subarray(start + 4, start + 8));
    const dataEnd = start + 8 + view.getUint32(start);
    chunks.push({ type, data: file.subarray(start + 8, dataEnd), bytes: file.subarray(start, dataEnd + 4) });
    if (type === 'IEND') break;
    start = dataEnd + 4;
  }
  return chunks;
}

export function pngHeader(file: Uint8Array): PngHeader {
  const view = new DataView(file.buffer, file.byteOffset + PNG_SIGNATURE_LENGTH + 8);
  return {
    width: view.getUint32(0),
    height: view.getUint32(4),
    depth: view.getUint8(8),
    colorType: view.getUint8(9),
    interlaced: view.getUint8(12) === 1,
  };
}
