/** Textures, and the framebuffers that draw to them. */
import type { Attachment, TextureDescriptor, TextureHandle } from '../../src/backend';
import { TEXTURE_FORMATS, TEXTURE_TARGETS } from './enums';

export interface DriverTexture extends TextureHandle {
  /** A renderbuffer where it is multisampled. */
  readonly raw: WebGLTexture | WebGLRenderbuffer;
  readonly target: GLenum;
  readonly descriptor: TextureDescriptor;
  /** Level 0 as an attachment, for resolving, reading and presenting. */
  readonly whole: Attachment;
  /** The one level that shaders now see, if they don't see all. */
  shownMip: number | undefined;
  framebuffers: Framebuffer[];
}

interface Framebuffer {
  readonly raw: WebGLFramebuffer;
  readonly color: Attachment | undefined;
  readonly depth: Attachment | undefined;
}

export function createTexture(gl: WebGL2RenderingContext, descriptor: TextureDescriptor): DriverTexture {
  const { format, width, height, dimension = '2d', layers = 1, mips = 1, samples = 1 } = descriptor;
  const [storage] = TEXTURE_FORMATS[format];
  const target = samples > 1 ? gl.RENDERBUFFER : TEXTURE_TARGETS[dimension];
  const raw = samples > 1 ? gl.createRenderbuffer() : gl.createTexture();
  if (samples > 1) {
    gl.bindRenderbuffer(target, raw);
    gl.renderbufferStorageMultisample(target, samples, storage, width, height);
  } else {
    gl.bindTexture(target, raw);
    if (dimension === '2d-array') gl.texStorage3D(target, mips, storage, width, height, layers);
    else gl.texStorage2D(target, mips, storage, width, height);
    // Data textures are bound with no sampler, and read as zeros if their own filter is one that the format lacks.
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_NEAREST);
  }
  const whole = {} as Attachment;
  const texture = { kind: 'texture' as const, raw, target, descriptor, whole, shownMip: undefined, framebuffers: [] };
  whole.texture = texture;
  return texture;
}

export function deleteTexture(gl: WebGL2RenderingContext, texture: DriverTexture): void {
  for (const framebuffer of texture.framebuffers) {
    gl.deleteFramebuffer(framebuffer.raw);
    for (const attached of texturesOf(framebuffer)) {
      attached.framebuffers = attached.framebuffers.filter((other) => other !== framebuffer);
    }
  }
  if (texture.target === gl.RENDERBUFFER) gl.deleteRenderbuffer(texture.raw);
  else gl.deleteTexture(texture.raw);
}

/** The target that names one image of a 2D or cube texture. */
export function imageTarget(gl: WebGL2RenderingContext, { target }: DriverTexture, layer: number): GLenum {
  return target === gl.TEXTURE_CUBE_MAP ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : target;
}

/** Binds a framebuffer with these attachments. It is kept, because changing one makes GL validate it again. */
export function bindFramebuffer(
  gl: WebGL2RenderingContext,
  binding: GLenum,
  color: Attachment | undefined,
  depth?: Attachment,
): void {
  const { framebuffers } = (color ?? depth)!.texture as DriverTexture;
  for (let i = 0; i < framebuffers.length; i++) {
    const known = framebuffers[i];
    if (same(known.color, color) && same(known.depth, depth)) return gl.bindFramebuffer(binding, known.raw);
  }
  const framebuffer = { raw: gl.createFramebuffer(), color: color && { ...color }, depth: depth && { ...depth } };
  gl.bindFramebuffer(binding, framebuffer.raw);
  if (color) attach(gl, binding, gl.COLOR_ATTACHMENT0, color);
  if (depth) attach(gl, binding, gl.DEPTH_ATTACHMENT, depth);
  for (const texture of texturesOf(framebuffer)) texture.framebuffers.push(framebuffer);
}

function attach(gl: WebGL2RenderingContext, binding: GLenum, point: GLenum, attachment: Attachment): void {
  const { mip = 0, layer = 0 } = attachment;
  const texture = attachment.texture as DriverTexture;
  const { raw, target } = texture;
  if (target === gl.RENDERBUFFER) gl.framebufferRenderbuffer(binding, point, target, raw);
  else if (target === gl.TEXTURE_2D_ARRAY) gl.framebufferTextureLayer(binding, point, raw, mip, layer);
  else gl.framebufferTexture2D(binding, point, imageTarget(gl, texture, layer), raw, mip);
}

function same(a: Attachment | undefined, b: Attachment | undefined): boolean {
  return a?.texture === b?.texture && (a?.mip ?? 0) === (b?.mip ?? 0) && (a?.layer ?? 0) === (b?.layer ?? 0);
}

function texturesOf({ color, depth }: Framebuffer): DriverTexture[] {
  return [color, depth].flatMap((attachment) => (attachment ? [attachment.texture as DriverTexture] : []));
}
