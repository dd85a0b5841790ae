import type { Sampler } from '../backend/resources';

/** Linear filters and clamped edges, for textures that the renderer makes for itself. */
export const SMOOTH: Sampler = {
  magFilter: 'linear',
  minFilter: 'linear',
  mipFilter: 'linear',
  wrapU: 'clamp',
  wrapV: 'clamp',
  anisotropy: 1,
};
