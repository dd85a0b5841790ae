import {
  DirectionalLight, Environment, OrthographicCamera, PerspectiveCamera, PhysicalMaterial, PointLight, Primitive, Scene,
  Shadow, Texture, UnlitMaterial, cube, quad,
} from 'diptych';
import { TEXTURES } from '../../src/physical/options.ts';
import { sceneDraws, useRecorder } from '../support/core.js';
import { record } from '../support/shaders/variants.js';

const start = useRecorder();
const camera = new OrthographicCamera({ height: 10, position: [0, 0, 20] });
const image = () => new Texture({ width: 1, height: 1, data: [1, 2, 3, 4] });
const environment = new Environment({ width: 1, height: 1, data: [1, 1, 1] });

/** What turns each layer on, and a function that only its code has. */
const LAYERS = [
  [{ clearcoat: 1 }, 'lightClearcoat'],
  [{ iridescence: 1 }, 'filmReflectance'],
  [{ anisotropy: 1 }, 'lightAnisotropy'],
  [{ sheenColor: [0, 0, 1] }, 'lightSheen'],
  [{ diffuseTransmission: 1 }, 'lightDiffuseTransmission'],
  [{ transmission: 1 }, 'sampleBackdrop'],
];
const ALL_LAYERS = Object.assign({ thickness: 1 }, ...LAYERS.map(([options]) => options));
const STANDARD_MAPS = ['texture', 'metallicRoughnessTexture', 'normalTexture', 'occlusionTexture', 'emissiveTexture'];
const MAPS = [...STANDARD_MAPS, ...TEXTURES];

function sceneOf(...nodes) {
  const scene = new Scene();
  for (const node of nodes) scene.add(node);
  return scene;
}

/** A scene that takes four slots of its own, for two kinds of shadow and an environment. */
function fullyLit(material) {
  const shadow = new Shadow({ size: 64, cascades: 1 });
  const lights = [new DirectionalLight({ shadow }), new PointLight({ shadow, position: [0, 0, 2] })];
  return Object.assign(sceneOf(new Primitive(quad(), { material }), ...lights), { environment });
}

/** The fragment shader that shades the scene's `PhysicalMaterial`, the names of its textures, and any warnings. */
async function draw(scene, language = 'wgsl', limits = {}) {
  const warnings = [];
  const { pipelines } = await record(language, async (renderer) => {
    renderer.on('warning', (warning) => warnings.push(warning));
    for (let i = 0; i < 2; i++) renderer.render(scene, camera);
    await renderer.readPixels();
  }, { limits });
  const shades = (code) => code.includes('applyDirectLight') && code.includes('lightBase');
  const shader = pipelines.map((each) => each.fragmentShader).find(shades);
  const declaration = language === 'wgsl' ? /\bvar (\w+) ?: ?texture_/g : /\buniform (?:highp )?\w*sampler\w+ (\w+)/g;
  return { shader, textures: [...shader.matchAll(declaration)].map(([, name]) => name), warnings };
}

