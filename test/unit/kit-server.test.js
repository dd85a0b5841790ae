import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openSuite } from '../conformance/cli/suite.ts';

const LIBRARY = {
  imports: { 'diptych': '/lib/index.js', 'diptych/gltf': '/lib/gltf.js', 'diptych/conformance': '/lib/kit.js' },
  files: { '/lib/index.js': '// The library.' },
};

function glb(json) {
  const text = Buffer.from(JSON.stringify(json));
  const header = Buffer.from('glTF\x02\0\0\0\0\0\0\0\0\0\0\0JSON', 'latin1');
  header.writeUInt32LE(text.length, 12);
  return Buffer.concat([header, text]);
}

const FILES = {
  'outside.txt': 'secret',
  'app/.env': 'secret',
  'app/.git/config': 'secret',
  'app/notes.txt': 'secret',
  'app/commented.txt': 'secret',
  'app/scenes.js': `
    import { Scene } from 'diptych';
    export * from "./parts/part.js";
    const gltf = await import("diptych/gltf");
    const text = "import 'diptych'";
    // new URL('./commented.txt', import.meta.url)
    new URL('./a b.png', import.meta.url);
    new URL('./.env', import.meta.url);
    new URL('./link-to-env.txt', import.meta.url);
    new URL('./link-to-outside.txt', import.meta.url);
    new URL('../outside.txt', import.meta.url);
    new URL('./', import.meta.url);`,
  'app/parts/part.js': `
    import '../scenes.js';
    import('./lazy.js');
    new URL(
      "own.gltf?v=2",
      import.meta.url,
    );
    import.meta.resolve('./resolved.bin');`,
  'app/parts/lazy.js': '',
  'app/parts/resolved.bin': '',
  'app/parts/own.gltf': JSON.stringify({ buffers: [{ uri: 'own.bin' }] }),
  'app/parts/own.bin': '',
  'app/a b.png': '',
  'app/bare.js': "import 'lodash';",
  'app/models/one/one.gltf': JSON.stringify({
    buffers: [{ uri: 'one%20%E2%9D%A4.bin' }, { uri: 'data:,' }, { uri: '../../notes.txt' }, { uri: '%2e%2e/../.env' }],
    images: [{ uri: '../shared.png' }, { bufferView: 0 }],
  }),
  'app/models/one/one ❤.bin': '',
  'app/models/one/unnamed.bin': 'secret',
  'app/models/shared.png': '',
  'app/models/two.glb': glb({ images: [{ uri: 'two.png' }] }),
  'app/models/two.png': '',
  'app/models/broken.glb': 'glTF',
  'app/extra/computed.png': '',
  'app/extra/.hidden': 'secret',
};

const LINKS = {
  'app/link-to-env.txt': '.env',
  'app/link-to-outside.txt': '../outside.txt',
  'app/models/link.glb': '../notes.txt',
  'app/extra/link.png': '../notes.txt',
  'app/extra/folder': '..',
};

const folder = mkdtempSync(join(tmpdir(), 'kit-server-'));
for (const [name, contents] of Object.entries(FILES)) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), contents);
}
for (const [name, target] of Object.entries(LINKS)) symlinkSync(target, join(folder, name));
const app = (path) => join(folder, 'app', path);
const APP_URL = `/files${pathToFileURL(app('.')).pathname}`;

const stopper = new AbortController();

/** Starts the kit's server, which then waits for a browser. */
function serve(options) {
  return new Promise((resolve, reject) => {
    const onListening = ([origin]) => resolve(origin);
    openSuite(LIBRARY, { ...options, wait: true, signal: stopper.signal, onListening }).catch(reject);
  });
}

/** Unlike `fetch`, this sends the path and the headers just as they are given. */
function send(origin, path, { body, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const { hostname, port } = new URL(origin);
    request({ hostname, port, path, agent: false, ...options }, async (response) => {
      resolve({ status: response.statusCode, text: Buffer.concat(await response.toArray()).toString() });
    }).on('error', reject).end(body);
  });
}

let origin;
beforeAll(async () => {
  origin = await serve({ sceneFiles: [app('scenes.js')], models: app('models'), serve: [app('extra')] });
});
afterAll(() => {
  stopper.abort(new Error('The test has ended.'));
  rmSync(folder, { recursive: true });
});

