import type { Bindings } from '../../gpu/bindings';
import type { Gpu } from '../../gpu/gpu';
import type { Releasable } from '../../gpu/releasable';
import type { Slot, Step } from '../../shading/program';
import type { PassSetup } from '../batching/pass-setup';
import type { Overlay } from '../overlay';
import type { PartContext } from '../parts/view-part';
import type { FrameTexture } from '../passes/frame-texture';
import type { PassList } from '../passes/pass-list';
import type { ViewContent } from '../view-content';
import type { ViewUniforms } from '../view-uniforms';

/** What an optional part of lighting adds to the shaders of a view. It is a constant. */
export interface LightingShader {
  /** Added to group 0. */
  readonly slots: readonly Slot[];
  /** Declares `lightVisibility`, the fraction of one light that reaches the surface. */
  readonly shadowing?: Step;
  /** Lowers `surfaceOcclusion`, before any light is added. */
  readonly occlusion?: Step;
  readonly environment?: PassSetup['environment'];
  /** Steps that alter `color` for every material, lit or not. */
  readonly finishing?: readonly Step[];
}

/** One view's state for an optional part of lighting, such as fog. */
export interface LightingPlugin extends Releasable {
  readonly shader: LightingShader;
  /** The frame's textures that its shader samples. */
  readonly reads?: readonly FrameTexture[];
  /** Lists the passes that write those textures. */
  addPasses?(passes: PassList, lighting: LightingContext): void;
  /** Fills its slots, which start at `first`. */
  bind(bindings: Bindings, first: number): void;
}

/** What a scene's shadows, environment and fog, and the renderer's effects, get in `ADD_TO_VIEW`. */
export interface LightingContext {
  readonly gpu: Gpu;
  readonly view: ViewUniforms;
  readonly content: ViewContent;
  readonly overlays: readonly Overlay[];
  readonly parts: PartContext;
  /** The view's plug-in of this kind, which then takes part in this frame. */
  use<Plugin extends LightingPlugin>(Kind: new (gpu: Gpu) => Plugin): Plugin;
  /** Gives a light's record a number, other than 0, which `lightVisibility` then receives for that light. */
  setShadow(record: number, shadow: number): void;
}
