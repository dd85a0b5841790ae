import { DiptychError } from '../backend/error';

/** Faults met while drawing. A frame goes on past each, and the app hears of each once. */
export class Faults {
  /** The latest fault that another backend might not have met. */
  unsupported: DiptychError | undefined;
  /** Set while the last frame is redrawn unasked. By then an app may rightly have disposed what that frame used. */
  redrawing = false;
  /** Set while a backend that may yet be turned down tries the last frame. Its faults are not the app's to hear. */
  muted = false;
  readonly #known = new WeakMap<object, Set<string>>();
  readonly #waiting: DiptychError[] = [];

  /** A fault is the same as an earlier one if it has the same message and `culprit`, by default its subject. */
  report(error: unknown, culprit?: object): void {
    const fault = error instanceof DiptychError ? error : new DiptychError('draw-failed', `${error}`, { cause: error });
    if (fault.code === 'missing-shader-language') this.unsupported = fault;
    if (this.muted || (fault.code === 'disposed' && this.redrawing)) return;
    culprit ??= fault.subject ?? this;
    const known = this.#known.get(culprit) ?? new Set();
    if (known.has(fault.message)) return;
    this.#known.set(culprit, known.add(fault.message));
    this.#waiting.push(fault);
  }

  take(): DiptychError | undefined {
    return this.#waiting.shift();
  }
}
