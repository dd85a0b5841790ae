import { vec3 } from 'gl-matrix';
import { encloses } from '../base/client-to-content';
import { Stateful } from '../base/stateful';
import type { Box } from '../math/box';
import { checkBoolean, checkNumber, checkVector, invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Point, Vec3 } from '../math/vectors';
import { OrthographicCamera, PerspectiveCamera, SHOWN_IN } from '../scene/camera';
import type { CanvasPlace } from '../scene/camera-views';
import { SceneNode } from '../scene/scene-node';
import { Flight } from './flight';
import { Gestures } from './gestures';
import { WORKABLE, checkLimits, clamp, orbitOf, placeOnOrbit, type Orbit, type OrbitLimits } from './orbit';
import { framingOfBox, framingOfView, halfSlope, presentFraming } from './framing';
import type { FrameOptions, Framing, OrbitView } from './framing';

/** Each multiplies the response to input. Default 1, and 0 turns that movement off. */
export interface OrbitSpeeds {
  readonly turn?: number;
  readonly pan?: number;
  readonly zoom?: number;
}

/** `margin` and `clip` apply to a box or a node. */
export interface FlightOptions extends FrameOptions {
  /** In seconds. Default 0.8. It counts as 0 where the user has asked for reduced motion. */
  duration?: number;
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
const OPTIONS: OptionKinds<OrbitControlsOptions> = {
  target: 'object',
  damping: 'number',
  limits: 'object',
  speeds: 'object',
  enabled: 'boolean',
  onChange: 'function',
};
const SPEEDS: OptionKinds<OrbitSpeeds> = { turn: 'number', pan: 'number', zoom: 'number' };
const FRAME_OPTIONS: OptionKinds<FrameOptions> = { margin: 'number', clip: 'boolean' };
const FLIGHT_OPTIONS: OptionKinds<FlightOptions> = { ...FRAME_OPTIONS, duration: 'number' };
/** Motion with less than this left, in radians, view heights or natural logarithms, is finished at once. */
const AT_REST = 1e-4;
/** Where each kind of movement starts in `#motion`. */
const [TURN, PAN, ZOOM] = [0, 2, 4];

/** Turns, pans and zooms a camera around a target, by mouse, touch and keyboard. It needs no call from a frame loop. */
export class OrbitControls extends Stateful {
  readonly #camera: PerspectiveCamera | OrthographicCamera;
  readonly #element: HTMLElement;
  readonly #gestures: Gestures;
  /** Still to come: azimuth and polar angle, pan rightwards and upwards in view heights, and the logarithm of zoom. */
  readonly #motion = new Float64Array(5);
  #target: Point = [0, 0, 0];
  #limits: OrbitLimits = {};
  #speeds!: Required<OrbitSpeeds>;
  #damping!: number;
  #enabled = true;
  #onChange: (() => void) | undefined;
  #request = 0;
  #lastTime = 0;
  #flight: Flight | undefined;
  /** Where the controls last left the camera. */
  #placedAt: Readonly<Point> = [0, 0, 0];
  #isReporting = false;

  /** @param element The renderer's container, which outlives the canvases in it. */
  constructor(
    camera: PerspectiveCamera | OrthographicCamera,
    element: HTMLElement,
    options: OrbitControlsOptions = {},
  ) {
    super();
    if (!(camera instanceof PerspectiveCamera || camera instanceof OrthographicCamera)) {
      throw invalid(OWNER, 'the camera', camera, 'a PerspectiveCamera or an OrthographicCamera');
    }
    if (!element?.style) throw invalid(OWNER, 'the element', element, "the renderer's container");
    checkOptions(OWNER, options, OPTIONS);
    this.#camera = camera;
    this.#element = element;
    this.enabled = options.enabled ?? true;
    this.damping = options.damping ?? 0.06;
    this.speeds = options.speeds ?? {};
    this.#limits = checkLimits(options.limits ?? {}, camera instanceof OrthographicCamera);
    this.target = options.target ?? [0, 0, 0];
    this.onChange = options.onChange;
    this.#gestures = new Gestures(element, {
      enabled: () => this.enabled,
      surface: () => (this.#canvasPlace?.canvas as Element | undefined) ?? element,
      turn: (x, y) => this.#push(TURN, -2 * Math.PI * this.#speeds.turn / this.#view.height, x, y),
      pan: (x, y) => this.#push(PAN, this.#speeds.pan / this.#view.height, -x, y),
      zoom: (amount) => this.#push(ZOOM, this.#speeds.zoom, amount),
    });
  }

  get camera(): PerspectiveCamera | OrthographicCamera {
    return this.#camera;
  }

  get enabled(): boolean {
    return this.#enabled;
  }

  set enabled(enabled: boolean) {
    this.#enabled = checkBoolean(OWNER, 'enabled', enabled);
  }

  get onChange(): (() => void) | undefined {
    return this.#onChange;
  }

  set onChange(listener: (() => void) | undefined) {
    this.#onChange = checkOptions(OWNER, { onChange: listener }, OPTIONS).onChange;
  }

