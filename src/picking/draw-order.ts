import { vec3 } from 'gl-matrix';
import { effectiveMaterial } from '../materials/effective-material';
import { STATE } from '../materials/material';
import { compareStates, type MaterialState } from '../materials/material-state';
import { shapeOf, type Picked } from './shape';
import type { PickView } from './pick-view';

export function stateOf({ node }: Picked): MaterialState {
  return effectiveMaterial(node.mesh, node.material)![STATE];
}

/** Above 0 if a view draws `a` after `b`. It decides what shows where a material doesn't test depth. */
export function compareDrawOrder(a: Picked, b: Picked, view: PickView): number {
  const [first, second] = [stateOf(a), stateOf(b)];
  const isSorted = ({ isTransparent, transmits }: MaterialState): number => +(isTransparent || transmits);
  return (
    isSorted(first) - isSorted(second) ||
    a.node.renderOrder - b.node.renderOrder ||
    (isSorted(first)
      ? depthOf(b, view) - depthOf(a, view)
      : compareStates(first, second) ||
        a.node.mesh.id - b.node.mesh.id ||
        (a.node.material?.id ?? 0) - (b.node.material?.id ?? 0)) ||
    a.node.id - b.node.id ||
    (a.instance ?? 0) - (b.instance ?? 0)
  );
}

/** The depth of the centre of its bounds. */
function depthOf(picked: Picked, view: PickView): number {
  const { min, max } = picked.node.mesh.bounds;
  const centre = vec3.transformMat4([], vec3.lerp([], min, max, 0.5), shapeOf(picked).matrix);
  return vec3.dot(vec3.subtract(centre, centre, view.span.origin), view.ahead);
}
