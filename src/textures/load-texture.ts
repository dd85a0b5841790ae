import { fetchBytes, shortUrl, type LoadOptions } from '../assets/fetch-bytes';
import { throwIfAborted } from '../backend/abort';
import { DiptychError } from '../backend/error';
import { host } from '../base/host';
import { isBlob, isUrl, kindOf } from '../base/kind';
import { checkSignal, invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { closeContent, type TextureContent } from './content';
import { decodeImage } from './decode-image';
import { CONTENT } from './keys';
import { settingKinds, Texture, type TextureSettings } from './texture';

export interface LoadTextureOptions extends TextureSettings, LoadOptions {}

/**
 * Decodes an image from a URL, a `Blob`, a `File` or an `<svg>` element, in a page or a worker. Texels are as the file
 * stores them: alpha is straight, and colour profiles are ignored.
 */
export async function loadTexture(
  source: string | URL | Blob | SVGSVGElement,
  options: LoadTextureOptions = {},
): Promise<Texture> {
  const kinds: OptionKinds<LoadTextureOptions> = { ...settingKinds(), signal: 'object', onProgress: 'function' };
  const { signal, onProgress, ...settings } = checkOptions('loadTexture', options, kinds);
  checkSignal('loadTexture', signal);
  let label: string | undefined;
  let file: Uint8Array | SVGSVGElement;
  if (isUrl(source)) {
    label = shortUrl(source);
    file = await fetchBytes(source, { signal, onProgress });
  } else if (isBlob(source)) {
    label = (source as File).name;
    const bytes = await source.arrayBuffer().catch((cause) => Promise.reject(undecodable(label, cause)));
    file = new Uint8Array(bytes);
  } else if (kindOf(source) === 'SVGSVGElement') {
    label = source.id || '<svg>';
    file = source;
  } else {
    const expected = 'a URL or a Blob, or an <svg> element. Any other image is the source of a new Texture';
    throw invalid('loadTexture', 'the source', source, expected);
  }

  const content = await decode(file, label);
  try {
    throwIfAborted(signal);
    return new Texture({ ...settings, name: settings.name ?? label, [CONTENT]: content });
  } catch (error) {
    closeContent(content);
    throw error;
  }
}

async function decode(file: Uint8Array | SVGSVGElement, label: string | undefined): Promise<TextureContent> {
  const refuse = (cause: DiptychError): Promise<never> =>
    Promise.reject(cause?.code === 'missing-package' ? cause : undecodable(label, cause));
  if ('subarray' in file && host.decodeImage) {
    const pixels = await host.decodeImage(file).catch(refuse);
    return { width: pixels.width, height: pixels.height, pixels };
  }
  if ('subarray' in file && !isMarkup(file)) return decodeImage(file).catch(refuse);
  if (typeof document === 'undefined') {
    const cure = 'Only a page can draw SVG. Draw it there, and send an ImageBitmap';
    throw new DiptychError('invalid-texture', `Can't decode "${label ?? 'a Blob'}" in a worker. ${cure}.`);
  }
  return (await import('./decode-svg')).decodeSvg(file).catch(refuse);
}

/** Whether the first character is `<`. The bytes that are skipped are white space, byte order marks and UTF-16's 0. */
function isMarkup(file: Uint8Array): boolean {
  const skipped = [0, 9, 10, 13, 32, 0xef, 0xbb, 0xbf, 0xfe, 0xff];
  // An AVIF starts with the length of a box, whose first byte that isn't 0 may be anything.
  const isBox = !file[0] && !file[1];
  return !isBox && file.find((byte) => !skipped.includes(byte)) === '<'.charCodeAt(0);
}

function undecodable(label: string | undefined, cause: unknown): DiptychError {
  const message = `Can't decode "${label ?? 'a Blob'}" as an image. Use a whole PNG, JPEG, WebP, AVIF or SVG file.`;
  return new DiptychError('invalid-texture', message, { cause });
}
