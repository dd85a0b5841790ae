import * as three from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { levelSwitcher } from '../scenes/forest.js';
import { AMBIENT_LEVEL, FAR, NEAR, SHADOW, SUN_DIRECTION, SUN_LEVEL } from '../scenes/setting.js';

async function startRenderer({ container, api, size }, antialias = false) {
  const Renderer = api === 'webgpu' ? (await import('three/webgpu')).WebGPURenderer : three.WebGLRenderer;
  const renderer = new Renderer({ antialias, alpha: false });
  await renderer.init?.();
  renderer.setSize(size, size);
  container.append(renderer.domElement);
  return renderer;
}

function createSun(radius) {
  const sun = new three.DirectionalLight(0xffffff, Math.PI * SUN_LEVEL);
  sun.position.fromArray(SUN_DIRECTION).multiplyScalar(-(radius ?? 1));
  if (!radius) return sun;
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(SHADOW.size);
  Object.assign(sun.shadow.camera, { left: -radius, right: radius, bottom: -radius, top: radius, far: 2 * radius });
  return sun;
}

function createGeometry({ positions, normals, indices }) {
  return new three.BufferGeometry()
    .setAttribute('position', new three.BufferAttribute(positions.slice(), 3))
    .setAttribute('normal', new three.BufferAttribute(normals.slice(), 3))
    .setIndex(new three.BufferAttribute(indices.slice(), 1));
}

function createMaterial({ color, opacity }) {
  const transparent = opacity < 1;
  const settings = { color: new three.Color(...color), opacity, transparent, depthWrite: !transparent };
  return new three.MeshStandardMaterial(settings);
}

function aim(camera, { position, target }) {
  camera.position.fromArray(position);
  camera.lookAt(target[0], target[1], target[2]);
}

export async function stage(world, host) {
  const renderer = await startRenderer(host);
  renderer.shadowMap.enabled = Boolean(world.shadowRadius);
  const scene = new three.Scene();
  scene.add(new three.AmbientLight(0xffffff, Math.PI * AMBIENT_LEVEL), createSun(world.shadowRadius));
  const camera = new three.PerspectiveCamera(world.camera.fov, 1, NEAR, FAR);

  function render() {
    aim(camera, world.camera);
    renderer.render(scene, camera);
  }

  return { scene, meshes: world.meshes?.map(createGeometry), materials: world.materials?.map(createMaterial), render };
}

/** @param {three.Group} [group] Holds the meshes, in place of the scene itself. */
export async function primitives(world, host, group) {
  const { scene, meshes, materials, render } = await stage(world, host);
  const { positions, rotations, moved, replaced } = world;
  const nodes = [];
  if (group) scene.add(group);

  function pose(i) {
    nodes[i].position.fromArray(positions, 3 * i);
    nodes[i].quaternion.fromArray(rotations, 4 * i);
  }

  function create(i) {
    const { mesh, material, parent } = world.nodes[i];
    nodes[i] = new three.Mesh(meshes[mesh], materials[material]);
    nodes[i].castShadow = nodes[i].receiveShadow = Boolean(world.shadowRadius);
    pose(i);
    (parent === undefined ? (group ?? scene) : nodes[parent]).add(nodes[i]);
  }

  function replace(i) {
    nodes[i].removeFromParent().dispose();
    create(i);
  }

  world.nodes.forEach((_, i) => create(i));
  const switchLevels = world.levels && levelSwitcher(world, (i, mesh) => (nodes[i].geometry = meshes[mesh]));
  return () => {
    switchLevels?.();
    moved.forEach(pose);
    replaced.forEach(replace);
    render();
  };
}

export async function instances(world, host) {
  const { scene, meshes, materials, render } = await stage(world, host);
  const { positions, rotations } = world;
  const mesh = new three.InstancedMesh(meshes[0], materials[0], world.nodes.length);
  mesh.instanceMatrix.setUsage(three.DynamicDrawUsage);
  // Otherwise the bounds would have to be worked out again every frame.
  mesh.frustumCulled = false;
  scene.add(mesh);
  const position = new three.Vector3();
  const rotation = new three.Quaternion();
  const scale = new three.Vector3(1, 1, 1);
  const matrix = new three.Matrix4();
  return () => {
    for (let i = 0; i < mesh.count; i++) {
      matrix.compose(position.fromArray(positions, 3 * i), rotation.fromArray(rotations, 4 * i), scale);
      mesh.setMatrixAt(i, matrix);
    }
    mesh.instanceMatrix.needsUpdate = true;
    render();
  };
}

export async function crowd(world, host) {
  const { scene, render } = await stage(world, host);
  const model = await new GLTFLoader().loadAsync(world.url);
  const mixers = world.places.map((place, i) => {
    const fox = clone(model.scene);
    fox.position.fromArray(place);
    fox.scale.setScalar(world.scale);
    scene.add(fox);
    const mixer = new three.AnimationMixer(fox);
    mixer.clipAction(three.AnimationClip.findByName(model.animations, world.clip)).play().time = world.startOf(i);
    return mixer;
  });
  return () => {
    for (const mixer of mixers) mixer.update(world.delta);
    render();
  };
}

export async function product(world, host) {
  const renderer = await startRenderer(host, true);
  renderer.toneMapping = three.NeutralToneMapping;
  const scene = new three.Scene().add((await new GLTFLoader().loadAsync(world.url)).scene);
  scene.environment = await new HDRLoader().loadAsync(world.environment);
  scene.environment.mapping = three.EquirectangularReflectionMapping;
  const camera = new three.PerspectiveCamera(world.camera.fov, 1, 0.1, 10);
  return () => {
    aim(camera, world.camera);
    renderer.render(scene, camera);
  };
}