test.each([
  'scenes.js',
  'a%20b.png',
  'parts/part.js',
  'parts/lazy.js',
  'parts/resolved.bin',
  'parts/own.gltf?v=2',
  'parts/own.bin',
  'models/one/one.gltf',
  'models/one/one%20%E2%9D%A4.bin',
  'models/shared.png',
  'models/two.png',
  'models/broken.glb',
  'extra/computed.png',
])('%s is served, because the run names it', async (path) => {
  expect((await send(origin, `${APP_URL}/${path}`)).status).toBe(200);
});

test.each([
  '.env',
  '%2eenv',
  '.git/config',
  'notes.txt',
  'commented.txt',
  'link-to-env.txt',
  'link-to-outside.txt',
  '../outside.txt',
  'models/..%2fnotes.txt',
  'models/%2e%2e/notes.txt',
  'models/one/unnamed.bin',
  'models/link.glb',
  'extra/.hidden',
  'extra/link.png',
  'extra/folder/notes.txt',
  'extra/',
  '',
])('"%s" is not served', async (path) => {
  expect(await send(origin, `${APP_URL}/${path}`)).toEqual({ status: 404, text: 'Not found' });
});

test.each(['/package.json', '/lib/../package.json', '/lib/..%2fpackage.json'])('%s is not served', async (path) => {
  expect((await send(origin, path)).status).toBe(404);
});

test("the library's specifiers are resolved, in imports only, so that a browser needs no import map", async () => {
  const { text } = await send(origin, `${APP_URL}/scenes.js`);
  expect(text).toContain("import { Scene } from '/lib/index.js';");
  expect(text).toContain("await import('/lib/gltf.js');");
  expect(text).toContain('const text = "import \'diptych\'";');
});

test.each([
  [{ sceneFiles: [app('bare.js')] }, 'bare.js imports "lodash"'],
  [{ serve: [app('.env')] }, 'is a dotfile or a link to one'],
  [{ serve: [app('link-to-env.txt')] }, 'is a dotfile or a link to one'],
  [{ serve: [app('absent')] }, 'There is no file'],
])('bad input is refused before the server starts: %#', async (options, cause) => {
  await expect(serve(options)).rejects.toThrow(cause);
});

test('it listens on 127.0.0.1, and answers only to its own names', async () => {
  const { hostname, port } = new URL(origin);
  const statusAs = async (host) => (await send(origin, '/lib/index.js', { headers: { host } })).status;
  expect(hostname).toBe('127.0.0.1');
  expect(await statusAs(`localhost:${port}`)).toBe(200);
  expect(await statusAs(`other.invalid:${port}`)).toBe(403);
  expect(await statusAs(`127.0.0.1.other.invalid:${port}`)).toBe(403);
  expect(await statusAs('127.0.0.1')).toBe(403);
});

// Of the usual systems, only Linux has loopback addresses besides 127.0.0.1.
(process.platform === 'linux' ? test : test.skip)('it listens on the interface that is named', async () => {
  const named = await serve({ host: '127.0.0.2' });
  expect(named).toMatch(/^http:\/\/127\.0\.0\.2:\d+$/);
  expect((await send(named, '/')).status).toBe(200);
  expect((await send(named, '/', { headers: { host: `127.0.0.1:${new URL(named).port}` } })).status).toBe(403);
});

test('a port that is in use is named', async () => {
  const port = Number(new URL(origin).port);
  await expect(serve({ port })).rejects.toThrow(`Can't listen on 127.0.0.1, port ${port}.`);
});

test('it takes posts only from its own page, of a bounded size, and from one tab', async () => {
  const own = await serve({});
  const post = (route, headers) => send(own, `/kit/${route}`, { method: 'POST', headers, body: 'null' });
  expect((await post('join', {})).status).toBe(403);
  expect((await post('join', { origin: 'http://other.invalid' })).status).toBe(403);
  expect((await post('join', { 'origin': own, 'content-length': 2 ** 26 + 1 })).status).toBe(413);
  expect((await post('answer', { origin: own })).status).toBe(409);

  const ticket = JSON.parse((await post('join', { origin: own })).text);
  expect((await post('join', { origin: own })).status).toBe(409);
  expect((await post('next?ticket=wrong', { origin: own })).status).toBe(409);
  expect(JSON.parse((await post(`next?ticket=${ticket}`, { origin: own })).text).name).toBe('setUp');
});
