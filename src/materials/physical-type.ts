import brdfGlsl from '../../shaders-glsl/physical-brdf.glsl';
import environmentGlsl from '../../shaders-glsl/physical-environment.glsl';
import sheenColorGlsl from '../../shaders-glsl/physical-sheen-color-map.glsl';
import sheenRoughnessGlsl from '../../shaders-glsl/physical-sheen-roughness-map.glsl';
import specularColorGlsl from '../../shaders-glsl/physical-specular-color-map.glsl';
import specularGlsl from '../../shaders-glsl/physical-specular-map.glsl';
import surfaceGlsl from '../../shaders-glsl/physical-surface.glsl';
import brdfWgsl from '../../shaders-wgsl/physical-brdf.wgsl';
import environmentWgsl from '../../shaders-wgsl/physical-environment.wgsl';
import sheenColorWgsl from '../../shaders-wgsl/physical-sheen-color-map.wgsl';
import sheenRoughnessWgsl from '../../shaders-wgsl/physical-sheen-roughness-map.wgsl';
import specularColorWgsl from '../../shaders-wgsl/physical-specular-color-map.wgsl';
import specularWgsl from '../../shaders-wgsl/physical-specular-map.wgsl';
import surfaceWgsl from '../../shaders-wgsl/physical-surface.wgsl';
import type { Step } from '../shading/program';
import { defineMaterialType } from './material-type';
import { STANDARD } from './standard-material';

const BRDF: Step = { wgsl: brdfWgsl, glsl: brdfGlsl };
const AMBIENT_SHEEN: Step = { call: 'applyAmbientSheen' };
const ENVIRONMENT: Step = { call: 'applyPhysicalEnvironment', wgsl: environmentWgsl, glsl: environmentGlsl };

function relight(step: Step): Step | Step[] {
  if (step.core === 'reflected') return BRDF;
  if (step.call === 'applyDirectLight') return [step, AMBIENT_SHEEN];
  return step.call === 'applyEnvironment' ? [{ ...step, call: undefined }, ENVIRONMENT] : step;
}

export const PHYSICAL = defineMaterialType({
  name: 'PhysicalMaterial',
  uniforms: {
    ...STANDARD.uniforms,
    ior: 'float',
    sheenColor: 'vec3',
    sheenRoughness: 'float',
    specularColor: 'vec3',
    specular: 'float',
  },
  textures: {
    ...STANDARD.textures,
    sheenColorTexture: {
      slot: 'sheenColorMap',
      step: { call: 'applySheenColorMap', wgsl: sheenColorWgsl, glsl: sheenColorGlsl },
    },
    sheenRoughnessTexture: {
      slot: 'sheenRoughnessMap',
      data: true,
      step: { call: 'applySheenRoughnessMap', wgsl: sheenRoughnessWgsl, glsl: sheenRoughnessGlsl },
    },
    specularColorTexture: {
      slot: 'specularColorMap',
      step: { call: 'applySpecularColorMap', wgsl: specularColorWgsl, glsl: specularColorGlsl },
    },
    specularTexture: {
      slot: 'specularMap',
      data: true,
      step: { call: 'applySpecularMap', wgsl: specularWgsl, glsl: specularGlsl },
    },
  },
  surface: [...STANDARD.surface!, { call: 'applyPhysicalFactors', wgsl: surfaceWgsl, glsl: surfaceGlsl }],
  lit: true,
  relight,
});
