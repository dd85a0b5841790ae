/** Adds a user's code to the shader of a type of material. */
import displaceGlsl from '../../shaders-glsl/custom/displace.glsl';
import fragmentGlsl from '../../shaders-glsl/custom/fragment.glsl';
import projectGlsl from '../../shaders-glsl/custom/project.glsl';
import shadeGlsl from '../../shaders-glsl/custom/shade.glsl';
import surfaceGlsl from '../../shaders-glsl/custom/surface.glsl';
import displaceWgsl from '../../shaders-wgsl/custom/displace.wgsl';
import fragmentWgsl from '../../shaders-wgsl/custom/fragment.wgsl';
import projectWgsl from '../../shaders-wgsl/custom/project.wgsl';
import shadeWgsl from '../../shaders-wgsl/custom/shade.wgsl';
import surfaceWgsl from '../../shaders-wgsl/custom/surface.wgsl';
import { memoize } from '../base/memoize';
import type { MaterialType } from '../materials/material-type';
import { defineShadedType, shaderOf, type MaterialMap, type MaterialVariant } from '../shading/material-shader';
import type { Stage, Step } from '../shading/program';
import { STORE_VARYINGS } from './link-records';
import { providedSteps, withSceneInputs } from './material-functions';
import { ProgramLease } from './program-lease';
import type { UserCode } from './user-code';
import { userInputs } from './user-inputs';

const FRAGMENT: Step = { wgsl: fragmentWgsl, glsl: fragmentGlsl };
const DISPLACE: Step = { call: 'runDisplace', wgsl: displaceWgsl, glsl: displaceGlsl };
const PROJECT: Step = { call: 'runProject', wgsl: projectWgsl, glsl: projectGlsl };
const SURFACE: Step = { call: 'runSurface', wgsl: surfaceWgsl, glsl: surfaceGlsl, uses: [FRAGMENT] };
const SHADE: Step = { wgsl: shadeWgsl, glsl: shadeGlsl, uses: [FRAGMENT] };

export function movesVertices(code: UserCode): boolean {
  return code.has('displace') || code.has('project');
}

/** `lit` overrides the base's own choice. */
export const extendType = memoize((code: UserCode, base: MaterialType, lit?: boolean): ProgramLease<MaterialType> => {
  const shader = shaderOf(base);
  const maps = Object.fromEntries(
    code.slots.map((binding): [string, MaterialMap] => [binding.name, { slot: binding.name, kind: 'color', binding }]),
  );
  const extend = <Variant extends MaterialVariant>(variant: Variant): Variant => ({
    ...variant,
    maps: { ...variant.maps, ...maps },
    inputs: withSceneInputs(code, variant.inputs),
    shadeLight: code.has('shade') ? SHADE : variant.shadeLight,
  });
  const declare = (stage: Stage): Step[] => [...providedSteps(code, stage), ...code.steps(stage)];
  const run = (hook: string, step: Step): Step[] => (code.has(hook) ? [step] : []);
  const hasVertexCode = movesVertices(code);
  const hasFragmentCode = code.has('surface') || code.has('shade');
  const { variantOf } = shader;

  const extended = extend({
    ...shader,
    label: code.name,
    uniforms: { ...shader.uniforms, ...code.fields },
    variantOf: variantOf && memoize((layers: number) => extend(variantOf(layers))),
    displace: hasVertexCode ? [...declare('vertex'), ...run('displace', DISPLACE)] : shader.displace,
    project: hasVertexCode ? [...run('project', PROJECT), { call: STORE_VARYINGS }] : undefined,
    afterMaps: hasFragmentCode ? [...declare('fragment'), ...run('surface', SURFACE)] : undefined,
    readsAllVaryings: hasFragmentCode || shader.readsAllVaryings,
    discards: code.discards || shader.discards,
    lit: lit ?? (code.has('shade') || shader.lit),
    userInputs: userInputs(code),
  });
  const transmits = code.calls('sceneColor');
  return new ProgramLease((owner) => ({ ...defineShadedType({ ...extended, owner }), transmits }));
});
