import type { Asset } from '../assets/asset';

/** Gives the error again. A copy must not refer to its asset, and an error does, so it takes the asset. */
export type KeptFault = (asset: Asset) => unknown;

/** Runs an upload, and keeps what it throws. Later frames can then throw that again, and not repeat the work. */
export function keepFault(asset: Asset, upload: () => void): KeptFault | undefined {
  try {
    upload();
    return undefined;
  } catch (error) {
    return lookUpIn(new WeakMap([[asset, error]]));
  }
}

function lookUpIn(errors: WeakMap<Asset, unknown>): KeptFault {
  return (asset) => errors.get(asset);
}
