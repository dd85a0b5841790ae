import { cornersOf } from '../geometry/topology';
import { checkChoice } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Vec2 } from '../math/vectors';
import type { Camera } from '../scene/camera';
import type { Scene } from '../scene/scene';
import { ALL_LAYERS, INDEX } from '../scene/scene-node';
import { candidatesAround } from './candidates';
import { checkQuery, type PickOptions } from './pick';
import { locateIfShown, type PointerInput } from './pointer';
import { viewportAt } from './ray';
import { RectangleTest } from './rectangle-test';
import { shapeOf, type Picked } from './shape';
import { PickView } from './pick-view';
import { widthOf } from './widened';

export interface PickRectangleOptions extends PickOptions {
  /** Whether any part in the rectangle is enough, or all must be inside it. Default `'touches'`. */
  mode?: 'touches' | 'inside';
}

const OWNER = 'pickRectangle';
const OPTIONS: OptionKinds<PickRectangleOptions> = {
  layers: 'number',
  filter: 'function',
  viewport: 'object',
  mode: 'string',
};
/** In CSS pixels. It keeps a rectangle with no area from being lost to rounding. */
const LEAST_HALF_SIZE = 1e-3;

/**
 * All that a camera shows in a rectangle, or would if nothing stood in front of it, in the order in which the nodes
 * were made. Each of the two opposite corners is an event, or a position in CSS pixels from the canvas's top left.
 */
export function pickRectangle(
  scene: Scene,
  camera: Camera,
  from: PointerInput | Vec2,
  to: PointerInput | Vec2,
  options: PickRectangleOptions = {},
): Picked[] {
  checkQuery(OWNER, scene, checkOptions(OWNER, options, OPTIONS));
  const { layers = ALL_LAYERS, filter, mode = 'touches' } = options;
  checkChoice(OWNER, 'mode', mode, ['touches', 'inside']);
  const [first, second] = [locateIfShown(OWNER, camera, from), locateIfShown(OWNER, camera, to)];
  if (!first || !second) return [];

  const viewport = viewportAt(OWNER, camera, first, options.viewport);
  const [[left, right], [top, bottom]] = (['x', 'y'] as const).map((name, axis) => {
    const ends = [first.position[axis], second.position[axis]];
    const limit = viewport[name] + (axis ? viewport.height : viewport.width);
    return [Math.max(Math.min(...ends), viewport[name]), Math.min(Math.max(...ends), limit)];
  });
  if (left > right || top > bottom) return [];
  const [halfWidth, halfHeight] = [right - left, bottom - top].map((size) => Math.max(size / 2, LEAST_HALF_SIZE));
  const view = new PickView(camera, [(left + right) / 2, (top + bottom) / 2], viewport);
  const rectangle = new RectangleTest(view, halfWidth, halfHeight);

  const picked: Picked[] = [];
  for (const { node, instance } of candidatesAround(view, halfWidth, halfHeight, scene[INDEX], layers)) {
    if (filter && !filter(node, instance)) continue;
    const shape = shapeOf({ node, instance });
    const { topology } = node.mesh;
    const margin = cornersOf(topology) < 3 ? widthOf(topology, shape.material) / 2 : 0;
    if (mode === 'inside' && !rectangle.holds(shape, topology)) continue;
    if (rectangle.touches(shape, topology, margin)) picked.push({ node, instance });
  }
  return picked.sort((a, b) => a.node.id - b.node.id || a.instance! - b.instance!);
}
