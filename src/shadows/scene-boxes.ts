import { vec3 } from 'gl-matrix';
import type { LightingContext } from '../frame/lighting/lighting-plugin';
import { effectiveMaterial } from '../materials/effective-material';
import { REACH, UNKNOWN_REACH } from '../materials/material';
import { AFFINE_LENGTH } from '../math/affine';
import type { Bin } from '../scene/bin';
import type { BinTable } from '../scene/bin-table';
import type { MeshNode } from '../scene/mesh-node';
import { ROW } from '../scene/scene-node';
import { DRAWABLE } from '../scene/seams';
import { PlacedBox } from './placed-box';

/** What draws a box. */
export type Drawer = Bin | MeshNode;

/** Immediate triangles have no drawer. */
export type BoxVisitor = (box: PlacedBox, drawer: Drawer | undefined) => void;

const box = new PlacedBox();
const extent = new Float64Array(6);
let visitor: BoxVisitor | undefined;
let drawer: Drawer | undefined;

/** Visits the bounds of each mesh that a view's layers show, in view or not. The box is reused. */
export function forEachBox(view: Pick<LightingContext, 'content' | 'overlays'>, visit: BoxVisitor): void {
  const { content, overlays } = view;
  const { index, calls, layers } = content;
  visitor = visit;
  visitRows(index, layers);
  if (calls) visitRows(calls, layers);
  for (let i = 0; i < index.drawables.length; i++) {
    const node = index.drawables[i] as MeshNode;
    const drawable = node[DRAWABLE]!;
    if (!drawable.measure || !(index.masks[node[ROW]] & layers)) continue;
    drawer = node;
    drawable.measure(extent, likelyReach(node));
    visitBox(index.matrices, node[ROW] * AFFINE_LENGTH, extent);
  }
  drawer = undefined;
  for (let i = 0; i < overlays.length; i++) overlays[i].forEachReceiver?.(visitBox);
  visitor = undefined;
}

function visitRows({ bins, masks, matrices }: BinTable, layers: number): void {
  for (let i = 0; i < bins.length; i++) {
    const bin = (drawer = bins[i]);
    const { rows, size, placement, mesh: { vertexCount } } = bin;
    const change = likelyReach(bin) - reachOf(bin);
    for (let k = 0; k < 6; k++) extent[k] = bin.extent[k] + (k < 3 ? 0 : change);
    for (let place = 0; place < size; place++) {
      const at = placement ? 0 : rows[place] * AFFINE_LENGTH;
      if (masks[rows[place]] & layers) visitBox(placement ?? matrices, at, extent, vertexCount);
    }
  }
}

function visitBox(matrices: Float64Array, at: number, bounds: Float64Array, vertexCount = Infinity): void {
  // The radius of something empty is infinite, or isn't a number.
  if (box.place(matrices, at, bounds, vertexCount).radius < Infinity) visitor!(box, drawer);
}

function reachOf({ mesh, material }: Drawer): number {
  return effectiveMaterial(mesh, material)?.[REACH] ?? 0;
}

/** A material that doesn't say how far it moves vertices is taken to move them by up to the mesh's own size. */
function likelyReach(each: Drawer): number {
  const reach = reachOf(each);
  return reach === UNKNOWN_REACH ? vec3.distance(each.mesh.bounds.min, each.mesh.bounds.max) : reach;
}
