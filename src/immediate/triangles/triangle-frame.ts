import { DiptychError } from '../../backend/error';
import type { ViewUniforms } from '../../frame/view-uniforms';
import { checkMaterial, type Material } from '../../materials/material';
import { ALPHA_MODES, isTransparent, type AlphaMode } from '../../materials/material-state';
import { AFFINE_LENGTH, boundingSphere, SPHERE_LENGTH, translateAffine } from '../../math/affine';
import { checkBoolean, checkChoice, checkType, invalid } from '../../math/checks';
import { srgbToLinear, type Color } from '../../math/color';
import { grow } from '../../math/grow';
import { OptionNames } from '../../math/option-names';
import type { Mat4 } from '../../math/vectors';
import type { Transform } from '../../scene/transform';
import { displaces } from '../../shading/material-shader';
import { defineVertexFields } from '../../shading/vertex-fields';
import { Texture } from '../../textures/texture';
import { allFinite, checkLayers, EVERY_VIEW, writeTransform } from '../calls/arguments';
import { checkChannels, writeColor } from '../calls/packed-color';

export interface TrianglesOptions {
  /** x, y, z for each vertex. */
  positions: ArrayLike<number>;
  /** Linear r, g, b, or r, g, b, a, for each vertex. */
  colors?: ArrayLike<number>;
  /** u, v for each vertex. */
  uvs?: ArrayLike<number>;
  /** Three for each triangle. Without them, every three vertices make one. */
  indices?: ArrayLike<number>;
  /** Multiplies `colors` and `texture`. Default white. */
  color?: Color;
  texture?: Texture;
  /** Left out, it is `'blend'` if any colour's alpha is below 1, and otherwise `'opaque'`. */
  alphaMode?: AlphaMode;
  /** Default true. */
  depthTest?: boolean;
  /** Takes the place of `texture`, `alphaMode` and `depthTest`. Without one, the triangles are unlit and two-sided. */
  material?: Material;
  /** Where to draw the triangles: once, or once for each of `transforms`. Default: where they are. */
  transform?: Transform | Mat4;
  transforms?: readonly (Transform | Mat4)[];
  /** They show in the views whose `layers` share a bit with this. Default: in every view. */
  layers?: number;
}

export const VERTEX = /* @__PURE__ */ defineVertexFields('vertex', {
  a_position: 'vec3',
  a_uv: 'vec2',
  a_color: 'vec4',
});

/** The vertices and matrices of one call, or of several that follow one another and differ in nothing else. */
export class TriangleCall {
  firstVertex = 0;
  vertexCount = 0;
  firstMatrix = 0;
  matrixCount = 0;
  /** A box around the vertices: its centre, and then half its size. */
  readonly extent = new Float64Array(6);
  material: Material | undefined;
  texture: Texture | undefined;
  alphaMode: AlphaMode = 'opaque';
  depthTest = true;
  layers = EVERY_VIEW;

  /** Takes in the vertices of the call that follows it. */
  absorb({ vertexCount, extent: other }: TriangleCall): void {
    const { extent } = this;
    this.vertexCount += vertexCount;
    for (let k = 0; k < 3; k++) extent[3 + k] = Math.max(extent[3 + k], Math.abs(other[k] - extent[k]) + other[3 + k]);
  }
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const OWNER = 'Triangles.draw';
const TRIANGLES_NAMES = new OptionNames<TrianglesOptions>({
  positions: 'object',
  colors: 'object',
  uvs: 'object',
  indices: 'object',
  color: 'any',
  texture: 'object',
  alphaMode: 'string',
  depthTest: 'boolean',
  material: 'object',
  transform: 'object',
  transforms: 'object',
  layers: 'number',
});
/** A call's pivot moves in steps of this length, so it stays 0 for vertices near their origin. */
const PIVOT_STEP = 1024;

/** The point from which the current call's vertices are stored, which keeps them precise as floats. */
const pivot = new Float64Array(3);
const matrix = new Float64Array(AFFINE_LENGTH);
const sphere = new Float64Array(SPHERE_LENGTH);
const packed = new Uint32Array(1);
const tint = new Float32Array(4);
const bounds = new Float32Array(6);

/** One frame's triangles, with their indices resolved. */
export class TriangleFrame {
  readonly calls: TriangleCall[] = [];
  count = 0;
  vertices = new Float32Array(0);
  vertexCount = 0;
  matrices = new Float64Array(0);
  matrixCount = 0;

