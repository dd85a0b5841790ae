import * as diptych from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { AMBIENT_LEVEL, FAR, NEAR, SHADOW, SUN_DIRECTION, SUN_LEVEL } from '../scenes/setting.js';

export function startRenderer({ container, api }, options) {
  return diptych.createRenderer({ target: container, backends: [api], samples: 1, pixelRatio: 1, ...options });
}

export function litScene(shadow) {
  const scene = new diptych.Scene({ background: '#000000' });
  scene.add(new diptych.AmbientLight({ intensity: AMBIENT_LEVEL }));
  scene.add(new diptych.DirectionalLight({ direction: SUN_DIRECTION, intensity: Math.PI * SUN_LEVEL, shadow }));
  return scene;
}

function aim(camera, { position, target }) {
  camera.transform.setPosition(position[0], position[1], position[2]).lookAt(target);
}

function stage(world, renderer) {
  const scene = litScene(world.shadowRadius && new diptych.Shadow({ ...SHADOW, cascades: 1 }));
  const camera = new diptych.PerspectiveCamera({ fov: world.camera.fov, near: NEAR, far: FAR });
  const meshes = world.meshes?.map((geometry) => new diptych.Mesh(geometry));
  const materials = world.materials?.map((paint) => new diptych.StandardMaterial(paint));
  const levels = world.levels?.map(({ mesh, below }) => ({ mesh: meshes[mesh], below }));
  if (levels) meshes[0].detail = new diptych.DetailLevels(levels);

  function render() {
    aim(camera, world.camera);
    renderer.render(scene, camera);
    return renderer;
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
    return render();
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

export async function crowd(world, host) {
  const { scene, render } = stage(world, await startRenderer(host));
  const model = await loadGltf(world.url);
  const players = world.places.map((place, i) => {
    const fox = scene.add(model.instantiate());
    fox.transform.setPosition(...place).setScale(world.scale);
    fox.player.play(world.clip, { time: world.startOf(i) });
    return fox.player;
  });
  return () => {
    for (const player of players) player.update(world.delta);
    return render();
  };
}

export async function product(world, host) {
  const renderer = await startRenderer(host, { samples: 4, toneMapping: 'neutral' });
  const environment = await diptych.loadEnvironment(world.environment);
  const scene = new diptych.Scene({ background: '#000000', environment });
  scene.add((await loadGltf(world.url)).root);
  const camera = new diptych.PerspectiveCamera({ fov: world.camera.fov, near: 0.1, far: 10 });
  return () => {
    aim(camera, world.camera);
    renderer.render(scene, camera);
  };
}
