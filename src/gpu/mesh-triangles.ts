import type { Draw } from '../backend/pass';
import type { BufferDescriptor, BufferHandle, NumberArray } from '../backend/resources';
import type { Mesh } from '../geometry/mesh';
import type { Range } from '../geometry/ranges';
import { listElements } from '../geometry/topology';
import type { Gpu } from './gpu';
import { interleave, meshFormat, sourcesOf, stillFit } from './mesh-packing';
import type { MeshExtras, MeshFormat, MeshStore, Sources } from './mesh-packing';
import { uvIslandBounds } from './uv-islands';

interface SizedBuffer {
  readonly handle: BufferHandle;
  readonly size: number;
}

/** The arrays that a mesh of triangles is packed from, and three indices for each triangle. */
export function triangleSources(mesh: Mesh, extras: MeshExtras): { sources: Sources; indices: Uint32Array } {
  const indices = listElements(mesh.topology, mesh.indices, mesh.vertexCount);
  const sources = sourcesOf(mesh, extras);
  const uvs = extras.uvBounds && mesh.geometry.uvs;
  return { sources: uvs ? { ...sources, a_uvBounds: [uvIslandBounds(uvs, indices), 4, 'vec4'] } : sources, indices };
}

/** Room for indices. WebGL2 always takes 0xFFFF as a restart, and writes come in multiples of 4 bytes. */
export function indexArray(length: number, vertexCount: number): Uint16Array | Uint32Array {
  return vertexCount <= 0xffff ? new Uint16Array(length + (length & 1)) : new Uint32Array(length);
}

/** Keeps a mesh of triangles in a vertex buffer and an index buffer. */
export class TriangleStore implements MeshStore {
  format!: MeshFormat;
  readonly #gpu: Gpu;
  #sources!: Sources;
  /** The UVs from which `a_uvBounds` was worked out, if the format has that. */
  #boundedUvs: Float32Array | undefined;
  #vertices: SizedBuffer | undefined;
  #indices: SizedBuffer | undefined;
  #indexFormat: Draw['indexFormat'] = 'uint16';
  #count = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  upload(mesh: Mesh, extras: MeshExtras): void {
    const { sources, indices } = triangleSources(mesh, extras);
    this.#sources = sources;
    this.#boundedUvs = sources.a_uvBounds && mesh.geometry.uvs!.slice();
    this.format = meshFormat('triangles', sources);
    const packed = indexArray(indices.length, mesh.vertexCount);
    packed.set(indices);
    const vertices = interleave(sources, this.format, [0, mesh.vertexCount]);
    this.#vertices = this.#write(this.#vertices, mesh, 'vertex', vertices);
    this.#indices = this.#write(this.#indices, mesh, 'index', packed);
    this.#indexFormat = packed instanceof Uint16Array ? 'uint16' : 'uint32';
    this.#count = indices.length;
  }

  uploadEdits(vertices: readonly Range[]): boolean {
    const { format } = this;
    const sources = this.#sources;
    const movesUvs = ([start, end]: Range): boolean =>
      !!this.#boundedUvs?.subarray(2 * start, 2 * end).some((value, i) => value !== sources.a_uv[0][2 * start + i]);
    // One UV can change the bounds of a whole island.
    if (vertices.some(movesUvs) || !stillFit(sources, vertices)) return false;
    for (const range of vertices) {
      const offset = 4 * format.fields.length * range[0];
      this.#gpu.writeBuffer(this.#vertices!.handle, offset, interleave(sources, format, range));
    }
    return true;
  }

  fill(draw: Draw): void {
    draw.vertexBuffers.length = 1;
    draw.vertexBuffers[0] = this.#vertices!.handle;
    draw.vertexOffsets[0] = 0;
    draw.indexBuffer = this.#indices!.handle;
    draw.indexFormat = this.#indexFormat;
    draw.count = this.#count;
  }

  release(): void {
    this.#gpu.release(this.#vertices?.handle);
    this.#gpu.release(this.#indices?.handle);
  }

  #write(
    buffer: SizedBuffer | undefined,
    mesh: Mesh,
    usage: BufferDescriptor['usage'],
    data: NumberArray,
  ): SizedBuffer {
    const size = data.byteLength || 4;
    if (!buffer || buffer.size < size || buffer.size > 4 * size) {
      const handle = this.#gpu.createBuffer(`${mesh}`, usage, size, mesh);
      this.#gpu.release(buffer?.handle);
      buffer = { handle, size };
    }
    if (data.length) this.#gpu.writeBuffer(buffer.handle, 0, data);
    return buffer;
  }
}
