/** Uploads images that the browser holds. */
import type { ImageSource, TextureRegion } from '../../src/backend';

export function writeImage(queue: GPUQueue, texture: GPUTexture, source: ImageSource, region: TextureRegion): void {
  const { width, height, x = 0, y = 0, mip, sourceX = 0, sourceY = 0 } = region;
  const destination = { texture, mipLevel: mip, origin: [x, y] };
  queue.copyExternalImageToTexture({ source, origin: [sourceX, sourceY] }, destination, [width, height]);
}
