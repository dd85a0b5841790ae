import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AWKWARD_WGSL, COPIES_UNIFORMS, READS_IN_PLACE, WGSL_FILES } from '../support/shaders/user-sources.js';
import { builtInVariants, customVariants, translate, translateFile } from '../support/shaders/variants.js';

/** What the backend interface has a GLSL driver put before each shader. */
const PRELUDE = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
vec4 toClip(vec4 position) { return position; }
#line 1
`;

const folder = mkdtempSync(join(tmpdir(), 'diptych-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Compiles and links both stages. Gives glslang's report if it refuses them. */
function refusal({ label, vertexShader, fragmentShader }) {
  writeFileSync(join(folder, 'shader.vert'), PRELUDE + vertexShader);
  writeFileSync(join(folder, 'shader.frag'), PRELUDE + fragmentShader);
  const args = ['-l', 'shader.vert', 'shader.frag'];
  const { error, status, stdout } = spawnSync('glslangValidator', args, { cwd: folder });
  if (error) throw new Error(`glslangValidator did not start (${error.message}). On Debian, install glslang-tools.`);
  return status === 0 ? undefined : `${label}: ${stdout}`;
}

function expectValid(pipelines) {
  expect(pipelines.length).toBeGreaterThan(0);
  expect(pipelines.map(refusal).filter(Boolean)).toEqual([]);
}

test('glslang refuses a stage that does not compile, and stages that do not link', () => {
  const main = 'void main() { gl_Position = vec4(0.0); }';
  const fragmentShader = 'in vec3 v_color; out vec4 color; void main() { color = v_color.rgbb; }';
  expect(refusal({ vertexShader: `out vec3 v_color; ${main}`, fragmentShader })).toBeUndefined();
  expect(refusal({ vertexShader: `out vec3 v_color; int a = 1.0; ${main}`, fragmentShader })).toContain('ERROR');
  expect(refusal({ vertexShader: `out vec2 v_color; ${main}`, fragmentShader })).toContain('Linking');
});

test('every built-in variant is valid', async () => {
  expectValid(await builtInVariants('glsl'));
}, 600_000);

test.each(WGSL_FILES)('the translation of %s is valid', async (path) => {
  expectValid(await customVariants('glsl', await translateFile(path)));
});

test.each(Object.entries(AWKWARD_WGSL))('the translation of WGSL that %s is valid', async (_, wgsl) => {
  expectValid(await customVariants('glsl', await translate(wgsl)));
});

test.each(Object.entries({ ...READS_IN_PLACE, ...COPIES_UNIFORMS }))('GLSL that %s is valid', async (_, source) => {
  expectValid(await customVariants('glsl', source));
});
