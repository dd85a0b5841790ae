import type { Bindings } from '../../gpu/bindings';
import type { DrawList } from '../../gpu/draw-list';
import type { Gpu } from '../../gpu/gpu';
import type { TransientCache } from '../../gpu/transient-cache';
import type { Material } from '../../materials/material';
import type { MaterialState } from '../../materials/material-state';
import { shaderOf } from '../../shading/material-shader';
import { BACK_ONLY, BOTH_SIDES, FRONT_ONLY } from '../../shading/mesh-steps';
import { inputsOf, type PartContext } from '../parts/view-part';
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
  /** What a `'color'` pass has for materials to read. */
  readonly parts: PartContext | undefined;
  /** The view's material, where it takes the place of every mesh's. Shadows keep their own. */
  readonly override: Material | undefined;
  /** The draws of the pass that is being recorded: the opaque one, and while `blended` is drained, the blended one. */
  readonly draws: DrawList;
  /** Takes what must be drawn from back to front. A shadow pass sorts nothing. */
  readonly blended: BlendList;
  /** For what a drawable keeps on the device from frame to frame. */
  readonly cache: TransientCache;
  /** For data that many draws add to. It is sent once the pass has seen all of its meshes. */
  uploadAtEnd(data: { upload(): void }): void;
}

/** Whether a pass of this kind draws such a thing at all. Light that is only added casts no shadow. */
export function isDrawnIn(kind: PassSetup['kind'], castShadow: boolean, state: MaterialState | undefined): boolean {
  if (kind === 'color') return true;
  if (kind === 'shadow') return castShadow && !(state && (state.alphaMode === 'add' || castsNoShadow(state)));
  return kind === 'silhouette' || (!!state && isSolid(state));
}

function castsNoShadow({ type }: MaterialState): boolean {
  return !!shaderOf(type).castsNoShadow;
}

/** A material that reads its view can't be part of what it reads. */
function isSolid(state: MaterialState): boolean {
  return state.depthTest && state.depthWrite && !state.isTransparent && !inputsOf(state).length;
}

/** Whether a pass of this kind must sort what has this material. */
export function isSortedIn(kind: PassSetup['kind'], state: MaterialState | undefined): boolean {
  return kind === 'color' && !!(state?.isTransparent || state?.transmits);
}

/** The bit of a state's `layers` for glass with a thickness, whose near side accounts for the whole way through it. */
export const THICK_LAYER = 128;

/** Whether one side of a mesh shows through the other, so that it matters which is drawn first. */
export function blendsBothSides(state: MaterialState | undefined): boolean {
  if (state?.cull !== 'none') return false;
  return state.alphaMode === 'blend' || (state.transmits && !(state.layers & THICK_LAYER));
}

/**
 * The sides to draw of a sorted mesh with this extent, each as an instance of its own. The back faces of a closed mesh
 * lie behind its front ones. A flat mesh shows only one side at a time.
 */
export function sidesInOrder(state: MaterialState | undefined, extent: Float64Array): readonly number[] {
  return blendsBothSides(state) && extent[3] * extent[4] * extent[5] > 0 ? BACK_THEN_FRONT : AT_ONCE;
}
