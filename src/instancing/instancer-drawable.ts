import { evict } from '../assets/asset';
import { isDrawnIn, isSortedIn, type DrawContext } from '../frame/batching/draw-context';
import type { Mesh } from '../geometry/mesh';
import { effectiveMaterial, noMaterial } from '../materials/effective-material';
import { MARGIN, REACH, STATE, type Material } from '../materials/material';
import type { MaterialState } from '../materials/material-state';
import { AFFINE_LENGTH, boundingSphere, boxToExtent } from '../math/affine';
import { INSIDE } from '../math/frustum';
import { LEAST_FOR_REGIONS } from '../math/regions';
import type { MeshNode } from '../scene/mesh-node';
import { INDEX, ROW } from '../scene/scene-node';
import type { Drawable } from '../scene/seams';
import { BlendedInstances } from './blended-instances';
import { InstanceSpheres } from './instance-spheres';
import { Instances } from './instances';
import { OpaqueInstances } from './opaque-instances';
import { SeenInstances, type Selection } from './seen-instances';

const extent = new Float64Array(6);

/** How a scene culls and draws an instancer. */
export class InstancerDrawable implements Drawable {
  readonly instances: Instances;
  readonly #node: MeshNode;
  #spheres: InstanceSpheres | undefined;
  /** By level of detail, for what passes keep in their caches. */
  readonly #keys: symbol[][] = [];

  constructor(node: MeshNode) {
    this.instances = new Instances(node);
    this.#node = node;
  }

  get renderOrder(): number {
    return this.#node.renderOrder;
  }

  forEachState(visit: (state: MaterialState) => void): void {
    for (let level = 0; level <= (this.#node.mesh.detail?.levels.length ?? 0); level++) {
      const material = this.#materialAt(level);
      if (material) visit(material[STATE]);
    }
  }

  bound(sphere: Float64Array): void {
    const node = this.#node;
    const material = effectiveMaterial(node.mesh, node.material);
    this.measure(extent, material?.[REACH] ?? 0);
    boundingSphere(sphere, 0, node[INDEX]!.matrices, node[ROW] * AFFINE_LENGTH, extent);
    sphere[3] += material?.[MARGIN] ?? 0;
  }

  measure(out: Float64Array, reach: number): void {
    const { positionBounds, largestScale } = this.instances;
    const { min, max } = this.#node.mesh.bounds;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) squared += (Math.max(-min[axis], max[axis]) + reach) ** 2;
    boxToExtent(out, positionBounds, largestScale * Math.sqrt(squared));
  }

  addDraws(context: DrawContext): void {
    const node = this.#node;
    if (!this.instances.count || (context.setup.kind === 'shadow' && !node.castShadow)) return;
    const seen = this.#select(context);
    for (let level = 0; level <= (node.mesh.detail?.levels.length ?? 0); level++) {
      if (seen?.byLevel[level].count !== 0) this.#addLevel(context, level, seen?.byLevel[level]);
    }
  }

  removed(): void {
    evict(this.instances);
  }

  #meshAt(level: number): Mesh {
    const { mesh } = this.#node;
    return level ? mesh.detail!.levels[level - 1].mesh : mesh;
  }

  #materialAt(level: number): Material | undefined {
    return effectiveMaterial(this.#meshAt(level), this.#node.material) ?? this.#node.mesh.material;
  }

  /** The instances that a pass sees, or `undefined` where it is cheaper to leave the culling to the device. */
  #select(context: DrawContext): SeenInstances | undefined {
    const { instances } = this;
    const { view, content, cache } = context;
    const hasLevels = !!this.#node.mesh.detail;
    if (!hasLevels) {
      if (instances.end < LEAST_FOR_REGIONS) return undefined;
      this.bound(extent);
      if (view.frustum.locate(extent.fill(extent[3], 4), 0) === INSIDE) return undefined;
    }
    const spheres = (this.#spheres ??= new InstanceSpheres());
    if (!spheres.update(content.index, this.#node, instances, hasLevels)) return undefined;
    if (!hasLevels && !spheres.regions.isUsable) return undefined;
    const seen = cache.get(SeenInstances, spheres);
    return 2 * seen.select(context, instances, spheres) < instances.end || hasLevels ? seen : undefined;
  }

  #addLevel(context: DrawContext, level: number, seen: Selection | undefined): void {
    const node = this.#node;
    const { cache, setup: { kind } } = context;
    const mesh = this.#meshAt(level);
    const material = context.override ?? this.#materialAt(level);
    if (!isDrawnIn(kind, node.castShadow, material?.[STATE])) return;
    if (!material) {
      if (context.content.preparing) return;
      throw noMaterial(node, mesh);
    }
    const keys = (this.#keys[level] ??= [Symbol('opaque'), Symbol('blended')]);
    const isSorted = isSortedIn(kind, material[STATE]);
    const draws = isSorted ? cache.get(BlendedInstances, keys[1]) : cache.get(OpaqueInstances, keys[0]);
    draws.add(context, node, mesh, material, seen);
  }
}
