import { AmbientLight, DirectionalLight, Fog, Gizmos, Group, Mesh, MeshInstancer, MeshPose, PointLight } from 'diptych';
import { PerspectiveCamera, Primitive, Scene, Shadow, SpotLight, Sprites, StandardMaterial, Transform } from 'diptych';
import { Triangles, cube, pick, plane, quad, torus, type Point, type Renderer, type View } from 'diptych';
import { pixelAt } from '../compare';
import { BLACK, BLUE, GREEN, RED, WHITE, YELLOW, checkHalvesMatch, light, probe, reflected } from '../expected';
import { SQUARE } from '../gltf-file';
import { at, pixelCamera, tile, unlit } from '../props';
import type { ConformanceScene, Picture, Probe } from '../scene';

/** A place on a map, in metres. Floats lie half a metre apart there. */
const FAR: Point = [500_000, 0, 5_400_000];
/** Floats lie 1 apart here, and this point is between them on every axis. */
const FARTHER: Point = [9_000_000.375, -12_000_000.375, 15_000_000.375];

const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** A unit square whose primitive stays at the origin, while its one joint stands at `position`. */
function addSkinnedSquare(scene: Scene, color: string, position: Point, size: number): void {
  const firstJoint = [1, 0, 0, 0];
  const mesh = new Mesh({ ...SQUARE, joints: new Array(16).fill(0), weights: [0, 1, 2, 3].flatMap(() => firstJoint) });
  const joint = scene.add(new Group({ position, scale: [size, size, size] }));
  const figure = scene.add(new Primitive(mesh, { material: unlit(color) }));
  figure.pose = new MeshPose(figure, { skin: { joints: [joint] } });
}

/** Puts a lit torus and its neighbours around `base`, and returns the camera that sees them. */
function addStillLife(scene: Scene, base: Point): PerspectiveCamera {
  const group = scene.add(new Group({ position: base }));
  const glossy = new StandardMaterial({ color: '#d94f30', roughness: 0.4 });
  group.add(new Primitive(plane({ size: 6 }), { material: new StandardMaterial(), position: [0, -0.7, 0] }));
  group.add(new Primitive(torus(), { material: glossy, position: [0.1, 0.1, 0.1] })).transform.setEuler(1, 0.3, 0);
  group.add(new PointLight({ position: [1.3, 1.7, 1.1], intensity: 6, shadow: new Shadow({ size: 128 }) }));
  const spot = { position: [-1.3, 1.9, 0.7], direction: [0.5, -1, -0.3], color: '#4080ff', intensity: 12 };
  group.add(new SpotLight({ ...spot, shadow: new Shadow({ size: 128 }) }));
  const crates = scene.add(new MeshInstancer(cube(), { material: new StandardMaterial() }));
  crates.add({ position: plus(base, [-1.1, -0.45, 0.3]), scale: [0.5, 0.5, 0.5] });
  addSkinnedSquare(scene, '#00ff00', plus(base, [1.1, -0.3, 0.2]), 0.5);
  const camera = new PerspectiveCamera({ position: plus(base, [0.3, 0.9, 2.7]), far: 50 });
  camera.transform.lookAt(base);
  return camera;
}

function halves(scene: Scene, cameras: PerspectiveCamera[], { size }: Renderer): View[] {
  const height = size.height / 2;
  return cameras.map((camera, half) => ({ scene, camera, viewport: { ...size, x: 0, y: half * height, height } }));
}

/** Where a pixel of the close-up lies in the world. A pixel is a sixteenth of a unit. */
const closeUp = (x: number, y: number): Point => plus(FARTHER, [x / 16, -y / 16, 0]);
const MARKER = 6 / 16;

/** A marker six pixels wide and high has its middle at the corner between four pixels. */
function markerAt(x: number, y: number, is: Probe['is'], why: string): Probe[] {
  const inside = [probe(x - 3, y - 3, is, why), probe(x + 2, y + 2, is, why)];
  const outside = [[x - 4, y], [x + 3, y], [x, y - 4], [x, y + 3]];
  return [...inside, ...outside.map(([column, row]) => probe(column, row, BLACK, `beside ${why}`))];
}

const AMBIENT = 0.1;
const SUNLIT = light(AMBIENT + 2 * reflected({ base: 1, toLight: [-1, 0, 1] }));

function checkAllGreen(picture: Picture): void {
  let wrong = 0;
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) if (`${pixelAt(picture, x, y)}` !== '0,255,0,255') wrong++;
  }
  if (wrong) throw new Error(`${wrong} pixels show the farther wall`);
}

