import type { Canvas, Rectangle } from '../backend/resources';
import { contains, copyRectangle } from '../math/rectangle';
import type { Vec2 } from '../math/vectors';

/** What a camera knows of a renderer that has drawn it. */
export class CanvasPlace {
  /** All of the canvas, in CSS pixels. Cameras that fill it share this, so a resize reaches them at once. */
  readonly whole: Rectangle = { x: 0, y: 0, width: 1, height: 1 };
  /** Left out once the renderer is disposed. */
  canvas: Canvas | undefined;
}

/** A camera's views in one renderer's latest frame that had any. */
interface Shown {
  readonly place: CanvasPlace;
  call: number;
  /** The first `count` are the views, from the bottom up. Each is the place's `whole`, or the same entry of `own`. */
  readonly viewports: Rectangle[];
  readonly own: Rectangle[];
  count: number;
}

/** How likely the user is to mean a canvas. */
const DISPOSED = 0;
const UNSEEN = 1;
const ON_PAGE = 2;
const UNDER_POINTER = 3;

/** Where a camera has been drawn. It may be on several canvases, and in several views of each. */
export class CameraViews {
  /** The latest comes last. */
  readonly #shown: Shown[] = [];

  get isEmpty(): boolean {
    return !this.#shown.length;
  }

  add(place: CanvasPlace, call: number, viewport: Rectangle | undefined): void {
    const shown = this.#moveToEnd(place);
    if (shown.call !== call) shown.count = 0;
    shown.call = call;
    const index = shown.count++;
    if (viewport) copyRectangle(viewport, (shown.own[index] ??= { ...place.whole }));
    shown.viewports[index] = viewport ? shown.own[index] : place.whole;
  }

  /** The latest comes last. */
  places(): CanvasPlace[] {
    return this.#shown.map(({ place }) => place);
  }

  /** The largest view on the canvas given or else on the likeliest, and of equal ones the latest. */
  main(place?: CanvasPlace): Rectangle | undefined {
    const shown = this.#likeliest(ON_PAGE, place);
    let main = shown?.viewports[0];
    for (let i = 1; shown && i < shown.count; i++) {
      const viewport = shown.viewports[i];
      if (viewport.width * viewport.height >= main!.width * main!.height) main = viewport;
    }
    return main;
  }

  /** The top view that holds a position, on the canvas given, or under the pointer, or else on the likeliest. */
  under(position: Vec2, place?: CanvasPlace): Rectangle | undefined {
    const shown = this.#likeliest(UNDER_POINTER, place);
    for (let i = shown?.count ?? 0; i--; ) if (contains(shown!.viewports[i], position)) return shown!.viewports[i];
    return this.main(place);
  }

  /** The latest of those that rank highest, where no rank above `highest` counts for more. */
  #likeliest(highest: number, given: CanvasPlace | undefined): Shown | undefined {
    if (given) return this.#shown[this.places().indexOf(given)];
    let [best] = this.#shown;
    for (let i = 1; i < this.#shown.length; i++) {
      const shown = this.#shown[i];
      if (rank(shown.place, highest) >= rank(best.place, highest)) best = shown;
    }
    return best;
  }

  /** It also forgets disposed renderers. */
  #moveToEnd(place: CanvasPlace): Shown {
    const all = this.#shown;
    let found: Shown | undefined;
    let kept = 0;
    for (let i = 0; i < all.length; i++) {
      if (all[i].place === place) found = all[i];
      else if (all[i].place.canvas) all[kept++] = all[i];
    }
    all[kept] = found ?? { place, call: 0, viewports: [], own: [], count: 0 };
    all.length = kept + 1;
    return all[kept];
  }
}

function rank({ canvas }: CanvasPlace, highest: number): number {
  if (!canvas) return DISPOSED;
  if (!('style' in canvas) || !canvas.clientWidth) return UNSEEN;
  return highest === UNDER_POINTER && canvas.matches(':hover') ? UNDER_POINTER : ON_PAGE;
}
