import { fetchBytes, shortUrl, type LoadOptions } from '../assets/fetch-bytes';
import { throwIfAborted } from '../backend/abort';
import { DiptychError } from '../backend/error';
import { invalid } from '../math/checks';
import { decodeImage } from './decode-image';
import { CONTENT } from './keys';
import { Texture, type TextureSettings } from './texture';

export interface LoadTextureOptions extends TextureSettings, LoadOptions {}

/**
 * Decodes an image from a URL, a `Blob` or a `File`, in a page or a worker. Texels are as the file stores them:
 * alpha is straight, and colour profiles are ignored.
 */
export async function loadTexture(source: string | URL | Blob, options: LoadTextureOptions = {}): Promise<Texture> {
  const { signal, onProgress, ...settings } = options;
  const isBlob = source instanceof Blob;
  if (!(isBlob || typeof source === 'string' || source instanceof URL)) {
    throw invalid('loadTexture', 'the source', source, 'a URL or a Blob');
  }
  const label = isBlob ? (source as File).name : shortUrl(source);
  const file = isBlob ? source : await fetchBytes(source, { signal, onProgress });

  let content;
  try {
    content = await decodeImage(file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file);
  } catch (cause) {
    const message = `Can't decode "${label ?? 'a Blob'}" as an image. Use a whole PNG, JPEG, WebP or AVIF file.`;
    throw new DiptychError('invalid-texture', message, { cause });
  }
  try {
    throwIfAborted(signal);
    return new Texture({ ...settings, name: settings.name ?? label, [CONTENT]: content });
  } catch (error) {
    if (content.image instanceof ImageBitmap) content.image.close();
    throw error;
  }
}
