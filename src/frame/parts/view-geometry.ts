import { mat4 } from 'gl-matrix';
import linearGlsl from '../../../shaders-glsl/geometry/linear-depth.glsl';
import packedGlsl from '../../../shaders-glsl/geometry/packed-depth.glsl';
import normalGlsl from '../../../shaders-glsl/geometry/store-normal.glsl';
import linearWgsl from '../../../shaders-wgsl/geometry/linear-depth.wgsl';
import packedWgsl from '../../../shaders-wgsl/geometry/packed-depth.wgsl';
import normalWgsl from '../../../shaders-wgsl/geometry/store-normal.wgsl';
import type { FullscreenShader } from '../../gpu/fullscreen-draw';
import type { Gpu } from '../../gpu/gpu';
import { textureSlot, type Step } from '../../shading/program';
import { defineStruct } from '../../shading/struct';
import { ScenePass } from '../batching/scene-pass';
import { orientDepth } from '../depth';
import { FrameTexture } from '../passes/frame-texture';
import { FullscreenPass } from '../passes/fullscreen-pass';
import type { PassList } from '../passes/pass-list';
import { followView } from './follow-view';
import type { PartContext, ViewPart } from './view-part';

/** Declares `packDepth`, `unpackDepth`, and `NO_DEPTH`, the depth of a pixel that shows nothing. */
export const PACKED_DEPTH: Step = { wgsl: packedWgsl, glsl: packedGlsl, constants: { NO_DEPTH: 1e30 } };

const STORE_NORMAL: Step = { call: 'storeNormal', wgsl: normalWgsl, glsl: normalGlsl };

/** Two rows of the matrix from clip space to the view's, and the stored depth of the far plane. */
const SETTINGS = /* @__PURE__ */ defineStruct('LinearDepth', { toViewZ: 'vec4', toViewW: 'vec4', farDepth: 'float' });

const LINEAR_DEPTH: FullscreenShader<keyof typeof SETTINGS.fields> = {
  label: 'Linear depth',
  settings: SETTINGS,
  textures: [/* @__PURE__ */ textureSlot('depths', 'float')],
  inputs: 1,
  steps: [{ call: 'storeLinearDepth', wgsl: linearWgsl, glsl: linearGlsl, uses: [PACKED_DEPTH] }],
};

const clipToView = new Float64Array(16);

/** The depth and the normal of the nearest solid surface in each pixel of a view. */
export class ViewGeometry implements ViewPart {
  /** Packed, and measured along the camera's axis. */
  readonly depths: FrameTexture;
  /** The mesh's own, in the world, as bytes from 0 to 254. Alpha is 0 where there is no surface. */
  readonly normals: FrameTexture;
  readonly #pass: ScenePass;
  readonly #linear: FullscreenPass<keyof typeof SETTINGS.fields>;

  constructor(gpu: Gpu) {
    this.depths = new FrameTexture(gpu, 'Linear depth');
    this.#pass = new ScenePass(gpu, 'Depth and normals', 'geometry', STORE_NORMAL);
    this.#pass.color = this.normals = new FrameTexture(gpu, 'Normals');
    this.#pass.depth = new FrameTexture(gpu, 'Depth');
    this.#linear = new FullscreenPass(gpu, 'copy', LINEAR_DEPTH).read(0, this.#pass.depth);
  }

  addPasses(passes: PassList, context: PartContext): void {
    const pass = this.#pass;
    const { width, height, projection } = followView(pass.view, context, this.longestSide);
    pass.depth.describe(context.depthFormat, width, height);
    this.normals.describe('rgba8unorm', width, height);
    pass.cull(context.content, context.depthMode);
    passes.add(pass);

    const { data, offsets } = this.#linear.draw.settings;
    clipToView.set(projection);
    mat4.invert(clipToView, orientDepth(clipToView, context.depthMode));
    for (let i = 0; i < 4; i++) {
      data[offsets.toViewZ + i] = clipToView[4 * i + 2];
      data[offsets.toViewW + i] = clipToView[4 * i + 3];
    }
    data[offsets.farDepth] = pass.clearDepth;
    passes.add(this.#linear.write(this.depths.describe('rgba8unorm', width, height)));
  }

  release(): void {
    for (const part of [this.#pass, this.#pass.depth, this.#linear, this.depths, this.normals]) part.release();
  }

  /** A subclass that gives this shows all of the view, however that is cropped, at no more than this size. */
  protected get longestSide(): number | undefined {
    return undefined;
  }
}
