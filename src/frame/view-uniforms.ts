import { mat4, type vec3 } from 'gl-matrix';
import type { BufferHandle } from '../backend/resources';
import type { Gpu } from '../gpu/gpu';
import { UniformBuffer } from '../gpu/uniform-buffer';
import { isMirrored } from '../math/affine';
import { Frustum } from '../math/frustum';
import { writeCornerDepths, writeEye } from '../math/projection';
import { readCamera, type Camera } from '../scene/camera';
import { uniformSlot } from '../shading/program';
import { defineStruct } from '../shading/struct';
import { clearDepthFor, depthBiasStep, orientDepth, type DepthMode } from './depth';

/** To shaders, "the world" is measured from `origin`. */
const VIEW = defineStruct('View', {
  worldToClip: 'mat4',
  worldToView: 'mat4',
  /** Of the whole view, before any cropping, with depth from 0 at the near plane. */
  projection: 'mat4',
  /** Where the camera is, with a w of 1; or for a parallel projection the way towards it, with a w of 0. */
  eye: 'vec4',
  origin: 'vec3',
  pixelRatio: 'float',
  /** In device pixels. */
  size: 'vec2',
  /** Where the attachment's top left lies in the whole view, which is cropped where it leaves its destination. */
  corner: 'vec2',
  /** The size of that whole view. */
  wholeSize: 'vec2',
  /** What a depth bias of 1 adds to clip z, as weights of clip z and w. */
  depthBiasStep: 'vec2',
  /** The depth of the far plane: 1, or 0 where depth is reversed. */
  farDepth: 'float',
  /** What light is multiplied by before it is stored. */
  lightScale: 'float',
  /** The same for a display colour, which the exposure leaves alone. */
  displayScale: 'float',
  /** 1 if additive light covers what is behind the view by its brightness, as it must to show over a page; else 0. */
  glowCover: 'float',
  /** −1 if the picture shows the world mirrored, and otherwise 1. */
  handedness: 'float',
});

/** The first slot of every pass that draws the world. */
export const VIEW_SLOT = uniformSlot('view', VIEW);

/** The origin moves in steps of this length. Being a power of two, it leaves round coordinates exact. */
const ORIGIN_STEP = 8;
/** In a view of tiny things, a step is this many times the near plane's distance or a parallel view's size. */
const STEP_SHARE = 8192;

const cornerDepths = new Float64Array(8);

/** The part of a view that is drawn. */
interface ViewWindow {
  /** The size of all of the view. */
  readonly full: { readonly width: number; readonly height: number };
  crop(projection: Float64Array): void;
}

/**
 * How one pass sees the world: through a camera, or from a light. Call `lookThrough`, or write the two matrices
 * in the normal form of `math/projection.ts`, and then call `update`.
 *
 * The matrices here are doubles, and take true world coordinates. Shaders have only floats, so they get every position
 * as an offset from `origin`, a point near the eye.
 */
export class ViewUniforms {
  /** It has no scale, but it may mirror. */
  readonly worldToView = new Float64Array(16);
  /** Its depth runs from 0 at the near plane to 1 at the far one, whatever the depth mode. */
  readonly projection = new Float64Array(16);
  /** The projection before any cropping. Culling and shadows follow it, so that crops of one view fit together. */
  readonly wholeProjection = new Float64Array(16);
  readonly worldToClip = new Float64Array(16);
  readonly frustum = new Frustum();
  readonly eye = new Float64Array(3);
  /** A float holds each coordinate exactly. */
  readonly origin = new Float64Array(3);
  /** Whether the view turns counter-clockwise triangles clockwise, so that front faces wind the other way. */
  isMirrored = false;
  /** The least depth of the near plane, and the greatest of the far one, which may be `Infinity`. */
  near = 0;
  far = Infinity;
  /** In device pixels. */
  width = 1;
  height = 1;
  readonly corner = new Float64Array(2);
  pixelRatio = 1;
  lightScale = 1;
  displayScale = 1;
  glowCover = 1;
  readonly #buffer: UniformBuffer<keyof typeof VIEW.fields>;
  #window: ViewWindow | undefined;
  readonly #scratch = new Float64Array(16);

  constructor(gpu: Gpu) {
    this.#buffer = new UniformBuffer(gpu, VIEW);
  }

  /** It holds what `upload` last sent. */
  get buffer(): BufferHandle {
    return this.#buffer.handle;
  }

  get isParallel(): boolean {
    return this.projection[15] === 1;
  }

