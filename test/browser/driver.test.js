/** The backend interface as a specification. The bodies given to `on` run in the page. */
/* global BLACK, BLUE, GREEN, LINEAR, NEAREST, POSITIONS, RED, TINTS, WHITE, pixels, rectangle */
import { LANES, useLanes } from './driver-lanes.js';

const on = useLanes();

/** GPUs may round either way. */
const near = (bytes, within = 1) => bytes.map((byte) => expect.closeTo(byte, -Math.log10(2 * within + 1)));

/** Linear 0.5 is 1.055 × 0.5^(1/2.4) − 0.055 = 0.735 in sRGB. */
const HALF_AS_SRGB = 188;

const SAMPLE = { wgsl: 'textureSample(map, mapSampler, uv)', glsl: 'texture(map, uv)' };
const LOAD = { wgsl: 'vec4f(textureLoad(map, vec2i(pixel.xy), 0))', glsl: 'vec4(texelFetch(map, ivec2(pixel.xy), 0))' };
const atLevel = (level) => ({
  wgsl: `textureSampleLevel(map, mapSampler, uv, ${level})`,
  glsl: `textureLod(map, uv, float(${level}))`,
});

describe.each(LANES)('%s', (lane) => {
  test('reports limits that the core can rely on', async () => {
    const limits = await on(lane, (rig) => rig.backend.limits);
    expect(limits.maxTextureSize).toBeGreaterThanOrEqual(2048);
    expect(limits.maxBufferSize).toBeGreaterThanOrEqual(2 ** 28);
    expect(limits.floatSamples).toBe({ 'webgpu-compat': 1, 'webgl2-minimum': 0 }[lane] ?? 4);
  });

  describe('coordinates', () => {
    test('the top of clip space is row 0', async () => {
      const rows = await on(lane, (rig) =>
        rig.letters(rig.render(2, 2, [rig.draw(rig.pipeline(), RED, rectangle(-1, 0, 0, 1))])),
      );
      expect(rows).toEqual(['R.', '..']);
    });

    test('fragment coordinates and derivatives run down from the top left', async () => {
      const bytes = await on(lane, (rig) => {
        const color = {
          wgsl: 'vec4(pixel.xy / 2.5, dpdy(uv.y) * 2, 1)',
          glsl: 'vec4(pixel.xy / 2.5, dFdy(uv.y) * 2.0, 1)',
        };
        return rig.bytes(rig.render(1, 2, [rig.draw(rig.pipeline({ color }))]));
      });
      expect(bytes).toEqual(near([51, 51, 255, 255, 51, 153, 255, 255]));
    });

    test('depth is clipped to 0..1, and reaches the fragment unchanged', async () => {
      const bytes = await on(lane, (rig) => {
        const pipeline = rig.pipeline({ color: 'vec4(pixel.z, 1.0, 0.0, 1.0)' });
        const strip = (z, i) => rig.draw(pipeline, WHITE, rectangle(i / 2 - 1, -1, i / 2 - 0.5, 1, z));
        return rig.bytes(rig.render(4, 1, [-0.1, 0.2, 0.8, 1.1].map(strip)));
      });
      expect(bytes).toEqual(near([0, 0, 0, 255, 51, 255, 0, 255, 204, 255, 0, 255, 0, 0, 0, 255]));
    });

    test('a viewport counts from the top left, while a clear fills all', async () => {
      const rows = await on(lane, (rig) => {
        const pass = { clearColor: BLUE, viewport: { x: 1, y: 0, width: 2, height: 1 } };
        return rig.letters(rig.render(4, 3, [rig.draw(rig.pipeline(), RED, rectangle(-3, -3, 3, 3))], pass));
      });
      expect(rows).toEqual(['BRRB', 'BBBB', 'BBBB']);
    });

    test.each([
      ['back', 'ccw', 'G.'],
      ['back', 'cw', '.G'],
      ['none', 'ccw', 'GR'],
      ['none', 'cw', 'RG'],
    ])('culling %s with %s fronts shows %s', async (cull, frontFace, row) => {
      const body = (rig, state) => {
        const pipeline = rig.pipeline({
          ...state,
          color: { wgsl: 'vec4(f32(!front), f32(front), 0, 1)', glsl: 'vec4(!front, front, 0, 1)' },
        });
        const counterClockwiseThenClockwise = [...rectangle(-1, -1, 0, 1), ...rectangle(1, -1, 0, 1)];
        return rig.letters(rig.render(2, 1, [rig.draw(pipeline, WHITE, counterClockwiseThenClockwise)]));
      };
      expect(await on(lane, body, { cull, frontFace })).toEqual([row]);
    });
  });

  describe('buffers and draws', () => {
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
        const [ofPair, empty, ofSingle] = [
          rig.bindings(pair, blue, red),
          rig.bindings([]),
          rig.bindings(single, green),
        ];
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

    test('a replayed pass sees new buffer contents, and a new revision brings new draws', async () => {
      const seen = await on(lane, async (rig) => {
        const target = rig.target(1, 1);
        const draw = rig.draw(rig.pipeline(), RED);
        await draw.pipeline.compiled;
        const pass = rig.pass(target, Array(100).fill(draw), { revision: 1 });
        const frames = () => {
          for (let i = 0; i < 5; i++) rig.submit(pass);
          return rig.letters(target);
        };
        const first = frames();
        rig.backend.writeBuffer(draw.vertexBuffers[1], 0, new Float32Array(GREEN), 0, 4);
        const second = frames();
        pass.draws[99] = rig.draw(draw.pipeline, BLUE);
        pass.revision++;
        return (await Promise.all([first, second, frames()])).flat();
      });
      expect(seen).toEqual(['R', 'G', 'B']);
    });
  });

  describe('passes', () => {
    test('a pass with no clear colour keeps what the target holds', async () => {
      const rows = await on(lane, (rig) => {
        const target = rig.render(2, 1, [], { clearColor: GREEN });
        rig.submit(rig.pass(target, [rig.draw(rig.pipeline(), RED, rectangle(0))], { clearColor: undefined }));
        return rig.letters(target);
      });
      expect(rows).toEqual(['GR']);
    });

    test('an sRGB target encodes clears and draws, and blends in linear light', async () => {
      const bytes = await on(lane, (rig) => {
        const target = rig.target(2, 1, { format: 'rgba8unorm-srgb' });
        const pipeline = rig.pipeline({ colorFormat: 'rgba8unorm-srgb', blend: 'over' });
        rig.submit(
          rig.pass(target, [rig.draw(pipeline, [0, 0.5, 0, 0.5], rectangle(0))], { clearColor: [1, 0, 0.5, 1] }),
        );
        return rig.bytes(target);
      });
      // Linear 0.25 is 137 in sRGB.
      expect(bytes).toEqual(near([255, 0, HALF_AS_SRGB, 255, HALF_AS_SRGB, HALF_AS_SRGB, 137, 255]));
    });

    test('blend modes replace, lay over and add premultiplied colour', async () => {
      const bytes = await on(lane, (rig) => {
        const column = (blend, i) =>
          rig.draw(rig.pipeline({ blend }), [0.2, 0, 0, 0.5], rectangle(i / 2 - 1, -1, i / 2 - 0.5, 1));
        return rig.bytes(
          rig.render(4, 1, [undefined, 'over', 'add', undefined].map(column), { clearColor: [0.4, 0.4, 0, 0.4] }),
        );
      });
      expect(bytes).toEqual(near([51, 0, 0, 128, 102, 51, 0, 179, 153, 102, 0, 179, 51, 0, 0, 128]));
    });

    test('depth passes on less or equal, can go unwritten or untested, and is cleared by each pass', async () => {
      const rows = await on(lane, (rig) => {
        const [solid, unwritten, untested] = [
          ['less-equal', true],
          ['less-equal', false],
          ['always', false],
        ].map(([compare, write]) => rig.pipeline({ depth: { compare, write } }));
        const column = (i, pipeline, tint, z) => rig.draw(pipeline, tint, rectangle(i / 2 - 1, -1, i / 2 - 0.5, 1, z));
        const depth = { texture: rig.target(4, 1, { format: 'depth32float' }) };
        rig.render(4, 1, [rig.draw(solid, WHITE, rectangle(-1, -1, 1, 1, 0)), rig.draw(unwritten)], { depth });
        const pairs = [
          [solid, solid, 0.6],
          [solid, solid, 0.5],
          [unwritten, solid, 0.6],
          [solid, untested, 0.6],
        ];
        const draws = pairs.flatMap(([first, second, z], i) => [
          column(i, first, RED, 0.5),
          column(i, second, GREEN, z),
        ]);
        return rig.letters(rig.render(4, 1, draws, { depth }));
      });
      expect(rows).toEqual(['RGGG']);
    });

    test('a slope bias pushes a triangle away by its depth slope', async () => {
      const rows = await on(lane, (rig) => {
        // Depth rises by 0.1 a pixel, from 0.25 to 0.55 at the centres. Twice that slope puts half of them past 0.6.
        const position = 'vec4(p.xy, 0.4 + 0.2 * p.x, 1.0)';
        const depth = { compare: 'less-equal', write: true };
        const slope = rig.draw(rig.pipeline({ position, depth: { ...depth, slopeBias: 2 } }), RED);
        const wall = rig.draw(rig.pipeline({ depth }), GREEN, rectangle(-1, -1, 1, 1, 0.6));
        const texture = rig.target(4, 1, { format: 'depth32float' });
        return rig.letters(rig.render(4, 1, [slope, wall], { depth: { texture } }));
      });
      expect(rows).toEqual(['RRGG']);
    });

    /** Covers the first pixel and the left half of the second, in front of a red that depth must hide. */
    const halfCovered = (rig, colorFormat, light, read) => {
      const samples = colorFormat === 'rgba16float' ? rig.backend.limits.floatSamples : 4;
      const pipeline = rig.pipeline({ colorFormat, samples, depth: { compare: 'less-equal', write: true } });
      const color = rig.target(2, 1, { format: colorFormat, samples });
      const resolve = samples > 1 ? rig.target(2, 1, { format: colorFormat }) : undefined;
      const draws = [[0, light, 0, 1], RED].map((tint, i) =>
        rig.draw(pipeline, tint, rectangle(-1, -1, 0.5, 1, 0.4 + i / 5)),
      );
      rig.submit(
        rig.pass(color, draws, { resolve, depth: { texture: rig.target(2, 1, { format: 'depth32float', samples }) } }),
      );
      return rig.bytes(
        read ? rig.render(2, 1, [rig.sampling(read, { texture: resolve ?? color, sampler: NEAREST })]) : resolve,
      );
    };

    test('four sRGB samples resolve in linear light', async () => {
      expect(await on(lane, halfCovered, 'rgba8unorm-srgb', 1)).toEqual(
        near([0, 255, 0, 255, 0, HALF_AS_SRGB, 0, 255]),
      );
    });

    if (lane !== 'webgl2-minimum') {
      test('a half-float target keeps values above 1, with as many samples as the limits promise', async () => {
        const fifth = { wgsl: `${SAMPLE.wgsl} / 5`, glsl: `${SAMPLE.glsl} / 5.0` };
        const bytes = await on(lane, halfCovered, 'rgba16float', 4, fifth);
        expect(bytes.slice(0, 4)).toEqual(near([0, 204, 0, 51]));
        if (lane !== 'webgpu-compat') expect(bytes.slice(4)).toEqual(near([0, 102, 0, 51]));
      });
    }

    test('pixels are read as they were at the call, at any width', async () => {
      const rows = await on(lane, (rig) => {
        const target = rig.write(rig.target(67, 2), pixels(['R'.padEnd(67, 'G'), 'B'.padStart(67, 'W')]));
        const reading = rig.letters(target);
        rig.submit(rig.pass(target, []));
        rig.backend.release(target);
        return reading;
      });
      expect(rows).toEqual(['R'.padEnd(67, 'G'), 'B'.padStart(67, 'W')]);
    });
  });

  describe('textures', () => {
    test('UV (0, 0) is the first texel written, and the top left of what a pass drew', async () => {
      const body = (rig, sample) => {
        const copy = (texture) => rig.render(2, 2, [rig.sampling(sample, { texture, sampler: NEAREST })]);
        return rig.letters(copy(copy(rig.write(rig.texture(2, 2), pixels(['RG', 'BW'])))));
      };
      expect(await on(lane, body, SAMPLE)).toEqual(['RG', 'BW']);
    });

    test('a write takes a rectangle from its source to a place in the texture', async () => {
      const rows = await on(lane, (rig) => {
        const region = { width: 2, height: 2, x: 1, y: 0, sourceX: 2, sourceY: 1 };
        return rig.letters(rig.write(rig.render(3, 3, []), pixels(['WWWW', 'WWRG', 'WWBR']), region));
      });
      expect(rows).toEqual(['.RG', '.BR', '...']);
    });

    test('samplers clamp, repeat and mirror, on each axis alone', async () => {
      const rows = await on(lane, async (rig) => {
        const twice = { wgsl: 'textureSample(map, mapSampler, uv * 2)', glsl: 'texture(map, uv * 2.0)' };
        const texture = rig.write(rig.texture(2, 2), pixels(['RG', 'BW']));
        const wrapped = (wrapU, wrapV) =>
          rig.letters(rig.render(4, 4, [rig.sampling(twice, { texture, sampler: { ...NEAREST, wrapU, wrapV } })]));
        return [await wrapped('repeat', 'clamp'), await wrapped('mirror', 'repeat')];
      });
      expect(rows).toEqual([
        ['RGRG', 'BWBW', 'BWBW', 'BWBW'],
        ['RGGR', 'BWWB', 'RGGR', 'BWWB'],
      ]);
    });

    test('sRGB texels are decoded before they are filtered, with anisotropy too', async () => {
      const body = (rig, sample) => {
        const data = Uint8Array.of(0, 188, 0, 255, 255, 188, 0, 255);
        const texture = rig.write(rig.texture(2, 1, { format: 'rgba8unorm-srgb' }), { width: 2, height: 1, data });
        const read = (sampler) => rig.bytes(rig.render(1, 1, [rig.sampling(sample, { texture, sampler })]));
        return Promise.all([read(LINEAR), read({ ...LINEAR, anisotropy: 16 })]);
      };
      const mean = near([128, 128, 0, 255]);
      expect(await on(lane, body, SAMPLE)).toEqual([mean, mean]);
    });

    test('mip levels are written one by one, and chosen by minification or blended', async () => {
      const body = (rig, sample, between) => {
        const texture = rig.texture(4, 1, { mips: 3 });
        ['RRRR', 'GG', 'B'].forEach((row, mip) => rig.write(texture, pixels([row]), { mip }));
        const shrunk = (width) =>
          rig.letters(rig.render(width, 1, [rig.sampling(sample, { texture, sampler: NEAREST })]));
        const blended = rig.bytes(rig.render(1, 1, [rig.sampling(between, { texture, sampler: LINEAR })]));
        return Promise.all([shrunk(4), shrunk(2), shrunk(1), blended]);
      };
      expect(await on(lane, body, SAMPLE, atLevel(1.5))).toEqual([['RRRR'], ['GG'], ['B'], near([0, 128, 128, 255])]);
    });

    test('passes build a mip chain, each reading the level above, and then all levels show', async () => {
      const body = (rig, sample, top, last) => {
        const texture = rig.write(rig.target(4, 2, { mips: 3 }), pixels(['RRRG', 'RRGB']));
        const halve = (mip) =>
          rig.pass(texture, [rig.sampling(sample, { texture, sampler: LINEAR, mip: mip - 1 })], {
            color: { texture, mip },
          });
        rig.submit(halve(1), halve(2));
        const read = (color, width, height) =>
          rig.render(width, height, [rig.sampling(color, { texture, sampler: NEAREST })]);
        return Promise.all([rig.letters(texture), rig.letters(read(top, 4, 2)), rig.bytes(read(last, 1, 1))]);
      };
      const [direct, top, last] = await on(lane, body, atLevel(0), atLevel(0), atLevel(2));
      expect([direct, top]).toEqual([
        ['RRRG', 'RRGB'],
        ['RRRG', 'RRGB'],
      ]);
      expect(last).toEqual(near([(255 * 5) / 8, (255 * 2) / 8, 255 / 8, 255]));
    });

    test('array layers are written and drawn to one by one, even where there is only one', async () => {
      const rows = await on(lane, (rig) => {
        const byColumn = {
          wgsl: 'textureSample(map, mapSampler, uv, i32(pixel.x))',
          glsl: 'texture(map, vec3(uv, floor(pixel.x)))',
        };
        const array = (layers) => rig.target(1, 2, { dimension: '2d-array', layers });
        const [three, one] = [array(3), rig.write(array(1), pixels(['G', 'W']))];
        rig.write(three, pixels(['R', 'W']));
        rig.write(three, pixels(['..', '.B', '.G']), { layer: 2, width: 1, height: 2, sourceX: 1, sourceY: 1 });
        const topHalf = rig.draw(rig.pipeline(), GREEN, rectangle(-1, 0));
        rig.submit(rig.pass(three, [topHalf], { color: { texture: three, layer: 1 } }));
        const read = (texture, width) =>
          rig.letters(
            rig.render(width, 2, [rig.sampling(byColumn, { texture, sampler: NEAREST }, { dimension: '2d-array' })]),
          );
        return Promise.all([read(three, 3), read(one, 1)]);
      });
      expect(rows).toEqual([
        ['RGB', 'W.G'],
        ['G', 'W'],
      ]);
    });

    test('cube faces come in the order +X, −X, +Y, −Y, +Z, −Z, the same way up whether written or drawn', async () => {
      const rows = await on(lane, async (rig) => {
        const texture = rig.target(2, 2, { dimension: 'cube' });
        [...'RGBW'].forEach((letter, layer) => rig.write(texture, pixels([`${letter}.`, '..']), { layer }));
        const corner = (tint) => [rig.draw(rig.pipeline(), tint, rectangle(-1, 0, 0, 1))];
        rig.submit(
          ...[RED, GREEN].map((tint, i) => rig.pass(texture, corner(tint), { color: { texture, layer: 4 + i } })),
        );
        const along = { wgsl: 'textureSample(map, mapSampler, tint.xyz)', glsl: 'texture(map, tint.xyz)' };
        const draw = rig.sampling(along, { texture, sampler: NEAREST }, { dimension: 'cube' });
        const look = (direction) => {
          rig.backend.writeBuffer(draw.vertexBuffers[1], 0, new Float32Array(direction), 0, 3);
          return rig.letters(rig.render(1, 1, [draw]));
        };
        // Towards each face's top left texel, by the table of OpenGL ES 3.0, section 3.8.10.
        const corners = [
          [2, 1, 1],
          [-2, 1, -1],
          [-1, 2, -1],
          [-1, -2, 1],
          [-1, 1, 2],
          [1, 1, -2],
        ];
        return (await Promise.all(corners.map(look))).join('');
      });
      expect(rows).toBe('RGBWRG');
    });

    test('a layer of depth is sampled by comparison, passing on less or equal, and filtered', async () => {
      const bytes = await on(lane, (rig) => {
        const texture = rig.target(2, 1, { format: 'depth32float', dimension: '2d-array', layers: 2 });
        const caster = rig.pipeline({ colorFormat: undefined, depth: { compare: 'less-equal', write: true } });
        rig.submit(
          rig.pass(undefined, [rig.draw(caster, WHITE, rectangle(-1, -1, 0, 1, 0.5))], {
            depth: { texture, layer: 1 },
          }),
        );
        const references = ['0.25', '0.5', '0.75'];
        const color = {
          wgsl: `vec4(${references.map((z) => `textureSampleCompareLevel(map, mapSampler, uv, 1, ${z})`)}, 1)`,
          glsl: `vec4(${references.map((z) => `texture(map, vec4(uv, 1, ${z}))`)}, 1)`,
        };
        const draw = rig.sampling(color, { texture, sampler: LINEAR }, { dimension: '2d-array', sample: 'depth' });
        return rig.bytes(rig.render(3, 1, [draw]));
      });
      expect(bytes).toEqual(near([255, 255, 0, 255, 255, 255, 128, 255, 255, 255, 255, 255]));
    });

    test('float and integer data load with every bit, and half floats filter', async () => {
      const body = (rig, load, sample) => {
        const read = (format, data, color, slot, sampler) => {
          const texture = rig.write(rig.texture(data.length / 4, 1, { format }), {
            width: data.length / 4,
            height: 1,
            data,
          });
          return rig.bytes(rig.render(1, 1, [rig.sampling(color, { texture, sampler }, slot)]));
        };
        const less = (amount) => ({ wgsl: `${load.wgsl} - ${amount}`, glsl: `${load.glsl} - ${amount}` });
        const lowBits = {
          wgsl: 'vec4f(textureLoad(map, vec2(0), 0) - 4000000000u) / 255',
          glsl: 'vec4(texelFetch(map, ivec2(0), 0) - 4000000000u) / 255.0',
        };
        const [ONE, HALF] = [0x3c00, 0x3800];
        return Promise.all([
          read('rgba32float', Float32Array.of(4096.2, 4096.4, 4096.6, 4097), less('4096.0'), { sample: 'float' }),
          read(
            'rgba32uint',
            Uint32Array.of(1, 20, 100, 255).map((value) => value + 4e9),
            lowBits,
            { sample: 'uint' },
          ),
          read('rgba16float', Uint16Array.of(0, ONE, HALF, ONE, ONE, ONE, 0, ONE), sample, {}, LINEAR),
        ]);
      };
      const expected = [near([51, 102, 153, 255]), [1, 20, 100, 255], near([128, 255, 64, 255])];
      expect(await on(lane, body, LOAD, SAMPLE)).toEqual(expected);
    });

    test('a vertex shader loads from a data texture', async () => {
      const rows = await on(lane, (rig) => {
        const layout = [{ kind: 'texture', name: 'shift', dimension: '2d', sample: 'float' }];
        const texture = rig.texture(1, 1, { format: 'rgba32float' });
        rig.write(texture, { width: 1, height: 1, data: Float32Array.of(1, 0, 0, 1) });
        const position = {
          wgsl: 'vec4(p, 0) + textureLoad(shift, vec2(0), 0)',
          glsl: 'vec4(p, 0) + texelFetch(shift, ivec2(0), 0)',
        };
        const pipeline = rig.pipeline({ position, bindingLayouts: [layout] });
        return rig.letters(
          rig.render(2, 1, [rig.draw(pipeline, RED, rectangle(), { bindings: [rig.bindings(layout, { texture })] })]),
        );
      });
      expect(rows).toEqual(['.R']);
    });

    test('every compressed format that the limits list decodes, down to levels smaller than a block', async () => {
      /** Blocks of one colour, (255, 187, 51, 255), by the Khronos Data Format Specification. */
      const blocks = {
        // Mode 6: seven bits for each channel of each end, least first, then a shared low bit for each end.
        bc7: [0xc0, 0xff, 0xbf, 0xdb, 0xcd, 0x64, 0xfe, 0xff, 0x01, 0, 0, 0, 0, 0, 0, 0],
        // Alpha 255 with a multiplier of 0, then individual mode: 0xF, 0xB and 0x3 repeated, and a modifier of 2.
        etc2: [0xff, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xbb, 0x33, 0, 0, 0, 0, 0],
        // A void-extent block, with sixteen bits for each channel.
        astc: [0xfc, 0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xbb, 0xbb, 0x33, 0x33, 0xff, 0xff],
      };
      const body = async (rig, byFamily, levels) => {
        const colors = {};
        for (const format of rig.backend.limits.compressedFormats) {
          const block = byFamily[format.split('-')[0]];
          const texture = rig.texture(8, 4, { format, mips: 4 });
          [
            [8, 4],
            [4, 2],
            [2, 1],
            [1, 1],
          ].forEach(([width, height], mip) =>
            rig.write(texture, { width, height, data: Uint8Array.from(mip ? block : [...block, ...block]) }, { mip }),
          );
          const read = (color) => rig.bytes(rig.render(1, 1, [rig.sampling(color, { texture, sampler: NEAREST })]));
          colors[format] = await Promise.all(levels.map(read));
        }
        return colors;
      };
      const colors = Object.entries(await on(lane, body, blocks, [atLevel(0), atLevel(3)]));
      expect(colors.length > 0).toBe(lane !== 'webgl2-minimum');
      for (const [format, levels] of colors) {
        const [green, blue] = format.startsWith('etc2') ? [189, 53] : [187, 51];
        const decode = (byte) => (format.endsWith('srgb') ? 255 * ((byte / 255 + 0.055) / 1.055) ** 2.4 : byte);
        const color = near([255, decode(green), decode(blue), 255]);
        expect({ format, levels }).toEqual({ format, levels: [color, color] });
      }
    });
  });

  describe('release', () => {
    test('work already submitted is unharmed', async () => {
      const body = (rig, sample) => {
        const texture = rig.write(rig.texture(1, 1), pixels(['G']));
        const draw = rig.sampling(sample, { texture, sampler: NEAREST });
        const target = rig.render(1, 1, [draw]);
        for (const resource of [texture, draw.pipeline, ...draw.bindings, ...draw.vertexBuffers])
          rig.backend.release(resource);
        return rig.letters(target);
      };
      expect(await on(lane, body, SAMPLE)).toEqual(['G']);
    });

    test('what was used with a released resource still works', async () => {
      const rows = await on(lane, (rig) => {
        const state = { depth: { compare: 'always', write: true }, vertexLayouts: [POSITIONS, TINTS] };
        const [first, twin] = [rig.pipeline(state), rig.pipeline(state)];
        const depths = [0, 1].map(() => rig.target(1, 1, { format: 'depth32float' }));
        const draw = rig.draw(first, RED);
        const target = rig.render(1, 1, [draw], { depth: { texture: depths[0] } });
        for (const resource of [first, draw.vertexBuffers[1], depths[0]]) rig.backend.release(resource);
        draw.pipeline = twin;
        draw.vertexBuffers[1] = rig.buffer('vertex', BLUE);
        rig.submit(rig.pass(target, [draw], { clearColor: BLACK, depth: { texture: depths[1] } }));
        return rig.letters(target);
      });
      expect(rows).toEqual(['B']);
    });
  });

  describe('a pipeline that fails', () => {
    test.each([
      ['vertex', { position: 'missing' }],
      ['fragment', { color: 'missing' }],
    ])('names the line of its %s shader', async (stage, descriptor) => {
      const failure = await on(lane, (rig, broken) => rig.pipeline(broken).compiled, descriptor);
      expect(failure).toEqual({ stage, line: 2, message: expect.stringContaining('missing') });
    });

    test('says why its stages do not link', async () => {
      const failure = await on(lane, (rig) => {
        const vertexShader = {
          wgsl: '@vertex fn main() -> @builtin(position) vec4f { return vec4f(); }',
          glsl: 'void main() { gl_Position = vec4(0); }',
        }[rig.backend.shaderLanguage];
        return rig.pipeline({ vertexShader }).compiled;
      });
      expect(failure).toEqual({ message: expect.stringMatching(/\w/) });
    });

    test('is no API error, and once it is known only its own draws are skipped', async () => {
      const rows = await on(lane, async (rig) => {
        const [good, broken] = [rig.pipeline(), rig.pipeline({ color: 'missing' })];
        const target = rig.target(2, 1);
        const draws = [rig.draw(good, GREEN, rectangle(0)), ...Array(50).fill(rig.draw(broken, RED))];
        const pass = rig.pass(target, draws, { revision: 1 });
        for (let i = 0; i < 5; i++) rig.submit(pass);
        await broken.compiled;
        rig.submit(pass);
        return [await good.compiled, await rig.letters(target)];
      });
      expect(rows).toEqual([null, ['.G']]);
    });
  });
});
