/**
 * Abort signals that say why. Before Chrome 98, Firefox 97 and Safari 15.4, `controller.abort` drops its argument and
 * a signal has no `reason`.
 */

/** Aborts one of Diptych's own controllers, and leaves the reason on its signal. The first reason stands. */
export function abortWith(controller: AbortController, reason: unknown): void {
  if (controller.signal.aborted) return;
  Object.defineProperty(controller.signal, 'reason', { value: reason });
  controller.abort(reason);
}

/** Why a signal aborted. One that carries no reason gives an `AbortError`, as `fetch` does. */
export function abortReason(signal: AbortSignal): unknown {
  const { reason } = signal as { reason?: unknown };
  return reason === undefined ? new DOMException('The operation was aborted.', 'AbortError') : reason;
}

/** Throws the signal's reason if it has aborted. */
export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw abortReason(signal);
}

/** Settles as `work` does, or rejects with the signal's reason as soon as that aborts. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(abortReason(signal));
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
