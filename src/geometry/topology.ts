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

/** The vertices of each element in turn, with strips, fans and loops unrolled. */
export function listElements(topology: Topology, indices: Uint32Array | undefined, vertexCount: number): Uint32Array {
  if (indices && isList(topology)) return indices;
  const [corners, vertexAt] = TOPOLOGIES[topology];
  const count = indices?.length ?? vertexCount;
  const elements = isList(topology) ? count / corners : topology === 'line-loop' ? count : count - corners + 1;
  return new Uint32Array(Math.max(elements, 0) * corners).map((_, at) => {
    const vertex = vertexAt(Math.floor(at / corners), at % corners, count);
    return indices ? indices[vertex] : vertex;
  });
}
