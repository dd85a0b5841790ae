/** Jobs that Diptych alone does: some give a count, and the others are timed at two sizes. */
import {
  DirectionalLight, Group, Mesh, MeshInstancer, PerspectiveCamera, PointLight, Primitive, Scene, Shadow,
  StandardMaterial, UnlitMaterial, cube, quad,
} from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { seededRandom } from './setting.js';

const MIB = 2 ** 20;
const FRAMES = 20;
const camera = new PerspectiveCamera({ position: [0, 0, 120] });
const random = seededRandom();
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const scatter = (count) => Float32Array.from({ length: 3 * count }, () => 80 * random() - 40);

function cubes(count, meshFor) {
  const scene = new Scene();
  const nodes = times(count, (i) => scene.add(new Primitive(meshFor(i), { position: scatter(1) })));
  return { scene, nodes };
}

function litCubes(count, ...lights) {
  const mesh = cube({ material: new StandardMaterial() });
  const made = cubes(count, () => mesh);
  for (const light of lights) made.scene.add(light);
  return made;
}

function puffs(count, ...alphaModes) {
  const scene = new Scene();
  for (const alphaMode of alphaModes) {
    const instancer = scene.add(new MeshInstancer(quad({ material: new UnlitMaterial({ alphaMode }) })));
    instancer.setInstances({ count, positions: scatter(count) });
  }
  return scene;
}

function frame(renderer, scene) {
  renderer.render(scene, camera);
  return renderer.stats;
}

/** Draws one frame now, and gives a function that draws more, each after an edit. */
function framesOf(renderer, scene, edit) {
  frame(renderer, scene);
  return () => times(FRAMES, (i) => (edit?.(i), frame(renderer, scene)));
}

export const COUNTED = {
  'Shadow draws in a frame in which nothing moved': {
    most: 0,
    count(renderer) {
      const { scene } = litCubes(100, new DirectionalLight({ shadow: new Shadow() }));
      return framesOf(renderer, scene)().at(-1).drawCalls - frame(renderer, litCubes(100).scene).drawCalls;
    },
  },
  'MiB that a shadow adds to four views of one scene and camera': {
    most: 65,
    count(renderer) {
      const sun = new DirectionalLight();
      const { scene } = litCubes(100, sun);
      const viewports = times(4, (i) => ({ x: 128 * (i % 2), y: 128 * (i >> 1), width: 128, height: 128 }));
      const views = viewports.map((viewport) => ({ scene, camera, viewport }));
      const bytes = () => (renderer.render(views), renderer.stats.gpuBytes);
      const before = bytes();
      sun.shadow = new Shadow();
      return (bytes() - before) / MIB;
    },
  },
  'GPU bytes for a coloured point': {
    most: 24,
    count(renderer) {
      const count = 1_000_000;
      const before = frame(renderer, new Scene()).gpuBytes;
      const colors = Float32Array.from({ length: 3 * count }, random);
      const mesh = new Mesh({ topology: 'points', positions: scatter(count), colors, material: new UnlitMaterial() });
      return (frame(renderer, cubes(1, () => mesh).scene).gpuBytes - before) / count;
    },
  },
  'Bytes uploaded to move the first and last of 100,000 nodes': {
    most: 16_000,
    count(renderer) {
      const { scene, nodes } = litCubes(100_000);
      const move = (i) => [0, -1].forEach((at) => nodes.at(at).transform.setPosition(i, at, 0));
      return framesOf(renderer, scene, move)().at(-1).uploadedBytes;
    },
  },
  'Bytes uploaded to replace one of 10,000 meshes, in the mean': {
    most: 16_000,
    count(renderer) {
      const frames = replaceMeshes(renderer, 10_000);
      return times(10, frames).flat().reduce((sum, { uploadedBytes }) => sum + uploadedBytes, 0) / (10 * FRAMES);
    },
  },
  'Bytes uploaded for 100,000 still transparent instances': {
    most: 0,
    count: (renderer) => framesOf(renderer, puffs(100_000, 'blend'))().at(-1).uploadedBytes,
  },
  'Draws for a blended and an additive instancer of 2,000 each': {
    most: 100,
    count: (renderer) => frame(renderer, puffs(2000, 'blend', 'add')).drawCalls,
  },
  'MiB that blinking one of three shadowed lamps frees and takes again': {
    most: 0,
    count(renderer) {
      const lamps = times(3, (x) => new PointLight({ position: [x, 0, 0], shadow: new Shadow() }));
      const bytes = framesOf(renderer, litCubes(10, ...lamps).scene, (i) => (lamps[0].visible = i % 2 > 0))();
      const sizes = bytes.map(({ gpuBytes }) => gpuBytes / MIB);
      return Math.max(...sizes) - Math.min(...sizes);
    },
  },
};

function replaceMeshes(renderer, count) {
  const material = new StandardMaterial();
  const { scene, nodes } = cubes(count, () => cube({ material }));
  return framesOf(renderer, scene, () => {
    const node = nodes[Math.floor(count * random())];
    node.mesh.dispose();
    node.mesh = cube({ material });
  });
}

/** Each `job` sets up its work at a size, and gives the function to time. */
export const TIMED = {
  'Empty a group with `remove(children[0])`': {
    size: 10_000,
    job(_, size) {
      const group = new Group();
      times(size, () => group.add(new Group()));
      return () => times(size, () => group.remove(group.children[0]));
    },
  },
  'Read `children` while adding': {
    size: 10_000,
    job(_, size) {
      const [group, nodes] = [new Group(), times(size, () => new Group())];
      return () => nodes.map((node) => group.add(node).parent.children.length);
    },
  },
  'Load and draw a glTF file whose nodes form one chain': {
    size: 2000,
    job(renderer, size) {
      const nodes = times(size, (i) => ({ translation: [0, 1, 0], children: i + 1 < size ? [i + 1] : undefined }));
      const file = new Blob([JSON.stringify({ asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes })]);
      return async () => frame(renderer, new Scene().add((await loadGltf(file)).root).parent);
    },
  },
  '20 frames that each dispose and replace one mesh': { size: 1000, job: replaceMeshes },
  '20 frames of still transparent instances': {
    size: 10_000,
    job: (renderer, size) => framesOf(renderer, puffs(size, 'blend')),
  },
};
