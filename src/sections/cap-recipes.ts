/**
 * A cap takes two more draws of its mesh. The first counts in the stencil the back faces, less the front faces, that
 * each ray meets past the cut. That is above 0 where the cut lies inside the mesh. The second shades the cut there, and
 * resets the stencil everywhere.
 */
import capGlsl from '../../shaders-glsl/sections/cap.glsl';
import surfaceGlsl from '../../shaders-glsl/sections/cap-surface.glsl';
import countGlsl from '../../shaders-glsl/sections/count.glsl';
import flatGlsl from '../../shaders-glsl/sections/flat-depth.glsl';
import capWgsl from '../../shaders-wgsl/sections/cap.wgsl';
import surfaceWgsl from '../../shaders-wgsl/sections/cap-surface.wgsl';
import countWgsl from '../../shaders-wgsl/sections/count.wgsl';
import flatWgsl from '../../shaders-wgsl/sections/flat-depth.wgsl';
import type { StencilFace, StencilState } from '../backend/pipeline';
import { memoize } from '../base/memoize';
import type { CappedRecipes } from '../frame/batching/capper';
import { plainShading, SHADOW_SLOPE_BIAS, type MeshRecipe } from '../frame/batching/mesh-recipe';
import { forPass, type PassSetup } from '../frame/batching/pass-setup';
import type { PipelineRecipe } from '../gpu/pipeline-cache';
import { PLANES } from '../gpu/section-copy';
import { BEGIN_SURFACE } from '../shading/mesh-steps';
import type { Step } from '../shading/program';

const FLATTEN_DEPTH: Step = { call: 'flattenDepth', wgsl: flatWgsl, glsl: flatGlsl };
const KEEP_FACES: Step = { call: 'keepFacesBeyondCut', wgsl: countWgsl, glsl: countGlsl, uses: [PLANES] };
const PLACE_CAP: Step = { call: 'placeCap', wgsl: capWgsl, glsl: capGlsl, uses: [PLANES] };
const PAINT_CAP: Step = { call: 'paintCap', wgsl: surfaceWgsl, glsl: surfaceGlsl };

const COUNTING: StencilState = {
  front: { compare: 'always', pass: 'decrement-wrap' },
  back: { compare: 'always', pass: 'increment-wrap' },
};
const WHERE_INSIDE: StencilFace = { compare: 'less', fail: 'replace', depthFail: 'replace', pass: 'replace' };

export const capRecipes = memoize((setup: PassSetup, mesh: MeshRecipe): CappedRecipes => {
  const program: PipelineRecipe = { ...mesh.program, label: 'ClipCap', cull: 'none' };
  return { surface: behindCap(mesh), caps: [counting(setup, program), filling(setup, program, mesh.isLit)] };
});

function behindCap(mesh: MeshRecipe): PipelineRecipe {
  if (mesh.samples === 1 || mesh.movesDepth) return mesh;
  return { ...mesh, fragment: [...mesh.fragment, FLATTEN_DEPTH], writesDepth: true };
}

function counting(setup: PassSetup, program: PipelineRecipe): PipelineRecipe {
  const fitted = forPass(setup, { ...program, fragment: [KEEP_FACES] }, { test: false, write: false });
  return { ...fitted, colorMask: 'none', depth: { ...fitted.depth!, stencil: COUNTING } };
}

function filling(setup: PassSetup, program: PipelineRecipe, isLit: boolean): PipelineRecipe {
  const isShadow = setup.kind === 'shadow';
  const [varyings, outputs] = [{ ...program.varyings }, { ...program.outputs }];
  delete varyings.v_position;
  delete outputs.v_position;
  // A face behind the cap may have been tested anywhere in the pixel, so the cap takes its nearest depth there.
  const slopeBias = isShadow ? SHADOW_SLOPE_BIAS : setup.samples > 1 ? -0.75 : 0;
  const constants = { ...program.constants, HAS_NORMALS: false, CAP_SLOPE_BIAS: slopeBias };
  const fragment = isShadow ? [PLACE_CAP] : [PLACE_CAP, BEGIN_SURFACE, PAINT_CAP, ...plainShading(setup, isLit)];
  const fitted = forPass(setup, { ...program, varyings, outputs, constants, fragment }, { test: true, write: true });
  const compare = setup.depthMode === 'forward' ? 'less' : 'greater';
  const stencil = { front: WHERE_INSIDE, back: WHERE_INSIDE };
  return { ...fitted, writesDepth: true, depth: { ...fitted.depth!, compare, stencil } };
}
