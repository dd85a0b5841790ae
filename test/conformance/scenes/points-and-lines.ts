/** Round points, points that are sized in the world, dashes, and vertices that stay small integers on the device. */
import {
  AmbientLight, Dashes, DirectionalLight, Mesh, MeshInstancer, PerspectiveCamera, PointStyle, Primitive, Scene, pick,
  type Material, type Renderer,
} from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { pixelAt } from '../compare';
import { expectEqual } from '../driver/expect';
import { BLACK, GREEN, WHITE, checkHalvesMatch, light, probe } from '../expected';
import { GltfFile, png } from '../gltf-file';
import { at, cornerImage, still, tile, unlit } from '../props';
import type { ConformanceScene, Picture, Probe } from '../scene';

/** At this distance from the camera below, a unit is a CSS pixel. */
const DISTANCE = 32;

/** The place that shows at a CSS pixel, so many times farther away than that. */
function seenAt(x: number, y: number, times = 1): number[] {
  return [(x - 32) * times, (32 - y) * times, -DISTANCE * times];
}

/** A scene in perspective, in which `pick` must hit each probe that isn't black, and miss the rest. */
function inPerspective(
  name: string,
  pixelRatio: number,
  fill: (scene: Scene) => void,
  probes: Probe[],
  check?: (picture: Picture) => void,
): ConformanceScene {
  const built = new WeakMap<Renderer, [Scene, PerspectiveCamera]>();
  return {
    name,
    options: { pixelRatio },
    build(renderer) {
      const [scene, camera] = [new Scene({ background: '#000000' }), new PerspectiveCamera({ fov: 90, near: 1 })];
      fill(scene);
      built.set(renderer, [scene, camera]);
      return () => renderer.render(scene, camera);
    },
    probes,
    check(picture, renderer) {
      for (const { at: [x, y], is, why } of probes) {
        const hit = pick(...built.get(renderer)!, [(x + 0.5) / pixelRatio, (y + 0.5) / pixelRatio]);
        expectEqual(!!hit, is !== BLACK, `a hit on ${why}`);
      }
      check?.(picture);
    },
  };
}

function addPoints(scene: Scene): void {
  const styled = (pointSize: number, style: ConstructorParameters<typeof PointStyle>[0], opacity = 1): Material =>
    unlit('#ffffff', { pointSize, pointStyle: new PointStyle(style), opacity });
  const dot = new Mesh({ positions: [0, 0, 0], topology: 'points' });
  const add = (material: Material, position: number[], scale = 1): unknown =>
    scene.add(new Primitive(dot, { material, position, scale: [scale, scale, scale] }));
  const disc = styled(16, { shape: 'round', units: 'world' });
  add(disc, seenAt(12, 12));
  add(disc, seenAt(32, 12, 2), 5);
  add(styled(12, { shape: 'round' }), seenAt(52, 12, 3));
  add(styled(16, { units: 'world' }), seenAt(32, 32, 2));
  add(styled(0.001, { shape: 'round', units: 'world' }), seenAt(32.5, 50.5));
  add(styled(0, { units: 'world' }), seenAt(40.5, 50.5));

  add(disc, seenAt(-4, 32));
  const glass = styled(16, { shape: 'round', units: 'world' }, 0.5);
  scene.add(new MeshInstancer(dot, { material: disc })).add({ position: seenAt(68, 32) });
  scene.add(new MeshInstancer(dot, { material: glass })).add({ position: seenAt(16, 68) });
}

/** In device pixels. */
const DISCS = [[24, 24, 16], [64, 24, 8], [104, 24, 12]];

function checkDiscs(picture: Picture): void {
  for (let y = 0; y < 44; y++) {
    for (let x = 0; x < picture.width; x++) {
      const outside = Math.min(...DISCS.map(([cx, cy, radius]) => Math.hypot(x + 0.5 - cx, y + 0.5 - cy) - radius));
      if (Math.abs(outside) > 0.1) expectEqual(pixelAt(picture, x, y)[0], outside < 0 ? 255 : 0, `(${x}, ${y})`);
    }
  }
}

