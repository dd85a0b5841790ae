import { last } from '../base/arrays';
import { defineReadonly } from '../base/readonly';
import { Stateful } from '../base/stateful';
import { invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { ownTrack, type OwnedTrack, type Track } from './track';

export interface AnimationClipOptions {
  name?: string;
  tracks: readonly Track[];
}

const CLIP_OPTIONS: OptionKinds<AnimationClipOptions> = { name: 'string', tracks: 'object' };

/** Keyframes that find their targets by name. A clip holds no pose, so any number of players may play it at once. */
export class AnimationClip extends Stateful {
  name: string;
  declare readonly tracks: readonly OwnedTrack[];
  /** The time of the last key, in seconds. */
  declare readonly duration: number;
  /** Yours to fill. */
  userData: Record<string, unknown> = {};

  /** Copies the keys that it is given. */
  constructor(options: AnimationClipOptions) {
    super();
    const { name = '', tracks } = checkOptions('AnimationClip', options, CLIP_OPTIONS);
    this.name = name;
    if (!Array.isArray(tracks)) throw invalid(this, 'tracks', tracks, 'an array of tracks');
    const owned: OwnedTrack[] = [];
    for (const [i, track] of tracks.entries()) owned.push(ownTrack(`${this}: tracks[${i}]`, track, last(owned)));
    const duration = owned.reduce((latest, { times }) => Math.max(latest, last(times)!), 0);
    defineReadonly(this, 'tracks', Object.freeze(owned));
    defineReadonly(this, 'duration', duration);
  }

  override toString(): string {
    return `AnimationClip "${this.name}"`;
  }
}
