import {
  DirectionalLight, plane, Primitive, Scene, Shadow, StandardMaterial, studioEnvironment,
  type Box, type Camera,
} from 'diptych';
import { vec3 } from 'gl-matrix';
import { softDisc } from './textures';

/** A scene with soft light from all around, a sun that casts shadows, and a floor that fades into the backdrop. */
export class Studio extends Scene {
  readonly sun = this.add(new DirectionalLight({
    color: '#ffe9d0',
    intensity: 3,
    direction: [1, -0.95, -0.35],
    shadow: new Shadow({ cascades: 1 }),
  }));

  readonly floor = this.add(new Primitive(plane(), {
    material: new StandardMaterial({ color: '#566878', texture: softDisc(), alphaMode: 'blend' }),
    castShadow: false,
    // Under whatever else is transparent, though its centre may be nearer.
    renderOrder: -2,
  }));

  #radius = 1;

  constructor() {
    super({ background: '#37444f', environment: studioEnvironment({ intensity: 0.55 }) });
  }

  /** Lays the floor under a subject of any size. */
  surround({ min, max }: Box): void {
    this.#radius = vec3.distance(min, max) / 2 || 1;
    const [x, y, z] = [(min[0] + max[0]) / 2, min[1] - this.#radius / 1000, (min[2] + max[2]) / 2];
    this.floor.transform.setPosition(x, y, z).setScale(7 * this.#radius);
  }

  /** Ends the shadows just behind the subject, which keeps them sharp. */
  focus(camera: Camera): void {
    const distance = vec3.distance(camera.transform.position as vec3, this.floor.transform.position as vec3);
    this.sun.shadow!.distance = distance + 1.5 * this.#radius;
  }
}
