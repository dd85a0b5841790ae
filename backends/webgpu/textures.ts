import type { TextureDescriptor, TextureFormat, TextureHandle } from '../../src/backend';
import { TEXTURE_ATTACHMENT, TEXTURE_BINDING, TEXTURE_COPY_DST, TEXTURE_COPY_SRC } from './enums';

export interface DriverTexture extends TextureHandle {
  readonly raw: GPUTexture;
  readonly format: TextureFormat;
  /** Views to draw to, made on first use. */
  readonly views: GPUTextureView[];
}

const MAX_MIPS = 16;

export function createTexture(device: GPUDevice, descriptor: TextureDescriptor): DriverTexture {
  const { label, format, width, height, dimension = '2d', layers = 1, mips, samples = 1, drawable } = descriptor;
  const sampled = TEXTURE_BINDING | TEXTURE_COPY_DST | (drawable ? TEXTURE_ATTACHMENT | TEXTURE_COPY_SRC : 0);
  const raw = device.createTexture({
    label,
    format,
    dimension: dimension === '3d' ? '3d' : '2d',
    size: [width, height, dimension === 'cube' ? 6 : layers],
    mipLevelCount: mips,
    sampleCount: samples,
    usage: samples > 1 ? TEXTURE_ATTACHMENT : sampled,
    // Compatibility mode fixes at creation how shaders see a texture.
    textureBindingViewDimension: dimension,
  });
  return { kind: 'texture', raw, format, views: [] };
}

/** One level of one layer, as a pass draws to it. */
export function attachmentView(texture: TextureHandle, mip = 0, layer = 0): GPUTextureView {
  const { raw, views } = texture as DriverTexture;
  return (views[layer * MAX_MIPS + mip] ??= raw.createView({
    dimension: '2d',
    baseMipLevel: mip,
    mipLevelCount: 1,
    baseArrayLayer: layer,
  }));
}
