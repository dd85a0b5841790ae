import {
  AmbientLight,
  Bloom,
  DirectionalLight,
  Fog,
  Group,
  Mesh,
  MeshInstancer,
  MeshPose,
  Primitive,
  Shadow,
  StandardMaterial,
  Ui,
  defineEffect,
  defineMaterial,
  defineRectShader,
  quad,
  type ColorTier,
  type Scene,
  type Texture,
} from 'diptych';
import { pixelAt } from '../compare';
import { BLACK, BLUE, GREEN, RED, WHITE, cornerProbes, decode, light, probe, reflected } from '../expected';
import { SQUARE } from '../gltf-file';
import { at, cornerTexture, still, stripTexture, tile, unlit } from '../props';
import type { ConformanceScene, Probe } from '../scene';
import dissolve from './shaders/dissolve.wgsl';
import mirror from './shaders/mirror.wgsl';
import slide from './shaders/slide.wgsl';
import stripes from './shaders/stripes.wgsl';
import structs from './shaders/structs.wgsl';

const AMBIENT = 0.1;
const sunlit = (base: number, roughness = 1): number =>
  AMBIENT * base + 2 * reflected({ base, roughness, toLight: [-1, 0, 1] });
const WALL = light(sunlit(1));
const SHADE = light(AMBIENT);

/** The sun comes from the left at 45°, so each caster's shadow lies as far to its right as it floats above the wall. */
function addSunlitWall(scene: Scene): void {
  const shadow = new Shadow({ size: 512, cascades: 1, distance: 120 });
  scene.add(new AmbientLight({ intensity: AMBIENT }));
  scene.add(new DirectionalLight({ direction: [1, 0, -1], intensity: 2, shadow }));
  scene.add(tile(new StandardMaterial(), at(32, 32), 64));
}

function greys(...bytes: number[]): Texture {
  return stripTexture(bytes.map((byte) => [byte, byte, byte, 255]), { colorSpace: 'linear' });
}

/** A caster 8 wide is centred on `x`, and its shadow 16 to the right. */
function casterAt(x: number, y: number, tint: readonly [number, number, number], what: string): Probe[] {
  const [r, g, b] = tint.map((base) => sunlit(base, 0.5));
  return [
    ...[-6, 5, 10, 21].map((offset) => probe(x + offset, y, WALL, `beside ${what} and its shadow`)),
    ...[-3, 2].map((offset) => probe(x + offset, y, light(r, g, b), what)),
    ...[13, 18].map((offset) => probe(x + offset, y, SHADE, `the shadow of ${what}`)),
  ];
}

/** Light that both tiers hold exactly: the fixed one keeps a quarter of it, after an exposure of ½, as an sRGB byte. */
const held = (byte: number): number => 8 * decode(byte);

function effectScene(colorTier: ColorTier): ConformanceScene {
  const LIFT = held(41);
  const shown = (value: number): number => (0.5 * value + LIFT) / 2;
  return {
    name: `custom/effect-${colorTier}`,
    options: { colorTier, exposure: 0.5 },
    build: still((scene, renderer) => {
      const Mirror = defineEffect(mirror);
      const plain = new Mirror({ uniforms: { gain: 1 } });
      const gel = stripTexture([[255, 255, 255, 255], [0, 255, 255, 255]]);
      const last = new Mirror({ uniforms: { gain: 0.5, lift: LIFT }, textures: { gel } });
      renderer.effects = [plain, new Bloom({ threshold: 3, spread: 0 }), plain, last];
      scene.add(tile(unlit([held(146), held(72), 0]), at(48, 8)));
      scene.add(tile(unlit([held(146), held(146), 0]), at(16, 8)));
      scene.add(tile(unlit([0, 0, 4]), at(48, 52), 8));
    }),
    probes: [
      probe(16, 8, light(shown(held(146)), shown(held(72)), shown(0)), 'light above 1, mirrored three times'),
      probe(48, 8, light(0, shown(held(146)), shown(0)), 'the right half, through a cyan texel'),
      probe(4, 24, light(shown(0)), 'light added to black, unscaled'),
    ],
    check(picture) {
      const [red, , blue] = pixelAt(picture, 21, 52);
      if (blue < red + 3) throw new Error('bloom is missing from the middle of the chain');
    },
  };
}

