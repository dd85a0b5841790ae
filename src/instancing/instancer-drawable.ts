import { evict } from '../assets/asset';
import { isDrawnIn, isSortedIn, type DrawContext } from '../frame/batching/draw-context';
import { effectiveMaterial, noMaterial } from '../materials/effective-material';
import { MARGIN, REACH, STATE } from '../materials/material';
import type { MaterialState } from '../materials/material-state';
import { AFFINE_LENGTH, boundingSphere, boxToExtent } from '../math/affine';
import type { MeshNode } from '../scene/mesh-node';
import { INDEX, ROW } from '../scene/scene-node';
import type { Drawable } from '../scene/seams';
import { BlendedInstances } from './blended-instances';
import { Instances } from './instances';
import { OpaqueInstances } from './opaque-instances';

const extent = new Float64Array(6);

/** How a scene culls and draws an instancer. */
export class InstancerDrawable implements Drawable {
  readonly instances: Instances;
  readonly #node: MeshNode;

  constructor(node: MeshNode) {
    this.instances = new Instances(node);
    this.#node = node;
  }

  get renderOrder(): number {
    return this.#node.renderOrder;
  }

  get state(): MaterialState | undefined {
    return effectiveMaterial(this.#node.mesh, this.#node.material)?.[STATE];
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
    const { instances } = this;
    const { kind } = context.setup;
    const material = effectiveMaterial(node.mesh, context.override ?? node.material);
    if (!instances.count || !isDrawnIn(kind, node.castShadow, material?.[STATE])) return;
    if (!material) {
      if (context.content.preparing) return;
      throw noMaterial(node, node.mesh);
    }
    const { cache } = context;
    const isSorted = isSortedIn(kind, material[STATE]);
    const draws = isSorted ? cache.get(BlendedInstances, instances) : cache.get(OpaqueInstances, this);
    draws.add(context, node, instances, material);
  }

  removed(): void {
    evict(this.instances);
  }
}
