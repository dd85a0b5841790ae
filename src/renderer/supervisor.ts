import { DiptychError } from '../backend';
import { throwIfAborted, unlessAborted } from '../backend/abort';
import { asStartError, type Attempt, NoBackendError } from './attempts';
import type { Candidate } from './candidates';
import { withDeadline } from './deadline';
import type { Emitter } from './events';
import { type Host, type Session, startSession, type Trial } from './session';

/** In milliseconds: the default `startTimeout`. */
const START_TIMEOUT = 8000;
/** The least time that a backend gets once no other can start: to give up on it leaves a blank canvas. */
const LAST_RESORT_TIMEOUT = 30_000;
/** Milliseconds before each round of recovery. A browser needs a moment to restart its GPU process. */
const RECOVERY_DELAYS = [0, 250, 1000, 3000];
/**
 * A backend that is lost within this many milliseconds of starting may be causing its own loss, or be taking turns
 * with other code on the page that wants every context.
 */
const EARLY_LOSS_WINDOW = 5000;
/** How many early losses in a row make recovery try the other backends first, and how many end it. */
const EARLY_LOSSES_TO_MOVE_ON = 10;
const EARLY_LOSSES_TO_GIVE_UP = 60;

type Reason = 'switch' | 'recovery' | undefined;

export interface SupervisorHost extends Host {
  readonly events: Emitter;
  /** Called with a session that has just lost its device. */
  lost(session: Session): void;
  /** Called as a session is about to go on screen, and once it is there, to draw the last frame with it. */
  adopting(): void;
  adopted(): void;
}

/**
 * Decides which backend draws for one renderer. Start-up, switches and rounds of recovery take turns in one queue, so
 * each request sees the outcome of those before it.
 */
export class Supervisor {
  /** Undefined while lost. */
  session: Session | undefined;
  /** What draws now, or drew last. */
  candidate: Candidate;
  attempts: readonly Attempt[] = [];
  readonly #host: SupervisorHost;
  readonly #candidates: readonly Candidate[];
  readonly #timeout: number;
  readonly #lastResortTimeout: number;
  #queue: Promise<unknown> = Promise.resolve();
  /** Aborts at the end of the queue's present turn. */
  #turn = new AbortController();
  /** Resolves when the latest loss is recovered from, and rejects when recovery gives up. */
  #recovery: Promise<void> | undefined;
  /** Cuts short the pause before a round of recovery. */
  #wake: (() => void) | undefined;
  #earlyLosses = 0;

  constructor(host: SupervisorHost, candidates: readonly Candidate[], timeout: number | undefined) {
    this.#host = host;
    this.#candidates = candidates;
    this.#timeout = timeout ?? START_TIMEOUT;
    // With one backend, a timeout that the app gives can only mean that it would rather fail than wait.
    const isStrict = timeout !== undefined && candidates.length === 1;
    this.#lastResortTimeout = Math.max(this.#timeout, isStrict ? 0 : LAST_RESORT_TIMEOUT);
    this.candidate = candidates[0];
    host.signal.addEventListener('abort', () => {
      this.session?.end();
      this.session = undefined;
      this.#turn.abort();
      this.#wake?.();
    });
  }

  async start(): Promise<void> {
    if (!(await this.#enqueue(() => this.#startFirst(this.#candidates, undefined)))) {
      const taken = this.attempts.some(({ reason }) => reason === 'canvas-in-use');
      throw new NoBackendError(taken ? 'canvas-in-use' : 'no-backend', this.attempts);
    }
    const { surface, signal } = this.#host;
    if (surface.locked) surface.canvas.addEventListener('webglcontextrestored', () => this.#revive(), { signal });
  }

  switchTo(candidate: Candidate): Promise<void> {
    const { surface, signal } = this.#host;
    return this.#enqueue(async () => {
      const { choice, name } = this.candidate;
      if (surface.locked && candidate.name !== name) {
        const cure = 'To switch, draw into a container, or list both backends where both can start.';
        throw new DiptychError('canvas-locked', `The canvas is tied to ${name} for life. ${cure}`);
      }
      if (this.session && (surface.locked || candidate.choice === choice)) return;
      try {
        await this.#adopt(this.#trial(candidate, this.session ? this.#timeout : this.#lastResortTimeout, []), 'switch');
      } catch (error) {
        throwIfAborted(signal);
        throw asStartError(candidate, error);
      }
      this.#earlyLosses = 0;
    });
  }

