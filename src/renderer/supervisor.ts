import { DiptychError } from '../backend';
import { throwIfAborted, unlessAborted } from '../backend/abort';
import { asStartError, type Attempt, NoBackendError } from './attempts';
import type { Candidate } from './candidates';
import { withDeadline } from './deadline';
import type { Emitter } from './events';
import { type Host, type Session, startSession } from './session';

/** Milliseconds before each round of recovery. A browser needs a moment to restart its GPU process. */
const RECOVERY_DELAYS = [0, 250, 1000, 3000];
/** The least time that the last backend gets once others have failed: to give up on it leaves a blank canvas. */
const LAST_RESORT_TIMEOUT = 30_000;
/** A backend that is lost within this many milliseconds of starting may be causing its own loss. */
const EARLY_LOSS_WINDOW = 1000;
/** How many early losses in a row make recovery try the other backends first, and how many end it. */
const EARLY_LOSSES_TO_MOVE_ON = 10;
const EARLY_LOSSES_TO_GIVE_UP = 60;

export interface SupervisorHost extends Host {
  readonly events: Emitter;
  /** Called as a session goes on screen, to draw the last frame with it. */
  adopted(): void;
}

/**
 * Decides which backend draws. Start-up, switches and rounds of recovery take turns in one queue, so at most one
 * backend is starting at a time, and each request sees the outcome of those before it.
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
  #queue: Promise<unknown> = Promise.resolve();
  /** Resolves when the latest loss is recovered from, and rejects when recovery gives up. */
  #recovery: Promise<void> | undefined;
  /** Cuts short the pause before a round of recovery. */
  #wake: (() => void) | undefined;
  #earlyLosses = 0;

  constructor(host: SupervisorHost, candidates: readonly Candidate[], timeout: number) {
    this.#host = host;
    this.#candidates = candidates;
    this.#timeout = timeout;
    this.candidate = candidates[0];
    host.signal.addEventListener('abort', () => {
      this.session?.end();
      this.session = undefined;
      this.#wake?.();
    });
  }

  async start(): Promise<void> {
    if (!(await this.#startFirst(this.#candidates))) {
      const taken = this.attempts.some(({ reason }) => reason === 'canvas-in-use');
      throw new NoBackendError(taken ? 'canvas-in-use' : 'no-backend', this.attempts);
    }
    const { surface, signal } = this.#host;
    // A context on the caller's canvas can't be replaced, and the browser may restore it long after recovery gave up.
    const revive = (): void => void this.switchTo(this.candidate).catch(() => {});
    if (surface.locked) surface.canvas.addEventListener('webglcontextrestored', revive, { signal });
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
        await this.#adopt(candidate, this.#timeout, [], 'switch');
      } catch (error) {
        throwIfAborted(signal);
        throw asStartError(candidate, error);
      }
      this.#earlyLosses = 0;
    });
  }

  /** Runs `work` at once, or after recovery if the device is lost; and again if the backend goes before it is done. */
  async use<T>(work: (session: Session) => Promise<T>): Promise<T> {
    for (;;) {
      throwIfAborted(this.#host.signal);
      const { session } = this;
      if (!session) {
        await this.#recovery;
        continue;
      }
      try {
        return await unlessAborted(work(session), session.ended);
      } catch (error) {
        if (session.ended.aborted) continue;
        if ((error as DiptychError).code !== 'device-lost') throw error;
        // A call can fail before the loss is announced.
        await unlessAborted(session.backend.lost, session.ended).catch(() => {});
      }
    }
  }

  #enqueue<T>(turn: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(() => {
      throwIfAborted(this.#host.signal);
      return turn();
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Tries each candidate until one starts, and says whether one did. */
  async #startFirst(candidates: readonly Candidate[], reason?: 'recovery'): Promise<boolean> {
    const attempts: Attempt[] = [];
    for (const [index, candidate] of candidates.entries()) {
      const later = candidates.slice(index + 1);
      const timeout = Math.max(this.#timeout, index && !later.length ? LAST_RESORT_TIMEOUT : 0);
      try {
        await this.#adopt(candidate, timeout, later, reason);
        return true;
      } catch (error) {
        throwIfAborted(this.#host.signal);
        const { code, message } = asStartError(candidate, error);
        attempts.push({ backend: candidate.name, reason: code, message });
        this.attempts = attempts;
      }
    }
    return false;
  }

  /** Starts a backend, and puts it on screen within one task. A failure changes nothing. */
  async #adopt(
    candidate: Candidate,
    timeout: number,
    later: readonly Candidate[],
    reason: 'switch' | 'recovery' | undefined,
  ): Promise<void> {
    const { events, signal, adopted } = this.#host;
    const session = await startSession(this.#host, candidate, timeout, () => this.#noneCanStart(later));
    try {
      throwIfAborted(signal);
      // A switch can be refused. At start-up or after a loss, most of a picture is better than none.
      if (reason === 'switch' && session.frames.unsupported) throw session.frames.unsupported;
      session.output.attach?.();
    } catch (error) {
      session.end();
      throw error;
    }
    const old = this.session;
    const from = this.candidate.name;
    const to = candidate.name;
    const startTime = Date.now();
    this.session = session;
    this.candidate = candidate;
    void session.backend.lost.then((message) => this.#lose(session, message, Date.now() - startTime));
    old?.end();
    adopted();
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
    session.end();
    this.session = undefined;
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

  #pause(delay: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, delay);
      this.#wake = () => resolve(clearTimeout(timer));
    });
  }
}
