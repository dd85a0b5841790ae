import { DiptychError } from '../backend/error';
import type { View } from './view';

/** Faults that go only with their subject. The app hears of each once, however often that leaves the view. */
const LASTING = ['disposed', 'too-large', 'out-of-memory', 'target-lost', 'shader-error', 'missing-shader-language'];
/** How many faults of one kind an error spells out. */
const LISTED = 3;

/** A cause of a fault, for as long as frames go on meeting it. */
interface Cause {
  told: boolean;
  /** The latest frame that met it, and what sets that frame apart from others of its scene. */
  frame: number;
  viewKey: string;
  forget(): void;
}

/**
 * Faults met while drawing. A frame goes on past each, and the app hears of each once for as long as its cause lasts.
 * A cause has ended when the same view is drawn again without meeting it.
 */
export class Faults {
  /** The latest fault that another backend might not have met. */
  unsupported: DiptychError | undefined;
  /** Set while the last frame is redrawn unasked. By then an app may rightly have disposed what that frame used. */
  redrawing = false;
  /** Set while a backend that may yet be turned down tries the last frame. Its faults are not the app's to hear. */
  muted = false;
  #frame = 0;
  #byCulprit = new WeakMap<object, Map<string, Cause>>();
  /** The causes that may end: those met since `endFrame`, and before that by scene. */
  readonly #met = new Set<Cause>();
  readonly #byScene = new WeakMap<object, Set<Cause>>();
  readonly #untold = new Map<Cause, DiptychError>();

  /** For work that has a caller of its own. It knows what this has told, and tells its own faults. */
  branch(): Faults {
    const branch = new Faults();
    branch.#byCulprit = this.#byCulprit;
    return branch;
  }

  /** Two faults have one cause if they have the same `culprit` and `key`, by default their subject and message. */
  report(error: unknown, culprit?: object, key?: string): void {
    const fault = error instanceof DiptychError ? error : new DiptychError('draw-failed', `${error}`, { cause: error });
    if (fault.code === 'missing-shader-language') this.unsupported = fault;
    if (this.muted || (fault.code === 'disposed' && this.redrawing)) return;
    // A device makes one error for each time that it runs short, and throws that again while the shortage lasts.
    if (fault.code === 'out-of-memory') culprit = fault;
    const cause = this.#causeOf(culprit ?? fault.subject ?? this, key ?? fault.message);
    cause.frame = this.#frame;
    if (!cause.told) this.#untold.set(cause, fault);
    if (!LASTING.includes(fault.code)) this.#met.add(cause);
  }

  /** Follows each `render`, with its first view. */
  endFrame(view: View | undefined): void {
    const scene = view?.scene ?? this;
    const frame = this.#frame++;
    if (!this.#met.size && !this.#byScene.has(scene)) return;
    const viewKey = `${view?.camera.id} ${view?.layers} ${view?.target?.id}`;
    const causes = this.#byScene.get(scene) ?? new Set();
    for (const cause of this.#met) causes.add(Object.assign(cause, { viewKey }));
    this.#met.clear();
    for (const cause of causes) {
      if (cause.frame === frame || cause.viewKey !== viewKey) continue;
      causes.delete(cause);
      cause.forget();
    }
    if (causes.size) this.#byScene.set(scene, causes);
    else this.#byScene.delete(scene);
  }

  /** One error for all the untold faults with this code; by default, with that of the first. */
  take(code?: string): DiptychError | undefined {
    if (!this.#untold.size) return undefined;
    const faults = [];
    for (const [cause, fault] of this.#untold) {
      if (fault.code !== (code ??= fault.code)) continue;
      cause.told = true;
      this.#untold.delete(cause);
      faults.push(fault);
    }
    return faults.length > 1 ? combine(faults) : faults[0];
  }

  /** Throws the first kind of untold fault. A later frame meets the other kinds again, if their causes last. */
  throwFirst(): void {
    const fault = this.take();
    if (!fault) return;
    this.#untold.clear();
    throw fault;
  }

  #causeOf(culprit: object, key: string): Cause {
    const causes = this.#byCulprit.get(culprit) ?? new Map<string, Cause>();
    this.#byCulprit.set(culprit, causes);
    if (!causes.has(key)) {
      const forget = (): unknown => causes.get(key) === cause && causes.delete(key);
      const cause: Cause = { told: false, frame: 0, viewKey: '', forget };
      causes.set(key, cause);
    }
    return causes.get(key)!;
  }
}

function combine(faults: readonly DiptychError[]): DiptychError {
  const [first, ...others] = faults;
  const lines = faults.slice(0, LISTED).map(({ message }) => message);
  if (faults.length > LISTED) lines.push(`And ${faults.length - LISTED} more.`);
  const message = `${faults.length} faults of one kind:\n- ${lines.join('\n- ')}`;
  return new DiptychError(first.code, message, { subject: first.subject, cause: first.cause, others });
}
