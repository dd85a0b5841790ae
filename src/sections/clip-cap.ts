import { defineReadonly } from '../base/readonly';
import { Stateful } from '../base/stateful';
import type { ShaderCapper } from '../frame/batching/capper';
import { parseColor, type Color, type Rgba } from '../math/color';
import { checkOptions, type OptionKinds } from '../math/options';
import { CAPPER, type Cap } from '../scene/seams';
import { capRecipes } from './cap-recipes';
import { isClosed } from './closed';

export interface ClipCapOptions {
  /** Default: the `color` of each mesh's own material. */
  color?: Color;
}

const OWNER = 'ClipCap';
const CAP_OPTIONS: OptionKinds<ClipCapOptions> = { color: 'any' };
const CAPPING: ShaderCapper = { isClosed, recipesFor: capRecipes };

/** Makes closed, opaque meshes look solid where clip planes cut them: `node.clipCap = new ClipCap()`. */
export class ClipCap extends Stateful implements Cap {
  declare readonly color: Readonly<Rgba> | undefined;
  /** @internal */
  readonly [CAPPER] = CAPPING;

  constructor(options: ClipCapOptions = {}) {
    super();
    const { color } = checkOptions(OWNER, options, CAP_OPTIONS);
    defineReadonly(this, 'color', color === undefined ? color : Object.freeze(parseColor(OWNER, 'color', color)));
  }
}