/** What each column of structs.wgsl checks. */
const STRUCT_CHECKS = [
  'structs that are swapped, passed and returned',
  'a nested struct, in a loop and in a global',
  'a constant array of structs',
  'a pointer to a struct, and a field of an element',
  'arrays in structs in an array',
  'fields of values that have no variable',
  'uniform arrays, passed to functions',
  'a copy of a uniform array',
];

/** It moves the square right by `shift` of its width, and gives each column a colour from `palette`. */
const BY_HAND = {
  lit: false,
  uniforms: { shift: 'float', palette: ['vec4', 200], last: 'int' },
  wgsl: `
    fn displace(vertex: Vertex) -> Vertex {
      var moved = vertex;
      moved.position.x += uniforms.shift;
      return moved;
    }
    fn surface(fragment: Fragment, given: Surface) -> Surface {
      var painted = given;
      painted.color *= uniforms.palette[uniforms.last - i32(2.0 * fragment.uv.x)];
      return painted;
    }`,
  glsl: `
    Vertex displace(Vertex vertex) {
      vertex.position.x += uniforms.shift;
      return vertex;
    }
    Surface surface(Fragment fragment, Surface painted) {
      painted.color *= uniforms.palette[uniforms.last - int(2.0 * fragment.uv.x)];
      return painted;
    }`,
} as const;

