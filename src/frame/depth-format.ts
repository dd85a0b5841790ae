import type { Limits } from '../backend/backend';
import type { DepthFormat } from '../backend/resources';

export const DEPTH_FORMAT = 'depth32float';

/** What a stencil is cleared to and compared with. Caps count both up and down from it. */
export const STENCIL_ZERO = 128;

/** Only caps need a stencil. Not every device has one beside a float. */
export function depthFormatFor(needsStencil: boolean, { floatDepthStencil }: Limits): DepthFormat {
  if (!needsStencil) return DEPTH_FORMAT;
  return floatDepthStencil ? 'depth32float-stencil8' : 'depth24plus-stencil8';
}

export function hasStencil(format: string): boolean {
  return format.endsWith('stencil8');
}
