import type { TextureDimension } from '../../backend/resources';
import type { Texture } from '../../textures/texture';

export const DATA_FORMATS = [
  'r8unorm',
  'rg8unorm',
  'rgba8unorm',
  'r16float',
  'rg16float',
  'rgba16float',
  'r32float',
  'rg32float',
  'rgba32float',
] as const;

/** Named as in WebGPU. Shaders read a byte as 0 to 1, a missing green or blue as 0, and a missing alpha as 1. */
export type DataFormat = (typeof DATA_FORMATS)[number];

/** What a device's copy needs of a `DataTexture`. */
export interface TexelData extends Texture {
  readonly format: DataFormat;
  readonly dimension: TextureDimension;
  readonly depth: number;
  readonly data: Uint8Array | Float32Array;
}

export function channelsOf(format: DataFormat): number {
  return format.search(/\d/);
}
