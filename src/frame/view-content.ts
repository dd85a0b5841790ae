import type { Material } from '../materials/material';
import type { BinTable } from '../scene/bin-table';
import type { SceneIndex } from '../scene/scene-index';
import type { Lens } from './batching/level-chooser';
import type { Faults } from './faults';
import type { ColorTier } from './view-target';

/** What a view is to draw. Its shadow passes draw the same. */
export interface ViewContent {
  index: SceneIndex;
  /** The frame's `drawMesh` calls, if they belong with this scene. */
  calls: BinTable | undefined;
  layers: number;
  /** What levels of detail are chosen by. */
  lens: Lens;
  /** Whether any of its passes has met a mesh that has such levels. */
  choseLevels: boolean;
  /** Takes the place of the material of every mesh. */
  material: Material | undefined;
  /** Takes the place of the index's, in a pass that draws only some nodes and no calls. */
  masks?: Uint32Array;
  faults: Faults;
  /** The best tier that the renderer may use. */
  tier: ColorTier;
  /** A screen is drawn frame after frame, so memory that spares it work is worth keeping. */
  isOnScreen: boolean;
  /** Whether to ready everything on the device, in view or not, for `prepare`. */
  preparing: boolean;
}
