import { Mesh, MeshInstancer, Scene, quad } from 'diptych';
import { BLACK, BLUE, GREEN, RED, WHITE, decode, light, probe } from '../expected';
import { at, pixelCamera, still, stripTexture, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

const HALF_GREY = [decode(128), decode(128), decode(128), 0.5];

function glass(color: string): ReturnType<typeof unlit> {
  return unlit(color, { opacity: 0.5, doubleSided: true });
}

/** Shows a scene from the front in the left half of a 64×32 picture, and from behind in the right half. */
function fromBothSides(fill: (scene: Scene) => (() => void) | void): ConformanceScene['build'] {
  return (renderer) => {
    const scene = new Scene({ background: '#000000' });
    const beforeEachFrame = fill(scene);
    const behind = pixelCamera(32, 32);
    behind.transform.setPosition(...at(16, 16, -100)).lookAt(at(16, 16));
    const views = [pixelCamera(32, 32), behind].map((camera, i) => {
      return { scene, camera, viewport: { x: 32 * i, y: 0, width: 32, height: 32 } };
    });
    return () => {
      beforeEachFrame?.();
      renderer.render(views);
    };
  };
}

const RED_GREEN_BLUE = [
  probe(16, 16, light(0.5, 0.25, 0.125), 'from the front: red over green over blue'),
  probe(48, 16, light(0.125, 0.25, 0.5), 'from behind: blue over green over red'),
];

export const scenes: ConformanceScene[] = [
  {
    name: 'blending/half-white-is-188',
    size: [96, 16],
    build: still((scene) => {
      const faded = new Mesh({ ...quad().geometry, colors: Array(4).fill([1, 1, 1, 0.5]).flat() });
      const texture = stripTexture([[255, 255, 255, 128]]);
      const blended = unlit('#ffffff', { alphaMode: 'blend' });
      scene.add(tile(unlit('#ffffff', { opacity: 0.5 }), at(8, 8)));
      scene.add(tile(unlit([1, 1, 1, 0.5]), at(24, 8)));
      scene.add(tile(unlit('#ffffff', { texture, alphaMode: 'blend' }), at(40, 8)));
      scene.add(tile(blended, at(56, 8), 12, faded));
      const instancer = scene.add(new MeshInstancer(quad({ size: 12, material: blended })));
      instancer.add({ position: at(72, 8), color: [1, 1, 1, 0.5] });
      scene.add(tile(unlit([1, 1, 1, 0.5], { texture, opacity: 0.5 }), at(88, 8), 12, faded));
    }),
    probes: [
      ...['opacity', 'colour alpha', 'texture alpha', 'vertex alpha', 'instance alpha'].map((why, i) =>
        probe(8 + 16 * i, 8, [188, 188, 188], why),
      ),
      probe(88, 8, light(1 / 16), 'four halves multiply'),
    ],
  },
  {
    name: 'blending/opaque-ignores-every-alpha',
    size: [32, 16],
    options: { alpha: true },
    build: still((scene) => {
      scene.background = undefined;
      const faded = new Mesh({ ...quad().geometry, colors: Array(4).fill([1, 1, 1, 0]).flat() });
      scene.add(tile(unlit('#ff000040', { alphaMode: 'opaque', opacity: 0.5 }), at(8, 8)));
      scene.add(tile(unlit('#ffffff', { texture: stripTexture([[0, 255, 0, 0]]) }), at(24, 8), 12, faded));
    }),
    probes: [
      probe(8, 8, RED, "the material's own alpha"),
      probe(24, 8, GREEN, 'texture and vertex alpha'),
      probe(16, 8, [0, 0, 0, 0], 'nothing drawn'),
    ],
  },
  {
    name: 'blending/additive',
    size: [48, 16],
    build: still((scene) => {
      scene.background = [0.25, 0, 0.25];
      scene.add(tile(unlit([0.25, 0.5, 0], { alphaMode: 'add' }), at(8, 8)));
      scene.add(tile(unlit([1, 1, 0], { alphaMode: 'add', opacity: 0.25 }), at(24, 8)));
      for (const z of [0, 1, 2]) scene.add(tile(unlit([0.5, 0.25, 0], { alphaMode: 'add' }), at(40, 8, z)));
    }),
    probes: [
      probe(8, 8, light(0.5, 0.5, 0.25), 'light adds, and hides nothing'),
      probe(24, 8, light(0.5, 0.25, 0.25), 'opacity scales what is added'),
      probe(40, 8, light(1, 0.75, 0.25), 'three layers'),
    ],
  },
  {
    name: 'blending/cut-out',
    size: [64, 32],
    build: still((scene) => {
      const texture = stripTexture([0, 127, 128, 255].map((alpha) => [255, 0, 0, alpha]));
      scene.add(tile(unlit('#ffffff', { texture, alphaMode: 'mask' }), at(16, 16, 1), 32));
      scene.add(tile(unlit('#ffffff', { texture, alphaMode: 'mask', alphaCutoff: 0.75 }), at(48, 16, 1), 32));
      scene.add(tile('#0000ff', at(32, 16), 64)).renderOrder = 1;
    }),
    probes: [
      probe(4, 16, BLUE, 'a hole writes no depth'),
      probe(12, 16, BLUE, 'alpha just under the cutoff'),
      probe(20, 16, RED, 'alpha just over it is drawn solid, and writes depth'),
      probe(52, 16, BLUE, 'the same alpha under a higher cutoff'),
      probe(60, 16, RED, 'full alpha'),
    ],
  },
  {
    name: 'blending/filtering-leaves-no-fringe',
    size: [64, 32],
    build: still((scene) => {
      scene.background = '#0000ff';
      const texture = stripTexture([[255, 255, 255, 255], [0, 0, 0, 0]], { filter: 'linear' });
      const material = unlit('#ffffff', { texture, alphaMode: 'blend' });
      scene.add(tile(material, at(16, 16), 32));
      scene.add(tile(material, at(48.5, 16.5), 1));
    }),
    probes: [
      probe(16, 16, light(7.5 / 16, 7.5 / 16, 1), 'white that fades into clear black never darkens the blue behind it'),
      probe(48, 16, light(0.5, 0.5, 1), 'nor does it when minified'),
    ],
  },
  {
    name: 'blending/instances-sort-among-primitives',
    size: [64, 32],
    build: fromBothSides((scene) => {
      const instancer = scene.add(new MeshInstancer(quad({ size: 24, material: glass('#ffffff') })));
      instancer.add({ position: at(16, 16, 10), color: '#ff0000' });
      instancer.add({ position: at(16, 16, -10), color: '#0000ff' });
      scene.add(tile(glass('#00ff00'), at(16, 16), 24));
    }),
    probes: RED_GREEN_BLUE,
  },
  {
    name: 'blending/ties-keep-the-order-of-creation',
    size: [64, 32],
    build: fromBothSides((scene) => {
      const tiles = ['#0000ff', '#00ff00', '#ff0000'].map((color) => tile(glass(color), at(16, 16), 24));
      return () => {
        tiles.reverse();
        for (const each of tiles) scene.remove(each);
        for (const each of tiles) scene.add(each);
      };
    }),
    probes: [16, 48].map((x) => probe(x, 16, light(0.5, 0.25, 0.125), 'red, made last, is on top')),
  },
  {
    name: 'blending/draw-mesh-sorts-among-primitives',
    size: [32, 32],
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      scene.add(tile(glass('#ff0000'), at(16, 16, 10), 24));
      scene.add(tile(glass('#0000ff'), at(16, 16, -10), 24));
      const { transform, mesh, material } = tile(glass('#00ff00'), at(16, 16), 24);
      return () => {
        renderer.drawMesh(transform, mesh, material);
        renderer.render(scene, pixelCamera(32, 32));
      };
    },
    probes: RED_GREEN_BLUE.slice(0, 1),
  },
  {
    name: 'blending/transparent-background-over-page',
    page: '#ffffff',
    options: { alpha: true },
    build: still((scene) => (scene.background = HALF_GREY)),
    probes: [probe(32, 32, [192, 192, 192], 'half #808080 over white, as CSS would give', 2)],
  },
  {
    name: 'blending/transparent-quad-over-page',
    page: '#ffffff',
    options: { alpha: true },
    build: still((scene) => {
      scene.background = undefined;
      scene.add(tile(unlit(HALF_GREY), at(16, 16), 24));
      scene.add(tile('#000000', at(48, 16), 24));
    }),
    probes: [
      probe(16, 16, [192, 192, 192], 'half #808080 over white, as CSS would give', 2),
      probe(48, 16, BLACK, 'an opaque quad hides the page'),
      probe(32, 48, WHITE, 'the page shows where nothing is drawn'),
    ],
  },
  {
    name: 'blending/opaque-canvas-hides-page',
    page: '#ff0000',
    build: still((scene) => {
      scene.background = undefined;
      scene.add(tile(unlit([1, 1, 1, 0.5]), at(16, 16), 24));
    }),
    probes: [probe(16, 16, [188, 188, 188], 'half white over black'), probe(48, 48, BLACK, 'nothing drawn')],
  },
];
