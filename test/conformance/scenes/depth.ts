import { OrthographicCamera, PerspectiveCamera, Primitive, Scene, quad } from 'diptych';
import { BLACK, BLUE, GREEN, RED, WHITE, light, probe } from '../expected';
import { at, still, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

export const scenes: ConformanceScene[] = [
  {
    name: 'depth/nearest-surface-wins',
    size: [96, 32],
    build: still((scene) => {
      scene.add(tile('#ff0000', at(8, 16, 1)));
      scene.add(tile('#00ff00', at(8, 16)));
      scene.add(tile('#00ff00', at(24, 16)));
      scene.add(tile('#ff0000', at(24, 16, 1)));
      scene.add(tile('#ff0000', at(40, 16, 1)));
      scene.add(tile(unlit('#00ff00', { opacity: 0.5 }), at(40, 16)));
      scene.add(tile('#ff0000', at(80, 16), 24)).transform.setAxisAngle([0, 1, 0], 0.5);
      scene.add(tile('#0000ff', at(80, 16), 24)).transform.setAxisAngle([0, 1, 0], -0.5);
    }),
    probes: [
      probe(8, 16, RED, 'the nearer, made first'),
      probe(24, 16, RED, 'the nearer, made last'),
      probe(40, 16, RED, 'glass behind a wall'),
      probe(78, 16, RED, 'left of where two quads cross'),
      probe(81, 16, BLUE, 'right of it'),
    ],
  },
  {
    name: 'depth/test-write-and-render-order',
    size: [96, 16],
    build: still((scene) => {
      const pair = (x: number, front: Parameters<typeof tile>[0], back: Parameters<typeof tile>[0]): Primitive[] => [
        scene.add(tile(front, at(x, 8, 1))),
        scene.add(tile(back, at(x, 8))),
      ];
      const half = { opacity: 0.5 };
      pair(8, '#ff0000', unlit('#00ff00', { depthTest: false }));
      pair(24, unlit('#ff0000', { depthWrite: false }), '#00ff00')[1].renderOrder = 1;
      pair(40, '#ff0000', '#00ff00')[1].renderOrder = 1;
      pair(56, unlit('#ff0000', half), unlit('#00ff00', half))[1].renderOrder = 1;
      pair(72, unlit('#ff0000', { ...half, depthWrite: true }), unlit('#00ff00', half))[1].renderOrder = 1;
      pair(88, unlit('#ff0000', half), '#00ff00')[1].renderOrder = 1;
    }),
    probes: [
      probe(8, 8, GREEN, 'without a depth test, a hidden quad shows'),
      probe(24, 8, GREEN, 'a quad that writes no depth hides nothing drawn later'),
      probe(40, 8, RED, 'order alone does not beat depth'),
      probe(56, 8, light(0.25, 0.5, 0), 'order beats distance among transparent things'),
      probe(72, 8, light(0.5, 0, 0), 'glass that writes depth hides later glass'),
      probe(88, 8, light(0.5, 0.5, 0), 'glass follows opaque things of any order'),
    ],
  },
  {
    name: 'depth/near-and-far-planes-clip',
    size: [64, 32],
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      // A ramp whose distance from the camera is 24 + x, across a view from x = −32 to 32.
      const ramp = scene.add(new Primitive(quad({ size: 100, material: unlit('#ffffff') })));
      ramp.transform.setAxisAngle([0, 1, 0], Math.PI / 4);
      const camera = new OrthographicCamera({ height: 32, near: 8, far: 40, position: [0, 0, 24] });
      return () => renderer.render(scene, camera);
    },
    probes: [
      probe(14, 16, BLACK, 'nearer than near'),
      probe(17, 16, WHITE, 'just past near'),
      probe(46, 16, WHITE, 'just short of far'),
      probe(49, 16, BLACK, 'beyond far'),
    ],
  },
  {
    name: 'depth/perspective-shrinks-with-distance',
    size: [128, 64],
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      scene.add(tile('#ff0000', [-2, 0, -2], 1));
      scene.add(tile('#00ff00', [0, 0, -4], 1));
      scene.add(tile('#0000ff', [1e5, 0, -1e5], 5e4));
      scene.add(tile(unlit('#ffffff', { doubleSided: true }), [0, 0, 1], 10));
      // At 90°, a length L at distance D covers 32 L / D pixels.
      const camera = new PerspectiveCamera({ fov: 90, near: 1, far: Infinity });
      return () => renderer.render(scene, camera);
    },
    probes: [
      probe(25, 25, RED, 'a unit square at distance 2 spans 24 to 40'),
      probe(22, 32, BLACK, 'left of it'),
      probe(32, 22, BLACK, 'above it'),
      probe(66, 34, GREEN, 'at distance 4 it spans 60 to 68'),
      probe(69, 32, BLACK, 'right of it, where a quad behind the camera must not show'),
      probe(96, 32, BLUE, 'an infinite far plane clips nothing'),
    ],
  },
];
