/** Samples a texture's alpha on the CPU, as a device does where the texture is drawn large. */
import { VERSION } from '../assets/asset';
import type { ImageSource, Pixels, Wrap } from '../backend/resources';
import type { Version } from '../base/version';
import { createCanvas } from '../textures/canvas';
import { CONTENT, SAMPLER, SAVED_PICTURE } from '../textures/keys';
import type { TargetTexture } from '../textures/target-texture';
import type { Texture } from '../textures/texture';

interface Alphas {
  readonly width: number;
  readonly height: number;
  /** From 0 to 1. */
  alphaAt(x: number, y: number): number;
}

/** An image that the browser holds is read in squares of this side, and only where a ray meets it. */
const TILE_SIDE = 128;
const SOLID: Alphas = { width: 1, height: 1, alphaAt: () => 1 };

const known = new WeakMap<Texture, { version: Version; alphas: Alphas }>();

export function sampleAlpha(texture: Texture, u: number, v: number): number {
  const { width, height, alphaAt } = alphasOf(texture);
  const { magFilter, wrapU, wrapV } = texture[SAMPLER];
  const texel = (x: number, y: number): number => alphaAt(wrapped(x, width, wrapU), wrapped(y, height, wrapV));
  if (magFilter === 'nearest') return texel(Math.floor(u * width), Math.floor(v * height));

  const x = u * width - 0.5, y = v * height - 0.5;
  const left = Math.floor(x), top = Math.floor(y);
  const mix = (from: number, to: number, share: number): number => from + (to - from) * share;
  const row = (each: number): number => mix(texel(left, each), texel(left + 1, each), x - left);
  return mix(row(top), row(top + 1), y - top);
}

function wrapped(index: number, length: number, wrap: Wrap): number {
  if (wrap === 'clamp') return Math.min(Math.max(index, 0), length - 1);
  const period = wrap === 'mirror' ? 2 * length : length;
  const inPeriod = ((index % period) + period) % period;
  return inPeriod < length ? inPeriod : period - 1 - inPeriod;
}

function alphasOf(texture: Texture): Alphas {
  if (SAVED_PICTURE in texture) {
    const saved = (texture as TargetTexture)[SAVED_PICTURE]();
    return saved ? ofPixels(saved) : SOLID;
  }
  const { pixels, image, encoded } = texture[CONTENT];
  if (pixels) return ofPixels(pixels);
  if (!image && !encoded) return SOLID;
  let entry = known.get(texture);
  if (entry?.version !== texture[VERSION]) {
    const alphas = image ? ofImage(image) : keepAlphas(encoded!.transcode([]).levels[0]);
    known.set(texture, (entry = { version: texture[VERSION], alphas }));
  }
  return entry.alphas;
}

function ofPixels({ width, height, data }: Pixels): Alphas {
  const opaque = data instanceof Float32Array ? 1 : 255;
  return { width, height, alphaAt: (x, y) => data[4 * (y * width + x) + 3] / opaque };
}

/** Copies the alphas, so that the colours can be collected. */
function keepAlphas({ width, height, data }: Pixels | ImageData): Alphas {
  const bytes = new Uint8Array(width * height);
  for (let i = 0; i < bytes.length; i++) bytes[i] = data[4 * i + 3];
  return ofBytes(width, height, bytes);
}

function ofBytes(width: number, height: number, bytes: Uint8Array): Alphas {
  return { width, height, alphaAt: (x, y) => bytes[y * width + x] / 255 };
}

function ofImage(image: ImageSource): Alphas {
  const { width, height } = image;
  const tiles = new Map<number, Alphas>();
  const alphaAt = (x: number, y: number): number => {
    const left = x - (x % TILE_SIDE), top = y - (y % TILE_SIDE);
    const key = top * width + left;
    if (!tiles.has(key)) tiles.set(key, readTile(image, left, top));
    return tiles.get(key)!.alphaAt(x - left, y - top);
  };
  return { width, height, alphaAt };
}

function readTile(image: ImageSource, left: number, top: number): Alphas {
  const canvas = createCanvas(TILE_SIDE, TILE_SIDE) as HTMLCanvasElement;
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.drawImage(image, -left, -top);
  try {
    return keepAlphas(context.getImageData(0, 0, TILE_SIDE, TILE_SIDE));
  } catch (error) {
    // Drawing an image from another origin reports that fault.
    if ((error as Error).name === 'SecurityError') return SOLID;
    throw error;
  }
}