function addDashes(scene: Scene): void {
  const add = (dashes: Dashes, topology: Mesh['topology'], places: number[][], indices?: number[]): Primitive => {
    const mesh = new Mesh({ positions: places.flat(), topology, indices });
    return scene.add(new Primitive(mesh, { material: unlit('#ffffff', { lineWidth: 2, dashes }) }));
  };
  const even = new Dashes({ length: 4 });
  add(even, 'lines', [seenAt(2, 2), seenAt(15, 2), seenAt(20, 2), seenAt(40, 2)]);
  add(new Dashes({ length: 6, gap: 3, offset: -13 }), 'lines', [seenAt(2, 6), seenAt(40, 6)]);
  add(even, 'line-loop', [seenAt(2, 10), seenAt(40, 10), seenAt(40, 20), seenAt(2, 20)], [0, 1, 1, 2, 3]);
  add(even, 'lines', [seenAt(2, 24, 0.5), seenAt(40, 24, 0.5)]).transform.setScale(2, 2, 2);
  // It starts behind the camera. The place that shows at x is 256 / (x − 32) away.
  add(even, 'lines', [[8, 0, 8], [8, 0, -32]]);
}

/** Probes the first and the last pixel of each dash, and a pixel of the gap after it. */
function dashProbes(y: number, why: string, ...dashes: [start: number, end: number][]): Probe[] {
  return dashes.flatMap(([start, end]) => [
    ...[start, end - 1].map((x) => probe(x, y, WHITE, `a dash ${why}`)),
    probe(end + 1, y, BLACK, `a gap ${why}`),
  ]);
}

const TYPES = [Int8Array, Uint8Array, Int16Array, Uint16Array];
const [LINE_LOOP, TRIANGLE_FAN] = [2, 6];

/** Each kind of integer that glTF allows, in meshes of triangles and of lines. */
async function quantizedFile(): Promise<Uint8Array<ArrayBuffer>> {
  const file = new GltfFile();
  file.extension('KHR_mesh_quantization');
  const baseColorTexture = { index: file.texture(await png(2, [...cornerImage().data]), { magFilter: 9729 }) };
  const material = file.add('materials', { pbrMetallicRoughness: { baseColorTexture, metallicFactor: 0 } });
  // Each vertex must start at a multiple of four bytes.
  const accessor = (Type: (typeof TYPES)[number], size: number, values: number[], normalized: boolean): number => {
    const padded = new Type(16).map((_, i) => (i % 4 < size ? values[size * (i >> 2) + (i % 4)] : 0));
    const bufferView = file.view(padded, { byteStride: 4 * Type.BYTES_PER_ELEMENT });
    return file.accessor(new Type(4 * size), size, { bufferView, normalized });
  };
  for (const [column, Type] of TYPES.entries()) {
    const [Signed, Unsigned] = TYPES.slice(column & 2);
    const [low, most] = [Type === Signed ? -10 : 0, column < 2 ? 127 : 32767];
    const shares = (...values: number[]): number[] => values.map((value) => Math.round(value * most));
    const attributes = {
      POSITION: accessor(Type, 3, [0, 10, 0, 0, 0, 0, 10, 0, 0, 10, 10, 0].map((value) => value + low), false),
      NORMAL: accessor(Signed, 3, shares(0, 0, 1, -0.6, 0, 0.8, 0.6, 0, 0.8, 0, -0.6, 0.8), true),
      TEXCOORD_0: accessor(Type, 2, shares(0.2, 0.2, 0.2, 0.8, 0.8, 0.8, 0.8, 0.2), true),
      COLOR_0: accessor(Unsigned, 3, shares(2, 1, 1, 1, 2, 1, 1, 1, 2, 2, 2, 2), true),
    };
    file.node({ attributes, material, mode: column % 3 ? LINE_LOOP : TRIANGLE_FAN });
  }
  return file.glb();
}

