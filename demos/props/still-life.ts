import {
  cube, cylinder, Group, plane, Primitive, sphere, StandardMaterial, UnlitMaterial,
  type Box, type Material, type Mesh, type Point,
} from 'diptych';
import { chrome, coral, gold, ivory, teal } from './palette';
import { arch, knot, vase } from './surfaces';
import { softDisc, terrazzo } from './textures';

const TOP = 0.16;

/** What a camera should frame: the bounds have empty corners, and would leave it small. */
export const STILL_LIFE_CORE: Box = { min: [-1.75, 0, -1.3], max: [1.75, 2.55, 1.7] };

/** The gallery's centrepiece, about 5 wide, made of nothing but code. */
export class StillLife extends Group {
  readonly #knot: Primitive;

  constructor() {
    super({ name: 'Still life' });
    const place = (name: string, mesh: Mesh, material: Material, position: Point, size = 1): Primitive =>
      this.add(new Primitive(mesh, { name, material, position, scale: [size, size, size] }));
    const stone = new StandardMaterial({ name: 'Terrazzo', texture: terrazzo(), roughness: 0.45 });
    const drum = (radius: number, height: number): Mesh => cylinder({ radius, height, segments: 80 });
    const ball = sphere({ radius: 1, segments: 48, rings: 24 });

    place('Base', drum(2.5, TOP - 0.02), ivory, [0, TOP / 2 - 0.01, 0]);
    place('Plinth', drum(2.5, 0.02), stone, [0, TOP - 0.01, 0]);
    place('Outer arch', arch(1.33, 1.75, 0.3, 0.44), coral, [0, TOP, -1]);
    place('Inner arch', arch(1.06, 1.75, 0.2, 0.26), ivory, [0, TOP, -1]);
    place('Step', drum(0.95, 0.16), ivory, [0, TOP + 0.08, 0.1]);
    place('Pedestal', drum(0.62, 0.5), coral, [0, TOP + 0.41, 0.1]);
    this.#knot = place('Knot', knot(), gold, [0, 1.78, 0.1], 0.74);
    place('Vase', vase(), teal, [-1.62, TOP, 0.35], 1.5);
    place('Mirror ball', ball, chrome, [1.25, TOP + 0.4, 1.2], 0.4);
    place('Marble', ball, coral, [-0.8, TOP + 0.2, 1.5], 0.2);
    place('Bead', ball, gold, [-0.3, TOP + 0.11, 1.85], 0.11);
    for (let i = 1; i <= 4; i++) {
      place(`Stair ${i}`, cube({ size: [0.62, 0.2 * i, 0.28] }), ivory, [1.78, TOP + 0.1 * i, 0.75 - 0.28 * i]);
    }
    place('Glazed ball', ball, teal, [1.78, TOP + 1, -0.37], 0.2);

    // Light from all around casts no shadow, so a dark blur under each thing stands in for one.
    const dusk = new UnlitMaterial({ name: 'Shade', color: '#1a1008c0', texture: softDisc() });
    const blot = plane();
    for (const [x, z, size] of [[0, 0.1, 3.1], [-1.62, 0.35, 1.3], [1.25, 1.2, 1.2], [-0.8, 1.5, 0.6]]) {
      place('Shade', blot, dusk, [x, TOP + 0.004, z], size).castShadow = false;
    }
  }

  pose(seconds: number): void {
    this.#knot.transform.setEuler(0, 0.4 * seconds, 0).setPosition(0, 1.78 + 0.05 * Math.sin(seconds), 0.1);
  }
}
