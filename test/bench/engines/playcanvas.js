import * as pc from 'playcanvas';
import { levelSwitcher } from '../scenes/forest.js';
import { AMBIENT_LEVEL, FAR, NEAR, SHADOW, SIZE, SUN_DIRECTION, SUN_LEVEL } from '../scenes/setting.js';

/** With only the systems that the scenes use, so that the others cost neither time nor bytes. */
export async function startApp({ container, api }) {
  const canvas = container.appendChild(Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE }));
  const options = new pc.AppOptions();
  options.graphicsDevice = await pc.createGraphicsDevice(canvas, { deviceTypes: [api], antialias: false });
  options.componentSystems = [pc.RenderComponentSystem, pc.CameraComponentSystem, pc.LightComponentSystem];
  const app = new pc.AppBase(canvas);
  app.init(options);
  return app;
}

export function addEntity(parent, component, settings) {
  const entity = new pc.Entity();
  entity.addComponent(component, settings);
  parent.addChild(entity);
  return entity;
}

export function addLights(app, shadowRadius) {
  app.scene.ambientLight = new pc.Color(AMBIENT_LEVEL, AMBIENT_LEVEL, AMBIENT_LEVEL).gamma();
  const shadow = { shadowResolution: SHADOW.size, shadowDistance: SHADOW.distance, normalOffsetBias: 0.2 };
  const settings = { type: 'directional', intensity: SUN_LEVEL, castShadows: Boolean(shadowRadius), shadowBias: 0.2 };
  const sun = addEntity(app.root, 'light', { ...settings, ...shadow });
  sun.setRotation(new pc.Quat().setFromDirections(pc.Vec3.DOWN, new pc.Vec3(SUN_DIRECTION)));
}

export function createMaterial({ color, opacity }) {
  const material = new pc.StandardMaterial();
  Object.assign(material, { diffuse: new pc.Color(...color).gamma(), useMetalness: true, metalness: 0, gloss: 0 });
  if (opacity < 1) Object.assign(material, { opacity, blendType: pc.BLEND_NORMAL, depthWrite: false });
  material.update();
  return material;
}

function createMesh(device, { positions, normals, indices }) {
  const mesh = new pc.Mesh(device);
  mesh.setPositions(positions);
  mesh.setNormals(normals);
  mesh.setIndices(indices);
  mesh.update();
  return mesh;
}

async function stage(world, host) {
  const app = await startApp(host);
  addLights(app, world.shadowRadius);
  const lens = { fov: world.camera.fov, nearClip: NEAR, farClip: FAR, clearColor: pc.Color.BLACK };
  const camera = addEntity(app.root, 'camera', lens);
  const meshes = world.meshes.map((geometry) => createMesh(app.graphicsDevice, geometry));

  // The two steps of the engine's own loop, which is not started because it would not wait for the GPU.
  function render() {
    const { position, target } = world.camera;
    camera.setLocalPosition(position[0], position[1], position[2]);
    camera.lookAt(target[0], target[1], target[2]);
    app.update(1 / 60);
    app.render();
  }

  return { app, meshes, materials: world.materials.map(createMaterial), render };
}

export async function primitives(world, host) {
  const { app, meshes, materials, render } = await stage(world, host);
  const { positions, rotations, moved, replaced } = world;
  const shadows = Boolean(world.shadowRadius);
  const nodes = [];

  function pose(i) {
    nodes[i].setLocalPosition(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]);
    nodes[i].setLocalRotation(rotations[4 * i], rotations[4 * i + 1], rotations[4 * i + 2], rotations[4 * i + 3]);
  }

  function create(i) {
    const { mesh, material, parent } = world.nodes[i];
    const meshInstances = [new pc.MeshInstance(meshes[mesh], materials[material])];
    const settings = { meshInstances, castShadows: shadows, receiveShadows: shadows };
    nodes[i] = addEntity(parent === undefined ? app.root : nodes[parent], 'render', settings);
    pose(i);
  }

  function replace(i) {
    nodes[i].destroy();
    create(i);
  }

  world.nodes.forEach((_, i) => create(i));
  const show = (i, mesh) => (nodes[i].render.meshInstances[0].mesh = meshes[mesh]);
  const switchLevels = world.levels && levelSwitcher(world, show);
  // A mesh that no instance refers to would be destroyed.
  for (const mesh of meshes) mesh.incRefCount();
  return () => {
    switchLevels?.();
    moved.forEach(pose);
    replaced.forEach(replace);
    render();
  };
}

export async function instances(world, host) {
  const { app, meshes, materials, render } = await stage(world, host);
  const { positions, rotations } = world;
  const count = world.nodes.length;
  const format = pc.VertexFormat.getDefaultInstancingFormat(app.graphicsDevice);
  const buffer = new pc.VertexBuffer(app.graphicsDevice, format, count, { usage: pc.BUFFER_DYNAMIC });
  const instance = new pc.MeshInstance(meshes[0], materials[0]);
  instance.setInstancing(buffer);
  addEntity(app.root, 'render', { meshInstances: [instance], castShadows: false, receiveShadows: false });
  const matrices = new Float32Array(16 * count);
  const position = new pc.Vec3();
  const rotation = new pc.Quat();
  const matrix = new pc.Mat4();
  return () => {
    for (let i = 0; i < count; i++) {
      matrix.setTRS(position.fromArray(positions, 3 * i), rotation.fromArray(rotations, 4 * i), pc.Vec3.ONE);
      matrices.set(matrix.data, 16 * i);
    }
    buffer.setData(matrices);
    render();
  };
}
