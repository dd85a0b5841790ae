import { throwIfAborted } from '../backend/abort';
import { DiptychError } from '../backend/error';
import { host } from '../base/host';
import { checkSignal } from '../math/checks';
import type { OptionKinds } from '../math/options';

export interface Progress {
  /** Bytes so far. */
  readonly loaded: number;
  /** Bytes in all, or `undefined` while that isn't known. */
  readonly total: number | undefined;
}

/** What every loader takes. */
export interface LoadOptions {
  /** Aborting rejects the load with the signal's reason, as `fetch` does. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** @internal */
export const LOAD_OPTIONS: OptionKinds<LoadOptions> = { signal: 'object', onProgress: 'function' };

const MAX_DOWNLOAD_BYTES = 2 ** 30;
const HTML_START = /^\s*(<!--[^]*?-->\s*)?<(!doctype html|html|head|body)\b/i;

interface FetchOptions extends LoadOptions {
  maxBytes?: number;
  /** The length that the file's first chunk states for it, if any. It serves where the server states none. */
  lengthFrom?: (start: Uint8Array) => number | undefined;
}

/** @internal Downloads a whole file. It fails with `fetch-failed`, `html-response` or `too-large`. */
export async function fetchBytes(
  url: string | URL,
  { signal, onProgress, maxBytes = MAX_DOWNLOAD_BYTES, lengthFrom }: FetchOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  checkSignal('A load', signal);
  const fault = (code: string, reason: string, options?: ErrorOptions): DiptychError =>
    new DiptychError(code, `Can't load "${shortUrl(url)}": ${reason}.`, options);
  const broken = (cause: unknown): never => {
    throwIfAborted(signal);
    if (cause instanceof DiptychError) throw cause;
    throw fault('fetch-failed', 'the request failed. Check the URL, the network and CORS', { cause });
  };

  const response = await (host.fetch ?? fetch)(url, { signal }).catch(broken);
  const reader = response.body?.getReader();
  const chunks = [];
  let loaded = 0;
  try {
    if (!response.ok) throw fault('fetch-failed', `the server answered ${response.status}. Check the URL`);
    // A compressed response states its packed length, which is not what is counted here.
    const stated = response.headers.has('content-encoding') ? 0 : Number(response.headers.get('content-length'));
    while (reader) {
      if (Math.max(stated, loaded) > maxBytes) {
        throw fault('too-large', `it is over the limit of ${maxBytes} bytes. Use a smaller file`);
      }
      const { done, value } = await reader.read().catch(broken);
      if (done) break;
      chunks.push(value);
      loaded += value.length;
      const total = stated || (lengthFrom?.(chunks[0]) ?? 0);
      onProgress?.({ loaded, total: total >= loaded ? total : undefined });
    }
  } catch (error) {
    // Cancelling frees the connection. It rejects on a stream that has failed, which `error` already reports.
    reader?.cancel().catch(() => {});
    throw error;
  }

  const bytes = new Uint8Array(loaded);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  if (HTML_START.test(new TextDecoder().decode(bytes.subarray(0, 1024)))) {
    throw fault('html-response', 'the server sent an HTML page, as many do for a missing file. Check the URL');
  }
  return bytes;
}

/** @internal A URL as messages and names show it. A data URL can run to megabytes. */
export function shortUrl(url: string | URL): string {
  const text = String(url);
  return text.startsWith('data:') ? `${text.slice(0, 32)}…` : text;
}
