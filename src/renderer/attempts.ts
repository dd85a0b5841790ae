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

/** Wraps whatever a backend's start-up threw in an error with a code. */
export function asStartError(candidate: Candidate, cause: unknown): DiptychError {
  if (cause instanceof DiptychError) return cause;
  return new DiptychError('start-failed', `${candidate.name} failed to start (${cause}).`, { cause });
}
