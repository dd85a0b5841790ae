/** Effects that know the shape of the scene: ambient occlusion, outlines, and custom ones that read depth. */
import {
  AmbientLight,
  AmbientOcclusion,
  DirectionalLight,
  Group,
  MeshInstancer,
  OrthographicCamera,
  Outline,
  PerspectiveCamera,
  Scene,
  StandardMaterial,
  cube,
  defineEffect,
  quad,
  sphere,
  type Renderer,
} from 'diptych';
import { pixelAt } from '../compare';
import { BLACK, BLUE, RED, WHITE, light, probe, reflected } from '../expected';
import { at, pixelCamera, still, tile, unlit } from '../props';
import type { ConformanceScene, Picture } from '../scene';

const matte = (options = {}): StandardMaterial => new StandardMaterial({ roughness: 1, metallic: 0, ...options });
const ORANGE = [255, 128, 32] as const;

/** The share of a surface's light that comes from half a cone, whose axis lies in the surface. */
const hiddenBy = (angle: number): number => (angle - Math.sin(angle) * Math.cos(angle)) / Math.PI;

const ShowGeometry = defineEffect({
  wgsl: `fn effect(pixel: Pixel) -> vec4f {
    let normal = sceneNormal(pixel.uv);
    return vec4f(min(sceneDepth(pixel.uv) / 8.0, 1.0), normal.x, normal.z, 1.0);
  }`,
  glsl: `vec4 effect(Pixel pixel) {
    vec3 normal = sceneNormal(pixel.uv);
    return vec4(min(sceneDepth(pixel.uv) / 8.0, 1.0), normal.x, normal.z, 1.0);
  }`,
});

/** Throws unless every pixel of a row, from one column up to another, is within 1 of the first. */
function checkEven(picture: Picture, y: number, from: number, to: number, what: string): void {
  const first = pixelAt(picture, from, y);
  for (let x = from; x < to; x++) {
    const pixel = pixelAt(picture, x, y);
    if (pixel.some((value, i) => Math.abs(value - first[i]) > 1)) throw new Error(`${what}: (${x}, ${y}) is ${pixel}`);
  }
}

/** A floor and a wall that meet at a right angle along the middle row, each at 45° to the view. */
function corner(renderer: Renderer, width: number): Scene {
  const scene = new Scene({ background: '#000000' });
  scene.add(new AmbientLight({ intensity: 0.8 }));
  for (const side of [1, -1]) {
    const wall = scene.add(tile(matte(), at(width / 2, 32), 2 * width));
    wall.transform.setEuler((side * Math.PI) / 4, 0, 0);
  }
  renderer.effects = [new AmbientOcclusion({ radius: 24 })];
  return scene;
}

