import { afterNextFrame } from '../base/next-frame';
import { QuietTimer } from '../base/quiet-timer';
import { NO_VERSION, type Version } from '../base/version';
import { Compositor } from '../frame/compositor';
import type { FrameRequest } from '../frame/frame-request';
import type { PassList } from '../frame/passes/pass-list';
import type { TargetQueue } from '../frame/target-queue';
import { ViewList, type View } from '../frame/view';
import { FIXED_TIER_SCALE } from '../frame/view-target';
import type { Gpu } from '../gpu/gpu';
import type { GpuClient } from '../gpu/gpu-client';
import { resourcesOf, type Spoilage } from '../gpu/spoilage';
import { PICTURE, targetLost, type Target } from './kept-picture';
import { TargetCopy } from './target-copy';

/** The views that were last asked for in one target, and how far they have got. */
interface Job {
  readonly target: Target;
  readonly views: ViewList;
  readonly quiet: QuietTimer;
  /** How many `render` calls have asked for the target since the last frame on the screen. */
  repeats: number;
  /** The picture's version as the job left it. Another one means that the job has been overtaken. */
  version: Version;
  isDue: boolean;
  /** Whether a loss made the views be drawn after their call, when their scenes may have changed. */
  isLate: boolean;
  /** The call whose views were drawn last, and where. */
  drawnCall: number;
  copy: TargetCopy | undefined;
  client: GpuClient | undefined;
  frame: number;
  /** What they were drawn with. It isn't worth listing for an animation, which can be drawn again at no harm. */
  resources: object[] | undefined;
}

/**
 * Draws one renderer's views into their targets. A picture is saved at once, unless the target is being animated, and
 * then when that stops. Until it is saved the views are kept, as the next best thing if the device is lost.
 */
export class TargetDraws implements TargetQueue {
  readonly #request: FrameRequest;
  readonly #jobs = new WeakMap<Target, Job>();
  /** The jobs that aren't safe yet, least recently asked for first. */
  readonly #open: Job[] = [];
  /** An animated target has its own, so that its frames upload only what changed. All others share that of `this`. */
  readonly #compositors = new Map<Job | this, Compositor>();
  #gpu: Gpu | undefined;

  constructor(request: FrameRequest) {
    this.#request = request;
  }

  add(view: View, call: number, sinceCall: number): number {
    const target = view.target as Target;
    const job = this.#jobs.get(target) ?? this.#createJob(target);
    if (job.views.call !== call) {
      job.repeats = job.views.call > sinceCall ? job.repeats + 1 : 1;
      job.version = target[PICTURE].version;
      job.isDue = true;
      job.isLate = false;
      job.quiet.noteChange();
      this.#moveToEnd(job);
    }
    job.views.add(view, call);
    return job.repeats;
  }

  draw(gpu: Gpu, passes: PassList, isAsked: boolean): void {
    const open = this.#open;
    for (let i = 0; i < open.length; i++) {
      const job = open[i];
      const picture = job.target[PICTURE];
      if (picture.version !== job.version) {
        this.#close(job);
        i--;
      } else if (job.isDue || picture.isLost) {
        const isOnTime = isAsked && job.views.call === this.#request.call;
        job.isLate ||= !isOnTime && (job.views.call !== job.drawnCall || picture.isLost);
        this.#drawJob(job, gpu, passes);
      }
    }
  }

  spoil(gpu: Gpu, { frame, isBad }: Spoilage): boolean {
    if (!isBad) return false;
    const isSpoilt = (job: Job): boolean => job.frame >= frame && (job.resources?.some(isBad) ?? true);
    const spoilt = this.#open.filter((job) => job.copy?.gpu === gpu && isSpoilt(job));
    for (const job of spoilt) job.isDue = true;
    return spoilt.length > 0;
  }

