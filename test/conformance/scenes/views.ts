import { AmbientLight, MeshInstancer, RenderTarget, Scene, StandardMaterial, quad } from 'diptych';
import { BLACK, BLUE, GREEN, RED, WHITE, YELLOW, checkCount, decode, light, probe } from '../expected';
import { at, pixelCamera, still, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

const GREY = decode(128);

/** White ends a quarter of the way across column 32: short of a pixel's centre, and past one of its four samples. */
const partlyCoveredColumn = still((scene) => scene.add(tile('#ffffff', at(-31.75, 32), 128)));

export const scenes: ConformanceScene[] = [
  {
    name: 'views/minimap-has-its-own-camera-and-depth',
    build(renderer) {
      const scene = new Scene({ background: '#0000ff' });
      const mesh = quad();
      const red = unlit('#ff0000');
      scene.add(tile(red, at(16, 48), 16, mesh));
      scene.add(tile(red, at(-64, 112), 64, mesh));
      scene.add(tile('#00ff00', at(48, 16, 90), 32));
      const overview = pixelCamera();
      overview.height = 256;
      const viewport = { x: 32, y: 0, width: 32, height: 32 };
      return () => renderer.render([{ scene, camera: pixelCamera() }, { scene, camera: overview, viewport }]);
    },
    probes: [
      probe(16, 48, RED, 'the main view'),
      probe(48, 48, BLUE, "the main view's background"),
      probe(60, 4, BLUE, "the minimap's background covers the main view"),
      probe(36, 26, RED, 'what only the minimap sees, though the main view drew something nearer here'),
      probe(50, 14, GREEN, 'what both see'),
    ],
  },
  {
    name: 'views/overlay-without-background-keeps-the-view-below',
    build(renderer) {
      const world = new Scene({ background: '#0000ff' });
      world.add(tile('#ff0000', at(32, 32, 90), 32));
      const overlay = new Scene();
      overlay.add(tile('#00ff00', at(24, 24, -90), 8));
      overlay.add(tile(unlit('#ffffff', { opacity: 0.5 }), at(40, 40), 8));
      const camera = pixelCamera();
      return () => renderer.render([{ scene: world, camera }, { scene: overlay, camera }]);
    },
    probes: [
      probe(4, 4, BLUE, 'the first background'),
      probe(40, 24, RED, 'the first view'),
      probe(24, 24, GREEN, 'the overlay, though it is farther'),
      probe(40, 40, light(1, 0.5, 0.5), 'views blend in linear light, as surfaces do'),
    ],
  },
  {
    name: 'views/viewports-are-clamped-at-ratio-1.5',
    options: { pixelRatio: 1.5 },
    build(renderer) {
      const view = (background: string, x: number, y: number, width: number, height: number) => {
        const camera = pixelCamera(width, height || 1);
        return { scene: new Scene({ background }), camera, viewport: { x, y, width, height } };
      };
      const views = [
        view('#0000ff', -100, -100, 1000, 1000),
        view('#ff0000', -16, -16, 32, 32),
        view('#00ff00', 48, 48, 64, 64),
        view('#ffffff', 32, 32, 8, 0),
        view('#ffffff', 100, 0, 8, 8),
      ];
      views[1].scene.add(tile('#ffff00', at(24, 24), 8));
      return () => renderer.render(views);
    },
    probes: [
      probe(48, 48, BLUE, 'an oversized view, under an empty one'),
      probe(95, 0, BLUE, 'beside a view that is off the canvas'),
      probe(23, 23, RED, 'the last pixel of a view that starts off the canvas'),
      probe(24, 24, BLUE, 'the pixel after it'),
      probe(7, 7, YELLOW, 'that view is cropped, not squeezed: its quad starts at 6'),
      probe(4, 4, RED, 'and not before'),
      probe(72, 72, GREEN, 'the first pixel of a view that ends off the canvas'),
      probe(71, 71, BLUE, 'the pixel before it'),
    ],
  },
  {
    name: 'views/layers-choose-nodes-and-lights',
    size: [64, 48],
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      scene.add(tile('#ff0000', at(8, 8)));
      scene.add(tile('#00ff00', at(24, 8))).layers = 2 ** 31;
      const instancer = scene.add(new MeshInstancer(quad({ size: 12 }), { material: unlit('#0000ff') }));
      instancer.layers = 2 ** 31;
      instancer.add({ position: at(40, 8) });
      scene.add(tile(new StandardMaterial(), at(56, 8))).layers = 2 ** 31 + 1;
      scene.add(new AmbientLight({ color: '#ff0000' }));
      scene.add(new AmbientLight({ color: '#00ff00', layers: 2 ** 31 }));
      const views = [1, 2 ** 31, 2 ** 31 + 1].map((layers, row) => {
        return { scene, layers, camera: pixelCamera(64, 16), viewport: { x: 0, y: 16 * row, width: 64, height: 16 } };
      });
      return () => renderer.render(views);
    },
    probes: [[RED, BLACK, BLACK, RED], [BLACK, GREEN, BLUE, GREEN], [RED, GREEN, BLUE, YELLOW]].flatMap((colors, row) =>
      colors.map((color, i) => probe(8 + 16 * i, 8 + 16 * row, color, ['first layer', 'last layer', 'both'][row])),
    ),
  },
  {
    name: 'views/render-target-keeps-colour-and-alpha',
    build(renderer) {
      const inner = new Scene();
      inner.add(tile('#808080', at(8, 8), 16));
      inner.add(tile(unlit('#ffffff', { opacity: 0.5 }), at(24, 8), 16));
      const target = new RenderTarget({ width: 32, height: 16 });
      const scene = new Scene({ background: '#0000ff' });
      const material = unlit('#ffffff', { texture: target, alphaMode: 'blend' });
      scene.add(tile(material, at(32, 16))).transform.setScale(64, 32, 1);
      scene.add(tile(material, at(32.5, 48.5), 1));
      const views = [{ scene: inner, camera: pixelCamera(32, 16), target }, { scene, camera: pixelCamera() }];
      return () => renderer.render(views);
    },
    probes: [
      probe(16, 16, [128, 128, 128], '#808080 survives the trip'),
      probe(48, 16, light(0.5, 0.5, 1), 'half white over blue, as if drawn directly'),
      probe(32, 48, light((GREY + 0.5) / 2, (GREY + 0.5) / 2, (GREY + 1) / 2), 'the last mipmap averages both', 2),
    ],
  },
  {
    name: 'views/resize-keeps-the-height-in-view',
    build(renderer) {
      const scene = new Scene({ background: '#0000ff' });
      scene.add(tile('#ffffff', at(32, 32), 32));
      const camera = pixelCamera();
      return () => {
        for (const [width, height] of [[64, 64], [96, 32]]) {
          renderer.setSize(width, height);
          renderer.render(scene, camera);
        }
      };
    },
    probes: [
      probe(40, 8, WHITE, 'the square is still square and centred: 40 to 56'),
      probe(55, 23, WHITE, 'its far corner'),
      probe(38, 16, BLUE, 'left of it'),
      probe(95, 31, BLUE, 'the last pixel'),
    ],
    check: (picture) => checkCount('pixels', picture.width * picture.height, 96 * 32),
  },
  ...[0, 2, 3, 8].map((samples): ConformanceScene => ({
    name: `views/antialiasing-with-${samples}-samples`,
    options: { samples },
    build: partlyCoveredColumn,
    probes: [
      probe(31, 32, WHITE, 'inside the edge'),
      probe(33, 32, BLACK, 'outside it'),
      probe(32, 32, light(samples ? 1 / 4 : 0), 'the share of the samples that is covered, in linear light'),
    ],
  })),
];
