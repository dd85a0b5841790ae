import { DiptychError } from '../backend';

/** Settles as `work` does, or rejects with the signal's reason as soon as that aborts. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Runs a step of a backend's start-up, and abandons it after `timeout` milliseconds or when `outer` aborts. */
export async function withDeadline<T>(
  name: string,
  timeout: number,
  outer: AbortSignal,
  step: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  outer.throwIfAborted();
  const controller = new AbortController();
  const timer = setTimeout(() => {
    controller.abort(new DiptychError('timeout', `${name} did not start in ${timeout} ms. Try a longer startTimeout.`));
  }, timeout);
  try {
    return await unlessAborted(unlessAborted(step(controller.signal), controller.signal), outer);
  } catch (error) {
    controller.abort(error);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
