import { cube, cylinder, Group, MeshInstancer, Primitive, StandardMaterial } from 'diptych';
import type { InstanceOptions, Material, Mesh } from 'diptych';
import { quat } from 'gl-matrix';
import { lathe, ring, type Corner } from '../props/lathe';
import { gold, ivory, teal } from '../props/palette';
import { surface } from '../props/surfaces';

const { PI, cos, sin } = Math;

const steel = new StandardMaterial({ color: '#d5dae0', metallic: 0.9, roughness: 0.32 });
const iron = new StandardMaterial({ color: '#4a535e', metallic: 0.5, roughness: 0.45 });
const copper = new StandardMaterial({ color: '#e89a6a', metallic: 0.9, roughness: 0.3 });

/** A twisted aerofoil that reaches 1 along +Z, and closes at both ends. */
const BLADE = surface('Blade', 8, 8, (u, v) => {
  const [size, twist] = [Math.min(8 * v, 8 - 8 * v, 1) + 1e-3, 0.5 + 0.5 * v];
  const [across, along] = [0.06 * size * cos(2 * PI * u), 0.5 * size * sin(2 * PI * u)];
  const reach = Math.min(Math.max((8 * v - 1) / 6, 0), 1);
  return [across * cos(twist) - along * sin(twist), across * sin(twist) + along * cos(twist), reach];
});

/** An engine that breathes in from −X. Its two halves are modelled about their own Y. */
export class Turbojet extends Group {
  readonly #axis = this.add(new Group({ rotation: quat.fromEuler([], 0, 0, -90) }));
  readonly stator = this.#axis.add(new Group());
  readonly rotor = this.#axis.add(new Group());

  constructor() {
    super();
    this.#addCasing();
    this.#addRotor();
    const plate = cube({ size: [3.6, 0.08, 1.3], material: iron });
    const post = cylinder({ radius: 0.11, topRadius: 0.07, height: 0.5, material: iron });
    this.add(new Primitive(plate, { name: 'Base plate', position: [-0.7, -1.41, -0.2] }));
    for (const x of [-1.9, 0.3]) this.add(new Primitive(post, { name: 'Post', position: [x, -1.13, -0.2] }));
  }

  #addCasing(): void {
    const { stator } = this;
    turned(stator, 'Intake', ivory, [[0.9, -3, 0.2], [1.14, -3, 0.3], [1.12, -2.1], [0.93, -2.1]]);
    turned(stator, 'Compressor case', teal, [
      [0.93, -2.1], [1.12, -2.1], [1.12, -2], [1, -2], [0.74, -0.6], [0.92, -0.6], [0.92, -0.5], [0.62, -0.5],
    ]);
    turned(stator, 'Combustor case', steel, [
      [0.62, -0.5], [0.92, -0.5], [0.92, -0.41], [0.82, -0.41], [0.95, -0.2, 0.1], [0.95, 0.45, 0.1], [0.86, 0.62],
      [0.98, 0.62], [0.98, 0.7], [0.74, 0.7], [0.85, 0.42, 0.1], [0.85, -0.17, 0.1],
    ]);
    turned(stator, 'Nozzle', iron, [
      [0.74, 0.7], [0.98, 0.7], [0.98, 0.79], [0.86, 0.79], [0.86, 1.35, 0.3], [0.6, 2], [0.54, 2], [0.75, 1.33, 0.3],
    ]);
    const can = lathe([
      [0, -0.32], [0.17, -0.32, 0.15], [0.17, 0.35, 0.1], [0.1, 0.62], [0.07, 0.62], [0.13, 0.33, 0.1],
      [0.13, -0.27, 0.12], [0, -0.27],
    ], { segments: 20 });
    around(stator, 'Flame tubes', can, copper, 8, 0.58, 0);
    const bolt = cylinder({ radius: 0.04, height: 0.27, segments: 6 });
    around(stator, 'Front bolts', bolt, gold, 20, 0.86, -0.5);
    around(stator, 'Rear bolts', bolt, gold, 20, 0.92, 0.7);
  }

  #addRotor(): void {
    const { rotor } = this;
    turned(rotor, 'Spinner', iron, [[0, -3.05], [0.3, -2.75, 0.4], [0.32, -2.3], [0, -2.3]]);
    turned(rotor, 'Drum', iron, [[0.09, -2.3], [0.3, -2.3], [0.42, -0.55], [0.09, -0.35]]);
    turned(rotor, 'Shaft', gold, ring(0, 0.09, -2.3, 1.3));
    turned(rotor, 'Turbine disc', steel, ring(0.09, 0.4, 0.72, 1.3));
    turned(rotor, 'Tail cone', copper, [[0, 1.3], [0.4, 1.3], [0.3, 1.7, 0.3], [0, 2.2]]);
    around(rotor, 'Fan', BLADE, steel, 18, 0.28, -2.42, [0.34, 0.34, 0.62]);
    for (let stage = 0; stage < 5; stage++) {
      const [hub, tip] = [0.3 + 0.022 * stage, 0.87 - 0.057 * stage];
      const y = -1.92 + 0.3 * stage;
      around(rotor, `Compressor stage ${stage + 1}`, BLADE, steel, 30, hub, y, [0.14, 0.14, tip - hub]);
    }
    for (const stage of [1, 2]) {
      around(rotor, `Turbine stage ${stage}`, BLADE, gold, 28, 0.38, 0.58 + 0.28 * stage, [0.14, 0.14, 0.34]);
    }
  }
}

function turned(parent: Group, name: string, material: Material, outline: Corner[]): void {
  parent.add(new Primitive(lathe(outline), { name, material }));
}

/** Copies of a mesh in a circle, each with its +Z outwards. */
function around(
  parent: Group, name: string, mesh: Mesh, material: Material, count: number, radius: number, y: number,
  scale?: InstanceOptions['scale'],
): void {
  const row = parent.add(new MeshInstancer(mesh, { name, material }));
  for (let i = 0; i < count; i++) {
    const angle = (2 * PI * i) / count;
    const rotation = quat.setAxisAngle([], [0, 1, 0], angle);
    row.add({ position: [radius * sin(angle), y, radius * cos(angle)], rotation, scale });
  }
}
