import { cameraRay, pick, pointerPosition } from 'diptych';
import type { OrbitControls, Point, Primitive, Scene, TransformHandles } from 'diptych';
import type { Hud } from './hud';
import type { Markers } from './markers';

interface Editable {
  readonly scene: Scene;
  readonly objects: readonly Primitive[];
  readonly hud: Hud;
  readonly markers: Markers;
  readonly handles: TransformHandles;
  /** Also called after each move. */
  select(object: Primitive | undefined): void;
}

const onFloor = (value: number): number => Math.min(Math.max(Math.round(20 * value) / 20, -5), 5);

/** A press goes to what is on top: the panels, a handle, a label, an object, or else the camera. */
export function enableDragging(view: HTMLElement, controls: OrbitControls, editable: Editable): void {
  const { scene, objects, hud, markers, handles, select } = editable;
  const { camera } = controls;
  let held: { object: Primitive; from: Readonly<Point>; grip?: Point } | undefined;
  let pressedNothing = false;

  function letGo(): void {
    held = undefined;
    controls.enabled = true;
  }

  // Capturing from outside the view comes before the handles and the controls.
  addEventListener('pointerdown', (event) => {
    if (!view.contains(event.target as Node)) return;
    // A second finger makes a pinch, which is meant for the camera.
    held?.object.transform.setPosition(...held.from);
    letGo();
    pressedNothing = false;
    const pointer = pointerPosition(camera, event);
    if (!event.isPrimary || !hud.covers(...pointer)) return;
    event.stopPropagation();
    const listed = hud.rowAt(...pointer);
    if (listed) select(listed);
  }, { capture: true });

  view.addEventListener('pointerdown', (event) => {
    if (event.button || !event.isPrimary || handles.grabbed) return;
    const labelled = markers.labelAt(...pointerPosition(camera, event));
    const filter = (node: unknown): boolean => objects.includes(node as Primitive);
    const hit = labelled ? undefined : pick(scene, camera, event, { filter });
    const object = labelled ?? (hit?.node as Primitive | undefined);
    pressedNothing = !object;
    if (!object) return;
    held = { object, from: object.transform.position, grip: hit?.point };
    controls.enabled = false;
    select(object);
  });

  view.addEventListener('pointermove', (event) => {
    if (!held?.grip) return;
    const { object, from, grip } = held;
    const { origin, direction } = cameraRay(camera, event);
    const distance = (grip[1] - origin[1]) / direction[1];
    // Above the horizon, the ray never meets the floor.
    if (!(distance > 0 && distance < Infinity)) return;
    const [x, , z] = from.map((start, axis) => onFloor(start + origin[axis] + distance * direction[axis] - grip[axis]));
    object.transform.setPosition(x, from[1], z);
    select(object);
  });

  for (const end of ['pointerup', 'pointercancel']) view.addEventListener(end, letGo);
  view.addEventListener('click', () => pressedNothing && !controls.dragged && select(undefined));
}
