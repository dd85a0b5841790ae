import { Gizmos, Labels, Sprites, type Camera, type Light, type Point, type Primitive, type Renderer } from 'diptych';
import { ACCENT, AXIS_COLORS, FONT } from './theme';

/** The handles that move an object along X, Y and Z. */
export function arrowsOf({ worldBounds: { min, max } }: Primitive): { centre: Point; tips: Point[] } {
  const centre = min.map((low, axis) => (low + max[axis]) / 2) as Point;
  const tips = max.map((high, axis) => centre.map((middle, i) => (i === axis ? high + 0.65 : middle)) as Point);
  return { centre, tips };
}

/** What the editor draws in the world. Each call lasts for one frame. */
export class Markers {
  readonly #gizmos: Gizmos;
  readonly #sprites: Sprites;
  readonly #labels: Labels;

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

  /** A name on a pill, of one size at any distance. */
  label({ name, worldBounds: { min, max } }: Primitive, selected: boolean): void {
    const position: Point = [(min[0] + max[0]) / 2, max[1] + (selected ? 0.7 : 0), (min[2] + max[2]) / 2];
    const place = { position, units: 'pixels', offset: [0, -18], depthTest: false } as const;
    const text = { ...place, font: FONT, size: 12, weight: 600 };
    const { width } = this.#labels.measure(name, text);
    this.#sprites.draw({ ...place, size: [width + 20, 22], radius: Infinity, color: selected ? ACCENT : '#20262e' });
    this.#labels.text(name, { ...text, color: selected ? '#111418' : '#efe9df' });
  }

  selection(object: Primitive): void {
    const { mesh, transform } = object;
    // Drawn twice, so that hidden edges show faintly through the object.
    this.#gizmos.bounds(mesh, { transform, color: ACCENT, width: 2 });
    this.#gizmos.bounds(mesh, { transform, color: `${ACCENT}30`, depthTest: false });
    const { centre, tips } = arrowsOf(object);
    AXIS_COLORS.forEach((color, axis) => {
      this.#gizmos.arrow(centre, tips[axis], { color, width: 3, headSize: 0.16, depthTest: false });
    });
    this.#gizmos.dot(centre, { size: 9, depthTest: false });
  }
}
