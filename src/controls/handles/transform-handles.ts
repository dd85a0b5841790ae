import { Stateful } from '../../base/stateful';
import { Gizmos } from '../../immediate';
import { checkBoolean, checkChoice, checkInteger, checkNumber, checkType, invalid } from '../../math/checks';
import { checkOptions, type OptionKinds } from '../../math/options';
import { contains } from '../../math/rectangle';
import type { Point } from '../../math/vectors';
import { pointerPosition } from '../../picking';
import type { Renderer } from '../../renderer/renderer';
import { Camera, SHOWN_IN } from '../../scene/camera';
import { ALL_LAYERS, SceneNode } from '../../scene/scene-node';
import { claimed, isOnPicture } from '../gestures';
import { Drag, type Grab } from './drag';
import { CENTRE_RADIUS, nearestHandle } from './grab';
import { Layout, type Handle } from './layout';
import type { HandleMode, HandleSnap } from './settings';

/** Each is also a property of the handles, and can be set later. */
export interface TransformHandlesOptions {
  /** What the handles stand at and edit. Without one, they are hidden. */
  node?: SceneNode;
  /** Default `'move'`. */
  mode?: HandleMode;
  /** Whose axes to move along and turn about. Default `'world'`. Scaling is always along the node's own. */
  space?: 'world' | 'local';
  /** The length of an arrow, in CSS pixels. Default 90. */
  size?: number;
  snap?: HandleSnap;
  /** They show in the views whose `layers` share a bit with this. Default: in every view. */
  layers?: number;
  /** Whether input is heeded. Default true. */
  enabled?: boolean;
  /** Called when input has changed the node or the lit handle. An app that draws on demand draws here. */
  onChange?: () => void;
  /** Called at the end of a drag that has changed the node, which is when to save a step for undoing. */
  onCommit?: (node: SceneNode) => void;
}

const OWNER = 'TransformHandles';
const OPTIONS: OptionKinds<TransformHandlesOptions> = {
  node: 'object',
  mode: 'string',
  space: 'string',
  size: 'number',
  snap: 'object',
  layers: 'number',
  enabled: 'boolean',
  onChange: 'function',
  onCommit: 'function',
};
const SNAP: OptionKinds<HandleSnap> = { move: 'number', turn: 'number', scale: 'number' };
/** For X, Y, Z and the way to the eye. */
const COLORS = ['#f0484e', '#6cc644', '#3f8cff', '#e6eaf0'];
const LIT = '#ffd84a';
/** How near to a handle a press must be, in CSS pixels. */
const MOUSE_REACH = 8;
const FINGER_REACH = 16;
const HEAD_SHARE = 0.18;

/** Arrows, rings and knobs that move, turn and scale a node by mouse or touch. Call `draw` before each `render`. */
export class TransformHandles extends Stateful {
  readonly #renderer: Renderer;
  readonly #camera: Camera;
  readonly #element: HTMLElement;
  readonly #gizmos: Gizmos;
  readonly #layout = new Layout();
  readonly #life = new AbortController();
  readonly #line = { color: LIT, width: 3, depthTest: false, layers: ALL_LAYERS };
  readonly #arrow = { ...this.#line, headSize: 0 };
  readonly #dot = { color: LIT, size: 2 * CENTRE_RADIUS, depthTest: false, layers: ALL_LAYERS };
  #node: SceneNode | undefined;
  #mode: HandleMode = 'move';
  #space: 'world' | 'local' = 'world';
  #size = 90;
  #snap: Required<HandleSnap> = Object.freeze({ move: 0, turn: 0, scale: 0 });
  #enabled = true;
  #onChange: (() => void) | undefined;
  #onCommit: ((node: SceneNode) => void) | undefined;
  #hovered: Handle | undefined;
  #drag: Drag | undefined;
  /** The pointer that grabbed a handle. It stays ours until the next press, even if its drag is cancelled. */
  #pointer: number | undefined;
  #grabbed = false;

