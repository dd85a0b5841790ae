import {
  DirectionalLight,
  Mesh,
  MeshInstancer,
  OrthographicCamera,
  PhysicalMaterial,
  RenderTarget,
  Scene,
  Shadow,
  Sprites,
  cube,
  quad,
  type PhysicalMaterialOptions,
  type Primitive,
} from 'diptych';
import { pixelAt } from '../compare';
import { decode, encode, light, probe } from '../expected';
import { at, everyFrame, pixelCamera, still, tile, unlit } from '../props';
import type { ConformanceScene, Picture, Probe } from '../scene';

/** What crosses one surface of glass head-on. */
const PASSED = 0.96;

function glass(options?: PhysicalMaterialOptions): PhysicalMaterial {
  return new PhysicalMaterial({ transmission: 1, roughness: 0, ...options });
}

/** A pane whose normals lean by 45° towards −X, so that it shows what lies further to the right. */
function prism(): Mesh {
  return new Mesh({ ...quad().geometry, normals: Array(4).fill([-Math.SQRT1_2, 0, Math.SQRT1_2]).flat() });
}

/** How far sideways a ray goes in a unit of its way through `prism`, by Snell's law. */
const shiftFor = (ior: number): number => Math.sin(Math.PI / 4 - Math.asin(Math.SQRT1_2 / ior));

const ROSE = [1, 0.5, 0.5];
const MINT = [0.5, 1, 0.8];
const ROSE_AND_MINT = light(0.5 * PASSED ** 2, 0.5 * PASSED ** 2, 0.4 * PASSED ** 2);

function checkPixel(picture: Picture, x: number, y: number, expected: Probe['is'] | number[], why: string): void {
  const shown = pixelAt(picture, x, y);
  if (expected.every((value, i) => Math.abs(shown[i] - value!) <= 2)) return;
  throw new Error(`${why}: (${x}, ${y}) is ${shown}, not ${expected}`);
}

/** Wider than a tile, so that it is cut in the middle, at x = 0 in the world. */
const CAPTURE = { width: 2112, height: 64 };

/** Left of the cut the wall is black, and right of it white. A row of thick glass lies above one of frosted glass. */
function acrossTheCut(): Scene {
  const scene = new Scene({ background: '#000000' });
  scene.add(tile('#ffffff', [64, 0, -80], 128));
  scene.add(tile(glass({ thickness: 16 / shiftFor(1.5) / 60, specular: 0 }), [0, 46, 0], 60, prism()));
  scene.add(tile(glass({ color: ROSE, specular: 0 }), [0, -50, -10], 100));
  scene.add(tile(glass({ roughness: 0.8, specular: 0 }), [0, -50, 0], 100));
  return scene;
}