export const scenes: ConformanceScene[] = [
  inPerspective('points-and-lines/round-and-sized-in-the-world', 2, addPoints, [
    probe(24, 24, WHITE, 'the middle of a round point'),
    probe(37, 37, BLACK, 'its corner'),
    probe(70, 24, WHITE, 'a point twice as far away, whatever its scale'),
    probe(74, 24, BLACK, 'what is past half the size'),
    probe(71, 71, WHITE, 'the corner of a square point'),
    probe(74, 64, BLACK, 'what is past its side'),
    probe(64, 100, WHITE, 'a tiny point, which keeps a CSS pixel'),
    probe(80, 100, BLACK, 'a point of no size'),
    probe(4, 64, WHITE, 'a point whose middle is out of view'),
    probe(123, 64, WHITE, 'such an instance'),
    probe(32, 123, light(0.5), 'such a blended instance'),
  ], checkDiscs),

  inPerspective('points-and-lines/dashes', 1, addDashes, [
    ...dashProbes(2, 'of a line', [2, 6], [10, 14]),
    ...dashProbes(2, 'of the next line, which starts anew', [20, 24], [28, 32]),
    ...dashProbes(6, 'after an offset of −13, of which 9 is a whole repeat', [2, 4], [7, 13], [16, 22]),
    ...dashProbes(10, 'of a loop', [2, 6], [34, 38]),
    probe(40, 11, BLACK, 'the gap that goes round a corner, 38 along'),
    probe(40, 12, WHITE, 'the dash from 40 along'),
    probe(40, 15, WHITE, 'the end of that dash'),
    probe(40, 16, BLACK, 'the gap from 44 along'),
    probe(2, 17, WHITE, 'a dash of the closing line, from 88 along'),
    probe(2, 13, BLACK, 'the gap from 92 along'),
    ...dashProbes(24, 'of a mesh that is scaled by 2', [2, 10], [18, 26]),
    probe(58, 32, WHITE, 'a dash from 8 to 12 away'),
    probe(50, 32, BLACK, 'a gap from 12 to 16 away'),
    probe(46, 32, WHITE, 'a dash from 16 to 20 away'),
  ]),

  {
    name: 'points-and-lines/integers-draw-as-floats-do',
    size: [80, 32],
    build: still(async (scene) => {
      scene.add(new DirectionalLight({ direction: [-1, -1, -1], intensity: 2 }));
      scene.add(new AmbientLight({ intensity: 0.2 }));
      const { meshes } = await loadGltf(await quantizedFile());
      meshes.forEach((mesh, i) => {
        const { topology, positions, normals, uvs, colors } = mesh.geometry;
        const plain = { positions: [...positions], normals: [...normals!], uvs: [...uvs!], colors: [...colors!] };
        const material = Object.assign(mesh.material!, { lineWidth: 2 });
        const [x, y] = [3 + 16 * i - mesh.bounds.min[0], 13 + mesh.bounds.min[1]];
        scene.add(tile(material, at(x, y), 1, mesh));
        scene.add(tile(material, at(x, y + 16), 1, new Mesh({ topology, ...plain })));
      });

      // These are the first and the last of more vertices than one layer of a texture holds.
      const count = 1_100_000;
      const [positions, colors] = [new Float32Array(3 * count), new Uint8Array(3 * count)];
      for (const [vertex, y] of [[0, 8], [count - 1, 24]]) {
        positions.set(at(72, y), 3 * vertex);
        colors[3 * vertex + 1] = 255;
      }
      const cloud = new Mesh({ positions, colors, indices: [count - 1, 0], topology: 'points' });
      scene.add(new Primitive(cloud, { material: unlit('#ffffff', { pointSize: 4 }) }));
    }),
    probes: [probe(72, 24, GREEN, 'the last vertex of a large cloud')],
    check: (picture) => checkHalvesMatch(picture),
  },
];
