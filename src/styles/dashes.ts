import fragmentGlsl from '../../shaders-glsl/styles/dash-fragment.glsl';
import joinGlsl from '../../shaders-glsl/styles/dash-join.glsl';
import glsl from '../../shaders-glsl/styles/dash-vertex.glsl';
import fragmentWgsl from '../../shaders-wgsl/styles/dash-fragment.wgsl';
import joinWgsl from '../../shaders-wgsl/styles/dash-join.wgsl';
import wgsl from '../../shaders-wgsl/styles/dash-vertex.wgsl';
import { memoize } from '../base/memoize';
import { defineReadonly } from '../base/readonly';
import { Stateful } from '../base/stateful';
import type { StyleShader } from '../frame/batching/style-shader';
import { pathDistances } from '../geometry/path-distances';
import type { MeshExtras } from '../gpu/mesh-packing';
import { LINE_SHADER, type DashSettings } from '../materials/styles';
import { checkNumber, invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { EXTEND_JOINS, WIDEN_LINE } from '../shading/mesh-steps';
import type { Step } from '../shading/program';

/** All three are in the mesh's own units. */
export interface DashesOptions {
  /** Of one dash. */
  length: number;
  /** Between two dashes. Default: the same as `length`. */
  gap?: number;
  /** How far along its path the first dash starts. Default 0. */
  offset?: number;
}

const OWNER = 'Dashes';
const OPTIONS: OptionKinds<DashesOptions> = { length: 'number', gap: 'number', offset: 'number' };

const PLACE_DASHES: Step = { call: 'placeDashes', wgsl, glsl };
const EXTEND_DASHES: Step = { call: 'extendDashes', wgsl: joinWgsl, glsl: joinGlsl };
const CUT_GAPS: Step = { call: 'cutGaps', wgsl: fragmentWgsl, glsl: fragmentGlsl };

const DASH_SHADER: StyleShader = {
  extend: /* @__PURE__ */ memoize((extras: MeshExtras) => ({ ...extras, measure: pathDistances })),
  apply: (recipe) => ({
    ...recipe,
    varyings: { ...recipe.varyings, v_dash: 'vec2' },
    vertex: recipe.vertex.flatMap((step) => {
      if (step === WIDEN_LINE) return [PLACE_DASHES, step];
      return step === EXTEND_JOINS ? [step, EXTEND_DASHES] : step;
    }),
    fragment: [...recipe.fragment, CUT_GAPS],
  }),
};

/** Breaks a material's lines into dashes: `material.dashes = new Dashes({ length: 0.2, gap: 0.1 })`. */
export class Dashes extends Stateful implements DashSettings {
  declare readonly length: number;
  declare readonly gap: number;
  declare readonly offset: number;
  /** @internal */
  readonly [LINE_SHADER] = DASH_SHADER;

  constructor(options: DashesOptions) {
    super();
    const { length, gap = length, offset = 0 } = checkOptions(OWNER, options, OPTIONS);
    if (!Math.fround(checkNumber(OWNER, 'length', length, 0))) throw invalid(OWNER, 'length', length, 'more than 0');
    defineReadonly(this, 'length', length);
    defineReadonly(this, 'gap', checkNumber(OWNER, 'gap', gap, 0));
    defineReadonly(this, 'offset', checkNumber(OWNER, 'offset', offset));
  }
}
