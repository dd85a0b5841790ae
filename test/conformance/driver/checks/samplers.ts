import type { Draw, Sampler } from 'diptych/backend';
import { fields } from '../check';
import { pixels } from '../pictures';
import { LINEAR, NEAREST } from '../rig';
import { SAMPLE, sampleAt, sampleLevel } from '../shaders';

export const samplers = [
  fields('Sampler', ['magFilter'], async (rig) => {
    const texture = rig.picture(['RG']);
    const smooth = rig.sampling(SAMPLE, { texture, sampler: { ...NEAREST, magFilter: 'linear' } });
    const ramp = [255, 0, 0, 255, 191, 64, 0, 255, 64, 191, 0, 255, 0, 255, 0, 255];
    await rig.expectBytes(rig.render(4, 1, [smooth]), ramp, 'linear');
    const blocky = rig.sampling(SAMPLE, { texture, sampler: { ...LINEAR, magFilter: 'nearest' } });
    await rig.expectDrawn([blocky], ['RRGG'], 'nearest');
  }),

  fields('Sampler', ['minFilter'], async (rig) => {
    const texture = rig.picture(['RRGG']);
    // This is three quarters of the way from the centre of the second texel to that of the third.
    const color = sampleAt('uv + 0.0625');
    const smooth = rig.sampling(color, { texture, sampler: { ...NEAREST, minFilter: 'linear' } });
    await rig.expectBytes(rig.render(1, 1, [smooth]), [64, 191, 0, 255], 'linear');
    const blocky = rig.sampling(color, { texture, sampler: { ...LINEAR, minFilter: 'nearest' } });
    await rig.expectDrawn([blocky], ['G'], 'nearest');
  }),

  fields('Sampler', ['mipFilter'], async (rig) => {
    const texture = rig.write(rig.picture(['RR'], { mips: 2 }), pixels(['G']), { mip: 1 });
    const blended = rig.sampling(sampleLevel(0.5), { texture, sampler: { ...NEAREST, mipFilter: 'linear' } });
    await rig.expectBytes(rig.render(1, 1, [blended]), [128, 128, 0, 255], 'linear');
    const chosen = rig.sampling(sampleLevel(0.6), { texture, sampler: { ...LINEAR, mipFilter: 'nearest' } });
    await rig.expectDrawn([chosen], ['G'], 'nearest');
  }),

  fields('Sampler', ['wrapU', 'wrapV'], async (rig) => {
    const texture = rig.picture(['RG', 'BW']);
    const twice = (wraps: Partial<Sampler>): Draw[] => [
      rig.sampling(sampleAt('uv * 2.0'), { texture, sampler: { ...NEAREST, ...wraps } }),
    ];
    await rig.expectDrawn(twice({ wrapU: 'repeat' }), ['RGRG', 'BWBW', 'BWBW', 'BWBW'], 'repeat, clamp');
    await rig.expectDrawn(twice({ wrapV: 'mirror' }), ['RGGG', 'BWWW', 'BWWW', 'RGGG'], 'clamp, mirror');
    const both = twice({ wrapU: 'mirror', wrapV: 'repeat' });
    await rig.expectDrawn(both, ['RGGR', 'BWWB', 'RGGR', 'BWWB'], 'mirror, repeat');
  }),

  fields('Sampler', ['wrapW'], async (rig) => {
    const texture = rig.write(rig.texture(1, 1, { dimension: '3d', layers: 2 }), pixels(['R'], ['G']), { layers: 2 });
    for (const [wrapW, row] of [[undefined, 'RGGG'], ['repeat', 'RGRG'], ['mirror', 'RGGR']] as const) {
      const binding = { texture, sampler: { ...NEAREST, wrapW } };
      const draw = rig.sampling(sampleAt('vec3(0.5, 0.5, uv.x * 2.0)'), binding, { dimension: '3d' });
      await rig.expectDrawn([draw], [row], wrapW ?? 'the default');
    }
  }),

  fields('Sampler', ['anisotropy'], async (rig) => {
    const texture = rig.texture(16, 16, { mips: 5 });
    [...'GGRRR'].forEach((letter, mip) => {
      const side = 16 >> mip;
      rig.write(texture, pixels(Array.from({ length: side }, () => letter.repeat(side))), { mip });
    });
    // A pixel covers 8 texels across and 1 down. Without anisotropy that is level 3, and with enough it is level 0.
    const expectAll = (anisotropy: number, color: number[]): Promise<void> => {
      const target = rig.render(2, 16, [rig.sampling(SAMPLE, { texture, sampler: { ...LINEAR, anisotropy } })]);
      return rig.expectBytes(target, Array.from({ length: 32 }, () => color).flat(), `anisotropy ${anisotropy}`);
    };
    await expectAll(1, [255, 0, 0, 255]);
    if (rig.backend.limits.maxAnisotropy >= 8) await expectAll(16, [0, 255, 0, 255]);
  }),
];
