import { Mesh } from '../geometry/mesh';
import type { Material } from '../materials/material';

export type Vertex = [x: number, y: number, z: number, nx: number, ny: number, nz: number, u: number, v: number];

/** A sheet of quadrilaterals. Seen from its front, columns run to the right and rows run down. */
export interface Grid {
  readonly columns: number;
  readonly rows: number;
  /** Called for columns 0 to `columns` and rows 0 to `rows`, both ends included. */
  vertexAt(column: number, row: number): Vertex;
}

/** Joins grids into one mesh, leaving out the triangles that have no area where a row closes to a point. */
export function meshOfGrids(grids: readonly Grid[], name: string, material: Material | undefined): Mesh {
  const positions: number[] = [], normals: number[] = [], uvs: number[] = [], indices: number[] = [];
  const apart = (a: number, b: number): boolean =>
    positions[3 * a] !== positions[3 * b] ||
    positions[3 * a + 1] !== positions[3 * b + 1] ||
    positions[3 * a + 2] !== positions[3 * b + 2];

  for (const { columns, rows, vertexAt } of grids) {
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const here = positions.length / 3;
        const above = here - columns - 1;
        const [x, y, z, nx, ny, nz, u, v] = vertexAt(column, row);
        positions.push(x, y, z);
        normals.push(nx, ny, nz);
        uvs.push(u, v);
        if (!row || !column) continue;
        if (apart(here - 1, here)) indices.push(above - 1, here - 1, here);
        if (apart(above - 1, above)) indices.push(above - 1, here, above);
      }
    }
  }
  return new Mesh({ positions, normals, uvs, indices, name, material });
}
