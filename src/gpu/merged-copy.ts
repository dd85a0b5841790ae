import { evict } from '../assets/asset';
import type { Draw } from '../backend/pass';
import type { BufferHandle } from '../backend/resources';
import type { MergedBins } from '../scene/merged-bins';
import type { Gpu } from './gpu';
import { interleave, meshFormat, type MeshExtras, type MeshFormat, type Sources } from './mesh-packing';
import { indexArray, triangleSources } from './mesh-triangles';

/** The merged copies that hold one mesh. It goes with the mesh's other copies, and tells them. */
class Holders {
  readonly all = new Set<MergedCopy>();

  release(): void {
    for (const copy of [...this.all]) copy.lose(this);
  }
}

/** The meshes of merged bins on a device, in one vertex buffer and one index buffer. Each vertex names its slot. */
export class MergedCopy {
  format!: MeshFormat;
  readonly pulled = undefined;
  /** The indices of slot `i` run from `firsts[i]` up to `firsts[i + 1]`. */
  firsts!: Uint32Array;
  readonly #gpu: Gpu;
  readonly #holders = new Set<Holders>();
  #owner!: WeakRef<MergedBins>;
  #vertices: BufferHandle | undefined;
  #indices: BufferHandle | undefined;
  #indexFormat: Draw['indexFormat'] = 'uint16';

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  refresh(merged: MergedBins, extras: MeshExtras): this {
    if (!this.#indices) this.#upload(merged, extras);
    return this;
  }

  fill(draw: Draw): void {
    draw.vertexBuffers[0] = this.#vertices!;
    draw.vertexOffsets[0] = 0;
    draw.indexBuffer = this.#indices;
    draw.indexFormat = this.#indexFormat;
  }

  /** Disposing all of its meshes frees it, even if their scene is never drawn again. */
  lose(holders: Holders): void {
    this.#holders.delete(holders);
    const owner = this.#owner.deref();
    if (owner && !this.#holders.size) evict(owner);
  }

  release(): void {
    for (const { all } of this.#holders) all.delete(this);
    this.#gpu.release(this.#vertices);
    this.#gpu.release(this.#indices);
  }

  #upload(merged: MergedBins, extras: MeshExtras): void {
    const gpu = this.#gpu;
    const pieces = merged.parts.map((part, slot) => {
      if (!part) return undefined;
      const { mesh } = part.bin;
      const { sources: own, indices } = triangleSources(mesh, extras);
      const sources: Sources = { ...own, a_slot: [new Float32Array(mesh.vertexCount).fill(slot), 1, 'float'] };
      const holders = gpu.copies.get(mesh, Holders);
      holders.all.add(this);
      this.#holders.add(holders);
      this.format ??= meshFormat('triangles', sources);
      return { indices, words: interleave(sources, this.format, [0, mesh.vertexCount]) };
    });
    const stride = this.format.fields.length;
    const words = new Uint32Array(pieces.reduce((sum, piece) => sum + (piece?.words.length ?? 0), 0));
    const indexCount = pieces.reduce((sum, piece) => sum + (piece?.indices.length ?? 0), 0);
    const indices = indexArray(indexCount, words.length / stride);
    this.firsts = new Uint32Array(pieces.length + 1);
    for (let slot = 0, vertex = 0, index = 0; slot < pieces.length; this.firsts[++slot] = index) {
      const piece = pieces[slot];
      if (!piece) continue;
      words.set(piece.words, vertex * stride);
      for (const own of piece.indices) indices[index++] = vertex + own;
      vertex += piece.words.length / stride;
    }

    this.#owner = new WeakRef(merged);
    this.#indexFormat = indices instanceof Uint16Array ? 'uint16' : 'uint32';
    this.#vertices = gpu.createBuffer(`${merged}`, 'vertex', words.byteLength || 4, merged);
    this.#indices = gpu.createBuffer(`${merged}`, 'index', indices.byteLength || 4, merged);
    if (!indices.length) return;
    gpu.writeBuffer(this.#vertices, 0, words);
    gpu.writeBuffer(this.#indices, 0, indices);
  }
}
