import glsl from '../../shaders-glsl/catcher/catch.glsl';
import wgsl from '../../shaders-wgsl/catcher/catch.wgsl';
import { assignOptions, Material, MATERIAL_OPTIONS, setNumber, VALUES } from '../materials/material';
import type { MaterialOptions } from '../materials/material';
import { checkOptions, type OptionKinds } from '../math/options';
import { defineShadedType } from '../shading/material-shader';
import type { Step } from '../shading/program';
import { CONTACT_INPUT } from './contact-shadow';

export interface ShadowCatcherOptions extends MaterialOptions {
  /** 0 to 1: the strength of the soft shadow that things cast in an environment's light. Default 1. */
  contact?: number;
}

const CATCHER_OPTIONS: OptionKinds<ShadowCatcherOptions> = { ...MATERIAL_OPTIONS, contact: 'number' };
const CATCH: Step = { wgsl, glsl };

const CATCHER_TYPE = defineShadedType({
  label: 'ShadowCatcherMaterial',
  uniforms: { contact: 'float' },
  lit: true,
  castsNoShadow: true,
  shadeLight: CATCH,
  environment: [],
  finishing: [{ call: 'showShadow', uses: [CATCH] }],
  inputs: [CONTACT_INPUT],
});

/** Draws only the shadows that fall on it. A full shadow is its `color`, black by default, at its `opacity`. */
export class ShadowCatcherMaterial extends Material {
  constructor(options: ShadowCatcherOptions = {}) {
    super(CATCHER_TYPE, options?.name);
    assignOptions(this, { color: '#000000', alphaMode: 'blend', contact: 1 });
    assignOptions(this, checkOptions(this, options, CATCHER_OPTIONS));
  }

  get contact(): number {
    return this[VALUES].contact as number;
  }

  set contact(strength: number) {
    setNumber(this, 'contact', strength, 1);
  }
}
