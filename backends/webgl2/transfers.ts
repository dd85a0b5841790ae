/** Moves pixels to and from textures. */
import type { ImageSource, Pixels, TextureRegion } from '../../src/backend';
import { DiptychError } from '../../src/backend';
import { createCanvas } from './canvas';
import { TEXTURE_FORMATS } from './enums';
import type { DriverTexture } from './textures';
import { bindFramebuffer, imageTarget } from './textures';

/** How many texels of a bitmap are read back at a time. */
const BAND_TEXELS = 2 ** 20;

/** The least that premultiplying must take off a byte, to be told from rounding. */
const TELLING_LOSS = 4;

export function writeTexture(
  gl: WebGL2RenderingContext,
  texture: DriverTexture,
  source: Pixels | ImageSource,
  region: TextureRegion,
): void {
  const { width, height, x = 0, y = 0, mip = 0, layer = 0, sourceX = 0, sourceY = 0 } = region;
  const [storage, channels, type] = TEXTURE_FORMATS[texture.descriptor.format];
  const target = imageTarget(gl, texture, layer);
  const layered = target === gl.TEXTURE_2D_ARRAY;
  gl.bindTexture(texture.target, texture.raw);
  gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 'data' in source ? source.width : 0);
  gl.pixelStorei(gl.UNPACK_IMAGE_HEIGHT, 'data' in source ? source.height : 0);
  gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, sourceX);
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, sourceY);

  if (!('data' in source)) {
    // Chromium copies a whole canvas to a texture first, and loses the context where that is too large.
    const tooLarge =
      'getContext' in source && Math.max(source.width, source.height) > gl.getParameter(gl.MAX_TEXTURE_SIZE);
    if (!tooLarge) gl.texSubImage2D(target, mip, x, y, width, height, channels!, type!, source);
    if (tooLarge || ('close' in source && arrivedPremultiplied(gl, texture, source, region))) {
      const { canvas } = paint(gl, source, sourceX, sourceY, width, height);
      writeTexture(gl, texture, canvas, { width, height, x, y, mip });
    }
  } else if (channels && type) {
    if (layered) gl.texSubImage3D(target, mip, x, y, layer, width, height, 1, channels, type, source.data);
    else gl.texSubImage2D(target, mip, x, y, width, height, channels, type, source.data);
  } else if (layered) {
    gl.compressedTexSubImage3D(target, mip, x, y, layer, width, height, 1, storage, source.data);
  } else {
    gl.compressedTexSubImage2D(target, mip, x, y, width, height, storage, source.data);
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
  bindFramebuffer(gl, gl.READ_FRAMEBUFFER, { texture, mip });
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

/** Reads through a buffer, so that the page doesn't stall while the GPU catches up. */
export async function readPixels(
  gl: WebGL2RenderingContext,
  texture: DriverTexture,
  running: () => boolean,
): Promise<Pixels<Uint8Array>> {
  if (running()) {
    const { width, height } = texture.descriptor;
    const data = new Uint8Array(width * height * 4);
    const buffer = gl.createBuffer();
    bindFramebuffer(gl, gl.READ_FRAMEBUFFER, texture.whole);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, data.length, gl.STREAM_READ);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, 0);
    await workDone(gl, running);
    if (running()) {
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
      gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, data);
    }
    // A buffer from before a loss is gone already, and a restored context would call deleting it an error.
    if (gl.isBuffer(buffer)) gl.deleteBuffer(buffer);
    if (running()) return { width, height, data };
  }
  throw new DiptychError('device-lost', 'The context was lost before its pixels were read.');
}

/** Waits for the commands given so far, or for the backend to stop. `gl.finish` returns at once in some browsers. */
export async function workDone(gl: WebGL2RenderingContext, running: () => boolean): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)!;
  gl.flush();
  await until(() => !running() || gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.UNSIGNALED);
  if (gl.isSync(fence)) gl.deleteSync(fence);
}

/** GL has no callbacks, and what it reports changes only between tasks. */
export async function until(isDone: () => boolean): Promise<void> {
  do await new Promise((resolve) => setTimeout(resolve));
  while (!isDone());
}
