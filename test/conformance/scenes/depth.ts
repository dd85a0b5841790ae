import { OrthographicCamera, PerspectiveCamera, Primitive, Scene, cube, plane, quad, type View } from 'diptych';
import { pixelAt } from '../compare';
import { BLACK, BLUE, GREEN, RED, WHITE, light, probe } from '../expected';
import { at, still, tile, unlit } from '../props';
import type { ConformanceScene, Picture } from '../scene';

const CELL = 32;
/** Where each camera of the sticker's scene stands. Each looks at the sticker, which spans most of its cell. */
const STICKER_VIEWS = [[0.3, 3, 0.4], [2, 1.5, 2.5], [-5, 0.9, 3], [-170, 120, -260]];

function stickerCameras(): (PerspectiveCamera | OrthographicCamera)[] {
  const cameras = [
    ...STICKER_VIEWS.map((position) => new PerspectiveCamera({ position, fov: 150 / Math.hypot(...position) })),
    ...STICKER_VIEWS.map((position) => new OrthographicCamera({ position, height: 2.6 })),
  ];
  for (const camera of cameras) camera.transform.lookAt([0.7, 0, 0.3]);
  return cameras;
}

/** The sticker's outline mixes with what is around it, so only the green channels of the two halves must agree. */
function checkStickerIsWhole(picture: Picture): void {
  for (let y = 0; y < CELL; y++) {
    for (let x = 0; x < picture.width; x++) {
      const [onFloor, alone] = [y, y + CELL].map((row) => pixelAt(picture, x, row)[1]);
      if (onFloor !== alone) throw new Error(`(${x}, ${y}) has ${onFloor} of the sticker's green, not ${alone}`);
    }
  }
}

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
  {
    name: 'depth/a-bias-shows-all-of-a-sticker',
    size: [8 * CELL, 2 * CELL],
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      const sticker = { material: unlit('#00ff00', { depthBias: 1 }), position: [0.7, 0, 0.3], layers: 1 | 2 };
      scene.add(new Primitive(plane({ size: 2 }), sticker)).transform.setEuler(0, 0.4, 0);
      scene.add(new Primitive(plane({ size: 20 }), { material: unlit('#ff0000'), renderOrder: 1 }));
      // The bottom row leaves the floor out.
      const views = stickerCameras().flatMap((camera, column): View[] =>
        [1, 2].map((layers, row) => {
          return { scene, camera, layers, viewport: { x: column * CELL, y: row * CELL, width: CELL, height: CELL } };
        }),
      );
      return () => renderer.render(views);
    },
    probes: [...Array(8).keys()].map((column) => probe(column * CELL + 16, 16, GREEN, `the sticker in view ${column}`)),
    check: checkStickerIsWhole,
  },
  {
    name: 'depth/biases-stack-and-hide-behind-nearer-things',
    size: [64, 16],
    build: still((scene) => {
      const layer = (color: string, depthBias: number, x: number, z = 0): void => {
        scene.add(tile(unlit(color, { depthBias }), at(x, 8, z))).renderOrder = -depthBias;
      };
      layer('#ff0000', 1, 8);
      layer('#00ff00', 2, 8);
      layer('#0000ff', 0, 24);
      layer('#ff0000', -1, 24);
      layer('#ff0000', 1, 40);
      layer('#ffffff', 0, 40, 0.01);
    }),
    probes: [
      probe(8, 8, GREEN, 'a bias of 2 over one of 1'),
      probe(24, 8, BLUE, 'no bias over one of −1'),
      probe(40, 8, WHITE, 'a surface just in front of a biased one'),
    ],
  },
  {
    name: 'depth/culling-the-front-shows-the-far-side',
    size: [64, 16],
    build: still((scene) => {
      // A green square floats in the middle of each red cube.
      const cases = [{}, { cull: 'front' }, { cull: 'front' }, { cull: 'front', doubleSided: true }] as const;
      for (const [i, options] of cases.entries()) {
        const box = scene.add(tile(unlit('#ff0000', options), at(8 + 16 * i, 8), 12, cube()));
        if (i === 2) box.transform.setScale(-12, 12, 12);
        scene.add(tile('#00ff00', at(8 + 16 * i, 8), 4));
      }
    }),
    probes: [
      probe(8, 8, RED, 'the front hides what is inside'),
      probe(24, 8, GREEN, 'with the front culled, the inside shows'),
      probe(20, 8, RED, 'and so does the far side'),
      probe(40, 8, GREEN, 'the same in a mirrored cube'),
      probe(36, 8, RED, 'whose far side shows too'),
      probe(56, 8, RED, 'doubleSided culls nothing'),
    ],
  },
];
