import type { ColorFormat, DepthState, PipelineDescriptor, PipelineHandle, StencilFace } from '../../src/backend';
import type { Binder } from './bindings';
import { canvasFormat } from './canvas';
import { BLENDS, COLOR_MASKS } from './enums';
import { describeFailure } from './shaders';

export interface DriverPipeline extends PipelineHandle {
  /** Taken away once the pipeline is known to have failed. */
  raw: GPURenderPipeline | undefined;
  readonly descriptor: PipelineDescriptor;
}

/** The browser shares compiled code between modules of equal text, so the driver keeps no cache of its own. */
export function createPipeline(device: GPUDevice, binder: Binder, descriptor: PipelineDescriptor): DriverPipeline {
  const { label, colorFormats, blend, colorMask = 'rgba', depth } = descriptor;
  device.pushErrorScope('internal');
  device.pushErrorScope('validation');
  const vertex = device.createShaderModule({ label, code: descriptor.vertexShader });
  const fragment = device.createShaderModule({ label, code: descriptor.fragmentShader });
  const raw = device.createRenderPipeline({
    label,
    layout: device.createPipelineLayout({
      bindGroupLayouts: descriptor.bindingLayouts.map((layout) => binder.layout(layout)),
    }),
    vertex: {
      module: vertex,
      entryPoint: 'main',
      buffers: descriptor.vertexLayouts.map(({ step, stride, attributes }) => ({
        stepMode: step,
        arrayStride: stride,
        attributes: attributes.map(({ location, format, offset }) => ({ shaderLocation: location, format, offset })),
      })),
    },
    fragment: {
      module: fragment,
      entryPoint: 'main',
      targets: colorFormats.map((format) => ({
        format: colorFormat(format),
        blend: blend && BLENDS[blend],
        writeMask: COLOR_MASKS[colorMask],
      })),
    },
    depthStencil: depth && describeDepth(depth),
    primitive: { cullMode: descriptor.cull, frontFace: descriptor.frontFace },
    multisample: { count: descriptor.samples },
  });
  const compiled = Promise.all([device.popErrorScope(), device.popErrorScope()])
    .then(([validation, internal]) => {
      const error = validation ?? internal;
      if (!error) return undefined;
      pipeline.raw = undefined;
      return describeFailure({ vertex, fragment }, error);
    })
    // These promises reject only when the device has gone, which is no fault of the pipeline.
    .catch(() => undefined);
  const pipeline: DriverPipeline = { kind: 'pipeline', raw, descriptor, compiled };
  return pipeline;
}

export function colorFormat(format: ColorFormat): GPUTextureFormat {
  return format === 'canvas' ? canvasFormat() : format;
}

function describeDepth({ format, compare, write, bias, slopeBias, stencil }: DepthState): GPUDepthStencilState {
  return {
    format,
    depthCompare: compare,
    depthWriteEnabled: write,
    depthBias: bias,
    depthBiasSlopeScale: slopeBias,
    stencilFront: stencil && describeStencilFace(stencil.front),
    stencilBack: stencil && describeStencilFace(stencil.back),
    stencilReadMask: stencil?.readMask,
    stencilWriteMask: stencil?.writeMask,
  };
}

function describeStencilFace({ compare, fail, depthFail, pass }: StencilFace): GPUStencilFaceState {
  return { compare, failOp: fail, depthFailOp: depthFail, passOp: pass };
}
