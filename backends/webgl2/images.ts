/** Uploads images that the browser holds. WebGL takes a bitmap's bytes as they are, and straightens anything else. */
import type { ImageSource, TextureRegion } from '../../src/backend';
import { createCanvas } from './canvas';
import type { DriverTexture } from './textures';

/** A canvas of this size fits in a texture on any device that runs Chromium. Asking GL for its limit would wait. */
const SAFE_CANVAS_SIDE = 4096;

export function writeImage(
  gl: WebGL2RenderingContext,
  texture: DriverTexture,
  image: ImageSource,
  region: TextureRegion,
): void {
  const { width, height, x = 0, y = 0, mip = 0, sourceX = 0, sourceY = 0 } = region;
  if (isTileOfLargeCanvas(image, region)) {
    const tile = createCanvas(gl.canvas, width, height) as OffscreenCanvas;
    tile.getContext('2d', { willReadFrequently: true })!.drawImage(image, -sourceX, -sourceY);
    writeImage(gl, texture, tile, { width, height, x, y, mip });
    return;
  }
  gl.bindTexture(gl.TEXTURE_2D, texture.raw);
  gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
  gl.pixelStorei(gl.UNPACK_IMAGE_HEIGHT, 0);
  gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, sourceX);
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, sourceY);
  gl.texSubImage2D(gl.TEXTURE_2D, mip, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, image);
}

/** Chromium copies a whole canvas to a texture first, and loses the context where that is too large. */
function isTileOfLargeCanvas(image: ImageSource, { width, height }: TextureRegion): boolean {
  const isTile = width < image.width || height < image.height;
  return isTile && 'getContext' in image && Math.max(image.width, image.height) > SAFE_CANVAS_SIDE;
}
