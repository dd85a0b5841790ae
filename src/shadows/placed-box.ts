import { vec3 } from 'gl-matrix';
import type { ViewUniforms } from '../frame/view-uniforms';
import { boundingSphere, SPHERE_LENGTH, transformPoint } from '../math/affine';

/** A mesh with no more vertices than a cube's triangles have is flat if it is this much thinner than it is wide. */
const SLAB_VERTICES = 36;
const SLAB_THICKNESS = 0.01;

const centre = new Float64Array(3);
/** The box's edges from its centre to each face, and the normal of each pair of faces. */
const edges = [new Float64Array(3), new Float64Array(3), new Float64Array(3)];
const normal = new Float64Array(3);

/** A mesh's bounding box, as a matrix places it in the world. It refers to the arrays that it was placed with. */
export class PlacedBox {
  readonly sphere = new Float64Array(SPHERE_LENGTH);
  radius = 0;
  /** Set by `findDepths`. */
  nearest = 0;
  farthest = 0;
  #matrices!: Float64Array;
  #at = 0;
  #extent!: Float64Array;
  #vertexCount = 0;
  /** Set by `isFlat`: the normal of the flat side, of length 1, and half the thickness. */
  readonly up = new Float64Array(3);
  #halfThickness = 0;

  place(matrices: Float64Array, at: number, extent: Float64Array, vertexCount: number): this {
    this.#matrices = matrices;
    this.#at = at;
    this.#extent = extent;
    this.#vertexCount = vertexCount;
    boundingSphere(this.sphere, 0, matrices, at, extent);
    this.radius = this.sphere[3];
    return this;
  }

  /** Takes on all that `isSameAs` and `longestPathFrom` need of a flat box. */
  copy(other: PlacedBox): void {
    this.#matrices = other.#matrices;
    this.#at = other.#at;
    this.#halfThickness = other.#halfThickness;
    this.up.set(other.up);
    this.sphere.set(other.sphere);
    this.radius = other.radius;
  }

  isSameAs(other: PlacedBox): boolean {
    return this.#matrices === other.#matrices && this.#at === other.#at;
  }

  /** Whether the mesh is a plane or a plain slab, and so can't shade itself. */
  isFlat(): boolean {
    const thickest = this.radius * (this.#vertexCount <= SLAB_VERTICES ? SLAB_THICKNESS : 1e-7);
    this.#readEdges();
    for (let axis = 0; axis < 3; axis++) {
      if (!vec3.length(vec3.normalize(this.up, normalOf(axis)))) continue;
      this.#halfThickness = halfWidthAlong(this.up);
      if (this.#halfThickness <= thickest) return true;
    }
    return false;
  }

  /** For a flat box: how far light along `direction` can travel from within a sphere before it has passed the box. */
  longestPathFrom(sphere: Float64Array, direction: vec3): number {
    const up = this.up;
    const height = Math.abs(vec3.dot(up, sphere) - vec3.dot(up, this.sphere)) + sphere[3] + this.#halfThickness;
    return height && height / Math.abs(vec3.dot(up, direction));
  }

  /** How far the box reaches from its centre along a direction of length 1. */
  halfWidth(direction: vec3): number {
    this.#readEdges();
    return halfWidthAlong(direction);
  }

  /** Finds the depths between which the camera may see the box, and says whether there are any. */
  findDepths(camera: ViewUniforms): boolean {
    const { worldToView: view, wholeProjection: seen, isParallel } = camera;
    this.#readEdges();
    transformPoint(centre, 0, this.#matrices, this.#at, this.#extent);
    vec3.transformMat4(centre, centre, view);
    for (let axis = 0; axis < 3; axis++) {
      const x = edges[axis][0], y = edges[axis][1], z = edges[axis][2];
      for (let i = 0; i < 3; i++) edges[axis][i] = view[i] * x + view[4 + i] * y + view[8 + i] * z;
    }
    const halfDepth = halfWidthAlong(vec3.set(normal, 0, 0, 1));
    this.nearest = Math.max(-centre[2] - halfDepth, camera.near);
    this.farthest = Math.min(-centre[2] + halfDepth, camera.far);

    // At each depth the view is a rectangle, which must overlap the box along the normal of each pair of faces. Its
    // middle and its width along a normal are constant for a parallel view, and otherwise grow with the depth.
    const middleY = seen[9] / seen[5];
    const middleX = (seen[8] - seen[4] * middleY) / seen[0];
    for (let axis = 0; axis < 3; axis++) {
      normalOf(axis);
      const middle = normal[0] * middleX + normal[1] * middleY;
      const width = Math.abs(normal[0] / seen[0]) + Math.abs((normal[1] - (normal[0] * seen[4]) / seen[0]) / seen[5]);
      for (let side = -1; side <= 1; side += 2) {
        const edge = side * middle - width;
        const gap = -side * vec3.dot(normal, centre) - halfWidthAlong(normal);
        this.#keepDepthsWhere(gap + (isParallel ? edge : 0), -side * normal[2] + (isParallel ? 0 : edge));
      }
    }
    return this.nearest <= this.farthest + 1e-9 * Math.abs(this.farthest);
  }

  /** Narrows the depths to those at which `gap + slope × depth` is not above 0. */
  #keepDepthsWhere(gap: number, slope: number): void {
    if (slope > 0) this.farthest = Math.min(this.farthest, -gap / slope);
    else if (slope < 0) this.nearest = Math.max(this.nearest, -gap / slope);
    else if (gap > 0) this.farthest = -Infinity;
  }

  #readEdges(): void {
    for (let axis = 0; axis < 3; axis++) {
      for (let i = 0; i < 3; i++) edges[axis][i] = this.#matrices[this.#at + 4 * i + axis] * this.#extent[3 + axis];
    }
  }
}

/** It isn't of length 1. */
function normalOf(axis: number): vec3 {
  return vec3.cross(normal, edges[(axis + 1) % 3], edges[(axis + 2) % 3]);
}

function halfWidthAlong(direction: vec3): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += Math.abs(vec3.dot(edges[axis], direction));
  return sum;
}
