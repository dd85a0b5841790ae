import physicalGlsl from '../../shaders-glsl/materials/physical.glsl';
import mapsGlsl from '../../shaders-glsl/materials/physical-maps.glsl';
import physicalWgsl from '../../shaders-wgsl/materials/physical.wgsl';
import mapsWgsl from '../../shaders-wgsl/materials/physical-maps.wgsl';
import { mapStep } from '../shading/map-step';
import { MICROFACET } from '../shading/mesh-steps';
import type { Step } from '../shading/program';
import { defineMaterialType } from './material-type';
import { STANDARD } from './standard-material';

const BRDF: Step = { wgsl: physicalWgsl, glsl: physicalGlsl, uses: [MICROFACET] };
const PHYSICAL_MAPS: Step = { wgsl: mapsWgsl, glsl: mapsGlsl, uses: [BRDF] };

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
      step: mapStep('sheenColorMap', PHYSICAL_MAPS, 'applySheenColorMap'),
    },
    sheenRoughnessTexture: {
      slot: 'sheenRoughnessMap',
      data: true,
      step: mapStep('sheenRoughnessMap', PHYSICAL_MAPS, 'applySheenRoughnessMap'),
    },
    specularColorTexture: {
      slot: 'specularColorMap',
      step: mapStep('specularColorMap', PHYSICAL_MAPS, 'applySpecularColorMap'),
    },
    specularTexture: {
      slot: 'specularMap',
      data: true,
      step: mapStep('specularMap', PHYSICAL_MAPS, 'applySpecularMap'),
    },
  },
  surface: [...STANDARD.surface!, { call: 'applyPhysicalFactors', uses: [BRDF] }],
  lit: true,
  brdf: BRDF,
});