  add(options: TrianglesOptions): void {
    TRIANGLES_NAMES.check(OWNER, options);
    const { positions, indices, texture, alphaMode, depthTest = true } = options;
    const call = (this.calls[this.count] ??= new TriangleCall());
    checkLengths(options);
    call.material = checkMaterial(OWNER, options.material);
    call.texture = texture == null ? undefined : checkType(OWNER, 'texture', texture, Texture, 'a Texture');
    call.depthTest = checkBoolean(OWNER, 'depthTest', depthTest);
    call.layers = checkLayers(OWNER, options.layers);
    call.firstVertex = this.vertexCount;
    call.vertexCount = indices?.length ?? positions.length / 3;
    if (!call.vertexCount || !this.#writeVertices(call, options) || !this.#writeMatrices(call, options)) return;
    if (alphaMode != null) call.alphaMode = checkChoice(OWNER, 'alphaMode', alphaMode, ALPHA_MODES);

    this.vertexCount += call.vertexCount;
    if (this.count && this.#continues(this.calls[this.count - 1], call)) {
      this.calls[this.count - 1].absorb(call);
    } else {
      this.matrixCount += call.matrixCount;
      this.count++;
    }
  }

  /** How far in front of the camera the triangles may reach. */
  farthestDepth(view: ViewUniforms): number {
    let farthest = 0;
    for (let i = 0; i < this.count; i++) {
      const { firstMatrix, matrixCount, extent } = this.calls[i];
      for (let at = firstMatrix; at < firstMatrix + matrixCount; at++) {
        boundingSphere(sphere, 0, this.matrices, at * AFFINE_LENGTH, extent);
        farthest = Math.max(farthest, view.depthOf(sphere, 0) + sphere[3]);
      }
    }
    return farthest;
  }

  clear(): void {
    if (this.calls.length > this.count + 1) this.calls.length = this.count + 1;
    for (const call of this.calls) call.material = call.texture = undefined;
    this.count = this.vertexCount = this.matrixCount = 0;
  }

  /** Also works out the call's extent and alpha mode. False if a number isn't finite. */
  #writeVertices(call: TriangleCall, { positions, colors, uvs, indices, color = '#fff' }: TrianglesOptions): boolean {
    const { length: stride, offsets } = VERTEX;
    const given = positions.length / 3;
    const channels = colors ? colors.length / given : 0;
    const start = call.firstVertex * stride;
    const vertices = (this.vertices = grow(this.vertices, start + call.vertexCount * stride));
    readTint(color);
    choosePivot(positions, indices ? indices[0] : 0, call.material);
    for (let k = 0; k < 6; k++) bounds[k] = k < 3 ? Infinity : -Infinity;
    call.alphaMode = 'opaque';
    for (let i = 0, at = start; i < call.vertexCount; i++, at += stride) {
      const from = indices ? indices[i] : i;
      if (from < 0 || from >= given) throw invalidGeometry(`indices[${i}] is ${from}, but there are ${given} vertices`);
      for (let k = 0; k < 3; k++) {
        vertices[at + k] = positions[3 * from + k] - pivot[k];
        bounds[k] = Math.min(bounds[k], vertices[at + k]);
        bounds[3 + k] = Math.max(bounds[3 + k], vertices[at + k]);
      }
      for (let k = 0; k < 2; k++) vertices[at + offsets.a_uv + k] = uvs ? uvs[2 * from + k] : 0;
      for (let k = 0; k < 4; k++) {
        vertices[at + offsets.a_color + k] = tint[k] * (k < channels ? colors![channels * from + k] : 1);
      }
      if (vertices[at + offsets.a_color + 3] < 1) call.alphaMode = 'blend';
    }
    for (let k = 0; k < 3; k++) {
      call.extent[k] = (bounds[3 + k] + bounds[k]) / 2;
      call.extent[3 + k] = (bounds[3 + k] - bounds[k]) / 2;
    }
    return allFinite(vertices, start, call.vertexCount * stride);
  }

