import { mat4 } from 'gl-matrix';
import { checkVector, invalid, spell } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { normalizeCamera, writeCornerDepths } from '../math/projection';
import type { Floats, Mat4, Vec2 } from '../math/vectors';
import { Camera } from './camera';
import { NODE_OPTIONS, type NodeOptions } from './scene-node';

export interface CameraMatrices {
  /** To clip space: from the view's space, or from the world if it already includes the view. */
  projection: Mat4;
  /** From the world to the space that `projection` takes. It may scale, shear and mirror. Default: the identity. */
  view?: Mat4;
  /**
   * The depths that `projection` gives the near plane and the far one. Default `[-1, 1]`, as in OpenGL. WebGPU has
   * `[0, 1]`, and reversed depth `[1, 0]`. It holds for later matrices too, until another is given.
   */
  depthRange?: Vec2;
}

const MATRICES: OptionKinds<CameraMatrices> = { projection: 'object', view: 'object', depthRange: 'object' };
const OPTIONS: OptionKinds<NodeOptions & Partial<CameraMatrices>> = { ...NODE_OPTIONS, ...MATRICES };
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

const nextView = new Float64Array(16);
const nextProjection = new Float64Array(16);
const placed = new Float64Array(16);

/**
 * A camera that is given its matrices, by a map library, a headset or another renderer. They start from the camera's
 * own space, which is the world until its transform is set. The picture is stretched over the view, at any aspect.
 */
export class MatrixCamera extends Camera {
  readonly #view = new Float64Array(IDENTITY);
  readonly #projection = new Float64Array(16);
  readonly #depthRange = [-1, 1];
  readonly #cornerDepths = new Float64Array(8);

  /** Until it has a `projection`, it sees as a `PerspectiveCamera` does in a square view. */
  constructor(options: NodeOptions & Partial<CameraMatrices> = {}) {
    super('MatrixCamera', options, OPTIONS);
    const { view, depthRange = [-1, 1] } = options;
    const { projection = defaultProjection(checkVector(this, 'depthRange', depthRange, 2)) } = options;
    this.setMatrices({ projection, view, depthRange });
  }

  /** How far ahead the nearest corner of the near plane lies, in the world's units. It follows from the matrices. */
  override get near(): number {
    const depths = this.#cornerDepths;
    return Math.min(depths[0], depths[1], depths[2], depths[3]);
  }

  override set near(near: number) {
    throw invalid(this, 'near', near, 'it to setMatrices, as part of the projection');
  }

  /** The same for the farthest corner of the far plane. It may be `Infinity`. */
  override get far(): number {
    const depths = this.#cornerDepths;
    return Math.max(depths[4], depths[5], depths[6], depths[7]);
  }

  override set far(far: number) {
    throw invalid(this, 'far', far, 'it to setMatrices, as part of the projection');
  }

  /** Copies the matrices, which are 16 numbers each, column by column. Give doubles where there is a choice. */
  setMatrices(matrices: CameraMatrices): this {
    const { projection, view = IDENTITY, depthRange = this.#depthRange } = checkOptions(this, matrices, MATRICES);
    nextProjection.set(checkVector(this, 'projection', projection, 16));
    nextView.set(checkVector(this, 'view', view, 16));
    const near = checkVector(this, 'depthRange', depthRange, 2)[0], far = depthRange[1];
    if (near === far) throw invalid(this, 'depthRange', spell(depthRange), 'two different depths, such as [-1, 1]');
    for (let at = 2; at < 16; at += 4) nextProjection[at] = (projection[at] - near * projection[at + 1]) / (far - near);
    if (!normalizeCamera(nextView, nextProjection)) {
      const given = view === IDENTITY ? spell(projection) : `${spell(projection)} with the view ${spell(view)}`;
      throw invalid(this, 'projection', given, 'matrices that have an inverse');
    }
    this.#view.set(nextView);
    this.#projection.set(nextProjection);
    this.#depthRange[0] = near;
    this.#depthRange[1] = far;
    writeCornerDepths(this.#cornerDepths, nextProjection);
    return this;
  }

  /** The part of the given matrices that `viewMatrix` leaves, with depth from 0 to 1. */
  projectionMatrix(_aspect?: number, out: Float32Array = new Float32Array(16)): Float32Array {
    out.set(this.#projection);
    return out;
  }

  /** The part of the given matrices that turns, moves and mirrors, wherever in them it was. It has no scale. */
  override viewMatrix(): Float64Array;
  override viewMatrix<Out extends Floats>(out: Out): Out;
  override viewMatrix(out: Floats = new Float64Array(16)): Floats {
    mat4.multiply(out, this.#view, super.viewMatrix(placed));
    return out;
  }
}

function defaultProjection([near, far]: Vec2): Mat4 {
  const projection = mat4.perspectiveZO([], Math.PI / 3, 1, 0.1, 1000) as number[];
  return projection.map((value, at) => (at % 4 === 2 ? (far - near) * value + near * projection[at + 1] : value));
}
