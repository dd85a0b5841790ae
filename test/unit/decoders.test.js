/** The decoders' WebAssembly, against the features that every browser of the floor has. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import startWabt from 'wabt';
import { EMSCRIPTEN_BUILDS, emscriptenModule } from '../../scripts/build/emscripten-import.js';
import { ROOT } from '../../scripts/build/entry-points.js';
import { isMissing, MDN } from '../../scripts/floor/browser-data.js';

/** MDN's name for each feature, by wabt's. */
const FEATURES = {
  exceptions: 'exception-handling',
  extended_const: 'extended-constant-expressions',
  function_references: 'typedFunctionReferences',
  gc: 'garbage-collection',
  memory64: 'memory64',
  multi_memory: 'multiMemory',
  multi_value: 'multi-value',
  mutable_globals: 'mutable-globals',
  reference_types: 'reference-types',
  relaxed_simd: 'relaxed-SIMD',
  sign_extension: 'sign-extension-operations',
  simd: 'fixed-width-SIMD',
  tail_call: 'tail-calls',
  threads: 'threads-and-atomics',
};
const AT_FLOOR = {
  ...Object.fromEntries(Object.entries(FEATURES).map(([flag, name]) => [flag, !isMissing(MDN.webassembly[name])])),
  // MDN dates these two to Safari 15.1. They were seen in 15.0 on its release, as caniuse and Emscripten also record:
  // https://github.com/WebAssembly/website/pull/250
  bulk_memory: true,
  sat_float_to_int: true,
};

const wabt = await startWabt();

/** Why the floor would refuse a module, if it would. */
function floorError(bytes) {
  try {
    wabt.readWasm(new Uint8Array(bytes), { ...AT_FLOOR, check: true }).validate(AT_FLOOR);
    return undefined;
  } catch (error) {
    return error.message;
  }
}

afterEach(() => jest.restoreAllMocks());

test.each([
  ['SIMD, which needs Safari 16.4', '(func (result v128) (v128.const i32x4 0 0 0 0))'],
  ['reference types, which need Chrome 96', '(func (param externref))'],
  ['exceptions, which need Safari 15.2', '(tag) (func (throw 0))'],
])('the check refuses %s', (_, text) => {
  const { buffer } = wabt.parseWat('test.wat', `(module ${text})`, { exceptions: true }).toBinary({});
  expect(WebAssembly.validate(buffer)).toBe(true);
  expect(floorError(buffer)).toEqual(expect.any(String));
});

describe.each(Object.entries(EMSCRIPTEN_BUILDS))('%s', (name, { folder, wasm }) => {
  test('has WebAssembly that is valid at the floor', () => {
    expect(floorError(readFileSync(join(ROOT, folder, wasm)))).toBeUndefined();
  });

  test("names none of Node's variables, which bundlers would rewrite", async () => {
    const code = await emscriptenModule(name);
    expect(code.match(/\bprocess\b|\brequire\(|__filename|__dirname|\bmodule\.exports|\bdefine\(/g)).toBeNull();
  });
});

test('meshopt chooses WebAssembly that is valid at the floor', async () => {
  jest.spyOn(WebAssembly, 'validate').mockImplementation((bytes) => floorError(bytes) === undefined);
  const instantiate = jest.spyOn(WebAssembly, 'instantiate');
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  expect(instantiate.mock.calls.map(([bytes]) => floorError(bytes))).toEqual([undefined]);
});
