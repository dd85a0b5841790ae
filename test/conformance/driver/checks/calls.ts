/** Rules that no picture shows. They are checked on the calls of a backend that uses WebGPU or WebGL2. */
import type { Pass } from 'diptych/backend';
import { usesWebGpu, watchCalls, webgl2Of } from '../api-calls';
import { fields, rule } from '../check';
import { expectEqual } from '../expect';
import { BLACK, pixels } from '../pictures';
import { DEPTH, NEAREST, type Rig } from '../rig';
import { SAMPLE } from '../shaders';

/** WebGL2's calls that can't return until the GPU process has caught up. */
export const WAITING_CALLS = [
  'checkFramebufferStatus', 'clientWaitSync', 'finish', 'getActiveUniform', 'getActiveUniformBlockParameter',
  'getAttribLocation', 'getBufferParameter', 'getBufferSubData', 'getError', 'getExtension',
  'getInternalformatParameter', 'getParameter', 'getProgramInfoLog', 'getProgramParameter', 'getRenderbufferParameter',
  'getShaderInfoLog', 'getShaderParameter', 'getTexParameter', 'getUniformBlockIndex', 'getUniformLocation',
  'readPixels',
];

/** The attachments that the backend discards in a pass, as `color0` or `depth`; none can be seen in another API. */
function discardedBy(rig: Rig, pass: Pass): string[] | undefined {
  const discarded: string[] = [];
  const gl = webgl2Of(rig);
  if (gl) {
    const observe = (_name: string, _binding: GLenum, points: GLenum[]): void => {
      for (const point of points) {
        const isDepth = point === gl.DEPTH_ATTACHMENT || point === gl.DEPTH_STENCIL_ATTACHMENT;
        discarded.push(isDepth ? 'depth' : `color${point - gl.COLOR_ATTACHMENT0}`);
      }
    };
    watchCalls(gl, ['invalidateFramebuffer'], observe, () => rig.submit(pass));
    return discarded;
  }
  if (!usesWebGpu(rig)) return undefined;
  const observe = (_name: string, { colorAttachments, depthStencilAttachment }: GPURenderPassDescriptor): void => {
    [...colorAttachments].forEach((color, i) => color?.storeOp === 'discard' && discarded.push(`color${i}`));
    if (depthStencilAttachment?.depthStoreOp === 'discard') discarded.push('depth');
  };
  watchCalls(GPUCommandEncoder.prototype, ['beginRenderPass'], observe, () => rig.submit(pass));
  return discarded;
}

/** WebGPU shows labels in its errors and in debuggers. WebGL2 has none. */
function expectLabel(rig: Rig, owner: () => object, methods: string[], label: string, work: () => void): void {
  if (!usesWebGpu(rig)) return;
  const labels: unknown[] = [];
  watchCalls(owner(), methods, (_name, descriptor: GPUObjectDescriptorBase) => labels.push(descriptor.label), work);
  expectEqual(labels, [label], `the labels given to ${methods[0]}`);
}

export const calls = [
  fields('ColorAttachment', ['discard'], async (rig) => {
    const colors = [false, true].map((discard) => ({ target: rig.target(1, 1), clear: BLACK, discard }));
    const discarded = discardedBy(rig, rig.pass(undefined, [], { colors, depth: rig.depth(1, 1) }));
    if (discarded) expectEqual(discarded, ['color1'], 'the discarded attachments');
    await rig.expectRows(colors[0].target, ['.'], 'the stored attachment');
  }),

  fields('DepthAttachment', ['discard'], async (rig) => {
    for (const format of ['depth32float', 'depth24plus-stencil8'] as const) {
      const target = rig.target(1, 1);
      const draw = rig.draw(rig.pipeline({ depth: { ...DEPTH, format } }));
      const depth = { ...rig.depth(1, 1, { format }), discard: true };
      const discarded = discardedBy(rig, rig.pass(target, [draw], { depth }));
      if (discarded) expectEqual(discarded, ['depth'], `the discarded attachments, with ${format}`);
      await rig.expectRows(target, ['W']);
    }
  }),

  fields('Pass', ['label'], async (rig) =>
    expectLabel(rig, () => GPUCommandEncoder.prototype, ['beginRenderPass'], 'Shadow', () =>
      rig.render(1, 1, [], { label: 'Shadow' }))),

  fields('PipelineDescriptor', ['label'], async (rig) =>
    expectLabel(rig, () => GPUDevice.prototype, ['createRenderPipeline', 'createRenderPipelineAsync'], 'Glass', () =>
      rig.pipeline({ label: 'Glass' }))),

  fields('BindingsDescriptor', ['label'], async (rig) =>
    expectLabel(rig, () => GPUDevice.prototype, ['createBindGroup'], 'bindings', () => rig.bindings([]))),

  rule('a-frame-never-waits-for-the-gpu', async (rig) => {
    const gl = webgl2Of(rig);
    if (!gl) return;
    const sample = rig.sampling(SAMPLE, { texture: rig.picture(['G']), sampler: NEAREST });
    const present = rig.pipeline({ colorFormats: ['canvas'] });
    await Promise.all([sample.pipeline.compiled, present.compiled]);
    const image = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
    image.getContext('2d')!.fillRect(0, 0, 1, 1);

    const waits: string[] = [];
    watchCalls(gl, WAITING_CALLS, (name) => waits.push(name), () => {
      rig.pipeline({ colors: ['tint.argb'] });
      rig.write(rig.write(rig.target(1, 1), pixels(['R'])), image);
      const resolve = rig.target(1, 1);
      const samples = { target: rig.target(1, 1, { samples: 4 }), clear: BLACK, resolve, discard: true };
      rig.submit(
        rig.pass(undefined, [], { colors: [samples] }),
        rig.pass(rig.target(1, 1), [sample]),
        rig.pass(rig.surface(document.createElement('canvas'), 1, 1), [rig.draw(present)]),
      );
      rig.release(resolve);
    });
    expectEqual(waits, [], 'the calls that wait');
  }),
];
