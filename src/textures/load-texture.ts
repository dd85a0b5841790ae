import { fetchBytes, shortUrl, type LoadOptions } from '../assets/fetch-bytes';
import { throwIfAborted } from '../backend/abort';
import { DiptychError } from '../backend/error';
import { invalid } from '../math/checks';
import { Texture, type TextureSettings } from './texture';

export interface LoadTextureOptions extends TextureSettings, LoadOptions {}

const AS_STORED: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };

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
  const blob = isBlob ? source : new Blob([await fetchBytes(source, { signal, onProgress })]);

  const bitmap = await createImageBitmap(blob, AS_STORED).catch((cause) => {
    const message = `Can't decode "${label ?? 'a Blob'}" as an image. Use a whole PNG, JPEG, WebP or AVIF file.`;
    throw new DiptychError('invalid-texture', message, { cause });
  });
  try {
    throwIfAborted(signal);
    return new Texture({ ...settings, name: settings.name ?? label, source: bitmap });
  } finally {
    bitmap.close();
  }
}
