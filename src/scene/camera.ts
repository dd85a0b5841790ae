import { mat4, vec3 } from 'gl-matrix';
import type { Rectangle } from '../backend/resources';
import { checkNumber, checkVector, invalid } from '../math/checks';
import type { Point, Vec3 } from '../math/vectors';
import { SceneNode, type NodeOptions } from './scene-node';

export interface CameraOptions extends NodeOptions {
  /** Default 0.1. */
  near?: number;
  /** Default 1000. A perspective camera takes `Infinity`. */
  far?: number;
}

/** The canvas of the newest renderer, in CSS pixels. A camera that has yet to be drawn with projects onto it. */
export const newestCanvas: { area: Rectangle } = { area: { x: 0, y: 0, width: 1, height: 1 } };

/** A camera's right, up and back, in the world. */
const axes: Point[] = [[0, 0, 0], [0, 0, 0], [0, 0, 0]];

/** Looks down its −Z. It need not be in the scene that it shows, and its aspect follows the view. */
export abstract class Camera extends SceneNode {
  /** @internal The part of a canvas that the camera last drew, in CSS pixels. */
  area: Rectangle | undefined;
  #near!: number;
  #far!: number;

  protected constructor(kind: string, options: CameraOptions) {
    super(kind, options);
    this.near = options.near ?? 0.1;
    this.far = options.far ?? 1000;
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
    this.#far = far === Infinity ? far : checkNumber(this, 'far', far);
  }

  /** The part of the canvas that the camera last drew, in CSS pixels. Before its first frame, the whole canvas. */
  get viewport(): Readonly<Rectangle> {
    return this.area ?? newestCanvas.area;
  }

  /** Writes the matrix from the camera's space to clip space, where depth runs from 0 to 1. */
  abstract projectionMatrix(aspect: number, out?: Float32Array): Float32Array;

  /** Writes the matrix from the world to the camera's space. Any scale on the camera or above it is left out. */
  viewMatrix(out: Float32Array = new Float32Array(16)): Float32Array {
    const world = this.transform.worldMatrix;
    const right = axes[0], up = axes[1], back = axes[2];
    for (let i = 0; i < 3; i++) {
      up[i] = world[4 + i];
      back[i] = world[8 + i];
    }
    vec3.normalize(back, back);
    vec3.cross(up, back, vec3.normalize(right, vec3.cross(right, up, back)));
    out.fill(0)[15] = 1;
    for (let row = 0; row < 3; row++) {
      for (let i = 0; i < 3; i++) {
        out[4 * i + row] = axes[row][i];
        out[12 + row] -= axes[row][i] * world[12 + i];
      }
    }
    return out;
  }

  /** Where a world point falls: CSS pixels from the canvas's top left, then depth, negative behind the camera. */
  project(point: Vec3, viewport: Rectangle = this.viewport): Point {
    const seen = vec3.transformMat4([], checkVector(this, 'the point to project', point, 3) as vec3, this.viewMatrix());
    const [x, y] = vec3.transformMat4([], seen, this.projectionMatrix(viewport.width / viewport.height));
    return [viewport.x + (viewport.width * (1 + x)) / 2, viewport.y + (viewport.height * (1 - y)) / 2, -seen[2]];
  }

  /** @internal `near` and `far` are set one at a time, so only their use can tell that they disagree. */
  protected checkRange(lowest: number, highest: number): void {
    if (this.#near > lowest && this.#near < this.#far && this.#far <= highest) return;
    throw invalid(this, 'near to far', `${this.#near} to ${this.#far}`, `${lowest} < near < far`);
  }
}

export class PerspectiveCamera extends Camera {
  #fov!: number;

  constructor(options: CameraOptions & { fov?: number } = {}) {
    super('PerspectiveCamera', options);
    this.fov = options.fov ?? 60;
    this.checkRange(0, Infinity);
  }

  /** The vertical field of view, in degrees. Default 60. */
  get fov(): number {
    return this.#fov;
  }

  set fov(fov: number) {
    this.#fov = checkNumber(this, 'fov', fov, 0.001, 179.999);
  }

  projectionMatrix(aspect: number, out: Float32Array = new Float32Array(16)): Float32Array {
    this.checkRange(0, Infinity);
    mat4.perspectiveZO(out, (this.#fov * Math.PI) / 180, aspect, this.near, this.far);
    return out;
  }
}

export class OrthographicCamera extends Camera {
  #height!: number;

  constructor(options: CameraOptions & { height?: number } = {}) {
    super('OrthographicCamera', options);
    this.height = options.height ?? 2;
    this.checkRange(-Infinity, Number.MAX_VALUE);
  }

  /** How much of the world the view shows from top to bottom. Default 2. */
  get height(): number {
    return this.#height;
  }

  set height(height: number) {
    this.#height = checkNumber(this, 'height', height, 1e-12);
  }

  projectionMatrix(aspect: number, out: Float32Array = new Float32Array(16)): Float32Array {
    this.checkRange(-Infinity, Number.MAX_VALUE);
    const top = this.#height / 2;
    mat4.orthoZO(out, -top * aspect, top * aspect, -top, top, this.near, this.far);
    return out;
  }
}
