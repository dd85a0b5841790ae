import { sphere, torus } from 'diptych';
import { quat } from 'gl-matrix';
import { lathe, ring } from '../props/lathe';
import { surface } from '../props/surfaces';
import { writeGltf, type Part } from './write-gltf';

const { PI, cos, max, min, sin } = Math;

/** Colours are linear, as in glTF. */
function material(color: number[], roughnessFactor: number, metallicFactor = 0, extensions?: object): object {
  return { pbrMetallicRoughness: { baseColorFactor: [...color, 1], roughnessFactor, metallicFactor }, extensions };
}
const enamel = (color: number[]) => material(color, 0.45, 0, { KHR_materials_clearcoat: { clearcoatFactor: 1 } });
const glass = (color: number[]) => material(color, 0.03, 0, {
  KHR_materials_transmission: { transmissionFactor: 1 },
  KHR_materials_volume: { thicknessFactor: 0.05 },
});
const metal = (color: number[]) => material(color, 0.22, 1);
const matte = (color: number[]) => material(color, 0.5);

const [steel, brass, copper] = [[0.7, 0.71, 0.74], [0.9, 0.62, 0.24], [0.9, 0.4, 0.2]].map(metal);
const [rubber, iron, white] = [[0.015, 0.015, 0.017], [0.08, 0.09, 0.11], [0.9, 0.9, 0.9]].map(matte);
const [orange, lime, berry] = [[0.85, 0.24, 0.005], [0.2, 0.38, 0.015], [0.35, 0.005, 0.025]].map(matte);

const VARIANTS = ['Coral', 'Mint', 'Cream', 'Ink'];
const PAINTS = [[0.62, 0.085, 0.04], [0.2, 0.48, 0.38], [0.74, 0.62, 0.43], [0.012, 0.022, 0.05]].map(enamel);
const TRIMS = [steel, steel, brass, copper];
const GLASSES = [[0.84, 0.92, 0.93], [0.78, 0.93, 0.88], [0.95, 0.9, 0.76], [0.62, 0.66, 0.72]].map(glass);

const SMOOTH = { segments: 96 };
const BODY = lathe([
  [0.7, 0.12], [0.86, 0.12, 0.08], [0.8, 0.8, 0.4], [0.56, 1.32, 0.2], [0.08, 1.32], [0.08, 1.24], [0.5, 1.24, 0.2],
  [0.71, 0.78, 0.4],
], SMOOTH);
const LID = lathe([[0, 2.95], [0.61, 2.95, 0.03], [0.6, 3.1, 0.08], [0, 3.16]], SMOOTH);
const JUG = lathe([
  [0, 1.46], [0.5, 1.46, 0.03], [0.82, 1.85, 0.5], [0.54, 2.8, 0.2], [0.57, 2.95], [0.52, 2.95], [0.49, 2.8, 0.2],
  [0.76, 1.87, 0.5], [0.48, 1.54, 0.03], [0, 1.54],
], { segments: 128, relief: (angle, y) => 0.02 * cos(16 * angle) * max(min(5 * (y - 1.5), 5 * (2.85 - y), 1), 0) });

/** Half of a frame with round corners, whose ends close at the jug's wall. */
const HANDLE = surface('Handle', 16, 40, (u, v) => {
  const along = min(max((40 * v - 1) / 38, 0), 1);
  const thickness = min(40 * v, 40 - 40 * v, 1) * 0.055 + 1e-4;
  const reach = 0.46 * (sin(PI * along) ** 4 + cos(PI * along) ** 4) ** -0.25 + thickness * sin(2 * PI * u);
  const [x, y] = [1.05 * reach * sin(PI * along), -0.8 * reach * cos(PI * along)];
  return [0.62 - 0.25 * y + x, 2.38 + y, 1.5 * thickness * cos(2 * PI * u)];
});
const BLADES = lathe([[0, 1.54], [0.07, 1.54], [0.26, 1.62], [0, 1.6]], { relief: (angle) => 0.6 * cos(4 * angle) });
const DOT = sphere({ radius: 0.016, segments: 8, rings: 4 });
const KNURLED = { segments: 144, relief: (angle: number) => 0.012 * cos(36 * angle) };

