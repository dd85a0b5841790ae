import { primitives } from '../engines/floor.js';
import { box } from '../scenes/box.js';
import { CUBE } from '../scenes/setting.js';

export async function draw(host) {
  const world = {
    meshes: [box(1)],
    materials: [{ color: CUBE.color, opacity: 1 }],
    nodes: [{ mesh: 0, material: 0 }],
    positions: new Float32Array(3),
    rotations: Float32Array.of(0, 0, 0, 1),
    moved: [],
    camera: { fov: CUBE.fov, position: CUBE.eye, target: [0, 0, 0] },
  };
  const drawFrame = await primitives(world, host);
  drawFrame();
}
