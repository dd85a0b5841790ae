import {
  AmbientLight,
  DirectionalLight,
  Environment,
  Fog,
  Mesh,
  MeshInstancer,
  MeshPose,
  PhysicalMaterial,
  PointLight,
  Scene,
  Shadow,
  SpotLight,
  quad,
  type PhysicalMaterialOptions,
  type SceneNode,
} from 'diptych';
import { decode, light, probe } from '../expected';
import { inTheDark, triple, underEnvironment, underLight, unit, type Layers } from '../layer-formulas';
import { panorama, type Triple } from '../panoramas';
import { at, pixelCamera, still, stripTexture, tile } from '../props';
import type { ConformanceScene, Probe } from '../scene';

/** One texel serves as every map, so a map that reads the wrong channel, or in the wrong space, shows. */
const TEXEL = [204, 153, 230, 179];
const [R, G, B, A] = TEXEL.map((byte) => byte / 255);
const [X, Y, Z] = [R, G, B].map((part) => 2 * part - 1);
const TINT = triple((i) => decode(TEXEL[i]));
const tinted = (color: Triple): Triple => triple((i) => color[i] * TINT[i]);

interface Case {
  readonly why: string;
  readonly factors: Layers & PhysicalMaterialOptions;
  readonly maps: string[];
  /** The values that the maps change. */
  readonly mapped: Partial<Layers>;
}

const BASE = { color: [0.7, 0.4, 0.2] as Triple, roughness: 0.6 };
const MURK = { attenuationColor: [0.3, 0.9, 1] as Triple, attenuationDistance: 1 };
const SIZE = 8;

const LAYERS: Case[] = [
  {
    why: 'a coat',
    factors: { ...BASE, emissive: [0, 0, 0.3], clearcoat: 1, clearcoatRoughness: 0.5, clearcoatNormalScale: 0.2 },
    maps: ['clearcoat', 'clearcoatRoughness', 'clearcoatNormal'],
    mapped: { clearcoat: R, clearcoatRoughness: 0.5 * G, coatNormal: [0.2 * X, 0.2 * Y, Z] },
  },
  {
    why: 'a film',
    factors: { ...BASE, metallic: 0.5, specular: 0.5, iridescence: 1, iridescenceIor: 1.8 },
    maps: ['iridescence', 'iridescenceThickness'],
    mapped: { iridescence: R, filmThickness: 100 + 300 * G },
  },
  {
    why: 'a grain',
    factors: { ...BASE, metallic: 0.9, anisotropy: 0.8, anisotropyRotation: 0.7 },
    maps: ['anisotropy'],
    mapped: { anisotropy: 0.8 * B, anisotropyRotation: 0.7 + Math.atan2(Y, X) },
  },
  {
    why: 'a leaf',
    factors: { ...BASE, diffuseTransmission: 0.9, diffuseTransmissionColor: [0.3, 1, 0.6] },
    maps: ['diffuseTransmission', 'diffuseTransmissionColor'],
    mapped: { diffuseTransmission: 0.9 * A, diffuseTransmissionColor: tinted([0.3, 1, 0.6]) },
  },
  {
    why: 'thick glass',
    factors: { ...BASE, ior: 1.4, transmission: 1, thickness: 0.1, ...MURK },
    maps: ['transmission', 'thickness'],
    mapped: { transmission: R, thickness: 0.1 * G * SIZE },
  },
];

const ALL: Case = {
  why: 'every layer',
  factors: Object.assign({}, ...LAYERS.map(({ factors }) => factors), { metallic: 0.3, sheenColor: [0.1, 0.2, 0.1] }),
  maps: LAYERS.flatMap(({ maps }) => maps),
  mapped: Object.assign({}, ...LAYERS.map(({ mapped }) => mapped)),
};

const GLOSS = tinted([0.2, 0.9, 0.5]);
const GLOSSY: Case = {
  why: 'specular and glossiness',
  factors: { ...BASE, roughness: 0.3, ior: 0, specularColor: [0.2, 0.9, 0.5] },
  maps: ['specularColor', 'glossiness'],
  mapped: { roughness: 1 - 0.7 * A, specularColor: GLOSS },
};

const CASES = [...LAYERS, ALL, GLOSSY];

function materialOf({ factors, maps }: Case, changes?: PhysicalMaterialOptions): PhysicalMaterial {
  const texture = stripTexture([TEXEL]);
  const textures = Object.fromEntries(maps.map((name) => [`${name}Texture`, texture]));
  return new PhysicalMaterial({ ...factors, ...textures, ...changes });
}

const layersOf = ({ factors, mapped }: Case): Layers => ({ ...factors, ...mapped });

