import type { vec3 } from 'gl-matrix';
import type { LightingContext } from '../frame/lighting/lighting-plugin';
import type { ViewUniforms } from '../frame/view-uniforms';
import { PlacedBox } from './placed-box';
import { forEachBox, type BoxTest, type BoxVisitor } from './scene-boxes';

/** Under perspective and with a stated distance, each cascade reaches this many times as far as the one before. */
const CASCADE_RATIO = 3;
/** The depths of a fitted range are split evenly in their logarithm, from this share of the farthest or nearer. */
const NEAREST_SHARE = 1 / 256;
/** With the camera beside something or inside it, the shadows worth resolving are this share of its radius. */
const DETAIL_SHARE = 1 / 32;
/** In a cascade that is smaller than this share of a surface, rounding moves that surface by more than a texel. */
const LEAST_RADIUS_SHARE = 1 / 8192;

/** The least and the greatest depth of one box and its shadow on the floor. */
const shadowDepths = new Float64Array(2);

/** The depths in a view over which a directional light's shadows are drawn, and how its cascades divide them. */
export class ShadowedRange {
  /** For a fitted range: the smallest cascade that floats can draw the things in view into. */
  leastRadius = 0;
  #near = 0;
  #far = 0;
  #isFitted = false;
  /** The depth from which the cascades of a fitted range grow in equal ratios. */
  #base = 0;
  #camera!: ViewUniforms;
  #direction!: vec3;
  /** The largest flat thing in view. Its radius is 0 if there is none. */
  readonly #floor = new PlacedBox();
  /** The least and the greatest depth that any shadow can fall on. */
  #shadowsFrom = 0;
  #shadowsTo = 0;

  /** With no `distance`, the range is fitted to the shadows in view of light that travels along `direction`. */
  update(lighting: LightingContext, distance: number | undefined, direction: vec3): void {
    const { view } = lighting;
    this.#camera = view;
    this.#direction = direction;
    this.#isFitted = distance === undefined;
    if (distance === undefined) return this.#fit(lighting);
    this.#near = Math.max(view.near, -distance);
    this.#far = Math.max(Math.min(view.far, distance), this.#near + 1e-6 * distance);
  }

  /** The depth at which a cascade ends. Those before the first end where the range starts. */
  endOf(cascade: number, cascades: number): number {
    const near = this.#near;
    const share = (cascade + 1) / cascades;
    if (cascade < 0) return near;
    if (this.#camera.isParallel) return near + (this.#far - near) * share;
    if (this.#isFitted) return this.#base * (this.#far / this.#base) ** share;
    return near + (this.#far - near) * CASCADE_RATIO ** (cascade + 1 - cascades);
  }

  #fit(lighting: LightingContext): void {
    this.#near = this.#base = this.#shadowsFrom = Infinity;
    this.#far = this.#shadowsTo = -Infinity;
    this.leastRadius = this.#floor.radius = 0;
    forEachBox(lighting, this.#addBox, this.#isInView);

    // A floor may reach the horizon, but it can't shade itself. Any shadow lies on something else, or is cast by it.
    if (this.#floor.radius) {
      forEachBox(lighting, this.#addShadow, this.#widensShadows);
      this.#near = Math.max(this.#near, this.#shadowsFrom);
      this.#far = Math.min(this.#far, this.#shadowsTo);
    }

    // With no shadow in view, any range will do.
    if (!(this.#near <= this.#far)) this.#near = this.#far = this.#camera.near;
    this.#far += 1e-6 * (Math.abs(this.#far) || 1);
    this.#base = Math.max(this.#near, Math.min(this.#base, NEAREST_SHARE * this.#far));
  }

  readonly #isInView: BoxTest = (box) => this.#camera.frustum.intersects(box.sphere, 0);

  readonly #addBox: BoxVisitor = (box) => {
    const camera = this.#camera;
    const { radius } = box;
    if (!this.#isInView(box)) return;
    if (radius > this.#floor.radius && box.isFlat()) this.#floor.copy(box);

    const depth = camera.depthOf(box.sphere, 0);
    this.#base = Math.min(this.#base, Math.max(depth - radius, DETAIL_SHARE * radius));
    this.leastRadius = Math.max(this.leastRadius, LEAST_RADIUS_SHARE * radius);
    if (depth - radius >= this.#near && depth + radius <= this.#far) return;
    if (!box.findDepths(camera)) return;
    this.#near = Math.min(this.#near, box.nearest);
    this.#far = Math.max(this.#far, box.farthest);
  };

  /** Only the depths between `#near` and `#far` count. */
  readonly #widensShadows: BoxTest = (box) => {
    this.#findShadowDepths(box);
    const isNearer = this.#shadowsFrom > this.#near && shadowDepths[0] < this.#shadowsFrom;
    return isNearer || (this.#shadowsTo < this.#far && shadowDepths[1] > this.#shadowsTo);
  };

  readonly #addShadow: BoxVisitor = (box) => {
    if (box.isSameAs(this.#floor)) return;
    this.#findShadowDepths(box);
    this.#shadowsFrom = Math.min(this.#shadowsFrom, shadowDepths[0]);
    this.#shadowsTo = Math.max(this.#shadowsTo, shadowDepths[1]);
  };

  #findShadowDepths({ sphere, radius }: PlacedBox): void {
    const { worldToView } = this.#camera;
    const direction = this.#direction;
    const depth = this.#camera.depthOf(sphere, 0);
    const ahead = -(worldToView[2] * direction[0] + worldToView[6] * direction[1] + worldToView[10] * direction[2]);
    const shift = ahead && ahead * this.#floor.longestPathFrom(sphere, direction);
    shadowDepths[0] = depth - radius + Math.min(shift, 0);
    shadowDepths[1] = depth + radius + Math.max(shift, 0);
  }
}
