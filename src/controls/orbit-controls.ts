import { vec3 } from 'gl-matrix';
import { isEmptyBox, type Box } from '../math/box';
import { checkNumber, checkType, checkVector, invalid } from '../math/checks';
import type { Point, Vec3 } from '../math/vectors';
import { Camera, OrthographicCamera, type PerspectiveCamera, SHOWN_IN } from '../scene/camera';
import { Gestures } from './gestures';
import { WORKABLE, checkLimits, clamp, orbitOf, placeOnOrbit, type Orbit, type OrbitLimits } from './orbit';

/** Each multiplies the response to input. Default 1, and 0 turns that movement off. */
export interface OrbitSpeeds {
  readonly turn?: number;
  readonly pan?: number;
  readonly zoom?: number;
}

/** Each is also a property of the controls, and can be set later. */
export interface OrbitControlsOptions {
  /** The point in the world to look at and turn around. Default: the origin. */
  target?: Vec3;
  /** The seconds in which the camera covers about two thirds of its way. Default 0.06, and 0 is immediate. */
  damping?: number;
  limits?: OrbitLimits;
  speeds?: OrbitSpeeds;
  /** Whether input is heeded. Default true. */
  enabled?: boolean;
  /** Called whenever the controls have moved the camera. An app that draws on demand draws here. */
  onChange?: () => void;
}

const OWNER = 'OrbitControls';
/** Motion with less than this left, in radians, view heights or natural logarithms, is finished at once. */
const AT_REST = 1e-4;
/** How many times nearer and farther than a framed box the clipping planes lie. */
const CLIP_SPAN = 100;

/** Turns, pans and zooms a camera around a target, by mouse, touch and keyboard. It needs no call from a frame loop. */
export class OrbitControls {
  readonly camera: PerspectiveCamera | OrthographicCamera;
  enabled: boolean;
  onChange: (() => void) | undefined;
  readonly #element: HTMLElement;
  readonly #gestures: Gestures;
  /** Still to come: azimuth and polar angle, pan rightwards and upwards in view heights, and the logarithm of zoom. */
  readonly #motion = new Float64Array(5);
  #target: Point = [0, 0, 0];
  #limits: OrbitLimits = {};
  #speeds!: Required<OrbitSpeeds>;
  #damping!: number;
  #request = 0;
  #lastTime = 0;

