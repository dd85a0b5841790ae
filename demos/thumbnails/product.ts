import {
  DirectionalLight, Group, PerspectiveCamera, Primitive, Scene, StandardMaterial, studioEnvironment, torus,
  type SceneNode,
} from 'diptych';
import { vec3 } from 'gl-matrix';
import { arch, knot, vase } from '../props/surfaces';
import { terrazzo } from '../props/textures';

// These are uploaded once, however many canvases show them.
const MESHES = [vase(), knot(), arch(0.6, 0.6, 0.3, 0.3), torus()];
const speckles = terrazzo();
const environment = studioEnvironment({ intensity: 0.6 });

/** One thumbnail's scene: a model on a turntable. */
export class Product {
  readonly scene = new Scene({ background: '#37444f', environment });
  readonly camera = new PerspectiveCamera({ fov: 30, near: 1, far: 10, position: [0, 1.2, 3.7] });
  readonly #turntable = this.scene.add(new Group());
  readonly #phase: number;

  constructor(index: number) {
    this.#phase = 0.7 * index;
    this.camera.transform.lookAt([0, 0, 0]);
    this.scene.add(new DirectionalLight({ direction: [1, -1, -1], intensity: 2 }));
    const color = [0, 2, 4].map((shift) => 0.08 + 0.85 * Math.cos(0.09 * index + shift) ** 4);
    const finish = [{ roughness: 0.2 }, { metallic: 1, roughness: 0.3 }, { texture: speckles }][index % 3];
    this.show(new Primitive(MESHES[index % MESHES.length], { material: new StandardMaterial({ color, ...finish }) }));
  }

  /** Centres a model of any size on the turntable, in place of the one before. */
  show(model: SceneNode): void {
    const { min, max } = model.worldBounds;
    const scale = 2 / (vec3.distance(min, max) || 1);
    const position = [0, 1, 2].map((axis) => (-scale * (min[axis] + max[axis])) / 2);
    for (const child of [...this.#turntable.children]) this.#turntable.remove(child);
    this.#turntable.add(new Group({ position, scale: [scale, scale, scale] })).add(model);
  }

  turn(seconds: number): void {
    this.#turntable.transform.setEuler(0, this.#phase + seconds, 0);
  }
}
