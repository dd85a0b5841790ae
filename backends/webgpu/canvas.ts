import type { BackendOptions } from '../../src/backend';
import { DiptychError } from '../../src/backend';
import type { DriverTexture } from './textures';
import { attachmentView } from './textures';

/** A draw and not a copy, because the format that the browser shows fastest is often BGRA. */
const SHADER =
  '@group(0) @binding(0) var frame: texture_2d<f32>;' +
  '@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {' +
  'return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1); }' +
  '@fragment fn show(@builtin(position) p: vec4f) -> @location(0) vec4f { return textureLoad(frame, vec2u(p.xy), 0); }';

/** The device that each context is configured for. Backends share a canvas while one takes over from another. */
const configuredDevices = new WeakMap<GPUCanvasContext, GPUDevice>();

/**
 * Takes the canvas's context, and returns the function that shows a texture on it. The context is never unconfigured:
 * that would blank the canvas, even under a newer backend, and destroying the device frees what it holds.
 */
export function claimCanvas(device: GPUDevice, { canvas, alpha }: BackendOptions): (texture: DriverTexture) => void {
  const format = navigator.gpu.getPreferredCanvasFormat();
  const module = device.createShaderModule({ code: SHADER });
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module },
    fragment: { module, targets: [{ format }] },
  });
  const groups = new WeakMap<DriverTexture, GPUBindGroup>();
  const attachment = { loadOp: 'clear', storeOp: 'store' } as GPURenderPassColorAttachment;
  const pass = { colorAttachments: [attachment] };
  const commandBuffers: GPUCommandBuffer[] = [];

  const context = takeContext(canvas);
  const configure = (): void => {
    context.configure({ device, format, alphaMode: alpha ? 'premultiplied' : 'opaque' });
    configuredDevices.set(context, device);
  };
  configure();

  return (texture) => {
    const { width, height } = texture.raw;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    if (configuredDevices.get(context) !== device) configure();
    if (!groups.has(texture)) {
      const entries = [{ binding: 0, resource: attachmentView(texture) }];
      groups.set(texture, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    }
    attachment.view = context.getCurrentTexture().createView();
    const commands = device.createCommandEncoder();
    const encoder = commands.beginRenderPass(pass);
    encoder.setPipeline(pipeline);
    encoder.setBindGroup(0, groups.get(texture)!);
    encoder.draw(3);
    encoder.end();
    commandBuffers[0] = commands.finish();
    device.queue.submit(commandBuffers);
  };
}

function takeContext(canvas: BackendOptions['canvas']): GPUCanvasContext {
  let cause;
  try {
    const context = canvas.getContext('webgpu');
    if (context) return context as GPUCanvasContext;
  } catch (error) {
    // A canvas that was handed to a worker throws.
    cause = error;
  }
  throw new DiptychError('canvas-in-use', 'The canvas already has a context, such as 2D. Pass a new canvas.', {
    cause,
  });
}
