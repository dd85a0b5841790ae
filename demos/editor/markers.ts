import { Gizmos, Labels, Sprites } from 'diptych';
import type { Camera, Light, Point, Primitive, Renderer, TransformHandles } from 'diptych';
import { ACCENT, AXIS_COLORS, FONT } from './theme';

/** Where a label shows, in CSS pixels. */
interface Pill {
  readonly object: Primitive;
  readonly x: number;
  readonly y: number;
  readonly depth: number;
  readonly width: number;
}

const PILL_HEIGHT = 22;
const PILL_LIFT = 18;

/** What the editor draws in the world. Each call lasts for one frame. */
export class Markers {
  readonly #gizmos: Gizmos;
  readonly #sprites: Sprites;
  readonly #labels: Labels;
  #pills: Pill[] = [];

  constructor(renderer: Renderer) {
    this.#gizmos = new Gizmos(renderer);
    this.#sprites = new Sprites(renderer);
    this.#labels = new Labels(renderer);
  }

  floor(): void {
    this.#gizmos.grid({ size: 10, divisions: 20, color: '#ffffff08' });
    this.#gizmos.grid({ size: 10, divisions: 10, color: '#ffffff14' });
    this.#gizmos.line([-5, 0, 0], [5, 0, 0], { color: `${AXIS_COLORS[0]}a0`, width: 1.5 });
    this.#gizmos.line([0, 0, -5], [0, 0, 5], { color: `${AXIS_COLORS[2]}a0`, width: 1.5 });
  }

  lamp({ transform }: Light): void {
    this.#gizmos.dot(transform.worldPosition, { size: 9, color: ACCENT });
    this.#gizmos.sphere(transform.worldPosition, 0.24, { color: `${ACCENT}b0` });
  }

  camera(camera: Camera): void {
    const [x, y, z] = camera.transform.worldPosition;
    this.#gizmos.frustum(camera, { aspect: 1.6, far: 1.2, color: '#cfe3f5', width: 1.25 });
    this.#gizmos.line([x, y, z], [x, 0, z], { color: '#cfe3f540' });
    this.#gizmos.circle([x, 0, z], 0.12, { color: '#cfe3f580' });
  }

  /** Each object's name on a pill, of one size at any distance. The selected one's clears its handles. */
  labels(objects: readonly Primitive[], { node: selected, size }: TransformHandles, camera: Camera): void {
    this.#pills = objects.map((object) => {
      const { name, transform, worldBounds: { min, max } } = object;
      const isSelected = object === selected;
      const position: Point = [(min[0] + max[0]) / 2, max[1], (min[2] + max[2]) / 2];
      const [x, top, depth] = camera.project(position);
      const y = Math.min(top, isSelected ? camera.project(transform.worldPosition)[1] - 1.25 * size : top) - PILL_LIFT;
      const place = { position, units: 'pixels', offset: [0, y - top], depthTest: false } as const;
      const text = { ...place, font: FONT, size: 12, weight: 600 };
      const width = this.#labels.measure(name, text).width + 20;
      const [fill, ink] = isSelected ? [ACCENT, '#111418'] : ['#20262e', '#efe9df'];
      this.#sprites.draw({ ...place, size: [width, PILL_HEIGHT], radius: Infinity, color: fill });
      this.#labels.text(name, { ...text, color: ink });
      return { object, x, y, depth, width };
    });
  }

  /** The object whose label was drawn on top at a position. */
  labelAt(x: number, y: number): Primitive | undefined {
    const covers = (pill: Pill): boolean =>
      pill.depth > 0 && Math.abs(x - pill.x) <= pill.width / 2 && Math.abs(y - pill.y) <= PILL_HEIGHT / 2;
    return this.#pills.filter(covers).sort((a, b) => a.depth - b.depth)[0]?.object;
  }

  selection({ mesh, transform }: Primitive): void {
    // Drawn twice, so that hidden edges show faintly through the object.
    this.#gizmos.bounds(mesh, { transform, color: ACCENT, width: 2 });
    this.#gizmos.bounds(mesh, { transform, color: `${ACCENT}30`, depthTest: false });
  }
}
