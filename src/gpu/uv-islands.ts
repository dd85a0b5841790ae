/**
 * For each vertex, the centre and the half size of the bounds of its island's UVs. An island is a set of triangles that
 * share vertices, such as one tile of an atlas.
 */
export function uvIslandBounds(uvs: Float32Array, triangles: Uint32Array): Float32Array {
  const count = uvs.length / 2;
  // A disjoint-set forest: each vertex leads, link by link, to the one that stands for its island.
  const links = new Uint32Array(count).map((_, vertex) => vertex);
  const islandOf = (vertex: number): number => {
    while (links[vertex] !== vertex) vertex = links[vertex] = links[links[vertex]];
    return vertex;
  };
  for (let i = 0; i < triangles.length; i++) links[islandOf(triangles[i])] = islandOf(triangles[i - (i % 3)]);

  const lows = uvs.slice();
  const highs = uvs.slice();
  for (let i = 0; i < uvs.length; i++) {
    const at = 2 * islandOf(i >> 1) + (i & 1);
    lows[at] = Math.min(lows[at], uvs[i]);
    highs[at] = Math.max(highs[at], uvs[i]);
  }
  return new Float32Array(4 * count).map((_, i) => {
    const at = 2 * islandOf(i >> 2) + (i & 1);
    return (i & 2 ? highs[at] - lows[at] : highs[at] + lows[at]) / 2;
  });
}
