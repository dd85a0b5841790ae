import {
  Environment,
  Fog,
  Mesh,
  PerspectiveCamera,
  PhysicalMaterial,
  Scene,
  Skybox,
  StandardMaterial,
  quad,
  sphere,
  type StandardMaterialOptions,
} from 'diptych';
import { pixelAt } from '../compare';
import { decode, encode, light, probe } from '../expected';
import { diffuseLightOf, panorama, room, type Triple } from '../panoramas';
import { at, pixelCamera, still, stripTexture, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

/** Red grows towards +X, green towards +Y and blue towards +Z. */
const gradient = (direction: Triple): Triple => direction.map((part) => 0.5 + 0.4 * part) as Triple;

/** The gradient at half strength, and turned so that its +X is the world's −Z. */
function turned(x: number, y: number, z: number, gain = 1): Triple {
  const length = Math.hypot(x, y, z);
  return gradient([-z / length, y / length, x / length]).map((part) => (gain * part) / 2) as Triple;
}

const standard = (options: StandardMaterialOptions): StandardMaterial => new StandardMaterial(options);
const MIRROR = { metallic: 1, roughness: 0 };
const SIN_60 = Math.sqrt(3) / 2;
/** Turns about an axis. After one of 45°, a tile that faced the viewer mirrors what lies to its side. */
const TURNS: [axis: Triple, angle: number, mirrored: Triple][] = [
  [[0, 1, 0], 0, [0, 0, 1]],
  [[0, 1, 0], Math.PI / 4, [1, 0, 0]],
  [[0, 1, 0], -Math.PI / 4, [-1, 0, 0]],
  [[1, 0, 0], Math.PI / 4, [0, -1, 0]],
  [[1, 0, 0], -Math.PI / 4, [0, 1, 0]],
  [[0, 1, 0], (5 * Math.PI) / 12, [0.5, 0, -SIN_60]],
];

/** The radius of a source overhead: four rows of the image. */
const CAP = Math.PI / 32;

const lampLit = (): ReturnType<typeof panorama> => panorama(room([[0, 1, 0], [0.3, 1, 0]], 0.03, [0.9, 0.6, 0.3]));
/** Normals of walls, and then ones that lean up and down. */
const LEANING = [0, 0.03, -0.02, 0.2, -2].flatMap((up) =>
  [0, 0.4, 1.57, 2.36, 3.14, 4.71, 5.5].map((turn): Triple => {
    const length = Math.hypot(1, up);
    return [Math.cos(turn) / length, up / length, Math.sin(turn) / length];
  }),
);

export const scenes: ConformanceScene[] = [
  {
    name: 'environment/white-furnace',
    size: [80, 64],
    build: still((scene) => {
      const ball = sphere();
      scene.environment = new Environment({ width: 1, height: 1, data: [0.5, 0.5, 0.5] });
      scene.add(new Skybox());
      for (let i = 0; i < 12; i++) {
        const material = standard({ roughness: (i % 4) / 3, metallic: (i >> 2) / 2 });
        scene.add(tile(material, at(8 + 16 * (i % 4), 8 + 16 * (i >> 2)), 15, ball));
      }
      for (const [i, roughness] of [0, 0.4].entries()) {
        scene.add(tile(new PhysicalMaterial({ transmission: 1, roughness }), at(72, 8 + 16 * i), 15, ball));
      }
      scene.add(tile(new PhysicalMaterial({ sheenColor: [1, 1, 1], ior: 2 }), at(56, 56), 15, ball));
      scene.add(tile(standard({ color: '#000000', roughness: 0 }), at(8, 56)));
      scene.add(tile(standard({ color: [1, 0.5, 0.2], ...MIRROR }), at(24, 56)));
      scene.add(tile(standard({ occlusionTexture: stripTexture([[0, 0, 0, 255]]) }), at(40, 56)));
    }),
    probes: [
      probe(8, 56, light(0.5 * 0.04), 'a black dielectric mirrors 4%'),
      probe(24, 56, light(0.5, 0.25, 0.1), 'a metal tints what it mirrors'),
      probe(40, 56, light(0), 'full occlusion'),
      probe(61, 56, light(0.5), 'white sheen over white'),
    ],
    check(picture) {
      for (let i = 0; i < 80 * 48; i++) {
        const [x, y] = [i % 80, Math.floor(i / 80)];
        const [red] = pixelAt(picture, x, y);
        if (Math.abs(red - encode(0.5)) > 1) throw new Error(`a sphere shows at (${x}, ${y}), as ${red}`);
      }
    },
  },
  {
    name: 'environment/directions',
    size: [96, 64],
    build(renderer) {
      const environment = new Environment({ ...panorama(gradient), intensity: 0.5, rotation: Math.PI / 2 });
      const mirrors = new Scene({ environment });
      const sky = new Scene({ environment });
      const blurred = new Scene();
      for (const [i, [axis, angle]] of TURNS.entries()) {
        mirrors.add(tile(standard(MIRROR), at(8 + 16 * i, 16), 14)).transform.setAxisAngle(axis, angle);
      }
      sky.add(new Skybox({ intensity: 2 }));
      blurred.add(new Skybox({ environment, blur: 1 }));
      const camera = new PerspectiveCamera({ fov: 90 });
      const views = [
        { scene: mirrors, camera: pixelCamera(96, 32), viewport: { x: 0, y: 0, width: 96, height: 32 } },
        { scene: sky, camera, viewport: { x: 0, y: 32, width: 64, height: 32 } },
        { scene: blurred, camera, viewport: { x: 64, y: 32, width: 32, height: 32 } },
      ];
      return () => renderer.render(views);
    },
    probes: [
      ...TURNS.map(([, , way], i) => probe(8 + 16 * i, 16, light(...turned(...way)), `a mirror shows ${way}`)),
      probe(4, 36, light(...turned(-27.5, 11.5, -16, 2)), 'the top left of the sky'),
      probe(59, 59, light(...turned(27.5, -11.5, -16, 2)), 'the bottom right of the sky'),
      // Under a cosine lobe, the mean of a direction is two thirds of the lobe's axis.
      probe(80, 48, light((0.5 + (0.4 * 2) / 3) / 2, 0.246, 0.254), 'a sky blurred to diffuse light'),
    ],
  },
  {
    name: 'environment/small-bright-source',
    build: still((scene) => {
      scene.environment = new Environment(panorama(([, y]) => Array(3).fill(y > Math.cos(CAP) ? 80 : 0)));
      scene.add(tile(standard({}), at(16, 16), 24)).transform.setAxisAngle([1, 0, 0], -Math.PI / 6);
      scene.add(tile(standard({}), at(48, 16), 24)).transform.setAxisAngle([1, 0, 0], Math.PI / 4);
    }),
    probes: [
      probe(16, 16, light(80 * Math.sin(CAP) ** 2 * 0.5), "Lambert's law, 60° from the source", 2),
      probe(48, 16, light(0), 'facing away'),
    ],
  },
  {
    name: 'environment/walls-under-small-lamps',
    size: [56, 40],
    build: still((scene) => {
      const paint = new PhysicalMaterial({ specular: 0 });
      scene.environment = new Environment({ ...lampLit(), intensity: 1.5, rotation: Math.PI / 2 });
      for (const [i, [x, y, z]] of LEANING.entries()) {
        const mesh = new Mesh({ ...quad().geometry, normals: Array(4).fill([z, y, -x]).flat() });
        scene.add(tile(paint, at(4 + 8 * (i % 7), 4 + 8 * Math.floor(i / 7)), 8, mesh));
      }
    }),
    probes: [],
    check(picture) {
      const exactly = diffuseLightOf(lampLit());
      for (const [i, normal] of LEANING.entries()) {
        const shown = pixelAt(picture, 4 + 8 * (i % 7), 4 + 8 * Math.floor(i / 7));
        const ratios = exactly(normal).map((exact, channel) => decode(shown[channel]) / (1.5 * exact));
        if (ratios.some((ratio) => Math.abs(ratio - 1) > 0.02)) throw new Error(`${normal} is off by ${ratios}`);
      }
    },
  },
  {
    name: 'environment/fog',
    build(renderer) {
      const linear = new Scene({ fog: new Fog({ color: [0, 0, 1], near: 50, far: 150 }) });
      const dense = new Scene({ fog: new Fog({ color: [0, 0, 1], density: 0.1 }) });
      for (const [i, z] of [60, 25, -60].entries()) linear.add(tile('#ff0000', at(8 + 16 * i, 16, z)));
      linear.add(tile(unlit('#ff0000', { alphaMode: 'add' }), at(56, 16, 25)));
      dense.add(tile(standard({ emissive: [1, 0, 0] }), [0, 0, -8], 40));
      const views = [
        { scene: linear, camera: pixelCamera(64, 32), viewport: { x: 0, y: 0, width: 64, height: 32 } },
        { scene: dense, camera: new PerspectiveCamera({ fov: 90 }), viewport: { x: 0, y: 32, width: 64, height: 32 } },
      ];
      return () => renderer.render(views);
    },
    probes: [
      probe(8, 16, light(1, 0, 0), 'nearer than the fog'),
      probe(24, 16, light(0.75, 0, 0.25), 'a quarter of the way in'),
      probe(40, 16, light(0, 0, 1), 'past its far end'),
      probe(56, 16, light(0.75, 0, 0), 'added light fades, and adds no fog'),
      ...[32, 60].map((x) => {
        const clear = Math.exp(-0.1 * Math.hypot((x - 31.5) / 2, 0.25, 8));
        return probe(x, 48, light(clear, 0, 1 - clear), 'density works on the distance from the eye');
      }),
    ],
  },
];
