import type { AnimationClip, Box, Point } from 'diptych';
import type { GltfModel } from 'diptych/gltf';
import { vec3 } from 'gl-matrix';

const SAMPLES = 32;

/** A box around everywhere that a clip takes a model. It poses a spare copy, so nothing on show moves. */
export function boundsOfClip(model: GltfModel, clip: AnimationClip): Box {
  const copy = model.instantiate();
  copy.player.play(clip, { loop: false });
  const [min, max] = [[Infinity, Infinity, Infinity], [-Infinity, -Infinity, -Infinity]] as Point[];
  for (const time of momentsOf(clip)) {
    copy.player.seek(time);
    const bounds = copy.worldBounds;
    vec3.min(min, min, bounds.min);
    vec3.max(max, max, bounds.max);
  }
  return { min, max };
}

/** Even steps, and the keys of any track that has few, since a quick leap could fall between the steps. */
function momentsOf({ duration, tracks }: AnimationClip): Set<number> {
  const moments = new Set(Array.from({ length: SAMPLES + 1 }, (_, step) => (duration * step) / SAMPLES));
  for (const { times } of tracks) {
    if (moments.size + times.length <= 4 * SAMPLES) for (const time of times) moments.add(time);
  }
  return moments;
}

export function encloses(outer: Box, inner: Box): boolean {
  const slack = vec3.distance(outer.min, outer.max) / 20;
  return inner.min.every((min, axis) => min >= outer.min[axis] - slack && inner.max[axis] <= outer.max[axis] + slack);
}
