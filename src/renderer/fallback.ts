import { DiptychError } from '../backend';
import type { Candidate } from './candidates';

/** A backend that was passed over, and why. */
export interface Attempt {
  readonly backend: string;
  /** Stable between releases, such as `'no-adapter'` or `'timeout'`. */
  readonly reason: string;
  readonly message: string;
}

/** No backend would start, at first or after a loss. */
export class NoBackendError extends DiptychError {
  /** Every backend that was tried, in order. */
  readonly attempts: readonly Attempt[];

  /** @internal */
  constructor(code: string, attempts: readonly Attempt[]) {
    const lines = attempts.map(({ backend, reason, message }) => `\n- ${backend} (${reason}): ${message}`);
    super(code, `No backend can draw:${lines.join('')}`);
    this.attempts = attempts;
  }
}

/** Gives whatever a backend's start-up threw a code. */
export function asStartError(candidate: Candidate, cause: unknown): DiptychError {
  if (cause instanceof DiptychError) return cause;
  return new DiptychError('start-failed', `${candidate.name} failed to start (${cause}).`, { cause });
}

/** Tries each candidate until one starts, and says whether one did. Those that fail go into `attempts`. */
export async function firstToStart(
  candidates: readonly Candidate[],
  attempts: Attempt[],
  signal: AbortSignal,
  start: (candidate: Candidate, later: readonly Candidate[]) => Promise<void>,
): Promise<boolean> {
  for (const [index, candidate] of candidates.entries()) {
    try {
      await start(candidate, candidates.slice(index + 1));
      return true;
    } catch (error) {
      signal.throwIfAborted();
      const { code, message } = asStartError(candidate, error);
      attempts.push({ backend: candidate.name, reason: code, message });
    }
  }
  return false;
}