export const scenes: ConformanceScene[] = [
  {
    name: 'custom/displaced-and-lit',
    // Each square is 8 wide, and placed far out of view. It moves by input × steps × 0.2 of its width.
    build: still((scene) => {
      const Slide = defineMaterial(slide);
      const textures = { heights: greys(51) };
      const slid = (input: number, tint1: [number, number, number], maxDisplacement?: number) =>
        new Slide({ uniforms: { input, tint1, steps: -2 }, textures, maxDisplacement });
      addSunlitWall(scene);
      scene.add(tile(slid(-100, [1, 0, 0]), at(-308, 10, 16), 8));
      const instancer = scene.add(new MeshInstancer(quad(), { material: slid(100, [0, 0.5, 0], 40) }));
      instancer.add({ position: at(340, 24, 16), scale: [8, 8, 8] });
      instancer.add({ position: at(348, 38, 16), scale: [8, 8, 8], color: [1, 0.5, 1] });

      const { positions, indices } = SQUARE;
      const forCorners = (...values: number[]): number[] => [...values, ...values, ...values, ...values];
      const skin = { joints: forCorners(0, 0, 0, 0), weights: forCorners(1, 0, 0, 0) };
      const mesh = new Mesh({ positions: positions.map((x) => 8 * x), indices, ...skin });
      const figure = scene.add(new Primitive(mesh, { material: slid(-800, [0, 0, 1], 320) }));
      const joint = scene.add(new Group({ position: at(-290, 52, 16) }));
      figure.pose = new MeshPose(figure, { skin: { joints: [joint] } });
    }),
    probes: [
      ...casterAt(12, 10, [1, 0, 0], 'a primitive'),
      ...casterAt(20, 24, [0, 0.5, 0], 'an instance'),
      ...casterAt(28, 38, [0, 0.25, 0], 'a tinted instance'),
      ...casterAt(30, 52, [0, 0, 1], 'a skinned mesh'),
    ],
  },
  {
    name: 'custom/dissolve',
    // Noise of 0, 0.6 and 1 runs across each square, 18 wide. At a progress of 0.5 they are gone, edge and whole.
    build: still((scene) => {
      const Dissolve = defineMaterial({ ...dissolve, lit: false });
      const inputs = { uniforms: { progress: 0.5, edgeColor: '#ff0000' }, textures: { noise: greys(0, 153, 255) } };
      addSunlitWall(scene);
      scene.add(tile(new Dissolve({ ...inputs, texture: stripTexture([[0, 255, 0, 255]]) }), at(12, 11, 24), 18));
      scene.add(tile(new Dissolve({ ...inputs, color: [0, 0, 1, 0.75] }), at(12, 32, 24), 18));
      const later = new Dissolve();
      later.uniforms.progress = 0.5;
      scene.add(tile(later, at(12, 53, 24), 18));
    }),
    probes: [
      probe(6, 11, WALL, 'a discarded part'),
      probe(12, 11, RED, "the edge, which replaces the material's texture"),
      probe(18, 11, GREEN, "the material's texture"),
      probe(30, 11, WALL, 'a discarded part of an opaque material casts no shadow'),
      probe(39, 11, SHADE, 'what is left casts one'),
      probe(6, 32, WALL, 'a discarded part of a blended material'),
      probe(18, 32, light(sunlit(1) / 4, sunlit(1) / 4, 0.75 + sunlit(1) / 4), 'blue over the wall'),
      probe(6, 53, WHITE, 'a texture that is not set reads as white'),
    ],
  },
  {
    name: 'custom/awkward-structs',
    // The square is 48 wide, and the shader raises it by a quarter of that, from a time that 16 bits can't hold.
    build: still((scene) => {
      const Structs = defineMaterial({ ...structs, lit: false });
      const ramp = (slope: number): number[] => Array.from({ length: 4 }, (_, i) => [slope * i, 0, 0, 0]).flat();
      const uniforms = { time: 4096.25, one: 1, points: ramp(1), weights: ramp(2) };
      scene.add(tile(new Structs({ uniforms }), at(32, 38), 48));
    }),
    probes: [
      ...STRUCT_CHECKS.map((what, column) => probe(11 + 6 * column, 26, GREEN, what)),
      probe(32, 3, GREEN, 'the raised top edge'),
      probe(32, 51, BLACK, 'below the raised bottom edge'),
    ],
  },
  {
    name: 'custom/written-by-hand',
    // The two materials are neighbours in one uniform block.
    build: still((scene) => {
      const Painted = defineMaterial(BY_HAND);
      const endingWith = (...colors: number[]): number[] => [...new Array<number>(792).fill(0), ...colors];
      const palette = endingWith(1, 0, 0, 1, 0, 1, 0, 1);
      scene.add(tile(new Painted({ uniforms: { shift: 1, palette, last: 199 } }), at(16, 16), 16));
      const uniforms = { shift: -0.5, palette: endingWith(1, 1, 1, 1, 0, 0, 1, 1), last: 199 };
      scene.add(tile(new Painted({ uniforms }), at(32, 48), 16));
    }),
    probes: [
      probe(16, 16, BLACK, 'where the first square was'),
      probe(28, 16, GREEN, 'the last colour of its palette'),
      probe(36, 16, RED, 'the colour before that'),
      probe(20, 48, BLUE, "the last colour of the second material's palette"),
      probe(28, 48, WHITE, 'the colour before that'),
      probe(36, 48, BLACK, 'where the second square was'),
    ],
  },
  effectScene('float'),
  effectScene('fixed'),
  {
    name: 'custom/rect-shader-and-fog',
    build: async (renderer) => {
      const draw = await still((scene) => {
        const Dissolve = defineMaterial({ ...dissolve, lit: false });
        scene.fog = new Fog({ color: [0, 0, 1], near: 50, far: 150 });
        scene.add(tile(new Dissolve({ color: [1, 0, 0] }), at(48, 48)));
      })(renderer);
      const ui = new Ui(renderer);
      const Stripes = defineRectShader(stripes);
      const shader = new Stripes({ uniforms: { width: 8 } });
      const picture = cornerTexture();
      return () => {
        shader.textures.picture = undefined;
        shader.uniforms.colors = [1, 1, 1, 1, 0.5, 0, 0, 1];
        ui.rect({ min: [0, 0], max: [64, 14], color: '#808080', shader });
        shader.uniforms.colors = [0, 0, 1, 1, 1, 1, 1, 0.5];
        ui.rect({ min: [0, 16], max: [64, 32], shader, radius: 8, border: { width: 2, color: '#00ff00' } });
        shader.uniforms.colors = [1, 1, 1, 1, 1, 1, 1, 1];
        shader.textures.picture = picture;
        ui.rect({ min: [4, 36], max: [28, 60], shader });
        draw();
      };
    },
    probes: [
      probe(4, 7, [128, 128, 128], "the rect's colour, passed through"),
      probe(12, 7, light(0.5 * decode(128), 0, 0), 'half of its light'),
      probe(20, 24, BLUE, 'the values at the second call'),
      probe(28, 24, [128, 128, 128], 'half white, blended as CSS does'),
      probe(28, 16, GREEN, 'the border'),
      probe(0, 16, BLACK, 'a rounded corner'),
      ...cornerProbes(16, 48, 24, "a rect shader's texture"),
      probe(48, 48, light(0.5, 0, 0.5), 'a custom material halfway into fog'),
    ],
  },
];
