import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, resolve, sep } from 'node:path';

const CONTENT_TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.jpeg': 'image/jpeg',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.webp': 'image/webp',
};

/**
 * @typedef {object} Site
 * @property {Record<string, string>} [imports] The import map of the blank page at `/`.
 * @property {Record<string, string | Uint8Array>} [files] Contents by URL path, looked up at each request.
 * @property {Record<string, string>} [folders] Folders on disk by URL prefix, such as `/models/`.
 */

/** @param {Record<string, string>} imports */
function blankPage(imports) {
  return `<!doctype html><meta charset="utf-8"><title>Diptych</title><link rel="icon" href="data:,">
<script type="importmap">${JSON.stringify({ imports })}</script><body style="margin:0">`;
}

/** @param {Site} site @param {string} path */
async function read({ imports, files = {}, folders = {} }, path) {
  if (Object.hasOwn(files, path)) return files[path];
  if (imports && path === '/index.html') return blankPage(imports);
  const prefix = Object.keys(folders).find((start) => path.startsWith(start));
  if (prefix === undefined) throw new Error('Not found');
  const folder = join(resolve(folders[prefix]), sep);
  const file = join(folder, path.slice(prefix.length));
  if (!file.startsWith(folder)) throw new Error('Not found');
  return readFile(file);
}

/**
 * Serves a site on loopback, which browsers treat as a secure context.
 * @param {Site} site
 * @returns {Promise<{ url: string, close(): void }>}
 */
export async function startServer(site, port = 0) {
  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent(new URL(request.url, 'http://127.0.0.1').pathname).replace(/\/$/, '/index.html');
      const body = await read(site, path);
      response.writeHead(200, { 'content-type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream' }).end(body);
    } catch {
      response.writeHead(404).end('Not found');
    }
  });
  await new Promise((listening, failed) => server.once('error', failed).listen(port, '127.0.0.1', listening));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
