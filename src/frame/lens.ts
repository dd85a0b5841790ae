import type { Gpu } from '../gpu/gpu';
import { UniformBuffer } from '../gpu/uniform-buffer';
import { Frustum } from '../math/frustum';
import { uniformSlot } from '../shading/program';
import { defineStruct } from '../shading/struct';

const VIEW = defineStruct('View', {
  worldToClip: 'mat4',
  worldToView: 'mat4',
  /** Where the camera is, with a w of 1; or for a parallel projection the way towards it, with a w of 0. */
  eye: 'vec4',
  /** In device pixels. */
  size: 'vec2',
  pixelRatio: 'float',
  /** What light is multiplied by before it is stored. */
  lightScale: 'float',
});

/** The first slot of every pass that draws the world. */
export const VIEW_SLOT = uniformSlot('view', VIEW);

/** How one pass sees the world: through a camera, or from a light. Write the two matrices, then call `focus`. */
export class Lens {
  /** It only turns and moves. */
  readonly worldToView = new Float32Array(16);
  readonly projection = new Float32Array(16);
  readonly worldToClip = new Float32Array(16);
  readonly frustum = new Frustum();
  readonly uniforms: UniformBuffer<keyof typeof VIEW.fields>;

  constructor(gpu: Gpu) {
    this.uniforms = new UniformBuffer(gpu, VIEW);
  }

  focus(width: number, height: number, pixelRatio: number, lightScale: number): void {
    const { worldToView: view, projection, worldToClip, uniforms } = this;
    const { data, offsets } = uniforms;
    // gl-matrix's product is a quarter of a kilobyte, and boxes 100 numbers a frame until it is optimised.
    for (let at = 0; at < 16; at++) {
      let sum = 0;
      for (let i = 0; i < 4; i++) sum += projection[4 * i + (at & 3)] * view[(at & 12) + i];
      worldToClip[at] = sum;
    }
    this.frustum.set(worldToClip);
    uniforms.set('worldToClip', worldToClip);
    uniforms.set('worldToView', view);
    const parallel = projection[15] === 1;
    for (let axis = 0, at = 0; axis < 3; axis++, at += 4) {
      data[offsets.eye + axis] = parallel
        ? view[at + 2]
        : -(view[at] * view[12] + view[at + 1] * view[13] + view[at + 2] * view[14]);
    }
    data[offsets.eye + 3] = parallel ? 0 : 1;
    data[offsets.size] = width;
    data[offsets.size + 1] = height;
    data[offsets.pixelRatio] = pixelRatio;
    data[offsets.lightScale] = lightScale;
  }

  /** How far in front of the camera the point that starts at `points[at]` lies. */
  depthOf(points: ArrayLike<number>, at: number): number {
    const view = this.worldToView;
    return -(view[2] * points[at] + view[6] * points[at + 1] + view[10] * points[at + 2] + view[14]);
  }

  release(): void {
    this.uniforms.release();
  }
}
