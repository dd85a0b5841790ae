/* global GREEN, LINEAR, NEAREST, RED, WHITE, pixels, rectangle */
import { atLevel, near, SAMPLE } from './expected.js';

export function textures(on, lane) {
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
}
