import { zlibSync } from 'fflate';
import { AmbientLight, DirectionalLight, type Scene } from 'diptych';
import { loadGltf, type GltfModel, type ModelNode } from 'diptych/gltf';
import { BLACK, BLUE, GREEN, RED, WHITE, YELLOW } from '../expected';
import { checkHalvesMatch, cornerProbes, light, probe, reflected } from '../expected';
import { GltfFile, join, png, SQUARE, words, type Item } from '../gltf-file';
import { at, cornerImage, still } from '../props';
import type { ConformanceScene } from '../scene';

/** A scene's `build`, for a file that `write` fills. */
function fromFile(write: (file: GltfFile, scene: Scene) => unknown): ConformanceScene['build'] {
  return still(async (scene) => {
    const file = new GltfFile();
    await write(file, scene);
    scene.add((await loadGltf(file.glb())).root);
  });
}

/** A copy of a model, moved by whole pixels to the right and down. */
function addCopy(scene: Scene, model: GltfModel, x: number, y: number): ModelNode {
  const copy = scene.add(model.instantiate());
  copy.transform.setPosition(x, -y, 0);
  return copy;
}

const place = (x: number, y: number, size = 12): Item => ({ translation: at(x, y), scale: [size, size, size] });
const corners = (): Promise<Uint8Array> => png(2, cornerImage().data);

/** An ICC profile whose red and green primaries are swapped, and whose curves are straight. */
function swappingProfile(): Uint8Array<ArrayBuffer> {
  const ascii = (text: string): Uint8Array => new TextEncoder().encode(text);
  const fixed = (...values: number[]): Uint8Array => words(false, ...values.map((value) => Math.round(65536 * value)));
  const xyz = (...values: number[]): Uint8Array => join([ascii('XYZ \0\0\0\0'), fixed(...values)]);
  const straight = join([ascii('curv'), new Uint8Array(16)]);
  const tags = Object.entries({
    rXYZ: xyz(0.3851, 0.7169, 0.0971),
    gXYZ: xyz(0.4361, 0.2225, 0.0139),
    bXYZ: xyz(0.1431, 0.0606, 0.7141),
    rTRC: straight,
    gTRC: straight,
    bTRC: straight,
  });
  const start = 132 + 12 * tags.length;
  const header = new Uint8Array(128);
  header.set(words(false, start + 20 * tags.length, 0, 0x02100000));
  header.set(ascii('mntrRGB XYZ '), 12);
  header.set(ascii('acsp'), 36);
  header.set(fixed(0.9642, 1, 0.8249), 68);
  const table = tags.flatMap(([name], i) => [ascii(name), words(false, start + 20 * i, 20)]);
  return join([header, words(false, tags.length), ...table, ...tags.map(([, body]) => body)]);
}

