import {
  DataTexture, Mesh, MeshInstancer, PerspectiveCamera, Primitive, RenderTarget, Scene, Texture, UnlitMaterial,
  defineMaterial, plane, quad, raycast,
} from 'diptych';
import fc from 'fast-check';
import { MeshCopy } from '../../src/gpu/mesh-copy';
import { NO_EXTRAS, UV_BOUNDS } from '../../src/gpu/mesh-packing';
import { fault, useRecorder } from '../support/core.js';

const start = useRecorder();
const camera = new PerspectiveCamera({ position: [0, 0, 5] });
const SURFACE = { name: 'Look', wgsl: 'fn surface(f: Fragment, s: Surface) -> Surface { return s; }' };

function sceneOf(mesh, material = new UnlitMaterial()) {
  const scene = new Scene();
  scene.add(mesh instanceof Mesh ? new Primitive(mesh, { material }) : mesh);
  return scene;
}

describe('updateRange', () => {
  test('one point of 500,000 uploads its own bytes to each device, however late that draws', async () => {
    const [early, late] = [await start(), await start()];
    const mesh = new Mesh({ name: 'Cloud', positions: new Float32Array(1_500_000), topology: 'points' });
    const scene = sceneOf(mesh);
    for (const { frame } of [early, late]) frame(scene, camera);
    const point = 3 * 4;
    for (const vertex of [7, 499_999]) {
      mesh.positions[3 * vertex] = 1;
      mesh.updateRange(vertex, 1);
      early.frame(scene, camera);
      expect(early.gpu.uploaded('Cloud')).toBe(point);
    }
    late.frame(scene, camera);
    expect(late.gpu.uploaded('Cloud')).toBe(2 * point);
  });

  test('bounds and rays follow a vertex up, and down again', () => {
    const mesh = plane({ segments: 64 });
    const scene = sceneOf(mesh);
    const middle = 32 * 65 + 32;
    for (const height of [2, 0]) {
      mesh.positions[3 * middle + 1] = height;
      mesh.updateRange(middle, 1);
      expect(mesh.bounds.max).toEqual([0.5, height, 0.5]);
      expect(raycast(scene, { origin: [0, 5, 0], direction: [0, -1, 0] }).distance).toBeCloseTo(5 - height);
    }
  });

  /** A mesh's copy on a device whose memory is plain arrays. `read` brings it up to date, and gives its vertices. */
  function copyOf(mesh, extras) {
    let words;
    const copy = new MeshCopy({
      limits: { maxBufferSize: Infinity },
      createBuffer: (label, usage, size) => (usage === 'vertex' ? (words = new Uint32Array(size / 4)) : undefined),
      writeBuffer: (buffer, at, data) => buffer?.set(data, at / 4),
      createTexture: (texture) => ({ ...texture, handle: (words = new Uint32Array(texture.width)) }),
      writeTexture: ({ handle }, { data }, { x }) => handle.set(data, x),
      release() {},
    });
    return () => ({ elements: copy.refresh(mesh, extras).format.elements, words: [...words] });
  }

  test('any run of edits leaves a copy as a new one would be', () => {
    // With so few places, lines often meet, or have no length.
    const small = fc.integer({ min: 0, max: 2 });
    const vertex = fc.integer({ min: 0, max: 5 });
    const topology = fc.constantFrom('points', 'lines', 'line-strip', 'line-loop', 'triangles', 'triangle-fan');
    const indices = fc.option(fc.array(vertex, { minLength: 12, maxLength: 12 }), { nil: undefined, freq: 2 });
    const edits = fc.array(fc.array(fc.tuple(vertex, small, fc.boolean()), { maxLength: 3 }), { maxLength: 4 });
    const places = fc.array(small, { minLength: 6, maxLength: 6 });
    const extras = fc.constantFrom(NO_EXTRAS, UV_BOUNDS);
    const property = fc.property(topology, indices, places, edits, extras, (topology, indices, xs, frames, extras) => {
      const mesh = new Mesh({ positions: xs.flatMap((x) => [x, 0, 0]), uvs: [...xs, ...xs], topology, indices });
      const read = copyOf(mesh, extras);
      read();
      for (const frame of frames) {
        for (const [at, x, movesUv] of frame) {
          mesh.positions[3 * at] = x;
          if (movesUv) mesh.geometry.uvs[2 * at] = x;
          mesh.updateRange(at, 1);
        }
        const [followed, fresh] = [read(), copyOf(mesh, extras)()];
        // A copy keeps its room for joins when the last of them opens.
        if (followed.elements === 'joined lines' && fresh.elements === 'lines') return;
        expect(followed).toEqual(fresh);
      }
    });
    fc.assert(property, { numRuns: 500, seed: 1 });
  });

  test('refuses a range outside the mesh, and a number that is not finite', () => {
    const mesh = new Mesh({ ...quad().geometry, attributes: { heat: [0, 1, 2, 3] } });
    expect(() => mesh.updateRange(3, 2)).toThrow(fault('invalid-value', 'count', 'from 0 to 1'));
    mesh.attributes.heat[2] = NaN;
    expect(() => mesh.updateRange(2, 1)).toThrow(fault('invalid-geometry', 'attributes.heat[2]'));
  });
});