const FORWARDS = [...quat.fromEuler([], 82, 0, 0)];
const FRUIT = [
  ['Orange', orange, 0.28, -0.3, 1.88, 0.1], ['Lime', lime, 0.21, 0.38, 1.82, 0.05],
  ['Orange', orange, 0.27, 0.08, 1.88, -0.33], ['Orange', orange, 0.26, 0.14, 2.21, 0.1],
  ['Lime', lime, 0.19, -0.29, 2.26, -0.17], ['Cherry', berry, 0.1, 0.04, 1.7, 0.33],
  ['Cherry', berry, 0.1, 0.24, 1.7, 0.36], ['Cherry', berry, 0.1, 0.12, 1.88, 0.38],
] as const;

/** A kitchen blender about 3 high, with its motor inside, in four finishes. */
export function blenderFiles(): Record<string, Blob> {
  const dial = { translation: [0, 0.56, 0.77], rotation: FORWARDS };
  const parts: Part[] = [
    { name: 'Enamel body', mesh: BODY, materials: PAINTS },
    { name: 'Foot', mesh: lathe(ring(0, 0.76, 0, 0.06)), materials: [rubber] },
    { name: 'Plinth', mesh: lathe(ring(0, 0.88, 0.06, 0.12, 0.025), SMOOTH), materials: TRIMS },
    { name: 'Collar', mesh: lathe(ring(0.08, 0.54, 1.32, 1.46, 0.03), KNURLED), materials: TRIMS },
    { name: 'Glass jug', mesh: JUG, materials: GLASSES },
    { name: 'Handle', mesh: HANDLE, materials: TRIMS },
    { name: 'Lid', mesh: LID, materials: PAINTS },
    { name: 'Cap', mesh: lathe([[0, 3.13], [0.1, 3.13], [0.18, 3.3, 0.05], [0, 3.32]]), materials: TRIMS },
    { name: 'Dial face', mesh: lathe(ring(0, 0.27, 0, 0.06)), materials: [rubber], ...dial },
    { name: 'Bezel', mesh: lathe(ring(0.25, 0.29, 0, 0.08, 0.02)), materials: TRIMS, ...dial },
    { name: 'Speed dial', mesh: lathe(ring(0, 0.15, 0.06, 0.18, 0.03), KNURLED), materials: TRIMS, ...dial },
    { name: 'Pulse button', mesh: lathe([[0, 0.18], [0.11, 0.2, 0.05], [0, 0.23]]), materials: PAINTS, ...dial },
    { name: 'Drive shaft', mesh: lathe(ring(0, 0.05, 0.14, 1.46)), materials: [steel] },
    { name: 'Rotor', mesh: lathe(ring(0.05, 0.24, 0.38, 0.92)), materials: [brass] },
    { name: 'Stator', mesh: lathe(ring(0.28, 0.54, 0.45, 0.85)), materials: [iron] },
    { name: 'Blades', mesh: BLADES, materials: [steel] },
  ];
  for (let i = -3; i <= 3; i++) {
    const [x, y] = [0.2 * sin(0.6 * i), 0.2 * cos(0.6 * i)];
    const translation = [x, 0.568 + y, 0.83 - 0.14 * y];
    parts.push({ name: `Speed ${i + 4}`, mesh: DOT, materials: [white], translation });
  }
  for (const y of [0.34, 0.96]) {
    const mesh = torus({ radius: 0.41, tubeRadius: 0.11 });
    parts.push({ name: 'Copper winding', mesh, materials: [copper], translation: [0, y, 0] });
  }
  for (const [name, skin, radius, ...translation] of FRUIT) {
    parts.push({ name, mesh: sphere({ radius }), materials: [skin], translation });
  }
  return writeGltf(parts, VARIANTS);
}
