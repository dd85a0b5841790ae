/** Works out on the CPU where a material's alpha leaves a surface undrawn, as the mesh shaders do. */
import type { Mesh } from '../geometry/mesh';
import type { Instance } from '../instancing';
import { STATE, type Material } from '../materials/material';
import { packUvTransform } from '../materials/uv-transform';
import { sampleAlpha } from './texture-alpha';

/** A place on a triangle, a line or a point. */
export interface MeshPoint {
  /** The number of that triangle, line or point in its mesh. */
  readonly element: number;
  readonly vertices: readonly number[];
  /** The share of each vertex. */
  readonly weights: readonly number[];
}

export type IsDrawn = (spot: MeshPoint) => boolean;

/** One number of an attribute that has `size` for each vertex. */
export function interpolate(point: MeshPoint, values: Float32Array, size: number, index: number): number {
  const { vertices, weights } = point;
  // Measuring from the first vertex keeps a value exact where all have it.
  const first = values[size * vertices[0] + index];
  return vertices.reduce((sum, vertex, i) => sum + weights[i] * (values[size * vertex + index] - first), first);
}

/** Gives `undefined` where all of the mesh can be hit. */
export function cutOut(mesh: Mesh, material: Material, instance: Instance | undefined): IsDrawn | undefined {
  const { alphaMode, fades } = material[STATE];
  const mode = fades ?? alphaMode;
  const { texture } = material;
  if (mode === 'opaque' || (mode !== 'mask' && !texture)) return undefined;

  const { uvs, uvs1, colors } = mesh.geometry;
  const [uu, uv, uOffset, set, vu, vv, vOffset] = packUvTransform(material.uvTransforms.texture);
  const [left, top, width, height] = (!set && instance?.uvRect) || [0, 0, 1, 1];
  const coordinates = set ? uvs1 : uvs;
  const textureAlpha = (spot: MeshPoint): number => {
    if (!texture) return 1;
    const u = left + width * (coordinates ? interpolate(spot, coordinates, 2, 0) : 0);
    const v = top + height * (coordinates ? interpolate(spot, coordinates, 2, 1) : 0);
    return sampleAlpha(texture, uu * u + uv * v + uOffset, vu * u + vv * v + vOffset);
  };
  // Only the texture makes holes in what blends, so that an invisible mesh can stand in for another.
  if (mode !== 'mask') return (spot) => textureAlpha(spot) > 0;

  const factor = material.color[3] * (fades ? 1 : material.opacity) * (instance?.color[3] ?? 1);
  const hasAlphas = colors?.length === 4 * mesh.vertexCount;
  const vertexAlpha = (spot: MeshPoint): number => (hasAlphas ? interpolate(spot, colors, 4, 3) : 1);
  return (spot) => factor * vertexAlpha(spot) * textureAlpha(spot) >= material.alphaCutoff;
}
