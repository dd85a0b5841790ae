import { VERSION } from '../assets/asset';
import { partsEditedSince } from '../assets/edit-log';
import { NO_VERSION } from '../base/version';
import type { Mesh } from '../geometry/mesh';
import { mergeRanges, type Range } from '../geometry/ranges';
import { cornersOf } from '../geometry/topology';
import type { Gpu } from './gpu';
import { keepFault, type KeptFault } from './kept-fault';
import type { MeshExtras, MeshStore } from './mesh-packing';
import { QuadStore } from './mesh-quads';
import { TriangleStore } from './mesh-triangles';

/** A mesh's vertices and indices on a device. */
export class MeshCopy {
  readonly #gpu: Gpu;
  #version = NO_VERSION;
  /** Why that version couldn't be uploaded. */
  #fault: KeptFault | undefined;
  #store: MeshStore | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Brings the copy up to date. It throws if the mesh can't be drawn. */
  refresh(mesh: Mesh, extras: MeshExtras): MeshStore {
    if (mesh[VERSION] !== this.#version) {
      this.#fault = keepFault(mesh, () => this.#uploadEdits(mesh) || this.#upload(mesh, extras));
      this.#version = mesh[VERSION];
    }
    if (this.#fault) throw this.#fault(mesh);
    return this.#store!;
  }

  release(): void {
    this.#store?.release();
  }

  /** False if that is not enough to bring the copy up to date. */
  #uploadEdits(mesh: Mesh): boolean {
    const edits = this.#fault ? undefined : partsEditedSince<Range>(mesh, this.#version);
    return !!edits && this.#store!.uploadEdits(mergeRanges(edits));
  }

  #upload(mesh: Mesh, extras: MeshExtras): void {
    const Store = cornersOf(mesh.topology) === 3 ? TriangleStore : QuadStore;
    if (!(this.#store instanceof Store)) {
      this.release();
      this.#store = new Store(this.#gpu);
    }
    this.#store.upload(mesh, extras);
  }
}
