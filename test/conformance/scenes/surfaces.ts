import {
  DirectionalLight,
  Mesh,
  MeshInstancer,
  Primitive,
  Shadow,
  StandardMaterial,
  Texture,
  Triangles,
  quad,
  sphere,
  type UnlitMaterial,
} from 'diptych';
import { pixelAt } from '../compare';
import { BLACK, decode, light, probe, reflected } from '../expected';
import { at, everyFrame, still, tile, unlit } from '../props';
import type { ConformanceScene, Picture } from '../scene';

type Area = [left: number, top: number, right: number, bottom: number];
type Pixel = [x: number, y: number];

function pixelsIn([left, top, right, bottom]: Area): Pixel[] {
  const width = right - left;
  return Array.from({ length: width * (bottom - top) }, (_, i) => [left + (i % width), top + Math.floor(i / width)]);
}

/** Throws unless the mean of the red light over an area is near `expected`. */
function checkMean(picture: Picture, area: Area, expected: number, within: number, what: string): void {
  const pixels = pixelsIn(area);
  const mean = pixels.reduce((sum, pixel) => sum + decode(pixelAt(picture, ...pixel)[0]), 0) / pixels.length;
  if (Math.abs(mean - expected) > within) throw new Error(`${what}: the mean light is ${mean}, not ${expected}`);
}

/** A sphere of diameter 1 that is red on its +Z half and blue on the other. */
function twoColorSphere(): Mesh {
  const mesh = sphere();
  const colors = Array.from({ length: mesh.vertexCount }, (_, i) => mesh.positions[3 * i + 2] > 0);
  mesh.update({ colors: colors.flatMap((isFront) => (isFront ? [1, 0, 0] : [0, 0, 1])) });
  return mesh;
}

/** A 3×3 atlas, with four texels to a cell. The middle cell is green, and all around it are red. */
function atlas(): Texture {
  const isMiddle = (texel: Pixel): boolean => texel.every((place) => place >> 2 === 1);
  const data = pixelsIn([0, 0, 12, 12]).flatMap((texel) => (isMiddle(texel) ? [0, 255, 0, 255] : [255, 0, 0, 255]));
  return new Texture({ width: 12, height: 12, data, filter: 'nearest' });
}

/** A 1024×1024 texture that is white where `alphaAt` is above 0, and black elsewhere. */
function foliage(alphaAt: (x: number, y: number) => number): Texture {
  const data = new Uint8Array(4 * 1024 * 1024);
  for (let i = 0; i < 1024 * 1024; i++) {
    const alpha = alphaAt(i & 1023, i >> 10);
    if (alpha) data.set([255, 255, 255, alpha], 4 * i);
  }
  return new Texture({ width: 1024, height: 1024, data });
}

/** Leaves of 8×10 texels in cells of 16×16 cover 80 / 256. */
const LEAF_COVER = 80 / 256;
const leaves = (): Texture => foliage((x, y) => (x % 16 < 8 && y % 16 < 10 ? 255 : 0));

function mask(texture: Texture, alphaCutoff = 0.5): UnlitMaterial {
  return unlit('#ffffff', { texture, alphaMode: 'mask', alphaCutoff });
}

function distanceToPath([x, y]: Pixel, path: readonly Pixel[]): number {
  const distances = path.slice(1).map(([endX, endY], i) => {
    const [spanX, spanY] = [path[i][0] - endX, path[i][1] - endY];
    const along = ((x - endX) * spanX + (y - endY) * spanY) / (spanX ** 2 + spanY ** 2 || 1);
    const t = Math.min(Math.max(along, 0), 1);
    return Math.hypot(x - endX - t * spanX, y - endY - t * spanY);
  });
  return Math.min(...distances);
}

/** Right angles on whole pixels, a repeated point, and sharp bends. Both ends lie outside the picture. */
const ZIGZAG: Pixel[] = [[-9, 12], [20, 12], [20, 12], [20, 44], [44, 12], [52, 50], [70, 20], [100, 20], [140, 50]];
/** Its lines are far shorter than they are wide. */
const CIRCLE = Array.from({ length: 201 }, (_, i): Pixel => {
  const angle = (2 * Math.PI * (i % 200)) / 200;
  return [32 + 20 * Math.cos(angle), 96 + 20 * Math.sin(angle)];
});
const TRIANGLE: Pixel[] = [[76, 76], [116, 80], [90, 116], [76, 76]];

