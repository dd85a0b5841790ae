const SIDES = ['width', 'height'] as const;
type Side = (typeof SIDES)[number];

/** Layout works in fractions of a pixel, so two sizes this close are the same. */
const TOLERANCE = 0.05;

/**
 * Does the work of `contain-intrinsic-size` in browsers that lack it: Firefox before 107 and Safari before 17.
 *
 * Where CSS gives a canvas no size, those lay it out at its pixel count, which at ratio 2 would double on every frame,
 * or under `contain: size` at no size at all. This lays out a stand-in of the right natural size in the canvas's place,
 * and pins each side of the canvas that differs from it. A side that CSS decides never differs, and is left alone.
 */
export class SizePin {
  readonly #canvas: () => HTMLCanvasElement;
  readonly #createStandIn: (canvas: HTMLCanvasElement) => HTMLElement | SVGElement;
  /** For each pinned side, its inline style before and after. */
  readonly #pins = new Map<Side, { original: string; pinned: string }>();

  constructor(canvas: () => HTMLCanvasElement, createStandIn: (canvas: HTMLCanvasElement) => HTMLElement | SVGElement) {
    this.#canvas = canvas;
    this.#createStandIn = createStandIn;
  }

  /** Call it after the canvas's pixel count or its surroundings change. */
  update(): void {
    const canvas = this.#canvas();
    const computed = getComputedStyle(canvas);
    if (computed.getPropertyValue('contain-intrinsic-size').includes('px') || !canvas.getClientRects().length) return;
    this.release();
    const wanted = this.#measureStandIn();
    for (const side of SIDES) {
      if (Math.abs(parseFloat(computed[side]) - parseFloat(wanted[side])) < TOLERANCE) continue;
      const original = canvas.style[side];
      canvas.style[side] = wanted[side];
      this.#pins.set(side, { original, pinned: canvas.style[side] });
    }
  }

  /** Removes the pins, except where the app has since set a size of its own. */
  release(): void {
    const { style } = this.#canvas();
    for (const [side, { original, pinned }] of this.#pins) {
      if (style[side] === pinned) style[side] = original;
    }
    this.#pins.clear();
  }

  #measureStandIn(): Record<Side, string> {
    const canvas = this.#canvas();
    const standIn = this.#createStandIn(canvas);
    const { position } = canvas.style;
    const priority = canvas.style.getPropertyPriority('position');
    standIn.style.contain = 'none';
    canvas.before(standIn);
    // Hiding the canvas would take it out of the layout too, but would restart its CSS animations.
    canvas.style.setProperty('position', 'fixed', 'important');
    const { width, height } = getComputedStyle(standIn);
    standIn.remove();
    canvas.style.setProperty('position', position, priority);
    return { width, height };
  }
}
