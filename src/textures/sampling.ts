import type { Filter, Sampler, Wrap } from '../backend/resources';
import { checkChoice, checkInteger, type Owner } from '../math/checks';

export interface Sampling {
  /** Between texels. Default `'linear'`. */
  filter?: Filter;
  /** Between texels where the texture is drawn small. Default: as `filter`. */
  minFilter?: Filter;
  /** Between mipmaps. Default `'linear'`. */
  mipFilter?: Filter;
  /** Past the edges: one mode, or one for u and one for v. Default `'clamp'`. */
  wrap?: Wrap | readonly [u: Wrap, v: Wrap];
  /** 1 to 16. Sharpens surfaces seen at a slant, where every filter is linear. Default 1. */
  anisotropy?: number;
}

export function samplerFor(owner: Owner, sampling: Sampling): Sampler {
  const { filter = 'linear', minFilter = filter, mipFilter = 'linear', wrap = 'clamp', anisotropy = 1 } = sampling;
  const filters = [filter, minFilter, mipFilter];
  const [wrapU, wrapV] = typeof wrap === 'string' ? [wrap, wrap] : wrap;
  for (const each of filters) checkChoice(owner, 'filter', each, ['nearest', 'linear']);
  for (const each of [wrapU, wrapV]) checkChoice(owner, 'wrap', each, ['clamp', 'repeat', 'mirror']);
  checkInteger(owner, 'anisotropy', anisotropy, 1, 16);
  return {
    magFilter: filter,
    minFilter,
    mipFilter,
    wrapU,
    wrapV,
    anisotropy: filters.includes('nearest') ? 1 : anisotropy,
  };
}
