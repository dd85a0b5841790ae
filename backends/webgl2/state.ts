/** The fixed-function state that WebGPU keeps in a pipeline. Each function sets what differs from `last`, or all. */
import type { DepthState, PipelineDescriptor, StencilFace, StencilState } from '../../src/backend';
import { BLENDS, COMPARES, STENCIL_OPERATIONS } from './enums';

export function enable(gl: WebGL2RenderingContext, capability: GLenum, on: boolean): void {
  if (on) gl.enable(capability);
  else gl.disable(capability);
}

export function setCull(gl: WebGL2RenderingContext, { cull }: PipelineDescriptor, last?: PipelineDescriptor): void {
  if (cull === last?.cull) return;
  enable(gl, gl.CULL_FACE, cull !== 'none');
  if (cull !== 'none') gl.cullFace(cull === 'back' ? gl.BACK : gl.FRONT);
}

export function setBlend(gl: WebGL2RenderingContext, { blend }: PipelineDescriptor, last?: PipelineDescriptor): void {
  if (last && blend === last.blend) return;
  enable(gl, gl.BLEND, !!blend);
  if (!blend) return;
  const { equation, source, destination, destinationAlpha = destination } = BLENDS[blend];
  gl.blendEquation(equation);
  gl.blendFuncSeparate(source, destination, source, destinationAlpha);
}

/** `keepsAlpha` protects the alpha of an opaque surface. */
export function setColorMask(
  gl: WebGL2RenderingContext,
  keepsAlpha: boolean,
  { colorMask }: PipelineDescriptor,
  last?: PipelineDescriptor,
): void {
  if (last && colorMask === last.colorMask) return;
  const color = colorMask !== 'none' && colorMask !== 'alpha';
  const alpha = colorMask !== 'none' && colorMask !== 'rgb';
  gl.colorMask(color, color, color, alpha && !keepsAlpha);
}

export function setDepth(gl: WebGL2RenderingContext, depth: DepthState, last?: DepthState): void {
  const { compare, write, bias = 0, slopeBias = 0 } = depth;
  if (compare !== last?.compare) gl.depthFunc(COMPARES[compare]);
  if (write !== last?.write) gl.depthMask(write);
  if (last && depth.bias === last.bias && depth.slopeBias === last.slopeBias) return;
  const biased = bias !== 0 || slopeBias !== 0;
  enable(gl, gl.POLYGON_OFFSET_FILL, biased);
  if (biased) gl.polygonOffset(slopeBias, bias);
}

export function setStencil(gl: WebGL2RenderingContext, reference: number, depth: DepthState, last?: DepthState): void {
  const { stencil } = depth;
  if (last && stencil === last.stencil) return;
  enable(gl, gl.STENCIL_TEST, !!stencil);
  if (!stencil) return;
  gl.stencilMask(stencil.writeMask ?? 0xff);
  setStencilFace(gl, gl.FRONT, reference, stencil, stencil.front);
  setStencilFace(gl, gl.BACK, reference, stencil, stencil.back);
}

function setStencilFace(
  gl: WebGL2RenderingContext,
  face: GLenum,
  reference: number,
  { readMask = 0xff }: StencilState,
  { compare, fail = 'keep', depthFail = 'keep', pass = 'keep' }: StencilFace,
): void {
  gl.stencilFuncSeparate(face, COMPARES[compare], reference, readMask);
  gl.stencilOpSeparate(face, STENCIL_OPERATIONS[fail], STENCIL_OPERATIONS[depthFail], STENCIL_OPERATIONS[pass]);
}
