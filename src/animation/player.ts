import { DiptychError } from '../backend/error';
import { defineReadonly } from '../base/readonly';
import { Snapshot } from '../base/snapshot';
import { Stateful } from '../base/stateful';
import { checkBoolean, checkNumber, checkType, invalid } from '../math/checks';
import { checkOptions } from '../math/options';
import { SceneNode } from '../scene/scene-node';
import { bind, type Binding } from './binding';
import { Channel } from './channel';
import { AnimationClip } from './clip';
import { ADVANCE, CHANNELS, IS_OVER, JUST_FINISHED, Playback, STOP_OPTIONS, type PlayOptions } from './playback';
import { Playhead } from './playhead';
import { SoloPose } from './solo-pose';
import { PARSED } from './track';

/** Plays and blends clips on the nodes below one root. It has no clock: call `update` before each frame. */
export class AnimationPlayer extends Stateful {
  declare readonly root: SceneNode;
  /** Those that can be played by name. */
  declare readonly clips: readonly AnimationClip[];
  #paused = false;
  readonly #targets: ReadonlyMap<string, SceneNode> | undefined;
  readonly #channels = new WeakMap<object, Partial<Record<string, Channel>>>();
  // Both lists are replaced and never edited, so that a callback may play or stop clips during an update.
  #playing: readonly Playback[] = [];
  #moved: readonly Channel[] = [];
  /** The times and weights that the channels were last blended for. */
  readonly #blendedFor = new Snapshot();
  /** Whether any channel's rest follows a shared material, which may change at any time. */
  #hasLoans = false;
  readonly #playhead = new Playhead();
  /** Present while one clip plays that suits it. */
  #solo: SoloPose | undefined;

  /** `targets` gives nodes for tracks' names. Any other name is looked for below `root`. */
  constructor(root: SceneNode, clips: readonly AnimationClip[] = [], targets?: ReadonlyMap<string, SceneNode>) {
    super();
    defineReadonly(this, 'root', checkType('AnimationPlayer', 'root', root, SceneNode as never, 'a node'));
    if (!Array.isArray(clips) || !clips.every((clip) => clip instanceof AnimationClip)) {
      throw invalid(this, 'clips', clips, 'an array of AnimationClips');
    }
    if (targets && !targets.get) throw invalid(this, 'targets', targets, 'a Map from names to nodes');
    defineReadonly(this, 'clips', Object.freeze([...clips]));
    this.#targets = targets && new Map(targets);
    this.#targets?.forEach((node, name) => checkType(this, name, node, SceneNode as never, 'a node as its target'));
  }

