import type { Gpu } from '../gpu/gpu';
import type { Spoilage } from '../gpu/spoilage';
import type { PassList } from './passes/pass-list';
import type { View } from './view';

/** What one renderer has been asked to draw into render targets. The first target that it is given makes it. */
export interface TargetQueue {
  /** Takes a view that has a target. Returns how many `render` calls since `sinceCall` have drawn into that one. */
  add(view: View, call: number, sinceCall: number): number;
  /** Draws and submits what is due: the latest call's targets, and any whose pictures were spoilt or lost. */
  draw(gpu: Gpu, passes: PassList, isAsked: boolean): void;
  /** Makes due whatever was drawn in the device's spoilt frames, and says whether there was any. */
  spoil(gpu: Gpu, spoilage: Spoilage): boolean;
  /** Frees what it holds on the device. */
  release(gpu: Gpu): void;
  dispose(): void;
}
