import { vec3 } from 'gl-matrix';
import type { LightingContext } from '../frame/lighting/lighting-plugin';
import { effectiveMaterial } from '../materials/effective-material';
import { REACH, UNKNOWN_REACH } from '../materials/material';
import { AFFINE_LENGTH } from '../math/affine';
import { EXTENT_LENGTH } from '../math/regions';
import type { Bin } from '../scene/bin';
import type { BinTable } from '../scene/bin-table';
import type { MeshNode } from '../scene/mesh-node';
import { ROW } from '../scene/scene-node';
import { DRAWABLE } from '../scene/seams';
import { PlacedBox } from './placed-box';

type Viewer = Pick<LightingContext, 'content' | 'overlays'>;

/** What draws a box. */
export type Drawer = Bin | MeshNode;

/** Immediate triangles have no drawer. */
export type BoxVisitor = (box: PlacedBox, drawer: Drawer | undefined) => void;

export type BoxTest = (box: PlacedBox) => boolean;

const IDENTITY = new Float64Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]);

const box = new PlacedBox();
const extent = new Float64Array(6);
const regionExtent = new Float64Array(EXTENT_LENGTH);
let visitor: BoxVisitor | undefined;
let drawer: Drawer | undefined;

/**
 * Visits the bounds of each mesh that a view's layers show, in view or not. The box is reused. It may leave out all
 * that lies in a box for which `matters` is false.
 */
export function forEachBox(view: Viewer, visit: BoxVisitor, matters?: BoxTest): void {
  const { content, overlays } = view;
  const { index, calls, layers } = content;
  visitor = visit;
  visitRows(index, layers, matters);
  if (calls) visitRows(calls, layers, matters);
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

function visitRows(table: BinTable, layers: number, matters: BoxTest | undefined): void {
  const bins = table.allBins();
  for (let i = 0; i < bins.length; i++) {
    const bin = (drawer = bins[i]);
    const change = likelyReach(bin) - reachOf(bin);
    const regions = matters && bin.regions?.isUsable ? bin.regions : undefined;
    for (let k = 0; k < 6; k++) extent[k] = bin.extent[k] + (k < 3 ? 0 : change);
    for (let region = 0; regions && region < regions.count; region++) {
      const { extents, starts, places } = regions;
      for (let k = 0; k < EXTENT_LENGTH; k++) regionExtent[k] = extents[region * EXTENT_LENGTH + k];
      if (box.place(IDENTITY, 0, regionExtent, Infinity).radius < Infinity && !matters!(box)) continue;
      for (let at = starts[region]; at < starts[region + 1]; at++) visitRow(table, bin, places[at], layers);
    }
    for (let place = regions?.groupedCount ?? 0; place < bin.size; place++) visitRow(table, bin, place, layers);
  }
}

function visitRow({ masks, matrices }: BinTable, bin: Bin, place: number, layers: number): void {
  const { rows, size, placement, mesh } = bin;
  if (place >= size || !(masks[rows[place]] & layers)) return;
  visitBox(placement ?? matrices, placement ? 0 : rows[place] * AFFINE_LENGTH, extent, mesh.vertexCount);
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
