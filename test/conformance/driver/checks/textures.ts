import { fields, rule } from '../check';
import { expectEqual } from '../expect';
import { BLACK, column, GREEN, pixels, rectangle, RED } from '../pictures';
import { LINEAR, NEAREST } from '../rig';
import { LAYER_BY_COLUMN, SAMPLE, sampleAt } from '../shaders';

/** Directions to each face's top left texel, by the table of OpenGL ES 3.0, section 3.8.10. */
const CUBE_CORNERS = [[2, 1, 1], [-2, 1, -1], [-1, 2, -1], [-1, -2, 1], [-1, 1, 2], [1, 1, -2]];

export const textures = [
  fields('TextureDescriptor', ['width', 'height'], (rig) =>
    rig.expectRows(rig.target(3, 2), ['___', '___'], 'a new texture, which holds zeros')),

  fields('TextureDescriptor', ['drawable'], (rig) => rig.expectDrawn([rig.draw(rig.pipeline(), RED)], ['R'])),

  fields('TextureDescriptor', ['dimension'], async (rig) => {
    // Faces come in the order +X, −X, +Y, −Y, +Z, −Z, the same way up whether they are written or drawn.
    const texture = rig.target(2, 2, { dimension: 'cube' });
    [...'RGBW'].forEach((letter, layer) => rig.write(texture, pixels([`${letter}.`, '..']), { layer }));
    const pipeline = rig.pipeline();
    const corners = [RED, GREEN].map((tint) => rig.draw(pipeline, tint, rectangle(-1, 0, 0, 1)));
    corners.forEach((corner, i) => rig.drawTo([{ target: texture, layer: 4 + i, clear: BLACK }], [corner]));
    const look = rig.sampling(sampleAt('tint.xyz'), { texture, sampler: NEAREST }, { dimension: 'cube' });
    const looks = CUBE_CORNERS.map((direction, i) =>
      rig.draw(look.pipeline, [...direction, 0], column(i, 6), { bindings: look.bindings }));
    await rig.expectDrawn(looks, ['RGBWRG'], 'the corners of a cube');
  }),

  fields('TextureDescriptor', ['layers'], async (rig) => {
    const texture = rig.target(1, 2, { dimension: '2d-array', layers: 3 });
    rig.write(texture, pixels(['R', 'W']));
    rig.write(texture, pixels(['B', 'G']), { layer: 2 });
    rig.drawTo([{ target: texture, layer: 1, clear: BLACK }], [rig.draw(rig.pipeline(), GREEN, rectangle(-1, 0))]);
    const draw = rig.sampling(LAYER_BY_COLUMN, { texture, sampler: NEAREST }, { dimension: '2d-array' });
    await rig.expectDrawn([draw], ['RGB', 'W.G']);
  }),

  fields('TextureDescriptor', ['mips'], async (rig) => {
    const texture = rig.texture(4, 1, { mips: 3 });
    const levels = ['RRRR', 'GG', 'B'];
    levels.forEach((row, mip) => rig.write(texture, pixels([row]), { mip }));
    const draw = rig.sampling(SAMPLE, { texture, sampler: NEAREST });
    for (const row of levels) await rig.expectDrawn([draw], [row], 'the level that minification chooses');
  }),

  fields('TextureDescriptor', ['samples'], async (rig) => {
    const resolve = rig.target(1, 1);
    const topHalf = rig.draw(rig.pipeline({ samples: 4 }), RED, rectangle(-1, 0));
    rig.drawTo([{ target: rig.texture(1, 1, { samples: 4 }), clear: BLACK, resolve }], [topHalf]);
    await rig.expectBytes(resolve, [128, 0, 0, 255]);
  }),

  rule('a-3d-texture-is-filtered-through-its-depth', async (rig) => {
    const texture = rig.texture(1, 1, { dimension: '3d', layers: 2, mips: 2 });
    rig.write(texture, pixels(['R'], ['G']), { layers: 2 });
    rig.write(texture, pixels(['B']), { mip: 1 });
    const atLevel = (level: string) => rig.sampling({
      wgsl: `textureSampleLevel(map, mapSampler, uv.yyx, ${level})`,
      glsl: `textureLod(map, uv.yyx, ${level})`,
    }, { texture, sampler: LINEAR }, { dimension: '3d' });
    await rig.expectBytes(rig.render(3, 1, [atLevel('0.0')]), [255, 0, 0, 255, 128, 128, 0, 255, 0, 255, 0, 255]);
    expectEqual(await rig.letters(rig.render(1, 1, [atLevel('1.0')])), ['B'], 'level 1');
  }),
];
