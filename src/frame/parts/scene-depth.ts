import absentGlsl from '../../../shaders-glsl/geometry/no-scene-depth.glsl';
import glsl from '../../../shaders-glsl/geometry/scene-depth.glsl';
import absentWgsl from '../../../shaders-wgsl/geometry/no-scene-depth.wgsl';
import wgsl from '../../../shaders-wgsl/geometry/scene-depth.wgsl';
import type { Bindings } from '../../gpu/bindings';
import type { MaterialInput } from '../../shading/material-shader';
import { textureSlot } from '../../shading/program';
import type { FrameTexture } from '../passes/frame-texture';
import type { PassList } from '../passes/pass-list';
import { PACKED_DEPTH, ViewGeometry } from './view-geometry';
import type { PartContext, ViewInput } from './view-part';

class SceneDepth implements ViewInput {
  readonly reads: FrameTexture[] = [];

  addPasses(_: PassList, context: PartContext): void {
    this.reads[0] = context.use(ViewGeometry).depths;
  }

  bind(bindings: Bindings, first: number): void {
    bindings.setTexture(first, this.reads[0].texture);
  }

  release(): void {
    this.reads.length = 0;
  }
}

/** Lets a material call `solidDepthAt(pixel)`. */
export const SCENE_DEPTH_INPUT: MaterialInput = {
  slots: [/* @__PURE__ */ textureSlot('solidDepths', 'float')],
  Kind: SceneDepth,
  declarations: { wgsl, glsl, uses: [PACKED_DEPTH] },
  absent: { wgsl: absentWgsl, glsl: absentGlsl, uses: [PACKED_DEPTH] },
};
