import { cameraRay, pick, pointerPosition } from 'diptych';
import type { Camera, OrbitControls, Point, Primitive, Scene } from 'diptych';
import { vec2, vec3 } from 'gl-matrix';
import type { Hud } from './hud';
import { arrowsOf } from './markers';

interface Editable {
  readonly scene: Scene;
  readonly objects: readonly Primitive[];
  readonly hud: Hud;
  selected(): Primitive | undefined;
  /** Also called after each move. */
  select(object: Primitive | undefined): void;
}

/** How far a held object has moved by the time of an event. */
type Slide = (event: PointerEvent) => vec3;

/** How near to an arrow's head a press must be, in CSS pixels. */
const REACH = 20;

const snap = (value: number): number => Math.min(Math.max(Math.round(20 * value) / 20, -5), 5);

function alongArrow(camera: Camera, object: Primitive, press: vec2): Slide | undefined {
  const { centre, tips } = arrowsOf(object);
  const onScreen = (point: Point): vec2 => camera.project(point).slice(0, 2);
  const tip = tips.find((each) => vec2.distance(onScreen(each), press) < REACH);
  if (!tip) return undefined;
  const shaft = vec2.subtract([], onScreen(tip), onScreen(centre));
  return (event) => {
    const moved = vec2.subtract([], pointerPosition(camera, event), press);
    const shafts = vec2.dot(moved, shaft) / vec2.squaredLength(shaft);
    return vec3.scale([], vec3.subtract([], tip, centre), shafts);
  };
}

function overFloor(camera: Camera, grip: Readonly<Point>): Slide {
  return (event) => {
    const { origin, direction } = cameraRay(camera, event);
    const distance = (grip[1] - origin[1]) / direction[1];
    // Above the horizon, the ray never meets the floor.
    return grip.map((from, axis) => (distance > 0 ? origin[axis] + distance * direction[axis] - from : NaN));
  };
}

/** A press on an object or an arrow starts to move it. Anywhere else, the camera orbits. */
export function enableDragging(view: HTMLElement, controls: OrbitControls, editable: Editable): void {
  const { scene, objects, hud, select } = editable;
  const { camera } = controls;
  let held: { object: Primitive; slide?: Slide; from: number[] } | undefined;
  let pressedNothing = false;

  function grab(event: PointerEvent): [object?: Primitive, slide?: Slide] {
    const pointer = pointerPosition(camera, event);
    const [listed, selected] = [hud.rowAt(...pointer), editable.selected()];
    if (listed) return [listed];
    const slide = selected && alongArrow(camera, selected, pointer);
    if (slide) return [selected, slide];
    const hit = pick(scene, camera, event, { filter: (node) => objects.includes(node as Primitive) });
    return hit ? [hit.node as Primitive, overFloor(camera, hit.point)] : [];
  }

  // Capturing comes before the controls' own listener, so they can be turned off in time.
  view.addEventListener('pointerdown', (event) => {
    const [object, slide] = event.button ? [] : grab(event);
    pressedNothing = !object;
    if (!object) return;
    held = { object, slide, from: [...object.transform.position] };
    controls.enabled = false;
    view.setPointerCapture(event.pointerId);
    select(object);
  }, { capture: true });

  view.addEventListener('pointermove', (event) => {
    if (!held?.slide) return;
    const [x, y, z] = [...vec3.add([], held.from, held.slide(event))].map(snap);
    if (Number.isNaN(x + y + z)) return;
    held.object.transform.setPosition(x, y, z);
    select(held.object);
  });

  view.addEventListener('lostpointercapture', () => {
    held = undefined;
    controls.enabled = true;
  });
  view.addEventListener('click', () => pressedNothing && !controls.dragged && select(undefined));
}
