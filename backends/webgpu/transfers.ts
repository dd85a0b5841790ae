/** Moves pixels to and from textures. */
import type { ImageSource, NumberArray, Pixels, ReadRegion, TextureFormat, TextureRegion } from '../../src/backend';
import { DiptychError } from '../../src/backend';
import { isPlain, texelBytes } from '../../src/backend/formats';
import { BUFFER_COPY_DST, BUFFER_MAP_READ } from './enums';
import { writeImage } from './images';
import type { DriverTexture } from './textures';

export function writeTexture(
  { queue }: GPUDevice,
  { raw: texture, format }: DriverTexture,
  source: Pixels | ImageSource,
  region: TextureRegion,
): void {
  if (!('data' in source)) {
    writeImage(queue, texture, source, region);
    return;
  }
  const { width, height, layers = 1, x = 0, y = 0, mip, layer = 0, sourceX = 0, sourceY = 0, sourceLayer = 0 } = region;
  // A compressed level is copied in whole blocks, even where it is smaller than one.
  const block = isPlain(format) ? 1 : 4;
  const bytes = texelBytes(format) * block * block;
  const bytesPerRow = Math.ceil(source.width / block) * bytes;
  const rowsPerImage = Math.ceil(source.height / block);
  const offset = (sourceLayer * rowsPerImage + sourceY) * bytesPerRow + sourceX * bytes;
  queue.writeTexture(
    { texture, mipLevel: mip, origin: [x, y, layer] },
    source.data,
    { offset, bytesPerRow, rowsPerImage },
    [roundUp(width, block), roundUp(height, block), layers],
  );
}

export async function readPixels(
  device: GPUDevice,
  { raw: texture, format }: DriverTexture,
  region: ReadRegion | undefined,
  running: () => boolean,
): Promise<Pixels> {
  if (!running()) throw lostBeforeRead();
  const { width, height, x = 0, y = 0, mip, layer = 0 }: ReadRegion = region ?? texture;
  const rowBytes = width * texelBytes(format);
  const bytesPerRow = roundUp(rowBytes, 256);
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage: BUFFER_MAP_READ | BUFFER_COPY_DST });
  const encoder = device.createCommandEncoder();
  const source = { texture, mipLevel: mip, origin: [x, y, layer] };
  encoder.copyTextureToBuffer(source, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([encoder.finish()]);
  try {
    await buffer.mapAsync(BUFFER_MAP_READ);
    const padded = new Uint8Array(buffer.getMappedRange());
    const bytes = new Uint8Array(rowBytes * height);
    for (let row = 0; row < height; row++) {
      bytes.set(padded.subarray(row * bytesPerRow, row * bytesPerRow + rowBytes), row * rowBytes);
    }
    return { width, height, data: decode(bytes, format) };
  } catch (cause) {
    throw lostBeforeRead(cause);
  } finally {
    buffer.destroy();
  }
}

function lostBeforeRead(cause?: unknown): DiptychError {
  return new DiptychError('device-lost', 'The device was lost before its pixels were read.', { cause });
}

function decode(bytes: Uint8Array, format: TextureFormat): NumberArray {
  if (format === 'rgba16float') return Float32Array.from(new Uint16Array(bytes.buffer), fromHalf);
  if (format === 'rgba32float') return new Float32Array(bytes.buffer);
  return format === 'rgba32uint' ? new Uint32Array(bytes.buffer) : bytes;
}

/** A half float has a sign bit, 5 bits of exponent with a bias of 15, and 10 bits of fraction. */
function fromHalf(bits: number): number {
  const sign = bits >> 15 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return exponent ? sign * (1 + fraction) * 2 ** (exponent - 15) : sign * fraction * 2 ** -14;
}

function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}
