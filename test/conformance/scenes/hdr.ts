import {
  Bloom,
  PerspectiveCamera,
  Primitive,
  RenderTarget,
  Scene,
  cube,
  type ToneMapping,
} from 'diptych';
import { pixelAt } from '../compare';
import { BLACK, GREEN, cornerProbes, decode, light, probe } from '../expected';
import { at, cornerTexture, pixelCamera, still, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

type Rgb = [number, number, number];

/** From the Khronos PBR Neutral specification, in its own symbols. */
function neutral(color: Rgb): Rgb {
  const [F90, Ks, Kd] = [0.04, 0.8 - 0.04, 0.15];
  const x = Math.min(...color);
  const f = x <= 2 * F90 ? x - x ** 2 / (4 * F90) : F90;
  const p = Math.max(...color) - f;
  const pn = 1 - (1 - Ks) ** 2 / (p + 1 - 2 * Ks);
  const g = 1 / (Kd * (p - pn) + 1);
  return color.map((c) => (p <= Ks ? c - f : (((c - f) * pn) / p) * g + pn * (1 - g))) as Rgb;
}

/** Stephen Hill's fit, with its matrices as he gives them, by rows. */
function aces(color: Rgb): Rgb {
  const input = [[0.59719, 0.35458, 0.04823], [0.076, 0.90834, 0.01566], [0.0284, 0.13383, 0.83777]];
  const output = [[1.60475, -0.53108, -0.07367], [-0.10208, 1.10813, -0.00605], [-0.00327, -0.07276, 1.07602]];
  const times = (rows: number[][], v: number[]): number[] => rows.map(([a, b, c]) => a * v[0] + b * v[1] + c * v[2]);
  const fit = (v: number): number => (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081);
  return times(output, times(input, color).map((v) => fit(v / 0.6))) as Rgb;
}

/** Light that both tiers hold exactly: the fixed one keeps a quarter of it as an sRGB byte. */
const held = (r: number, g = r, b = r): Rgb => [4 * decode(r), 4 * decode(g), 4 * decode(b)];
const SWATCHES = [held(30), held(60), held(110), held(137), held(200), held(255), held(90, 70, 50), held(230, 140, 90)];
const swatchAt = (i: number): [number, number] => [8 + 16 * (i % 4), 8 + 16 * (i >> 2)];

function curveScene(toneMapping: ToneMapping, exposure: number, curve: (color: Rgb) => Rgb): ConformanceScene {
  const shown = (color: Rgb): Rgb => curve(color.map((part) => part * exposure) as Rgb);
  return {
    name: `hdr/${toneMapping === 'none' ? 'exposure' : toneMapping}`,
    size: [64, 32],
    options: { toneMapping, exposure },
    build: still((scene) => SWATCHES.forEach((color, i) => scene.add(tile(unlit(color), at(...swatchAt(i)))))),
    probes: SWATCHES.map((color, i) => probe(...swatchAt(i), light(...shown(color)), `light of ${color}`)),
  };
}

export const scenes: ConformanceScene[] = [
  curveScene('none', 0.25, (color) => color),
  curveScene('neutral', 1, neutral),
  curveScene('aces', 0.8, aces),
  {
    name: 'hdr/bloom',
    options: { exposure: 0.25 },
    build: still((scene, renderer) => {
      renderer.effects = [new Bloom({ strength: 0.5 })];
      scene.add(tile(unlit([0, 0, 1]), at(32, 56), 8));
      scene.add(tile(unlit([2.5, 0, 0]), at(32, 32), 16));
    }),
    probes: [],
    check(picture) {
      const red = (x: number, y: number): number => pixelAt(picture, x, y)[0];
      let total = 0;
      for (let i = 0; i < 64 * 64; i++) total += 4 * decode(red(i % 64, i >> 6));
      const added = total / 16 ** 2 - 2.5;
      if (Math.abs(added - 0.5 * (2.5 - 1)) > 0.04) throw new Error(`the glow adds ${added}, not half of the excess`);
      const outwards = [41, 44, 48, 54].map((x) => red(x, 32));
      if (!outwards.every((value, i) => value > (outwards[i + 1] ?? 0))) throw new Error(`it fades as ${outwards}`);
      if ([red(19, 31), red(31, 19), red(32, 44)].some((value) => Math.abs(value - red(44, 32)) > 1)) {
        throw new Error('the glow is off centre');
      }
      if (pixelAt(picture, 38, 56)[2] > 1) throw new Error('light at the threshold glows');
    },
  },
  {
    name: 'hdr/render-target',
    build(renderer) {
      const [first, second] = [0, 1].map(() => new RenderTarget({ width: 32, height: 32 }));
      const once = new RenderTarget({ width: 8, height: 8 });
      const small = pixelCamera(32, 32);
      const corners = new Scene();
      corners.add(tile(unlit('#ffffff', { texture: cornerTexture() }), at(16, 16), 32));
      const copy = new Scene();
      copy.add(tile(unlit('#ffffff', { texture: first }), at(16, 16), 32));
      const solid = new Scene({ background: '#808080' });
      solid.add(new Primitive(cube({ material: unlit('#00ff00') }), { position: [0, 0, -1.5] }));
      renderer.render([{ scene: solid, camera: new PerspectiveCamera({ fov: 90 }), target: once }]);

      const scene = new Scene();
      scene.add(tile(unlit('#ffffff', { texture: first }), at(16, 16), 28));
      scene.add(tile(unlit('#ffffff', { texture: second }), at(48, 16), 28));
      scene.add(tile(unlit('#ffffff', { texture: once }), at(16, 48), 28));
      scene.add(tile(unlit('#ffffff', { texture: new RenderTarget({ width: 4, height: 4 }) }), at(48, 48), 28));
      const views = [
        { scene: corners, camera: small, target: first },
        { scene: copy, camera: small, target: second },
        { scene, camera: pixelCamera() },
      ];
      return () => renderer.render(views);
    },
    probes: [
      ...cornerProbes(16, 16, 28, 'a target'),
      ...cornerProbes(48, 16, 28, 'a target that shows another'),
      probe(16, 48, GREEN, 'a target drawn only once, before any switch or loss'),
      probe(3, 35, [128, 128, 128], 'its background'),
      probe(48, 48, BLACK, 'a target never drawn'),
    ],
  },
];
