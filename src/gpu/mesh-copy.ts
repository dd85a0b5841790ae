import { VERSION } from '../assets/asset';
import type { Draw } from '../backend/pass';
import type { BufferDescriptor, BufferHandle, NumberArray } from '../backend/resources';
import { NO_VERSION } from '../base/version';
import type { Mesh } from '../geometry/mesh';
import type { Gpu } from './gpu';
import { keepFault, type KeptFault } from './kept-fault';
import { packMesh, type MeshFormat } from './mesh-packing';

interface SizedBuffer {
  readonly handle: BufferHandle;
  readonly size: number;
}

/** A mesh's vertices and indices on a device. */
export class MeshCopy {
  readonly #gpu: Gpu;
  #version = NO_VERSION;
  /** Why that version couldn't be uploaded. */
  #fault: KeptFault | undefined;
  #format!: MeshFormat;
  #vertices: SizedBuffer | undefined;
  #indices: SizedBuffer | undefined;
  #indexFormat: Draw['indexFormat'] = 'uint16';
  #count = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Brings the copy up to date, and points `draw` at it. Each value of `withUvBounds` has a copy of its own. */
  refresh(mesh: Mesh, withUvBounds: boolean, draw: Draw): MeshFormat {
    if (mesh[VERSION] !== this.#version) {
      this.#fault = keepFault(mesh, () => this.#upload(mesh, withUvBounds));
      this.#version = mesh[VERSION];
    }
    if (this.#fault) throw this.#fault(mesh);
    draw.vertexBuffers[0] = this.#vertices!.handle;
    draw.vertexOffsets[0] = 0;
    draw.indexBuffer = this.#indices!.handle;
    draw.indexFormat = this.#indexFormat;
    draw.count = this.#count;
    return this.#format;
  }

  release(): void {
    this.#gpu.release(this.#vertices?.handle);
    this.#gpu.release(this.#indices?.handle);
  }

  #upload(mesh: Mesh, withUvBounds: boolean): void {
    const { format, vertices, indices } = packMesh(mesh.geometry, withUvBounds);
    // WebGL2 always takes 0xFFFF as a restart, so that vertex needs 32-bit indices.
    const short = vertices.length / format.fields.length <= 0xffff;
    // Writes come in multiples of 4 bytes.
    const padded = short ? new Uint16Array(indices.length + (indices.length & 1)) : indices;
    padded.set(indices);
    this.#vertices = this.#write(this.#vertices, mesh, 'vertex', vertices);
    this.#indices = this.#write(this.#indices, mesh, 'index', padded);
    this.#indexFormat = short ? 'uint16' : 'uint32';
    this.#count = indices.length;
    this.#format = format;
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