describe('a physical material', () => {
  const alone = (options) => draw(sceneOf(new Primitive(quad(), { material: new PhysicalMaterial(options) })));

  test.each([[{}, undefined], ...LAYERS])('with %j compiles no other layer', async (options, own) => {
    const { shader } = await alone(options);
    expect(LAYERS.map(([, name]) => name).filter((name) => shader.includes(name))).toEqual(own ? [own] : []);
  });

  test('binds no map of a layer that it lacks', async () => {
    const { textures } = await alone({ clearcoat: 1, clearcoatTexture: image(), iridescenceTexture: image() });
    expect(textures).toEqual(['clearcoatMap']);
  });

  test('binds one image once as data and once as colour, however many maps read it', async () => {
    const shared = image();
    const maps = Object.fromEntries(MAPS.map((name) => [name, shared]));
    const { shader, textures, warnings } = await draw(fullyLit(new PhysicalMaterial({ ...ALL_LAYERS, ...maps })));
    expect(textures).toHaveLength(4 + 2 + 2);
    expect(new Set(shader.match(/\bsample_\w+/g)).size).toBe(MAPS.length);
    expect(warnings).toEqual([]);
  });

  test('that has one image too many loses its least visible map, with one warning, alike on every device', async () => {
    const names = [...STANDARD_MAPS, ...MAPS.filter((name) => /^(clearcoat|sheen|transmission)/.test(name))];
    const maps = Object.fromEntries(names.map((name) => [name, image()]));
    const material = new PhysicalMaterial({ ...ALL_LAYERS, ...maps, name: 'Lacquer' });
    const scene = fullyLit(material);
    const results = [await draw(scene), await draw(scene, 'glsl', { floatSamples: 0, maxTextureSize: 2048 })];
    for (const { textures, warnings } of results) {
      expect(textures).toEqual(results[0].textures);
      expect(textures).toHaveLength(16);
      expect(textures).not.toContain('sheenRoughnessMap');
      const message = expect.stringMatching(/Lacquer.* without its sheenRoughnessTexture,/);
      expect(warnings).toEqual([{ code: 'too-many-maps', message, subject: material }]);
    }
    scene.environment = undefined;
    expect((await draw(scene)).warnings).toEqual([]);
  });

  test('with a different image for every map keeps those that show most', async () => {
    const maps = Object.fromEntries(MAPS.map((name) => [name, image()]));
    const { textures } = await draw(fullyLit(new PhysicalMaterial({ ...ALL_LAYERS, ...maps })));
    expect(textures).toHaveLength(16);
    for (const map of ['color', 'normal', 'metal', 'emissive', 'transmission']) expect(textures).toContain(`${map}Map`);
  });

  test('has a clone that shares its textures and nothing else', () => {
    const texture = image();
    const uvTransforms = { clearcoatTexture: { offset: [0.5, 0] } };
    const options = { clearcoat: 0.5, clearcoatTexture: texture, attenuationColor: [1, 0, 0], doubleSided: true };
    const original = new PhysicalMaterial({ ...options, uvTransforms, userData: { sku: 1 } });
    const clone = original.clone();
    const read = (from) => [...Object.keys(options), 'attenuationDistance', 'userData'].map((name) => from[name]);
    const values = [...Object.values(options), Infinity, { sku: 1 }];
    expect(clone).toBeInstanceOf(PhysicalMaterial);
    expect(clone.clearcoatTexture).toBe(texture);
    expect(clone.uvTransforms).toEqual(original.uvTransforms);
    expect(read(clone)).toEqual(values);

    Object.assign(clone, { clearcoat: 0, clearcoatTexture: undefined, attenuationColor: '#fff', doubleSided: false });
    clone.userData.sku = 2;
    clone.dispose();
    expect(read(original)).toEqual(values);
  });
});

describe('glass', () => {
  const glass = (options) => new PhysicalMaterial({ transmission: 1, ...options });
  const panes = (...all) => all.map(([x, z]) => new Primitive(quad(), { material: glass(), position: [x, 0, z] }));
  const box = (options) => [new Primitive(cube(), { material: glass({ doubleSided: true, ...options }) })];

  test.each([
    ['no copy where it is out of view', panes([100, 0]), 0],
    ['one copy for panes side by side', panes([-3, 0], [0, 1], [3, 2]), 1],
    ['one copy for a solid', box({ thickness: 1 }), 1],
    ['two for a thin box', box(), 2],
    ['two for two pairs of panes', panes([-3, 0], [-3, 1], [3, 2], [3, 3]), 2],
    ['three for any pile of panes', panes(...Array.from({ length: 9 }, (_, z) => [0, z])), 3],
  ])('costs %s', async (_, nodes, copies) => {
    const { gpu, frame } = await start();
    frame(sceneOf(...nodes), camera);
    expect(gpu.passes.filter(({ label }) => label === 'Backdrop')).toHaveLength(copies);
  });

  test.each([
    ['behind', -0.25, ['UnlitMaterial', 'PhysicalMaterial']],
    ['through', 0, ['UnlitMaterial', 'PhysicalMaterial']],
    ['just before', 0.25, ['PhysicalMaterial', 'UnlitMaterial']],
  ])('and a blended card %s it are drawn from back to front at any angle', async (_, z, order) => {
    const { gpu, frame } = await start();
    const gem = new Primitive(cube(), { material: glass({ thickness: 1 }), scale: [1, 0.7, 0.4] });
    const card = new Primitive(quad(), { material: new UnlitMaterial({ opacity: 0.5 }), position: [0, 0, z] });
    const scene = sceneOf(gem, card);
    for (const position of [[0, 0, 5], [3, 0, 3], [-2, 4, 2], [4, -1, 1]]) {
      const eye = new PerspectiveCamera({ position });
      eye.transform.lookAt([0, 0, 0]);
      frame(scene, eye);
      expect(sceneDraws(gpu).map(({ pipeline }) => pipeline.label)).toEqual(order);
    }
  });

  test('uploads nothing in a steady frame, and draws each side once', async () => {
    const { gpu, frame } = await start();
    const scene = sceneOf(...box(), ...panes([0, 2]));
    frame(scene, camera);
    expect(frame(scene, camera).uploadedBytes).toBe(0);
    expect(sceneDraws(gpu).map((each) => each.instanceCount)).toEqual([1, 1, 1]);
  });
});
