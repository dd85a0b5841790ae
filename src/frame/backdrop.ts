import type { Bindings } from '../gpu/bindings';
import type { Gpu } from '../gpu/gpu';
import type { Releasable } from '../gpu/releasable';
import type { MaterialState } from '../materials/material-state';
import { variantOf } from '../shading/material-shader';
import type { ViewPicture } from './effect-chain';
import type { PassList } from './passes/pass-list';
import type { ViewTarget } from './view-target';

/** One view's copy of what lies behind its transmissive surfaces. Their material's shader supplies the class. */
export interface Backdrop extends Releasable {
  /** The last group of those surfaces' pipelines. */
  readonly bindings: Bindings;
  /** Lists the passes that copy the picture so far. `isOpaque` says that it has no transparent pixel. */
  addPasses(passes: PassList, picture: ViewPicture, target: ViewTarget, isOpaque: boolean): void;
}

export function backdropKindOf(transmissive: MaterialState): new (gpu: Gpu) => Backdrop {
  return variantOf(transmissive).backdrop!.Kind as new (gpu: Gpu) => Backdrop;
}
