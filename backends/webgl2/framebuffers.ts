/** The framebuffers that draw to textures and read from them. */
import type { DriverTexture, Framebuffer, Subresource } from './textures';
import { imageTarget } from './textures';

/** Binds a framebuffer with these attachments. It is kept, because changing one makes GL validate it again. */
export function bindFramebuffer(
  gl: WebGL2RenderingContext,
  binding: GLenum,
  colors: readonly Subresource[],
  depth?: Subresource,
): void {
  const { framebuffers } = (colors.length ? colors[0] : depth!).target as DriverTexture;
  for (let i = 0; i < framebuffers.length; i++) {
    if (hasAttachments(framebuffers[i], colors, depth)) return gl.bindFramebuffer(binding, framebuffers[i].raw);
  }
  createFramebuffer(gl, binding, colors, depth);
}

export function depthAttachmentPoint(gl: WebGL2RenderingContext, { target }: Subresource): GLenum {
  const hasStencil = (target as DriverTexture).descriptor.format !== 'depth32float';
  return hasStencil ? gl.DEPTH_STENCIL_ATTACHMENT : gl.DEPTH_ATTACHMENT;
}

function createFramebuffer(
  gl: WebGL2RenderingContext,
  binding: GLenum,
  colors: readonly Subresource[],
  depth: Subresource | undefined,
): void {
  const raw = gl.createFramebuffer();
  gl.bindFramebuffer(binding, raw);
  const points = colors.map((_, i) => gl.COLOR_ATTACHMENT0 + i);
  colors.forEach((color, i) => attach(gl, binding, points[i], color));
  if (colors.length > 1) gl.drawBuffers(points);
  if (depth) attach(gl, binding, depthAttachmentPoint(gl, depth), depth);

  const textures = (depth ? [...colors, depth] : colors).map(({ target }) => target as DriverTexture);
  // The core reuses its attachments, so these are copies.
  const framebuffer = { raw, textures, colors: colors.map((color) => ({ ...color })), depth: depth && { ...depth } };
  for (const texture of new Set(textures)) texture.framebuffers.push(framebuffer);
}

function attach(gl: WebGL2RenderingContext, binding: GLenum, point: GLenum, subresource: Subresource): void {
  const { mip = 0, layer = 0 } = subresource;
  const texture = subresource.target as DriverTexture;
  const { raw, target } = texture;
  if (target === gl.RENDERBUFFER) gl.framebufferRenderbuffer(binding, point, target, raw);
  else if (target === gl.TEXTURE_2D_ARRAY) gl.framebufferTextureLayer(binding, point, raw, mip, layer);
  else gl.framebufferTexture2D(binding, point, imageTarget(gl, texture, layer), raw, mip);
}

function hasAttachments(framebuffer: Framebuffer, colors: readonly Subresource[], depth?: Subresource): boolean {
  if (framebuffer.colors.length !== colors.length) return false;
  for (let i = 0; i < colors.length; i++) if (!same(framebuffer.colors[i], colors[i])) return false;
  return same(framebuffer.depth, depth);
}

function same(a: Subresource | undefined, b: Subresource | undefined): boolean {
  return a?.target === b?.target && (a?.mip ?? 0) === (b?.mip ?? 0) && (a?.layer ?? 0) === (b?.layer ?? 0);
}
