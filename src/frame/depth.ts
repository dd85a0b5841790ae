/** How a pass stores depth, so that it tells near surfaces apart at any distance on any device. */
import type { Limits } from '../backend/backend';

/**
 * - `'forward'`: 0 at the near plane and 1 at the far one. It suits a parallel projection, whose depth is linear.
 * - `'reversed'`: 1 at the near plane. Perspective crowds depths near the far end, and floats are finest near 0.
 * - `'reversed-coarse'`: the same on a device without clip control, which rounds every depth to a step of about 2⁻²⁴.
 * - `'fragment'`: the fragment shader writes the reversed depth, which escapes that rounding. It turns off the early
 *   depth test, so it is used only for a view that the coarse mode can't serve.
 */
export type DepthMode = 'forward' | 'reversed' | 'reversed-coarse' | 'fragment';

/** Up to this many times the near plane's distance, coarse depth tells apart about one part in 10,000. */
export const COARSE_DEPTH_RANGE = 1024;

/** Each is well above the rounding error of its mode: relative where depth is a true float, and otherwise absolute. */
const BIAS_STEPS: Record<DepthMode, readonly [z: number, w: number]> = {
  forward: [0, -(2 ** -21)],
  reversed: [2 ** -16, 0],
  'reversed-coarse': [2 ** -16, 2 ** -22],
  fragment: [2 ** -16, 0],
};

/** The mode for a camera's view, unless it must be `'fragment'` because of how far the view reaches. */
export function hardwareDepthMode(isParallel: boolean, { zeroToOneDepth }: Limits): DepthMode {
  if (isParallel) return 'forward';
  return zeroToOneDepth ? 'reversed' : 'reversed-coarse';
}

/** Turns a matrix to clip space whose depth runs from 0 at the near plane into one that suits the mode. */
export function orientDepth(toClip: Float64Array, mode: DepthMode): Float64Array {
  if (mode !== 'forward') for (let at = 0; at < 16; at += 4) toClip[at + 2] = toClip[at + 3] - toClip[at + 2];
  return toClip;
}

/** The depth of the far plane. */
export function clearDepthFor(mode: DepthMode): number {
  return mode === 'forward' ? 1 : 0;
}

/** What a material's `depthBias` of 1 adds to clip z, as weights of clip z and w. */
export function depthBiasStep(mode: DepthMode): readonly number[] {
  return BIAS_STEPS[mode];
}
