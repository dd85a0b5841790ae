import {
  AmbientLight,
  DirectionalLight,
  Mesh,
  PhysicalMaterial,
  StandardMaterial,
  type StandardMaterialOptions,
} from 'diptych';
import { decode, light, probe, reflected } from '../expected';
import { at, still, stripTexture, tile } from '../props';
import type { ConformanceScene } from '../scene';

type Direction = [x: number, y: number, z: number];

const TO_LIGHT: Direction = [1, 2, 2];
const UPRIGHT = [0, 1, 1, 1, 1, 0, 0, 0];
const MIRRORED = [1, 1, 0, 1, 0, 0, 1, 0];

/** A unit square that faces +Z. All of its second UV set lies in the right half of an image. */
function square(uvs: number[], tangent?: number[]): Mesh {
  const fourOf = (values: number[]): number[] => [values, values, values, values].flat();
  return new Mesh({
    positions: [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0],
    normals: fourOf([0, 0, 1]),
    tangents: tangent && fourOf(tangent),
    uvs,
    uvs1: fourOf([0.75, 0.5]),
    indices: [0, 1, 2, 0, 2, 3],
  });
}

const TEXEL = [170, 200, 230, 255];
const [X, Y, Z] = TEXEL.map((byte) => (2 * byte) / 255 - 1);

interface NormalCase {
  readonly why: string;
  readonly normal: Direction;
  readonly uvs?: number[];
  readonly normalScale?: number;
  readonly turn?: [axis: Direction, angle: number];
  readonly flip?: boolean;
}

const NORMAL_CASES: NormalCase[] = [
  { why: 'a plain square', normal: [X, Y, Z] },
  { why: 'normalScale', normal: [-X / 2, -Y / 2, Z], normalScale: -0.5 },
  { why: 'mirrored UVs', normal: [-X, Y, Z], uvs: MIRRORED },
  { why: 'a quarter turn', normal: [-Y, X, Z], turn: [[0, 0, 1], Math.PI / 2] },
  { why: 'the back face', normal: [X, -Y, Z], turn: [[0, 1, 0], Math.PI] },
  { why: 'a mirroring scale', normal: [-X, Y, Z], flip: true },
];

const shaded = (shading: object): number => 2 * reflected({ base: 1, toLight: TO_LIGHT, ...shading });
const MAPPED = shaded({ metallic: 0.8 * 0.4, roughness: 0.9 * 0.6 }) + 0.5 * (1 + 0.75 * (0.2 - 1));
/** The left texel is a decoy, which the UV set or the transform must pass over. */
const rightOf = (texel: number[]): ReturnType<typeof stripTexture> => stripTexture([[255, 255, 255, 255], texel]);

/** What a white sheen sends to an eye on its normal, by KHR_materials_sheen with Ashikhmin's visibility. */
function sheen(roughness: number, nl: number): number {
  const power = 1 / roughness ** 2;
  return (nl * (2 + power) * ((1 - nl) / 2) ** (power / 2)) / (2 * Math.PI) / 4;
}

const SLANT: Direction = [0.8, 0, 0.6];
const atSlant = (base: number): number => 3 * reflected({ base, roughness: 0.8, toLight: SLANT });

export const scenes: ConformanceScene[] = [
  {
    name: 'standard/normal-maps',
    size: [96, 32],
    build: still((scene) => {
      const normalTexture = stripTexture([TEXEL]);
      scene.add(new DirectionalLight({ direction: TO_LIGHT.map((part) => -part), intensity: 2 }));
      for (const [i, { uvs = UPRIGHT, normalScale, turn, flip }] of NORMAL_CASES.entries()) {
        const material = new StandardMaterial({ normalTexture, normalScale, doubleSided: true });
        const tangent = uvs === UPRIGHT ? [1, 0, 0, 1] : [-1, 0, 0, -1];
        for (const [row, mesh] of [square(uvs, tangent), square(uvs)].entries()) {
          const { transform } = scene.add(tile(material, at(8 + 16 * i, 8 + 16 * row), 12, mesh));
          if (turn) transform.setAxisAngle(...turn);
          if (flip) transform.setScale(-12, 12, 12);
        }
      }
    }),
    probes: NORMAL_CASES.flatMap(({ why, normal }, i) => [
      probe(8 + 16 * i, 8, light(shaded({ normal })), `${why}, with tangents`),
      probe(8 + 16 * i, 24, light(shaded({ normal })), `${why}, without`),
    ]),
  },
  {
    name: 'standard/each-map-has-its-own-uvs',
    size: [32, 32],
    build: still((scene) => {
      const options: StandardMaterialOptions = {
        metallic: 0.8,
        roughness: 0.9,
        metallicRoughnessTexture: rightOf([0, 153, 102, 255]),
        occlusionTexture: rightOf([51, 255, 255, 255]),
        occlusionStrength: 0.75,
        emissive: [0.1, 0.2, 0],
        emissiveIntensity: 2,
        emissiveTexture: rightOf([255, 128, 255, 255]),
        uvTransforms: {
          metallicRoughnessTexture: { set: 1 },
          occlusionTexture: { offset: [0.5, 0] },
          emissiveTexture: { scale: [3, 1] },
        },
      };
      scene.add(new AmbientLight({ intensity: 0.5 }));
      scene.add(new DirectionalLight({ direction: TO_LIGHT.map((part) => -part), intensity: 2 }));
      scene.add(tile(new StandardMaterial(options), at(16, 16), 32, square(UPRIGHT)));
    }),
    probes: [probe(8, 16, light(MAPPED + 0.2, MAPPED + 0.4 * decode(128), MAPPED), 'every map reads its right texel')],
  },
  {
    name: 'standard/sheen-and-specular',
    size: [64, 16],
    build: still((scene) => {
      const [color, roughness] = [[0, 0, 0], 0.8];
      const magenta = stripTexture([[255, 0, 255, 204]]);
      const materials = [
        { color: [0.5, 0.5, 0.5], roughness },
        { color: [0.5, 0.5, 0.5], specular: 0 },
        { color, roughness, ior: 3, specularColor: [2, 2, 1], specularColorTexture: magenta, specularTexture: magenta },
        {
          ...{ color, specular: 0, sheenColor: [1, 1, 0.5], sheenRoughness: 1 },
          ...{ sheenColorTexture: magenta, sheenRoughnessTexture: magenta },
        },
      ];
      scene.add(new DirectionalLight({ direction: SLANT.map((part) => -part), intensity: 3 }));
      for (const [i, options] of materials.entries()) scene.add(tile(new PhysicalMaterial(options), at(8 + 16 * i, 8)));
    }),
    probes: [
      probe(8, 8, light(atSlant(0.5)), 'the defaults match StandardMaterial'),
      probe(24, 8, light((3 * 0.6 * 0.5) / Math.PI), "with no specular layer, Lambert's law"),
      // An index of 3 reflects a quarter head-on, where 1.5 reflects 0.04.
      probe(40, 8, light((0.8 * atSlant(0) * 0.5) / 0.04, 0, (0.8 * atSlant(0) * 0.25) / 0.04), 'tinted specular'),
      probe(56, 8, light(3 * sheen(0.8, 0.6), 0, 1.5 * sheen(0.8, 0.6)), 'sheen'),
    ],
  },
];
