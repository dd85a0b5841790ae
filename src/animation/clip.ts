import { last } from '../base/arrays';
import { ownTrack, type OwnedTrack, type Track } from './track';

export interface AnimationClipOptions {
  name?: string;
  tracks: readonly Track[];
}

/** Keyframes that find their nodes by name. A clip holds no pose, so any number of players may play it at once. */
export class AnimationClip {
  name: string;
  readonly tracks: readonly OwnedTrack[];
  /** The time of the last key, in seconds. */
  readonly duration: number;
  /** Yours to fill. */
  userData: Record<string, unknown> = {};

  /** Copies the keys that it is given. */
  constructor({ name = '', tracks }: AnimationClipOptions) {
    this.name = name;
    this.tracks = tracks.map((track) => ownTrack(this, track));
    this.duration = this.tracks.reduce((latest, { times }) => Math.max(latest, last(times)!), 0);
  }

  toString(): string {
    return `AnimationClip "${this.name}"`;
  }
}
