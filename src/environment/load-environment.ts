import { fetchBytes, shortUrl, type LoadOptions } from '../assets/fetch-bytes';
import { throwIfAborted } from '../backend/abort';
import { DiptychError } from '../backend/error';
import { invalid } from '../math/checks';
import type { EnvironmentSettings } from '../scene/environment-asset';
import { Environment } from './environment';
import { decodeRadiance } from './radiance-file';

export interface LoadEnvironmentOptions extends EnvironmentSettings, LoadOptions {}

export type EnvironmentSource = string | URL | Blob | ArrayBuffer | ArrayBufferView;

/** The largest picture allowed takes 128 MiB with no compression. */
const MAX_FILE_BYTES = 2 ** 28;

/** Loads an equirectangular Radiance `.hdr` of up to 8192×4096, from a URL, a `Blob`, a `File` or its bytes. */
export async function loadEnvironment(
  source: EnvironmentSource,
  { signal, onProgress, ...settings }: LoadEnvironmentOptions = {},
): Promise<Environment> {
  const isUrl = typeof source === 'string' || source instanceof URL;
  const name = settings.name ?? (isUrl ? shortUrl(source) : (source as File | undefined)?.name);
  const label = name ?? 'the environment';
  const download = { signal, onProgress, maxBytes: MAX_FILE_BYTES };
  const bytes = await (isUrl ? fetchBytes(source, download) : read(source, label));
  throwIfAborted(signal);
  return new Environment({ ...settings, name, ...decodeRadiance(bytes, label) });
}

async function read(source: Blob | ArrayBuffer | ArrayBufferView, label: string): Promise<Uint8Array> {
  const size = source instanceof Blob ? source.size : source?.byteLength;
  if (size === undefined) throw invalid('loadEnvironment', 'the source', source, 'a URL, a Blob or bytes');
  if (size > MAX_FILE_BYTES) {
    throw new DiptychError('too-large', `"${label}" is over the limit of ${MAX_FILE_BYTES} bytes. Use a smaller file.`);
  }
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, size);
  return new Uint8Array(source instanceof Blob ? await source.arrayBuffer() : source);
}
