/** Applies random steps both to a live scene and to a plain description of it, from which a twin is built afresh. */
import { comparePictures } from '../conformance/compare';
import {
  createRenderer, Mesh, OrthographicCamera, other, Primitive, Scene, spy, Texture, UnlitMaterial, view,
} from './lifecycle-page.js';

const SHAPES = [
  { positions: [-0.5, -0.5, 0, 0.5, -0.5, 0, 0, 0.5, 0], uvs: [0, 1, 1, 1, 0.5, 0], indices: undefined },
  {
    positions: [-0.5, 0, 0, 0, -0.7, 0, 0.5, 0, 0, 0, 0.7, 0],
    uvs: [0, 0, 0, 1, 1, 1, 1, 0],
    indices: [0, 1, 2, 0, 2, 3],
  },
];
const camera = new OrthographicCamera({ height: 3, near: 1, far: 9, position: [0, 0, 5] });

/** A node's `parent` is the number of another node, `'scene'`, or undefined while it is in no scene. */
function initialModel() {
  return {
    shade: 128,
    materials: ['#ff4000', '#00c040', '#ffffff'].map((color, i) => ({ color, opacity: 1, textured: i === 2 })),
    meshes: [0, 1, 0].map((shape, material) => ({ shape, material })),
    nodes: [0, 1, 2, 0, 1, 2].map((mesh, i) => ({
      mesh,
      parent: i < 4 ? 'scene' : undefined,
      visible: true,
      place: [0.3 * i - 0.7, 0.5 * (i % 3) - 0.5, 1],
    })),
  };
}

const texels = (shade) => ({ width: 2, height: 1, data: [shade, 0, 255, 255, 255, shade, 0, 255] });

/** Each node's z is another power of two, so that no hierarchy puts two at one depth. */
function place({ transform }, index, [x, y, scale]) {
  transform.setPosition(x, y, 2 ** index / 64);
  transform.setScale(scale, 1, 1);
}

class World {
  scene = new Scene({ background: '#102030' });

  constructor(model) {
    this.model = model;
    this.texture = new Texture(texels(model.shade));
    this.materials = model.materials.map((_, i) => this.#createMaterial(i));
    this.meshes = model.meshes.map((_, i) => this.#createMesh(i));
    this.nodes = model.nodes.map(({ mesh, material, visible }) => {
      return Object.assign(new Primitive(this.meshes[mesh], { material: this.materials[material] }), { visible });
    });
    model.nodes.forEach((node, i) => {
      place(this.nodes[i], i, node.place);
      this.#parentOf(node)?.add(this.nodes[i]);
    });
  }

  add({ node }) {
    this.reparent({ node, parent: 'scene' });
  }

  remove({ node }) {
    this.model.nodes[node].parent = undefined;
    this.nodes[node].parent?.remove(this.nodes[node]);
  }

  reparent({ node, parent }) {
    for (let above = parent; above !== undefined; above = this.model.nodes[above]?.parent) if (above === node) return;
    this.model.nodes[node].parent = parent;
    this.#parentOf({ parent }).add(this.nodes[node]);
  }

  move({ node, to }) {
    this.model.nodes[node].place = to;
    place(this.nodes[node], node, to);
  }

  toggle({ node }) {
    this.nodes[node].visible = this.model.nodes[node].visible = !this.model.nodes[node].visible;
  }

  assign({ node, mesh, material }) {
    Object.assign(this.model.nodes[node], { mesh, material });
    Object.assign(this.nodes[node], { mesh: this.meshes[mesh], material: this.materials[material] });
  }

  editMaterial({ material, color, opacity, textured }) {
    this.model.materials[material] = { color, opacity, textured };
    Object.assign(this.materials[material], { color, opacity, texture: textured ? this.texture : undefined });
  }

  editMesh({ mesh, shape, material }) {
    this.model.meshes[mesh] = { shape, material };
    this.meshes[mesh].update(SHAPES[shape]);
    this.meshes[mesh].material = this.materials[material];
  }

  editTexture({ shade }) {
    this.model.shade = shade;
    this.texture.update(texels(shade));
  }

  disposeMesh({ mesh }) {
    const old = this.meshes[mesh];
    old.dispose();
    this.meshes[mesh] = this.#createMesh(mesh);
    for (const user of this.nodes) if (user.mesh === old) user.mesh = this.meshes[mesh];
  }

  disposeMaterial({ material }) {
    const old = this.materials[material];
    old.dispose();
    this.materials[material] = this.#createMaterial(material);
    for (const user of [...this.nodes, ...this.meshes]) {
      if (user.material === old) user.material = this.materials[material];
    }
  }

  disposeTexture() {
    this.texture.dispose();
    this.texture = new Texture(texels(this.model.shade));
    for (const user of this.materials) if (user.texture) user.texture = this.texture;
  }

  dispose() {
    for (const asset of [this.texture, ...this.materials, ...this.meshes]) asset.dispose();
  }

  #parentOf({ parent }) {
    return parent === 'scene' ? this.scene : this.nodes[parent];
  }

  #createMaterial(index) {
    const { textured, ...options } = this.model.materials[index];
    return new UnlitMaterial({ ...options, texture: textured ? this.texture : undefined });
  }

  #createMesh(index) {
    const { shape, material } = this.model.meshes[index];
    return new Mesh({ ...SHAPES[shape], material: this.materials[material] });
  }
}

/** Made first, so that the spy, which loses the newest device, never picks it. */
const reference = await createRenderer({ target: new OffscreenCanvas(64, 64), backends: ['webgpu'] });

async function differenceFromTwin(renderer, { scene, model }) {
  const twin = new World(model);
  renderer.render(scene, camera);
  reference.render(twin.scene, camera);
  const { failure } = comparePictures(await renderer.readPixels(), await reference.readPixels());
  twin.dispose();
  return failure;
}

/** Compares after the last step, and each one marked `look`. Returns what went wrong. */
export async function play(backend, steps) {
  const renderer = await createRenderer({ target: view(), backends: [backend, other(backend)] });
  const world = new World(initialModel());
  const faults = [];
  renderer.on('error', ({ message }) => faults.push(message));
  // Neither a switch nor a recovery is waited for, so the steps that follow happen while it runs.
  let changing;
  const upheavals = {
    resize: ({ size }) => [renderer, reference].forEach((each) => each.setSize(...size)),
    switch: ({ to }) => void (changing = renderer.switchBackend(to)),
    async lose() {
      await changing;
      await renderer.finish();
      spy.lose();
    },
  };
  upheavals.resize({ size: [64, 64] });
  renderer.render(world.scene, camera);
  for (const [index, step] of steps.entries()) {
    await (step.do in upheavals ? upheavals : world)[step.do](step);
    if (!step.look && index < steps.length - 1) continue;
    await changing;
    const failure = await differenceFromTwin(renderer, world);
    if (failure) faults.push(`after step ${index}: ${failure}`);
  }
  faults.push(...(await renderer.finish()));
  renderer.dispose();
  return faults;
}