  release(gpu: Gpu): void {
    if (gpu !== this.#gpu) return;
    for (const compositor of this.#compositors.values()) compositor.release();
    this.#compositors.clear();
    this.#gpu = undefined;
  }

  dispose(): void {
    for (const job of [...this.#open]) {
      void job.target[PICTURE].save();
      this.#close(job);
    }
  }

  #createJob(target: Target): Job {
    const job: Job = {
      target,
      views: new ViewList(),
      quiet: new QuietTimer(() => void this.#finish(job)),
      repeats: 0,
      version: NO_VERSION,
      isDue: false,
      isLate: false,
      drawnCall: 0,
      copy: undefined,
      client: undefined,
      frame: 0,
      resources: undefined,
    };
    this.#jobs.set(target, job);
    return job;
  }

  #moveToEnd(job: Job): void {
    const open = this.#open;
    const at = open.indexOf(job);
    if (at >= 0) open.copyWithin(at, at + 1);
    open[at < 0 ? open.length : open.length - 1] = job;
  }

  #drawJob(job: Job, gpu: Gpu, passes: PassList): void {
    const { target, views, quiet } = job;
    const picture = target[PICTURE];
    views.trim();
    job.isDue = false;
    job.drawnCall = views.call;
    job.client = gpu.client;
    job.frame = gpu.frame;
    try {
      const copy = (job.copy = gpu.copies.get(target, TargetCopy));
      const destination = copy.destination(target);
      const compositor = this.#compositorFor(quiet.isAnimating ? job : this, gpu);
      const { composition } = compositor;
      composition.needsRange = target.float;
      composition.encoding = target.float ? 'unclipped' : 'linear';
      composition.gain = target.float && destination.format !== 'rgba16float' ? FIXED_TIER_SCALE : 1;
      compositor.addPasses(passes, views, destination, destination.width / target.width);
      passes.run();
      copy.drawn(target);
      job.resources = quiet.isAnimating ? undefined : resourcesOf(gpu.listQueued([]), gpu.ledger);
      gpu.flush();
      job.version = picture.version;
      picture.canRedraw = true;
      if (!quiet.isAnimating) void picture.save();
    } catch (error) {
      this.#request.faults.report(error);
      picture.canRedraw = false;
      job.version = NO_VERSION;
    }
    if (!quiet.isWaiting || (job.isLate && !quiet.isAnimating)) queueMicrotask(() => void this.#finish(job));
  }

  #compositorFor(key: Job | this, gpu: Gpu): Compositor {
    if (this.#gpu && gpu !== this.#gpu) this.release(this.#gpu);
    this.#gpu = gpu;
    if (!this.#compositors.has(key)) this.#compositors.set(key, new Compositor(gpu, this.#request));
    return this.#compositors.get(key)!;
  }

  /** The target has stopped changing. The job ends once its picture is saved, and nothing can spoil that any more. */
  async #finish(job: Job): Promise<void> {
    const { call } = job.views;
    // A loss and its recovery can stall the page, so an animation may only seem to have stopped.
    if (job.isLate) await afterNextFrame();
    if (job.views.call !== call) return;
    const { target, version, copy, client } = job;
    const picture = target[PICTURE];
    if (!this.#open.includes(job)) return;
    if (picture.version !== version) return this.#close(job);
    if (job.isDue) return;
    if (job.isLate) {
      job.isLate = false;
      const outcome = 'It shows its last views as their scenes are now. ';
      this.#request.listener.failed(targetLost(target, outcome), `${version}`);
    }
    await Promise.all([picture.save(), copy!.gpu.settle(client!)]);
    if (job.version === version && !job.isDue && !picture.isLost) this.#close(job);
  }

  #close(job: Job): void {
    const at = this.#open.indexOf(job);
    if (at < 0) return;
    const picture = job.target[PICTURE];
    this.#open.splice(at, 1);
    if (picture.version === job.version) picture.canRedraw = false;
    job.quiet.cancel();
    job.views.clear();
    job.copy?.rest();
    job.copy = job.client = job.resources = undefined;
    for (const key of this.#open.length ? [job] : [job, this]) {
      this.#compositors.get(key)?.release();
      this.#compositors.delete(key);
    }
  }
}
