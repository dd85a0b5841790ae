import { ScenePass } from '../frame/batching/scene-pass';
import type { ViewContent } from '../frame/view-content';
import type { Gpu } from '../gpu/gpu';
import { KeptResult } from '../gpu/kept-result';

/** Draws the depth of a scene's casters into one layer of `depth`. Aim its `view`, and then call `follow`. */
export class ShadowPass extends ScenePass {
  readonly filter: KeptResult;
  /** The width of a texel in the world: anywhere for a parallel projection, and otherwise at a depth of 1. */
  texel = 0;
  /** For a cascade, the camera depths over which it fades into the next. */
  fadeStart = 0;
  fadeEnd = 0;
  /** A local light's near plane all but touches it, which only a reversed float has the precision for. */
  readonly #localMode: 'reversed' | 'fragment';

  constructor(gpu: Gpu) {
    super(gpu, 'Shadow', 'shadow');
    this.filter = new KeptResult(gpu);
    this.#localMode = gpu.limits.zeroToOneDepth ? 'reversed' : 'fragment';
  }

  follow(content: ViewContent): void {
    this.view.width = this.depth.width;
    this.view.height = this.depth.height;
    this.view.update();
    this.cull(content, this.view.isParallel ? 'forward' : this.#localMode);
  }
}
