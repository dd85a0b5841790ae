import { ImageUtils } from '@gltf-transform/core';

type Size = readonly [width: number, height: number];

/** The size that an image's header states, judged by its bytes since files often name the wrong type. It may throw. */
export function imageSize(bytes: Uint8Array): Size | null {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = String.fromCharCode(...bytes.subarray(0, 3));
  if (start === '\xff\xd8\xff') return jpegSize(view);
  // glTF allows neither of these, but converters pass them through and browsers decode them.
  if (start === 'GIF') return [view.getUint16(6, true), view.getUint16(8, true)];
  if (start.startsWith('BM')) return [Math.abs(view.getInt32(18, true)), Math.abs(view.getInt32(22, true))];
  return ImageUtils.getSize(bytes, ImageUtils.getMimeType(bytes) ?? '');
}

const FRAME_MARKERS = [0xc0, 0xc1, 0xc2];

/** The library's own gives up at stray bytes between segments, which cameras write and decoders skip. */
function jpegSize(view: DataView): Size {
  for (let at = 2; ; at++) {
    const marker = view.getUint8(at + 1);
    const hasLength = marker >= 0xc0 && marker < 0xff && (marker < 0xd0 || marker > 0xd9);
    if (view.getUint8(at) !== 0xff || !hasLength) continue;
    if (FRAME_MARKERS.includes(marker)) return [view.getUint16(at + 7), view.getUint16(at + 5)];
    at += 1 + view.getUint16(at + 2);
  }
}
