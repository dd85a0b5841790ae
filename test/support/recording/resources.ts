/** The rules for buffers and textures. */
import type { BufferDescriptor, CompressedFormat, ImageSource, Limits, NumberArray } from '../../../src/backend';
import type { Pixels, TextureDescriptor, TextureFormat, TextureRegion } from '../../../src/backend';
import type { RecordedBuffer, RecordedTexture } from './records';
import { demand, isWhole } from './records';

const MAX_UNIFORM_SIZE = 16384;
const MAX_LAYERS = 256;

/** The arrays that WebGL2 takes for each format, with four elements to a texel. */
const ARRAYS: Partial<Record<TextureFormat, RegExp>> = {
  rgba8unorm: /Uint8/,
  'rgba8unorm-srgb': /Uint8/,
  rgba16float: /Uint16/,
  rgba32float: /Float32/,
  rgba32uint: /Uint32/,
};

const isCompressed = (format: TextureFormat): format is CompressedFormat => !/^(rgba|depth)/.test(format);

/** The most samples that an attachment of this format may have. */
export function attachmentSamples(format: TextureFormat, limits: Limits): number {
  if (format === 'rgba16float') return limits.floatSamples;
  return /^(rgba8|depth)/.test(format) ? 4 : 0;
}

export function levelSize({ width, height }: RecordedTexture, mip = 0): [width: number, height: number] {
  return [width >> mip || 1, height >> mip || 1];
}

export function checkImage(texture: RecordedTexture, mip = 0, layer = 0): void {
  demand(isWhole(mip, 0, texture.mips - 1), texture.label, `has no mip ${mip}`);
  demand(isWhole(layer, 0, texture.layers - 1), texture.label, `has no layer ${layer}`);
}

export function checkBuffer({ label, usage, size }: BufferDescriptor, limits: Limits): void {
  const most = usage === 'uniform' ? MAX_UNIFORM_SIZE : limits.maxBufferSize;
  demand(isWhole(size, 0, most, 4), label, `its size, ${size}, is not a multiple of 4 up to ${most}`);
}

/** Returns the number of bytes written. */
export function writeBuffer(
  { label, size, bytes }: RecordedBuffer,
  offset: number,
  data: NumberArray,
  start: number,
  length: number,
): number {
  const inside = isWhole(start, 0, data.length) && isWhole(length, 0, data.length - start);
  demand(inside, label, `a write takes ${length} elements from ${start} of ${data.length}`);
  const count = length * data.BYTES_PER_ELEMENT;
  const what = `a write of ${count} bytes at ${offset}`;
  demand(offset % 4 === 0 && count % 4 === 0, label, `${what} is not aligned to 4`);
  demand(offset >= 0 && offset + count <= size, label, `${what} overruns its ${size}`);
  bytes.set(new Uint8Array(data.buffer, data.byteOffset + start * data.BYTES_PER_ELEMENT, count), offset);
  return count;
}

/** Returns the descriptor with its defaults filled in. */
export function checkTexture(descriptor: TextureDescriptor, limits: Limits): Required<TextureDescriptor> {
  const { label, format, width, height, dimension = '2d', mips = 1, samples = 1, drawable = false } = descriptor;
  const layers = { '2d': 1, '2d-array': descriptor.layers ?? 1, cube: 6 }[dimension];
  const fits = [width, height].every((side) => isWhole(side, 1, limits.maxTextureSize));
  demand(fits, label, `its size, ${width}×${height}, is not whole and from 1 to ${limits.maxTextureSize}`);
  demand(isWhole(layers, 1, MAX_LAYERS), label, `can't have ${layers} layers`);
  demand(dimension !== 'cube' || width === height, label, 'its cube faces are not square');
  demand(isWhole(mips, 1, 1 + Math.log2(Math.max(width, height))), label, `is too small for ${mips} mips`);
  if (isCompressed(format)) {
    demand(limits.compressedFormats.includes(format), label, `the device lacks ${format}`);
    demand(width % 4 === 0 && height % 4 === 0, label, 'is not made of whole 4×4 blocks');
  }
  demand(samples === 1 || (samples === 4 && mips === 1 && dimension === '2d'), label, `can't have ${samples} samples`);
  if (drawable || samples > 1) {
    demand(samples <= attachmentSamples(format, limits), label, `${format} can't be drawn to with ${samples} samples`);
  }
  return { label, format, width, height, dimension, layers, mips, samples, drawable };
}

/** Returns the number of bytes written. */
export function writeTexture(texture: RecordedTexture, source: Pixels | ImageSource, region: TextureRegion): number {
  const { label, format } = texture;
  const { width, height, x = 0, y = 0, mip, layer, sourceX = 0, sourceY = 0 } = region;
  const within = (left: number, top: number, right: number, bottom: number): boolean =>
    isWhole(left, 0, right - width) && isWhole(top, 0, bottom - height);
  const [right, bottom] = levelSize(texture, mip);
  checkImage(texture, mip, layer);
  demand(texture.samples === 1 && format !== 'depth32float', label, `can't be written to`);
  demand(
    isWhole(width, 1, right) && isWhole(height, 1, bottom) && within(x, y, right, bottom),
    label,
    'a write overruns it',
  );

  const { naturalWidth, naturalHeight, videoWidth, videoHeight } = source as Partial<
    HTMLImageElement & HTMLVideoElement
  >;
  const sourceSize = [
    naturalWidth ?? videoWidth ?? source.width,
    naturalHeight ?? videoHeight ?? source.height,
  ] as const;
  demand(within(sourceX, sourceY, ...sourceSize), label, 'a write overruns its source');
  if (!('data' in source)) {
    const takesImages = texture.drawable && texture.dimension === '2d' && format.startsWith('rgba8');
    demand(takesImages, label, 'is given an image, but is no drawable 8-bit 2D texture');
    return 4 * width * height;
  }

  const { data } = source;
  demand(
    (ARRAYS[format] ?? /Uint8/).test(data[Symbol.toStringTag]),
    label,
    `${format} takes no ${data[Symbol.toStringTag]}`,
  );
  if (isCompressed(format)) {
    const bytes = 16 * Math.ceil(right / 4) * Math.ceil(bottom / 4);
    const whole = width === right && height === bottom && !sourceX && !sourceY && data.length === bytes;
    demand(whole, label, `a compressed level is written whole, from ${bytes} bytes`);
    return bytes;
  }
  demand(data.length >= 4 * source.width * source.height, label, 'its source has too little data for its size');
  return 4 * width * height * data.BYTES_PER_ELEMENT;
}
