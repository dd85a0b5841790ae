/** The layout of a JPEG file. */

export interface JpegSegment {
  /** The byte that follows 0xFF, and says what the segment holds. */
  readonly marker: number;
  /** Offsets in the file, which include the marker. */
  readonly start: number;
  readonly end: number;
}

const START_OF_SCAN = 0xda;

/** The segments before the image data. */
export function jpegSegments(file: Uint8Array): JpegSegment[] {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const segments = [];
  for (let start = 2; start + 4 <= file.length;) {
    const marker = view.getUint8(start + 1);
    const hasLength = marker >= 0xc0 && marker < 0xff && (marker < 0xd0 || marker > 0xd9);
    if (file[start] !== 0xff || !hasLength) {
      // Cameras write stray bytes between segments, and decoders skip them.
      start++;
      continue;
    }
    if (marker === START_OF_SCAN) break;
    const end = start + 2 + view.getUint16(start + 2);
    segments.push({ marker, start, end });
    start = end;
  }
  return segments;
}