export const scenes: ConformanceScene[] = [
  {
    name: 'glass/shows-all-that-is-behind-it',
    size: [80, 32],
    build: still((scene) => {
      const [rose, mint] = [ROSE, MINT].map((color) => glass({ color }));
      const blue = unlit([0, 0, 1], { opacity: 0.5 });
      const add = (column: number, row: number, ...layers: Parameters<typeof tile>[0][]): Primitive[] =>
        layers.map((look, i) => scene.add(tile(look, at(8 + 16 * column, 8 + 16 * row, -10 * i))));
      const box = (column: number, size: number, options: PhysicalMaterialOptions): Primitive =>
        scene.add(tile(glass({ doubleSided: true, ...options }), at(8 + 16 * column, 24, -20), size, cube()));
      scene.background = '#ffffff';
      add(0, 0, rose, '#00ff00');
      add(1, 0, rose, blue)[1].renderOrder = 1;
      add(2, 0, blue, rose);
      add(3, 0, rose, mint);
      add(4, 0, rose, blue, mint);
      add(0, 1, rose, mint, rose);
      box(1, 12, { color: ROSE });
      box(2, 12, { color: ROSE, thickness: 1 });
      box(3, 12, { color: ROSE });
      box(3, 6, { color: MINT });
      const instancer = scene.add(new MeshInstancer(quad(), { material: glass() }));
      for (const [i, color] of [ROSE, MINT].entries()) {
        instancer.add({ position: at(72, 24, -10 * i), scale: [12, 12, 12], color });
      }
    }),
    probes: [
      probe(8, 8, light(0, 0.5 * PASSED, 0), 'something opaque'),
      probe(24, 8, light(0.5 * PASSED, 0.25 * PASSED, 0.5 * PASSED), 'something blended, whatever its order'),
      probe(40, 8, light(0.5 * PASSED, 0.25 * PASSED, 0.5 + 0.25 * PASSED), 'something blended in front'),
      probe(56, 8, ROSE_AND_MINT, 'other glass'),
      probe(72, 8, light(0.25 * PASSED ** 2, 0.25 * PASSED ** 2, 0.25 * PASSED + 0.2 * PASSED ** 2), 'both'),
      probe(8, 24, light(0.5 * PASSED ** 3, 0.25 * PASSED ** 3, 0.2 * PASSED ** 3), 'three panes'),
      probe(24, 24, light(PASSED ** 2, 0.25 * PASSED ** 2, 0.25 * PASSED ** 2), 'both sides of a thin box'),
      probe(40, 24, light(PASSED, 0.5 * PASSED, 0.5 * PASSED), 'a solid, which doubleSided leaves alone'),
      probe(56, 24, light(0.25 * PASSED ** 4, 0.25 * PASSED ** 4, 0.16 * PASSED ** 4), 'a box in a box'),
      probe(72, 24, ROSE_AND_MINT, 'instances'),
    ],
  },
  {
    name: 'glass/leaves-what-is-blended-in-front-of-it',
    size: [64, 16],
    build: everyFrame((scene, renderer) => {
      const sprites = new Sprites(renderer);
      const blue = unlit([0, 0, 1], { opacity: 0.5 });
      scene.background = '#ffffff';
      // The pane leans back from a corner that is nearer than all else. Its depth is 0 at x = 24.
      const pane = scene.add(tile(glass({ color: MINT, specular: 0 }), at(24, 8), 48 * Math.SQRT2));
      pane.transform.setAxisAngle([0, 1, 0], Math.PI / 4);
      scene.add(tile(blue, at(8, 8, 10), 6));
      scene.add(tile(blue, at(24, 8, 5), 6));
      scene.add(tile(glass({ color: MINT, specular: 0, thickness: 1 }), at(56, 8), 12, cube()));
      scene.add(tile(blue, at(56, 8), 1, cube())).transform.setScale(12.2, 4, 12.2);
      return () => sprites.draw({ position: at(40, 8, -10), size: 6, color: [0, 0, 1, 0.5] });
    }),
    probes: [
      probe(8, 8, light(0.25, 0.5, 0.8), 'behind a leaning pane'),
      probe(24, 8, light(0.25, 0.5, 0.9), 'before it'),
      probe(40, 8, light(0.25, 0.5, 0.9), 'a sprite before it'),
      probe(56, 8, light(0.25, 0.5, 0.9), 'a label around a bottle'),
    ],
  },
  {
    name: 'glass/bends-parts-and-blurs-light',
    size: [64, 128],
    build: still((scene) => {
      const row = (i: number, options: PhysicalMaterialOptions, mesh?: Mesh): void => {
        const pane = quad().positions.map((value, k) => value * [64, 12, 1][k % 3]);
        const wide = new Mesh({ ...(mesh ?? quad()).geometry, positions: pane });
        scene.add(tile(glass({ specular: 0, ...options }), at(32, 8 + 16 * i), 1, wide));
      };
      scene.add(tile('#ffffff', at(32 + 64, 64, -50), 128));
      row(0, {}, prism());
      row(1, { thickness: 10 / shiftFor(1.5) }, prism());
      row(2, { thickness: 16 / shiftFor(1.5), dispersion: 20 }, prism());
      row(3, { roughness: 0.4 });
      row(4, { roughness: 0.7 });
      row(5, { roughness: 1, ior: 1 });
    }),
    probes: [
      ...[[0, 32], [1, 22], [5, 32]].flatMap(([row, edge]) => [
        probe(edge - 1, 8 + 16 * row, light(0), `left of the edge, as row ${row} shows it`),
        probe(edge, 8 + 16 * row, light(1), `right of the edge, as row ${row} shows it`),
      ]),
      // An Abbe number of 1 gives red an index of 1.25, and blue one of 1.75.
      ...[1.25, 1.5, 1.75].flatMap((ior, channel) => {
        const edge = 32 - (16 * shiftFor(ior)) / shiftFor(1.5);
        const from = (first: number): ReturnType<typeof light> => light(+(first <= 0), +(first <= 1), +(first <= 2));
        return [
          probe(Math.floor(edge - 1), 40, from(channel + 1), `just short of the edge for an index of ${ior}`),
          probe(Math.ceil(edge), 40, from(channel), `just past the edge for an index of ${ior}`),
        ];
      }),
    ],
    check(picture) {
      const rowAt = (y: number): number[] => Array.from({ length: 64 }, (_, x) => decode(pixelAt(picture, x, y)[0]));
      const [slight, strong] = [56, 72].map(rowAt);
      const widths = [slight, strong].map((row) => row.filter((value) => value > 0.1 && value < 0.9).length);
      if (widths[0] < 2 || widths[1] < 3 * widths[0]) throw new Error(`the edge is blurred over ${widths} pixels`);
      for (const row of [slight, strong]) {
        const isUneven = (value: number, x: number): boolean => Math.abs(value + row[63 - x] - 1) > 0.02;
        if (row.some(isUneven)) throw new Error('the blur gains or loses light, or is off centre');
      }
    },
  },
  {
    name: 'glass/casts-the-shadow-of-what-it-stops',
    size: [64, 32],
    build: still((scene) => {
      const shadow = new Shadow({ size: 256, cascades: 1 });
      scene.add(new DirectionalLight({ direction: [0, -1, -1], intensity: Math.PI * Math.SQRT2, shadow }));
      scene.add(tile(new PhysicalMaterial({ specular: 0 }), at(32, 16), 64));
      const panes = [{}, { color: [0.35, 0.35, 0.35] }, { transmission: 0.7 }, { metallic: 1 }];
      panes.forEach((options, i) => scene.add(tile(glass(options), at(8 + 16 * i, 8, 16))));
    }),
    // A shadow has nine steps of strength.
    probes: [1, 3 / 9, 6 / 9, 0].map((lit, i) => probe(8 + 16 * i, 24, light(lit), `${lit} of the light passes`)),
  },
  {
    name: 'glass/over-a-transparent-page',
    size: [64, 16],
    options: { alpha: true },
    build: still((scene) => {
      const grey = glass({ color: [0.5, 0.5, 0.5] });
      scene.background = undefined;
      scene.add(tile(glass(), at(8, 8)));
      scene.add(tile(grey, at(24, 8)));
      for (const z of [0, -10]) scene.add(tile(grey, at(40, 8, z)));
      scene.add(tile(glass(), at(56, 8)));
      scene.add(tile('#ff0000', at(56, 8, -10)));
    }),
    probes: [
      probe(8, 8, [0, 0, 0, Math.round(255 * (1 - PASSED))], 'clear glass adds no milk, and hides what it reflects'),
      probe(24, 8, [0, 0, 0, Math.round(255 * (1 - 0.5 * PASSED))], 'grey glass'),
      probe(40, 8, [0, 0, 0, Math.round(255 * (1 - (0.5 * PASSED) ** 2))], 'two panes of it'),
      probe(56, 8, light(PASSED, 0, 0), 'glass over something opaque'),
    ],
  },
  {
    name: 'glass/in-a-render-target-and-a-capture',
    size: [32, 16],
    options: { exposure: 2 },
    build(renderer) {
      const target = new RenderTarget({ width: 16, height: 16 });
      const inner = new Scene({ background: '#ffffff' });
      const scene = new Scene({ background: [0.2, 0.2, 0.2] });
      inner.add(tile(glass({ color: ROSE }), at(8, 8)));
      scene.add(tile(unlit([0.5, 0.5, 0.5], { texture: target }), at(8, 8, -10), 16));
      for (const x of [8, 24]) scene.add(tile(glass({ color: MINT }), at(x, 8)));
      const views = [{ scene: inner, camera: pixelCamera(16, 16), target }, { scene, camera: pixelCamera(32, 16) }];
      return () => renderer.render(views);
    },
    probes: [
      probe(8, 8, ROSE_AND_MINT, 'glass in a target, seen through glass', 2),
      probe(24, 8, light(0.1 * PASSED, 0.2 * PASSED, 0.16 * PASSED), 'the background takes no exposure', 2),
    ],
    async check(_, renderer) {
      const camera = new OrthographicCamera({ height: 64, near: 0, far: 200, position: [0, 0, 100] });
      const scene = acrossTheCut();
      const [tiled, whole] = await Promise.all(
        [CAPTURE.width, 128].map((width) => renderer.capture(scene, camera, { ...CAPTURE, width })),
      );
      const cut = CAPTURE.width / 2;
      checkPixel(tiled, cut - 19, 8, light(0), 'thick glass, short of the edge');
      checkPixel(tiled, cut - 13, 8, light(1), 'thick glass shows the next tile');
      for (let x = -16; x < 16; x++) checkPixel(tiled, cut + x, 56, pixelAt(whole, 64 + x, 56), 'frosted glass');
      if (pixelAt(tiled, cut - 2, 56)[0] < encode(0.3)) throw new Error('the blur stops at the cut');
    },
  },
];
