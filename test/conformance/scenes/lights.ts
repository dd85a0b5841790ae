import { DirectionalLight, PerspectiveCamera, PointLight, Scene, SpotLight, StandardMaterial } from 'diptych';
import { BLACK, checkCount, light, probe, reflected } from '../expected';
import { at, pixelCamera, still, tile } from '../props';
import type { ConformanceScene, Probe } from '../scene';

type Point = readonly [x: number, y: number, z: number];

const BASE = 0.8;
const matte = (): StandardMaterial => new StandardMaterial({ color: [BASE, BASE, BASE] });
const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** What a lamp of one candela makes of a point on a matte wall, by KHR_lights_punctual. */
function lampOn(point: Point, lamp: Point, range = Infinity, toEye: Point = [0, 0, 1]): number {
  const toLight = minus(lamp, point);
  const distance = Math.hypot(...toLight);
  return (Math.max(1 - (distance / range) ** 4, 0) / distance ** 2) * reflected({ base: BASE, toLight, toEye });
}

const centreOf = (x: number, y: number): Point => at(x + 0.5, y + 0.5);

const BULB = at(16, 32, 12);
const RANGED = at(48, 32, 8);
const bothLamps = (x: number, why: string): Probe =>
  probe(x, 32, light(400 * lampOn(centreOf(x, 32), BULB) + 200 * lampOn(centreOf(x, 32), RANGED, 14)), why);

const SPOT = at(32, 32, 30);
function inCone(x: number, why: string): Probe {
  const cosine = SPOT[2] / Math.hypot(...minus(SPOT, centreOf(x, 32)));
  const ramp = Math.min((cosine - Math.cos(0.7)) / (Math.cos(0.3) - Math.cos(0.7)), 1);
  return probe(x, 32, light(2500 * ramp ** 2 * lampOn(centreOf(x, 32), SPOT, 90)), why);
}

/** 256 lamps whose ranges overlap, over a wall that fills a 90° view from 32 away. */
const CROWD = Array.from({ length: 256 }, (_, i) => ({
  position: at(2 + 4 * (i % 16), 2 + 4 * (i >> 4), 2 + (i % 3)),
  color: [+(i % 5 < 2), +(i % 7 < 4), (i % 4) / 3],
}));
const EYE = at(32, 32, 32);
const CROWD_PROBES = Array.from({ length: 21 * 21 }, (_, i) => {
  const [x, y] = [1 + 3 * (i % 21), 1 + 3 * Math.floor(i / 21)];
  const point = centreOf(x, y);
  const sum = (channel: number): number =>
    CROWD.reduce((all, lamp) => all + 12 * lamp.color[channel] * lampOn(point, lamp.position, 7, minus(EYE, point)), 0);
  return probe(x, y, light(sum(0), sum(1), sum(2)), 'the sum of all 256 lights');
});

export const scenes: ConformanceScene[] = [
  {
    name: 'lights/inverse-square',
    build: still((scene) => {
      scene.add(tile(matte(), at(32, 32), 64));
      scene.add(new PointLight({ position: BULB, intensity: 400 }));
      scene.add(new PointLight({ position: RANGED, intensity: 200, range: 14, scale: [3, 3, 3] }));
    }),
    probes: [
      bothLamps(16, 'under a light with no range'),
      bothLamps(28, 'at √2 times that distance'),
      bothLamps(48, 'under a light with a range'),
      bothLamps(57, 'near the end of the range'),
      bothLamps(62, 'past the range'),
    ],
  },
  {
    name: 'lights/spot-cone',
    build: still((scene) => {
      scene.add(tile(matte(), at(32, 32), 64));
      scene.add(new SpotLight({ position: SPOT, intensity: 2500, range: 90, innerAngle: 0.3, outerAngle: 0.7 }));
      scene.add(new SpotLight({ position: SPOT, intensity: 2500, direction: [0, 0, 1] }));
    }),
    probes: [
      inCone(36, 'inside the inner angle'),
      inCone(47, 'between the angles'),
      inCone(53, 'near the outer angle'),
      probe(59, 32, BLACK, 'outside the cone'),
    ],
  },
  {
    name: 'lights/256-at-once',
    build(renderer) {
      const scene = new Scene();
      const camera = new PerspectiveCamera({ fov: 90, position: EYE });
      scene.add(tile(matte(), at(32, 32), 80));
      for (const lamp of CROWD) scene.add(new PointLight({ ...lamp, intensity: 12, range: 7 }));
      return () => renderer.render(scene, camera);
    },
    probes: CROWD_PROBES,
  },
  {
    name: 'lights/adding-compiles-nothing',
    build(renderer) {
      const scene = new Scene();
      const camera = pixelCamera();
      scene.add(tile(matte(), at(32, 32), 64));
      const lights = [
        new PointLight({ position: BULB, intensity: 200 }),
        new SpotLight({ position: BULB, intensity: 100, innerAngle: 0.5 }),
        new DirectionalLight(),
      ];
      return () => {
        for (const each of lights) scene.remove(each);
        renderer.render(scene, camera);
        const { pipelines } = renderer.stats;
        for (const each of lights) scene.add(each);
        renderer.render(scene, camera);
        checkCount('pipelines', renderer.stats.pipelines, pipelines);
      };
    },
    probes: [probe(16, 32, light(300 * lampOn(centreOf(16, 32), BULB) + reflected({ base: BASE })), 'all three')],
  },
];
