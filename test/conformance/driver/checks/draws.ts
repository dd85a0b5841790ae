import type { Draw } from 'diptych/backend';
import { fields, rule } from '../check';
import { BLUE, column, GREEN, rectangle, RED } from '../pictures';
import type { Rig } from '../rig';

/** Six vertices for each of eight columns. */
const COLUMNS = Array.from({ length: 8 }, (_, i) => column(i, 8)).flat();

/** Draws `COLUMNS` with no indices, and then with indices of either size. */
function indexings(rig: Rig): [what: string, indexing: Partial<Draw>][] {
  const indices = Array.from({ length: 48 }, (_, i) => i);
  return [
    ['vertices', {}],
    ['16-bit indices', { indexBuffer: rig.buffer('index', Uint16Array.from(indices)), indexFormat: 'uint16' }],
    ['32-bit indices', { indexBuffer: rig.buffer('index', Uint32Array.from(indices)), indexFormat: 'uint32' }],
  ];
}

export const draws = [
  fields('Draw', ['pipeline', 'vertexBuffers'], async (rig) => {
    const [plain, swapped] = [rig.pipeline(), rig.pipeline({ colors: ['tint.bgra'] })];
    await rig.expectDrawn([rig.draw(plain, GREEN, column(0, 2)), rig.draw(swapped, RED, column(1, 2))], ['GB']);
  }),

  fields('Draw', ['first', 'count'], async (rig) => {
    const pipeline = rig.pipeline();
    for (const [what, indexing] of indexings(rig)) {
      const draw = rig.draw(pipeline, RED, COLUMNS, { ...indexing, first: 12, count: 18 });
      await rig.expectDrawn([draw], ['..RRR...'], what);
    }
  }),

  fields('Draw', ['indexBuffer', 'indexFormat'], async (rig) => {
    const pipeline = rig.pipeline();
    const short = { indexBuffer: rig.buffer('index', Uint16Array.of(6, 7, 8, 6, 8, 11)), count: 6 };
    // These vertices straddle 65,535, which is no restart among 32-bit indices.
    const far = new Float32Array(65_540 * 3);
    far.set(column(3, 8), 65_533 * 3);
    const indexBuffer = rig.buffer('index', Uint32Array.from([0, 1, 2, 0, 2, 5], (index) => index + 65_533));
    const long = { indexBuffer, indexFormat: 'uint32', count: 6 } as const;
    const both = [rig.draw(pipeline, GREEN, COLUMNS, short), rig.draw(pipeline, BLUE, far, long)];
    await rig.expectDrawn(both, ['.G.B....']);
  }),

  fields('Draw', ['vertexOffsets'], async (rig) => {
    const halves = [...column(0, 2), ...column(1, 2)];
    const left = rig.draw(rig.pipeline(), [...RED, ...GREEN, ...BLUE], halves, { count: 6, vertexOffsets: [0, 32] });
    await rig.expectDrawn([left, { ...left, vertexOffsets: [72, 16] }], ['BG']);
  }),

  fields('Draw', ['instanceCount'], async (rig) => {
    const draw = rig.draw(rig.pipeline(), [...RED, ...GREEN, ...BLUE], rectangle(), { instanceCount: 2 });
    await rig.expectDrawn([draw], ['G']);
  }),

  fields('Draw', ['ranges'], async (rig) => {
    const pipeline = rig.pipeline();
    const ranges = { firsts: Int32Array.of(6), counts: Int32Array.of(6), length: 1 };
    const tints = [...RED, ...GREEN];
    await rig.expectDrawn([rig.draw(pipeline, tints, COLUMNS, { ranges, instanceCount: 2 })], ['.G......']);
    const none = { ranges: { ...ranges, length: 0 } };
    await rig.expectDrawn([rig.draw(pipeline, tints, COLUMNS, none)], ['........'], 'no ranges');
  }),

  fields('DrawRanges', ['firsts', 'counts', 'length'], async (rig) => {
    const pipeline = rig.pipeline();
    const ranges = { firsts: Int32Array.of(30, 0, 6, 42), counts: Int32Array.of(12, 0, 6, 6), length: 3 };
    for (const [what, indexing] of indexings(rig)) {
      await rig.expectDrawn([rig.draw(pipeline, RED, COLUMNS, { ...indexing, ranges })], ['.R...RR.'], what);
    }
  }),

  rule('a-draw-needs-no-vertex-buffer', async (rig) => {
    const vertexShader = {
      wgsl: `struct Out { @builtin(position) clip: vec4f, @location(0) uv: vec2f, @location(1) tint: vec4f }
        @vertex fn main(@builtin(vertex_index) i: u32) -> Out {
          return Out(vec4(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1), vec2f(), vec4f(1));
        }`,
      glsl: `out vec2 uv; out vec4 tint;
        void main() {
          uv = vec2(0); tint = vec4(1);
          gl_Position = toClip(vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1));
        }`,
    }[rig.backend.shaderLanguage];
    const cover = rig.draw(rig.pipeline({ vertexShader, vertexLayouts: [] }), RED, rectangle(), { count: 3 });
    await rig.expectDrawn([rig.draw(rig.pipeline(), RED), cover], ['WW', 'WW']);
  }),

  rule('empty-draws-draw-nothing', async (rig) => {
    const red = rig.draw(rig.pipeline(), RED);
    await rig.expectDrawn([{ ...red, count: 0 }, { ...red, instanceCount: 0 }], ['.']);
  }),
];