  /** Setting it turns the camera towards the new point. */
  get target(): Readonly<Point> {
    return Object.freeze([...this.#target]);
  }

  set target(target: Vec3) {
    this.#target = [...checkVector(OWNER, 'target', target, 3)] as Point;
    if (this.#flight) this.stop();
    this.#place(orbitOf(this.camera, this.#target));
  }

  get limits(): OrbitLimits {
    return this.#limits;
  }

  set limits(limits: OrbitLimits) {
    this.#limits = checkLimits(limits, this.#camera instanceof OrthographicCamera);
    this.#place(orbitOf(this.camera, this.#target));
  }

  get speeds(): Required<OrbitSpeeds> {
    return this.#speeds;
  }

  set speeds(given: OrbitSpeeds) {
    const { turn = 1, pan = 1, zoom = 1 } = checkOptions(`${OWNER}.speeds`, given, SPEEDS);
    const speeds = Object.freeze({ turn, pan, zoom });
    for (const [name, speed] of Object.entries(speeds)) checkNumber(OWNER, `speeds.${name}`, speed, -100, 100);
    this.#speeds = speeds;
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

  /** Whether a flight is under way. */
  get flying(): boolean {
    return !!this.#flight;
  }

  /**
   * Centres a box, such as a node's `worldBounds`, and fits it in view from the present direction. An empty box changes
   * nothing.
   */
  frame(box: Box, options: FrameOptions = {}): void {
    const framing = this.#framingOf(box, checkOptions(`${OWNER}.frame`, options, FRAME_OPTIONS));
    if (!framing) return;
    this.stop();
    this.#show(framing);
  }

  /**
   * Moves the camera over time: to a position and a target, or to where `frame` would put it for a box or a node. It
   * resolves with true on arrival, and with false if input or another move cuts it short, or there is nothing to frame.
   */
  flyTo(view: OrbitView | Box | SceneNode, options: FlightOptions = {}): Promise<boolean> {
    const { duration = 0.8 } = checkOptions(`${OWNER}.flyTo`, options, FLIGHT_OPTIONS);
    checkNumber(OWNER, 'duration', duration, 0);
    const from = presentFraming(this.#camera, this.#target);
    const box = view instanceof SceneNode ? view.worldBounds : (view as Box);
    const isBox = box?.min || box?.max;
    const to = isBox
      ? this.#framingOf(box, options)
      : framingOfView(this.#camera, from, view as OrbitView, this.#limits);
    if (!to || this.#gestures.disposed) return Promise.resolve(false);

    this.stop();
    const page = this.#element.ownerDocument?.defaultView;
    const seconds = page?.matchMedia?.('(prefers-reduced-motion: reduce)').matches ? 0 : duration;
    const flight = (this.#flight = new Flight(from, to, this.#limits, seconds));
    this.#placedAt = this.#camera.transform.position;
    if (seconds) this.#schedule(performance.now());
    else this.#fly(flight);
    return flight.ended;
  }

  /** Ends any flight or gliding, and leaves the camera where it is. */
  stop(): void {
    if (this.#request) cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#motion.fill(0);
    this.#flight?.end(false);
    this.#flight = undefined;
  }

  /** Applies the motion that is due. Optional: calling it before `render` in a loop saves a frame of delay. */
  update(): void {
    // `onChange` may draw with a function that calls this.
    if (!this.#request || this.#isReporting) return;
    if (this.#flight) return this.#fly(this.#flight);
    const now = performance.now();
    const finishing = !this.#damping || this.#motion.every((left) => Math.abs(left) < AT_REST);
    const share = finishing ? 1 : 1 - Math.exp((this.#lastTime - now) / 1000 / this.#damping);
    const [azimuth, polar, right, up, zoom] = this.#motion.map((left) => left * share);
    this.#motion.forEach((left, i, motion) => (motion[i] = left * (1 - share)));
    if (finishing) this.stop();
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
    this.stop();
    this.#gestures.dispose();
  }

  /** The canvas in the element, of those that show the camera. Of several, the one that was pressed. */
  get #canvasPlace(): CanvasPlace | undefined {
    const inside = this.#camera[SHOWN_IN].places().filter(({ canvas }) => {
      return canvas && 'style' in canvas && canvas.clientWidth && encloses(this.#element, canvas);
    });
    return inside.find(({ canvas }) => canvas === this.#gestures.pressed) ?? inside.pop();
  }

  get #view(): { width: number; height: number } {
    const { clientWidth, clientHeight } = this.#element;
    const view = this.#camera[SHOWN_IN].main(this.#canvasPlace);
    const { width, height } = view ?? { width: clientWidth, height: clientHeight };
    return width && height ? { width, height } : { width: 1, height: 1 };
  }

  #push(first: number, factor: number, ...amounts: number[]): void {
    if (!factor || !amounts.some(Boolean)) return;
    if (this.#flight) this.stop();
    for (const [i, amount] of amounts.entries()) this.#motion[first + i] += factor * amount;
    if (!this.#request) this.#schedule(performance.now());
  }

  #schedule(now: number): void {
    cancelAnimationFrame(this.#request);
    this.#request = requestAnimationFrame(() => this.update());
    this.#lastTime = now;
  }

  #fly(flight: Flight): void {
    // The app has moved the camera itself.
    if (!vec3.exactEquals(this.#placedAt as Point, this.#camera.transform.position as Point)) return this.stop();
    const now = performance.now();
    if (flight.isOverAt(now)) {
      flight.end(true);
      this.stop();
    } else {
      this.#schedule(now);
    }
    this.#show(flight.framingAt(now));
  }

  #framingOf(box: Box, options: FrameOptions): Framing | undefined {
    const within = { aspect: this.#view.width / this.#view.height, limits: this.#limits };
    return framingOfBox(this.#camera, presentFraming(this.#camera, this.#target), box, options, within);
  }

  #show({ target, orbit, height, near, far }: Framing): void {
    Object.assign(this.#camera, { near, far }, height && { height });
    this.#target = target;
    this.#place(orbit);
  }

  #place(orbit: Orbit): void {
    const { camera } = this;
    if (camera instanceof OrthographicCamera) {
      camera.height = clamp(clamp(camera.height, this.#limits.height), WORKABLE);
    }
    placeOnOrbit(camera, this.#target, orbit, this.#limits);
    this.#placedAt = camera.transform.position;
    this.#isReporting = true;
    try {
      this.onChange?.();
    } finally {
      this.#isReporting = false;
    }
  }
}
