import type { Gpu } from '../gpu/gpu';
import { hasPasses, type Effect } from './effect';
import type { Faults } from './faults';
import type { FrameRequest } from './frame-request';
import type { Encoding, ToneMapping } from './passes/output-shader';
import { FIXED_TIER_SCALE, type ViewTarget } from './view-target';

/** Effects divide by the exposure. This one is as dark as 0. */
const LEAST_EXPOSURE = 1e-30;

/** How views are drawn, and how their light reaches a destination. As it starts, it suits a render target. */
export class Composition {
  readonly request: FrameRequest;
  faults: Faults;
  /** Multiplies light as it is drawn, so that even the fixed tier holds what will show. */
  exposure = 1;
  toneMapping: ToneMapping = 'none';
  encoding: Encoding = 'linear';
  /** Multiplies the picture on its way out. */
  gain = 1;
  effects: readonly Effect[] = [];
  /** Whether their passes follow each view's own. */
  runsEffects = false;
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
    this.exposure = Math.max(exposure, LEAST_EXPOSURE);
    this.toneMapping = toneMapping;
    this.encoding = 'srgb';
    this.effects = effects;
    this.runsEffects = effects.some(hasPasses);
    this.needsRange = toneMapping !== 'none' || this.runsEffects;
    this.opaque = !alpha;
  }

  /** Chooses how a view stores its light on a device. */
  describeLight({ limits }: Gpu, target: ViewTarget): void {
    const { colorTier, samples } = this.request;
    const hasFloats = colorTier === 'float' && limits.floatSamples >= samples;
    target.format = this.needsRange && hasFloats ? 'rgba16float' : 'rgba8unorm-srgb';
    target.displayScale = this.needsRange && !hasFloats ? FIXED_TIER_SCALE : 1;
    target.lightScale = target.displayScale * this.exposure;
    target.hasToneMask = this.needsRange && this.encoding === 'srgb';
    target.samples = samples;
  }
}
