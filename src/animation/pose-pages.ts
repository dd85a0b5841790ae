import type { DrawContext } from '../frame/batching/draw-context';
import type { Mesh } from '../geometry/mesh';
import type { Gpu } from '../gpu/gpu';
import { PosePage } from './pose-page';
import { MAX_MORPH_TARGETS } from './pose-shader';

/** Each page is this many times as large as the one before. A lone figure so takes little, and a crowd few draws. */
const GROWTH = 8;
/** More than a skin can have. */
const JOINT_RANGE = 4096;

/** Frees a mesh's pages, in every pass, with the mesh's other copies. */
class PagesOfMesh {
  readonly all = new Set<PosePages>();

  release(): void {
    for (const pages of this.all) pages.release();
  }
}

/**
 * The poses of one mesh that one pass draws. They take their slots anew in each frame, so a pose that the pass doesn't
 * see has none, and can't make a shadow map be drawn again. It must not refer to the mesh, which could then never go.
 */
export class PosePages {
  readonly #gpu: Gpu;
  readonly #pages: PosePage[] = [];
  /** How many of them the recording under way has used. */
  #used = 0;
  #targetCount = 0;
  #owner: PagesOfMesh | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** A page of the pass that has a free slot. */
  static pageFor(context: DrawContext, mesh: Mesh, jointCount: number): PosePage {
    const pages = context.cache.get(PosePages, mesh.id * JOINT_RANGE + jointCount);
    if (!pages.#used) pages.#begin(context, mesh);
    return pages.#openPage(jointCount);
  }

  upload(): void {
    for (let i = 0; i < this.#used; i++) this.#pages[i].upload();
    this.#used = 0;
  }

  release(): void {
    for (const page of this.#pages.splice(0)) page.release();
    this.#owner?.all.delete(this);
    this.#owner = undefined;
    this.#used = 0;
  }

  #begin(context: DrawContext, mesh: Mesh): void {
    const targetCount = Math.min(mesh.geometry.morphTargets?.length ?? 0, MAX_MORPH_TARGETS);
    if (targetCount !== this.#targetCount) this.release();
    this.#targetCount = targetCount;
    if (!this.#owner) {
      this.#owner = this.#gpu.copies.get(mesh, PagesOfMesh);
      this.#owner.all.add(this);
    }
    context.uploadAtEnd(this);
  }

  #openPage(jointCount: number): PosePage {
    const latest = this.#used ? this.#pages[this.#used - 1] : undefined;
    if (latest && latest.count < latest.capacity) return latest;
    const index = this.#used++;
    return (this.#pages[index] ??= new PosePage(this.#gpu, GROWTH ** (index + 1), this.#targetCount, jointCount));
  }
}
