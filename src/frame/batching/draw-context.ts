import type { Bindings } from '../../gpu/bindings';
import type { DrawList } from '../../gpu/draw-list';
import type { Gpu } from '../../gpu/gpu';
import type { TransientCache } from '../../gpu/transient-cache';
import type { MaterialState } from '../../materials/material-state';
import { BACK_ONLY, BOTH_SIDES, FRONT_ONLY } from '../../shading/mesh-steps';
import type { ViewContent } from '../view-content';
import type { ViewUniforms } from '../view-uniforms';
import type { BlendList } from './blend-list';
import type { PassSetup } from './pass-setup';

const AT_ONCE = [BOTH_SIDES];
const BACK_THEN_FRONT = [BACK_ONLY, FRONT_ONLY];

/** What a drawable or an overlay works with, as it adds its draws to a pass that shows the world. */
export interface DrawContext {
  readonly gpu: Gpu;
  readonly view: ViewUniforms;
  readonly content: ViewContent;
  readonly setup: PassSetup;
  /** For the slots of `setup`. */
  readonly bindings: Bindings;
  /** What lies behind transmissive surfaces, in a view that has any. */
  readonly backdrop: Bindings | undefined;
  /** The draws of the pass that is being recorded: the opaque one, and while `blended` is drained, the blended one. */
  readonly draws: DrawList;
  /** Takes what must be drawn from back to front. A shadow pass sorts nothing. */
  readonly blended: BlendList;
  /** For what a drawable keeps on the device from frame to frame. */
  readonly cache: TransientCache;
}

/** Whether a pass of this kind draws such a thing at all. Light that is only added casts no shadow. */
export function isDrawnIn(kind: PassSetup['kind'], castShadow: boolean, state: MaterialState | undefined): boolean {
  return kind === 'color' || (castShadow && state?.alphaMode !== 'add');
}

/** Whether a pass of this kind must sort what has this material. */
export function isSortedIn(kind: PassSetup['kind'], state: MaterialState | undefined): boolean {
  return kind === 'color' && !!(state?.isTransparent || state?.transmits);
}

/** Whether the material blends both sides of a mesh, so that it matters which is drawn first. */
export function blendsBothSides(state: MaterialState | undefined): boolean {
  return state?.alphaMode === 'blend' && state.cull === 'none';
}

/**
 * The sides to draw of a sorted mesh with this extent, each as an instance of its own. The back faces of a closed mesh
 * lie behind its front ones. A flat mesh shows only one side at a time.
 */
export function sidesInOrder(state: MaterialState | undefined, extent: Float64Array): readonly number[] {
  return blendsBothSides(state) && extent[3] * extent[4] * extent[5] > 0 ? BACK_THEN_FRONT : AT_ONCE;
}
