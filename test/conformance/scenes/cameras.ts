import { AmbientLight, DirectionalLight, Environment, Fog, Gizmos, Group, Labels, MatrixCamera } from 'diptych';
import { PerspectiveCamera, PointLight, Primitive, Scene, Shadow, Skybox, Sprites, StandardMaterial } from 'diptych';
import { Triangles, cube, plane, quad, torus, type Camera, type Point, type Renderer, type View } from 'diptych';
import { mat4 } from 'gl-matrix';
import { BLACK, BLUE, GREEN, RED, WHITE, YELLOW, checkHalvesMatch, cornerProbes, light } from '../expected';
import { probe, reflected } from '../expected';
import { at, cornerTexture, pixelCamera, stripTexture, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

const EYE: Point = [0.3, 1.1, 2.7];
/** One metre in the units of a web map, which is one unit wide. */
const METRE = 2.5e-8;

const product = (...matrices: mat4[]): number[] => matrices.reduce((a, b) => mat4.multiply([], a, b)) as number[];

function stillLife(scene: Scene, parent: Group | Scene = scene): Scene {
  const bumpy = new StandardMaterial({ color: '#d94f30', normalTexture: stripTexture([[200, 90, 220, 255]]) });
  scene.fog = new Fog({ color: '#202030', near: 3, far: 6 });
  parent.add(new Primitive(plane({ size: 4 }), { material: new StandardMaterial(), position: [0, -0.7, 0] }));
  parent.add(new Primitive(torus(), { material: bumpy })).transform.setEuler(1, 0.3, 0);
  parent.add(new Primitive(cube({ size: 0.5 }), { material: unlit('#00ff00'), position: [1.1, -0.3, 0.2] }));
  parent.add(new PointLight({ position: [-1, -0.3, 0.5], color: '#4080ff', intensity: 1, range: 1 }));
  parent.add(new PointLight({ position: [1.3, 1.7, 1.1], intensity: 6, shadow: new Shadow({ size: 128 }) }));
  return scene;
}

function plainCamera(): PerspectiveCamera {
  const camera = new PerspectiveCamera({ position: EYE, far: Infinity });
  camera.transform.lookAt([0, 0, 0]);
  return camera;
}

function halves({ size }: Renderer, ...pairs: [Scene, Camera][]): View[] {
  const height = size.height / 2;
  return pairs.map(([scene, camera], i) => ({ scene, camera, viewport: { ...size, x: 0, y: i * height, height } }));
}

/** Its view matrix mirrors x, and scales the world to a map's units. */
class MirroredCamera extends PerspectiveCamera {
  override viewMatrix(): Float64Array {
    const scaling = (x: number, rest: number): mat4 => mat4.fromScaling([], [x, rest, rest]);
    return new Float64Array(product(scaling(METRE, METRE), plainCamera().viewMatrix(), scaling(-1, 1)));
  }
}

/**
 * With the eye at the origin, clip x is x + y / 2 + z / 4, and clip y is −y. The near plane is x / 2 − z = 3, so it
 * cuts a wall at z = −4 where x is −2.
 */
const SKEWED = [1, 0, 1 / 8, 0, 1 / 2, -1, 0, 0, 1 / 4, 0, -1 / 4, -1, 0, 0, -3 / 4, 0];

/** What that projection shows at the middle of a pixel, at a depth. */
function skewed(column: number, row: number, depth = 4): Point {
  const y = depth * ((row + 0.5) / 32 - 1);
  return [depth * ((column + 0.5) / 32 - 1) - y / 2 + depth / 4, y, -depth];
}

const LAMPS = [[56, 6], [24, 6], [58, 58], [30, 56]] as const;
const LAMP = { intensity: 0.1, range: 0.5 };
const LAMP_HEIGHT = 0.25;
const AMBIENT = 0.05;
const TO_SUN = [0, 1, 1] as const;

function wallAt(column: number, row: number, lamps: number, suns = 1): number {
  const [x, y, z] = skewed(column, row);
  const lamp = (LAMP.intensity * (1 - (LAMP_HEIGHT / LAMP.range) ** 4)) / LAMP_HEIGHT ** 2;
  const surface = { base: 1, toEye: [-x, -y, -z] } as const;
  return AMBIENT + lamps * lamp * reflected(surface) + suns * reflected({ ...surface, toLight: TO_SUN });
}

export const scenes: ConformanceScene[] = [
  {
    name: 'cameras/a-map-matrix-shows-what-a-plain-camera-does',
    size: [96, 128],
    build(renderer) {
      const scene = stillLife(new Scene());
      const sky = [0.1, 0, 0, 0, 0.1, 0, 0, 0, 0.1, 0.1, 0.1, 0, 0.3, 0, 0, 0, 0.3, 0, 0, 0, 0.3, 0.3, 0.3, 0];
      scene.add(new Skybox({ environment: new Environment({ width: 4, height: 2, data: sky }) }));
      scene.add(new DirectionalLight({ direction: [1, -2, -1], shadow: new Shadow({ size: 512, cascades: 2 }) }));
      // A map's x runs east, its y south and its z up. Its one matrix has OpenGL's depth, and measures in pixels.
      const toMap = [METRE, 0, 0, 0, 0, 0, METRE, 0, 0, METRE, 0, 0, 0.53, 0.34, 0, 1];
      const lens = mat4.perspectiveNO([], Math.PI / 3, 1.5, 0.1 * 300, Infinity);
      const inPixels = mat4.fromScaling([], [300, 300, 300]);
      const projection = product(lens, inPixels, plainCamera().viewMatrix(), mat4.invert([], toMap)!);
      const views = halves(renderer, [scene, plainCamera()], [scene, new MatrixCamera({ projection, view: toMap })]);
      const [gizmos, sprites, texture] = [new Gizmos(renderer), new Sprites(renderer), cornerTexture()];
      return () => {
        gizmos.circle([0, -0.7, 0], 1.2, { color: '#ffff00', width: 2 });
        sprites.draw({ position: [-1.6, 0.6, 0], size: 0.6, texture });
        renderer.render(views);
      };
    },
    probes: [probe(72, 105, GREEN, 'the unlit cube')],
    check: (picture) => checkHalvesMatch(picture, 2),
  },
  {
    name: 'cameras/a-mirrored-view-undoes-a-mirrored-world',
    size: [96, 128],
    build(renderer) {
      const mirrored = new Scene({ background: '#000000' });
      stillLife(mirrored, mirrored.add(new Group({ scale: [-1, 1, 1] })));
      const camera = new MirroredCamera({ near: 0.1 * METRE, far: Infinity });
      const plain = stillLife(new Scene({ background: '#000000' }));
      const views = halves(renderer, [plain, plainCamera()], [mirrored, camera]);
      return () => renderer.render(views);
    },
    probes: [probe(72, 105, GREEN, 'the unlit cube')],
    check: (picture) => checkHalvesMatch(picture, 2),
  },
  {
    name: 'cameras/skewed-flipped-and-oblique',
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      const camera = new MatrixCamera({ projection: SKEWED, depthRange: [0, 1] });
      const [x, y, z] = skewed(50, 26);
      scene.add(new AmbientLight({ intensity: AMBIENT }));
      scene.add(new DirectionalLight({ direction: [0, -1, -1], intensity: 1, shadow: new Shadow({ size: 256 }) }));
      scene.add(tile(new StandardMaterial(), [0, 0, -4], 20));
      scene.add(tile('#00ff00', [x, y + 1, z + 1], 1.25));
      scene.add(tile('#ff0000', skewed(30, 40, 3.5), 0.5)).transform.setEuler(0, Math.PI, 0);
      for (const [column, row] of LAMPS) {
        const [lampX, lampY] = skewed(column, row);
        scene.add(new PointLight({ ...LAMP, position: [lampX, lampY, LAMP_HEIGHT - 4] }));
      }
      const [sprites, texture] = [new Sprites(renderer), cornerTexture()];
      return () => {
        sprites.draw({ position: skewed(32, 22, 3.5), units: 'pixels', size: 12, texture });
        renderer.render(scene, camera);
      };
    },
    probes: [
      ...LAMPS.map(([column, row]) => probe(column, row, light(wallAt(column, row, 1)), 'under a lamp', 2)),
      probe(50, 26, light(wallAt(50, 26, 0, 0)), "a square's shadow"),
      probe(30, 40, light(wallAt(30, 40, 0)), 'the wall, behind a square that faces away'),
      probe(10, 32, light(wallAt(10, 32, 0)), 'the wall, just past the near plane'),
      probe(6, 32, BLACK, 'what the near plane cuts off'),
      ...cornerProbes(32, 22, 12, 'a sprite, which stays upright'),
    ],
  },
  {
    name: 'cameras/immediate-calls-have-layers',
    needsPage: true,
    size: [96, 48],
    build(renderer) {
      const [scene, camera] = [new Scene({ background: '#000000' }), pixelCamera(96, 16)];
      const [gizmos, sprites, labels] = [new Gizmos(renderer), new Sprites(renderer), new Labels(renderer)];
      const [triangles, square] = [new Triangles(renderer), quad({ size: 8, material: unlit('#ffffff') })];
      const views = [1, 2, 1 << 31].map((layers, row) => {
        return { scene, camera, layers, viewport: { x: 0, y: 16 * row, width: 96, height: 16 } };
      });
      const corners = (x: number): number[] => [...at(x - 6, 2), ...at(x + 6, 2), ...at(x, 16)];
      return () => {
        gizmos.dot(at(8, 8), { size: 8, color: '#ff0000', layers: 2 });
        gizmos.dot(at(24, 8), { size: 8, color: '#ff0000', depthTest: false, layers: 1 | (1 << 31) });
        sprites.draw({ position: at(40, 8), size: 8, color: '#00ff00', layers: 2 });
        labels.text('Hidden', { position: at(40, 8), size: 12, layers: 4 });
        triangles.draw({ positions: corners(56), color: '#0000ff', layers: 2 });
        triangles.draw({ positions: corners(72), color: '#ffff00' });
        renderer.drawMesh(mat4.fromTranslation([], at(88, 8)), square, undefined, { layers: 2 });
        renderer.render(views);
      };
    },
    probes: [
      [BLACK, RED, BLACK, BLACK, YELLOW, BLACK],
      [RED, BLACK, GREEN, BLUE, YELLOW, WHITE],
      [BLACK, RED, BLACK, BLACK, YELLOW, BLACK],
    ].flatMap((colors, row) => colors.map((is, i) => probe(8 + 16 * i, 8 + 16 * row, is, `call ${i} in view ${row}`))),
  },
];
