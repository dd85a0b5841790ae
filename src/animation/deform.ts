import type { Mesh } from '../geometry/mesh';
import { AFFINE_LENGTH } from '../math/affine';
import { jointAt, shareOf } from './pose-bounds';

/** Does to positions what the morph and skin shaders do, for picking. */
export function deformPositions(
  mesh: Mesh,
  morphWeights: Float32Array,
  palette: Float32Array | undefined,
): Float32Array {
  const { joints, weights, morphTargets = [] } = mesh.geometry;
  const positions = mesh.positions.slice();
  morphTargets.forEach(({ positions: offsets }, target) => {
    const weight = morphWeights[target];
    if (offsets && weight) for (let i = 0; i < positions.length; i++) positions[i] += weight * offsets[i];
  });
  if (!palette || !joints || !weights) return positions;

  for (let vertex = 0, to = 0; to < positions.length; vertex++, to += 3) {
    const x = positions[to], y = positions[to + 1], z = positions[to + 2];
    positions.fill(0, to, to + 3);
    for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
      const share = shareOf(weights, i);
      for (let row = 0, at = jointAt(joints, i) * AFFINE_LENGTH; share && row < 3; row++, at += 4) {
        positions[to + row] += share * (palette[at] * x + palette[at + 1] * y + palette[at + 2] * z + palette[at + 3]);
      }
    }
  }
  return positions;
}
