import { contentBoxOf } from '../base/client-to-content';

/** What input asks of a camera. Distances are in the surface's own CSS pixels, rightwards and downwards. */
interface GestureListener {
  enabled(): boolean;
  /** The element that shows the picture, whose CSS transforms a drag must follow. */
  surface(): Element;
  turn(x: number, y: number): void;
  pan(x: number, y: number): void;
  /** Positive moves away. An amount of 1 is a factor of e. */
  zoom(amount: number): void;
}

/** How far a press may wander and still be a click. */
const CLICK_SLACK = 4;
const ZOOM_PER_PIXEL = 0.001;
/** Browsers report a touchpad pinch as a wheel with Ctrl held, in much smaller steps. */
const PINCH_BOOST = 10;
const LARGEST_WHEEL_STEP = 500;
/** By `WheelEvent.deltaMode`: pixels, lines, pages. */
const WHEEL_UNITS = [1, 33, 400];
const KEY_PIXELS = 20;
const ARROWS: Record<string, [x: number, y: number] | undefined> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ZOOM_KEYS: Record<string, number | undefined> = { '+': -0.1, '=': -0.1, '-': 0.1, _: 0.1 };

/** Pointer moves that drag something else, such as a handle, and so must not move the camera. */
export const claimed = /* @__PURE__ */ new WeakSet<Event>();

/** Buttons and fields that are laid over the canvas keep their own input. */
export function isOnPicture(event: Event, element: HTMLElement): boolean {
  const target = event.composedPath()[0] as Element;
  return target === element || target.localName === 'canvas';
}

/** Reads mouse, touch, wheel and keyboard input on an element. */
export class Gestures {
  /** Where the latest drag began. */
  pressed: EventTarget | undefined;
  readonly #element: HTMLElement;
  readonly #listener: GestureListener;
  readonly #life = new AbortController();
  readonly #pointers = new Map<number, PointerEvent>();
  readonly #restore: () => void;
  #travel = 0;

  constructor(element: HTMLElement, listener: GestureListener) {
    this.#element = element;
    this.#listener = listener;
    const options = { signal: this.#life.signal, passive: false };
    const ifOurs = <E extends Event>(handle: (event: E) => void) => (event: E): void => {
      if (listener.enabled() && isOnPicture(event, element)) handle(event);
    };
    element.addEventListener('pointerdown', ifOurs((event) => this.#press(event)), options);
    element.addEventListener('wheel', ifOurs((event) => this.#wheel(event)), options);
    element.addEventListener('keydown', ifOurs((event) => this.#key(event)), options);
    element.addEventListener('contextmenu', ifOurs((event) => event.preventDefault()), options);
    element.addEventListener('pointermove', (event) => this.#move(event), options);
    for (const end of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
      element.addEventListener(end, (event) => this.#pointers.delete(event.pointerId), options);
    }

    const { touchAction } = element.style;
    const focusable = element.hasAttribute('tabindex');
    element.style.touchAction = 'none';
    if (!focusable) element.tabIndex = 0;
    this.#restore = () => {
      element.style.touchAction = touchAction;
      if (!focusable) element.removeAttribute('tabindex');
    };
  }

  get dragged(): boolean {
    return this.#travel > CLICK_SLACK;
  }

  get disposed(): boolean {
    return this.#life.signal.aborted;
  }

  dispose(): void {
    if (this.disposed) return;
    this.#life.abort();
    this.#restore();
  }

  #press(event: PointerEvent): void {
    if (!this.#pointers.size) {
      this.#travel = 0;
      this.pressed = event.composedPath()[0];
    }
    this.#pointers.set(event.pointerId, event);
    this.#element.setPointerCapture(event.pointerId);
  }

  #move(event: PointerEvent): void {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    this.#pointers.set(event.pointerId, event);
    if (!this.#listener.enabled()) return;
    this.#travel += Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    if (claimed.has(event)) return;
    const box = contentBoxOf(this.#listener.surface());
    const place = ({ clientX, clientY }: PointerEvent): number[] =>
      box?.fromClient(clientX, clientY) ?? [clientX, clientY];
    const [from, to] = [place(last), place(event)];
    const x = to[0] - from[0], y = to[1] - from[1];

    const [first, second] = this.#pointers.values();
    if (!second) {
      if (event.buttons === 1 && !(event.shiftKey || event.ctrlKey || event.metaKey)) this.#listener.turn(x, y);
      else this.#listener.pan(x, y);
    } else if (event === first || event === second) {
      const other = place(event === first ? second : first);
      const gap = (own: number[]): number => Math.max(Math.hypot(own[0] - other[0], own[1] - other[1]), 1);
      this.#listener.pan(x / 2, y / 2);
      this.#listener.zoom(Math.log(gap(from) / gap(to)));
    }
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * WHEEL_UNITS[event.deltaMode] * (event.ctrlKey ? PINCH_BOOST : 1);
    this.#listener.zoom(Math.sign(pixels) * Math.min(Math.abs(pixels), LARGEST_WHEEL_STEP) * ZOOM_PER_PIXEL);
  }

  #key(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key], zoom = ZOOM_KEYS[event.key];
    // With a modifier, these keys are the browser's: history and page zoom.
    if (!(arrow || zoom) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (arrow) this.#listener[event.shiftKey ? 'pan' : 'turn'](arrow[0] * KEY_PIXELS, arrow[1] * KEY_PIXELS);
    else this.#listener.zoom(zoom!);
  }
}
