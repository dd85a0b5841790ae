/**
 * Reads an image's bytes through a WebGL2 context that no renderer uses. A 2D canvas can't do this job, because it
 * stores colour times alpha, which destroys the colour under a low alpha.
 */
import type { ImageSource, Pixels, Rectangle } from '../backend/resources';
import { copyToCanvas, createCanvas } from './canvas';

// eslint-disable-next-line no-restricted-syntax -- This context decodes images for every backend, and draws nothing.
type Context = WebGL2RenderingContext;

/** A texel whose colour survives only if it is never multiplied by its alpha. */
const TRIAL_TEXEL = [200, 100, 50, 0];

/**
 * One context serves every read. WebKit counts a context until it is collected, and ends the oldest one when there
 * are too many, so a context for each image would cost a renderer its own.
 */
let sharedContext: Context | undefined;

/**
 * An element's texels with straight alpha, or a bitmap's as WebGL gets them, which may be premultiplied. Returns
 * `undefined` where WebGL2 is unavailable.
 */
export function readTexels(
  image: ImageSource,
  size: { width: number; height: number } = image,
): Pixels<Uint8Array> | undefined {
  const gl = takeContext();
  return gl && readTiles(gl, size, (tile) => upload(gl, image, tile, false));
}

/** The bytes that a 2D canvas stores when the bitmap is drawn to it, which are premultiplied. */
export function readCanvasTexels(bitmap: ImageBitmap): Pixels<Uint8Array> | undefined {
  const gl = takeContext();
  return gl && readTiles(gl, bitmap, (tile) => upload(gl, copyToCanvas(bitmap, tile), { ...tile, x: 0, y: 0 }, true));
}

export function isTrialTexel(pixels: Pixels | undefined): boolean {
  return TRIAL_TEXEL.every((value, channel) => pixels?.data[channel] === value);
}

function takeContext(): Context | undefined {
  if (sharedContext && !sharedContext.isContextLost()) return sharedContext;
  // The name lets a tool that counts contexts tell this one from a renderer's.
  const canvas = Object.assign(createCanvas(1, 1) as HTMLCanvasElement, { id: 'diptych-image-reader' });
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  if (!gl) return undefined;
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  sharedContext = gl;
  return gl;
}

/** Reads an image of any size. `uploadTile` fills the bound texture with one rectangle of it. */
function readTiles(
  gl: Context,
  { width, height }: { width: number; height: number },
  uploadTile: (tile: Rectangle) => void,
): Pixels<Uint8Array> | undefined {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  try {
    if (!readsTruly(gl)) return undefined;
    const side = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null;
    if (!side) return undefined;
    const data = new Uint8Array(4 * width * height);
    for (let y = 0; y < height; y += side) {
      for (let x = 0; x < width; x += side) {
        const tile = { x, y, width: Math.min(side, width - x), height: Math.min(side, height - y) };
        uploadTile(tile);
        const bytes = readBack(gl, tile).data;
        const rowLength = 4 * tile.width;
        for (let row = 0; row < tile.height; row++) {
          data.set(bytes.subarray(row * rowLength, (row + 1) * rowLength), 4 * ((y + row) * width + x));
        }
      }
    }
    // A lost context and a lack of memory both leave zeros, and show only as an error.
    return gl.getError() || gl.isContextLost() ? undefined : { width, height, data };
  } finally {
    gl.deleteTexture(texture);
  }
}

/** A browser that resists fingerprinting answers a read with made-up bytes. */
function readsTruly(gl: Context): boolean {
  const tile = { x: 0, y: 0, width: 1, height: 1 };
  upload(gl, new ImageData(new Uint8ClampedArray(TRIAL_TEXEL), 1, 1), tile, false);
  return isTrialTexel(readBack(gl, tile));
}

function upload(gl: Context, image: ImageSource | ImageData, tile: Rectangle, premultiply: boolean): void {
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiply);
  gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, tile.x);
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, tile.y);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, tile.width, tile.height, 0, gl.RGBA, gl.UNSIGNED_BYTE, image);
}

function readBack(gl: Context, { width, height }: Rectangle): Pixels<Uint8Array> {
  const data = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  return { width, height, data };
}
