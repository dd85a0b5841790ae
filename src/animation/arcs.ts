/** The turns between the keys of a linear rotation track, worked out once, since a crowd samples thousands. */
import { quat } from 'gl-matrix';
import type { Floats } from '../math/vectors';
import type { Playhead } from './playhead';

/** A key of length 1; the one at right angles to it, on the short way to the next key; and the angle to that. */
const [KEY, ACROSS, ANGLE, ARC_LENGTH] = [0, 4, 8, 9];

/** A quaternion of no length becomes no turn. */
export function normalize(numbers: Float64Array, at = 0): Float64Array {
  const length = Math.sqrt(numbers[at] ** 2 + numbers[at + 1] ** 2 + numbers[at + 2] ** 2 + numbers[at + 3] ** 2);
  for (let i = 0; i < 4; i++) numbers[at + i] = length ? numbers[at + i] / length : +(i === 3);
  return numbers;
}

export function findArcs(values: Floats): Float64Array {
  const arcs = new Float64Array((values.length / 4) * ARC_LENGTH);
  const [key, next] = [new Float64Array(4), new Float64Array(4)];
  for (let from = 0, at = 0; from < values.length; from += 4, at += ARC_LENGTH) {
    for (let i = 0; i < 4; i++) [key[i], next[i]] = [values[from + i], values[from + 4 + i] ?? values[from + i]];
    const cosine = quat.dot(normalize(key), normalize(next));
    for (let i = 0; i < 4; i++) next[i] = (cosine < 0 ? -1 : 1) * (next[i] - cosine * key[i]);
    arcs[at + ANGLE] = Math.atan2(quat.length(next), Math.abs(cosine));
    arcs.set(key, at + KEY);
    arcs.set(quat.normalize(next, next), at + ACROSS);
  }
  return arcs;
}

/** Writes the rotation at the playhead, from `out[to]` on. */
export function followArc(arcs: Float64Array, { key, share }: Playhead, out: Float64Array, to: number): void {
  const at = key * ARC_LENGTH;
  // The angle is at most a right one.
  const sine = Math.sin(share * arcs[at + ANGLE]);
  const cosine = Math.sqrt(1 - sine * sine);
  for (let i = 0; i < 4; i++) out[to + i] = cosine * arcs[at + KEY + i] + sine * arcs[at + ACROSS + i];
}
