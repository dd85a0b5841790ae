import { DiptychError } from '../../backend/error';
import type { Overlay } from '../../frame/overlay';
import type { FrameRequest } from '../../frame/frame-request';

/** One frame's calls of one kind. */
interface CallList {
  /** Called when the list becomes the one that is drawn, after which it takes no more calls. */
  seal?(): void;
  clear(): void;
}

/** A disposed renderer draws no frame that would clear the calls, so they are refused. */
export function checkLive({ disposed }: FrameRequest): void {
  if (disposed) throw new DiptychError('renderer-disposed', 'The renderer is disposed. Create a new one.');
}

/** Two lists that swap at each frame: calls fill one, while the other holds the last frame, which may be redrawn. */
export class DoubleBuffer<Calls extends CallList> implements Overlay {
  shown: Calls;
  readonly #request: FrameRequest;
  #next: Calls;

  constructor(request: FrameRequest, Kind: new () => Calls) {
    this.#request = request;
    this.shown = new Kind();
    this.#next = new Kind();
  }

  get next(): Calls {
    checkLive(this.#request);
    return this.#next;
  }

  swap(): void {
    const previous = this.shown;
    this.shown = this.#next;
    this.shown.seal?.();
    this.#next = previous;
    previous.clear();
  }

  dropWaiting(): void {
    this.#next.clear();
  }

  dispose(): void {
    this.#next.clear();
    this.shown.clear();
  }
}
