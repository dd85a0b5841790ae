import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { diptych } from 'diptych/rollup';
import { rollup } from 'rollup';
import { fault } from '../support/core.js';

const folder = mkdtempSync(join(tmpdir(), 'diptych-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function translate(text) {
  const { code } = await diptych({ types: false }).transform(text, '/app/look.wgsl');
  return JSON.parse(code.slice('export default '.length, -1));
}

const EFFECT = 'fn effect(pixel: Pixel) -> vec4f { return pixel.color; }';
const SURFACE = 'fn surface(f: Fragment, s: Surface) -> Surface { return s; }';
const TEXTURE = 'var a: texture_2d<f32>; var aSampler: sampler;';
/** An effect whose third line is `statement`. */
const effectWith = (statement) => `${TEXTURE}\nfn effect(pixel: Pixel) -> vec4f {\n${statement}\nreturn pixel.color; }`;

test('the schema has every type of uniform, however it is spelt, and the textures in order', async () => {
  const { file, uniforms, textures } = await translate(`
    alias Tint = vec3<f32>;
    const COUNT = 3;
    struct Uniforms {
      a: f32, b: i32, c: u32, d: vec2<f32>, e: Tint, f: vec4f, g: mat4x4<f32>, h: array<vec4<f32>, COUNT>,
    }
    @group(2) @binding(7) var second: texture_2d<f32>;
    @binding(0) @group(1) var<uniform> uniforms: Uniforms;
    var first: texture_2d<f32>;
    ${EFFECT}`);
  expect(file).toBe('look.wgsl');
  expect(textures).toEqual(['second', 'first']);
  expect(uniforms).toEqual({
    a: 'float', b: 'int', c: 'uint', d: 'vec2', e: 'vec3', f: 'vec4', g: 'mat4', h: ['vec4', 3],
  });
});

test('a byte order mark, CRLF, nested comments and a diagnostic move no line', async () => {
  const head = '\uFEFFdiagnostic(off, derivative_uniformity);\r\n/* a /* é */\r\n} */\r\n';
  const { wgsl } = await translate(`${head}${EFFECT} // }`);
  expect(wgsl).toBe(`\n\n\n${EFFECT}`);
});

test.each([
  ['a syntax error', effectWith('let x = ;'), 3, 'expected'],
  ['an unknown name', effectWith('let x = nothing;'), 3, 'nothing'],
  ['a mismatch of types', effectWith('let x = pixel.color * pixel.uv;'), 3, 'Multiply'],
  ['a missing brace', `\n${EFFECT.slice(0, -1)}`, 2, 'expected'],
  ['no function to run', 'fn shade(pixel: Pixel) {}', 1, 'fn effect(pixel: Pixel) -> vec4f'],
  ['a wrong signature', '\nfn effect(pixel: Pixel) -> vec3f { return vec3f(); }', 2, '(pixel: Pixel) -> vec4f'],
  ['a displace of the wrong signature', `${SURFACE}\nfn displace() {}`, 2, 'Vertex'],
  ['an entry point', `${EFFECT}\n@compute @workgroup_size(1) fn main() {}`, 2, 'entry points'],
  ['a storage buffer', `${EFFECT}\n@group(0) @binding(0) var<storage> data: array<f32>;`, 2, 'storage'],
  ['an override', `${EFFECT}\noverride gain = 1.0;`, 2, 'override'],
  ['half floats', `enable f16;\n${EFFECT}`, 1, 'extensions'],
  ['a loose uniform', `${EFFECT}\nvar<uniform> time: f32;`, 2, 'uniforms: Uniforms'],
  ['a mat3x3f', `struct Uniforms {\nturn: mat3x3f }\nvar<uniform> uniforms: Uniforms;${EFFECT}`, 2, 'mat3x3f'],
  ['a cube map', `${EFFECT}\nvar sky: texture_cube<f32>;`, 2, 'texture_2d'],
  ['a 13th texture', EFFECT + [...'abcdefghijklm'].map((a) => `\nvar ${a}: texture_2d<f32>;`).join(''), 14, 'most 12'],
  ['a whole attribute', `struct Attributes {\nid: u32 }\nvar<private> attributes: Attributes;${SURFACE}`, 2, 'Use f32'],
  ['the depth for a vertex', 'fn project(p: Point) -> vec4f {\nreturn vec4f(surfaceDepth()); }', 2, 'only for pixels'],
  ['a shared sampler', `${EFFECT}\nvar smoothly: sampler;`, 2, 'noiseSampler'],
  [
    "another texture's sampler",
    `${effectWith('_ = textureSample(b, aSampler, pixel.uv);')} var b: texture_2d<f32>;`,
    3,
    'bSampler',
  ],
  ['a gather', effectWith('_ = textureGather(0, a, aSampler, pixel.uv);'), 3, 'WebGL2 has no textureGather'],
  ['a count of bits', effectWith('_ = countOneBits(u32(pixel.uv.x));'), 3, 'WebGL2 has no countOneBits'],
  ['a select of integers', effectWith('_ = select(vec2i(0), vec2i(1), pixel.uv > vec2f(0.5));'), 3, 'select'],
  ['an array of arrays', `${EFFECT}\nfn grid() { var x: array<array<f32,2>,2>; }\nfn far() { grid(); }`, 2, 'grid'],
  [
    'a plain sample in a displacement',
    `${TEXTURE} fn displace(v: Vertex) -> Vertex { height(); return v; }
    fn height() {
      _ = textureSample(a, aSampler, vec2f()); }`,
    3,
    'textureSampleLevel',
  ],
])('%s fails with the file, the line and the reason', async (_, text, line, reason) => {
  const error = await translate(text).catch((thrown) => thrown);
  expect(error.message).toContain(reason);
  expect(error).toEqual(fault('shader-error', `/app/look.wgsl:${line}: `));
});

test.each([
  'select(vec2f(0), vec2f(1), pixel.uv > vec2f(0.5))',
  'select(vec2i(0), vec2i(1), pixel.uv.x > 0.5,)',
  'select(1u, 2u, all(select(pixel.uv, pixel.size, pixel.uv < pixel.size) > vec2f(0)))',
])('%s is let through', async (expression) => {
  expect((await translate(effectWith(`_ = ${expression};`))).glsl).toContain('vec4 effect(');
});

test('Rollup bundles a file, and its types are written beside it', async () => {
  const input = join(folder, 'look.wgsl');
  writeFileSync(input, `struct Uniforms { time: f32 } var<uniform> uniforms: Uniforms; ${TEXTURE} ${EFFECT}`);
  const { output } = await (await rollup({ input, plugins: [diptych()] })).generate({});
  expect(output[0].code).toContain('vec4 effect(');
  expect(readFileSync(`${input}.d.ts`, 'utf8')).toContain("ShaderSource<{\n  time: 'float';\n}, 'a'>");
});

test.each([
  ['look.wgsl?raw', {}],
  ['other.wgsl', { include: /look/ }],
])('%s is left alone with %o', async (name, options) => {
  expect(await diptych(options).transform(EFFECT, join(folder, name))).toBeUndefined();
  expect(existsSync(join(folder, `${name}.d.ts`))).toBe(false);
});
