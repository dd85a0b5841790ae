import type { Gpu } from '../gpu/gpu';
import type { Effect } from './effect';
import type { Faults } from './faults';
import type { FrameRequest } from './frame-request';
import type { OutputMode } from './passes/output-shader';
import type { ViewTarget } from './view-target';

/** The fixed tier gives up two bits of its precision to hold light up to 4. */
export const FIXED_TIER_SCALE = 1 / 4;

/** How views are drawn, and how their light reaches a destination. As it starts, it suits a render target. */
export class Composition {
  readonly request: FrameRequest;
  faults: Faults;
  output: OutputMode = 'linear';
  /** Multiplies the light on its way out. */
  gain = 1;
  effects: readonly Effect[] = [];
  /** Whether light above 1 can show in the result, so that views must keep it. */
  needsRange = false;
  /** Whether black lies behind the views. */
  opaque = false;
  /** Whether the request's immediate calls are drawn, in the views that show the first view's scene. */
  hasCalls = false;
  /** Whether to ready everything on the device, in view or not. */
  preparing = false;
  /** Whether a view may write depth from the fragment shader, if it reaches far enough to need that. */
  allowsFragmentDepth = true;

  constructor(request: FrameRequest) {
    this.request = request;
    this.faults = request.faults;
  }

  /** Takes on the renderer's present tone mapping, exposure, effects and alpha. */
  followScreen(): void {
    const { toneMapping, exposure, effects, alpha } = this.request;
    this.output = toneMapping;
    this.gain = exposure;
    this.effects = effects;
    this.needsRange = toneMapping !== 'none' || exposure !== 1 || effects.length > 0;
    this.opaque = !alpha;
  }

  /** Chooses how a view stores its light on a device. */
  describeLight({ limits }: Gpu, target: ViewTarget): void {
    const { colorTier, samples } = this.request;
    const hasFloats = colorTier === 'float' && limits.floatSamples >= samples;
    target.format = this.needsRange && hasFloats ? 'rgba16float' : 'rgba8unorm-srgb';
    target.lightScale = this.needsRange && !hasFloats ? FIXED_TIER_SCALE : 1;
    target.samples = samples;
  }
}
