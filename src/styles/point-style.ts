import glsl from '../../shaders-glsl/styles/point-vertex.glsl';
import roundGlsl from '../../shaders-glsl/styles/round-fragment.glsl';
import wgsl from '../../shaders-wgsl/styles/point-vertex.wgsl';
import roundWgsl from '../../shaders-wgsl/styles/round-fragment.wgsl';
import { memoize } from '../base/memoize';
import { defineReadonly } from '../base/readonly';
import { Stateful } from '../base/stateful';
import type { StyleShader } from '../frame/batching/style-shader';
import { POINT_SHADER, type PointSettings } from '../materials/styles';
import { checkChoice } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { WIDEN_POINT } from '../shading/mesh-steps';
import type { Step } from '../shading/program';

export interface PointStyleOptions {
  /** Default `'square'`. */
  shape?: PointSettings['shape'];
  /** Those of the material's `pointSize`: CSS pixels, or the world's whatever the node's scale. Default `'pixels'`. */
  units?: PointSettings['units'];
}

const OWNER = 'PointStyle';
const OPTIONS: OptionKinds<PointStyleOptions> = { shape: 'string', units: 'string' };

const WIDEN_STYLED: Step = { call: 'widenStyledPoint', wgsl, glsl, uses: [WIDEN_POINT] };
const ROUND_OFF: Step = { call: 'roundOffPoint', wgsl: roundWgsl, glsl: roundGlsl };

const pointShader = /* @__PURE__ */ memoize((isRound: boolean, isInWorld: boolean): StyleShader => ({
  apply(recipe) {
    const constants = { ...recipe.constants, SIZED_IN_WORLD: isInWorld };
    const vertex = recipe.vertex.map((step) => (step === WIDEN_POINT ? WIDEN_STYLED : step));
    if (!isRound) return { ...recipe, constants, vertex };
    const varyings = { ...recipe.varyings, v_disc: 'vec2' } as const;
    const outputs = { ...recipe.outputs, v_disc: 'disc' };
    return { ...recipe, constants, vertex, varyings, outputs, fragment: [...recipe.fragment, ROUND_OFF] };
  },
}));

/** How a material draws points: `material.pointStyle = new PointStyle({ shape: 'round', units: 'world' })`. */
export class PointStyle extends Stateful implements PointSettings {
  declare readonly shape: PointSettings['shape'];
  declare readonly units: PointSettings['units'];
  /** @internal */
  readonly [POINT_SHADER]: StyleShader;

  constructor(options: PointStyleOptions = {}) {
    super();
    const { shape = 'square', units = 'pixels' } = checkOptions(OWNER, options, OPTIONS);
    defineReadonly(this, 'shape', checkChoice(OWNER, 'shape', shape, ['square', 'round']));
    defineReadonly(this, 'units', checkChoice(OWNER, 'units', units, ['pixels', 'world']));
    this[POINT_SHADER] = pointShader(shape === 'round', units === 'world');
  }
}
