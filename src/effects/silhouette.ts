import glsl from '../../shaders-glsl/outline/cover.glsl';
import wgsl from '../../shaders-wgsl/outline/cover.wgsl';
import { ScenePass } from '../frame/batching/scene-pass';
import { followView } from '../frame/parts/follow-view';
import type { PartContext, ViewPart } from '../frame/parts/view-part';
import { FrameTexture } from '../frame/passes/frame-texture';
import type { ViewContent } from '../frame/view-content';
import type { Gpu } from '../gpu/gpu';
import { grow } from '../math/grow';
import { INDEX, NEXT_IN_BRANCH, ROW, type SceneNode } from '../scene/scene-node';
import type { Step } from '../shading/program';

const COVER: Step = { call: 'coverPixel', wgsl, glsl };

/** How much of each pixel of a view some nodes cover, whatever stands in front of them. */
export class Silhouette implements ViewPart {
  readonly texture: FrameTexture;
  readonly #samples: FrameTexture;
  readonly #pass: ScenePass;
  readonly #content = {} as ViewContent;
  #masks = new Uint32Array(0);

  constructor(gpu: Gpu) {
    this.texture = new FrameTexture(gpu, 'Silhouette');
    this.#samples = new FrameTexture(gpu, 'Silhouette samples');
    this.#pass = new ScenePass(gpu, 'Silhouette', 'silhouette', COVER);
    this.#pass.depth = new FrameTexture(gpu, 'Depth');
  }

  /** Lists the pass that draws these nodes and all below them. Those of other scenes are left out. */
  draw(context: PartContext, nodes: readonly SceneNode[]): void {
    const pass = this.#pass;
    const { samples } = context.target;
    const { width, height } = followView(pass.view, context);
    this.texture.describe('r8unorm', width, height);
    pass.color = samples > 1 ? this.#samples.describe('r8unorm', width, height, samples) : this.texture;
    pass.resolve = samples > 1 ? this.texture : undefined;
    pass.depth.describe(context.depthFormat, width, height, samples);
    pass.cull(this.#contentOf(context.content, nodes), context.depthMode);
    context.passes.add(pass);
  }

  release(): void {
    for (const part of [this.texture, this.#samples, this.#pass, this.#pass.depth]) part.release();
  }

  #contentOf(whole: ViewContent, nodes: readonly SceneNode[]): ViewContent {
    const { index } = whole;
    const masks = (this.#masks = grow(this.#masks, index.masks.length).fill(0));
    for (let i = 0; i < nodes.length; i++) {
      if (nodes[i][INDEX] !== index) continue;
      for (let node: SceneNode | undefined = nodes[i]; node; node = node[NEXT_IN_BRANCH](nodes[i])) {
        masks[node[ROW]] = index.masks[node[ROW]];
      }
    }
    const content = Object.assign(this.#content, whole);
    content.masks = masks;
    content.calls = undefined;
    return content;
  }
}
