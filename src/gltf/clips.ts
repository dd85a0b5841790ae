import type { Animation, Node } from '@gltf-transform/core';
import { AnimationClip, type Interpolation, type Track, type TrackProperty } from '../animation';
import { readFloats } from './accessors';
import { userDataFrom, type LoadJob } from './load-job';
import type { NodePlan } from './plan';

const PROPERTIES: Record<string, TrackProperty> = {
  translation: 'position',
  rotation: 'rotation',
  scale: 'scale',
  weights: 'weights',
};
const INTERPOLATIONS: Record<string, Interpolation> = { STEP: 'step', CUBICSPLINE: 'cubic' };

/** Channels that move no node belong to extensions, and are left out. */
export function readClip(
  source: Animation,
  index: number,
  plans: ReadonlyMap<Node, NodePlan>,
  job: LoadJob,
): AnimationClip {
  const name = source.getName() || `animations[${index}]`;
  const label = `the animation "${name}"`;
  const tracks = source.listChannels().flatMap((channel): Track[] => {
    const plan = plans.get(channel.getTargetNode()!);
    const property = PROPERTIES[channel.getTargetPath()!];
    const sampler = channel.getSampler();
    if (!plan || !property) return [];
    if (!sampler?.getInput() || !sampler.getOutput()) throw job.invalid(`${label} has a channel with no keys`);
    if (!sampler.getInput()!.getCount()) return [];
    const times = readFloats(sampler.getInput()!, label, job);
    const values = readFloats(sampler.getOutput()!, label, job);
    const interpolation = INTERPOLATIONS[sampler.getInterpolation()] ?? 'linear';
    return [{ target: plan.key, property, times, values, interpolation }];
  });
  const clip = new AnimationClip({ name, tracks });
  clip.userData = userDataFrom(source.getExtras());
  return clip;
}
