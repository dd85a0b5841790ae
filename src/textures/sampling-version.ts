/** Lets whatever depends on a texture's `filter` notice a change without listening to each texture. */
import { nextVersion, type Version } from '../base/version';

let version = nextVersion();

/** Changes whenever `setSampling` changes the `filter` of any texture. */
export function samplingVersion(): Version {
  return version;
}

export function markFilterChanged(): void {
  version = nextVersion();
}