  /** @param element The renderer's container, which outlives the canvases in it. */
  constructor(
    camera: PerspectiveCamera | OrthographicCamera,
    element: HTMLElement,
    options: OrbitControlsOptions = {},
  ) {
    this.camera = checkType(OWNER, 'the camera', camera, Camera as never, 'a camera');
    if (!element?.style) throw invalid(OWNER, 'the element', element, "the renderer's container");
    this.#element = element;
    this.enabled = options.enabled ?? true;
    this.damping = options.damping ?? 0.06;
    this.speeds = options.speeds ?? {};
    this.#limits = checkLimits(options.limits ?? {});
    this.target = options.target ?? [0, 0, 0];
    this.onChange = options.onChange;
    this.#gestures = new Gestures(element, {
      enabled: () => this.enabled,
      turn: (x, y) => this.#push(0, -2 * Math.PI * this.#speeds.turn / this.#view.height, x, y),
      pan: (x, y) => this.#push(2, this.#speeds.pan / this.#view.height, -x, y),
      zoom: (amount) => this.#push(4, this.#speeds.zoom, amount),
    });
  }

  /** Setting it turns the camera towards the new point. */
  get target(): Readonly<Point> {
    return [...this.#target];
  }

  set target(target: Vec3) {
    this.#target = [...checkVector(OWNER, 'target', target, 3)] as Point;
    this.#place(orbitOf(this.camera, this.#target));
  }

  get limits(): OrbitLimits {
    return this.#limits;
  }

  set limits(limits: OrbitLimits) {
    this.#limits = checkLimits(limits);
    this.#place(orbitOf(this.camera, this.#target));
  }

  get speeds(): Required<OrbitSpeeds> {
    return this.#speeds;
  }

  set speeds({ turn = 1, pan = 1, zoom = 1 }: OrbitSpeeds) {
    for (const speed of [turn, pan, zoom]) checkNumber(OWNER, 'a speed', speed, -100, 100);
    this.#speeds = { turn, pan, zoom };
  }

  get damping(): number {
    return this.#damping;
  }

  set damping(seconds: number) {
    this.#damping = checkNumber(OWNER, 'damping', seconds, 0);
  }

  /** Whether the latest press was a drag. A `click` listener reads it, so that the end of a drag selects nothing. */
  get dragged(): boolean {
    return this.#gestures.dragged;
  }

  /**
   * Centres a box, such as a node's `worldBounds`, and fits it in view from the present direction. An empty box changes
   * nothing. `margin` multiplies its size, by 1.1 unless given. It also sets `near` and `far`, unless `clip` is false.
   */
  frame(box: Box, { margin = 1.1, clip = true }: { margin?: number; clip?: boolean } = {}): void {
    checkNumber(OWNER, 'margin', margin, 0.01);
    if (box?.min && box.max && isEmptyBox(box)) return;
    const min = checkVector(OWNER, 'box.min', box?.min, 3) as Point;
    const max = checkVector(OWNER, 'box.max', box.max, 3) as Point;
    const { camera } = this;
    const orbit = orbitOf(camera, this.#target);
    const radius = (margin * vec3.distance(min, max)) / 2;
    const narrowing = Math.min(this.#view.width / this.#view.height, 1);
    if (radius) {
      if (camera instanceof OrthographicCamera) {
        camera.height = clamp((2 * radius) / narrowing, WORKABLE);
        orbit.distance = 2 * radius;
      } else {
        orbit.distance = radius / Math.sin(Math.atan(narrowing * halfSlope(camera)));
      }
      const distance = clamp(orbit.distance, this.#limits.distance);
      if (clip) {
        camera.near = Math.min(distance, radius) / CLIP_SPAN;
        camera.far = (distance + radius) * CLIP_SPAN;
      }
    }
    this.#stop();
    this.#target = vec3.lerp([], min, max, 0.5) as Point;
    this.#place(orbit);
  }

  /** Applies the motion that is due. Optional: calling it before `render` in a loop saves a frame of delay. */
  update(): void {
    if (!this.#request) return;
    const now = performance.now();
    const finishing = !this.#damping || this.#motion.every((left) => Math.abs(left) < AT_REST);
    const share = finishing ? 1 : 1 - Math.exp((this.#lastTime - now) / 1000 / this.#damping);
    const [azimuth, polar, right, up, zoom] = this.#motion.map((left) => left * share);
    this.#motion.forEach((left, i, motion) => (motion[i] = left * (1 - share)));
    if (finishing) this.#stop();
    else this.#schedule(now);

    const { camera } = this;
    const orbit = orbitOf(camera, this.#target);
    const view = camera.viewMatrix();
    const height = camera instanceof OrthographicCamera ? camera.height : 2 * orbit.distance * halfSlope(camera);
    for (let axis = 0; axis < 3; axis++) {
      this.#target[axis] += height * (right * view[4 * axis] + up * view[4 * axis + 1]);
    }
    if (camera instanceof OrthographicCamera) camera.height = clamp(height * Math.exp(zoom), WORKABLE);
    else orbit.distance *= Math.exp(zoom);
    this.#place({ ...orbit, azimuth: orbit.azimuth + azimuth, polar: orbit.polar + polar });
  }

  /** Stops listening and moving, and leaves the element as it was found. Safe to call twice. */
  dispose(): void {
    this.#stop();
    this.#gestures.dispose();
  }

  get #view(): { width: number; height: number } {
    const { clientWidth, clientHeight } = this.#element;
    const { width, height } = this.camera[SHOWN_IN].main() ?? { width: clientWidth, height: clientHeight };
    return width && height ? { width, height } : { width: 1, height: 1 };
  }

  #push(first: number, factor: number, ...amounts: number[]): void {
    if (!factor || !amounts.some(Boolean)) return;
    for (const [i, amount] of amounts.entries()) this.#motion[first + i] += factor * amount;
    if (!this.#request) this.#schedule(performance.now());
  }

  #schedule(now: number): void {
    cancelAnimationFrame(this.#request);
    this.#request = requestAnimationFrame(() => this.update());
    this.#lastTime = now;
  }

  #stop(): void {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#motion.fill(0);
  }

  #place(orbit: Orbit): void {
    const { camera } = this;
    if (camera instanceof OrthographicCamera) {
      camera.height = clamp(clamp(camera.height, this.#limits.height), WORKABLE);
    }
    placeOnOrbit(camera, this.#target, orbit, this.#limits);
    this.onChange?.();
  }
}

/** How far up the view reaches for each unit ahead. */
function halfSlope(camera: PerspectiveCamera): number {
  return Math.tan((camera.fov * Math.PI) / 360);
}
