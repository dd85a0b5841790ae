import glsl from '../../../shaders-glsl/mesh/depth.glsl';
import fragmentGlsl from '../../../shaders-glsl/mesh/fragment-depth.glsl';
import wgsl from '../../../shaders-wgsl/mesh/depth.wgsl';
import fragmentWgsl from '../../../shaders-wgsl/mesh/fragment-depth.wgsl';
import type { DepthState } from '../../backend/pipeline';
import type { DepthFormat, TextureFormat } from '../../backend/resources';
import type { PipelineRecipe } from '../../gpu/pipeline-cache';
import type { Slot, Step } from '../../shading/program';
import { WRITE_TONE_MASK } from '../../shading/tone-mask';
import type { DepthMode } from '../depth';
import { FIXED_TIER_SCALE } from '../view-target';

/** What the pipelines of one pass have in common. Like any description, it is a constant or is `memoize`d. */
export interface PassSetup {
  /**
   * A `'shadow'` pass draws only casters, and writes only depth. A `'geometry'` pass draws what is solid, and a
   * `'silhouette'` pass draws every mesh. Those two shade nothing, and their `finishing` steps write `color`.
   */
  readonly kind: 'shadow' | 'geometry' | 'silhouette' | 'color';
  readonly colorFormat?: TextureFormat;
  readonly hasToneMask?: boolean;
  readonly samples: 1 | 4;
  readonly depthFormat: DepthFormat;
  readonly depthMode: DepthMode;
  /** Whether the view is a mirror image, which turns every triangle over. */
  readonly isMirrored: boolean;
  /** Group 0, which starts with `VIEW_SLOT`. */
  readonly slots: readonly Slot[];
  /** Steps that turn the surface into `color`, for materials that are lit. */
  readonly lighting: readonly Step[];
  /** Where the scene has one: the step that declares how it is read, and the one that adds it to a standard BRDF. */
  readonly environment?: { readonly declarations: Step; readonly standard: Step };
  /** Steps that alter `color` for every material, while its alpha is still straight. */
  readonly finishing: readonly Step[];
}

/** How a draw uses the depth buffer, whichever way depth runs. */
export interface DepthUse {
  readonly test: boolean;
  readonly write: boolean;
  /** Towards the eye, in about a pixel's worth of depth. The program must have the `view` uniforms. */
  readonly bias?: number;
}

const BIAS_DEPTH: Step = { call: 'biasDepth', wgsl, glsl };
const WRITE_DEPTH: Step = { call: 'writeDepth', wgsl: fragmentWgsl, glsl: fragmentGlsl };

/** Fits a recipe to a pass: its attachments, and the way that it stores depth. */
export function forPass(setup: PassSetup, recipe: PipelineRecipe, { test, write, bias = 0 }: DepthUse): PipelineRecipe {
  const { colorFormat, hasToneMask, samples, depthFormat, depthMode } = setup;
  const isForward = depthMode === 'forward';
  const nearerOrEqual = isForward ? 'less-equal' : 'greater-equal';
  const depth: DepthState = {
    format: depthFormat,
    compare: test ? nearerOrEqual : 'always',
    write,
    slopeBias: isForward ? -bias || undefined : bias || undefined,
  };
  const fitted: PipelineRecipe = {
    ...recipe,
    colorFormat,
    samples,
    depth,
    frontFace: (recipe.frontFace === 'cw') === setup.isMirrored ? 'ccw' : 'cw',
    constants: {
      ...recipe.constants,
      DEPTH_BIAS: bias,
      DISPLAY_SCALE: colorFormat === 'rgba16float' ? 1 : FIXED_TIER_SCALE,
      BLENDS_OVER: recipe.blend === 'over',
    },
    vertex: bias ? [...recipe.vertex, BIAS_DEPTH] : recipe.vertex,
    fragment: hasToneMask ? [...recipe.fragment, WRITE_TONE_MASK] : recipe.fragment,
  };
  if (depthMode !== 'fragment' || !(test || write)) return fitted;
  return {
    ...fitted,
    varyings: { ...recipe.varyings, v_clipZ: 'float' },
    outputs: { ...recipe.outputs, v_clipZ: 'clip.z' },
    fragment: [WRITE_DEPTH, ...fitted.fragment],
    writesDepth: true,
  };
}
