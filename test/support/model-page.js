/** Applies random steps both to a live scene and to a plain description of it, from which a twin is built afresh. */
import { comparePictures } from '../conformance/compare';
import { lanes } from '../conformance/lanes';
import {
  createRenderer, Mesh, next, OrthographicCamera, other, Primitive, refuseAllocations, RenderTarget, Scene, spy, square,
  Texture, UnlitMaterial, view,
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

/** It has a device to itself, and starts first, so that the spy, which loses the newest device, never picks it. */
const reference = await createRenderer({ target: new OffscreenCanvas(64, 64), backends: [lanes[0]] });

/** No texture of this width gets any memory. */
const REFUSED_WIDTH = 123;
refuseAllocations((size) => size === REFUSED_WIDTH);

/** The renderers of one run, and what can happen to them. No switch or recovery is waited for. */
class Run {
  faults = [];
  renderers = [];
  #world = new World(initialModel());
  #target = new RenderTarget({ width: 32, height: 32 });
  /** What the target must hold, once it has been drawn into. */
  #painted;
  #size = [64, 64];
  #switches = [];

  apply(step) {
    return (step.do in this ? this : this.#world)[step.do](step);
  }

  async join({ to }) {
    if (this.renderers.length === 3) return;
    const target = view().appendChild(document.createElement('div'));
    const renderer = await createRenderer({ target, backends: [to, other(to)] });
    renderer.on('error', ({ code, message }) => code === 'out-of-memory' || this.faults.push(message));
    renderer.setSize(...this.#size);
    renderer.render(this.#world.scene, camera);
    this.renderers.push(renderer);
  }

  async leave({ renderer }) {
    await Promise.all(this.#switches);
    if (this.renderers.length > 1) this.renderers.splice(renderer % this.renderers.length, 1)[0].dispose();
  }

  resize({ size }) {
    this.#size = size;
    for (const renderer of this.renderers) renderer.setSize(...size);
  }

  switch({ renderer, to }) {
    this.#switches.push(this.#pick(renderer).switchBackend(to));
  }

  async lose() {
    await Promise.all(this.#switches);
    await Promise.all(this.renderers.map((renderer) => renderer.readPixels(this.#target)));
    spy.lose();
    await Promise.race(this.renderers.map((renderer) => next(renderer, 'lost')));
  }

  /** Adds something that covers the view, and that no device has the memory to draw. */
  starve() {
    const texture = new Texture({ width: REFUSED_WIDTH, height: 1, data: new Uint8Array(4 * REFUSED_WIDTH) });
    const mesh = square(new UnlitMaterial({ texture }));
    this.#world.scene.add(new Primitive(mesh, { position: [0, 0, 3], scale: [9, 9, 1] }));
  }

  async paint({ renderer }) {
    // A frame on the screen shows up any failed allocation, which would have the target drawn again from a later scene.
    await this.look();
    const twinTarget = new RenderTarget({ width: 32, height: 32 });
    this.#pick(renderer).render([{ scene: this.#world.scene, camera, target: this.#target }]);
    this.#painted = await this.#withTwin((scene) => {
      reference.render([{ scene, camera, target: twinTarget }]);
      return reference.readPixels(twinTarget);
    });
    twinTarget.dispose();
  }

  async capture({ renderer, size: [width, height] }) {
    await this.look();
    const captured = await this.#pick(renderer).capture(this.#world.scene, camera, { width, height });
    this.#compare('a capture', captured, await this.#drawTwin([width, height]));
  }

  async look() {
    await Promise.all(this.#switches);
    const expected = await this.#drawTwin(this.#size);
    for (const [index, renderer] of this.renderers.entries()) {
      renderer.render(this.#world.scene, camera);
      this.#compare(`renderer ${index}`, await renderer.readPixels(), expected);
      if (this.#painted) this.#compare('the target', await renderer.readPixels(this.#target), this.#painted);
      this.faults.push(...(await renderer.finish()));
    }
  }

  #pick(index) {
    return this.renderers[index % this.renderers.length];
  }

  #compare(what, picture, expected) {
    const { failure } = comparePictures(picture, expected);
    if (failure) this.faults.push(`${what}: ${failure}`);
  }

  #drawTwin(size) {
    return this.#withTwin((scene) => {
      reference.setSize(...size);
      reference.render(scene, camera);
      return reference.readPixels();
    });
  }

  async #withTwin(draw) {
    const twin = new World(this.#world.model);
    const picture = await draw(twin.scene);
    twin.dispose();
    return picture;
  }
}

/** Compares after the last step, and each one marked `look`. Returns what went wrong at the first step that failed. */
export async function play(backend, steps) {
  const run = new Run();
  await run.join({ to: backend });
  for (const [index, step] of steps.entries()) {
    await run.apply(step);
    if (step.look || index === steps.length - 1) await run.look();
    if (run.faults.length) break;
  }
  for (const renderer of run.renderers) renderer.dispose();
  return run.faults;
}
