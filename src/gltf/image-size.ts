import { ImageUtils } from '@gltf-transform/core';
import { jpegSegments } from '../textures/jpeg-segments';

type Size = readonly [width: number, height: number];

/** The size that an image's header states, judged by its bytes since files often name the wrong type. It may throw. */
export function imageSize(bytes: Uint8Array): Size | null {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = String.fromCharCode(...bytes.subarray(0, 3));
  if (start === '\xff\xd8\xff') return jpegSize(bytes, view);
  // glTF allows neither of these, but converters pass them through and browsers decode them.
  if (start === 'GIF') return [view.getUint16(6, true), view.getUint16(8, true)];
  if (start.startsWith('BM')) return [Math.abs(view.getInt32(18, true)), Math.abs(view.getInt32(22, true))];
  return ImageUtils.getSize(bytes, ImageUtils.getMimeType(bytes) ?? '');
}

const FRAME_MARKERS = [0xc0, 0xc1, 0xc2];

/** The library's reader gives up at stray bytes between segments. */
function jpegSize(bytes: Uint8Array, view: DataView): Size | null {
  const frame = jpegSegments(bytes).find(({ marker }) => FRAME_MARKERS.includes(marker));
  return frame ? [view.getUint16(frame.start + 7), view.getUint16(frame.start + 5)] : null;
}
