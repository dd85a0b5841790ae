import { DiptychError } from '../backend/error';
import type { Overlay } from '../frame/overlay';
import type { Stage } from '../frame/stage';

/** One frame's calls of one kind. */
interface CallList {
  /** No more calls will come. */
  seal?(): void;
  clear(): void;
}

/** With no frame to end them, calls would pile up for ever. */
export function checkLive({ disposed }: Stage): void {
  if (disposed) throw new DiptychError('renderer-disposed', 'The renderer is disposed. Create a new one.');
}

/** Two lists that take turns: calls fill one, while the other holds the last frame, which may be redrawn. */
export class Latch<Calls extends CallList> implements Overlay {
  shown: Calls;
  protected readonly stage: Stage;
  #next: Calls;

  constructor(stage: Stage, Kind: new () => Calls) {
    this.stage = stage;
    this.shown = new Kind();
    this.#next = new Kind();
  }

  get next(): Calls {
    checkLive(this.stage);
    return this.#next;
  }

  latch(): void {
    const spent = this.shown;
    this.shown = this.#next;
    this.shown.seal?.();
    this.#next = spent;
    spent.clear();
  }

  dispose(): void {
    this.#next.clear();
    this.shown.clear();
  }
}