/** Every tile is turned about Y by this. */
const TURN = 0.5;
function turn([x, y, z]: Triple, angle: number): Triple {
  return unit([x * Math.cos(angle) + z * Math.sin(angle), y, z * Math.cos(angle) - x * Math.sin(angle)]);
}
const TO_EYE = turn([0, 0, 1], -TURN);
const BEHIND: Triple = [0.3, 0.2, 0.4];
const TO_SUN: Triple = [2, 0.6, 1.5];

/** The middle of a tile is that of a pixel. */
const placeOf = (column: number): Triple => at(5.5 + 10 * column, 5.5);

function addTile(scene: Scene, material: PhysicalMaterial, position: Triple, mesh?: Mesh): ReturnType<typeof tile> {
  const made = scene.add(tile(material, position, SIZE, mesh));
  made.transform.setAxisAngle([0, 1, 0], TURN);
  return made;
}

const sun = (to: Triple, shadow?: Shadow): DirectionalLight =>
  new DirectionalLight({ direction: to.map((part) => -part), intensity: 1.5, shadow });

function lit(each: Case, toLight: Triple, lux: number, behind = BEHIND): Triple {
  const direct = underLight(layersOf(each), turn(toLight, -TURN), TO_EYE);
  return triple((i) => lux * direct[i] + inTheDark(layersOf(each), TO_EYE, behind)[i]);
}

const LAMP = at(90, -10, 40);
function lampLit(each: Case, column: number, cone: (cosine: number) => number): Triple {
  const toLight = triple((i) => LAMP[i] - placeOf(column)[i]);
  return lit(each, toLight, (6000 * cone(unit(toLight)[0])) / Math.hypot(...toLight) ** 2);
}

const LIGHTS: [why: string, make: () => SceneNode, expected: (each: Case, column: number) => Triple][] = [
  ['a sun', () => sun(TO_SUN), (each) => lit(each, TO_SUN, 1.5)],
  ['a sun behind', () => sun([0.5, 0.4, -1]), (each) => lit(each, [0.5, 0.4, -1], 1.5)],
  ['a point light', () => new PointLight({ position: LAMP, intensity: 6000 }), (each, i) => lampLit(each, i, () => 1)],
  [
    'a spot',
    () => new SpotLight({ position: LAMP, direction: [-1, 0, 0], intensity: 6000, outerAngle: 1.5 }),
    (each, i) => lampLit(each, i, (cosine) => ((cosine - Math.cos(1.5)) / (1 - Math.cos(1.5))) ** 2),
  ],
];

const WIDTH = 10 * CASES.length + 2;
const ROW = 12;

function rowProbes(row: number, why: string, expected: (each: Case, column: number) => Triple): Probe[] {
  return CASES.map((each, i) => probe(5 + 10 * i, 5 + ROW * row, light(...expected(each, i)), `${each.why}, ${why}`));
}

/** Light that grows along each axis. Under a cosine lobe, the mean of a direction is two thirds of the lobe's axis. */
const gradient = (way: Triple, share = 1): Triple => triple((i) => 0.5 + 0.4 * share * way[i]);

/** No specification says how a grain blurs an environment, so this one is too weak to. */
function polished(each: Case): PhysicalMaterial {
  const anisotropy = each.factors.anisotropy && 0.001;
  return materialOf(each, { roughness: 0, clearcoatRoughness: 0, glossinessTexture: undefined, anisotropy });
}

/**
 * The layers with all else that alters a mesh's shader, and with room for light above 1. Each map has an image of its
 * own. With a dark environment that fills all sixteen slots, so a pose costs the coat a map.
 */
