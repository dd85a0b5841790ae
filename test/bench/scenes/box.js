const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1]];

/** A centred box with flat faces: 24 vertices and 12 triangles. */
export function box(width, height = width, depth = width) {
  const size = [width, height, depth];
  const positions = new Float32Array(72);
  const normals = new Float32Array(72);
  const indices = new Uint16Array(36);
  for (let face = 0; face < 6; face++) {
    const [axis, across, up] = [face % 3, (face + 1) % 3, (face + 2) % 3];
    const side = face < 3 ? 1 : -1;
    CORNERS.forEach(([u, v], corner) => {
      const at = 3 * (4 * face + corner);
      positions[at + axis] = (side * size[axis]) / 2;
      positions[at + across] = (side * u * size[across]) / 2;
      positions[at + up] = (v * size[up]) / 2;
      normals[at + axis] = side;
    });
    indices.set([0, 1, 2, 0, 2, 3].map((corner) => 4 * face + corner), 6 * face);
  }
  return { positions, normals, indices };
}
