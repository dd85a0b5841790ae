import { VERSION } from '../assets/asset';
import { partsEditedSince } from '../assets/edit-log';
import type { Draw } from '../backend/pass';
import type { BufferDescriptor, BufferHandle, NumberArray } from '../backend/resources';
import { NO_VERSION } from '../base/version';
import { ATTRIBUTE_SIZES, sizeOf, type AttributeName } from '../geometry/geometry';
import type { Mesh } from '../geometry/mesh';
import { mergeRanges, type Range } from '../geometry/ranges';
import { cornersOf } from '../geometry/topology';
import { floatsType } from '../shading/vertex-fields';
import type { Gpu } from './gpu';
import { keepFault, type KeptFault } from './kept-fault';
import { SHADER_ATTRIBUTES, type MeshExtras, type MeshFormat, type MeshPacker } from './mesh-packing';
import { QuadPacker } from './mesh-quads';
import { TrianglePacker } from './mesh-triangles';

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
  #packer!: MeshPacker;
  #vertices: SizedBuffer | undefined;
  #indices: SizedBuffer | undefined;
  #indexFormat: Draw['indexFormat'] = 'uint16';
  #count = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Brings the copy up to date, and points `draw` at it. */
  refresh(mesh: Mesh, extras: MeshExtras, draw: Draw): MeshFormat {
    if (mesh[VERSION] !== this.#version) {
      this.#fault = keepFault(mesh, () => this.#uploadEdits(mesh) || this.#upload(mesh, extras));
      this.#version = mesh[VERSION];
    }
    if (this.#fault) throw this.#fault(mesh);
    draw.vertexBuffers[0] = this.#vertices!.handle;
    draw.vertexOffsets[0] = 0;
    draw.indexBuffer = this.#indices!.handle;
    draw.indexFormat = this.#indexFormat;
    draw.count = this.#count;
    return this.#packer.format;
  }

  release(): void {
    this.#gpu.release(this.#vertices?.handle);
    this.#gpu.release(this.#indices?.handle);
  }

  /** False if that is not enough to bring the copy up to date. */
  #uploadEdits(mesh: Mesh): boolean {
    const packer = this.#packer;
    const edits = this.#fault ? undefined : partsEditedSince<Range>(mesh, this.#version);
    const ranges = edits && packer.unitsWith(mergeRanges(edits));
    if (!ranges) return false;
    const unitBytes = 4 * packer.verticesPerUnit * packer.format.fields.length;
    for (const range of ranges) this.#gpu.writeBuffer(this.#vertices!.handle, range[0] * unitBytes, packer.pack(range));
    return true;
  }

  #upload(mesh: Mesh, extras: MeshExtras): void {
    const packer = packerFor(mesh, extras);
    const vertices = packer.pack([0, packer.units]);
    const indices = packer.listIndices();
    // WebGL2 always takes 0xFFFF as a restart, so that vertex needs 32-bit indices.
    const short = packer.units * packer.verticesPerUnit <= 0xffff;
    // Writes come in multiples of 4 bytes.
    const padded = short ? new Uint16Array(indices.length + (indices.length & 1)) : indices;
    padded.set(indices);
    this.#vertices = this.#write(this.#vertices, mesh, 'vertex', vertices);
    this.#indices = this.#write(this.#indices, mesh, 'index', padded);
    this.#indexFormat = short ? 'uint16' : 'uint32';
    this.#count = indices.length;
    this.#packer = packer;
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

function packerFor(mesh: Mesh, extras: MeshExtras): MeshPacker {
  const { geometry } = mesh;
  const isSurface = cornersOf(geometry.topology) === 3;
  const own = (Object.keys(SHADER_ATTRIBUTES) as AttributeName[]).flatMap((name) => {
    const values = geometry[name];
    // Only a surface has tangents, and their attribute is needed for a line's neighbours.
    if (!values || (name === 'tangents' && !isSurface)) return [];
    return [[SHADER_ATTRIBUTES[name][0], [values, sizeOf(values, geometry), floatsType(ATTRIBUTE_SIZES[name])]]];
  });
  const sources = { ...Object.fromEntries(own), ...extras.sourcesOf?.(mesh) };
  return isSurface ? new TrianglePacker(geometry, sources, extras.uvBounds) : new QuadPacker(geometry, sources);
}
