import * as diptych from 'diptych';
import { AMBIENT_LEVEL, FAR, NEAR, SHADOW, SUN_DIRECTION, SUN_LEVEL } from '../scenes/setting.js';

export function startRenderer({ container, api }) {
  return diptych.createRenderer({ target: container, backends: [api], samples: 1, pixelRatio: 1 });
}

export function litScene(shadow) {
  const scene = new diptych.Scene({ background: '#000000' });
  scene.add(new diptych.AmbientLight({ intensity: AMBIENT_LEVEL }));
  scene.add(new diptych.DirectionalLight({ direction: SUN_DIRECTION, intensity: Math.PI * SUN_LEVEL, shadow }));
  return scene;
}

function stage(world, renderer) {
  const scene = litScene(world.shadowRadius && new diptych.Shadow({ ...SHADOW, cascades: 1 }));
  const camera = new diptych.PerspectiveCamera({ fov: world.camera.fov, near: NEAR, far: FAR });
  const meshes = world.meshes.map((geometry) => new diptych.Mesh(geometry));
  const materials = world.materials.map((paint) => new diptych.StandardMaterial(paint));

  function render() {
    const { position, target } = world.camera;
    camera.transform.setPosition(position[0], position[1], position[2]).lookAt(target);
    renderer.render(scene, camera);
  }

  return { scene, meshes, materials, render };
}

export async function primitives(world, host) {
  const { scene, meshes, materials, render } = stage(world, host.renderer ?? (await startRenderer(host)));
  const { positions, rotations, moved, replaced } = world;
  const nodes = [];

  function pose(i) {
    nodes[i].transform
      .setPosition(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2])
      .setRotation(rotations[4 * i], rotations[4 * i + 1], rotations[4 * i + 2], rotations[4 * i + 3]);
  }

  function create(i) {
    const { mesh, material, parent } = world.nodes[i];
    nodes[i] = new diptych.Primitive(meshes[mesh], { material: materials[material] });
    pose(i);
    (parent === undefined ? scene : nodes[parent]).add(nodes[i]);
  }

  function replace(i) {
    nodes[i].parent.remove(nodes[i]);
    create(i);
  }

  world.nodes.forEach((_, i) => create(i));
  return () => {
    moved.forEach(pose);
    replaced.forEach(replace);
    render();
  };
}

export async function instances(world, host) {
  const { scene, meshes, materials, render } = stage(world, await startRenderer(host));
  const instancer = scene.add(new diptych.MeshInstancer(meshes[0], { material: materials[0] }));
  const poses = { count: world.nodes.length, positions: world.positions, rotations: world.rotations };
  return () => {
    instancer.setInstances(poses);
    render();
  };
}

export async function quads({ count, side, textures, corners }, host) {
  const renderer = await startRenderer(host);
  const scene = new diptych.Scene({ background: '#000000' });
  const camera = new diptych.PerspectiveCamera();
  const ui = new diptych.Ui(renderer);
  const images = textures.map((data) => new diptych.Texture({ width: side, height: side, data, filter: 'nearest' }));
  const rect = { min: [0, 0], max: [0, 0], color: '#ffffff', texture: images[0] };
  return () => {
    for (let i = 0; i < count; i++) {
      rect.min[0] = corners[2 * i];
      rect.min[1] = corners[2 * i + 1];
      rect.max[0] = rect.min[0] + side;
      rect.max[1] = rect.min[1] + side;
      rect.texture = images[i % images.length];
      ui.rect(rect);
    }
    renderer.render(scene, camera);
  };
}
