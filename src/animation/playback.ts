import { defineReadonly } from '../base/readonly';
import { Stateful } from '../base/stateful';
import { checkBoolean, checkFunction, checkNumber } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Channel } from './channel';
import type { AnimationClip } from './clip';

export const CHANNELS = Symbol('channels');
export const JUST_FINISHED = Symbol('justFinished');
export const IS_OVER = Symbol('isOver');
export const ADVANCE = Symbol('advance');

export interface PlayOptions {
  /** Where to start, in seconds. Default: the start, or the end where `speed` is negative. */
  time?: number;
  /** Default true. Without it, the clip stops on its last pose and holds it. */
  loop?: boolean;
  /** Negative plays backwards. Default 1. */
  speed?: number;
  /** Its share of the blend. Default 1. */
  weight?: number;
  /** Seconds over which it fades in. Default 0. */
  fade?: number;
  /** Called from `update` when a clip that doesn't loop reaches its end. */
  onFinish?: () => void;
}

const PLAY_OPTIONS: OptionKinds<PlayOptions> = {
  time: 'number',
  loop: 'boolean',
  speed: 'number',
  weight: 'number',
  fade: 'number',
  onFinish: 'function',
};
/** @internal */
export const STOP_OPTIONS: OptionKinds<{ fade?: number }> = { fade: 'number' };

/** One run of a clip on one player. Changes to it show at the player's next `update`. */
export class Playback extends Stateful {
  declare readonly clip: AnimationClip;
  /** @internal One for each of the clip's tracks, where it has found its property. */
  [CHANNELS]: readonly (Channel | undefined)[] = [];
  /** @internal Whether it has reached its end, and `onFinish` has yet to hear. */
  [JUST_FINISHED] = false;
  #loop = true;
  #paused = false;
  #onFinish: (() => void) | undefined;
  #time = 0;
  #speed = 1;
  #weight = 0;
  #targetWeight = 0;
  #fadeLeft = 0;
  #stopping = false;
  #finished = false;

  /** @internal */
  constructor(clip: AnimationClip, options: PlayOptions) {
    super();
    const { loop = true, speed = 1, weight = 1, fade = 0, time, onFinish } = checkOptions(clip, options, PLAY_OPTIONS);
    defineReadonly(this, 'clip', clip);
    this.loop = loop;
    this.speed = speed;
    this.time = time ?? (speed < 0 ? clip.duration : 0);
    this.onFinish = onFinish;
    this.fadeTo(weight, fade);
  }

  get loop(): boolean {
    return this.#loop;
  }

  set loop(loop: boolean) {
    this.#loop = checkBoolean(this.clip, 'loop', loop);
  }

  /** Holds `time` still. Fades go on. */
  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    this.#paused = checkBoolean(this.clip, 'paused', paused);
  }

  get onFinish(): (() => void) | undefined {
    return this.#onFinish;
  }

  set onFinish(onFinish: (() => void) | undefined) {
    this.#onFinish = onFinish == null ? undefined : checkFunction(this.clip, 'onFinish', onFinish);
  }

  /** In seconds. A time outside the clip wraps if it loops, and is otherwise held at the nearer end. */
  get time(): number {
    return this.#time;
  }

  set time(time: number) {
    const { duration } = this.clip;
    checkNumber(this.clip, 'time', time);
    const wraps = this.loop && duration > 0 && (time < 0 || time > duration);
    this.#time = wraps ? time - duration * Math.floor(time / duration) : Math.min(Math.max(time, 0), duration);
    this.#finished = false;
  }

  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    this.#speed = checkNumber(this.clip, 'speed', speed);
  }

  /** Setting it ends a fade. */
  get weight(): number {
    return this.#weight;
  }

  set weight(weight: number) {
    this.fadeTo(weight, 0);
  }

  /** Whether it doesn't loop, and has played to its end. */
  get finished(): boolean {
    return this.#finished;
  }

  /** @internal Whether it has been stopped, and has faded out. */
  get [IS_OVER](): boolean {
    return this.#stopping && !this.#fadeLeft;
  }

  /** Moves `weight` evenly to a new value. */
  fadeTo(weight: number, seconds: number): void {
    checkNumber(this.clip, 'weight', weight, 0);
    this.#fadeLeft = checkNumber(this.clip, 'fade', seconds, 0);
    this.#targetWeight = weight;
    if (!seconds) this.#weight = weight;
    this.#stopping = false;
  }

  /** Fades it out, and then takes it off its player. */
  stop(options: { fade?: number } = {}): void {
    const { fade = 0 } = checkOptions(this.clip, options, STOP_OPTIONS);
    this.fadeTo(0, fade);
    this.#stopping = true;
  }

  /** @internal */
  [ADVANCE](seconds: number): void {
    const step = Math.min(seconds, this.#fadeLeft);
    if (step) this.#weight += ((this.#targetWeight - this.#weight) * step) / this.#fadeLeft;
    this.#fadeLeft -= step;
    if (!this.#fadeLeft) this.#weight = this.#targetWeight;
    if (this.paused || !seconds || !this.#speed) return;

    const wasFinished = this.#finished;
    this.time = this.#time + seconds * this.#speed;
    this.#finished = !this.loop && this.#time === (this.#speed < 0 ? 0 : this.clip.duration);
    this[JUST_FINISHED] = this.#finished && !wasFinished && !this.#stopping;
  }
}
