/** Moves pixels to and from textures. */
import type { ImageSource, Pixels, TextureRegion } from '../../src/backend';
import { DiptychError } from '../../src/backend';
import { BUFFER_COPY_DST, BUFFER_MAP_READ, TEXEL_BYTES } from './enums';
import { writeImage } from './images';
import type { DriverTexture } from './textures';

export function writeTexture(
  { queue }: GPUDevice,
  { raw: texture }: DriverTexture,
  source: Pixels | ImageSource,
  region: TextureRegion,
): void {
  if (!('data' in source)) {
    writeImage(queue, texture, source, region);
    return;
  }
  const { width, height, x = 0, y = 0, mip, layer = 0, sourceX = 0, sourceY = 0 } = region;
  const destination = { texture, mipLevel: mip, origin: [x, y, layer] };
  // A compressed level is copied in whole blocks, even where it is smaller than one.
  const block = texture.format.startsWith('rgba') ? 1 : 4;
  const bytes = TEXEL_BYTES[texture.format as keyof typeof TEXEL_BYTES] ?? 16;
  const bytesPerRow = Math.ceil(source.width / block) * bytes;
  queue.writeTexture(destination, source.data, { offset: sourceY * bytesPerRow + sourceX * bytes, bytesPerRow }, [
    roundUp(width, block),
    roundUp(height, block),
  ]);
}

export async function readPixels(device: GPUDevice, { raw: texture }: DriverTexture): Promise<Pixels<Uint8Array>> {
  const { width, height } = texture;
  const rowBytes = width * 4;
  const bytesPerRow = roundUp(rowBytes, 256);
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage: BUFFER_MAP_READ | BUFFER_COPY_DST });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([encoder.finish()]);
  try {
    await buffer.mapAsync(BUFFER_MAP_READ);
    const padded = new Uint8Array(buffer.getMappedRange());
    const data = new Uint8Array(rowBytes * height);
    for (let row = 0; row < height; row++) {
      data.set(padded.subarray(row * bytesPerRow, row * bytesPerRow + rowBytes), row * rowBytes);
    }
    return { width, height, data };
  } catch (cause) {
    throw new DiptychError('device-lost', 'The device was lost before its pixels were read.', { cause });
  } finally {
    buffer.destroy();
  }
}

function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}
