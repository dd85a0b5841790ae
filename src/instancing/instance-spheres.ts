import { Snapshot } from '../base/snapshot';
import { nextVersion, NO_VERSION } from '../base/version';
import type { Sizes } from '../frame/batching/level-chooser';
import type { Mesh } from '../geometry/mesh';
import { effectiveMaterial } from '../materials/effective-material';
import { MARGIN, REACH } from '../materials/material';
import { AFFINE_LENGTH, applyParent, boundingSphere, boxToExtent, SPHERE_LENGTH } from '../math/affine';
import { Regions, type SphereList } from '../math/regions';
import type { MeshNode } from '../scene/mesh-node';
import type { SceneIndex } from '../scene/scene-index';
import { ROW } from '../scene/scene-node';
import type { Instances } from './instances';
import { CHUNK } from './stream';

/** Instances that were mostly edited are likely to be again. Only after this many quiet updates are they measured. */
const QUIET_UPDATES = 8;

const matrix = new Float64Array(AFFINE_LENGTH);
const sphere = new Float64Array(SPHERE_LENGTH);

/** A sphere in the world around each of an instancer's slots, for all passes to cull by. */
export class InstanceSpheres implements SphereList, Sizes {
  mesh!: Mesh;
  readonly extent = new Float64Array(6);
  spheres = new Float64Array(0);
  /** Each slot is its own row. */
  rows = new Uint32Array(0);
  size = 0;
  readonly regions = new Regions();
  readonly #sources = new Snapshot();
  #margin = 0;
  /** When the sources last changed, when the streams were last looked at, and when the spheres were last measured. */
  #changedAt = NO_VERSION;
  #lookedAt = NO_VERSION;
  #measuredAt = NO_VERSION;
  #quietUpdates = 0;
  #update = -1;
  #isCurrent = false;

  /** Says whether the spheres are up to date. Unless they are `needed`, it leaves those of busy instances stale. */
  update(index: SceneIndex, node: MeshNode, instances: Instances, needed: boolean): boolean {
    if (index.updates === this.#update && (this.#isCurrent || !needed)) return this.#isCurrent;
    const at = node[ROW] * AFFINE_LENGTH;
    const material = effectiveMaterial(node.mesh, node.material);
    this.#update = index.updates;
    this.mesh = node.mesh;
    this.#margin = material?.[MARGIN] ?? 0;
    boxToExtent(this.extent, node.mesh.bounds, material?.[REACH] ?? 0);
    this.#sources.addAll(index.matrices, at, AFFINE_LENGTH).addAll(this.extent).add(this.#margin);
    if (this.#sources.end()) this.#changedAt = nextVersion();

    const chunks = Math.ceil(instances.end / CHUNK);
    let edited = 0;
    for (let chunk = 0; chunk < chunks; chunk++) edited += +(this.#editOf(instances, chunk) > this.#lookedAt);
    this.#lookedAt = nextVersion();
    this.#quietUpdates = 8 * edited > chunks + 8 ? 0 : this.#quietUpdates + 1;
    this.#isCurrent = needed || this.#quietUpdates >= QUIET_UPDATES;
    if (this.#isCurrent) this.#measure(instances, index.matrices, at);
    return this.#isCurrent;
  }

  #editOf({ positions, rotations, scales }: Instances, chunk: number): number {
    const own = Math.max(positions.chunkVersions[chunk], rotations.chunkVersions[chunk], scales.chunkVersions[chunk]);
    return Math.max(own, this.#changedAt);
  }

  #measure(instances: Instances, matrices: Float64Array, at: number): void {
    const { end } = instances;
    const known = Math.min(this.size, end);
    if (end > this.rows.length) {
      const spheres = new Float64Array(instances.live.length * SPHERE_LENGTH);
      spheres.set(this.spheres);
      this.spheres = spheres;
      this.rows = Uint32Array.from(instances.live, (_, id) => id);
    }
    this.size = end;
    for (let start = 0; start < end; start += CHUNK) {
      if (start + CHUNK <= known && this.#editOf(instances, start / CHUNK) <= this.#measuredAt) continue;
      for (let id = start; id < Math.min(start + CHUNK, end); id++) {
        instances.writeAffine(id, matrix, 0);
        applyParent(matrix, 0, matrices, at);
        boundingSphere(sphere, 0, matrix, 0, this.extent);
        sphere[3] += this.#margin;
        let isSame = id < known;
        for (let i = 0, to = id * SPHERE_LENGTH; i < SPHERE_LENGTH; i++, to++) {
          isSame &&= this.spheres[to] === sphere[i];
          this.spheres[to] = sphere[i];
        }
        if (!isSame) this.regions.touch(id);
      }
    }
    this.#measuredAt = nextVersion();
    this.regions.update(this, this.spheres);
  }
}
