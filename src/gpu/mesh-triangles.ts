import type { OwnedGeometry } from '../geometry/geometry';
import type { Range } from '../geometry/ranges';
import { listElements } from '../geometry/topology';
import { interleave, meshFormat, type MeshFormat, type MeshPacker, type Sources } from './mesh-packing';
import { uvIslandBounds } from './uv-islands';

/** Packs each vertex of a mesh of triangles once, in its own place. */
export class TrianglePacker implements MeshPacker {
  readonly format: MeshFormat;
  readonly units: number;
  readonly verticesPerUnit = 1;
  readonly #geometry: OwnedGeometry;
  readonly #sources: Sources;
  /** The UVs from which `a_uvBounds` was worked out, if the format has that. */
  readonly #boundedUvs: Float32Array | undefined;

  constructor(geometry: OwnedGeometry, sources: Sources, withUvBounds: boolean) {
    this.#geometry = geometry;
    this.units = geometry.positions.length / 3;
    const uvs = (this.#boundedUvs = withUvBounds ? geometry.uvs?.slice() : undefined);
    this.#sources = uvs ? { ...sources, a_uvBounds: [uvIslandBounds(uvs, this.listIndices()), 4, 'vec4'] } : sources;
    this.format = meshFormat('triangles', this.#sources);
  }

  listIndices(): Uint32Array {
    return listElements(this.#geometry.topology, this.#geometry.indices, this.units);
  }

  pack([start, end]: Range): Float32Array {
    return interleave(this.#sources, this.format, end - start, (vertex) => start + vertex);
  }

  unitsWith(vertices: readonly Range[]): readonly Range[] | undefined {
    const { uvs } = this.#geometry;
    const movesUvs = ([start, end]: Range): boolean =>
      !!this.#boundedUvs?.subarray(2 * start, 2 * end).some((value, i) => value !== uvs![2 * start + i]);
    // One UV can change the bounds of a whole island.
    return vertices.some(movesUvs) ? undefined : vertices;
  }
}
