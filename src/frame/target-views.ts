import type { Gpu } from '../gpu/gpu';
import type { RenderTarget } from '../textures/render-target';
import { Compositor } from './compositor';
import type { Stage } from './stage';
import { ViewList, type View } from './view';

interface Drawing {
  readonly list: ViewList;
  readonly target: WeakRef<RenderTarget>;
}

/** What a stage last drew into each render target, kept so that a new device can draw it again. */
export class TargetViews {
  /** Least recent first. */
  readonly #order: WeakRef<RenderTarget>[] = [];
  readonly #drawings = new WeakMap<RenderTarget, Drawing>();

  add(view: View, call: number): void {
    const target = view.target!;
    let drawing = this.#drawings.get(target);
    if (!drawing) this.#drawings.set(target, (drawing = { list: new ViewList(), target: new WeakRef(target) }));
    if (drawing.list.call !== call) {
      const at = this.#order.indexOf(drawing.target);
      if (at < 0) this.#order.push(drawing.target);
      else this.#order.copyWithin(at, at + 1)[this.#order.length - 1] = drawing.target;
    }
    drawing.list.add(view, call);
  }

  /** Draws the targets of every `render` call after `drawnCall`. On a new device, that is all of them. */
  draw(gpu: Gpu, stage: Stage, drawnCall: number): void {
    const order = this.#order;
    for (let i = 0; i < order.length; i++) {
      const target = order[i].deref();
      const list = target && this.#drawings.get(target)!.list;
      if (!list || (target.disposed && list.call < stage.call)) order.splice(i--, 1);
      else if (list.call > drawnCall) drawTarget(gpu, stage, target, list);
    }
  }
}

function drawTarget(gpu: Gpu, stage: Stage, target: RenderTarget, list: ViewList): void {
  try {
    const copy = target.copyOn(gpu, 'straight');
    list.trim();
    gpu.copies.get(target, Compositor).draw(stage, list, copy.texture, copy.texture.width / target.width);
    copy.queueMips();
  } catch (error) {
    stage.faults.report(error);
  }
}
