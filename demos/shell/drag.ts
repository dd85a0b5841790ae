import type { OrbitControls } from 'diptych';

export interface Drag {
  /** Hears the press, and then each move. */
  move(event: PointerEvent): void;
  end?(): void;
}

/** Offers each plain press to `start`. If that gives a drag, the camera doesn't turn, but still pans and zooms. */
export function onDrag(view: HTMLElement, controls: OrbitControls, start: (press: PointerEvent) => Drag | undefined) {
  let drag: Drag | undefined;
  function end(): void {
    drag?.end?.();
    drag = undefined;
    controls.speeds = { turn: 1 };
  }

  view.addEventListener('pointerdown', (event) => {
    // A second finger makes a pinch, which is meant for the camera.
    end();
    if (!event.isPrimary || event.button || event.shiftKey || event.ctrlKey || event.metaKey) return;
    drag = start(event);
    drag?.move(event);
    if (drag) controls.speeds = { turn: 0 };
  });
  view.addEventListener('pointermove', (event) => drag?.move(event));
  for (const type of ['pointerup', 'pointercancel']) view.addEventListener(type, end);
}
