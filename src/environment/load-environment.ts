import { fetchBytes, LOAD_OPTIONS, shortUrl, type LoadOptions } from '../assets/fetch-bytes';
import { throwIfAborted } from '../backend/abort';
import { DiptychError } from '../backend/error';
import { isBlob, isUrl } from '../base/kind';
import { checkSignal, invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { ENVIRONMENT_SETTINGS, type EnvironmentSettings } from '../scene/environment-asset';
import { Environment } from './environment';
import { decodeRadiance } from './radiance-file';

export interface LoadEnvironmentOptions extends EnvironmentSettings, LoadOptions {}

export type EnvironmentSource = string | URL | Blob | ArrayBuffer | ArrayBufferView;

const OWNER = 'loadEnvironment';
const LOAD_ENVIRONMENT_OPTIONS: OptionKinds<LoadEnvironmentOptions> = { ...ENVIRONMENT_SETTINGS, ...LOAD_OPTIONS };
/** The largest picture allowed takes 128 MiB with no compression. */
const MAX_FILE_BYTES = 2 ** 28;

/** Loads an equirectangular Radiance `.hdr` of up to 8192×4096, from a URL, a `Blob`, a `File` or its bytes. */
export async function loadEnvironment(
  source: EnvironmentSource,
  options: LoadEnvironmentOptions = {},
): Promise<Environment> {
  const { signal, onProgress, ...settings } = checkOptions(OWNER, options, LOAD_ENVIRONMENT_OPTIONS);
  checkSignal(OWNER, signal);
  const name = settings.name ?? (isUrl(source) ? shortUrl(source) : (source as File | undefined)?.name);
  const label = name ?? 'the environment';
  const download = { signal, onProgress, maxBytes: MAX_FILE_BYTES };
  const bytes = await (isUrl(source) ? fetchBytes(source, download) : read(source, label));
  throwIfAborted(signal);
  return new Environment({ ...settings, name, ...decodeRadiance(bytes, label) });
}

async function read(source: Blob | ArrayBuffer | ArrayBufferView, label: string): Promise<Uint8Array> {
  const size = isBlob(source) ? source.size : source?.byteLength;
  if (size === undefined) throw invalid(OWNER, 'the source', source, 'a URL, a Blob or bytes');
  if (size > MAX_FILE_BYTES) {
    throw new DiptychError('too-large', `"${label}" is over the limit of ${MAX_FILE_BYTES} bytes. Use a smaller file.`);
  }
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, size);
  return new Uint8Array(isBlob(source) ? await source.arrayBuffer() : source);
}
