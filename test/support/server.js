import { readFile } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { HttpError, listen, sendFile } from '../conformance/cli/server.ts';

/**
 * @typedef {object} Site
 * @property {Record<string, string>} [imports] The import map of the blank page at `/`.
 * @property {Record<string, string | Uint8Array>} [files] Contents by URL path, looked up at each request.
 * @property {Record<string, string>} [folders] Folders on disk by URL prefix, such as `/models/`.
 * @property {(path: string) => Promise<void>} [beforePage] Awaited before an HTML file is served.
 */

/** @param {Record<string, string>} imports */
function blankPage(imports) {
  return `<!doctype html><meta charset="utf-8"><title>Diptych</title><link rel="icon" href="data:,">
<script type="importmap">${JSON.stringify({ imports })}</script><body style="margin:0">`;
}

/**
 * @param {Site} site
 * @param {string} path
 */
async function read({ imports, files = {}, folders = {} }, path) {
  if (Object.hasOwn(files, path)) return files[path];
  if (imports && path === '/index.html') return blankPage(imports);
  const prefix = Object.keys(folders).find((start) => path.startsWith(start));
  if (prefix === undefined) return undefined;
  const folder = join(resolve(folders[prefix]), sep);
  const file = join(folder, path.slice(prefix.length));
  return file.startsWith(folder) ? readFile(file).catch(() => undefined) : undefined;
}

/**
 * Serves a test's site on loopback.
 * @param {Site} site
 * @returns {Promise<{ url: string, close(): void }>}
 */
export async function startServer(site, port = 0) {
  const { origins, close } = await listen(async ({ path, response }) => {
    const file = path.replace(/\/$/, '/index.html');
    if (file.endsWith('.html')) await site.beforePage?.(file);
    const body = await read(site, file);
    if (body === undefined) throw new HttpError(404, 'Not found');
    sendFile(response, file, body);
  }, { port });
  return { url: origins[0], close };
}