export const scenes: ConformanceScene[] = [
  {
    name: 'gltf/accessor-layouts-match-plain-floats',
    build: fromFile(async (file) => {
      const material = file.unlit([1, 1, 1, 1], { index: file.texture(await corners()) });
      const vertices = [0, 1, 2, 3];
      const position = (vertex: number): number[] => SQUARE.positions.slice(3 * vertex, 3 * vertex + 3);
      const uv = (vertex: number): number[] => SQUARE.uvs.slice(2 * vertex, 2 * vertex + 2);
      const strided = (bufferView: number, componentType: number, type: string, more: Item): number =>
        file.add('accessors', { bufferView, componentType, type, count: 4, ...more });

      file.extension('KHR_mesh_quantization');
      const shorts = new Int16Array(vertices.flatMap((vertex) => [...position(vertex), 0]).map((x) => 65534 * x));
      const quantized = {
        POSITION: strided(file.view(shorts, { byteStride: 8 }), 5122, 'VEC3', { normalized: true }),
        TEXCOORD_0: file.accessor(new Uint16Array(SQUARE.uvs.map((x) => 65535 * x)), 2, { normalized: true }),
      };
      const both = new Float32Array(vertices.flatMap((vertex) => [...uv(vertex), ...position(vertex)]));
      const view = file.view(both, { byteStride: 20 });
      const interleaved = {
        POSITION: strided(view, 5126, 'VEC3', { byteOffset: 8 }),
        TEXCOORD_0: strided(view, 5126, 'VEC2', {}),
      };
      const sparse = {
        count: 2,
        indices: { bufferView: file.view(new Uint8Array([1, 3])), componentType: 5121 },
        values: { bufferView: file.view(new Float32Array([...position(1), ...position(3)])) },
      };
      const holed = [9, 9, 9, ...position(0), 0, 0, 0, ...position(2), 0, 0, 0];
      const patched = { POSITION: file.accessor(holed, 3, { count: 4, byteOffset: 12, sparse }) };

      for (const x of [8, 24, 40, 56]) file.node(file.square({ material }), place(x, 16));
      file.node(file.square({ material, attributes: quantized }), place(8, 48, 6));
      file.node(file.square({ material, attributes: interleaved }), place(24, 48));
      file.node(file.square({ material, attributes: patched }), place(40, 48));
      file.node(file.square({ material, indices: file.accessor(new Uint8Array(SQUARE.indices), 1) }), place(56, 48));
    }),
    probes: ['quantized', 'interleaved', 'sparse', '8-bit indices'].flatMap((what, i) =>
      cornerProbes(8 + 16 * i, 48, 12, what),
    ),
    check: (picture) => checkHalvesMatch(picture, 0),
  },
  {
    name: 'gltf/seven-primitive-modes',
    build: fromFile((file) => {
      // Corners are at pixel centres, so a line one pixel wide covers whole pixels.
      const orders = [
        [0, 1, 2, 3],
        [0, 1, 2, 3],
        [0, 1, 2, 3],
        [0, 1, 2, 3],
        SQUARE.indices,
        [0, 1, 3, 2],
        [0, 1, 2, 3],
      ];
      const material = file.unlit([1, 1, 1, 1]);
      orders.forEach((order, mode) => {
        const indices = file.accessor(new Uint16Array(order), 1);
        file.node(file.square({ mode, indices, material }), place(8.5 + 16 * (mode % 4), mode < 4 ? 16.5 : 48.5, 10));
      });
    }),
    probes: [
      probe(3, 11, WHITE, 'a point'),
      probe(3, 16, BLACK, 'between points'),
      probe(19, 16, WHITE, 'the first line'),
      probe(24, 21, BLACK, 'between lines'),
      probe(40, 11, WHITE, "the loop's closing side"),
      probe(40, 16, BLACK, 'inside the loop'),
      probe(56, 21, WHITE, "the strip's middle side"),
      probe(56, 11, BLACK, "the strip's open side"),
      ...['list', 'strip', 'fan'].flatMap((what, i) =>
        [
          [-3, 0],
          [3, 0],
          [0, -3],
          [0, 3],
        ].map(([x, y]) => probe(8 + 16 * i + x, 48 + y, WHITE, `a triangle ${what}`)),
      ),
    ],
  },
  {
    name: 'gltf/no-normals-and-no-material',
    build: fromFile((file, scene) => {
      scene.add(new DirectionalLight({ direction: [-2, 0, -1], intensity: 3 }));
      // A roof whose two faces share the ridge's vertices. One faces the eye, and the other slopes at 45°.
      const POSITION = file.accessor([-1, 1, 0, -1, -1, 0, 0, -1, 0, 0, 1, 0, 1, -1, -1, 1, 1, -1], 3);
      const indices = file.accessor(new Uint16Array([0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5]), 1);
      file.node({ attributes: { POSITION }, indices }, place(32, 32, 24));
    }),
    probes: [
      ...[12, 29].map((x) =>
        probe(x, 32, light(3 * reflected({ base: 1, metallic: 1, toLight: [2, 0, 1] })), 'a flat, rough, white metal'),
      ),
      ...[35, 52].map((x) =>
        probe(
          x,
          32,
          light(3 * reflected({ base: 1, metallic: 1, toLight: [2, 0, 1], normal: [1, 0, 1] })),
          'its slope',
        ),
      ),
    ],
  },
  {
    name: 'gltf/images-ignore-profiles-and-obey-samplers',
    build: fromFile(async (file) => {
      const iCCP = join([new TextEncoder().encode('swap\0\0'), zlibSync(swappingProfile())]);
      const profiles: Record<string, Uint8Array>[] = [{}, { gAMA: words(false, 100000) }, { iCCP }];
      for (const [i, chunks] of profiles.entries()) {
        const index = file.texture(await png(1, [200, 100, 50, 255], chunks));
        file.node(file.square({ material: file.unlit([1, 1, 1, 1], { index }) }), place(12 + 20 * i, 16, 16));
      }
      const TEXCOORD_0 = file.accessor([0, 0, 0, 0, 2, 0, 2, 0], 2);
      for (const [i, wrapS] of [undefined, 33071, 33648].entries()) {
        const material = file.unlit([1, 1, 1, 1], { index: file.texture(await corners(), { wrapS }) });
        file.node(file.square({ material, attributes: { TEXCOORD_0 } }), place(12 + 20 * i, 48, 16));
      }
    }),
    probes: [
      ...['no profile', 'a gamma chunk', 'an ICC profile'].map((what, i) =>
        probe(12 + 20 * i, 16, [200, 100, 50], what),
      ),
      ...Object.entries({ repeat: [RED, GREEN], clamp: [GREEN, GREEN], mirror: [GREEN, RED] }).flatMap(
        ([wrap, is], i) => [
          probe(14 + 20 * i, 48, is[0], `${wrap}, at u = 1.25`),
          probe(18 + 20 * i, 48, is[1], `${wrap}, at u = 1.75`),
        ],
      ),
    ],
  },
  {
    name: 'gltf/each-map-has-its-own-transform-and-uv-set',
    build: fromFile(async (file, scene) => {
      scene.add(new AmbientLight());
      const index = file.texture(await corners());
      const mapped = (settings: Item): Item => ({ index, ...file.extension('KHR_texture_transform', settings) });
      const pinned = (offset: number[]): Item => mapped({ offset, scale: [0, 0] });
      const NORMAL = file.accessor([0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1], 3);
      const twoMaps = file.add('materials', {
        pbrMetallicRoughness: { baseColorTexture: pinned([0.25, 0.25]), metallicFactor: 0 },
        emissiveTexture: pinned([0.25, 0.75]),
        emissiveFactor: [0.125, 0.125, 0.125],
        ...file.extension('KHR_materials_emissive_strength', { emissiveStrength: 4 }),
      });
      file.node(file.square({ material: twoMaps, attributes: { NORMAL } }), place(16, 16, 24));

      const turned = file.unlit([1, 1, 1, 1], mapped({ rotation: Math.PI / 2, offset: [0, 1] }));
      file.node(file.square({ material: turned }), place(48, 16, 24));
      const flipped = file.accessor(
        SQUARE.uvs.map((value) => 1 - value),
        2,
      );
      for (const set of [1, 3]) {
        const material = file.unlit([1, 1, 1, 1], mapped({ texCoord: set }));
        file.node(file.square({ material, attributes: { [`TEXCOORD_${set}`]: flipped } }), place(16 * set, 48, 24));
      }
    }),
    probes: [
      probe(16, 16, light(1, 0, 0.5), "the base map's red texel, and the emissive map's blue one at 0.125 × 4"),
      probe(42, 10, BLUE, 'turned: (0.25, 0.25) reads (0.25, 0.75)'),
      probe(54, 10, RED, 'turned: (0.75, 0.25) reads (0.25, 0.25)'),
      probe(10, 42, YELLOW, 'the second UV set'),
      probe(42, 42, YELLOW, 'the fourth UV set'),
    ],
  },
  {
    name: 'gltf/every-alpha-mode-fades',
    build: still(async (scene) => {
      const file = new GltfFile();
      const index = file.texture(await png(2, [255, 255, 255, 0, 255, 255, 255, 204]), { magFilter: 9728 });
      ['OPAQUE', 'MASK', 'BLEND'].forEach((alphaMode, i) => {
        const pbrMetallicRoughness = { baseColorFactor: [1, 1, 1, 0.75], baseColorTexture: { index } };
        const unlit = file.extension('KHR_materials_unlit');
        const material = file.add('materials', { pbrMetallicRoughness, alphaMode, ...unlit });
        file.node(file.square({ material }), place(32, 12 + 20 * i, 16));
      });
      const model = await loadGltf(file.glb());
      for (const material of model.materials) material.opacity = 0.25;
      scene.add(model.root);
    }),
    probes: [
      probe(28, 12, light(0.25), "opaque, which still ignores its texture's alpha of 0"),
      probe(36, 12, light(0.25), 'and that of 0.8'),
      probe(28, 32, BLACK, 'masked, which still cuts out'),
      probe(36, 32, light(0.25), 'and fades what is left'),
      probe(36, 52, light(0.25 * 0.75 * 0.8), 'blended'),
    ],
  },
  {
    name: 'gltf/hierarchy-alpha-modes-and-instances',
    build: fromFile((file) => {
      const modes = [['OPAQUE'], ['BLEND'], ['MASK', 0.4], ['MASK', 0.6]];
      const children = modes.map(([alphaMode, alphaCutoff], i) => {
        const common = { pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 0.5] }, alphaMode, alphaCutoff };
        const material = file.add('materials', { ...common, ...file.extension('KHR_materials_unlit') });
        return file.node(file.square({ material }), { translation: [2 * i, 0, 0] });
      });
      file.add('nodes', { children, matrix: [8, 0, 0, 0, 0, 8, 0, 0, 0, 0, 8, 0, ...at(8, 16), 1] });

      const attributes = {
        TRANSLATION: file.accessor([0, 0, 0, 20, 0, 0, 40, 0, 0], 3),
        ROTATION: file.accessor(new Int16Array([0, 0, 0, 32767, 0, 0, 23170, 23170, 0, 0, 0, 32767]), 4, {
          normalized: true,
        }),
        SCALE: file.accessor([16, 4, 1, 16, 4, 1, 4, 4, 1], 3),
      };
      const instancing = file.extension('EXT_mesh_gpu_instancing', { attributes });
      file.node(file.square({ material: file.unlit([0, 1, 0, 1]) }), { translation: at(12, 48), ...instancing });
    }),
    probes: [
      probe(8, 16, WHITE, 'opaque ignores alpha'),
      probe(24, 16, light(0.5), 'blended'),
      probe(40, 16, WHITE, 'above its cutoff'),
      probe(56, 16, BLACK, 'below its cutoff'),
      probe(18, 48, GREEN, 'a wide instance'),
      probe(12, 54, BLACK, 'below it'),
      probe(32, 54, GREEN, 'a turned instance'),
      probe(38, 48, BLACK, 'beside it'),
      probe(52, 48, GREEN, 'a small instance'),
    ],
  },
  {
    name: 'gltf/each-copy-shows-its-own-variant',
    build: still(async (scene) => {
      const file = new GltfFile();
      const [painted, printed] = file.variants('painted', 'printed');
      const print = file.unlit([1, 1, 1, 1], { index: file.texture(await corners()), texCoord: 2 });
      const mappings = file.mapped([file.unlit([0, 0, 1, 1]), painted], [print, printed]);
      const attributes = { TEXCOORD_2: file.accessor(Array(8).fill(0.75), 2) };
      const square = file.square({ material: file.unlit([1, 0, 0, 1]), attributes, ...mappings });
      const instances = { attributes: { TRANSLATION: file.accessor([0, 0, 0], 3) } };
      const targets = [{ POSITION: file.accessor([0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1, 0], 3) }];
      file.node(square, place(8, 8));
      file.node(square, { ...place(8, 28), ...file.extension('EXT_mesh_gpu_instancing', instances) });
      file.node({ ...square, targets }, { ...place(8, 40), weights: [1] });

      const model = await loadGltf(file.glb());
      [[], ['painted'], ['printed'], ['printed', undefined]].forEach((choices, column) => {
        const copy = addCopy(scene, model, 16 * column, 0);
        for (const choice of choices) copy.selectVariant(choice);
      });
    }),
    probes: Object.entries({ plain: 8, instanced: 28, morphed: 52 }).flatMap(([what, y]) => [
      probe(8, y, RED, `${what}, by default`),
      probe(24, y, BLUE, `${what}, in a variant`),
      probe(36, y - 4, YELLOW, `${what}, with a texture on a UV set that the default lacks`),
      probe(56, y, RED, `${what}, back to the default`),
    ]),
  },
  {
    name: 'gltf/each-copy-follows-its-own-pointers',
    build: still(async (scene) => {
      const file = new GltfFile();
      const index = file.texture(await corners());
      const pinned = { index, ...file.extension('KHR_texture_transform', { scale: [0, 0] }) };
      const black = { pbrMetallicRoughness: { baseColorFactor: [0, 0, 0, 1] } };
      const materials = [
        file.unlit([1, 1, 1, 1]),
        file.unlit([1, 1, 1, 1], pinned),
        file.add('materials', { ...black, emissiveFactor: [1, 1, 1] }),
        file.add('materials', { pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0 } }),
        file.unlit([1, 1, 1, 1]),
      ];
      materials.forEach((material, row) => file.node(file.square({ material }), place(16, 6 + 13 * row, 10)));
      const behind = { ...place(16, 45, 10), translation: at(16, 45, -1) };
      file.node(file.square({ material: file.unlit([0, 1, 0, 1]) }), behind);

      const base = 'pbrMetallicRoughness/baseColor';
      file.pointerClip(`/materials/0/${base}Factor`, [1, 0, 0, 1], [0, 0, 1, 0]);
      file.pointerClip(`/materials/1/${base}Texture/extensions/KHR_texture_transform/offset`, [0, 0.25], [1, 0.25]);
      file.pointerClip('/materials/2/extensions/KHR_materials_emissive_strength/emissiveStrength', [0], [1]);
      file.pointerClip('/materials/3/extensions/KHR_materials_transmission/transmissionFactor', [0], [1]);
      const blinks = { input: file.accessor([0, 0.5], 1), output: file.accessor(new Uint8Array([1, 0]), 1) };
      file.pointerClip('/nodes/4/extensions/KHR_node_visibility/visible', [], [], { ...blinks, interpolation: 'STEP' });

      const model = await loadGltf(file.glb());
      [0.25, 0.75].forEach((time, column) => {
        const { player } = addCopy(scene, model, 32 * column, 0);
        for (const clip of model.animations) player.add(clip, { time, loop: false });
      });
    }),
    probes: [0.25, 0.75].flatMap((time, column) => [
      probe(16 + 32 * column, 6, light(1 - time, 0, time), 'a colour, whose alpha an opaque material ignores'),
      probe(16 + 32 * column, 19, column ? GREEN : RED, "a texture's offset"),
      probe(16 + 32 * column, 32, light(time), 'emissive strength, which the material lacks at rest'),
      probe(16 + 32 * column, 45, light(0, 0.96 * time, 0), 'transmission from 0, less the 4% that glass reflects'),
      probe(16 + 32 * column, 58, column ? BLACK : WHITE, 'visibility'),
    ]),
  },
];