  /** While true, `update` lets no time pass. */
  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    this.#paused = checkBoolean(this, 'paused', paused);
  }

  /** Oldest first, with any that are fading out or holding their last pose. */
  get playing(): readonly Playback[] {
    return Object.freeze(this.#playing);
  }

  /** Plays a clip in place of all others, cross-fading over `fade` seconds. The nodes take the pose at once. */
  play(clip: AnimationClip | string, options: PlayOptions = {}): Playback {
    const others = this.#playing;
    const playback = this.#start(clip, options);
    for (const other of others) other.stop({ fade: options.fade });
    this.update(0);
    return playback;
  }

  /** Plays a clip beside the others. Where several move one property, it takes their mean by weight. */
  add(clip: AnimationClip | string, options: PlayOptions = {}): Playback {
    const playback = this.#start(clip, options);
    this.update(0);
    return playback;
  }

  /** Stops every clip, and returns the nodes to where they were before any played. */
  stop(options: { fade?: number } = {}): void {
    checkOptions(this, options, STOP_OPTIONS);
    for (const playback of this.#playing) playback.stop(options);
    this.update(0);
  }

  /** Moves every playing clip to a time in seconds, and poses the nodes at once. */
  seek(time: number): void {
    checkNumber(this, 'time', time);
    for (const playback of this.#playing) playback.time = time;
    this.update(0);
  }

  /** Lets `delta` seconds pass, and poses the nodes. */
  update(delta: number): void {
    checkNumber(this, 'delta', delta, 0);
    const playing = this.#playing;
    let anyOver = false;
    for (let i = 0; i < playing.length; i++) {
      const playback = playing[i];
      playback[ADVANCE](this.#paused ? 0 : delta);
      anyOver ||= playback[IS_OVER];
      this.#blendedFor.add(playback.time).add(playback.weight);
    }
    // Clips that are paused or finished hold their pose, with no track to sample. Starting a clip updates with 0.
    this.#pose(this.#blendedFor.end() || !delta || this.#hasLoans);
    if (anyOver) this.#dropStopped();

    for (let i = 0; i < playing.length; i++) {
      if (!playing[i][JUST_FINISHED]) continue;
      playing[i][JUST_FINISHED] = false;
      playing[i].onFinish?.();
    }
  }

  override toString(): string {
    return `AnimationPlayer of ${this.root}`;
  }

  #pose(resamples: boolean): void {
    const playing = this.#playing, moved = this.#moved, playhead = this.#playhead;
    if (this.#solo && playing[0].weight >= 1) {
      playhead.moveTo(playing[0].time);
      if (resamples) this.#solo.sample(playhead);
      this.#solo.write();
    } else if (resamples) {
      for (let i = 0; i < playing.length; i++) {
        const { [CHANNELS]: channels, clip, time, weight } = playing[i];
        playhead.moveTo(time);
        if (weight > 0) for (let k = 0; k < channels.length; k++) channels[k]?.add(clip.tracks[k], playhead, weight);
      }
      for (let i = 0; i < moved.length; i++) moved[i].apply();
    } else {
      for (let i = 0; i < moved.length; i++) moved[i].write();
    }
  }

  #start(wanted: AnimationClip | string, options: PlayOptions): Playback {
    const clip = typeof wanted === 'string' ? this.#named(wanted) : wanted;
    checkType(this, 'the clip', clip, AnimationClip, 'an AnimationClip, or the name of one');
    const playback = new Playback(clip, options);
    const nodes = clip.tracks.map(({ target }) => this.#targets?.get(target) ?? this.root.find(target));
    const bindings = clip.tracks.map((track, i) => bind(track[PARSED], track.target, nodes[i], this.root));
    // One of a file's own clips may belong to another of its scenes.
    if (nodes.length && !bindings.some(Boolean) && !(this.#targets && this.clips.includes(clip))) {
      const { target, property } = clip.tracks[0];
      const cure = `Name the nodes as its tracks do: the first needs a "${target}" that has ${property}`;
      throw new DiptychError('invalid-animation', `${clip} moves no node below ${this.root}. ${cure}.`);
    }

    playback[CHANNELS] = bindings.map((binding) => binding && this.#channel(binding));
    this.#setPlaying([...this.#playing, playback]);
    return playback;
  }

  #named(name: string): AnimationClip {
    const clip = this.clips.find((each) => each.name === name);
    if (clip) return clip;
    const names = JSON.stringify(this.clips.map((each) => each.name));
    throw new DiptychError('unknown-clip', `${this} has no clip called "${name}". Choose from ${names}.`);
  }

  #channel(binding: Binding): Channel {
    const ofSubject = this.#channels.get(binding.subject) ?? {};
    this.#channels.set(binding.subject, ofSubject);
    return (ofSubject[binding.key] ??= new Channel(binding));
  }

  /** What no clip moves any more has just returned to rest, and is the app's to move again. */
  #dropStopped(): void {
    const before = this.#moved;
    this.#setPlaying(this.#playing.filter((playback) => !playback[IS_OVER]));
    const moved = new Set(this.#moved);
    for (const channel of before) {
      if (moved.has(channel)) continue;
      delete this.#channels.get(channel.binding.subject)![channel.binding.key];
      channel.release();
    }
  }

  #setPlaying(playing: readonly Playback[]): void {
    this.#playing = playing;
    this.#moved = [...new Set(playing.flatMap((playback) => playback[CHANNELS]))].filter((channel) => !!channel);
    this.#hasLoans = this.#moved.some(({ binding }) => binding.loan);
    this.#solo = playing.length === 1 && SoloPose.suits(playing[0]) ? new SoloPose(playing[0]) : undefined;
  }
}
