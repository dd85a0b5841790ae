/** The optional parts of `PhysicalMaterial`, each with its shader code. */
import anisotropyGlsl from '../../shaders-glsl/physical/anisotropy.glsl';
import baseGlsl from '../../shaders-glsl/physical/base.glsl';
import clearcoatGlsl from '../../shaders-glsl/physical/clearcoat.glsl';
import diffuseTransmissionGlsl from '../../shaders-glsl/physical/diffuse-transmission.glsl';
import iridescenceGlsl from '../../shaders-glsl/physical/iridescence.glsl';
import sheenGlsl from '../../shaders-glsl/physical/sheen.glsl';
import transmissionGlsl from '../../shaders-glsl/physical/transmission.glsl';
import volumeGlsl from '../../shaders-glsl/physical/volume.glsl';
import anisotropyWgsl from '../../shaders-wgsl/physical/anisotropy.wgsl';
import baseWgsl from '../../shaders-wgsl/physical/base.wgsl';
import clearcoatWgsl from '../../shaders-wgsl/physical/clearcoat.wgsl';
import diffuseTransmissionWgsl from '../../shaders-wgsl/physical/diffuse-transmission.wgsl';
import iridescenceWgsl from '../../shaders-wgsl/physical/iridescence.wgsl';
import sheenWgsl from '../../shaders-wgsl/physical/sheen.wgsl';
import transmissionWgsl from '../../shaders-wgsl/physical/transmission.wgsl';
import volumeWgsl from '../../shaders-wgsl/physical/volume.wgsl';
import { THICK_LAYER } from '../frame/batching/draw-context';
import { TRANSMISSION_LAYER } from '../materials/material-state';
import { appliedMap, TANGENTS, type MaterialMap } from '../shading/material-shader';
import { MICROFACET } from '../shading/mesh-steps';
import type { Step } from '../shading/program';
import type { TextureName } from './options';

type Values = Readonly<Record<string, number | readonly number[]>>;

/** The names are those of functions in `code`, which run at these points of the shader. */
export interface Layer {
  readonly code: Step;
  readonly maps: Partial<Record<TextureName, MaterialMap>>;
  /** Reads its factors, before any map. */
  readonly factors: string;
  /** Works out what is the same for all light, after every map. */
  readonly prepare?: string;
  /** These alter what is reflected of one light, and of the environment. */
  readonly light?: string;
  readonly gather?: string;
}

const BASE_CODE: Step = { wgsl: baseWgsl, glsl: baseGlsl, uses: [MICROFACET] };
const VOLUME_CODE: Step = { wgsl: volumeWgsl, glsl: volumeGlsl, uses: [BASE_CODE] };

/** Takes each map as its kind, and the function that applies it. */
function defineLayer(
  code: Step,
  maps: Partial<Record<TextureName, [MaterialMap['kind'], string]>>,
  calls: Omit<Layer, 'code' | 'maps'>,
): Layer {
  const applied = Object.entries(maps).map(([name, [kind, apply]]) => {
    return [name, appliedMap(name.replace('Texture', 'Map'), kind, code, apply)];
  });
  return { code, maps: Object.fromEntries(applied), ...calls };
}

export const BASE = defineLayer(
  BASE_CODE,
  {
    specularTexture: ['alpha', 'applySpecularMap'],
    specularColorTexture: ['color', 'applySpecularColorMap'],
    glossinessTexture: ['alpha', 'applyGlossinessMap'],
  },
  { factors: 'applyPhysicalFactors', prepare: 'prepareBase', light: 'lightBase', gather: 'gatherBase' },
);

const VOLUME = defineLayer(
  VOLUME_CODE,
  { thicknessTexture: ['data', 'applyThicknessMap'] },
  { factors: 'applyVolumeFactors', light: 'mirrorFresnelAngle' },
);

const ANISOTROPY = defineLayer(
  { wgsl: anisotropyWgsl, glsl: anisotropyGlsl, uses: [BASE_CODE, TANGENTS] },
  { anisotropyTexture: ['data', 'applyAnisotropyMap'] },
  {
    factors: 'applyAnisotropyFactors',
    prepare: 'prepareAnisotropy',
    light: 'lightAnisotropy',
    gather: 'gatherAnisotropy',
  },
);

