import { DiptychError } from '../backend/error';
import type { CompressedFormat, ImageSource, Pixels } from '../backend/resources';
import { isBlob, isUrl, kindOf } from '../base/kind';
import { checkInteger, invalid, type Owner } from '../math/checks';
import type { OptionKinds } from '../math/options';
import { copyToCanvas } from './canvas';
import { ownBitmap } from './own-bitmap';
import { readElement } from './read-element';
import { readTexels } from './read-texels';

export const MAX_TEXTURE_SIDE = 32768;
const FOREIGN_IMAGE = 'its image is from another origin. Load it with crossOrigin set, or use loadTexture';

/** Any image that a page can hold, from any of its windows. */
export type TextureSource = ImageSource | ImageData | SVGImageElement | VideoFrame;

/** RGBA bytes with straight alpha and the top row first, or an image that the browser holds. */
export interface TextureImage {
  width?: number;
  height?: number;
  data?: ArrayLike<number>;
  source?: TextureSource;
}

/** `ownContent` checks the source, so that it can say what to do with a URL. */
export const IMAGE_OPTIONS: Omit<OptionKinds<TextureImage>, 'source'> & { source: 'any' } = {
  width: 'number',
  height: 'number',
  data: 'object',
  source: 'any',
};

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
  /** A canvas, or a bitmap that is opaque or has straight alpha. It belongs to the texture. */
  readonly image?: ImageSource;
  /** The element or canvas of which this is a copy, for `update` to read again. */
  readonly original?: TextureSource;
  readonly encoded?: EncodedImage;
}

/** Checks an image, and takes from it what must outlive the caller's copy. */
export function ownContent(owner: Owner, given: TextureImage, previous?: TextureContent): TextureContent {
  const { data, source, width, height } = given;
  if (source === undefined) {
    if (!data) throw fault(owner, 'it has no image. Give { width, height, data } or { source }');
    return ownBytes(owner, data, width ?? previous?.width, height ?? previous?.height);
  }
  if (data) throw fault(owner, 'it has both data and a source. Give one of them');

  let content;
  try {
    // A resize would harm the copy that is in use, so a size that may be refused gets a new one.
    content = ownSource(owner, source, (width ?? height) === undefined ? previous : undefined);
  } catch (cause) {
    const { name } = cause as Error;
    if (name === 'SecurityError' || name === 'DataCloneError') throw fault(owner, FOREIGN_IMAGE);
    if (name !== 'InvalidStateError') throw cause;
  }
  if (!content) {
    throw fault(owner, 'its source is empty, closed or not loaded. Wait for it to load, or use loadTexture');
  }
  if ((width ?? content.width) === content.width && (height ?? content.height) === content.height) return content;
  closeContent(content);
  throw fault(owner, `its source is ${content.width}×${content.height}, and isn't resized. Leave out width and height`);
}

/** The texels as bytes, which are the content's own if it has any. */
export function pixelsOf(owner: Owner, { width, height, pixels, image, encoded }: TextureContent): Pixels<Uint8Array> {
  if (!image) return pixels ?? encoded!.transcode([]).levels[0];
  const readCanvas = (): Pixels<Uint8Array> => {
    const canvas = copyToCanvas(image, { x: 0, y: 0, width, height }) as HTMLCanvasElement;
    return { width, height, data: new Uint8Array(canvas.getContext('2d')!.getImageData(0, 0, width, height).data) };
  };
  try {
    return readTexels(image) ?? readCanvas();
  } catch (cause) {
    throw (cause as Error).name === 'SecurityError' ? fault(owner, FOREIGN_IMAGE) : cause;
  }
}

export function closeContent({ image }: TextureContent): void {
  if (image && 'close' in image) image.close();
}

function fault(owner: Owner, cause: string): DiptychError {
  return new DiptychError('invalid-texture', `${owner}: ${cause}.`);
}

function ownBytes(owner: Owner, data: ArrayLike<number>, width?: number, height?: number): TextureContent {
  width = checkInteger(owner, 'width', width!, 1, MAX_TEXTURE_SIDE);
  height = checkInteger(owner, 'height', height!, 1, MAX_TEXTURE_SIDE);
  const length = 4 * width * height;
  if (data.length === undefined || (ArrayBuffer.isView(data) && data.byteLength !== data.length)) {
    throw fault(owner, 'data is not bytes. Give a Uint8Array');
  }
  if (data.length !== length) {
    throw fault(owner, `data has ${data.length} bytes, but ${width}×${height} RGBA texels take ${length}`);
  }
  const bytes = new Uint8Array(data);
  const wrong = kindOf(data).startsWith('Uint8') ? -1 : bytes.findIndex((byte, at) => byte !== data[at]);
  if (wrong >= 0) throw fault(owner, `data[${wrong}] is ${data[wrong]}. Give whole numbers from 0 to 255`);
  return { width, height, pixels: { width, height, data: bytes } };
}

/**
 * A device that starts later must get the picture that the texture was given, though its source changes or closes.
 * Gives `undefined` if the source has no picture.
 */
function ownSource(owner: Owner, source: TextureSource, previous?: TextureContent): TextureContent | undefined {
  const kind = kindOf(source);
  switch (kind) {
    case 'ImageData': {
      const { width, height, data } = source as ImageData;
      const isFloat = data.byteLength !== data.length;
      return ownBytes(owner, isFloat ? Uint8ClampedArray.from(data, (value) => 255 * value) : data, width, height);
    }
    case 'ImageBitmap': {
      const { width, height } = source as ImageBitmap;
      return width ? { width, height, ...ownBitmap(source as ImageBitmap, previous?.image) } : undefined;
    }
    case 'HTMLImageElement':
    case 'SVGImageElement': {
      const content = readElement(source as HTMLImageElement | SVGImageElement);
      return content && { ...content, original: source };
    }
    case 'HTMLVideoElement': {
      const video = source as HTMLVideoElement;
      // A video that is seeking may have no frame to give.
      if (previous?.original === video && video.readyState === video.HAVE_METADATA) return previous;
      return copy(video, video.videoWidth, video.videoHeight, previous);
    }
    case 'VideoFrame': {
      const frame = source as VideoFrame;
      const content = copy(frame, frame.displayWidth, frame.displayHeight, previous);
      return content && { ...content, original: undefined };
    }
    case 'HTMLCanvasElement':
    case 'OffscreenCanvas': {
      const canvas = source as HTMLCanvasElement;
      return copy(canvas, canvas.width, canvas.height, previous);
    }
  }
  const isFile = isUrl(source) || isBlob(source) || kind === 'SVGSVGElement';
  const expected = isFile ? 'it to loadTexture, and await the texture' : 'an image, canvas, video, bitmap or ImageData';
  throw invalid(owner, 'source', source, expected);
}

/** The canvases that hold copies, each with its source. A frame is never from another origin, so all count as one. */
const copiedFrom = new WeakMap<object, unknown>();

/** A canvas that has shown an image from another origin is spoilt for good, so each serves one source. */
function copy(
  source: Exclude<TextureSource, ImageData>,
  width: number,
  height: number,
  previous?: TextureContent,
): TextureContent | undefined {
  if (!width || !height) return undefined;
  const origin = 'displayWidth' in source ? 'frames' : source;
  const spare = previous?.image && copiedFrom.get(previous.image) === origin ? previous.image : undefined;
  const image = copyToCanvas(source, { x: 0, y: 0, width, height }, spare as HTMLCanvasElement | undefined);
  copiedFrom.set(image, origin);
  return { width, height, image, original: source };
}
