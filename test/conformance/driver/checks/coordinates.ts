import { rule } from '../check';
import { column, rectangle, RED, WHITE } from '../pictures';
import { NEAREST } from '../rig';
import { SAMPLE } from '../shaders';

export const coordinates = [
  rule('top-of-clip-space-is-row-0', (rig) =>
    rig.expectDrawn([rig.draw(rig.pipeline(), RED, rectangle(-1, 0, 0, 1))], ['R.', '..'])),

  rule('fragment-coordinates-and-derivatives-run-down', async (rig) => {
    const color = {
      wgsl: 'vec4(pixel.xy / 2.5, dpdy(uv.y) * 2, 1)',
      glsl: 'vec4(pixel.xy / 2.5, dFdy(uv.y) * 2.0, 1)',
    };
    const target = rig.render(1, 2, [rig.draw(rig.pipeline({ colors: [color] }))]);
    await rig.expectBytes(target, [51, 51, 255, 255, 51, 153, 255, 255]);
  }),

  rule('depth-is-clipped-from-0-to-1', async (rig) => {
    const pipeline = rig.pipeline({ colors: ['vec4(pixel.z, 1.0, 0.0, 1.0)'] });
    const draws = [-0.1, 0.2, 0.8, 1.1].map((z, i) => rig.draw(pipeline, WHITE, column(i, 4, z)));
    await rig.expectBytes(rig.render(4, 1, draws), [0, 0, 0, 255, 51, 255, 0, 255, 204, 255, 0, 255, 0, 0, 0, 255]);
  }),

  rule('uv-0-is-the-top-left-whether-written-or-drawn', async (rig) => {
    const written = rig.picture(['RG', 'BW']);
    const drawn = rig.render(2, 2, [rig.sampling(SAMPLE, { texture: written, sampler: NEAREST })]);
    await rig.expectDrawn([rig.sampling(SAMPLE, { texture: drawn, sampler: NEAREST })], ['RG', 'BW']);
  }),
];
