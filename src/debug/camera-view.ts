import { mat4, vec3 } from 'gl-matrix';
import { isMirrored } from '../math/affine';
import { Frustum } from '../math/frustum';
import { writeCornerDepths, writeEye } from '../math/projection';
import { readCamera, type Camera } from '../scene/camera';

/** Where a camera is and what it takes in, in a view of some size in CSS pixels. */
export class CameraView {
  readonly camera: Camera;
  readonly eye = new Float64Array(3);
  readonly frustum = new Frustum();
  readonly isMirrored: boolean;
  readonly near: number;
  readonly far: number;
  readonly #worldToView = new Float64Array(16);
  readonly #projection = new Float64Array(16);
  readonly #height: number;

  constructor(camera: Camera, { width, height }: { width: number; height: number }) {
    this.camera = camera;
    this.#height = height;
    readCamera(camera, width / height, this.#worldToView, this.#projection);
    this.frustum.set(mat4.multiply(new Float64Array(16), this.#projection, this.#worldToView));
    writeEye(this.eye, this.#worldToView);
    this.isMirrored = isMirrored(this.#worldToView, 0);
    const depths = writeCornerDepths(new Float64Array(8), this.#projection);
    this.near = Math.min(...depths.subarray(0, 4));
    this.far = Math.max(...depths.subarray(4));
  }

  get isParallel(): boolean {
    return this.#projection[15] === 1;
  }

  /** How far in front of the camera a point lies. */
  depthOf(point: vec3): number {
    return -vec3.transformMat4([], point, this.#worldToView)[2];
  }

  /** The way from a point to the viewer. */
  from(point: vec3): vec3 {
    return this.isParallel ? [2, 6, 10].map((at) => this.#worldToView[at]) : vec3.subtract([], this.eye, point);
  }

  /** The most CSS pixels that a sphere can span. */
  pixelsAcross(sphere: Float64Array): number {
    const depth = this.isParallel ? 1 : Math.max(this.depthOf(sphere) - sphere[3], this.near);
    return Math.abs((sphere[3] * this.#projection[5] * this.#height) / depth);
  }
}
