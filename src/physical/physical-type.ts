import brdfGlsl from '../../shaders-glsl/physical/brdf.glsl';
import mapsGlsl from '../../shaders-glsl/physical/maps.glsl';
import brdfWgsl from '../../shaders-wgsl/physical/brdf.wgsl';
import mapsWgsl from '../../shaders-wgsl/physical/maps.wgsl';
import { appliedMap, defineShadedType, STANDARD_SHADER } from '../shading/material-shader';
import { MICROFACET } from '../shading/mesh-steps';
import type { Step } from '../shading/program';

const BRDF: Step = { wgsl: brdfWgsl, glsl: brdfGlsl, uses: [MICROFACET] };
const MAPS: Step = { wgsl: mapsWgsl, glsl: mapsGlsl, uses: [BRDF] };

export const PHYSICAL_TYPE = defineShadedType({
  label: 'PhysicalMaterial',
  uniforms: {
    ...STANDARD_SHADER.uniforms,
    ior: 'float',
    sheenColor: 'vec3',
    sheenRoughness: 'float',
    specularColor: 'vec3',
    specular: 'float',
  },
  maps: {
    ...STANDARD_SHADER.maps,
    sheenColorTexture: appliedMap('sheenColorMap', 'color', MAPS, 'applySheenColorMap'),
    sheenRoughnessTexture: appliedMap('sheenRoughnessMap', 'data', MAPS, 'applySheenRoughnessMap'),
    specularColorTexture: appliedMap('specularColorMap', 'color', MAPS, 'applySpecularColorMap'),
    specularTexture: appliedMap('specularMap', 'data', MAPS, 'applySpecularMap'),
  },
  surface: [...STANDARD_SHADER.surface!, { call: 'applyPhysicalFactors', uses: [BRDF] }],
  brdf: BRDF,
  lit: true,
});
