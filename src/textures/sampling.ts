import type { Filter, Sampler, Wrap } from '../backend/resources';
import { checkChoice, checkInteger, invalid, type Owner } from '../math/checks';
import type { OptionKinds } from '../math/options';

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

export const SAMPLING_OPTIONS: OptionKinds<Sampling> = {
  filter: 'string',
  minFilter: 'string',
  mipFilter: 'string',
  wrap: 'any',
  anisotropy: 'number',
};

export function samplerFor(owner: Owner, sampling: Sampling): Sampler {
  const { filter = 'linear', minFilter = filter, mipFilter = 'linear', wrap = 'clamp', anisotropy = 1 } = sampling;
  const filters = { filter, minFilter, mipFilter };
  if (typeof wrap !== 'string' && !(Array.isArray(wrap) && wrap.length === 2)) {
    throw invalid(owner, 'wrap', wrap, 'one of clamp, repeat, mirror, or a pair of them');
  }
  const [wrapU, wrapV] = typeof wrap === 'string' ? [wrap, wrap] : wrap;
  for (const [name, each] of Object.entries(filters)) checkChoice(owner, name, each, ['nearest', 'linear']);
  for (const each of [wrapU, wrapV]) checkChoice(owner, 'wrap', each, ['clamp', 'repeat', 'mirror']);
  checkInteger(owner, 'anisotropy', anisotropy, 1, 16);
  return {
    magFilter: filter,
    minFilter,
    mipFilter,
    wrapU,
    wrapV,
    anisotropy: Object.values(filters).includes('nearest') ? 1 : anisotropy,
  };
}
