import {
  DataTexture,
  Mesh,
  MeshInstancer,
  Primitive,
  Scene,
  Texture,
  defineEffect,
  defineMaterial,
  loadTexture,
  quad,
  type DataTextureOptions,
} from 'diptych';
import { BLACK, BLUE, GREEN, RED, WHITE, light, probe } from '../expected';
import { at, pixelCamera, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';
import heat from './shaders/heat.wgsl';
import kinds from './shaders/kinds.wgsl';
import ramp from './shaders/ramp.wgsl';

const forCorners = (...values: number[]): number[] => [...values, ...values, ...values, ...values];
const repeat = (count: number, ...values: number[]): number[] => new Array<number[]>(count).fill(values).flat();

/** A scene's `build`, where `fill` returns the edits to make once a first frame has put everything on the device. */
function edited(fill: (scene: Scene) => (() => void) | Promise<() => void>): ConformanceScene['build'] {
  return async (renderer) => {
    const scene = new Scene({ background: '#000000' });
    const camera = pixelCamera();
    const edit = await fill(scene);
    renderer.render(scene, camera);
    edit();
    return () => renderer.render(scene, camera);
  };
}

interface Sample {
  readonly why: string;
  readonly texture: DataTextureOptions;
  readonly at: [number, number, number];
  readonly level?: number;
  readonly base?: number;
  readonly edit?: (texture: DataTexture) => void;
  readonly shows: [number, number, number];
}

/** Neither a half float nor a sampler of 8-bit weights can tell 100,000.25 from 100,000. */
const FAR = 100_000;

const SAMPLES: Sample[] = [
  { why: 'a byte', texture: { format: 'r8unorm', width: 3, data: [0, 51, 0] }, at: [0.5, 0.5, 0], shows: [0.2, 0, 0] },
  {
    why: 'two half floats, filtered',
    texture: { format: 'rg16float', width: 2, data: [-1, 0, 2, 0.5] },
    at: [0.5, 0.5, 0],
    shows: [0.5, 0.25, 0],
  },
  {
    why: 'a 32-bit float, filtered',
    texture: { format: 'r32float', width: 2, height: 2, data: [FAR, FAR + 1, FAR, FAR] },
    at: [0.5, 0.5, 0],
    base: FAR,
    shows: [0.25, 0, 0],
  },
  {
    why: '32-bit floats, filtered across a repeat that is set later',
    texture: { format: 'rg32float', width: 2, data: [FAR, FAR, FAR + 1, FAR + 0.5] },
    at: [-1, 0.5, 0],
    base: FAR,
    edit: (texture) => texture.setSampling({ wrap: 'repeat' }),
    shows: [0.5, 0.25, 0],
  },
  {
    why: 'the nearest 32-bit float, in a mirror',
    texture: { format: 'r32float', width: 2, data: [FAR, FAR + 0.5], filter: 'nearest', wrap: 'mirror' },
    at: [1.4, 0.5, 0],
    base: FAR,
    shows: [0.5, 0, 0],
  },
  {
    why: 'an edited layer',
    texture: { format: 'rg8unorm', width: 1, layers: 3 },
    at: [0.5, 0.5, 2],
    edit: (texture) => texture.updateRegion({ x: 0, y: 0, z: 2, width: 1, height: 1 }, [51, 255]),
    shows: [0.2, 1, 0],
  },
  {
    why: 'a layer of 32-bit floats',
    texture: { format: 'r32float', width: 2, layers: 2, data: [0, 0, FAR, FAR + 1] },
    at: [0.5, 0.5, 1],
    base: FAR,
    shows: [0.5, 0, 0],
  },
  {
    why: 'the mipmap of an edited sRGB layer, averaged as light',
    texture: { format: 'rgba8unorm', colorSpace: 'srgb', width: 2, height: 2, layers: 2, mipmaps: true },
    at: [0.5, 0.5, 1],
    level: 1,
    edit: (texture) => texture.updateRegion({ x: 1, y: 1, z: 1, width: 1, height: 1 }, [255, 0, 255, 255]),
    shows: [0.25, 0, 0.25],
  },
  {
    why: 'between two slices',
    texture: { format: 'r8unorm', width: 1, depth: 2, data: [0, 102] },
    at: [0.5, 0.5, 0.5],
    shows: [0.2, 0, 0],
  },
  {
    why: 'between two slices of 32-bit floats',
    texture: { format: 'rgba32float', width: 1, depth: 2, data: [FAR, FAR, FAR, 1, FAR + 1, FAR, FAR + 2, 1] },
    at: [0.5, 0.5, 0.375],
    base: FAR,
    shows: [0.25, 0, 0.5],
  },
  {
    why: 'the mipmap of an edited volume with odd sides',
    texture: { format: 'r16float', width: 3, height: 3, depth: 3, mipmaps: true },
    at: [0.5, 0.5, 0.5],
    level: 1,
    edit: (texture) => texture.updateRegion({ x: 2, y: 1, z: 2, width: 1, height: 1 }, [13.5]),
    shows: [0.5, 0, 0],
  },
];

const placeOf = (index: number): [number, number] => [8 + 16 * (index % 4), 8 + 16 * Math.floor(index / 4)];

export const scenes: ConformanceScene[] = [
  {
    name: 'typed-data/attributes',
    // A colour is the tint times twice the heat, and each square is shifted by some of its own width of 8.
    build: edited((scene) => {
      const Heat = defineMaterial({ ...heat, lit: false });
      const material = new Heat();
      const own = { heat: forCorners(0.25), shift: forCorners(1, 0), tint: forCorners(1, 0, 0), unread: forCorners(1) };
      const mesh = new Mesh({ ...quad().geometry, attributes: own });
      scene.add(tile(material, at(8, 8), 8, mesh));

      const dot = { heat: [0.5], shift: [8, 0], tint: [0, 0, 1] };
      const point = new Mesh({ positions: at(40, 8), topology: 'points', attributes: dot });
      scene.add(new Primitive(point, { material: new Heat({ pointSize: 6 }) }));

      const instancers = [material, new Heat({ opacity: 0.5 })].map((each, row) => {
        const instancer = scene.add(new MeshInstancer(mesh, { material: each }));
        const positions = new Float64Array([...at(8.1, 24 + 16 * row), ...at(32, 24 + 16 * row)]);
        const attributes = { tint: new Float32Array([0, 1, 0, 0, 0, 1]) };
        const whole = new Float32Array(repeat(2, 0, 0, 1, 1));
        const [scales, colors] = [new Float32Array(6).fill(8), new Float32Array(8).fill(1)];
        instancer.setInstances({ count: 2, positions, scales, colors, uvRects: whole, attributes });
        return instancer;
      });
      return () => instancers.forEach((each) => each.set(1, { attributes: { shift: [2, 0], tint: [0, 0, 2] } }));
    }),
    probes: [
      probe(8, 8, BLACK, 'where the square was'),
      probe(16, 8, light(0.5, 0, 0), "a mesh's attributes"),
      probe(48, 8, BLUE, "a point's attributes"),
      probe(8, 24, light(0, 0.5, 0), "an instance's tint and zero shift, with the mesh's heat"),
      probe(48, 24, BLUE, 'an instance that was edited'),
      probe(8, 40, light(0, 0.25, 0), 'a blended instance'),
      probe(48, 40, light(0, 0, 0.5), 'a blended instance that was edited'),
    ],
  },
  {
    name: 'typed-data/textures',
    build: async (renderer) => {
      const Ramp = defineEffect(ramp);
      const textures = {
        ramp: new DataTexture({ format: 'r32float', width: 2, data: [5000, 5001] }),
        volume: new DataTexture({ format: 'r16float', width: 1, depth: 2, data: [1, 0] }),
      };
      renderer.effects = [new Ramp({ textures })];
      return edited((scene) => {
        const Kinds = defineMaterial({ ...kinds, lit: false });
        const edits = SAMPLES.map(({ texture: options, at: place, level, base, edit }, index) => {
          const texture = new DataTexture(options);
          const kind = ['2d', '2d-array', '3d'].indexOf(texture.dimension);
          const material = new Kinds({ uniforms: { kind, at: place, level, base } });
          material.textures[(['flat', 'stack', 'volume'] as const)[kind]] = texture;
          scene.add(tile(material, at(...placeOf(index))));
          return () => edit?.(texture);
        });
        scene.add(tile(new Kinds({ uniforms: { kind: 2 } }), at(...placeOf(SAMPLES.length))));
        return () => edits.forEach((edit) => edit());
      })(renderer);
    },
    probes: [
      ...SAMPLES.map(({ why, shows }, index) => probe(...placeOf(index), light(...shows), why)),
      probe(...placeOf(SAMPLES.length), WHITE, 'a 3D texture that is not set'),
      probe(31, 60, light(15.5 / 32, 16.5 / 32, 0), 'a float texture and a 3D one, in an effect'),
    ],
  },
  {
    name: 'typed-data/partial-edits',
    needsPage: true,
    build: edited(async (scene) => {
      // The square starts far out of view, so it shows only if its bounds follow.
      const square = new Mesh({ ...quad().geometry, positions: quad().positions.map((x) => x + 1000) });
      scene.add(tile('#ff0000', at(8, 8), 12, square));
      const trail = new Mesh({ positions: [...at(20, 8), ...repeat(3, ...at(30, 8))], topology: 'line-strip' });
      scene.add(new Primitive(trail, { material: unlit([0, 1, 0, 0.5], { lineWidth: 6 }) }));

      const blue = { width: 16, height: 16, data: repeat(256, 0, 0, 255, 255) };
      const file = document.createElement('canvas');
      Object.assign(file, { width: 16, height: 16 }).getContext('2d')!.putImageData(
        new ImageData(new Uint8ClampedArray(blue.data), 16), 0, 0,
      );
      const textures = [new Texture(blue), new Texture({ source: file }), await loadTexture(file.toDataURL())];
      textures.forEach((texture, column) => {
        const material = unlit('#ffffff', { texture, alphaMode: column === 1 ? 'blend' : 'opaque' });
        scene.add(tile(material, at(12 + 20 * column, 32), 16));
        scene.add(tile(material, at(12.5 + 20 * column, 52.5), 1));
      });
      return () => {
        square.positions.set(quad().positions);
        square.updateRange(0, 4);
        trail.positions.set([...at(40, 8), ...at(40, 20)], 6);
        trail.updateRange(2, 2);
        for (const texture of textures) {
          texture.updateRegion({ x: 8, y: 0, width: 8, height: 4 }, repeat(32, 255, 0, 0, 255));
          texture.updateRegion({ x: 0, y: 12, width: 8, height: 4 }, repeat(32, 0, 255, 0, 255));
        }
      };
    }),
    probes: [
      probe(8, 8, RED, 'a square that has moved into view'),
      ...[[29, 8], [30, 8], [38, 9], [40, 16]].map(([x, y]) => probe(x, y, light(0, 0.5, 0), 'one even stroke')),
      ...[0, 20, 40].flatMap((x) => [
        probe(x + 16, 25, RED, 'the first region'),
        probe(x + 8, 38, GREEN, 'the second region'),
        probe(x + 8, 28, BLUE, 'the rest of the texture'),
        { ...probe(x + 12, 52, light(0.125, 0.125, 0.75), 'the last mipmap'), within: 2 },
      ]),
    ],
  },
];
