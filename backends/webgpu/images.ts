/** Uploads images that the browser holds. WebGPU gives straight alpha from every kind of source. */
import type { ImageSource, TextureRegion } from '../../src/backend';

export function writeImage(queue: GPUQueue, texture: GPUTexture, source: ImageSource, region: TextureRegion): void {
  const { width, height, x = 0, y = 0, mip, sourceX = 0, sourceY = 0 } = region;
  const destination = { texture, mipLevel: mip, origin: [x, y] };
  try {
    queue.copyExternalImageToTexture({ source, origin: [sourceX, sourceY] }, destination, [width, height]);
  } catch (error) {
    // Chromium refuses an image element that shows a 16-bit PNG, though it can draw one to a canvas.
    if (!(error instanceof TypeError && 'naturalWidth' in source)) throw error;
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext('2d')!.drawImage(source, -sourceX, -sourceY);
    queue.copyExternalImageToTexture({ source: canvas }, destination, [width, height]);
  }
}