describe('updateRegion', () => {
  const SIZE = { name: 'Map', width: 256, height: 256 };
  test.each([
    ['opaque', () => new Texture({ ...SIZE, data: new Uint8Array(4 * 256 * 256) }), 4, 4 * 6],
    ['blend', () => new Texture({ ...SIZE, data: new Uint8Array(4 * 256 * 256) }), 4, 4 * 6],
    ['opaque', () => new DataTexture({ ...SIZE, format: 'rg16float' }), 2, 4 * 6],
    // The box covers two texels of the first mipmap, and one of each of the other seven.
    ['opaque', () => new DataTexture({ ...SIZE, format: 'r8unorm', mipmaps: true }), 1, 6 + 2 + 7],
  ])('uploads only its texels, to each device: case %#', async (alphaMode, make, channels, bytes) => {
    const devices = [await start(), await start()];
    const texture = make();
    const scene = sceneOf(quad(), new UnlitMaterial({ texture, alphaMode }));
    for (const { frame } of devices) frame(scene, camera);
    const { textures } = devices[0].renderer.stats;
    texture.updateRegion({ x: 16, y: 32, width: 3, height: 2 }, new Uint8Array(6 * channels));
    for (const { gpu, frame } of devices) {
      expect(frame(scene, camera).textures).toBe(textures);
      expect(gpu.uploaded('"Map"')).toBe(bytes);
    }
  });

  const texel = { x: 0, y: 0, width: 1, height: 1 };
  const bytes = () => new Texture({ width: 1, height: 1, data: [0, 0, 0, 0] });
  const floats = (more) => new DataTexture({ format: 'r16float', width: 1, ...more });
  test.each([
    [() => bytes().updateRegion({ ...texel, width: 2 }, new Uint8Array(8)), 'invalid-value', "region's width"],
    [() => bytes().updateRegion(texel, [0]), 'invalid-texture', 'take 4'],
    [() => bytes().updateRegion(texel), 'invalid-texture', 'no image'],
    [() => new RenderTarget({ width: 1, height: 1 }).updateRegion(texel, [0, 0, 0, 0]), 'invalid-value', 'render'],
    [() => floats({ depth: 2 }).updateRegion({ ...texel, z: 2 }, [0]), 'invalid-value', "region's z"],
    [() => floats({ data: [70_000] }), 'invalid-texture', '65504'],
    [() => floats({ format: 'r8unorm', data: [0.5] }), 'invalid-texture', 'whole numbers'],
    [() => floats({ depth: 2, layers: 2 }), 'invalid-value', 'either depth or layers'],
    [() => floats({ format: 'r32float', mipmaps: true }), 'invalid-value', 'mipmaps'],
    [() => new UnlitMaterial({ texture: floats({ depth: 2 }) }), 'invalid-value', 'a 2D texture'],
  ])('%s is refused', (call, code, words) => {
    expect(call).toThrow(fault(code, words));
  });
});

describe("a shader's inputs", () => {
  const reading = (attributes) => new (defineMaterial({ ...SURFACE, attributes }))();
  const named = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`a${i}`, value]));
  const withMany = () => new Mesh({ ...quad().geometry, name: 'Many', attributes: named(20, [0, 1, 2, 3]) });

  test('only the attributes that it declares are uploaded', async () => {
    const { gpu, frame } = await start();
    frame(sceneOf(withMany(), reading({ a3: 'float' })), camera);
    expect(gpu.uploaded('Many')).toBe(4 * 4 * (3 + 3 + 2 + 1) + 6 * 2);
  });

  test.each([
    [{ heat: 'float' }, 'missing-attribute', 'Mesh "Many" has no attribute "heat"'],
    [{ a0: 'vec2' }, 'missing-attribute', 'has 1 numbers for each vertex, but its material reads 2'],
    // The mesh has three of its own, and a primitive's matrix takes four.
    [named(9, 'float'), 'too-many-inputs', 'Look needs 9 attributes, but this draw has room for 8'],
  ])('%j fails with its cause', async (attributes, code, words) => {
    const { frame } = await start();
    expect(() => frame(sceneOf(withMany(), reading(attributes)), camera)).toThrow(fault(code, words));
  });

  test("an instance's attribute keeps its size, starts at zero, and uploads one chunk", async () => {
    const { gpu, frame } = await start();
    const instancer = new MeshInstancer(quad(), { material: reading({ wind: 'vec2' }) });
    const scene = sceneOf(instancer);
    instancer.setInstances({ count: 4096, attributes: { wind: new Float32Array(8192).fill(1) } });
    expect(() => instancer.add({ attributes: { wind: 1 } })).toThrow(fault('invalid-value', '2 finite numbers'));
    instancer.remove(9);
    expect(instancer.get(instancer.add()).attributes).toEqual({ wind: [0, 0] });
    frame(scene, camera);
    instancer.set(2000, { attributes: { wind: [2, 3] } });
    frame(scene, camera);
    expect(gpu.uploaded('wind')).toBe(128 * 3 * 4);
  });

  test('a texture must be of the kind that is declared', () => {
    const Look = defineMaterial({ ...SURFACE, textures: ['volume'], textureKinds: { volume: '3d' } });
    const volume = new DataTexture({ format: 'r8unorm', width: 1, layers: 2 });
    expect(() => new Look({ textures: { volume } })).toThrow(fault('invalid-value', 'a DataTexture with depth'));
  });

  test('32-bit floats are refused by code that hands their sampler on, and the old texture stays', () => {
    const wgsl = `${SURFACE.wgsl}\nfn height() -> f32 { return look(heights, heightsSampler); }`;
    const look = new (defineMaterial({ wgsl, textures: ['heights'] }))();
    const heights = new DataTexture({ format: 'r32float', width: 1 });
    expect(() => (look.textures.heights = heights)).toThrow(fault('shader-error', 'line 2', '16-bit'));
    expect(look.textures.heights).toBeUndefined();
  });
});
