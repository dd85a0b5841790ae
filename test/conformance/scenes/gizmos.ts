import { cube, Gizmos, OrthographicCamera, PerspectiveCamera, Scene, Transform } from 'diptych';
import { pixelAt } from '../compare';
import { BLACK, BLUE, checkCount, GREEN, light, probe, RED, WHITE, YELLOW } from '../expected';
import { at, everyFrame, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

export const scenes: ConformanceScene[] = [
  {
    name: 'gizmos/lines-and-dots',
    options: { pixelRatio: 2 },
    build: everyFrame((scene, renderer) => {
      const gizmos = new Gizmos(renderer);
      scene.add(tile('#00f', at(12, 36), 16));
      scene.add(tile(unlit([0, 0, 1, 0.5]), at(40, 36), 16));
      return () => {
        gizmos.line(at(4, 4), at(28, 4), { color: '#808080', width: 3 });
        gizmos.line(at(36, 4.25), at(60, 4.25), { width: 1 });
        gizmos.polyline([at(4, 12), at(16, 12), at(28, 12)], { color: [1, 1, 1, 0.5], width: 4 });
        gizmos.line(at(36, 12.25), at(60, 12.25), { width: 0.125 });
        gizmos.dot(at(56, 56), { color: '#f00', size: 10 });
        gizmos.line(at(0, 31, -20), at(64, 31, -20), { color: '#f00', width: 2 });
        gizmos.line(at(0, 35, 20), at(64, 35, 20), { color: '#0f0', width: 2 });
        gizmos.line(at(0, 39, -20), at(64, 39, -20), { color: '#ff0', width: 2, depthTest: false });
        gizmos.line(at(0, 42), at(20, 42), { width: 2 });
        gizmos.polyline([at(0, 56), at(20, 56), [NaN, 0, 0], at(30, 56), at(40, 56)], { width: 4 });
        gizmos.line(at(0, 56), at(40, 56), { width: NaN });
        gizmos.box({ min: at(40, 56), max: at(0, 50) }, { width: 4 });
      };
    }),
    probes: [
      ...[5, 10].map((y) => probe(32, y, [128, 128, 128], '#808080, 6 device pixels wide')),
      ...[4, 11].map((y) => probe(32, y, BLACK, 'beside it')),
      ...[7, 9].map((y) => probe(96, y, light(0.5), 'an edge that covers half a pixel')),
      ...[20, 31, 32, 35, 36].map((x) => probe(x, 24, light(0.5), '50% white, and no more at a joint')),
      probe(96, 24, light(0.25), 'a quarter of a pixel wide'),
      probe(120, 112, RED, 'inside the dot'),
      probe(120, 120, BLACK, 'the dot is round'),
      probe(24, 62, BLUE, 'a line behind a quad'),
      probe(80, 62, light(0.5, 0, 0.5), 'a line behind glass'),
      probe(80, 70, GREEN, 'a line before glass'),
      probe(24, 78, YELLOW, 'a line on top'),
      probe(24, 84, WHITE, 'a line that lies in a surface'),
      ...[20, 70].map((x) => probe(x, 112, BLACK, 'invalid calls draw nothing')),
    ],
  },
  {
    name: 'gizmos/lines-past-the-camera',
    build(renderer) {
      const gizmos = new Gizmos(renderer);
      const scene = new Scene({ background: '#000000' });
      const camera = new PerspectiveCamera({ fov: 90, near: 0.01, far: Infinity });
      return () => {
        gizmos.line([0, -1, -4], [0, -1, 50], { color: '#f00', width: 4 });
        gizmos.line([0, 0, -10], [0, 0, 10], { color: '#0f0', width: 4 });
        gizmos.line([-1, 1, -2], [-1, 1, -2], { color: '#00f', width: 4 });
        gizmos.line([-5, 1, 1], [5, 1, 2], { width: 4 });
        renderer.render(scene, camera);
      };
    },
    probes: [
      ...[42, 63].flatMap((y) => [30, 33].map((x) => probe(x, y, RED, 'a line that passes behind keeps its width'))),
      probe(32, 32, GREEN, 'a line along the view axis is a dot'),
      probe(16, 16, BLUE, 'so is a line of no length'),
    ],
    check(picture) {
      for (let y = 0; y < 64; y++) {
        for (let x = 0; x < 64; x++) {
          const expected = (x >= 30 && x < 34 && y >= 30) || (x >= 14 && x < 18 && y >= 14 && y < 18);
          const lit = pixelAt(picture, x, y).slice(0, 3).some(Boolean);
          if (lit && !expected) throw new Error(`a stray pixel at (${x}, ${y})`);
        }
      }
    },
  },
  {
    name: 'gizmos/shapes',
    size: [96, 96],
    options: { exposure: 2, colorTier: 'fixed' },
    build: everyFrame((_, renderer) => {
      const gizmos = new Gizmos(renderer);
      const style = { width: 4, color: [0.25, 0.25, 0.25] };
      const normal = [0, 0, 1];
      const mesh = cube();
      const seen = new OrthographicCamera({ height: 10, near: 1, far: 21, position: at(36, 80) });
      seen.transform.lookAt(at(60, 80));
      return () => {
        gizmos.grid({ ...style, center: at(16, 16), normal, size: 24, divisions: 2 });
        gizmos.circle(at(48, 16), 12, { ...style, normal });
        gizmos.sphere(at(80, 16), 12, style);
        gizmos.arrow(at(4, 48), at(28, 48), { ...style, headSize: 15 });
        gizmos.polyline([at(36, 36), at(60, 36), at(60, 60)], { ...style, closed: true });
        gizmos.bounds(mesh, { ...style, transform: new Transform({ position: at(80, 48), scale: [24, 12, 4] }) });
        gizmos.axes(new Transform({ position: at(6, 90) }), { width: 4, size: 20 });
        gizmos.frustum(seen, { ...style, aspect: 1 });
      };
    }),
    probes: [
      ...Object.entries({
        "the grid's middle line": [16, 10],
        "the grid's edge": [10, 28],
        'the circle': [56, 24],
        "the sphere's outline": [88, 24],
        "the sphere's equator": [86, 16],
        "the arrow's barb": [13, 42],
        "the polyline's closing side": [48, 48],
        "the bounds' top": [80, 42],
        "the bounds' side": [92, 48],
        "the frustum's far end": [57, 80],
        "the frustum's top": [47, 75],
      }).map(([what, [x, y]]) => probe(x, y, light(0.25), `${what}, which the exposure leaves alone`, 2)),
      ...[[10, 10], [48, 16], [80, 48], [47, 80]].map(([x, y]) => probe(x, y, BLACK, 'shapes are hollow')),
    ],
    check(picture) {
      const [xRed, xGreen] = pixelAt(picture, 20, 90), [yRed, yGreen] = pixelAt(picture, 6, 76);
      if (!(xRed > xGreen && yGreen > yRed)) throw new Error('X is not red, or Y is not green');
    },
  },
  {
    name: 'gizmos/a-hundred-thousand-lines-in-one-draw',
    options: { samples: 1 },
    build: everyFrame((_, renderer) => {
      const gizmos = new Gizmos(renderer);
      const style = { width: 4 };
      // All but a few are out of sight, which spares a software rasteriser and changes nothing else.
      return () => {
        for (let i = 99999; i >= 0; i--) gizmos.line(at(8 * i, 20), at(8 * i, 40), style);
      };
    }),
    probes: [probe(0, 30, WHITE, 'the last line'), probe(4, 30, BLACK, 'a gap'), probe(56, 30, WHITE, 'another')],
    check: (_, { stats }) => checkCount('draws', stats.drawCalls, 1),
  },
];
