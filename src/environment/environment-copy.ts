import samplesGlsl from '../../shaders-glsl/environment/ggx-samples.glsl';
import mapsGlsl from '../../shaders-glsl/environment/maps.glsl';
import prefilterGlsl from '../../shaders-glsl/environment/prefilter.glsl';
import samplesWgsl from '../../shaders-wgsl/environment/ggx-samples.wgsl';
import mapsWgsl from '../../shaders-wgsl/environment/maps.wgsl';
import prefilterWgsl from '../../shaders-wgsl/environment/prefilter.wgsl';
import type { Asset } from '../assets/asset';
import type { Sampler } from '../backend/resources';
import { memoize } from '../base/memoize';
import type { ColorTier } from '../frame/view-target';
import { FullscreenDraw, type FullscreenShader } from '../gpu/fullscreen-draw';
import type { DeviceTexture, Gpu } from '../gpu/gpu';
import { SMOOTH } from '../gpu/smooth-sampler';
import { textureSlot, type Step } from '../shading/program';
import { defineStruct } from '../shading/struct';
import type { Panorama } from './panorama';
import { reflectanceTable } from './reflectance';

export const PANORAMA = Symbol('panorama');

export const PANORAMA_SAMPLER: Sampler = { ...SMOOTH, wrapU: 'repeat' };

const CUBE_SIZE = 256;
/** For each level of the cube, which has a quarter of the texels of the one before. The last must find a small sun. */
const SAMPLE_COUNTS = [1, 16, 64, 256, 1024, 4096];

/** For each face of a cube: the direction of its top left corner, and the steps across it and down it. */
const FACES = [
  [[1, 1, 1], [0, 0, -2], [0, -2, 0]],
  [[-1, 1, -1], [0, 0, 2], [0, -2, 0]],
  [[-1, 1, -1], [2, 0, 0], [0, 0, 2]],
  [[-1, -1, 1], [2, 0, 0], [0, 0, -2]],
  [[-1, 1, 1], [2, 0, 0], [0, -2, 0]],
  [[1, 1, -1], [-2, 0, 0], [0, -2, 0]],
];

/** Declares how shaders read the maps. */
export const READ_MAPS: Step = {
  wgsl: mapsWgsl,
  glsl: mapsGlsl,
  constants: { LAST_RADIANCE_LEVEL: SAMPLE_COUNTS.length - 1 },
};
const GGX_SAMPLES: Step = { wgsl: samplesWgsl, glsl: samplesGlsl };

const PREFILTER = defineStruct('Prefilter', {
  corner: 'vec3',
  across: 'vec3',
  down: 'vec3',
  alpha2: 'float',
  count: 'float',
  texel: 'float',
  texelsPerRadian: 'float',
});

/** Without floats to draw to, the shader packs each texel's range into its alpha. */
const prefilterShader = memoize((floats: boolean): FullscreenShader<keyof typeof PREFILTER.fields> => ({
  label: 'Prefilter',
  settings: PREFILTER,
  textures: [textureSlot('panorama')],
  constants: { PACKS: !floats },
  steps: [READ_MAPS, GGX_SAMPLES, { call: 'prefilter', wgsl: prefilterWgsl, glsl: prefilterGlsl }],
}));

/** This curve keeps each level's lobe a few texels wide. At roughness 1 the lobe is a cosine. */
const roughnessOf = (level: number): number => (level / (SAMPLE_COUNTS.length - 1)) ** 1.5;

/** The environment's copy on a device. */
export function copyEnvironment(
  gpu: Gpu,
  environment: Asset & { readonly [PANORAMA]: Panorama },
  tier: ColorTier,
): EnvironmentCopy {
  const floats = tier === 'float' && gpu.limits.floatSamples > 0;
  const copy = gpu.copies.get(environment, EnvironmentCopy, floats);
  if (!copy.panorama) copy.bake(environment, environment[PANORAMA], floats);
  return copy;
}

/** An environment's maps. The textures are set by `bake`. */
export class EnvironmentCopy {
  panorama!: DeviceTexture;
  /** A cube with a level for each roughness. */
  radiance!: DeviceTexture;
  /** The irradiance map above the reflectance table. They share a texture to leave its slot to materials. */
  tables!: DeviceTexture;
  /** What stored light is multiplied by. */
  scale = 1;
  readonly #gpu: Gpu;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  bake(asset: Asset, { levels, irradiance, scale }: Panorama, floats: boolean): void {
    this.scale = scale;
    this.#upload(asset, levels.filter(({ width }) => width <= this.#gpu.limits.maxTextureSize));
    this.#prefilter(asset, floats);
    this.#uploadTables(asset, irradiance);
  }

  release(): void {
    for (const texture of [this.panorama, this.radiance, this.tables]) this.#gpu.release(texture?.handle);
  }

  #upload(asset: Asset, levels: Panorama['levels']): void {
    const gpu = this.#gpu;
    const [{ width, height }] = levels;
    // Every device can filter half floats, even one that can't draw to them.
    const size = { width, height, mips: levels.length };
    this.panorama = gpu.createTexture({ label: 'Panorama', format: 'rgba16float', ...size }, asset);
    for (const [mip, level] of levels.entries()) {
      gpu.writeTexture(this.panorama, level, { width: level.width, height: level.height, mip });
    }
  }

  #prefilter(asset: Asset, floats: boolean): void {
    this.radiance = this.#gpu.createTexture({
      label: 'Radiance',
      format: floats ? 'rgba16float' : 'rgba8unorm-srgb',
      dimension: 'cube',
      width: CUBE_SIZE,
      height: CUBE_SIZE,
      mips: SAMPLE_COUNTS.length,
      drawable: true,
    }, asset);
    for (const [level, count] of SAMPLE_COUNTS.entries()) {
      for (const [face, [corner, across, down]] of FACES.entries()) {
        const draw = new FullscreenDraw(this.#gpu, prefilterShader(floats));
        const { settings } = draw;
        settings.set('corner', corner);
        settings.set('across', across);
        settings.set('down', down);
        settings.set('alpha2', Math.max(roughnessOf(level) ** 4, 1e-12));
        settings.set('count', count);
        // Blurring by a whole texel of the last level would take 1% off the light of a sun.
        settings.set('texel', Math.PI / 2 / Math.max(CUBE_SIZE >> level, 16));
        settings.set('texelsPerRadian', this.panorama.height / Math.PI);
        draw.bind(0, this.panorama, PANORAMA_SAMPLER);
        draw.queue(this.radiance, level, face);
        draw.release();
      }
    }
  }

  #uploadTables(asset: Asset, irradiance: Panorama['irradiance']): void {
    const gpu = this.#gpu;
    const reflectance = reflectanceTable();
    const { width, height } = irradiance;
    const size = { width, height: height + reflectance.height };
    this.tables = gpu.createTexture({ label: 'Environment tables', format: 'rgba16float', ...size }, asset);
    gpu.writeTexture(this.tables, irradiance, { width, height });
    gpu.writeTexture(this.tables, reflectance, { y: height, width: reflectance.width, height: reflectance.height });
  }
}
