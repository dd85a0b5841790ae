/** The rules for buffers and textures. */
import type { BufferDescriptor, CompressedFormat, ImageSource, Limits, NumberArray } from '../../../src/backend';
import type { Pixels, ReadRegion, TextureDescriptor, TextureFormat, TextureRegion } from '../../../src/backend';
import { isPlain, texelBytes } from '../../../src/backend/formats';
import type { RecordedBuffer, RecordedTexture } from './records';
import { demand, isWhole } from './records';

const MAX_UNIFORM_SIZE = 16384;
const MAX_LAYERS = 256;

/** How the name starts of the typed array that WebGL2 takes for a format. */
function arrayType(format: TextureFormat): string {
  if (format.endsWith('16float')) return 'Uint16';
  if (format.endsWith('32float')) return 'Float32';
  return format.endsWith('32uint') ? 'Uint32' : 'Uint8';
}

export const isDepth = (format: string): boolean => format.startsWith('depth');
const isCompressed = (format: TextureFormat): format is CompressedFormat => !isPlain(format) && !isDepth(format);

/** The most samples that an attachment of this format may have. */
export function attachmentSamples(format: TextureFormat, limits: Limits): number {
  if (isCompressed(format)) return 0;
  if (isDepth(format)) return 4;
  if (format.endsWith('16float')) return limits.floatSamples;
  if (format.endsWith('32float')) return limits.float32Drawable ? 1 : 0;
  return format.endsWith('32uint') ? 1 : 4;
}

export function levelSize({ width, height }: RecordedTexture, mip = 0): [width: number, height: number] {
  return [width >> mip || 1, height >> mip || 1];
}

function levelLayers({ dimension, layers }: RecordedTexture, mip = 0): number {
  return dimension === '3d' ? layers >> mip || 1 : layers;
}

export function checkImage(texture: RecordedTexture, mip = 0, layer = 0): void {
  demand(isWhole(mip, 0, texture.mips - 1), texture.label, `has no mip ${mip}`);
  demand(isWhole(layer, 0, levelLayers(texture, mip) - 1), texture.label, `has no layer ${layer}`);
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
  const layers = dimension === 'cube' ? 6 : dimension === '2d' ? 1 : (descriptor.layers ?? 1);
  const is3d = dimension === '3d';
  const maxSide = is3d ? limits.maxTextureSize3d : limits.maxTextureSize;
  const fits = [width, height].every((side) => isWhole(side, 1, maxSide));
  demand(fits, label, `its size, ${width}×${height}, is not whole and from 1 to ${maxSide}`);
  demand(isWhole(layers, 1, is3d ? maxSide : MAX_LAYERS), label, `can't have ${layers} layers`);
  demand(!is3d || (isPlain(format) && !drawable), label, 'is 3D, so it must be of a plain format, and not drawable');
  demand(format !== 'depth32float-stencil8' || limits.floatDepthStencil, label, `the device lacks ${format}`);
  demand(dimension !== 'cube' || width === height, label, 'its cube faces are not square');
  const longest = Math.max(width, height, is3d ? layers : 1);
  demand(isWhole(mips, 1, 1 + Math.log2(longest)), label, `is too small for ${mips} mips`);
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
  const { width, height, x = 0, y = 0, mip, layer = 0, layers = 1, sourceX = 0, sourceY = 0, sourceLayer = 0 } = region;
  const within = (left: number, top: number, right: number, bottom: number): boolean =>
    isWhole(left, 0, right - width) && isWhole(top, 0, bottom - height);
  const [right, bottom] = levelSize(texture, mip);
  checkImage(texture, mip, layer);
  demand(texture.samples === 1 && !isDepth(format), label, `can't be written to`);
  const layered = isPlain(format) && (texture.dimension === '3d' || texture.dimension === '2d-array');
  demand(layered || (layers === 1 && sourceLayer === 0), label, 'is written a layer at a time');
  demand(isWhole(layers, 1, levelLayers(texture, mip) - layer), label, 'a write overruns its layers');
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
    data[Symbol.toStringTag].startsWith(arrayType(format)),
    label,
    `${format} takes no ${data[Symbol.toStringTag]}`,
  );
  if (isCompressed(format)) {
    const bytes = 16 * Math.ceil(right / 4) * Math.ceil(bottom / 4);
    const whole = width === right && height === bottom && !sourceX && !sourceY && data.length === bytes;
    demand(whole, label, `a compressed level is written whole, from ${bytes} bytes`);
    return bytes;
  }
  const needed = texelBytes(format) * source.width * source.height * (sourceLayer + layers);
  demand(data.byteLength >= needed, label, 'its source has too little data for its size');
  return texelBytes(format) * width * height * layers;
}

export function readPixels(texture: RecordedTexture, region: ReadRegion = texture): Pixels {
  const { label, format, drawable, samples, fill } = texture;
  const { width, height, x = 0, y = 0, mip = 0, layer = 0 } = region;
  const [right, bottom] = levelSize(texture, mip);
  demand(drawable && samples === 1 && format.startsWith('rgba'), label, 'is read, but is not drawable RGBA');
  checkImage(texture, mip, layer);
  demand(isWhole(x, 0, right - width) && isWhole(y, 0, bottom - height), label, 'a read overruns it');
  demand(!texture.discarded.has(`${mip},${layer}`), label, 'is read after a pass discarded it');

  const values = { length: 4 * width * height };
  if (format.endsWith('float')) return { width, height, data: Float32Array.from(values, (_, i) => fill[i % 4]) };
  if (format.endsWith('uint')) return { width, height, data: Uint32Array.from(values, (_, i) => fill[i % 4]) };
  const bytes = Uint8ClampedArray.from(fill, (value) => 255 * value);
  return { width, height, data: new Uint8Array(values.length).map((_, i) => bytes[i % 4]) };
}
