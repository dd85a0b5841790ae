import type { AllocationFailure } from 'diptych/backend';
import { intercept, usesWebGpu, webgl2Of } from '../api-calls';
import { fields, rule } from '../check';
import { expectEqual } from '../expect';
import { column, GREEN, RED } from '../pictures';
import type { Rig } from '../rig';

/** Allocations of this many bytes, or this many texels across, fail. */
const REFUSED_SIZE = 52;

/** Really running out of memory could end the page, so these make the API answer as it would then. */
function refuseOnWebGl2(gl: WebGL2RenderingContext): () => void {
  let failed = false;
  const refuse = (call: () => unknown, size: unknown): void => {
    if (size === REFUSED_SIZE) failed = true;
    else call();
  };
  return intercept(gl, {
    bufferData: (call, ...args) => refuse(call, args[1]),
    texStorage2D: (call, ...args) => refuse(call, args[3]),
    renderbufferStorageMultisample: (call, ...args) => refuse(call, args[3]),
    getError(call) {
      const code = failed ? gl.OUT_OF_MEMORY : call();
      failed = false;
      return code;
    },
  });
}

function refuseOnWebGpu(): () => void {
  const scopes: { filter: GPUErrorFilter; failed: boolean }[] = [];
  const refuse = (call: () => unknown, size: unknown): unknown => {
    const scope = scopes.find(({ filter }) => filter === 'out-of-memory');
    if (scope && size === REFUSED_SIZE) scope.failed = true;
    return call();
  };
  return intercept(GPUDevice.prototype, {
    createBuffer: (call, { size }: GPUBufferDescriptor) => refuse(call, size),
    createTexture: (call, { size }: GPUTextureDescriptor) => refuse(call, 'width' in size ? size.width : [...size][0]),
    pushErrorScope(call, filter: GPUErrorFilter) {
      scopes.unshift({ filter, failed: false });
      call();
    },
    popErrorScope(call) {
      const answer = call() as Promise<unknown>;
      return scopes.shift()?.failed ? answer.then(() => new GPUOutOfMemoryError('The check refused it.')) : answer;
    },
  });
}

/** Makes some resources, of which those that `allocate` returns must fail, and be reported with these labels. */
async function expectRefusals(
  rig: Rig,
  labels: string[],
  allocate: () => AllocationFailure['resource'][],
): Promise<void> {
  const gl = webgl2Of(rig);
  if (!gl && !usesWebGpu(rig)) return;
  const restore = gl ? refuseOnWebGl2(gl) : refuseOnWebGpu();
  try {
    const draw = rig.draw(rig.pipeline(), GREEN);
    const refused = allocate();
    const target = rig.render(1, 1, [draw]);
    expectEqual(rig.allocationFailures.length, 0, 'the failures reported during the calls');
    expectEqual(await rig.backend.finish(), [], 'the API errors');
    const reported = rig.allocationFailures.map(({ resource, label }) => `${refused.indexOf(resource)}: ${label}`);
    expectEqual(reported.sort(), labels.map((label, i) => `${i}: ${label}`), 'the failures');
    await rig.expectRows(target, ['G'], 'what was drawn without them');
  } finally {
    restore();
  }
}

export const failures = [
  fields('BackendOptions', ['onAllocationFailure'], (rig) =>
    expectRefusals(rig, ['vertex', 'texture', 'texture'], () => [
      rig.emptyBuffer({ label: 'vertex', usage: 'vertex', size: REFUSED_SIZE }),
      rig.texture(REFUSED_SIZE, 1),
      rig.texture(REFUSED_SIZE, 1, { samples: 4 }),
    ])),

  fields('BufferDescriptor', ['label'], (rig) =>
    expectRefusals(rig, ['Teapot'], () => [rig.emptyBuffer({ label: 'Teapot', usage: 'index', size: REFUSED_SIZE })])),

  fields('TextureDescriptor', ['label'], (rig) =>
    expectRefusals(rig, ['Bricks'], () => [rig.texture(REFUSED_SIZE, 1, { label: 'Bricks' })])),

  rule('a-failed-shader-names-its-stage-and-line', async (rig) => {
    const broken = { vertex: { position: 'missing' }, fragment: { colors: ['missing'] } };
    for (const [stage, expressions] of Object.entries(broken)) {
      const failure = await rig.pipeline(expressions).compiled;
      const told = [failure?.stage, failure?.line, failure?.message.includes('missing')];
      expectEqual(told, [stage, 2, true], 'the stage, the line and whether the message names the fault');
    }
  }),

  rule('stages-that-do-not-link-say-why', async (rig) => {
    const vertexShader = {
      wgsl: '@vertex fn main() -> @builtin(position) vec4f { return vec4f(); }',
      glsl: 'void main() { gl_Position = vec4(0); }',
    }[rig.backend.shaderLanguage];
    const failure = await rig.pipeline({ vertexShader }).compiled;
    expectEqual(/\w/.test(failure?.message ?? ''), true, 'whether there is a message');
  }),

  rule('only-the-draws-of-a-failed-pipeline-are-skipped', async (rig) => {
    const [good, broken] = [rig.pipeline(), rig.pipeline({ colors: ['missing'] })];
    const target = rig.target(2, 1);
    const skipped = rig.draw(broken, RED);
    const draws = [rig.draw(good, GREEN, column(1, 2)), ...Array.from({ length: 20 }, () => skipped)];
    const pass = rig.pass(target, draws, { version: 1 });
    for (let i = 0; i < 5; i++) rig.submit(pass);
    await broken.compiled;
    rig.submit(pass);
    expectEqual(await good.compiled, undefined, 'the failure of the valid pipeline');
    await rig.expectRows(target, ['.G']);
  }),
];
