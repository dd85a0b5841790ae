import { DiptychError } from '../backend';
import { abortWith, throwIfAborted, unlessAborted } from '../backend/abort';

/** Runs a step of a backend's start-up, and abandons it after `timeout` milliseconds or when `outer` aborts. */
export async function withDeadline<T>(
  name: string,
  timeout: number,
  outer: AbortSignal,
  step: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  throwIfAborted(outer);
  const controller = new AbortController();
  const timer = setTimeout(() => {
    const message = `${name} did not start in ${timeout} ms. Try a longer startTimeout.`;
    abortWith(controller, new DiptychError('timeout', message));
  }, timeout);
  try {
    return await unlessAborted(unlessAborted(step(controller.signal), controller.signal), outer);
  } catch (error) {
    abortWith(controller, error);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
