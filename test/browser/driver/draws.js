/* global BLUE, GREEN, POSITIONS, RED, WHITE, pixels, rectangle */
import { near } from './expected.js';

export function draws(on, lane) {
  test('a buffer starts as zeros, and a write takes its range in elements', async () => {
    const bytes = await on(lane, (rig) => {
      const tint = rig.backend.createBuffer({ label: 'tint', usage: 'vertex', size: 16 });
      rig.backend.writeBuffer(tint, 4, new Float32Array([1, 1, 0.2, 0.4, 1]), 2, 2);
      rig.backend.writeBuffer(tint, 0, new Float32Array([1, 1, 1, 1]), 0, 0);
      const draw = rig.draw(rig.pipeline());
      draw.vertexBuffers[1] = tint;
      return rig.bytes(rig.render(1, 1, [draw]));
    });
    expect(bytes).toEqual(near([0, 51, 102, 0]));
  });

  test('a draw starts at its first vertex or index, in 16 bits or in 32', async () => {
    const rows = await on(lane, (rig) => {
      const pipeline = rig.pipeline();
      // The third column's vertices straddle 65,535, which is no restart among 32-bit indices.
      const far = new Float32Array(65_540 * 3);
      far.set(rectangle(0, -1, 0.5, 1), 65_533 * 3);
      const indexed = (indices) => ({ indexBuffer: rig.buffer('index', indices), first: 2, count: 6 });
      const draws = [
        rig.draw(pipeline, RED, [...rectangle(), ...rectangle(-1, -1, -0.5, 1)], { first: 6, count: 6 }),
        rig.draw(pipeline, GREEN, rectangle(-0.5, -1, 0, 1), indexed(Uint16Array.of(0, 0, 0, 1, 2, 0, 2, 5))),
        rig.draw(pipeline, BLUE, far, {
          ...indexed(Uint32Array.from([0, 0, 0, 1, 2, 0, 2, 5], (index) => index + 65_533)),
          indexFormat: 'uint32',
        }),
      ];
      return rig.letters(rig.render(4, 1, draws));
    });
    expect(rows).toEqual(['RGB.']);
  });

  test('draws that share buffers each start at their own offsets', async () => {
    const rows = await on(lane, (rig) => {
      const halves = [...rectangle(-1, -1, 0, 1), ...rectangle(0, -1, 1, 1)];
      const left = rig.draw(rig.pipeline(), [...RED, ...GREEN, ...BLUE], halves, {
        count: 6,
        vertexOffsets: [0, 32],
      });
      return rig.letters(rig.render(2, 1, [left, { ...left, vertexOffsets: [72, 16] }]));
    });
    expect(rows).toEqual(['BG']);
  });

  test('instances step through an interleaved buffer of normalised bytes', async () => {
    const rows = await on(lane, (rig) => {
      const packed = { step: 'instance', stride: 8, attributes: [{ location: 1, format: 'unorm8x4', offset: 4 }] };
      const pipeline = rig.pipeline({
        vertexLayouts: [POSITIONS, packed],
        position: 'vec4(p.x + tint.g * 0.5 + tint.b, p.yz, 1.0)',
      });
      const tints = pixels(['WRWGWBWW']).data;
      return rig.letters(
        rig.render(4, 1, [rig.draw(pipeline, tints, rectangle(-1, -1, -0.5, 1), { instanceCount: 3 })]),
      );
    });
    expect(rows).toEqual(['RGB.']);
  });

  test('a draw needs no vertex buffer', async () => {
    const rows = await on(lane, (rig) => {
      const vertexShader = {
        wgsl: `struct Out { @builtin(position) clip: vec4f, @location(0) uv: vec2f, @location(1) tint: vec4f }
            @vertex fn main(@builtin(vertex_index) i: u32) -> Out {
            return Out(vec4(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1), vec2f(), vec4f(1)); }`,
        glsl: `out vec2 uv; out vec4 tint; void main() { uv = vec2(0); tint = vec4(1);
            gl_Position = toClip(vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1)); }`,
      }[rig.backend.shaderLanguage];
      const cover = rig.draw(rig.pipeline({ vertexShader, vertexLayouts: [] }), RED, rectangle(), { count: 3 });
      return rig.letters(rig.render(2, 2, [rig.draw(rig.pipeline(), RED), cover]));
    });
    expect(rows).toEqual(['WW', 'WW']);
  });

  test('draws and passes past their counts, and empty draws, draw nothing', async () => {
    const rows = await on(lane, (rig) => {
      const red = rig.draw(rig.pipeline(), RED);
      const target = rig.target(1, 1);
      const draws = [{ ...red, count: 0 }, { ...red, instanceCount: 0 }, red];
      rig.backend.submit([rig.pass(target, draws, { drawCount: 2 }), rig.pass(target, [red])], 1);
      return rig.letters(target);
    });
    expect(rows).toEqual(['.']);
  });

  test('slots keep their groups, past an empty group, an unused slot and a change of pipeline', async () => {
    const rows = await on(lane, (rig) => {
      const uniform = (name) => ({ kind: 'uniform', name });
      const [pair, single] = [[uniform('unused'), uniform('first')], [uniform('second')]];
      const [red, green, blue] = [RED, GREEN, BLUE].map((color) => rig.buffer('uniform', color));
      const [ofPair, empty, ofSingle] = [rig.bindings(pair, blue, red), rig.bindings([]), rig.bindings(single, green)];
      const column = (i, color, bindingLayouts, bindings) =>
        rig.draw(rig.pipeline({ color, bindingLayouts }), WHITE, rectangle(i / 2 - 1, -1, i / 2 - 0.5, 1), {
          bindings,
        });
      const draws = [
        column(0, 'first', [pair, [], single], [ofPair, empty, ofSingle]),
        column(1, 'second', [pair, [], single], [ofPair, empty, ofSingle]),
        column(2, 'second', [[], [], single], [empty, empty, ofSingle]),
        column(3, 'second', [structuredClone(single)], [rig.bindings(single, blue), ofPair]),
      ];
      return rig.letters(rig.render(4, 1, draws));
    });
    expect(rows).toEqual(['RGGB']);
  });

  test('a replayed pass sees new buffer contents, and a new version brings new draws', async () => {
    const seen = await on(lane, async (rig) => {
      const target = rig.target(1, 1);
      const draw = rig.draw(rig.pipeline(), RED);
      await draw.pipeline.compiled;
      const pass = rig.pass(target, Array(100).fill(draw), { version: 1 });
      const frames = () => {
        for (let i = 0; i < 5; i++) rig.submit(pass);
        return rig.letters(target);
      };
      const first = frames();
      rig.backend.writeBuffer(draw.vertexBuffers[1], 0, new Float32Array(GREEN), 0, 4);
      const second = frames();
      pass.draws[99] = rig.draw(draw.pipeline, BLUE);
      pass.version++;
      return (await Promise.all([first, second, frames()])).flat();
    });
    expect(seen).toEqual(['R', 'G', 'B']);
  });
}