  /** @param element The renderer's container, which outlives the canvases in it. */
  constructor(renderer: Renderer, camera: Camera, element: HTMLElement, options: TransformHandlesOptions = {}) {
    super();
    this.#gizmos = new Gizmos(renderer);
    this.#renderer = renderer;
    this.#camera = checkType(OWNER, 'the camera', camera, Camera as never, 'a camera');
    if (!element?.style) throw invalid(OWNER, 'the element', element, "the renderer's container");
    this.#element = element;
    for (const [name, value] of Object.entries(checkOptions(OWNER, options, OPTIONS))) {
      if (value !== undefined) Object.assign(this, { [name]: value });
    }

    // Capturing puts these before the listeners of orbit controls, whichever were made first.
    const early = { signal: this.#life.signal, capture: true, passive: false };
    element.addEventListener('pointerdown', (event) => this.#press(event), early);
    element.addEventListener('pointermove', (event) => this.#move(event), early);
    element.addEventListener('pointerup', (event) => event.pointerId === this.#pointer && this.#commit(), early);
    element.addEventListener('pointercancel', (event) => event.pointerId === this.#pointer && this.cancel(), early);
    element.addEventListener('pointerleave', () => this.#hover(undefined), early);
    element.addEventListener('touchstart', (event) => this.#drag && event.preventDefault(), early);
    element.ownerDocument?.addEventListener('keydown', ({ key }) => key === 'Escape' && this.cancel(), early);
  }

  get node(): SceneNode | undefined {
    return this.#node;
  }

  set node(node: SceneNode | undefined) {
    if (node !== undefined) checkType(OWNER, 'node', node, SceneNode as never, 'a node, or undefined');
    if (node !== this.#node) this.#commit();
    this.#node = node;
  }

  get mode(): HandleMode {
    return this.#mode;
  }

  set mode(mode: HandleMode) {
    if (checkChoice(OWNER, 'mode', mode, ['move', 'turn', 'scale']) !== this.#mode) this.#commit();
    this.#mode = mode;
  }

  get space(): 'world' | 'local' {
    return this.#space;
  }

  set space(space: 'world' | 'local') {
    if (checkChoice(OWNER, 'space', space, ['world', 'local']) !== this.#space) this.#commit();
    this.#space = space;
  }

  get size(): number {
    return this.#size;
  }

  set size(size: number) {
    this.#size = checkNumber(OWNER, 'size', size, 1);
  }

  get snap(): Required<HandleSnap> {
    return this.#snap;
  }

  set snap(given: HandleSnap) {
    const { move = 0, turn = 0, scale = 0 } = checkOptions(`${OWNER}.snap`, given, SNAP);
    const snap = Object.freeze({ move, turn, scale });
    for (const [name, step] of Object.entries(snap)) checkNumber(OWNER, `snap.${name}`, step, 0);
    this.#snap = snap;
  }

  get layers(): number {
    return this.#line.layers;
  }

  set layers(layers: number) {
    checkInteger(OWNER, 'layers', layers, -(2 ** 31), ALL_LAYERS);
    this.#line.layers = this.#arrow.layers = this.#dot.layers = layers;
  }

  get enabled(): boolean {
    return this.#enabled;
  }

  set enabled(enabled: boolean) {
    this.#enabled = checkBoolean(OWNER, 'enabled', enabled);
    if (!enabled) this.#commit();
  }

  get onChange(): (() => void) | undefined {
    return this.#onChange;
  }

  set onChange(listener: (() => void) | undefined) {
    this.#onChange = checkOptions(OWNER, { onChange: listener }, OPTIONS).onChange;
  }

  get onCommit(): ((node: SceneNode) => void) | undefined {
    return this.#onCommit;
  }

  set onCommit(listener: ((node: SceneNode) => void) | undefined) {
    this.#onCommit = checkOptions(OWNER, { onCommit: listener }, OPTIONS).onCommit;
  }

  /** Whether a handle is being held. */
  get dragging(): boolean {
    return !!this.#drag;
  }

  /** Whether the latest press was on a handle. A `click` listener reads it, so that such a press selects nothing. */
  get grabbed(): boolean {
    return this.#grabbed;
  }

  /** Draws the handles in the next frame, over the scene. */
  draw(): void {
    const gizmos = this.#gizmos;
    const held = this.#drag?.grab.handle;
    const handles = this.#layOut();
    for (let i = 0; handles && i < handles.length; i++) {
      const handle = handles[i];
      const { shape, axis, points } = handle;
      if (!handle.isShown && handle !== held) continue;
      this.#line.color = this.#arrow.color = this.#dot.color = handle === (held ?? this.#hovered) ? LIT : COLORS[axis];
      this.#line.width = shape === 'plane' ? 2 : 3;
      this.#arrow.headSize = HEAD_SHARE * this.#layout.length;
      const isArrow = shape === 'axis' && this.#mode === 'move';
      if (isArrow) gizmos.arrow(points[0], points[1], this.#arrow);
      else gizmos.polyline(points, this.#line);
      if (shape === 'centre' || (shape === 'axis' && !isArrow)) gizmos.dot(points[points.length - 1], this.#dot);
    }
  }

  /** Ends any drag, and puts the node back as it was. Escape and a second finger do the same. */
  cancel(): void {
    const drag = this.#drag;
    if (!drag) return;
    this.#drag = undefined;
    drag.undo();
    this.#onChange?.();
  }

  /** Stops listening, and lets go of the node. Safe to call twice. */
  dispose(): void {
    this.#life.abort();
    this.#drag = this.#node = undefined;
  }

  /** The present mode's handles, up to date, if they show at all. */
  #layOut(): readonly Handle[] | undefined {
    const layout = this.#layout, drag = this.#drag;
    const area = this.#camera[SHOWN_IN].main() ?? this.#renderer.size;
    const isLocal = this.#space === 'local' || this.#mode === 'scale';
    if (!this.#node || !layout.place(this.#node, isLocal, this.#camera, area, this.#size)) return undefined;
    if (drag) layout.length = drag.length;
    const handles = layout.handles[this.#mode];
    for (let i = 0; i < handles.length; i++) {
      layout.trace(handles[i], handles[i] === drag?.grab.handle ? drag.factor : 1);
    }
    return handles;
  }

  #grabAt(event: PointerEvent): Grab | undefined {
    const camera = this.#camera;
    const isHeeded = this.#enabled && isOnPicture(event, this.#element) && !camera[SHOWN_IN].isEmpty;
    const handles = isHeeded && this.#layOut();
    if (!handles) return undefined;
    const position = pointerPosition(camera, event);
    const viewport = { ...camera[SHOWN_IN].under(position)! };
    const reach = event.pointerType === 'touch' ? FINGER_REACH : MOUSE_REACH;
    const project = (point: Point): number[] => camera.project(point, viewport).slice(0, 2);
    const handle = contains(viewport, position) && nearestHandle(handles, position, reach, project);
    return handle ? { node: this.#node!, mode: this.#mode, handle, camera, viewport, position } : undefined;
  }

  #press(event: PointerEvent): void {
    this.#pointer = undefined;
    // A second finger makes a pinch, which is meant for the camera.
    if (this.#drag || !event.isPrimary) return this.cancel();
    const grab = event.button ? undefined : this.#grabAt(event);
    this.#grabbed = !!grab;
    if (!grab) return;
    this.#drag = new Drag(grab, this.#layout);
    this.#pointer = event.pointerId;
    this.#element.setPointerCapture(event.pointerId);
    this.#onChange?.();
  }

  #move(event: PointerEvent): void {
    if (event.pointerId === this.#pointer) claimed.add(event);
    if (!this.#drag) this.#hover(event.buttons ? undefined : this.#grabAt(event)?.handle);
    if (!this.#drag || event.pointerId !== this.#pointer) return;
    // The release went elsewhere, as it does if another element takes the pointer.
    if (!event.buttons) return this.#commit();
    this.#drag.follow(pointerPosition(this.#camera, event), this.#snap);
    this.#onChange?.();
  }

  #hover(handle: Handle | undefined): void {
    if (handle === this.#hovered) return;
    this.#hovered = handle;
    this.#onChange?.();
  }

  #commit(): void {
    const drag = this.#drag;
    if (!drag) return;
    this.#drag = undefined;
    this.#onChange?.();
    if (drag.hasChanged) this.#onCommit?.(drag.grab.node);
  }
}
