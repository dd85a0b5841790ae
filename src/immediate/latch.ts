import type { Overlay } from '../frame/overlay';

/** One frame's calls of one kind. */
export interface CallList {
  /** No more calls will come. */
  seal?(): void;
  clear(): void;
}

/** Two lists that take turns: calls fill one, while the other holds the last frame for as long as it may be redrawn. */
export class Latch<Calls extends CallList> implements Overlay {
  next: Calls;
  shown: Calls;

  constructor(Kind: new () => Calls) {
    this.next = new Kind();
    this.shown = new Kind();
  }

  latch(): void {
    const spent = this.shown;
    this.shown = this.next;
    this.shown.seal?.();
    this.next = spent;
    spent.clear();
  }

  dispose(): void {
    this.next.clear();
    this.shown.clear();
  }
}
