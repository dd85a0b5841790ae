import { vec3 } from 'gl-matrix';
import type { ViewContent } from '../frame/view-content';
import { effectiveMaterial } from '../materials/effective-material';
import { REACH, UNKNOWN_REACH } from '../materials/material';
import { AFFINE_LENGTH } from '../math/affine';
import type { BinTable } from '../scene/bin-table';
import type { MeshNode } from '../scene/mesh-node';
import { ROW } from '../scene/scene-node';
import { DRAWABLE } from '../scene/seams';
import { PlacedBox } from './placed-box';

export type BoxVisitor = (box: PlacedBox) => void;
type Drawer = Pick<MeshNode, 'mesh' | 'material'>;

const box = new PlacedBox();
const extent = new Float64Array(6);

/** Visits the bounds of each mesh that a view's layers show, in view or not. The box is reused. */
export function forEachBox({ index, calls, layers }: ViewContent, visit: BoxVisitor): void {
  visitRows(index, layers, visit);
  if (calls) visitRows(calls, layers, visit);
  for (let i = 0; i < index.drawables.length; i++) {
    const node = index.drawables[i] as MeshNode;
    const drawable = node[DRAWABLE]!;
    if (!drawable.measure || !(index.masks[node[ROW]] & layers)) continue;
    drawable.measure(extent, likelyReach(node));
    visitUnlessEmpty(box.place(index.matrices, node[ROW] * AFFINE_LENGTH, extent, Infinity), visit);
  }
}

function visitRows({ bins, masks, matrices }: BinTable, layers: number, visit: BoxVisitor): void {
  for (let i = 0; i < bins.length; i++) {
    const bin = bins[i];
    const { rows, size, placement, mesh: { vertexCount } } = bin;
    const change = likelyReach(bin) - reachOf(bin);
    for (let k = 0; k < 6; k++) extent[k] = bin.extent[k] + (k < 3 ? 0 : change);
    for (let place = 0; place < size; place++) {
      const row = rows[place];
      if (!(masks[row] & layers)) continue;
      const at = placement ? 0 : row * AFFINE_LENGTH;
      visitUnlessEmpty(box.place(placement ?? matrices, at, extent, vertexCount), visit);
    }
  }
}

function visitUnlessEmpty(placed: PlacedBox, visit: BoxVisitor): void {
  if (placed.radius < Infinity) visit(placed);
}

function reachOf({ mesh, material }: Drawer): number {
  return effectiveMaterial(mesh, material)?.[REACH] ?? 0;
}

/** A material that doesn't say how far it moves vertices is taken to move them by up to the mesh's own size. */
function likelyReach(drawer: Drawer): number {
  const reach = reachOf(drawer);
  return reach === UNKNOWN_REACH ? vec3.distance(drawer.mesh.bounds.min, drawer.mesh.bounds.max) : reach;
}
