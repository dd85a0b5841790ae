import { DiptychError } from '../backend';
import { abortWith, throwIfAborted, unlessAborted } from '../backend/abort';

/** Waits for a step of a backend's start-up, but no longer than `timeout` milliseconds or until `outer` aborts. */
export async function withDeadline<T>(
  name: string,
  timeout: number,
  outer: AbortSignal,
  step: () => Promise<T>,
): Promise<T> {
  throwIfAborted(outer);
  const deadline = new AbortController();
  const timer = setTimeout(() => {
    const message = `${name} did not start in ${timeout} ms. Try a longer startTimeout.`;
    abortWith(deadline, new DiptychError('timeout', message));
  }, timeout);
  try {
    return await unlessAborted(unlessAborted(step(), deadline.signal), outer);
  } finally {
    clearTimeout(timer);
  }
}
