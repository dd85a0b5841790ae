/** A default `Shadow` suits any camera, and a scene of any size. */
import {
  AmbientLight,
  DirectionalLight,
  Group,
  MeshInstancer,
  OrthographicCamera,
  PerspectiveCamera,
  PointLight,
  Primitive,
  Scene,
  Shadow,
  SpotLight,
  StandardMaterial,
  Triangles,
  cube,
  plane,
  type Camera,
  type SceneNode,
  type View,
} from 'diptych';
import { pixelAt } from '../compare';
import { light } from '../expected';
import type { ConformanceScene, Picture } from '../scene';

const AMBIENT = 0.1;
const [SHADE] = light(AMBIENT);
/** Each case has a view of this many pixels a side, and they stand in a row. */
const SIDE = 64;

/** One view, and the points of its floor that must be in shadow and in light. */
interface Case {
  readonly what: string;
  readonly scene: Scene;
  readonly camera: Camera;
  readonly dark: readonly number[][];
  readonly lit: readonly number[][];
  draw?(triangles: Triangles): void;
}

function sceneOf(...nodes: SceneNode[]): Scene {
  const scene = new Scene();
  for (const node of [new AmbientLight({ intensity: AMBIENT }), ...nodes]) scene.add(node);
  return scene;
}

const block = (position: number[], scale: number[]): Primitive =>
  new Primitive(cube({ material: new StandardMaterial() }), { position, scale });
const floor = (size: number): Primitive => new Primitive(plane({ size, material: new StandardMaterial() }));

/**
 * A cube of side `size` stands on a floor. The sun is 45° high on its left, so its shadow runs from x = 0.5 to 1.5
 * sizes. The camera looks down on that from `distance` sizes away, and sees three sizes across.
 */
function sunCase(what: string, size: number, distance: number, isParallel: boolean, ground?: SceneNode): Case {
  const sun = new DirectionalLight({ direction: [1, -1, 0], intensity: 3, shadow: new Shadow({ size: 512 }) });
  const scene = sceneOf(sun, block([0, size / 2, 0], [size, size, size]), ground ?? floor(6 * size));
  const away = distance * size;
  const range = { position: [size, 0.8 * away, 0.6 * away], near: away / 100, far: 100 * away };
  const camera = isParallel
    ? new OrthographicCamera({ ...range, height: 3 * size })
    : new PerspectiveCamera({ ...range, fov: (360 / Math.PI) * Math.atan(1.5 / distance) });
  camera.transform.lookAt([size, 0, 0]);
  const scaled = (points: number[][]): number[][] => points.map(([x, z]) => [x * size, 0, z * size]);
  // Each point is two pixels or a little more from the shadow's edge.
  const dark = scaled([[1.39, 0], [1, 0.36], [1, -0.36]]);
  return { what, scene, camera, dark, lit: scaled([[1.61, 0], [1, 0.64], [1, -0.64]]) };
}

/** The camera is low, and sees the floor up to the horizon. */
function horizonCase(): Case {
  const small = sunCase('a small model on a floor that reaches the horizon', 0.05, 4, false, floor(10));
  const camera = new PerspectiveCamera({ position: [0.05, 0.05, 0.12], near: 0.01 });
  camera.transform.lookAt([0.05, 0.01, 0]);
  return { ...small, camera, dark: [[0.069, 0, 0]], lit: [[0.081, 0, 0]] };
}

function instancedCase(): Case {
  const tiles = new MeshInstancer(plane({ size: 10, material: new StandardMaterial() }));
  for (let i = 0; i < 121; i++) tiles.add({ position: [100 * ((i % 11) - 5), 0, 100 * (Math.floor(i / 11) - 5)] });
  return sunCase('a parallel view of one corner of a wide instancer', 1, 2000, true, tiles);
}

function immediateCase(): Case {
  const { positions, indices } = plane({ size: 6 }).geometry;
  const material = new StandardMaterial();
  const ground = sunCase('a floor of immediate triangles', 1, 300, false, new Group());
  return { ...ground, draw: (triangles) => triangles.draw({ positions, indices, material }) };
}

/** A lamp stands `gap` from a wall of a third of that thickness. Behind the wall, the floor is dark. */
function lampCase(what: string, gap: number, lampAt: (position: number[]) => SceneNode): Case {
  const wall = block([0, 10 * gap, 0], [gap / 3, 20 * gap, 60 * gap]);
  const scene = sceneOf(lampAt([(-7 / 6) * gap, 4 * gap, 0]), wall, floor(2000 * gap));
  const camera = new OrthographicCamera({ height: 16 * gap, position: [0, 40 * gap, 0], near: 0, far: 80 * gap });
  camera.transform.lookAt([0, 0, 0]);
  const along = (...places: number[]): number[][] => places.map((x) => [x * gap, 0, 0]);
  return { what, scene, camera, dark: along(0.7, 2, 3), lit: along(-0.7, -2, -3) };
}

const CONE = { direction: [0, -1, 0], innerAngle: 0.9, outerAngle: 1 };
const lamp = (gap: number) => ({ intensity: 40 * gap * gap, shadow: new Shadow({ size: 256 }) });
const pointCase = (what: string, gap: number, range?: number): Case =>
  lampCase(what, gap, (position) => new PointLight({ ...lamp(gap), position, range }));

const viewportOf = (index: number): View['viewport'] => ({ x: SIDE * index, y: 0, width: SIDE, height: SIDE });

function checkCase(picture: Picture, { what, camera, dark, lit }: Case, index: number): void {
  for (const point of [...dark, ...lit]) {
    const [x, y] = camera.project(point, viewportOf(index));
    const [red] = pixelAt(picture, Math.floor(x), Math.floor(y));
    const isDark = dark.includes(point);
    if (isDark ? Math.abs(red - SHADE) <= 1 : red > 180) continue;
    throw new Error(`${what}: (${point}) is ${red}, but lies in ${isDark ? 'shadow' : 'light'}`);
  }
}

function sceneWith(name: string, makers: (() => Case)[]): ConformanceScene {
  return {
    name: `shadows/${name}`,
    size: [SIDE * makers.length, SIDE],
    build(renderer) {
      const cases = makers.map((make) => make());
      const triangles = new Triangles(renderer);
      return () => {
        cases[0].draw?.(triangles);
        renderer.render(cases.map(({ scene, camera }, index) => ({ scene, camera, viewport: viewportOf(index) })));
      };
    },
    probes: [],
    check: (picture) => makers.forEach((make, index) => checkCase(picture, make(), index)),
  };
}

export const scenes: ConformanceScene[] = [
  sceneWith('fit-any-size-of-scene', [
    immediateCase,
    () => sunCase('a millimetre', 0.001, 4, false),
    () => sunCase('a kilometre', 1000, 4, false),
    horizonCase,
  ]),
  sceneWith('fit-any-camera', [
    () => sunCase('a parallel view from far away', 1, 500, true),
    () => sunCase('a parallel view of a wide floor', 1, 500, true, floor(2000)),
    () => sunCase('a long lens', 1, 1000, false),
    instancedCase,
  ]),
  sceneWith('lamps-beside-walls', [
    () => pointCase('a lamp 3 cm from a wall', 0.03),
    () => pointCase('a lamp 8 cm from a wall, with a long range', 0.08, 100),
    () => pointCase('a lamp 1 mm from a wall', 0.001),
    () => pointCase('a lamp 100 m from a wall', 100),
    () => lampCase('a spot 1 cm from a wall', 0.01, (position) => new SpotLight({ ...lamp(0.01), ...CONE, position })),
  ]),
];
