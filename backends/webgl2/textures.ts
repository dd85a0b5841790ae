import type { ColorAttachment, TextureDescriptor, TextureHandle } from '../../src/backend';
import { TEXTURE_FORMATS, TEXTURE_TARGETS } from './enums';

export interface DriverTexture extends TextureHandle {
  /** A renderbuffer where it is multisampled. */
  readonly raw: WebGLTexture | WebGLRenderbuffer;
  readonly target: GLenum;
  readonly descriptor: TextureDescriptor;
  /** The one level that shaders now see, if they don't see all. */
  shownMip: number | undefined;
  /** Those that it is attached to. They are deleted with it. */
  framebuffers: Framebuffer[];
}

/** One level of one layer of a texture. */
export type Subresource = Pick<ColorAttachment, 'target' | 'mip' | 'layer'>;

export interface Framebuffer {
  readonly raw: WebGLFramebuffer;
  readonly textures: readonly DriverTexture[];
  readonly colors: readonly Subresource[];
  readonly depth: Subresource | undefined;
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
    if (isLayered(gl, target)) gl.texStorage3D(target, mips, storage, width, height, layers);
    else gl.texStorage2D(target, mips, storage, width, height);
    // Data textures are bound with no sampler, and read as zeros if their own filter is one that the format lacks.
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_NEAREST);
  }
  return { kind: 'texture', raw, target, descriptor, shownMip: undefined, framebuffers: [] };
}

export function deleteTexture(gl: WebGL2RenderingContext, texture: DriverTexture): void {
  for (const framebuffer of texture.framebuffers) {
    gl.deleteFramebuffer(framebuffer.raw);
    for (const attached of framebuffer.textures) {
      attached.framebuffers = attached.framebuffers.filter((other) => other !== framebuffer);
    }
  }
  if (texture.target === gl.RENDERBUFFER) gl.deleteRenderbuffer(texture.raw);
  else gl.deleteTexture(texture.raw);
}

/** Whether a texture with this target takes GL's 3D calls. */
export function isLayered(gl: WebGL2RenderingContext, target: GLenum): boolean {
  return target === gl.TEXTURE_2D_ARRAY || target === gl.TEXTURE_3D;
}

/** The target that names one face of a cube, or the whole of any other texture. */
export function imageTarget(gl: WebGL2RenderingContext, { target }: DriverTexture, layer: number): GLenum {
  return target === gl.TEXTURE_CUBE_MAP ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : target;
}
