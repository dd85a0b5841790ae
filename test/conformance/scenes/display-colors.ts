/** Exposure and tone mapping act on light, and only on light. */
import {
  Bloom,
  Fog,
  Gizmos,
  Labels,
  PerspectiveCamera,
  PointLight,
  Primitive,
  Scene,
  StandardMaterial,
  defineEffect,
  quad,
  type Effect,
  type Rectangle,
  type RendererOptions,
} from 'diptych';
import { pixelAt } from '../compare';
import { BLACK, WHITE, decode, light, probe, reflected } from '../expected';
import { at, pixelCamera, still, tile, unlit } from '../props';
import type { ConformanceScene, Picture, Probe } from '../scene';
import mirror from './shaders/mirror.wgsl';

type Options = Omit<RendererOptions, 'target'>;

const COLORS: Probe['is'][] = [WHITE, [0x20, 0x24, 0x28], [255, 0, 0], [0xc8, 0xd2, 0xdc]];
const hexOf = (bytes: Probe['is']): string => `#${bytes.map((byte) => byte!.toString(16).padStart(2, '0')).join('')}`;

const area = (x: number, y: number, width: number, height: number): Rectangle => ({ x, y, width, height });

/** Each colour has a column 32 wide. From the top, it is a background, thick fog, a gizmo and a label. */
function asGivenScene(name: string, options: Options, effects: () => Effect[] = () => []): ConformanceScene {
  return {
    name: `display-colors/${name}`,
    size: [128, 64],
    options,
    perBrowser: true,
    needsPage: true,
    build(renderer) {
      const [gizmos, labels] = [new Gizmos(renderer), new Labels(renderer)];
      const camera = pixelCamera(32, 16);
      const views = COLORS.flatMap((bytes, column) => {
        const fogged = new Scene({ background: '#000000', fog: new Fog({ color: hexOf(bytes), far: 50 }) });
        fogged.add(tile('#00ff00', at(16, 8), 32));
        const scenes = [new Scene({ background: hexOf(bytes) }), fogged];
        return scenes.map((scene, row) => ({ scene, camera, viewport: area(32 * column, 16 * row, 32, 16) }));
      });
      const marked = { scene: new Scene(), camera: pixelCamera(128, 32), viewport: area(0, 32, 128, 32) };
      renderer.effects = effects();
      return () => {
        COLORS.forEach((bytes, column) => {
          const color = hexOf(bytes);
          gizmos.line(at(32 * column + 8, 8), at(32 * column + 24, 8), { color, width: 8 });
          labels.text('█', { position: at(32 * column + 16, 24), units: 'pixels', size: 14, color });
        });
        renderer.render([marked, ...views]);
      };
    },
    probes: ['a background', 'fog', 'a gizmo', 'a label'].flatMap((what, row) =>
      // The fixed tier rounds all but the background by up to a step.
      COLORS.map((bytes, column) => probe(32 * column + 16, 16 * row + 8, bytes, `${what} of ${bytes}`, row ? 1 : 0)),
    ),
  };
}

const LAMP = 10_000;
const EXPOSURE = 2 ** -10;

function lampScene(colorTier: Options['colorTier']): ConformanceScene {
  return {
    name: `display-colors/exposure-on-the-${colorTier}-tier`,
    options: { colorTier, exposure: EXPOSURE },
    build(renderer) {
      const scene = new Scene();
      const camera = new PerspectiveCamera({ fov: 1, position: [0, 0, 2] });
      scene.add(new Primitive(quad({ material: new StandardMaterial({ color: [0.5, 0.5, 0.5] }) })));
      scene.add(new PointLight({ position: [0, 0, 2], intensity: LAMP }));
      // An effect makes the view keep light above 1, each tier in its own way. This one adds nothing.
      renderer.effects = [new Bloom({ threshold: 1 / EXPOSURE })];
      return () => renderer.render(scene, camera);
    },
    probes: [probe(32, 32, light((EXPOSURE * LAMP * reflected({ base: 0.5 })) / 2 ** 2), 'a wall 2 m from the lamp')],
  };
}

/** How many pixels of one 32×32 cell are well between its corner's red and its middle's. */
function countSmoothed(picture: Picture, column: number, row: number): number {
  const redAt = (x: number, y: number): number => decode(pixelAt(picture, 32 * column + x, 32 * row + y)[0]);
  const [outside, inside] = [redAt(0, 0), redAt(16, 16)];
  const shares = Array.from({ length: 1024 }, (_, i) => (redAt(i & 31, i >> 5) - outside) / (inside - outside));
  return shares.filter((share) => share > 0.1 && share < 0.97).length;
}

