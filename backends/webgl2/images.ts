/** Uploads images that the browser holds. */
import type { ImageSource, TextureRegion } from '../../src/backend';
import { createCanvas } from './canvas';
import { bindFramebuffer } from './framebuffers';
import type { DriverTexture } from './textures';

/** How many texels of a bitmap are read back at a time. */
const BAND_TEXELS = 2 ** 20;

/** The least that premultiplying must take off a byte, to be told from rounding. */
const TELLING_LOSS = 4;

export function writeImage(
  gl: WebGL2RenderingContext,
  texture: DriverTexture,
  image: ImageSource,
  region: TextureRegion,
): void {
  const { width, height, x = 0, y = 0, mip = 0, sourceX = 0, sourceY = 0 } = region;
  gl.bindTexture(gl.TEXTURE_2D, texture.raw);
  gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
  gl.pixelStorei(gl.UNPACK_IMAGE_HEIGHT, 0);
  gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, sourceX);
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, sourceY);

  // Chromium copies a whole canvas to a texture first, and loses the context where that is too large.
  const tooLarge = 'getContext' in image && Math.max(image.width, image.height) > gl.getParameter(gl.MAX_TEXTURE_SIZE);
  if (!tooLarge) gl.texSubImage2D(gl.TEXTURE_2D, mip, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, image);
  if (tooLarge || ('close' in image && arrivedPremultiplied(gl, texture, image, region))) {
    const { canvas } = paint(gl, image, sourceX, sourceY, width, height);
    writeImage(gl, texture, canvas, { width, height, x, y, mip });
  }
}

/**
 * WebGL takes a bitmap's bytes as they are, and a bitmap doesn't say whether they are premultiplied. A 2D canvas knows,
 * and gives straight alpha, but would ruin the faint colours of a bitmap that was straight already. So this finds one
 * translucent texel, and sees whether its bytes are what the canvas has for it, times its alpha.
 */
function arrivedPremultiplied(
  gl: WebGL2RenderingContext,
  texture: DriverTexture,
  bitmap: ImageBitmap,
  { width, height, x = 0, y = 0, mip, sourceX = 0, sourceY = 0 }: TextureRegion,
): boolean {
  const bandRows = Math.min(height, Math.ceil(BAND_TEXELS / width));
  const band = new Uint8Array(4 * width * bandRows);
  bindFramebuffer(gl, gl.READ_FRAMEBUFFER, [{ target: texture, mip }]);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  for (let top = 0; top < height; top += bandRows) {
    const rows = Math.min(bandRows, height - top);
    gl.readPixels(x, y + top, width, rows, gl.RGBA, gl.UNSIGNED_BYTE, band);
    for (let texel = 0, end = width * rows; texel < end; texel++) {
      const alpha = band[4 * texel + 3];
      if (alpha === 255) continue;
      const value = brightest(band, texel);
      if (value > alpha) return false;
      const loss = value * (1 - alpha / 255);
      if (loss < TELLING_LOSS) continue;
      const context = paint(gl, bitmap, sourceX + (texel % width), sourceY + top + Math.floor(texel / width), 1, 1);
      const { data } = context.getImageData(0, 0, 1, 1);
      return (brightest(data, 0) * data[3]) / 255 > value - loss / 2;
    }
  }
  return false;
}

function brightest(bytes: ArrayLike<number>, texel: number): number {
  return Math.max(bytes[4 * texel], bytes[4 * texel + 1], bytes[4 * texel + 2]);
}

/** A 2D canvas that holds a rectangle of an image. */
function paint(
  gl: WebGL2RenderingContext,
  image: ImageSource,
  x: number,
  y: number,
  width: number,
  height: number,
): OffscreenCanvasRenderingContext2D {
  const canvas = createCanvas(gl.canvas, width, height) as OffscreenCanvas;
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.drawImage(image, -x, -y);
  return context;
}
