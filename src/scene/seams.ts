/**
 * What a scene holds of optional features. The scene only carries these values: the frame calls them, and passes its
 * own objects, whose types belong to a later layer. Each implementation therefore names its parameter's real type.
 */
import type { Mesh } from '../geometry/mesh';
import type { MaterialState } from '../materials/material-state';
import type { Box } from '../math/box';
import type { Rgba } from '../math/color';

export const ADD_TO_VIEW = Symbol('addToView');
export const DRAWABLE = Symbol('drawable');
export const DEFORMER = Symbol('deformer');
export const CAPPER = Symbol('capper');

/** How a node draws, where it makes its own draws. */
export interface Drawable {
  readonly renderOrder: number;
  /** Given by a node that draws its mesh many times, so that each can be picked. */
  readonly instances?: InstanceBounds;
  /** Given by a node that draws with materials. */
  forEachState?(visit: (state: MaterialState) => void): void;
  /** Writes a sphere in the world around what it draws. Without this method, it is never culled. */
  bound?(sphere: Float64Array): void;
  /** Writes the centre and half size of a box in its own space, for a material that moves vertices by `reach`. */
  measure?(extent: Float64Array, reach: number): void;
  /** Takes the frame's `DrawContext`. It may throw a fault. */
  addDraws(context: object): void;
  /** Called when the node leaves its scene. */
  removed?(): void;
}

export interface InstanceBounds {
  /** One past the highest id in use. */
  readonly end: number;
  /**
   * Writes a sphere in the node's own space around one instance of a mesh that extends `reach` from its origin. Returns
   * false if that instance isn't drawn.
   */
  boundInstance(id: number, reach: number, sphere: Float64Array): boolean;
}

/** Fills the cuts that clip planes make in closed meshes. */
export interface Cap {
  /** In linear light. Where it is `undefined`, each cut has the colour of its own material. */
  readonly color: Readonly<Rgba> | undefined;
  /** @internal The frame's `ShaderCapper` adds the pipelines. */
  readonly [CAPPER]: { isClosed(mesh: Mesh): boolean };
}

/** Bends one primitive's mesh in the vertex shader, as skinning and morphing do. */
export interface Pose {
  /** Around the mesh as it is posed now, in the primitive's own space. */
  readonly bounds: Box;
  /** The mesh's positions as they are posed now, in the primitive's own space. */
  deform(mesh: Mesh): Float32Array;
  /** @internal */
  readonly [DEFORMER]: Deformer;
}

/** The inner side of a pose. The frame's `ShaderDeformer` adds the steps and the bindings. */
export interface Deformer {
  /**
   * The 3×4 matrix from the space of the deformed vertices to the world, as of the last call of either method. A skin
   * has one, since its primitive's transform must count for nothing. Without it, that space is the primitive's own.
   */
  readonly placement: Float64Array | undefined;
  /** Around the mesh as it is posed now, in that space. Each call refills the same box. */
  bound(): Box;
  /** The mesh's positions as they are posed now, in that space. */
  positions(mesh: Mesh): Float32Array;
}
