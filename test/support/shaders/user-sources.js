/** Users' shaders, for the tests that check what the renderer makes of them. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../../scripts/build/entry-points.js';

const FOLDERS = ['demos/shaders', 'demos/island', 'demos/engine', 'test/conformance/scenes/shaders', 'test/long'];

/** The path of every WGSL file that the project puts through `diptych/rollup`. */
export const WGSL_FILES = FOLDERS.flatMap((folder) =>
  readdirSync(join(ROOT, folder)).filter((name) => name.endsWith('.wgsl')).map((name) => `${folder}/${name}`),
);

const UNIFORMS = 'struct Uniforms { time: f32, table: array<vec4f, 255> } var<uniform> uniforms: Uniforms;';
const effect = (declarations, body) => `${UNIFORMS} ${declarations} fn effect(pixel: Pixel) -> vec4f { ${body} }`;

/** WGSL whose translation could easily go wrong, by what it does. */
export const AWKWARD_WGSL = {
  'reads a uniform array at any index': effect('', 'return uniforms.table[u32(pixel.position.x)] * uniforms.time;'),
  'indexes a uniform array with itself': effect('', 'return uniforms.table[i32(uniforms.table[2].x)];'),
  'names a uniform array, and passes it down two calls': effect(
    `fn inner(table: array<vec4f, 255>, i: i32) -> vec4f { return table[i]; }
     fn outer(all: Uniforms) -> vec4f { return inner(all.table, i32(all.time)); }`,
    'let table = uniforms.table; return outer(uniforms) + inner(table, 3) + table[4];',
  ),
  'puts a uniform array in a struct of its own': effect(
    'struct Both { time: f32, table: array<vec4f, 255> }',
    'let both = Both(1.0, uniforms.table); return both.table[i32(both.time)];',
  ),
  'points at an element of a uniform array': effect('', 'let element = &uniforms.table[1]; return *element;'),
  'has variables whose fields would get reserved or taken names': effect(
    'struct Pair { Position: vec2f, _b: f32, c_: f32 } var<private> Position = 1.0;',
    `var gl = Pair(pixel.uv, 1.0, 2.0); var my = gl; var webgl = my; var a_ = webgl; let a_b = a_._b;
     return vec4f(a_.Position * Position, a_b, a_.c_);`,
  ),
  'has textures with the names of GLSL keywords': effect(
    'var sample: texture_2d<f32>; var pixel_uv: texture_2d<f32>;',
    'return textureLoad(sample, vec2i(pixel.uv), 0) + textureLoad(pixel_uv, vec2i(0), 0);',
  ),
  'nests calls, subscripts and brackets 20 deep': effect(
    '',
    `return vec4f(${'sin(1.0 + uniforms.table[i32('.repeat(20)}pixel.uv.x${')].x)'.repeat(20)});`,
  ),
  'has no use for its uniforms': effect('', 'return pixel.color;'),
  'uses modf on two types': effect('', 'return vec4f(modf(pixel.uv).fract, modf(pixel.uv.x).whole, 1.0);'),
  'ignores a struct that is returned, and continues out of a switch': effect(
    'fn same(pixel: Pixel) -> Pixel { return pixel; }',
    `var n = 0; loop { switch n { default: { n++; if n < 3 { continue; } } } break; }
     same(pixel); if n == 1 { discard; } else if n == 2 { return vec4f(); } return same(pixel).color;`,
  ),
  'passes a part of a nested array by pointer to a function with a result': effect(
    `struct Row { cells: array<f32, 2> }
     fn bump(cells: ptr<function, array<f32, 2>>) -> f32 { (*cells)[1] += 1.0; return (*cells)[0]; }`,
    'var rows: array<Row, 2>; let i = u32(pixel.uv.x); return vec4f(bump(&rows[i].cells), rows[i].cells[i], 0, 1);',
  ),
};

const byHand = (wgsl, glsl) => ({
  uniforms: { time: 'float', count: 'int', table: ['vec4', 60] },
  wgsl: `fn fill(rect: Rect) -> vec4f { ${wgsl} }`,
  glsl: `vec4 fill(Rect rect) { ${glsl} }`,
});

/** Sources with GLSL written by hand that read each uniform where it is. */
export const READS_IN_PLACE = {
  'reads values and elements': byHand(
    'return uniforms.table[uniforms.count & 1] * uniforms . time;',
    'return uniforms.table[uniforms.table.length() - uniforms.count] * uniforms . time + uniforms.table[1u];',
  ),
};

/** Sources with GLSL written by hand that need a copy of the uniforms. */
export const COPIES_UNIFORMS = {
  'uses all of uniforms as a value': byHand(
    'let all: Uniforms = uniforms; return all.table[1] * uniforms.time;',
    'Uniforms all = uniforms; return all.table[1] * uniforms.time;',
  ),
  'uses an array as a value': byHand(
    'let table = uniforms.table; return table[1];',
    'vec4 table[60] = uniforms.table; return table[1];',
  ),
  'has a local variable called uniforms': byHand(
    'let uniforms = rect; return uniforms.color;',
    'Rect uniforms = rect; return uniforms.color;',
  ),
};
