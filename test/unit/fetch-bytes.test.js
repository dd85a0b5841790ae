import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { fetchBytes } from '../../src/assets/fetch-bytes';
import { fault } from '../support/core.js';

const FILE = Buffer.from(Array.from({ length: 200_000 }, (_, i) => i % 251));
const LENGTH = { 'content-length': FILE.length };
const ROUTES = {
  '/file': (response) => response.writeHead(200, LENGTH).end(FILE),
  '/packed': (response) => response.setHeader('content-encoding', 'gzip').end(gzipSync(FILE)),
  '/empty': (response) => response.writeHead(204).end(),
  '/missing': (response) => response.writeHead(404).end('Not found'),
  '/fallback': (response) => response.end('\uFEFF\n<!-- app -->\n<!DOCTYPE html><title>App</title>'),
  '/mislabelled': (response) => response.setHeader('content-type', 'text/html').end(FILE),
  '/cut': (response) => response.writeHead(200, LENGTH).write('start', () => response.destroy()),
  '/stalled': (response) => response.writeHead(200, LENGTH).write('start'),
};

const server = createServer((request, response) => ROUTES[request.url](response));
const url = (path) => `http://127.0.0.1:${server.address().port}${path}`;
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => server.close().closeAllConnections());

test.each([
  ['/file', FILE.length],
  ['/packed', undefined],
])('%s arrives whole, with progress towards a total of %s', async (path, total) => {
  const progress = [];
  expect(FILE.equals(await fetchBytes(url(path), { onProgress: (step) => progress.push(step) }))).toBe(true);
  expect(progress.at(-1)).toEqual({ loaded: FILE.length, total });
});

test('an empty answer and a file under the wrong content type both load', async () => {
  expect(await fetchBytes(url('/empty'))).toHaveLength(0);
  expect(await fetchBytes(url('/mislabelled'))).toHaveLength(FILE.length);
});

test.each([
  ['/missing', 'fetch-failed', '404'],
  ['/fallback', 'html-response', 'HTML page'],
  ['/cut', 'fetch-failed', 'network'],
])('%s fails as %s, and is named', async (path, code, cause) => {
  await expect(fetchBytes(url(path))).rejects.toEqual(fault(code, url(path), cause));
});

test.each(['/stalled', '/packed'])('%s is refused once it is known to be over the limit', async (path) => {
  await expect(fetchBytes(url(path), { maxBytes: 1000 })).rejects.toEqual(fault('too-large', path, '1000'));
});

test("an abort part way through rejects with the signal's reason", async () => {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort('enough') };
  await expect(fetchBytes(url('/stalled'), options)).rejects.toBe('enough');
});

test('a message shows only the start of a data URL', async () => {
  const error = await fetchBytes(`data:text/html,<html>${'x'.repeat(10_000)}`).catch((reason) => reason);
  expect(error.message.length).toBeLessThan(200);
});
