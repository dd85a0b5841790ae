import {
  AmbientLight,
  DirectionalLight,
  Mesh,
  PerspectiveCamera,
  PhysicalMaterial,
  PointLight,
  Scene,
  Shadow,
  StandardMaterial,
  defineMaterial,
  quad,
  shareUniforms,
  type PhysicalMaterialOptions,
} from 'diptych';
import { pixelAt } from '../compare';
import { BLACK, RED, light, probe, reflected } from '../expected';
import { at, still, stripTexture, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';
import cut from './shaders/cut.wgsl';
import pinned from './shaders/pinned.wgsl';
import soft from './shaders/soft.wgsl';
import toon from './shaders/toon.wgsl';
import water from './shaders/water.wgsl';

const AMBIENT = 0.1;
const TO_SUN: [number, number, number] = [-1, 0, 1];
const WALL = light(AMBIENT + 2 * reflected({ base: 1, roughness: 1, toLight: TO_SUN }));

/** It comes from the left at 45°, so each caster's shadow lies as far to its right as it floats above the wall. */
function sun(): DirectionalLight {
  const shadow = new Shadow({ size: 512, cascades: 1, distance: 120 });
  return new DirectionalLight({ direction: [1, 0, -1], intensity: 2, shadow });
}

const texel = (...rgb: number[]) => stripTexture([[...rgb, 255]]);
const ROWS = [10, 32, 54];

/** It moves a square half of the view to the right, and shows its light in the colour of an attribute. */
const BY_HAND = {
  attributes: { tint: 'vec3' },
  varyings: { gain: 'float' },
  wgsl: `
    fn project(point: Point) -> vec4f {
      varyings.gain = 0.25;
      return point.clip + vec4f(point.clip.w, 0.0, 0.0, 0.0);
    }
    fn shade(fragment: Fragment, given: Surface, light: Light) -> vec3f {
      return attributes.tint * varyings.gain * light.color;
    }`,
  glsl: `
    vec4 project(Point point) {
      varyings.gain = 0.25;
      return point.clip + vec4(point.clip.w, 0.0, 0.0, 0.0);
    }
    vec3 shade(Fragment fragment, Surface given, Light light) {
      return attributes.tint * varyings.gain * light.color;
    }`,
} as const;

export const scenes: ConformanceScene[] = [
  {
    name: 'open-materials/built-on-a-material',
    // Each row has a plain material, and then the same with its left half cut away. Shadows lie 32 to the right.
    build: still((scene) => {
      scene.add(new AmbientLight({ intensity: AMBIENT }));
      scene.add(sun());
      scene.add(tile(new StandardMaterial(), at(32, 32), 64));
      const maps = {
        texture: texel(250, 140, 60),
        normalTexture: texel(80, 128, 240),
        metallicRoughnessTexture: texel(0, 150, 100),
        occlusionTexture: texel(90, 0, 0),
        emissiveTexture: texel(0, 0, 150),
        emissive: '#ffffff',
        metallic: 1,
      };
      const coat: PhysicalMaterialOptions = { ...maps, clearcoat: 1, sheenColor: '#00ff00', sheenRoughness: 0.5 };
      const shared = shareUniforms({ edge: 0 });
      const Cut = defineMaterial(cut);
      const CutCoat = defineMaterial({ ...cut, base: PhysicalMaterial });
      const pairs = [
        [new StandardMaterial(maps), Cut.applyTo(new StandardMaterial(maps), { shared })],
        [new PhysicalMaterial(coat), new CutCoat({ ...coat, shared })],
        [new PhysicalMaterial(coat), Cut.applyTo(new PhysicalMaterial(coat), { shared }).clone()],
      ];
      shared.edge = 0.5;
      pairs.forEach(([plain, extended], row) => {
        scene.add(tile(plain, at(5, ROWS[row], 32), 8));
        scene.add(tile(extended, at(20, ROWS[row], 32), 16));
      });
    }),
    probes: ROWS.flatMap((y) => [
      probe(15, y, WALL, 'the half that is cut away'),
      probe(47, y, WALL, 'which casts no shadow'),
      probe(56, y, light(AMBIENT), 'the shadow of the other half'),
    ]),
    check(picture) {
      const [standard, physical] = ROWS.map((y) => {
        const [plain, extended] = [5, 24].map((x) => pixelAt(picture, x, y));
        if (plain.some((byte, i) => Math.abs(byte - extended[i]) > 1)) throw new Error(`${plain} became ${extended}`);
        return `${plain}`;
      });
      if (standard === physical) throw new Error('the layers make no difference');
    },
  },
  {
    name: 'open-materials/shading-each-light',
    build: still((scene) => {
      const Toon = defineMaterial(toon);
      scene.add(sun());
      scene.add(new PointLight({ position: at(32.5, 52.5, 4), color: [1, 0, 0], intensity: 16, range: 8 }));
      scene.add(tile(new Toon({ color: [0.5, 0.5, 0.5] }), at(32, 32), 64));
      scene.add(tile('#000000', at(12, 16, 24), 16));
      const mesh = new Mesh({ ...quad().geometry, attributes: { tint: [0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1] } });
      scene.add(tile(new (defineMaterial(BY_HAND))(), at(24, 36, 1), 8, mesh)).castShadow = false;
    }),
    probes: [
      probe(56, 36, light(0, 0.5, 0.5), 'functions that are written by hand'),
      probe(56, 16, light(0.5, 0, 2 * reflected({ base: 0.5, roughness: 1, toLight: TO_SUN })), 'in the sun'),
      probe(36, 16, light(0, 0.25, 2 * reflected({ base: 0.5, roughness: 1, toLight: TO_SUN })), 'in its shadow'),
      probe(
        32, 52,
        light(0.5 + 0.25 * (1 - 0.5 ** 4), 0, 2 * reflected({ base: 0.5, roughness: 1, toLight: TO_SUN })),
        'under a second light, at half its range',
      ),
    ],
  },
  {
    name: 'open-materials/view-and-clip',
    // The view is 128 wide and 80 high, and is cropped to 64 of each. At a distance of 40, a unit is a pixel.
    build: (renderer) => {
      const scene = new Scene({ background: '#000000' });
      const camera = new PerspectiveCamera({ fov: 90, position: [1002, 0, 40] });
      const Pinned = defineMaterial({ ...pinned, lit: false });
      scene.add(tile(new Pinned({ uniforms: { pixels: [16, -16] } }), [1002, 0, 0], 8));
      scene.add(tile(new Pinned({ uniforms: { pixels: [40, 16], away: 40 } }), [1002, 0, 0], 32));
      scene.add(tile('#ff0000', [1002 + 1.5 * 46, 1.5 * -16, -20], 12));
      return () => renderer.render([{ scene, camera, viewport: { x: -64, y: -8, width: 128, height: 80 } }]);
    },
    probes: [
      ...[13, 18].map((x) => probe(x, 16, light(0.25, 0.625, 0.5), 'the eye, the depth and the size of the view')),
      ...[10, 21].map((x) => probe(x, 16, BLACK, 'beside the square that was moved')),
      probe(33, 48, light(0.25, 0.625, 0.5), 'a square that was moved twice as far away'),
      probe(30, 48, BLACK, 'beside it'),
      probe(45, 48, RED, 'which is then hidden by a nearer one'),
    ],
  },
  {
    name: 'open-materials/depth-and-colour-behind',
    options: { exposure: 0.5 },
    build: still((scene) => {
      const Water = defineMaterial({ ...water, lit: false });
      const Soft = defineMaterial({ ...soft, lit: false });
      scene.add(sun());
      for (const y of [16, 48]) {
        scene.add(tile(unlit([0, 1, 0]), at(16, y, -10), 16));
        scene.add(tile(unlit([0, 0, 1]), at(32, y, -20), 16));
      }
      scene.add(tile(new Water(), at(24, 16), 32));
      scene.add(tile('#000000', at(12.25, 18, 5), 5));
      scene.add(tile(new Soft({ color: [1, 0, 0], alphaMode: 'blend' }), at(24, 48, -5), 32));
    }),
    probes: [
      probe(20, 16, light(0.125, 0, 0.5), 'shallow water, which shows its neighbour'),
      probe(14, 18, light(0.125 / 4, 0, 0.5 / 4), 'the quarter of a pixel that a nearer square leaves'),
      probe(32, 16, light(0.25, 0, 0), 'water twice as deep'),
      probe(16, 4, light(0.5, 0, 0), 'water over nothing'),
      probe(16, 48, light(0.125, 0.375, 0), 'a particle 5 in front of a surface'),
      probe(32, 48, light(0.375, 0, 0.125), 'and 15 in front of another'),
    ],
  },
];