  #writeMatrices(call: TriangleCall, { transform, transforms }: TrianglesOptions): boolean {
    if (transforms != null && (transform || !Array.isArray(transforms))) {
      throw invalid(OWNER, 'transforms', transforms, 'an array of transforms, in place of transform');
    }
    const start = (call.firstMatrix = this.matrixCount) * AFFINE_LENGTH;
    const count = (call.matrixCount = transforms?.length ?? 1);
    const matrices = (this.matrices = grow(this.matrices, start + count * AFFINE_LENGTH));
    for (let i = 0; i < count; i++) {
      writeTransform(OWNER, transforms ? transforms[i] : (transform ?? IDENTITY), matrix, 0);
      translateAffine(matrices, start + i * AFFINE_LENGTH, matrix, 0, pivot);
    }
    return count > 0 && allFinite(matrices, start, count * AFFINE_LENGTH);
  }

  /** Whether one draw can take both. What is transparent stays apart, to be sorted. */
  #continues(last: TriangleCall, call: TriangleCall): boolean {
    const { material, texture, alphaMode, depthTest, matrixCount } = call;
    if (material ? material.isTransparent : isTransparent(alphaMode)) return false;
    if (material !== last.material || texture !== last.texture || alphaMode !== last.alphaMode) return false;
    if (depthTest !== last.depthTest || matrixCount !== last.matrixCount || call.layers !== last.layers) return false;
    const length = matrixCount * AFFINE_LENGTH;
    const start = last.firstMatrix * AFFINE_LENGTH;
    for (let at = start; at < start + length; at++) if (this.matrices[at] !== this.matrices[at + length]) return false;
    return true;
  }
}

function invalidGeometry(cause: string): DiptychError {
  return new DiptychError('invalid-geometry', `${OWNER}: ${cause}.`);
}

function checkLengths({ positions, colors, uvs, indices }: TrianglesOptions): void {
  const count = positions?.length / 3;
  if (!Number.isInteger(count)) throw invalidGeometry('positions needs three numbers for each vertex');
  const corners = indices == null ? count : indices.length;
  if (corners % 3 !== 0) throw invalidGeometry('each triangle needs three vertices, or three indices');
  if (uvs && uvs.length !== 2 * count) throw invalidGeometry(`uvs has ${uvs.length} numbers. Give two for each vertex`);
  if (colors && colors.length !== 3 * count && colors.length !== 4 * count) {
    throw invalidGeometry(`colors has ${colors.length} numbers for ${count} vertices. Give three or four for each`);
  }
}

/** A material's `displace` must get the positions that it was given, so its calls have no pivot. */
function choosePivot(positions: ArrayLike<number>, vertex: number, material: Material | undefined): void {
  if (displaces(material)) pivot.fill(0);
  else for (let k = 0; k < 3; k++) pivot[k] = Math.round(positions[3 * vertex + k] / PIVOT_STEP) * PIVOT_STEP;
}

function readTint(color: Color): void {
  if (typeof color === 'string') {
    writeColor(OWNER, 'color', color, packed, 0);
    for (let k = 0; k < 3; k++) tint[k] = srgbToLinear(((packed[0] >> (8 * k)) & 255) / 255);
    tint[3] = (packed[0] >>> 24) / 255;
  } else {
    tint.fill(1).set(checkChannels(OWNER, 'color', color));
  }
}
