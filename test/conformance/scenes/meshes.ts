import {
  DirectionalLight, Mesh, Scene, StandardMaterial, capsule, cone, cube, cylinder, plane, quad, sphere, torus,
} from 'diptych';
import { BLACK, BLUE, GREEN, RED, WHITE, checkCount, cornerProbes, light, probe, reflected } from '../expected';
import { at, cornerTexture, pixelCamera, still, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

const SHAPES = { cube, quad, plane, sphere, cylinder, cone, capsule, torus };

/** The eight shapes in a row, 32 pixels each. The plane stands up to face the camera. */
function addShapes(scene: Scene, material: Parameters<typeof tile>[0]): void {
  for (const [i, shape] of Object.values(SHAPES).entries()) {
    const primitive = scene.add(tile(material, at(16 + 32 * i, 16), 28, shape()));
    if (shape === plane) primitive.transform.setAxisAngle([1, 0, 0], Math.PI / 2);
  }
}

/** What white matte shows when lit from the camera, where its normal is this. */
function facing(x: number, y: number, z: number): ReturnType<typeof light> {
  return light(2 * reflected({ base: 1, normal: [x, y, z] }));
}

/** A mesh from points given in pixels. */
function outline(topology: Mesh['topology'], points: number[][], indices?: number[]): Mesh {
  return new Mesh({ topology, indices, positions: points.flatMap(([x, y]) => at(x, y)) });
}

/** Counter-clockwise from the top left. */
const SQUARE = [[6, 6], [6, 26], [26, 26], [26, 6]];

export const scenes: ConformanceScene[] = [
  {
    name: 'meshes/shapes-show-textures-upright',
    size: [256, 32],
    build: still((scene) => addShapes(scene, unlit('#ffffff', { texture: cornerTexture() }))),
    probes: Object.keys(SHAPES).flatMap((name, i) => cornerProbes(16 + 32 * i, 16, 8, name)),
  },
  {
    name: 'meshes/shapes-have-outward-normals',
    size: [256, 32],
    build: still((scene) => {
      scene.add(new DirectionalLight({ intensity: 2 }));
      addShapes(scene, new StandardMaterial());
    }),
    probes: [
      ...['cube', 'quad', 'plane'].map((name, i) => probe(16 + 32 * i, 16, facing(0, 0, 1), name)),
      probe(119, 8, facing(7.5, 7.5, Math.sqrt(14 ** 2 - 2 * 7.5 ** 2)), 'sphere', 2),
      probe(153, 16, facing(9.5, 0, Math.sqrt(14 ** 2 - 9.5 ** 2)), 'cylinder', 2),
      probe(176, 26, facing(0, 1, 2), 'cone', 2),
      probe(212, 16, facing(4.5, 0, Math.sqrt(7 ** 2 - 4.5 ** 2)), 'capsule', 2),
      probe(240, 14, facing(0, 1.5, Math.sqrt(3.5 ** 2 - 1.5 ** 2)), 'torus', 2),
    ],
  },
  {
    name: 'meshes/triangle-lists-strips-and-fans',
    size: [160, 32],
    build: still((scene) => {
      const pick = (...corners: number[]): number[][] => corners.map((corner) => SQUARE[corner]);
      const meshes = [
        outline('triangles', pick(0, 1, 2, 0, 2, 3)),
        outline('triangle-strip', pick(0, 1, 3, 2)),
        outline('triangle-strip', SQUARE, [0, 1, 3, 2]),
        outline('triangle-fan', SQUARE),
        outline('triangle-fan', SQUARE, [2, 3, 0, 1]),
      ];
      for (const [i, mesh] of meshes.entries()) scene.add(tile('#ffffff', at(32 * i, 0), 1, mesh));
    }),
    probes: ['a list', 'a strip', 'an indexed strip', 'a fan', 'an indexed fan'].flatMap((why, i) =>
      [[8, 16], [24, 16], [16, 8], [16, 24]].map(([x, y]) => probe(32 * i + x, y, WHITE, `${why} fills its square`)),
    ),
  },
  {
    name: 'meshes/lines-and-points-in-css-pixels',
    size: [128, 32],
    options: { pixelRatio: 2 },
    build: still((scene) => {
      const material = unlit('#ffffff', { lineWidth: 4, pointSize: 8 });
      for (const [i, topology] of (['lines', 'line-strip', 'line-loop', 'points'] as const).entries()) {
        scene.add(tile(material, at(32 * i, 0), 1, outline(topology, SQUARE)));
      }
    }),
    probes: [
      probe(8, 32, WHITE, 'a line at x = 12 of width 8 starts at 8'),
      probe(15, 32, WHITE, 'and ends at 16'),
      probe(6, 32, BLACK, 'left of it'),
      probe(17, 32, BLACK, 'right of it'),
      probe(32, 52, BLACK, 'lines leave a gap between pairs'),
      probe(96, 52, WHITE, 'a strip joins them'),
      probe(96, 12, BLACK, 'and stays open'),
      probe(160, 12, WHITE, 'a loop closes'),
      probe(198, 12, WHITE, 'a point at x = 204 of size 16'),
      probe(194, 12, BLACK, 'left of it'),
      probe(244, 52, WHITE, 'the third point'),
      probe(204, 32, BLACK, 'between points'),
    ],
  },
  {
    name: 'meshes/index-65535-is-a-vertex',
    build: still((scene) => {
      // Zoomed in on the last cell of a 256×256-vertex grid, which spans 32 to 64 each way.
      const mesh = plane({ size: 255, segments: 255 });
      const corner = 64 - 127.5 * 32;
      scene.add(tile('#ffffff', at(corner, corner), 32, mesh)).transform.setRotation(1, 0, 0, 1);
    }),
    probes: [[16, 16], [40, 56], [56, 40], [62, 61]].map(([x, y]) => probe(x, y, WHITE, 'the grid is complete')),
    check: (_, renderer) => checkCount('triangles', renderer.stats.triangles, 2 * 255 * 255),
  },
  {
    name: 'meshes/updates-in-place',
    size: [96, 32],
    build(renderer) {
      const [moved, grown, tinted] = [0, 1, 2].map(() => outline('triangle-fan', SQUARE));
      const scene = new Scene({ background: '#000000' });
      scene.add(tile('#ff0000', at(0, 0), 1, moved));
      scene.add(tile('#00ff00', at(32, 0), 1, grown));
      scene.add(tile('#ffffff', at(64, 0), 1, tinted));
      const square = moved.positions.slice();
      return () => {
        moved.update({ positions: square.map((value) => value + 1000) });
        grown.update({ positions: square.slice(0, 9) });
        tinted.update({ colors: undefined });
        renderer.render(scene, pixelCamera(96, 32));
        moved.positions.set(square);
        moved.update();
        grown.update({ positions: square });
        tinted.update({ colors: Array(4).fill([0, 0, 1]).flat() });
        renderer.render(scene, pixelCamera(96, 32));
      };
    },
    probes: [
      probe(16, 16, RED, 'vertices written in place bring a culled mesh back into view'),
      probe(56, 10, GREEN, 'an added vertex'),
      probe(80, 16, BLUE, 'an added attribute'),
    ],
  },
];
