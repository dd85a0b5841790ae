import type { ViewUniforms } from '../view-uniforms';
import type { PartContext } from './view-part';

/** Has a pass see what its view does. With a `longestSide` it sees the uncropped view, made smaller if it must be. */
export function followView(follower: ViewUniforms, { view, target }: PartContext, longestSide?: number): ViewUniforms {
  const { width, height } = longestSide ? target.full : target.shown;
  const scale = longestSide ? Math.min(longestSide / Math.max(width, height), 1) : 1;
  follower.worldToView.set(view.worldToView);
  follower.projection.set(view.wholeProjection);
  follower.width = Math.round(width * scale) || 1;
  follower.height = Math.round(height * scale) || 1;
  follower.pixelRatio = view.pixelRatio * scale;
  if (!longestSide) follower.corner.set(view.corner);
  follower.update(longestSide ? undefined : target);
  return follower;
}
