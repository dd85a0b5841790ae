import { mat4, vec3 } from 'gl-matrix';
import type { Rectangle } from '../backend/resources';
import { checkNumber, checkRectangle, checkVector, invalid, spell } from '../math/checks';
import type { OptionKinds } from '../math/options';
import { normalizeCamera } from '../math/projection';
import type { Floats, Point, Vec3 } from '../math/vectors';
import { CameraViews } from './camera-views';
import { NODE_OPTIONS, SceneNode, type NodeOptions } from './scene-node';

export interface CameraOptions extends NodeOptions {
  /** Default 0.1. */
  near?: number;
  /** Default 1000. A perspective camera takes `Infinity`. */
  far?: number;
}

const CAMERA_OPTIONS: OptionKinds<CameraOptions> = { ...NODE_OPTIONS, near: 'number', far: 'number' };
const PERSPECTIVE_OPTIONS: OptionKinds<CameraOptions & { fov?: number }> = { ...CAMERA_OPTIONS, fov: 'number' };
const ORTHOGRAPHIC_OPTIONS: OptionKinds<CameraOptions & { height?: number }> = { ...CAMERA_OPTIONS, height: 'number' };

export const SHOWN_IN = Symbol('shownIn');

const UNIT_SQUARE: Rectangle = { x: 0, y: 0, width: 1, height: 1 };

const negatedEye = new Float64Array(3);
const up = new Float64Array(3);
const ahead = new Float64Array(3);
const ORIGIN = new Float64Array(3);
const view = new Float64Array(16);
const projection = new Float64Array(16);

/** Looks down its −Z. It need not be in the scene that it shows, and its aspect follows the view. */
export abstract class Camera extends SceneNode {
  /** @internal */
  readonly [SHOWN_IN] = new CameraViews();
  #near: number;
  #far: number;

  protected constructor(kind: string, options: CameraOptions = {}, kinds: Record<string, string> = CAMERA_OPTIONS) {
    super(kind, options, kinds);
    this.#near = checkNumber(this, 'near', options.near ?? 0.1);
    this.#far = checkFar(this, options.far ?? 1000);
  }

  get near(): number {
    return this.#near;
  }

  set near(near: number) {
    this.#near = checkNumber(this, 'near', near);
  }

  get far(): number {
    return this.#far;
  }

  set far(far: number) {
    this.#far = checkFar(this, far);
  }

  /**
   * The part of the canvas that the camera last drew, in CSS pixels. A canvas on the page counts before one that isn't,
   * and of several views in one frame the largest counts. Until the camera is drawn or prepared, a 1×1 square.
   */
  get viewport(): Readonly<Rectangle> {
    return Object.freeze({ ...this.#mainViewport() });
  }

  /** Writes the matrix from the camera's space to clip space, where depth runs from 0 to 1. Any matrix will do. */
  abstract projectionMatrix(aspect: number, out?: Float32Array): Float32Array;

  /** Writes the matrix from the world to the camera's space. Any scale on the camera or above it is left out. */
  viewMatrix(): Float64Array;
  viewMatrix<Out extends Floats>(out: Out): Out;
  viewMatrix(out: Floats = new Float64Array(16)): Floats {
    const world = this.transform.worldMatrix;
    for (let axis = 0; axis < 3; axis++) {
      up[axis] = world[4 + axis];
      ahead[axis] = -world[8 + axis];
      negatedEye[axis] = -world[12 + axis];
    }
    // `lookAt` takes points that are very close for one point, so it gets a direction of unit length.
    mat4.lookAt(out, ORIGIN, vec3.normalize(ahead, ahead), up);
    mat4.translate(out, out, negatedEye);
    return out;
  }

  /** Where a world point falls: CSS pixels from the canvas's top left, then depth, negative behind the camera. */
  project(point: Vec3, viewport?: Rectangle): Point {
    viewport = viewport === undefined ? this.#mainViewport() : checkRectangle(this, 'viewport', viewport);
    checkVector(this, 'the point to project', point, 3);
    readCamera(this, aspectOf(viewport), view, projection);
    const seen = vec3.transformMat4([], point as vec3, view);
    const [x, y] = vec3.transformMat4([], seen, projection);
    return [viewport.x + (viewport.width * (1 + x)) / 2, viewport.y + (viewport.height * (1 - y)) / 2, -seen[2]];
  }

  #mainViewport(): Rectangle {
    return this[SHOWN_IN].main() ?? UNIT_SQUARE;
  }
}

/** Writes a camera's matrices in the normal form of `math/projection.ts`, whatever its class makes of them. */
export function readCamera(camera: Camera, aspect: number, toView: Float64Array, toClip: Float64Array): void {
  toView.set(camera.viewMatrix(toView));
  // A camera only writes numbers into the array, so it fills doubles as well as floats.
  toClip.set(camera.projectionMatrix(aspect, toClip as never));
  if (normalizeCamera(toView, toClip)) return;
  const given = `${spell(camera.projectionMatrix(aspect))}, and viewMatrix ${spell(camera.viewMatrix(toView))}`;
  throw invalid(camera, 'projectionMatrix', given, 'finite matrices that have an inverse');
}

/** A view with no area, as on a hidden canvas, counts as a square. */
export function aspectOf({ width, height }: Pick<Rectangle, 'width' | 'height'>): number {
  return width && height ? width / height : 1;
}

function checkFar(camera: Camera, far: number): number {
  return far === Infinity ? far : checkNumber(camera, 'far', far);
}

/** `near` and `far` are set one at a time, so they are compared only when the projection is used. */
function checkRange(camera: Camera, lowest: number, highest: number): void {
  const { near, far } = camera;
  if (near > lowest && near < far && far <= highest) return;
  throw invalid(camera, 'near to far', `${near} to ${far}`, `${lowest} < near < far`);
}

export class PerspectiveCamera extends Camera {
  #fov!: number;

  constructor(options: CameraOptions & { fov?: number } = {}) {
    super('PerspectiveCamera', options, PERSPECTIVE_OPTIONS);
    this.fov = options.fov ?? 60;
    checkRange(this, 0, Infinity);
  }

  /** The vertical field of view, in degrees. Default 60. */
  get fov(): number {
    return this.#fov;
  }

  set fov(fov: number) {
    this.#fov = checkNumber(this, 'fov', fov, 0.001, 179.999);
  }

  projectionMatrix(aspect: number, out: Float32Array = new Float32Array(16)): Float32Array {
    checkRange(this, 0, Infinity);
    mat4.perspectiveZO(out, (this.#fov * Math.PI) / 180, aspect, this.near, this.far);
    return out;
  }
}

export class OrthographicCamera extends Camera {
  #height!: number;

  constructor(options: CameraOptions & { height?: number } = {}) {
    super('OrthographicCamera', options, ORTHOGRAPHIC_OPTIONS);
    this.height = options.height ?? 2;
    checkRange(this, -Infinity, Number.MAX_VALUE);
  }

  /** How much of the world the view shows from top to bottom. Default 2. */
  get height(): number {
    return this.#height;
  }

  set height(height: number) {
    this.#height = checkNumber(this, 'height', height, 1e-12);
  }

  projectionMatrix(aspect: number, out: Float32Array = new Float32Array(16)): Float32Array {
    checkRange(this, -Infinity, Number.MAX_VALUE);
    const top = this.#height / 2;
    mat4.orthoZO(out, -top * aspect, top * aspect, -top, top, this.near, this.far);
    return out;
  }
}