  /**
   * Runs `work` at once, or after recovery if the device is lost; and again if the backend goes before it is done.
   * @param until Stops the wait for the work. By default the end of its session does.
   */
  async use<T>(work: (session: Session) => Promise<T>, until?: AbortSignal): Promise<T> {
    for (;;) {
      throwIfAborted(this.#host.signal);
      const { session } = this;
      if (!session) {
        await this.#recovery;
        continue;
      }
      try {
        return await unlessAborted(work(session), until ?? session.ended);
      } catch (error) {
        if (session.ended.aborted) continue;
        if ((error as DiptychError).code !== 'device-lost') throw error;
        // A call can fail before the loss is announced.
        await unlessAborted(session.gpu.backend.lost, session.ended).catch(() => {});
      }
    }
  }

  #enqueue<T>(turn: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(() => {
      throwIfAborted(this.#host.signal);
      this.#turn = new AbortController();
      return turn().finally(() => this.#turn.abort());
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  #trial(candidate: Candidate, timeout: number, later: readonly Candidate[]): Trial {
    return { candidate, timeout, alone: () => this.#noneCanStart(later), held: this.#turn.signal };
  }

  /** Tries each candidate until one starts, and says whether one did. If none does, it waits again for the slow. */
  async #startFirst(candidates: readonly Candidate[], reason: Reason): Promise<boolean> {
    const trials = candidates.map((candidate, index) => {
      const later = candidates.slice(index + 1);
      return this.#trial(candidate, later.length ? this.#timeout : this.#lastResortTimeout, later);
    });
    const attempts = new Map<Candidate, Attempt>();
    for (const trial of trials) {
      const { candidate, timeout } = trial;
      try {
        await this.#adopt(trial, reason);
        if (attempts.delete(candidate)) this.attempts = [...attempts.values()];
        return true;
      } catch (error) {
        throwIfAborted(this.#host.signal);
        const { code, message } = asStartError(candidate, error);
        attempts.set(candidate, { backend: candidate.name, reason: code, message });
        this.attempts = [...attempts.values()];
        const hasMoreTime = code === 'timeout' && timeout < this.#lastResortTimeout;
        if (hasMoreTime) trials.push({ ...trial, timeout: this.#lastResortTimeout });
      }
    }
    return false;
  }

  /** Starts a session, and puts it on screen within one task. A failure changes nothing. */
  async #adopt(trial: Trial, reason: Reason): Promise<void> {
    const host = this.#host;
    const { events, signal } = host;
    const session = await startSession(host, trial);
    try {
      // A switch can be refused. At start-up or after a loss, most of a picture is better than none.
      if (reason === 'switch' && session.frames.unsupported) throw session.frames.unsupported;
      if (this.session) await unlessAborted(session.frames.takeOverFrom(this.session.gpu), signal);
      throwIfAborted(signal);
      throwIfAborted(session.ended);
      host.adopting();
      session.attach();
    } catch (error) {
      session.end();
      throw error;
    }
    const old = this.session;
    const from = this.candidate.name;
    const to = trial.candidate.name;
    const startTime = Date.now();
    this.session = session;
    this.candidate = trial.candidate;
    session.onLost = (message) => this.#lose(session, message, Date.now() - startTime);
    old?.end();
    host.adopted();
    this.#wake?.();
    if (reason && from !== to) events.emit('backendchange', { from, to, reason });
    if (reason && !old) events.emit('restored', { backend: to });
  }

  async #noneCanStart(candidates: readonly Candidate[]): Promise<boolean> {
    const { signal } = this.#host;
    const checks = candidates.map(({ name, check }) => check && withDeadline(name, this.#timeout, signal, check));
    return (await Promise.allSettled(checks)).every(({ status }) => status === 'rejected');
  }

  #lose(session: Session, message: string, lifetime: number): void {
    if (session !== this.session) return;
    const { events } = this.#host;
    this.session = undefined;
    this.#host.lost(session);
    this.#earlyLosses = lifetime < EARLY_LOSS_WINDOW ? this.#earlyLosses + 1 : 0;
    this.#recovery = this.#recover(message);
    // Disposal also rejects this, but has removed the listeners and is no error.
    this.#recovery.catch((error: Error) => this.#host.signal.aborted || events.emit('error', error));
    events.emit('lost', { backend: session.candidate.name, message });
  }

  async #recover(message: string): Promise<void> {
    const lost = this.candidate;
    const losses = this.#earlyLosses;
    if (losses >= EARLY_LOSSES_TO_GIVE_UP) {
      this.attempts = [{ backend: lost.name, reason: 'device-lost', message }];
      throw new NoBackendError('recovery-failed', this.attempts);
    }
    const others = this.#host.surface.locked ? [] : this.#candidates.filter(({ name }) => name !== lost.name);
    const order = losses && losses % EARLY_LOSSES_TO_MOVE_ON === 0 ? [...others, lost] : [lost, ...others];
    for (const delay of RECOVERY_DELAYS) {
      if (delay) await this.#pause(delay);
      // A switch may have got there first.
      if (await this.#enqueue(async () => this.session ?? this.#startFirst(order, 'recovery'))) return;
    }
    throw new NoBackendError('recovery-failed', this.attempts);
  }

  /** A context on the caller's canvas can't be replaced, and the browser may restore it long after recovery gave up. */
  #revive(): void {
    const isWanted = (): boolean => !this.session && this.#earlyLosses < EARLY_LOSSES_TO_GIVE_UP;
    this.#enqueue(async () => isWanted() && this.#startFirst([this.candidate], 'recovery')).catch(() => {});
  }

  #pause(delay: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, delay);
      this.#wake = () => resolve(clearTimeout(timer));
    });
  }
}