const IRIDESCENCE = defineLayer(
  { wgsl: iridescenceWgsl, glsl: iridescenceGlsl, uses: [BASE_CODE] },
  {
    iridescenceTexture: ['data', 'applyIridescenceMap'],
    iridescenceThicknessTexture: ['data', 'applyIridescenceThicknessMap'],
  },
  { factors: 'applyIridescenceFactors', prepare: 'prepareIridescence', light: 'applyFilm', gather: 'applyFilm' },
);

const DIFFUSE_TRANSMISSION = defineLayer(
  { wgsl: diffuseTransmissionWgsl, glsl: diffuseTransmissionGlsl, uses: [VOLUME_CODE] },
  {
    diffuseTransmissionTexture: ['alpha', 'applyDiffuseTransmissionMap'],
    diffuseTransmissionColorTexture: ['color', 'applyDiffuseTransmissionColorMap'],
  },
  {
    factors: 'applyDiffuseTransmissionFactors',
    prepare: 'prepareDiffuseTransmission',
    light: 'lightDiffuseTransmission',
    gather: 'gatherDiffuseTransmission',
  },
);

export const TRANSMISSION = defineLayer(
  { wgsl: transmissionWgsl, glsl: transmissionGlsl, uses: [VOLUME_CODE] },
  { transmissionTexture: ['data', 'applyTransmissionMap'] },
  {
    factors: 'applyTransmissionFactors',
    prepare: 'prepareTransmission',
    light: 'lightTransmission',
    gather: 'gatherTransmission',
  },
);

const SHEEN = defineLayer(
  { wgsl: sheenWgsl, glsl: sheenGlsl, uses: [BASE_CODE] },
  { sheenColorTexture: ['color', 'applySheenColorMap'], sheenRoughnessTexture: ['alpha', 'applySheenRoughnessMap'] },
  { factors: 'applySheenFactors', prepare: 'prepareSheen', light: 'lightSheen', gather: 'gatherSheen' },
);

const CLEARCOAT = defineLayer(
  { wgsl: clearcoatWgsl, glsl: clearcoatGlsl, uses: [BASE_CODE, TANGENTS] },
  {
    clearcoatTexture: ['data', 'applyClearcoatMap'],
    clearcoatRoughnessTexture: ['data', 'applyClearcoatRoughnessMap'],
    clearcoatNormalTexture: ['data', 'applyClearcoatNormalMap'],
  },
  { factors: 'applyClearcoatFactors', prepare: 'prepareClearcoat', light: 'lightClearcoat', gather: 'gatherClearcoat' },
);

/** The bit in a material's state for each value that turns a layer on. */
export const BITS = {
  transmission: TRANSMISSION_LAYER,
  diffuseTransmission: 2,
  anisotropy: 4,
  iridescence: 8,
  sheenColor: 16,
  clearcoat: 32,
  dispersion: 64,
  thickness: THICK_LAYER,
};

export function layersOf(values: Values): number {
  const isOn = (name: string): boolean => [values[name]].flat().some((value) => value > 0);
  const layers = Object.entries(BITS).reduce((sum, [name, bit]) => sum + (isOn(name) ? bit : 0), 0);
  return isOn('transmission') && isOn('thickness') ? layers : layers & ~(BITS.dispersion | BITS.thickness);
}

/** In the order in which they run: the layers that alter the parts of the base, and those that lie over its sum. */
export function listLayers(bits: number): [within: Layer[], over: Layer[]] {
  const when = (bit: number, layer: Layer): Layer[] => (bits & bit ? [layer] : []);
  const within = [
    BASE,
    ...when(BITS.transmission | BITS.diffuseTransmission, VOLUME),
    ...when(BITS.anisotropy, ANISOTROPY),
    ...when(BITS.iridescence, IRIDESCENCE),
    ...when(BITS.diffuseTransmission, DIFFUSE_TRANSMISSION),
    ...when(BITS.transmission, TRANSMISSION),
  ];
  return [within, [...when(BITS.sheenColor, SHEEN), ...when(BITS.clearcoat, CLEARCOAT)]];
}
