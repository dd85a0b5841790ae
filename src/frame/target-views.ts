import type { RenderTarget } from '../textures/render-target';
import { ViewList, type View } from './view';

interface Entry {
  readonly views: ViewList;
  readonly target: WeakRef<RenderTarget>;
}

/** What a renderer last drew into each render target, kept so that a new device can draw it again. */
export class TargetViews {
  /** Least recently drawn first. */
  readonly #order: WeakRef<RenderTarget>[] = [];
  readonly #entries = new WeakMap<RenderTarget, Entry>();

  add(target: RenderTarget, view: View, call: number): void {
    let entry = this.#entries.get(target);
    if (!entry) {
      entry = { views: new ViewList(), target: new WeakRef(target) };
      this.#entries.set(target, entry);
    }
    if (entry.views.call !== call) this.#moveToEnd(entry.target);
    entry.views.add(view, call);
  }

  /** Visits the targets of every `render` call after `sinceCall`, in order. It forgets those that are gone. */
  forEachSince(sinceCall: number, latestCall: number, visit: (target: RenderTarget, views: ViewList) => void): void {
    const order = this.#order;
    for (let i = 0; i < order.length; i++) {
      const target = order[i].deref();
      const views = target && this.#entries.get(target)!.views;
      // A disposed target is visited only by the call that names it, which then reports the fault.
      if (!views || (target.disposed && views.call < latestCall)) {
        order.splice(i--, 1);
      } else if (views.call > sinceCall) {
        views.trim();
        visit(target, views);
      }
    }
  }

  #moveToEnd(target: WeakRef<RenderTarget>): void {
    const order = this.#order;
    const at = order.indexOf(target);
    if (at < 0) {
      order.push(target);
      return;
    }
    order.copyWithin(at, at + 1);
    order[order.length - 1] = target;
  }
}