function amongFeatures(): ConformanceScene {
  const posedCase = { ...ALL, mapped: { ...ALL.mapped, clearcoatRoughness: 0.5 } };
  const fog: Triple = [0.1, 0.4, 0.1];
  const wall: Triple = [0.6, 0.4, 0.8];
  const fogged = (color: Triple): Triple => triple((i) => 0.75 * 0.5 * color[i] + 0.25 * fog[i]);
  // The wall is twice as deep in the fog as the tiles, which must not fog it again.
  const shown = (lux: number, each = ALL): ReturnType<typeof light> => {
    const own = fogged(lit(each, TO_SUN, lux, [0, 0, 0]));
    const passed = triple((i) => lit(ALL, TO_SUN, 0, [1, 1, 1])[i] - lit(ALL, TO_SUN, 0, [0, 0, 0])[i]);
    return light(...triple((i) => own[i] + passed[i] * (0.5 * 0.5 * wall[i] + 0.5 * fog[i] - 0.25 * fog[i])));
  };
  return {
    name: 'layers/with-shadows-fog-instances-poses-and-sixteen-textures',
    size: [42, 12],
    options: { exposure: 0.5 },
    build: still((scene, renderer) => {
      const ownImages = ALL.maps.map((name) => [`${name}Texture`, stripTexture([TEXEL])]);
      const material = materialOf(ALL, Object.fromEntries(ownImages));
      scene.environment = new Environment({ width: 1, height: 1, data: [1, 1, 1], intensity: 0 });
      renderer.on('warning', () => {});
      scene.fog = new Fog({ color: fog, near: 50, far: 250 });
      scene.add(sun(TO_SUN, new Shadow({ size: 128, cascades: 1 })));
      scene.add(tile(new PhysicalMaterial({ color: '#000000', specular: 0, emissive: wall }), at(21, 6, -50), 44));
      const instancer = scene.add(new MeshInstancer(quad(), { material }));
      const rotation = [0, Math.sin(TURN / 2), 0, Math.cos(TURN / 2)];
      instancer.add({ position: placeOf(0), rotation, scale: [SIZE, SIZE, SIZE] });
      const lowered = quad().positions.map((_, i) => (i % 3 === 1 ? -2 : 0));
      const morphing = new Mesh({ ...quad().geometry, morphTargets: [{ positions: lowered }] });
      const posed = addTile(scene, material, at(15.5, 5.5 - 2 * SIZE), morphing);
      posed.pose = new MeshPose(posed, { weights: [1] });
      addTile(scene, material, placeOf(3));
      scene.add(tile('#000000', triple((i) => placeOf(3)[i] + 20 * TO_SUN[i]), 8));
    }),
    probes: [
      probe(5, 5, shown(1.5), 'an instance', 2),
      probe(15, 5, shown(1.5, posedCase), 'a posed mesh', 2),
      probe(35, 5, shown(0), 'in shadow', 2),
    ],
  };
}

export const scenes: ConformanceScene[] = [
  {
    name: 'layers/under-each-kind-of-light',
    size: [WIDTH, ROW * 6],
    build(renderer) {
      const materials = CASES.map((each) => materialOf(each));
      const lights = [...LIGHTS.map(([, make]) => make()), new AmbientLight({ intensity: 0.5 }), sun([0, 0, -1])];
      const views = lights.map((each, row) => {
        const scene = new Scene({ background: BEHIND });
        scene.add(each);
        materials.forEach((material, i) => addTile(scene, material, placeOf(i)));
        return { scene, camera: pixelCamera(WIDTH, ROW), viewport: { x: 0, y: ROW * row, width: WIDTH, height: ROW } };
      });
      return () => renderer.render(views);
    },
    probes: [
      ...LIGHTS.flatMap(([why, , expected], row) => rowProbes(row, `under ${why}`, expected)),
      ...LAYERS.map((each, column) => {
        // Ambient light shows the colour of the body, with no Fresnel term but a coat's.
        const body = { ...layersOf(each), specular: 0, iridescence: 0 };
        const even = underEnvironment(body, TO_EYE, () => [0.5, 0.5, 0.5], () => [0.5, 0.5, 0.5]);
        const shown = triple((i) => even[i] + inTheDark(layersOf(each), TO_EYE, BEHIND)[i]);
        return probe(5 + 10 * column, 5 + ROW * 4, light(...shown), `${each.why}, under ambient light`);
      }),
      probe(
        5 + 10 * CASES.indexOf(GLOSSY),
        5 + ROW * 4,
        light(...triple((i) => 0.5 * (GLOSS[i] + BASE.color[i] * (1 - Math.max(...GLOSS))))),
        `${GLOSSY.why}, under ambient light`,
      ),
      ...rowProbes(5, 'between the eye and a sun', (each) => lit(each, [0, 0, -1], 1.5)),
    ],
  },
  {
    name: 'layers/under-an-environment',
    size: [WIDTH, ROW],
    build: still((scene) => {
      scene.background = BEHIND;
      scene.environment = new Environment(panorama(gradient));
      CASES.forEach((each, i) => addTile(scene, polished(each), placeOf(i)));
    }),
    probes: rowProbes(0, 'polished', (each) => {
      const [sharp, diffuse] = [1, 2 / 3].map((share) => (way: Triple) => gradient(turn(way, TURN), share));
      const reflected = underEnvironment(layersOf(each), TO_EYE, sharp, diffuse);
      return triple((i) => reflected[i] + inTheDark(layersOf(each), TO_EYE, BEHIND)[i]);
    }),
  },
  amongFeatures(),
];
