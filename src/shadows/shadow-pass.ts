import { ScenePass } from '../frame/batching/scene-pass';
import type { FrameTexture } from '../frame/passes/frame-texture';
import type { ViewContent } from '../frame/view-content';
import type { Gpu } from '../gpu/gpu';

/** Draws the depth of a scene's casters into one layer of a texture. Aim its `view`, and then call `drawTo`. */
export class ShadowPass extends ScenePass {
  /** The width of a texel in the world: anywhere for a parallel projection, and otherwise at a depth of 1. */
  texel = 0;
  /** For a cascade, the camera depths over which it fades into the next. */
  fadeStart = 0;
  fadeEnd = 0;
  /** A local light's near plane all but touches it, which only a reversed float has the precision for. */
  readonly #localMode: 'reversed' | 'fragment';

  constructor(gpu: Gpu) {
    super(gpu, 'Shadow', 'shadow');
    this.#localMode = gpu.limits.zeroToOneDepth ? 'reversed' : 'fragment';
  }

  drawTo(content: ViewContent, maps: FrameTexture, layer: number): void {
    this.depth = maps;
    this.depthLayer = layer;
    this.view.width = maps.width;
    this.view.height = maps.height;
    this.view.update();
    this.cull(content, this.view.isParallel ? 'forward' : this.#localMode);
  }
}
