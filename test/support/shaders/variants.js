/** Collects the renderer's shaders, by drawing every feature with the real core on a recording backend. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  AmbientLight, Bloom, Dashes, DirectionalLight, Environment, Fog, Gizmos, Group, Mesh, MeshInstancer, MeshPose,
  PerspectiveCamera, PhysicalMaterial, PointLight, PointStyle, Primitive, RenderTarget, Scene, Shadow, Skybox, Sprites,
  StandardMaterial, Texture, Triangles, Ui, UnlitMaterial, createRenderer, defineEffect, defineMaterial,
  defineRectShader,
} from 'diptych';
import { diptych } from 'diptych/rollup';
import { ROOT } from '../../../scripts/build/entry-points.js';
import { SOLID_MODE } from '../../../src/materials/material.ts';
import { TEXTURES } from '../../../src/physical/options.ts';
import { RecordingBackend, fakeCanvas } from '../recording-backend';
import { allPairs } from './all-pairs.js';
import { drawBlocks } from './blocks.js';
import { drawExtended, meshFor } from './extended.js';

const camera = new PerspectiveCamera({ position: [0, 0, 5] });
const texture = new Texture({ width: 2, height: 2, data: new Uint8Array(16) });
const unfiltered = new Texture({ width: 2, height: 2, data: new Uint8Array(16), filter: 'nearest' });
const environment = new Environment({ width: 4, height: 2, data: new Float32Array(24).fill(1) });
const SQUARE = { min: [0, 0], max: [10, 10] };

const STANDARD_MAPS = ['texture', 'metallicRoughnessTexture', 'normalTexture', 'occlusionTexture', 'emissiveTexture'];
const MAPS = [...STANDARD_MAPS, ...TEXTURES];

/** What turns on each of `PhysicalMaterial`'s layers. */
const LAYERS = [
  { transmission: 1 },
  { transmission: 1, thickness: 1, dispersion: 1 },
  { diffuseTransmission: 1 },
  { anisotropy: 1 },
  { iridescence: 1 },
  { sheenColor: [1, 1, 1] },
  { clearcoat: 1 },
];
const ALL_LAYERS = Object.assign({}, ...LAYERS);

const STYLES = { dashes: new Dashes({ length: 1 }), pointStyle: new PointStyle({ shape: 'round', units: 'world' }) };

const forVertices = (...values) => Array.from({ length: 6 }, () => values).flat();
const POSITIONS = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
const ATTRIBUTES = {
  normals: forVertices(0, 0, 1),
  tangents: forVertices(1, 0, 0, 1),
  uvs: forVertices(0, 0),
  uvs1: forVertices(0, 0),
  colors: Uint8Array.from(forVertices(255, 255, 255, 255)),
};

/** All that changes the text of a mesh's shaders. Their full product has over a million members. */
const FACTORS = {
  maps: [[], MAPS, ...STANDARD_MAPS.map((name) => [name])],
  placement: ['primitive', 'morph', 'skin', 'morph and skin', 'instancer', 'tinted instancer', 'far instancer'],
  material: ['unlit', 'standard', 'physical', 'custom', 'unlit custom'],
  alphaMode: ['opaque', 'mask', 'blend', 'add', 'fading opaque', 'fading mask'],
  topology: ['triangles', 'lines', 'line-strip', 'points'],
  isStyled: [true, false],
  filter: ['linear', 'nearest'],
  doubleSided: [false, true],
  toneMapping: ['none', 'neutral'],
  ...Object.fromEntries(Object.keys(ATTRIBUTES).map((name) => [name, [true, false]])),
  mirrored: [false, true],
  depthBias: [0, 1],
  // Something far away makes a device without clip control write depth from the fragment shader.
  isDeep: [true, false],
  shadows: [true, false],
  hasEnvironment: [true, false],
  fog: [true, false],
};

/** A source as `diptych/rollup` makes it from WGSL. */
export async function translate(wgsl) {
  const { code } = await diptych({ types: false }).transform(wgsl, '/app/look.wgsl');
  return JSON.parse(code.slice('export default '.length, -1));
}

export function translateFile(path) {
  return translate(readFileSync(join(ROOT, path), 'utf8'));
}

/**
 * Runs `draw` with a renderer on a recording backend. Returns the backend and the pipelines that it was asked for,
 * each once.
 */
export async function record(shaderLanguage, draw, { limits, ...options } = {}) {
  const pipelines = new Map();
  const compile = (pipeline) => void pipelines.set(pipeline.vertexShader + pipeline.fragmentShader, pipeline);
  const gpu = new RecordingBackend({ shaderLanguage, limits, compile });
  const renderer = await createRenderer({ target: fakeCanvas(), backends: [gpu], ...options });
  await draw(renderer);
  await renderer.readPixels();
  renderer.dispose();
  return { gpu, pipelines: [...pipelines.values()] };
}