export const scenes: ConformanceScene[] = [
  {
    name: 'precision/a-far-scene-looks-as-at-the-origin',
    size: [96, 128],
    build(renderer) {
      const scene = new Scene({ background: '#000000', fog: new Fog({ color: '#000000', near: 3, far: 8 }) });
      scene.add(new AmbientLight({ intensity: AMBIENT }));
      const views = halves(scene, [addStillLife(scene, [0, 0, 0]), addStillLife(scene, FAR)], renderer);
      return () => renderer.render(views);
    },
    probes: [probe(72, 41, GREEN, 'the skinned square'), probe(72, 105, GREEN, 'its far twin')],
    check: (picture) => checkHalvesMatch(picture),
  },
  {
    name: 'precision/everything-keeps-its-pixel',
    size: [64, 32],
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      const camera = pixelCamera(64, 2);
      const square = quad();
      const scale = [MARKER, MARKER, MARKER];
      const [gizmos, sprites, triangles] = [new Gizmos(renderer), new Sprites(renderer), new Triangles(renderer)];
      camera.transform.setPosition(...plus(closeUp(32, 16), [0, 0, 10]));

      scene.add(tile('#ff0000', closeUp(8, 8), MARKER));
      scene.add(new MeshInstancer(square, { material: unlit('#00ff00') })).add({ position: closeUp(24, 8), scale });
      const glass = unlit('#0000ff', { alphaMode: 'blend' });
      const packed = { count: 1, positions: new Float64Array(closeUp(40, 8)), scales: new Float32Array(scale) };
      scene.add(new MeshInstancer(square, { material: glass })).setInstances(packed);
      addSkinnedSquare(scene, '#ffff00', closeUp(56, 8), MARKER);

      for (const x of [8, 24, 40, 56]) {
        const hit = pick(scene, camera, [x + 2.5, 5.5], { viewport: { x: 0, y: 0, width: 64, height: 32 } });
        const miss = Math.hypot(...closeUp(x + 2.5, 5.5).map((value, axis) => value - (hit?.point[axis] ?? 0)));
        if (!(miss < 1e-4)) throw new Error(`picking the marker at x = ${x} is ${miss} off`);
      }

      const drawn = new Transform({ position: closeUp(8, 24), scale });
      const white = unlit('#ffffff');
      const positions = [[37, 21], [37, 27], [43, 27], [43, 21]].flatMap(([x, y]) => closeUp(x, y));
      return () => {
        renderer.drawMesh(drawn, square, white);
        sprites.draw({ position: closeUp(24, 24), size: MARKER, color: '#ff0000' });
        triangles.draw({ positions, indices: [0, 1, 2, 0, 2, 3], color: '#00ff00' });
        gizmos.line(closeUp(56, 20), closeUp(56, 28), { width: 2 });
        renderer.render(scene, camera);
      };
    },
    probes: [
      ...markerAt(8, 8, RED, 'a primitive'),
      ...markerAt(24, 8, GREEN, 'an opaque instance'),
      ...markerAt(40, 8, BLUE, 'a blended instance'),
      ...markerAt(56, 8, YELLOW, 'a skinned square'),
      ...markerAt(8, 24, WHITE, 'drawMesh'),
      ...markerAt(24, 24, RED, 'a sprite'),
      ...markerAt(40, 24, GREEN, 'triangles'),
      ...[BLACK, WHITE, WHITE, BLACK].map((is, step) => probe(54 + step, 24, is, 'across a gizmo line')),
    ],
  },
  {
    name: 'precision/a-far-sun-shadow-keeps-its-edges',
    size: [32, 16],
    build(renderer) {
      const scene = new Scene();
      const group = scene.add(new Group({ position: FARTHER, scale: [1 / 16, 1 / 16, 1 / 16] }));
      const camera = group.add(pixelCamera(32, 16));
      camera.height = 1;
      scene.add(new AmbientLight({ intensity: AMBIENT }));
      const shadow = new Shadow({ size: 512, distance: 8, cascades: 1 });
      scene.add(new DirectionalLight({ direction: [1, 0, -1], intensity: 2, shadow }));
      group.add(tile(new StandardMaterial(), at(16, 8), 32));
      group.add(tile('#ff0000', at(8, 8, 12), 8));
      return () => renderer.render(scene, camera);
    },
    // The sun comes from the left at 45°, so the shadow lies 12 pixels to the right of its caster.
    probes: [
      probe(14, 8, SUNLIT, 'left of the shadow'),
      probe(17, 8, light(AMBIENT), 'inside its left edge'),
      probe(22, 8, light(AMBIENT), 'inside its right edge'),
      probe(25, 8, SUNLIT, 'right of it'),
    ],
  },
  {
    name: 'precision/walls-10-cm-apart-at-500-m',
    size: [64, 64],
    build(renderer) {
      const cameras = [100_000, Infinity].map((far) => new PerspectiveCamera({ fov: 30, near: 0.1, far }));
      const scene = new Scene();
      // The farther wall is drawn last, so it wins wherever the two depths come out equal.
      for (const [order, color] of ['#00ff00', '#ff0000'].entries()) {
        const wall = scene.add(tile(color, [0, 0, -500 - 0.1 * order], 900));
        wall.transform.setEuler(0.2, 0.3, 0);
        wall.renderOrder = order;
      }
      const views = halves(scene, cameras, renderer);
      return () => renderer.render(views);
    },
    probes: [probe(32, 16, GREEN, 'the nearer wall'), probe(32, 48, GREEN, 'the same, with no far plane')],
    check: checkAllGreen,
  },
];