/** A slanted square of light 1, above one of light 20. From the left: alone, before a wall, behind a pane, blended. */
function edgesScene(name: string, options: Options, effects: () => Effect[] = () => []): ConformanceScene {
  return {
    name: `display-colors/bright-edges-${name}`,
    size: [128, 64],
    options,
    build: still((scene, renderer) => {
      renderer.effects = effects();
      [1, 20].forEach((emissiveIntensity, row) => {
        const y = 16 + 32 * row;
        for (let column = 0; column < 4; column++) {
          const alphaMode = column === 3 ? 'blend' : 'opaque';
          const material = new StandardMaterial({ emissive: '#ffffff', emissiveIntensity, alphaMode });
          scene.add(tile(material, at(16 + 32 * column, y), 20)).transform.setEuler(0, 0, 0.3);
        }
        scene.add(tile(unlit([0.1, 0.1, 0.1]), at(48, y, -1), 32));
        scene.add(tile(unlit([0, 0, 0, 0.1]), at(80, y, 1), 32));
      });
    }),
    probes: [],
    check(picture) {
      for (let column = 0; column < 4; column++) {
        const [dim, bright] = [0, 1].map((row) => countSmoothed(picture, column, row));
        if (dim > 50 && bright === dim) continue;
        throw new Error(`column ${column} has ${dim} smoothed pixels at light 1, and ${bright} at light 20`);
      }
    },
  };
}

/** Khronos PBR Neutral, for a grey. */
function neutral(grey: number): number {
  const shifted = grey - 0.04;
  return shifted < 0.76 ? shifted : 1 - 0.24 ** 2 / (shifted - 0.52);
}

const Mirror = defineEffect(mirror);

export const scenes: ConformanceScene[] = [
  asGivenScene('under-neutral', { toneMapping: 'neutral' }),
  asGivenScene('under-a-low-exposure', { exposure: EXPOSURE }),
  asGivenScene('under-aces-and-bloom', { toneMapping: 'aces', exposure: 0.1, colorTier: 'fixed' }, () => [new Bloom()]),
  lampScene('float'),
  lampScene('fixed'),
  edgesScene('under-aces', { toneMapping: 'aces' }),
  edgesScene('on-the-fixed-tier', { toneMapping: 'neutral', colorTier: 'fixed' }, () => [new Bloom({ strength: 0 })]),
  {
    name: 'display-colors/light-blends-before-tone-mapping',
    size: [96, 32],
    options: { toneMapping: 'neutral' },
    build: still((scene) => {
      scene.add(tile(unlit([3, 3, 3]), at(16, 16), 16));
      scene.add(tile(unlit([0, 0, 0, 0.75]), at(16, 16, 1), 24));
      scene.add(tile(unlit([3, 3, 3, 0.25]), at(48, 16), 16));
      for (let i = 0; i < 3; i++) scene.add(tile(unlit([0.5, 0.5, 0.5], { alphaMode: 'add' }), at(80, 16), 16));
    }),
    probes: [
      probe(16, 16, light(neutral(0.75)), 'a dark pane over bright light'),
      probe(48, 16, light(neutral(0.75)), 'a bright pane'),
      probe(80, 16, light(neutral(1.5)), 'light that adds up'),
    ],
  },
  {
    name: 'display-colors/follow-an-effect',
    options: { toneMapping: 'neutral' },
    build: still((scene, renderer) => {
      scene.background = '#ffffff';
      scene.add(tile('#ffffff', at(16, 32), 16));
      renderer.effects = [new Mirror({ uniforms: { gain: 1 } })];
    }),
    probes: [
      probe(48, 32, light(neutral(1)), 'white light, moved to where the background was'),
      probe(16, 32, WHITE, 'the background, moved to where the light was', 0),
    ],
  },
  {
    name: 'display-colors/views-blend-in-linear-light',
    size: [96, 32],
    build(renderer) {
      const below = new Scene({ background: '#000000' });
      below.add(tile('#00ff00', at(48, 16), 32));
      const above = new Scene();
      above.add(tile(unlit([1, 1, 1, 0.5]), at(16, 16), 16));
      above.add(tile(unlit([0.5, 0, 0], { alphaMode: 'add' }), at(48, 16), 16));
      const left = { camera: pixelCamera(64, 32), viewport: area(0, 0, 64, 32) };
      const beside = { scene: above, camera: pixelCamera(32, 32), viewport: area(64, 0, 32, 32) };
      return () => renderer.render([{ scene: below, ...left }, { scene: above, ...left }, beside]);
    },
    probes: [
      probe(16, 16, light(0.5), 'half white over the black of an earlier view'),
      probe(48, 16, light(0.5, 1, 0), 'red added to its green'),
      probe(80, 16, light(0.5), 'half white in a later view that covers no other'),
      probe(2, 2, BLACK, 'beside them'),
    ],
  },
];
