import type { DepthFormat } from '../../backend/resources';
import type { Bindings } from '../../gpu/bindings';
import type { Gpu } from '../../gpu/gpu';
import type { Releasable } from '../../gpu/releasable';
import type { MaterialState } from '../../materials/material-state';
import type { Scene } from '../../scene/scene';
import { variantOf, type MaterialInput } from '../../shading/material-shader';
import type { GlassSorter } from '../batching/blend-list';
import type { DepthMode } from '../depth';
import type { FramePass } from '../passes/frame-pass';
import type { FrameTexture } from '../passes/frame-texture';
import type { PassList } from '../passes/pass-list';
import type { ViewAttachments } from '../view-attachments';
import type { ViewContent } from '../view-content';
import type { ViewTarget } from '../view-target';
import type { ViewUniforms } from '../view-uniforms';

/** Something that a view makes only while an effect or a material asks for it, such as a picture of its depth. */
export interface ViewPart extends Releasable {
  /** Lists its passes, ahead of the view's opaque one. */
  addPasses?(passes: PassList, context: PartContext): void;
}

/** A part that materials read. It fills the slots of their `MaterialInput`. */
export interface ViewInput extends ViewPart {
  /** The frame's textures that those materials sample. */
  readonly reads?: readonly FrameTexture[];
  /** Lists passes, after the opaque one, that draw and copy all that lies behind transmissive surfaces. */
  addCopies?(passes: PassList, view: GlassView, context: PartContext): GlassSorter;
  /** Its slots start at `first`. */
  bind(bindings: Bindings, first: number): void;
}

/** What such passes know of their view. */
export interface GlassView {
  readonly target: ViewTarget;
  readonly attachments: ViewAttachments;
  /** In a capture with tiles, the mip level of the whole picture that is drawn ahead of them; else 0. */
  readonly overviewLevel: number;
  /** Whether this frame draws that level. */
  readonly isOverview: boolean;
  /** Makes a pass that draws what is sorted, as far as one layer of glass. Round 0 is the deepest. */
  createBlendedPass(round: number): FramePass;
}

/** What a part knows of its view. */
export interface PartContext {
  readonly gpu: Gpu;
  readonly scene: Scene;
  readonly view: ViewUniforms;
  readonly content: ViewContent;
  readonly target: ViewTarget;
  readonly depthFormat: DepthFormat;
  readonly depthMode: DepthMode;
  readonly passes: PassList;
  /** The view's part under `key`, by default its kind. The first call in a frame lists its passes. */
  use<Part extends ViewPart>(Kind: new (gpu: Gpu) => Part, key?: unknown): Part;
  /** Hands a texture of the view's size to its effects, which find it in `extras`. */
  share(name: string | number, texture: FrameTexture): void;
}

export const NO_INPUTS: readonly MaterialInput[] = [];

const inputsByState = new WeakMap<MaterialState, readonly MaterialInput[]>();

/** What a material reads of its view. Unlike `variantOf`, it allocates nothing. */
export function inputsOf(state: MaterialState | undefined): readonly MaterialInput[] {
  if (!state) return NO_INPUTS;
  if (!inputsByState.has(state)) inputsByState.set(state, variantOf(state).inputs ?? NO_INPUTS);
  return inputsByState.get(state)!;
}

export function kindOf({ Kind }: MaterialInput): new (gpu: Gpu) => ViewInput {
  return Kind as new (gpu: Gpu) => ViewInput;
}
