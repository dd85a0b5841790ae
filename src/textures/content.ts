import { DiptychError } from '../backend/error';
import type { CompressedFormat, ImageSource, Pixels } from '../backend/resources';
import { checkInteger, type Owner } from '../math/checks';
import { copyToCanvas } from './canvas';
import { ownBitmap } from './own-bitmap';

export const MAX_TEXTURE_SIDE = 32768;

/** RGBA bytes with straight alpha and the top row first, or an image that the browser holds. */
export interface TextureImage {
  width?: number;
  height?: number;
  data?: ArrayLike<number>;
  source?: ImageSource | ImageData;
}

/** Texels in a form from which each device gets a format that it has. */
export interface EncodedImage {
  readonly width: number;
  readonly height: number;
  /**
   * Every mip level from the largest down, in one of `formats`, which are named without `-srgb`. With none that fits,
   * the largest level alone as plain RGBA bytes.
   */
  transcode(formats: readonly CompressedFormat[]): { format?: CompressedFormat; levels: Pixels<Uint8Array>[] };
}

/** What a texture keeps, to fill any device at any time. A render target has only a size. */
export interface TextureContent {
  readonly width: number;
  readonly height: number;
  readonly pixels?: Pixels<Uint8Array>;
  /** A bitmap here is opaque or has straight alpha, and belongs to the texture. */
  readonly image?: ImageSource;
  /** The canvas or video of which `image` is a copy. */
  readonly original?: ImageSource;
  readonly encoded?: EncodedImage;
}

/** Checks an image, and takes from it what must outlive the caller's copy. */
export function ownContent(owner: Owner, given: TextureImage, previous?: TextureContent): TextureContent {
  const { data, source } = given;
  let { width, height } = given;
  const fault = (cause: string): DiptychError => new DiptychError('invalid-texture', `${owner}: ${cause}.`);
  if (source && 'data' in source) {
    return ownContent(owner, { width: source.width, height: source.height, data: source.data });
  }

  if (source) {
    const sizes = source as Partial<HTMLImageElement & HTMLVideoElement>;
    width = sizes.naturalWidth ?? sizes.videoWidth ?? source.width;
    height = sizes.naturalHeight ?? sizes.videoHeight ?? source.height;
    if (!width || !height) {
      throw fault('its source is empty, closed or not loaded. Wait for it to load, or use loadTexture');
    }
    try {
      return { width, height, ...ownSource(source, width, height, previous) };
    } catch (error) {
      if (!['SecurityError', 'DataCloneError'].includes((error as Error).name)) throw error;
      throw fault('its bitmap is from another origin. Load the image with crossOrigin set, or use loadTexture');
    }
  }

  if (!data) throw fault('it has no image. Give { width, height, data } or { source }');
  width = checkInteger(owner, 'width', width!, 1, MAX_TEXTURE_SIDE);
  height = checkInteger(owner, 'height', height!, 1, MAX_TEXTURE_SIDE);
  if (data.length !== 4 * width * height) {
    throw fault(`data has ${data.length} bytes, but ${width}×${height} RGBA texels take ${4 * width * height}`);
  }
  if (ArrayBuffer.isView(data) && data.byteLength !== data.length) throw fault('data is not bytes. Give a Uint8Array');
  return { width, height, pixels: { width, height, data: new Uint8Array(data) } };
}

/** A device that starts later must get the picture that the texture was given, though its source changes or closes. */
function ownSource(
  source: ImageSource,
  width: number,
  height: number,
  previous?: TextureContent,
): Partial<TextureContent> {
  if ('close' in source) return ownBitmap(source, previous?.image);
  const isOwnCanvas = 'getContext' in source && source === previous?.image;
  if (isOwnCanvas || 'naturalWidth' in source) return { image: source };
  const spare = previous?.original === source ? (previous.image as HTMLCanvasElement) : undefined;
  return { original: source, image: copyToCanvas(source, { x: 0, y: 0, width, height }, spare) };
}
