import noEnvironmentGlsl from '../../shaders-glsl/physical/no-environment.glsl';
import refractionGlsl from '../../shaders-glsl/physical/refraction.glsl';
import noEnvironmentWgsl from '../../shaders-wgsl/physical/no-environment.wgsl';
import refractionWgsl from '../../shaders-wgsl/physical/refraction.wgsl';
import { memoize } from '../base/memoize';
import { BACKDROP_INPUT } from '../frame/parts/backdrop';
import { defineShadedType, STANDARD_SHADER, type MaterialVariant } from '../shading/material-shader';
import type { Step } from '../shading/program';
import { READ_TONE_MASK } from '../shading/tone-mask';
import { BASE, BITS, listLayers, TRANSMISSION, type Layer } from './layers';
import { COLOR_NAMES, fill, NUMBER_NAMES } from './options';

const NO_ENVIRONMENT: Step = { wgsl: noEnvironmentWgsl, glsl: noEnvironmentGlsl };
const COMBINE: Step = { call: 'combineBase', uses: [BASE.code] };

/** A material that has more textures than there are slots loses these, from the first on. */
const LEAST_VISIBLE_MAPS = [
  'sheenRoughnessTexture',
  'specularTexture',
  'clearcoatRoughnessTexture',
  'thicknessTexture',
  'diffuseTransmissionColorTexture',
  'occlusionTexture',
  'specularColorTexture',
  'clearcoatNormalTexture',
  'iridescenceThicknessTexture',
  'clearcoatTexture',
  'diffuseTransmissionTexture',
  'anisotropyTexture',
  'sheenColorTexture',
  'iridescenceTexture',
];

function stepsOf(layers: readonly Layer[], point: 'factors' | 'prepare' | 'light' | 'gather'): Step[] {
  return layers.flatMap((layer) => (layer[point] ? { call: layer[point], uses: [layer.code] } : []));
}

/** Declares `evaluateBrdf`, which the loop over lights calls, as a run of these steps. */
function brdfOf(steps: readonly Step[]): Step {
  const body = `beginLight(toLight);${steps.map(({ call }) => `${call}();`).join('')}return reflected;`;
  return {
    uses: steps,
    wgsl: `fn evaluateBrdf(toLight:vec3f)->vec3f{${body}}`,
    glsl: `vec3 evaluateBrdf(vec3 toLight){${body}}`,
  };
}

/** What glass adds: the backdrop, and a lighter shadow. */
function glassSteps(bits: number): Partial<MaterialVariant> {
  const uses = [TRANSMISSION.code, READ_TONE_MASK];
  const constants = { REFRACTS: !!(bits & BITS.thickness), DISPERSES: !!(bits & BITS.dispersion) };
  return {
    finishing: [{ call: 'addBackdrop', wgsl: refractionWgsl, glsl: refractionGlsl, uses, constants }],
    casting: [{ call: 'perforateShadow', uses: [TRANSMISSION.code] }],
    inputs: [BACKDROP_INPUT],
  };
}

const variantOf = memoize((bits: number): MaterialVariant => {
  const [within, over] = listLayers(bits);
  const all = [...within, ...over];
  const reflect = (point: 'light' | 'gather'): Step[] => [...stepsOf(within, point), COMBINE, ...stepsOf(over, point)];
  return {
    maps: Object.assign({}, STANDARD_SHADER.maps, ...all.map(({ maps }) => maps)),
    surface: [...STANDARD_SHADER.surface!, ...stepsOf(all, 'factors')],
    brdf: [...stepsOf(all, 'prepare'), brdfOf(reflect('light'))],
    environment: [...reflect('gather'), { call: 'addReflected' }],
    noEnvironment: NO_ENVIRONMENT,
    readsUvs: !!(bits & BITS.anisotropy),
    readsScale: !!(bits & (BITS.transmission | BITS.diffuseTransmission)),
    ...(bits & BITS.transmission ? glassSteps(bits) : {}),
  };
});

export const PHYSICAL_TYPE = defineShadedType({
  label: 'PhysicalMaterial',
  uniforms: { ...STANDARD_SHADER.uniforms, ...fill(COLOR_NAMES, 'vec3'), ...fill(NUMBER_NAMES, 'float') },
  maps: variantOf(~0).maps,
  leastVisibleMaps: LEAST_VISIBLE_MAPS,
  lit: true,
  variantOf,
});