export const scenes: ConformanceScene[] = [
  {
    name: 'effects/occlusion-in-a-corner',
    build(renderer) {
      const scene = corner(renderer, 64);
      return () => renderer.render(scene, pixelCamera());
    },
    probes: [
      // What lies past three quarters of the radius fades out, so the wall counts as half a disc that reaches so far.
      ...[27, 30, 33, 36].map((y) => {
        const angle = Math.acos((Math.abs(y - 31.5) * Math.SQRT2) / (0.75 * 24));
        return probe(32, y, light(0.8 * (1 - hiddenBy(angle))), 'beside a wall', 8);
      }),
      ...[8, 56].map((y) => probe(32, y, light(0.8), 'further from it than the radius, none is')),
    ],
    check(picture) {
      for (const y of [22, 27, 31, 38]) checkEven(picture, y, 24, 40, 'occlusion has noise');
    },
  },
  {
    name: 'effects/occlusion-dims-only-ambient-light',
    size: [128, 64],
    options: { alpha: true },
    build(renderer) {
      const [ambient, direct] = [new AmbientLight({ intensity: 0.8 }), new DirectionalLight({ direction: [0, 0, -1] })];
      direct.intensity = 1;
      const views = [ambient, direct].map((lamp, index) => {
        const scene = new Scene();
        scene.add(lamp);
        scene.add(tile(matte(), at(32, 36), 56));
        scene.add(tile(matte(), at(24, 24, 0), 16, sphere()));
        scene.add(tile(matte(), at(48, 52, 60), 8, cube()));
        return { scene, camera: pixelCamera(), viewport: { x: 64 * index, y: 0, width: 64, height: 64 } };
      });
      renderer.effects = [new AmbientOcclusion({ radius: 20 })];
      return () => renderer.render(views);
    },
    probes: [
      probe(33, 24, light(0.8 * (1 - hiddenBy(Math.asin(8 / 9.5)))), 'beside a dome', 8),
      probe(43, 52, light(0.8), 'no halo around something far in front'),
      probe(48, 52, light(0.8), 'nor on it'),
      probe(24, 4, [0, 0, 0, 0], 'nor on the page'),
      probe(97, 24, light(reflected({ base: 1 })), 'direct light beside the dome is whole'),
    ],
  },
  {
    name: 'effects/outline-shows-as-given',
    options: { toneMapping: 'aces', exposure: 0.25, alpha: true, pixelRatio: 2 },
    build(renderer) {
      const scene = new Scene();
      const group = scene.add(new Group());
      group.add(tile('#000000', at(16, 16), 12));
      group.add(tile(unlit('#000000', { opacity: 0.2 }), at(26, 16), 8));
      const hidden = scene.add(new MeshInstancer(quad({ material: unlit('#000000') })));
      hidden.add({ position: at(16, 48), scale: [12, 12, 12] });
      scene.add(tile('#000000', at(16, 48, 10), 24));
      const cut = scene.add(tile('#000000', at(48, 48), 12));
      cut.clipPlanes = [{ point: at(48, 0), normal: [-1, 0, 0] }];
      scene.add(tile('#000000', at(48, 16), 12));
      renderer.effects = [
        new Outline({ nodes: [group, hidden], color: '#ff8020', width: 3 }),
        new Outline({ nodes: [cut], color: '#0000ff80', width: 1 }),
      ];
      return () => renderer.render(scene, pixelCamera());
    },
    probes: [
      probe(13, 32, [0, 0, 0, 0], 'past the width, in CSS pixels'),
      ...[14, 19].map((x) => probe(x, 32, ORANGE, 'the line, over the page')),
      probe(20, 32, BLACK, 'nothing inside the silhouette'),
      probe(45, 32, [0, 0, 0, 51], 'no line between the nodes of a group'),
      probe(62, 32, ORANGE, 'a blended mesh has its whole silhouette'),
      probe(14, 14, [0, 0, 0, 0], 'corners are round'),
      probe(17, 96, ORANGE, 'an instance behind something else'),
      probe(97, 96, [0, 0, 255, 128], 'a second, translucent outline follows a cut'),
      probe(82, 32, [0, 0, 0, 0], 'a node that is not listed'),
    ],
  },
  {
    name: 'effects/read-depth-and-normals',
    build(renderer) {
      const scene = new Scene();
      scene.add(tile('#ffffff', [-1, 1, -2], 1));
      scene.add(tile('#ffffff', [2, 2, -4], 2)).transform.setEuler(0, Math.PI / 6, 0);
      scene.add(tile(unlit('#ffffff', { opacity: 0.5 }), [1, -1, -2], 1));
      // The middle of pixel (48, 16) then looks at the middle of the turned tile.
      const camera = new PerspectiveCamera({ fov: 90, position: [-1 / 16, 1 / 16, 0] });
      renderer.effects = [new ShowGeometry()];
      return () => renderer.render(scene, camera);
    },
    probes: [
      probe(16, 16, light(0.25, 0, 1), 'a surface 2 away that faces the camera'),
      probe(48, 16, light(0.5, 0.5, Math.sqrt(0.75)), 'one 4 away, turned by 30°'),
      probe(16, 48, RED, 'the background is far away, and has no normal'),
      probe(48, 48, RED, 'a blended surface has neither'),
    ],
  },
  {
    name: 'effects/geometry-across-the-tiles-of-a-capture',
    build: still(() => {}),
    probes: [probe(32, 32, BLACK, 'the live view')],
    async check(_, renderer) {
      const width = 2064;
      const scene = corner(renderer, width);
      const bar = scene.add(tile('#0000ff', at(width / 2 - 7, 10, 60), 10));
      renderer.effects = [...renderer.effects, new Outline({ nodes: [bar], color: '#ffffff', width: 4 })];
      const camera = new OrthographicCamera({ height: 64, near: 0, far: 200, position: at(width / 2, 32, 100) });
      const picture = await renderer.capture(scene, camera, { width, height: 64, pixelRatio: 1 });
      renderer.effects = [];
      checkEven(picture, 28, width / 2 - 40, width / 2 + 40, 'occlusion has a seam');
      const expected = [[-3, BLUE], [-2, WHITE], [1, WHITE]] as const;
      for (const [offset, color] of expected) {
        const pixel = pixelAt(picture, width / 2 + offset, 10);
        if (color.some((value, i) => value !== pixel[i])) throw new Error(`${offset} from the seam is ${pixel}`);
      }
    },
  },
];
