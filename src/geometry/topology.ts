import type { Range } from './ranges';

/** For each topology: the corners of one element, and which vertex of a run of `count` is corner `k` of element `i`. */
const TOPOLOGIES = {
  points: [1, (i) => i],
  lines: [2, (i, k) => 2 * i + k],
  'line-strip': [2, (i, k) => i + k],
  'line-loop': [2, (i, k, count) => (i + k) % count],
  triangles: [3, (i, k) => 3 * i + k],
  // Every other triangle of a strip swaps two corners, so that all wind the same way.
  'triangle-strip': [3, (i, k) => i + (i & 1 && k ? 3 - k : k)],
  'triangle-fan': [3, (i, k) => (k ? i + k : 0)],
} satisfies Record<string, [number, (i: number, k: number, count: number) => number]>;

export type Topology = keyof typeof TOPOLOGIES;

export function topologies(): Topology[] {
  return Object.keys(TOPOLOGIES) as Topology[];
}

/** 3 for triangles, 2 for lines, 1 for points. */
export function cornersOf(topology: Topology): number {
  return TOPOLOGIES[topology][0];
}

/** Whether each vertex of a run belongs to one element only. */
export function isList(topology: Topology): boolean {
  return !topology.includes('-');
}

/** A mesh's triangles, lines or points, with strips, fans and loops unrolled. */
export interface Elements {
  readonly count: number;
  vertexAt(element: number, corner: number): number;
  /** The lines or points that have any of these vertices. The first call on an indexed mesh reads all its indices. */
  findWith(vertices: Range): Range[];
}

export function elementsOf(topology: Topology, indices: Uint32Array | undefined, vertexCount: number): Elements {
  const [corners, placeOf] = TOPOLOGIES[topology];
  const run = indices?.length ?? vertexCount;
  const count = Math.max(isList(topology) ? run / corners : topology === 'line-loop' ? run : run - corners + 1, 0);
  let placesOf: ((vertices: Range) => Range[]) | undefined;

  const atPlaces = ([start, end]: Range): Range[] => {
    if (isList(topology)) return [[Math.floor(start / corners), Math.ceil(end / corners)]];
    const own: Range = [Math.max(start - 1, 0), Math.min(end, count)];
    return topology === 'line-loop' && !start ? [own, [count - 1, count]] : [own];
  };
  return {
    count,
    vertexAt(element, corner) {
      const place = placeOf(element, corner, run);
      return indices ? indices[place] : place;
    },
    findWith(vertices) {
      if (!indices) return atPlaces(vertices);
      placesOf ??= invertIndices(indices, vertexCount);
      return placesOf(vertices).flatMap(atPlaces);
    },
  };
}

/** The vertices of each element in turn. */
export function listElements(topology: Topology, indices: Uint32Array | undefined, vertexCount: number): Uint32Array {
  if (indices && isList(topology)) return indices;
  const corners = cornersOf(topology);
  const { count, vertexAt } = elementsOf(topology, indices, vertexCount);
  return new Uint32Array(count * corners).map((_, at) => vertexAt(Math.floor(at / corners), at % corners));
}

/** Gives the function that finds the places in `indices` which name some vertices. */
function invertIndices(indices: Uint32Array, vertexCount: number): (vertices: Range) => Range[] {
  // The places of one vertex form a linked list, from the last one back.
  const last = new Int32Array(vertexCount).fill(-1);
  const previous = new Int32Array(indices.length);
  indices.forEach((vertex, place) => {
    previous[place] = last[vertex];
    last[vertex] = place;
  });
  return ([start, end]) => {
    const places: Range[] = [];
    for (let vertex = start; vertex < end; vertex++) {
      for (let place = last[vertex]; place >= 0; place = previous[place]) places.push([place, place + 1]);
    }
    return places;
  };
}
