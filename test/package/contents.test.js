import { readdirSync, readFileSync, statSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { ENTRY_POINTS, PAGE_ENTRY_POINTS } from '../../scripts/build/entry-points.js';
import { createApp, mustRun, run, tarball, tool } from './app.js';

const importAll = (entries) => Object.keys(entries).map((name, i) => `export * as e${i} from '${name}';`).join('');

const WRONG_USE = `
  import { PerspectiveCamera } from 'diptych';
  // @ts-expect-error: this fails if the types have decayed to any.
  new PerspectiveCamera({ fov: 'wide' });`;

const app = await createApp({
  'all.js': importAll(ENTRY_POINTS),
  'typed.ts': importAll(PAGE_ENTRY_POINTS) + WRONG_USE,
});

const DIST = join(app, 'node_modules/diptych/dist');
const files = readdirSync(DIST, { recursive: true }).filter((path) => statSync(join(DIST, path)).isFile());
const shipped = (file) => readFileSync(join(DIST, file), 'utf8');

test('an install brings no other package', () => {
  expect(readdirSync(join(app, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['diptych']);
});

test('every entry point imports in Node, and says nothing', async () => {
  expect(await run(app, 'node', 'all.js')).toEqual({ status: 0, output: '' });
});

test.each([['esnext', 'bundler'], ['nodenext', 'nodenext']])(
  'types resolve in a strict project with the module setting %s',
  async (module, lookUp) => {
    const options = ['--strict', '--noEmit', '--target', 'es2022', '--module', module, '--moduleResolution', lookUp];
    expect(await run(app, tool('tsc'), ...options, 'typed.ts')).toEqual({ status: 0, output: '' });
  },
);

test('a module keeps its comments, and its source map leads to the same line of TypeScript', () => {
  const code = shipped('src/gltf/decoders.js');
  expect(code).toMatch('/** The running decoder.');
  const line = code.split('\n').findIndex((text) => text.includes('function startDecoder'));
  const map = JSON.parse(shipped('src/gltf/decoders.js.map'));
  const { originalSource, originalLine } = new SourceMap(map).findEntry(line, 0);
  expect(originalSource).toMatch(/src\/gltf\/decoders\.ts$/);
  expect(map.sourcesContent[0].split('\n')[originalLine]).toMatch('function startDecoder(name: DecoderName');
});

test('the types leave out internal members', () => {
  const internalMember = /^ *(\/\*)?\*.*@internal/m;
  expect(files.filter((file) => file.endsWith('.d.ts') && internalMember.test(shipped(file)))).toEqual([]);
});

test('no private field is lowered to a WeakMap, which would slow every frame', () => {
  expect(files.filter((file) => file.endsWith('.js') && /__private|__classPrivate/.test(shipped(file)))).toEqual([]);
});

test('publint finds nothing', () => mustRun(app, tool('publint'), '--strict', tarball()));

test('arethetypeswrong finds nothing', () =>
  mustRun(app, tool('attw'), '--profile', 'esm-only', '--no-definitely-typed', tarball()));

test.each(['gl-matrix', 'twgl.js', '@gltf-transform/core', 'meshoptimizer', 'Draco', 'Basis'])(
  'the notices credit %s',
  (library) => {
    expect(shipped('THIRD-PARTY-NOTICES.md')).toMatch(`## ${library}`);
  },
);

test('without Puppeteer, the conformance command says how to install it', async () => {
  expect(await run(app, 'npx', '--no', 'diptych-conformance')).toEqual({
    status: 2,
    output: expect.stringContaining('npm install --save-dev puppeteer'),
  });
});
