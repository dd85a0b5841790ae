/**
 * Maps client positions onto an element in perspective, from where its corners show. Firefox 91 needs this, since its
 * `offsetX` and `offsetY` leave out the division by w.
 */
import { mat3, vec3 } from 'gl-matrix';

/** Takes the size of the border box, and gives a map to positions in that box. */
export function cornerMap(element: Element, width: number, height: number): (x: number, y: number) => number[] {
  const corners = [[0, 0], [width, 0], [0, height], [width, height]];
  const { transform, transformOrigin } = getComputedStyle(element);
  const [originX, originY] = transformOrigin.split(' ').map(parseFloat);
  const shown = corners.map(([x, y]) => {
    // Shrunk to one corner, the element has that point for its bounds. An animation does so without touching the
    // element's style or starting a transition, and is cancelled before anything is painted.
    const shrunk = `${transform.replace('none', '')} translate(${x - originX}px, ${y - originY}px) scale(1e-4)`;
    const animation = element.animate({ transform: [shrunk, shrunk] }, 1000);
    const { left, top } = element.getBoundingClientRect();
    animation.cancel();
    return [left, top];
  });
  const matrix = mat3.multiply([], basisOf(corners), mat3.adjoint([], basisOf(shown)));
  return (x, y) => {
    const [u, v, w] = vec3.transformMat3([], [x, y, 1], matrix);
    return [u / w, v / w];
  };
}

/** The projective map that takes the three axes and (1, 1, 1) to four points, up to a factor. */
function basisOf([a, b, c, d]: number[][]): mat3 {
  const columns = [...a, 1, ...b, 1, ...c, 1];
  const weights = vec3.transformMat3([], [...d, 1], mat3.adjoint([], columns));
  return columns.map((value, at) => value * weights[Math.floor(at / 3)]);
}
