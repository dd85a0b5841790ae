import type { Draw } from '../backend/pass';
import type { BufferDescriptor, BufferHandle, NumberArray } from '../backend/resources';
import type { Mesh } from '../geometry/mesh';
import type { VertexFields } from '../shading/vertex-fields';
import type { Gpu } from './gpu';
import { packMesh } from './mesh-packing';

interface SizedBuffer {
  readonly handle: BufferHandle;
  readonly size: number;
}

/** A mesh's vertices and indices on a device. */
export class MeshCopy {
  /** Set by `refresh`. */
  fields!: VertexFields;
  /** Equal for meshes that can share a pipeline. */
  variant = '';
  readonly #gpu: Gpu;
  #version = -1;
  #vertices: SizedBuffer | undefined;
  #indices: SizedBuffer | undefined;
  #indexFormat: Draw['indexFormat'] = 'uint16';
  #count = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Brings the copy up to date, and points `draw` at it. */
  refresh(mesh: Mesh, draw: Draw): void {
    if (mesh.version !== this.#version) this.#upload(mesh);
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

  #upload(mesh: Mesh): void {
    const { fields, vertices, indices } = packMesh(mesh.geometry);
    // WebGL2 always takes 0xFFFF as a restart, so that vertex needs 32-bit indices.
    const short = vertices.length / fields.length <= 0xffff;
    // Writes come in multiples of 4 bytes.
    const padded = short ? new Uint16Array(indices.length + (indices.length & 1)) : indices;
    padded.set(indices);
    this.#vertices = this.#write(this.#vertices, mesh, 'vertex', vertices);
    this.#indices = this.#write(this.#indices, mesh, 'index', padded);
    this.#indexFormat = short ? 'uint16' : 'uint32';
    this.#count = indices.length;
    this.#version = mesh.version;
    this.fields = fields;
    this.variant = `${Object.keys(fields.fields)} ${mesh.topology === 'points'}`;
  }

  #write(
    buffer: SizedBuffer | undefined,
    mesh: Mesh,
    usage: BufferDescriptor['usage'],
    data: NumberArray,
  ): SizedBuffer {
    const size = data.byteLength || 4;
    if (!buffer || buffer.size < size || buffer.size > 4 * size) {
      const handle = this.#gpu.createBuffer(`${mesh}`, usage, size);
      this.#gpu.release(buffer?.handle);
      buffer = { handle, size };
    }
    if (data.length) this.#gpu.writeBuffer(buffer.handle, 0, data);
    return buffer;
  }
}