export const scenes: ConformanceScene[] = [
  {
    name: 'surfaces/both-sides-blend-back-to-front',
    build: everyFrame((scene, renderer) => {
      const mesh = twoColorSphere();
      const material = unlit('#ffffff', { opacity: 0.5, doubleSided: true });
      const triangles = new Triangles(renderer);
      const { positions, colors, indices } = mesh.geometry;
      scene.add(tile(material, at(16, 16), 28, mesh));
      scene.add(new Primitive(mesh, { material, position: at(48, 16), scale: [-28, 28, 28] }));
      scene.add(new MeshInstancer(mesh, { material })).add({ position: at(16, 48), scale: [28, 28, 28] });
      const { transform } = tile(material, at(48, 48), 28);
      return () => triangles.draw({ positions, colors, indices, color: [1, 1, 1, 0.5], transform });
    }),
    probes: ['a primitive', 'a mirrored one', 'an instance', 'immediate triangles'].flatMap((what, i) =>
      pixelsIn([0, 0, 2, 2]).map(([x, y]) => {
        const pixel: Pixel = [10 + 32 * (i & 1) + 11 * x, 10 + 32 * (i >> 1) + 11 * y];
        return probe(...pixel, light(0.5, 0, 0.25), `${what}: half red over half blue`);
      }),
    ),
  },
  {
    name: 'surfaces/atlas-cells-have-no-seams',
    size: [64, 96],
    build: still((scene) => {
      const texture = atlas();
      const third = 1 / 3;
      const cell = quad();
      cell.update({ uvs: cell.geometry.uvs!.map((part) => third * (1 + part)) });
      const material = unlit('#ffffff', { texture });
      const toCell = { offset: [third, third], scale: [third, third] };
      const moved = unlit('#ffffff', { texture, uvTransforms: { texture: toCell } });
      const instancer = scene.add(new MeshInstancer(quad(), { material }));
      // Edges fall on every eighth of a pixel, and so also exactly on samples.
      for (const [column, row] of pixelsIn([0, 0, 8, 4])) {
        const place = (top: number): ReturnType<typeof at> => at(3.5 + 8.125 * column, top + 3.5 + 8.125 * row);
        scene.add(tile(material, place(0), 8.125, cell));
        instancer.add({ position: place(32.5), scale: [8.125, -8.125, 1], uvRect: [third, third, third, third] });
        scene.add(tile(moved, place(65), 8.125));
      }
    }),
    probes: [],
    check(picture) {
      for (const pixel of pixelsIn([0, 0, 64, 96])) {
        const [red, green] = pixelAt(picture, ...pixel);
        if (red || green < 255) throw new Error(`(${pixel}) shows the next cell: red ${red}, green ${green}`);
      }
    },
  },
  {
    name: 'surfaces/cut-outs-keep-their-coverage',
    build: still((scene) => {
      const texture = leaves();
      scene.add(tile(mask(texture), at(16, 16), 32));
      scene.add(tile(mask(texture, 0.1), at(48, 16), 32));
      scene.add(tile(mask(foliage(() => 150)), at(16, 48), 32));
      scene.add(tile(mask(foliage((x) => (x < 520 ? 255 : 0))), at(48, 48), 32));
    }),
    probes: [],
    check(picture) {
      // Each is a mean of 1,024 random choices, whose standard deviation is 0.015.
      checkMean(picture, [0, 0, 32, 32], LEAF_COVER, 0.04, 'leaves at 1/32 of their size');
      checkMean(picture, [32, 0, 64, 32], LEAF_COVER, 0.04, 'the same with a low cutoff');
      checkMean(picture, [0, 32, 32, 64], 1, 0, 'an even alpha above the cutoff');
      checkMean(picture, [32, 32, 48, 64], 1, 0, 'inside a straight outline');
      checkMean(picture, [48, 32, 64, 64], 0, 0, 'outside it');
    },
  },
  {
    name: 'surfaces/cut-outs-keep-their-shadows',
    build: still((scene) => {
      scene.add(new DirectionalLight({ direction: [1, 0, -1], shadow: new Shadow({ size: 256 }) }));
      scene.add(tile(new StandardMaterial(), at(32, 32), 64));
      scene.add(tile(mask(leaves()), at(-32, 32, 64), 64));
    }),
    probes: [],
    check(picture) {
      const sunlit = reflected({ base: 1, toLight: [-1, 0, 1] });
      checkMean(picture, [4, 4, 60, 60], (1 - LEAF_COVER) * sunlit, 0.03 * sunlit, 'under the leaves');
    },
    perBrowser: true,
  },
  {
    name: 'surfaces/joined-lines-are-one-stroke',
    size: [128, 128],
    build: still((scene) => {
      const material = unlit('#ffffff', { opacity: 0.5, lineWidth: 14 });
      const positionsOf = (path: Pixel[]): number[] => path.flatMap((point) => at(...point));
      const meshes = [
        new Mesh({ positions: positionsOf(ZIGZAG), topology: 'line-strip' }),
        new Mesh({ positions: positionsOf(CIRCLE.slice(1)), topology: 'line-loop' }),
        new Mesh({ positions: positionsOf(TRIANGLE.slice(0, 3)), topology: 'lines', indices: [0, 1, 1, 2, 2, 0] }),
      ];
      for (const mesh of meshes) scene.add(new Primitive(mesh, { material }));
    }),
    probes: [probe(24, 8, light(0.5), 'the outside of a bend'), probe(26, 5, BLACK, 'which is round')],
    check(picture) {
      const [even] = light(0.5);
      for (const [x, y] of pixelsIn([0, 0, 128, 128])) {
        const centre: Pixel = [x + 0.5, y + 0.5];
        const distance = Math.min(...[ZIGZAG, CIRCLE, TRIANGLE].map((path) => distanceToPath(centre, path)));
        const [red] = pixelAt(picture, x, y);
        if (red > even + 1) throw new Error(`(${x}, ${y}) is ${red}: lines overlap there`);
        if (distance < 6.25 && red < even - 1) throw new Error(`(${x}, ${y}) is ${red}: a notch`);
        if (distance > 7.75 && red) throw new Error(`(${x}, ${y}) is ${red}, outside the stroke`);
      }
    },
  },
];
