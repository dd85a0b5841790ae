import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { DirectionalLight, PerspectiveCamera, Primitive, Scene, Shadow, StandardMaterial, quad } from 'diptych';
import { parseWgsl, validate } from 'naga-wasm';
import { ROOT } from '../../scripts/build/entry-points.js';
import { allPairs } from '../support/shaders/all-pairs.js';
import { brokenRules, RULES } from '../support/shaders/glsl-rules.js';
import { AWKWARD_WGSL, COPIES_UNIFORMS, READS_IN_PLACE, WGSL_FILES } from '../support/shaders/user-sources.js';
import { builtInVariants, customVariants, record, translate, translateFile } from '../support/shaders/variants.js';

const stagesOf = (pipelines) => [...new Set(pipelines.flatMap((each) => [each.vertexShader, each.fragmentShader]))];

/** What is wrong with the GLSL of some pipelines, in words. */
function complaints(pipelines) {
  expect(pipelines.length).toBeGreaterThan(0);
  return [...new Set(stagesOf(pipelines).flatMap(brokenRules).map(([rule, name]) => `${name}: ${RULES[rule]}`))];
}

function expectValidWgsl(pipelines) {
  expect(pipelines.length).toBeGreaterThan(0);
  for (const shader of stagesOf(pipelines)) {
    try {
      const module = parseWgsl(shader);
      validate(module).free();
      module.free();
    } catch (error) {
      throw new Error(error.formatted ?? error.message, { cause: error });
    }
  }
}

/** The shader files of one language, as paths within its folder and without the extension. */
function shaderFiles(language) {
  const paths = readdirSync(join(ROOT, `shaders-${language}`), { recursive: true });
  return paths.filter((path) => path.endsWith(`.${language}`)).map((path) => path.replace(/\.\w+$/, '')).sort();
}

describe('the checker of the rules for GLSL', () => {
  test.each([
    [
      'lights in a struct',
      'struct Lights{vec3 ambient;vec4 records[792];};layout(std140) uniform lightsBlock{Lights lights;};',
      [['struct', 'Lights'], ['arrayInStruct', 'records'], ['structInBlock', 'Lights']],
    ],
    [
      'a page of material structs',
      'struct Material{vec4 color;};uniform b{Material materials[64];};void f(){Material m=materials[0];}',
      [['struct', 'Material'], ['structInBlock', 'Material']],
    ],
    ['a position in a struct', 'struct Vertex {\n  vec3 position;\n};', [['struct', 'Vertex']]],
    ['an array beside another member', 'uniform b{float count;vec4 weights[256];}morph;', [['sharedBlock', 'weights']]],
    [
      'a copy of an array',
      'uniform b{vec4 table[50];};void f(){vec4[50] copy=table;}',
      [['privateArray', 'copy'], ['wholeArray', 'table']],
    ],
    ['nothing in a block of one array', 'uniform b{vec4 rows[64];};vec4 f(){return rows[60];} // struct A{int a;}', []],
  ])('finds %s', (_, shader, expected) => {
    expect(brokenRules(shader)).toEqual(expected);
  });
});

test('the choices of features hold every pair of values', () => {
  const factors = { a: [1, 2, 3], b: [4, 5], c: [6, 7], d: [8, 9] };
  const pairs = allPairs(factors).flatMap((choice) => {
    const values = Object.values(choice);
    return values.flatMap((one) => values.filter((other) => other > one).map((other) => `${one} ${other}`));
  });
  expect(new Set(pairs).size).toBe(3 * (3 * 2) + 3 * (2 * 2));
});

describe('the built-in shaders', () => {
  const variants = {};
  beforeAll(async () => {
    for (const language of ['wgsl', 'glsl']) variants[language] = await builtInVariants(language);
  });

  test('have the same files in both languages', () => {
    expect(shaderFiles('glsl')).toEqual(shaderFiles('wgsl'));
  });

  test.each(['wgsl', 'glsl'])('have no %s file that the variants leave out', async (language) => {
    const shaders = stagesOf(variants[language]);
    const unused = [];
    for (const file of shaderFiles(language)) {
      const { default: code } = await import(join(ROOT, `shaders-${language}`, `${file}.${language}`));
      if (!shaders.some((shader) => shader.includes(code))) unused.push(file);
    }
    expect(unused).toEqual([]);
  });

  test('keep the rules for GLSL in every variant', () => {
    expect(complaints(variants.glsl)).toEqual([]);
  });

  test('are valid WGSL to naga in every variant', () => {
    expectValidWgsl(variants.wgsl);
  });

  test.each(['wgsl', 'glsl'])('ask no shadow sampler to filter, in %s', async (language) => {
    const { gpu } = await record(language, (renderer) => {
      const scene = new Scene();
      scene.add(new DirectionalLight({ shadow: new Shadow() }));
      scene.add(new Primitive(quad(), { material: new StandardMaterial() }));
      renderer.render(scene, new PerspectiveCamera({ position: [0, 0, 5] }));
    });
    const samplers = gpu.created
      .filter(({ kind }) => kind === 'bindings')
      .flatMap(({ layout, resources }) => resources.filter((_, slot) => layout[slot].sample === 'depth'))
      .map(({ sampler }) => [sampler.magFilter, sampler.minFilter, sampler.mipFilter].join());
    expect(new Set(samplers)).toEqual(new Set(['nearest,nearest,nearest']));
  });
});

describe("a user's translated shader", () => {
  test.each(WGSL_FILES)('keeps the rules for GLSL, and stays valid WGSL: %s', async (path) => {
    const source = await translateFile(path);
    expect(complaints(await customVariants('glsl', source))).toEqual([]);
    expectValidWgsl(await customVariants('wgsl', source));
  });

  test.each(Object.entries(AWKWARD_WGSL))('keeps the rules for GLSL if it %s', async (_, wgsl) => {
    const source = await translate(wgsl);
    expect(complaints(await customVariants('glsl', source))).toEqual([]);
    expectValidWgsl(await customVariants('wgsl', source));
  });
});

describe('GLSL that is written by hand', () => {
  test.each(Object.entries(READS_IN_PLACE))("gets no struct but the contract's if it %s", async (_, source) => {
    expect(complaints(await customVariants('glsl', source))).toEqual([`my_Rect: ${RULES.struct}`]);
    expectValidWgsl(await customVariants('wgsl', source));
  });

  test.each(Object.entries(COPIES_UNIFORMS))('gets a struct of its uniforms if it %s', async (_, source) => {
    expect(complaints(await customVariants('glsl', source))).toContain(`my_Uniforms: ${RULES.struct}`);
    expectValidWgsl(await customVariants('wgsl', source));
  });
});