/** The pipelines of the renderer's own shaders, and of the steps around a user's. */
export async function builtInVariants(language) {
  const [slide, mirror, stripes] = await Promise.all(
    ['slide', 'mirror', 'stripes'].map((name) => translateFile(`test/conformance/scenes/shaders/${name}.wgsl`)),
  );
  const materials = {
    unlit: UnlitMaterial,
    standard: StandardMaterial,
    physical: PhysicalMaterial,
    custom: defineMaterial(slide),
    'unlit custom': defineMaterial({ ...slide, lit: false }),
  };
  const everything = Object.fromEntries(Object.entries(FACTORS).map(([factor, [first]]) => [factor, first]));
  const leanest = Object.fromEntries(Object.entries(FACTORS).map(([factor, [, second]]) => [factor, second]));
  const largest = { ...everything, maps: MAPS, material: 'physical', placement: 'morph and skin', filter: 'nearest' };
  const layered = LAYERS.flatMap((layers) => [
    { ...everything, material: 'physical', layers, maps: MAPS },
    { ...leanest, material: 'physical', layers, maps: [] },
  ]);
  const joined = { ...everything, topology: 'line-strip', placement: 'tinted instancer' };

  const meshes = await record(language, (renderer) => {
    for (const choice of [largest, joined, ...layered, ...allPairs(FACTORS)]) {
      renderer.toneMapping = choice.toneMapping;
      renderer.render(meshScene(choice, materials), camera);
    }
  });
  const others = [];
  for (const [toneMapping, floatSamples] of [['none', 4], ['neutral', 4], ['aces', 0]]) {
    const draw = (renderer) => drawAllButMeshes(renderer, defineEffect(mirror), defineRectShader(stripes));
    others.push(await record(language, draw, { toneMapping, limits: { floatSamples } }));
  }
  others.push(await record(language, (renderer) => drawExtended(renderer, translateFile)));
  others.push(await record(language, (renderer) => drawBlocks(renderer, translate)));
  const all = [meshes, ...others].flatMap(({ pipelines }) => pipelines);
  return [...new Map(all.map((pipeline) => [pipeline.vertexShader + pipeline.fragmentShader, pipeline])).values()];
}

/** The pipelines that draw with a user's source, of whichever kind it is. */
export async function customVariants(language, source) {
  const { pipelines } = await record(language, (renderer) => {
    const scene = new Scene();
    if (/\bfn effect\(/.test(source.wgsl)) {
      renderer.effects = [new (defineEffect(source))()];
    } else if (/\bfn fill\(/.test(source.wgsl)) {
      new Ui(renderer).rect({ ...SQUARE, shader: new (defineRectShader(source))() });
    } else {
      scene.add(new DirectionalLight({ shadow: new Shadow() }));
      scene.add(new Primitive(meshFor(source), { material: new (defineMaterial(source))() }));
    }
    renderer.render(scene, camera);
  });
  return pipelines.filter(({ vertexShader, fragmentShader }) => /\bmy_/.test(vertexShader + fragmentShader));
}

function meshScene(choice, materials) {
  const scene = new Scene();
  const shadow = choice.shadows ? new Shadow({ size: 64, cascades: 1 }) : undefined;
  scene.add(new AmbientLight());
  scene.add(new DirectionalLight({ shadow }));
  scene.add(new PointLight({ position: [0, 0, 2] }));
  if (choice.hasEnvironment) scene.environment = environment;
  if (choice.fog) scene.fog = new Fog({ near: 1, far: 10 });

  const { depthBias, doubleSided } = choice;
  const [, fades] = choice.alphaMode.split(' ');
  const material = new materials[choice.material]({ depthBias, doubleSided });
  Object.assign(material, fades ? { [SOLID_MODE]: fades, opacity: 0.5 } : { alphaMode: choice.alphaMode });
  if (material instanceof PhysicalMaterial) Object.assign(material, choice.layers ?? ALL_LAYERS);
  if (choice.isStyled) Object.assign(material, STYLES);
  const map = choice.filter === 'linear' ? texture : unfiltered;
  for (const name of choice.maps) if (name in material) material[name] = map;
  addMesh(scene, choice, material);
  if (choice.isDeep) scene.add(new Primitive(new Mesh({ positions: POSITIONS }), { material, position: [0, 0, -500] }));
  return scene;
}

function addMesh(scene, choice, material) {
  const { placement, topology, mirrored } = choice;
  const morphs = placement.includes('morph');
  const skins = placement.includes('skin');
  const mesh = new Mesh({
    positions: POSITIONS,
    topology,
    ...Object.fromEntries(Object.entries(ATTRIBUTES).filter(([name]) => choice[name])),
    ...(morphs && { morphTargets: [{ positions: POSITIONS }] }),
    ...(skins && { joints: new Uint8Array(24), weights: forVertices(1, 0, 0, 0) }),
  });
  const scale = [mirrored ? -1 : 1, 1, 1];
  if (placement.includes('instancer')) {
    const tint = placement.includes('tinted') && { color: [1, 0, 0], uvRect: [0, 0, 0.5, 0.5] };
    const far = placement.includes('far') ? 1e6 + 0.01 : 0;
    const instancer = scene.add(new MeshInstancer(mesh, { material, position: [-far, 0, 0] }));
    instancer.add({ position: [far, 0, 0], scale, ...tint });
    return;
  }
  const primitive = scene.add(new Primitive(mesh, { material, scale }));
  if (!morphs && !skins) return;
  const skin = skins ? { joints: [scene.add(new Group())] } : undefined;
  primitive.pose = new MeshPose(primitive, { skin, weights: morphs ? [1] : undefined });
}

function drawAllButMeshes(renderer, Effect, RectShader) {
  const scene = new Scene();
  const ui = new Ui(renderer);
  scene.environment = environment;
  scene.add(new Skybox());
  ui.rect({ ...SQUARE, texture });
  renderer.render(scene, camera);

  renderer.effects = [new Bloom(), new Effect()];
  ui.rect({ ...SQUARE, radius: 2 });
  ui.rect({ ...SQUARE, shader: new RectShader() });
  new Gizmos(renderer).line([0, 0, 0], [1, 1, renderer.toneMapping === 'none' ? 1 : -500]);
  new Sprites(renderer).draw({ texture });
  new Triangles(renderer).draw({ positions: POSITIONS, texture });
  renderer.render([{ scene, camera, target: new RenderTarget({ width: 8, height: 8 }) }, { scene, camera }]);
  renderer.render([{ scene, camera, target: new RenderTarget({ width: 8, height: 8, float: true }) }]);
  return renderer.capture(scene, camera, { width: 2100, height: 16 });
}
