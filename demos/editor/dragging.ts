import { cameraRay, pick, type OrbitControls, type Point, type Primitive, type Scene } from 'diptych';

export interface Editable {
  readonly scene: Scene;
  readonly objects: readonly Primitive[];
  /** The object that the list on screen names at a position. */
  rowAt(x: number, y: number): Primitive | undefined;
  /** Also called after each move. */
  select(object: Primitive | undefined): void;
}

const snap = (value: number): number => Math.min(Math.max(Math.round(4 * value) / 4, -5), 5);

/** A press on an object selects it, and a drag slides it over the floor. Anywhere else, the camera orbits. */
export function enableDragging(view: HTMLElement, controls: OrbitControls, editable: Editable): void {
  const { scene, objects, rowAt, select } = editable;
  let held: { object: Primitive; grip: Readonly<Point>; from: number[] } | undefined;
  let pressed: Primitive | undefined;

  // Capturing comes before the controls' own listener, so they can be turned off in time.
  view.addEventListener('pointerdown', ({ offsetX, offsetY, pointerId, button }) => {
    if (button) return;
    const listed = rowAt(offsetX, offsetY);
    const filter = (node: unknown): boolean => objects.includes(node as Primitive);
    const hit = listed ? undefined : pick(scene, controls.camera, [offsetX, offsetY], { filter });
    pressed = listed ?? (hit?.node as Primitive | undefined);
    if (!pressed) return;
    select(pressed);
    held = hit && { object: pressed, grip: hit.point, from: [...pressed.transform.position] };
    controls.enabled = false;
    view.setPointerCapture(pointerId);
  }, { capture: true });

  view.addEventListener('pointermove', ({ offsetX, offsetY }) => {
    if (!held) return;
    const { object, grip, from } = held;
    const { origin, direction } = cameraRay(controls.camera, [offsetX, offsetY]);
    const distance = (grip[1] - origin[1]) / direction[1];
    if (!(distance > 0 && distance < Infinity)) return;
    const moved = (axis: number): number => snap(from[axis] + origin[axis] + distance * direction[axis] - grip[axis]);
    object.transform.setPosition(moved(0), from[1], moved(2));
    select(object);
  });

  view.addEventListener('lostpointercapture', () => {
    held = undefined;
    controls.enabled = true;
  });
  view.addEventListener('click', () => pressed || controls.dragged || select(undefined));
}
