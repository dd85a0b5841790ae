import type { Animation, AnimationSampler, GLTF } from '@gltf-transform/core';
import { AnimationClip, type Interpolation, type Track, type TrackProperty } from '../animation';
import { readFloats } from './accessors';
import { userDataFrom, type LoadJob } from './load-job';
import { pointerOf, resolvePointer, type Destination, type PointerScope } from './pointers';

const PROPERTIES: Record<string, TrackProperty> = {
  translation: 'position',
  rotation: 'rotation',
  scale: 'scale',
  weights: 'weights',
};
const INTERPOLATIONS: Record<string, Interpolation> = { STEP: 'step', CUBICSPLINE: 'cubic' };

export function readClip(source: Animation, index: number, scope: PointerScope, job: LoadJob): AnimationClip {
  const name = source.getName() || `animations[${index}]`;
  const label = `the animation "${name}"`;
  const tracks = source.listChannels().flatMap((channel, place): Track[] => {
    const json = scope.json.animations![index].channels[place];
    const pointer = pointerOf(json);
    const skip = (reason: string): Track[] => {
      job.warnings.add(`The animation "${name}" skips ${pointer}, ${reason}.`);
      return [];
    };
    const destinations = pointer === undefined ? plainDestinations(json, scope) : resolvePointer(pointer, scope);
    if (!destinations) return skip('which points to nothing in this file that can be animated');
    if (!destinations.length) return [];

    const sampler = channel.getSampler();
    if (!sampler?.getInput() || !sampler.getOutput()) throw job.invalid(`${label} has a channel with no keys`);
    if (!sampler.getInput()!.getCount()) return [];
    const { size = 1 } = destinations[0];
    const given = sampler.getOutput()!.getElementSize();
    if (pointer !== undefined && given !== size) return skip(`whose values have ${given} numbers and not ${size}`);
    return destinations.map((destination) => readTrack(sampler, destination, label, job));
  });
  const clip = new AnimationClip({ name, tracks });
  clip.userData = userDataFrom(source.getExtras());
  return clip;
}

/** A channel with no node or another path belongs to an unknown extension. */
function plainDestinations({ target }: GLTF.IAnimationChannel, { nodeKeys }: PointerScope): Destination[] {
  const [key, property] = [nodeKeys[target.node!], PROPERTIES[target.path]];
  return key && property ? [{ target: key, property }] : [];
}

function readTrack(sampler: AnimationSampler, destination: Destination, label: string, job: LoadJob): Track {
  const { target, property, size = 1, kept = size, scale = 1, offset = 0 } = destination;
  let interpolation = INTERPOLATIONS[sampler.getInterpolation()] ?? 'linear';
  const times = readFloats(sampler.getInput()!, label, job);
  let values = readFloats(sampler.getOutput()!, label, job);
  const isSlope = (i: number): boolean => interpolation === 'cubic' && Math.floor(i / size) % 3 !== 1;

  if (scale !== 1) values = values.map((value, i) => scale * value + (isSlope(i) ? 0 : offset));
  if (kept < size) values = values.filter((_, i) => i % size < kept);
  if (property === 'visible') {
    values = values.filter((_, i) => !isSlope(i));
    interpolation = 'step';
  }
  return { target, property, times, values, interpolation };
}