  /** The CSS pixels that a length of 1 spans: anywhere if the view is parallel, and otherwise at a distance of 1. */
  get magnification(): number {
    return Math.abs(this.wholeProjection[5] * (this.#window?.full ?? this).height) / (2 * this.pixelRatio);
  }

  lookThrough(camera: Camera, aspect: number): void {
    readCamera(camera, aspect, this.worldToView, this.projection);
  }

  /** Works out all that follows from the two matrices. A `window` then narrows the projection to its part. */
  update(window?: ViewWindow): void {
    this.#window = window;
    const { worldToView: view, eye } = this;
    mat4.multiply(this.worldToClip, this.projection, view);
    this.frustum.set(this.worldToClip);
    this.wholeProjection.set(this.projection);
    if (window) {
      window.crop(this.projection);
      mat4.multiply(this.worldToClip, this.projection, view);
    }
    // A matrix and its transpose have the same determinant.
    this.isMirrored = isMirrored(view, 0);
    const depths = writeCornerDepths(cornerDepths, this.wholeProjection);
    this.near = Math.min(depths[0], depths[1], depths[2], depths[3]);
    this.far = Math.max(depths[4], depths[5], depths[6], depths[7]);

    writeEye(eye, view);
    const size = this.isParallel ? 1 / this.wholeProjection[5] : this.near;
    const step = Math.min(2 ** Math.ceil(Math.log2(STEP_SHARE * size)), ORIGIN_STEP) || ORIGIN_STEP;
    for (let axis = 0; axis < 3; axis++) this.origin[axis] = Math.fround(Math.round(eye[axis] / step) * step);
  }

  /** Sends the uniforms to the device, and gives their buffer. */
  upload(depth: DepthMode): BufferHandle {
    const { origin, isParallel } = this;
    const buffer = this.#buffer;
    const { data, offsets } = buffer;
    const matrix = this.#scratch;
    data.set(this.fromOrigin(this.worldToView), offsets.worldToView);
    mat4.multiply(matrix, this.projection, matrix);
    data.set(orientDepth(matrix, depth), offsets.worldToClip);

    for (let axis = 0; axis < 3; axis++) {
      data[offsets.eye + axis] = isParallel ? this.worldToView[4 * axis + 2] : this.eye[axis] - origin[axis];
    }
    data[offsets.eye + 3] = isParallel ? 0 : 1;
    data.set(this.wholeProjection, offsets.projection);
    data.set(origin, offsets.origin);
    data.set(depthBiasStep(depth), offsets.depthBiasStep);
    data.set(this.corner, offsets.corner);
    data[offsets.size] = this.width;
    data[offsets.size + 1] = this.height;
    data[offsets.wholeSize] = (this.#window?.full ?? this).width;
    data[offsets.wholeSize + 1] = (this.#window?.full ?? this).height;
    data[offsets.pixelRatio] = this.pixelRatio;
    data[offsets.farDepth] = clearDepthFor(depth);
    data[offsets.lightScale] = this.lightScale;
    data[offsets.displayScale] = this.displayScale;
    data[offsets.glowCover] = this.glowCover;
    data[offsets.handedness] = this.isMirrored ? -1 : 1;
    return buffer.upload();
  }

  /** Turns a matrix that takes world coordinates into one that takes offsets from `origin`. The array is reused. */
  fromOrigin(matrix: Float64Array): Float64Array {
    mat4.translate(this.#scratch, matrix, this.origin as vec3);
    return this.#scratch;
  }

  /** How far in front of the camera the point that starts at `points[at]` lies. */
  depthOf(points: ArrayLike<number>, at: number): number {
    const view = this.worldToView;
    return -(view[2] * points[at] + view[6] * points[at + 1] + view[10] * points[at + 2] + view[14]);
  }

  /** The same for the nearest corner of a box, given as a matrix and a centre and half size in its space. */
  nearestDepthOf(matrices: Float64Array, at: number, extent: Float64Array): number {
    const view = this.worldToView;
    let depth = -view[14];
    for (let axis = 0; axis < 4; axis++) {
      const column = at + axis;
      const step = -(view[2] * matrices[column] + view[6] * matrices[column + 4] + view[10] * matrices[column + 8]);
      depth += axis < 3 ? step * extent[axis] - Math.abs(step) * extent[3 + axis] : step;
    }
    return depth;
  }

  release(): void {
    this.#buffer.release();
  }
}
