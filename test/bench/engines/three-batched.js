import { BatchedMesh, Color, Matrix4, Quaternion, Vector3 } from 'three';
import { sum } from '../cli/statistics.js';
import { stage } from './three.js';

/** For still scenes of one kind of material. Each part is culled by itself, and none is sorted, as in Diptych. */
export async function primitives(world, host) {
  const { scene, meshes, materials, render } = await stage(world, host);
  const total = (name) => sum(world.meshes.map((mesh) => mesh[name].length));
  const material = materials[0].clone();
  material.color.set('white');
  const batch = new BatchedMesh(world.nodes.length, total('positions') / 3, total('indices'), material);
  batch.sortObjects = false;
  const ids = meshes.map((mesh) => batch.addGeometry(mesh));
  world.nodes.forEach((node, i) => {
    const id = batch.addInstance(ids[node.mesh]);
    const place = [new Vector3().fromArray(world.positions, 3 * i), new Quaternion().fromArray(world.rotations, 4 * i)];
    batch.setMatrixAt(id, new Matrix4().compose(...place, new Vector3(1, 1, 1)));
    batch.setColorAt(id, new Color(...world.materials[node.material].color));
  });
  scene.add(batch);
  return render;
}
