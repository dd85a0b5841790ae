import {
  AmbientLight, DirectionalLight, Group, MeshInstancer, Primitive, Scene, StandardMaterial, cube, quad,
} from 'diptych';
import { BLACK, BLUE, GREEN, RED, WHITE, YELLOW, checkCount, checkHalvesMatch, probe } from '../expected';
import { at, cornerTexture, pixelCamera, still, unlit } from '../props';
import type { ConformanceScene } from '../scene';

const COUNTS = [1, 256, 257, 1025];
const SCALES = [[1, 1, 1], [-1, 1, 1], [-1, -1, 1], [-1, -1, -1], [1, 4, 1], [0, 0, 0]];
const TILT = [0.3, 0.4, 0.1, Math.sqrt(0.74)];

/** A lit, textured box at each of `SCALES`: as instances in the top half, and as primitives in the bottom half. */
function twins(opacity: number, parentScale: number[]): ConformanceScene['build'] {
  return still((scene) => {
    scene.add(new AmbientLight({ intensity: 0.1 }));
    scene.add(new DirectionalLight({ direction: [-1, -2, -3], intensity: 3 }));
    const material = new StandardMaterial({ texture: cornerTexture(), roughness: 0.6, opacity });
    const mesh = cube({ size: [14, 6, 10], material });
    const instancer = scene.add(new MeshInstancer(mesh, { position: at(96, 16), scale: parentScale }));
    const group = scene.add(new Group({ position: at(96, 48), scale: parentScale }));
    for (const [i, scale] of SCALES.entries()) {
      const placement = { position: [32 * i - 80, 0, 0], rotation: TILT, scale };
      instancer.add(placement);
      group.add(new Primitive(mesh, placement));
    }
  });
}

export const scenes: ConformanceScene[] = [
  {
    name: 'instancing/last-instance-is-drawn',
    size: [64, 32],
    build: still((scene) => {
      const mesh = quad({ material: unlit('#ffffff') });
      for (const [i, count] of COUNTS.entries()) {
        // All but the first and the last have no size, which keeps a software rasteriser quick.
        const positions = new Float32Array(3 * count), scales = new Float32Array(3 * count);
        for (const [slot, y] of [[0, 8], [count - 1, 24]]) {
          positions.set(at(0, y), 3 * slot);
          scales.fill(12, 3 * slot, 3 * slot + 3);
        }
        scene.add(new MeshInstancer(mesh, { position: at(8 + 16 * i, 0) })).setInstances({ count, positions, scales });
      }
    }),
    probes: COUNTS.flatMap((count, i) => [
      probe(8 + 16 * i, 8, count > 1 ? WHITE : BLACK, `the first of ${count}`),
      probe(8 + 16 * i, 24, WHITE, `the last of ${count}`),
    ]),
  },
  {
    name: 'instancing/scaled-instances-match-primitives',
    size: [192, 64],
    build: twins(1, [1, 1, 1]),
    probes: [probe(176, 16, BLACK, 'an instance of no size')],
    check: (picture) => checkHalvesMatch(picture, 2),
  },
  {
    name: 'instancing/mirrored-instancer-matches-primitives',
    size: [192, 64],
    build: twins(1, [-1, 0.75, 2]),
    probes: [probe(16, 16, BLACK, 'an instance of no size')],
    check: (picture) => checkHalvesMatch(picture, 2),
  },
  {
    name: 'instancing/transparent-instances-match-primitives',
    size: [192, 64],
    build: twins(0.5, [1, 1, 1]),
    probes: [probe(176, 16, BLACK, 'an instance of no size')],
    check: (picture) => checkHalvesMatch(picture, 2),
  },
  {
    name: 'instancing/uv-rect-picks-an-atlas-cell',
    size: [80, 16],
    build: still((scene) => {
      const material = unlit('#ffffff', { texture: cornerTexture() });
      const instancer = scene.add(new MeshInstancer(quad({ size: 12, material })));
      for (let cell = 0; cell < 4; cell++) {
        instancer.add({ position: at(8 + 16 * cell, 8), uvRect: [(cell % 2) / 2, (cell >> 1) / 2, 0.5, 0.5] });
      }
      instancer.add({ position: at(72, 8) });
    }),
    probes: [
      ...[RED, GREEN, BLUE, YELLOW].flatMap((color, cell) =>
        [-4, 4].map((step) => probe(8 + 16 * cell + step, 8 + step, color, `cell ${cell}`)),
      ),
      probe(68, 4, RED, 'with no rect, the top left'),
      probe(76, 12, YELLOW, 'and the bottom right'),
    ],
  },
  {
    name: 'instancing/edits-between-frames',
    size: [96, 16],
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      const camera = pixelCamera(96, 16);
      const instancer = scene.add(new MeshInstancer(quad({ size: 12, material: unlit('#ffffff') })));
      return () => {
        instancer.clear();
        const ids = [0, 1, 2, 3].map((i) => instancer.add({ position: at(8 + 16 * i, 8) }));
        const distant = instancer.add({ position: at(1000, 8) });
        renderer.render(scene, camera);
        instancer.remove(ids[0]);
        instancer.set(ids[1], { visible: false });
        instancer.set(ids[3], { color: '#ff0000' });
        instancer.set(distant, { position: at(72, 8) });
        for (let i = 0; i < 300; i++) instancer.add({ position: at(88, 8), color: '#00ff00' });
        renderer.render(scene, camera);
      };
    },
    probes: [
      probe(8, 8, BLACK, 'removed'),
      probe(24, 8, BLACK, 'hidden'),
      probe(40, 8, WHITE, 'untouched'),
      probe(56, 8, RED, 'recoloured through an id older than the removal'),
      probe(72, 8, WHITE, 'moved into view'),
      probe(88, 8, GREEN, 'added past the capacity'),
    ],
  },
  {
    name: 'instancing/bulk-update-keeps-what-it-omits',
    size: [48, 16],
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      const camera = pixelCamera(48, 16);
      const instancer = scene.add(new MeshInstancer(quad({ size: 12, material: unlit('#ffffff') })));
      const row = (y: number): Float32Array => new Float32Array([8, 24, 40].flatMap((x) => at(x, y)));
      return () => {
        const colors = new Float32Array([1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1]);
        instancer.setInstances({ count: 3, positions: row(1000), colors });
        renderer.render(scene, camera);
        instancer.setInstances({ count: 3, positions: row(8) });
        renderer.render(scene, camera);
        instancer.setInstances({ count: 2 });
        renderer.render(scene, camera);
      };
    },
    probes: [
      probe(8, 8, RED, 'moved into view'),
      probe(24, 8, GREEN, 'the last live slot'),
      probe(40, 8, BLACK, 'past the count'),
    ],
  },
  {
    name: 'instancing/primitives-batch-by-themselves',
    build: still((scene) => {
      const mesh = quad({ size: 2 });
      const materials = ['#ff0000', '#00ff00', '#0000ff', '#ffff00'].map((color) => unlit(color));
      for (let i = 0; i < 1024; i++) {
        const position = at(1 + 2 * (i % 32), 1 + 2 * (i >> 5));
        scene.add(new Primitive(mesh, { material: materials[i % 4], position }));
      }
    }),
    probes: [RED, GREEN, BLUE, YELLOW].flatMap((color, i) => [
      probe(2 * i, 0, color, `the first with material ${i}`),
      probe(57 + 2 * i, 63, color, `the last with material ${i}`),
    ]),
    check: (_, renderer) => checkCount('draws of the one mesh', renderer.stats.drawCalls, 1),
  },
];
