/// <reference types="node" />
import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { DiptychError } from '../backend/error';

const URL_START = /^(https?|file|data|blob):/i;

/** Text that isn't a URL is a path, from the working folder. */
export function locate(source: string | URL): URL {
  return URL_START.test(`${source}`) ? new URL(source) : pathToFileURL(`${source}`);
}

/** As `fetch`, but it also reads files. */
export async function fetchOrRead(source: string | URL, init: RequestInit): Promise<Response> {
  const url = locate(source);
  if (url.protocol !== 'file:') return fetch(url, init);
  const path = fileURLToPath(url);
  const refuse = (reason: string, cause?: unknown): never => {
    throw new DiptychError('fetch-failed', `Can't load "${path}": ${reason}. Check the path.`, { cause });
  };
  const facts = await stat(path).catch((cause: NodeJS.ErrnoException) =>
    refuse(cause.code === 'ENOENT' ? 'there is no such file' : cause.message, cause));
  if (!facts.isFile()) refuse('it is not a file');
  return new Response((await openAsBlob(path)) as Blob, { headers: { 'content-length': `${facts.size}` } });
}
