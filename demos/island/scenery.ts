import { Group, Primitive } from 'diptych';
import { lathe } from '../props/lathe';
import { surface } from '../props/surfaces';
import { BALL, inked, Toon } from './toon';

const { PI, abs, sin } = Math;
const [bark, husk, stone] = ['#b98552', '#6d4630', '#9aa0b0'].map((color) => new Toon({ color }));
const greens = ['#3fa35a', '#62bd52'].map((color) => new Toon({ color, doubleSided: true }));

const COLLAR = lathe([[0, 0], [0.11, 0], [0.17, 1, 0.05], [0, 1]], { segments: 12 });
const BOULDER = lathe([[0, -1], [1.1, -1], [1, 0.6, 0.3], [0.6, 1.3, 0.3], [0, 1.4]], {
  segments: 28,
  relief: (angle, y) => 0.12 * sin(3 * angle + 2 * y) + 0.06 * sin(5 * angle - 3 * y),
});

/** A notched leaf that arches along +Z. */
const FROND = surface('Frond', 2, 24, (u, v) => {
  const width = (0.5 - u) * 0.6 * (abs(sin(PI * v)) ** 0.7 + 0.01) * (1 - 0.3 * ((6 * v) % 1 < 0.1 ? 1 : 0));
  return [width, 1.1 * v - 1.5 * v * v - 0.45 * abs(width), 1.6 * v];
});

/** It leans towards `bearing`, in radians from +X. */
export function palm(height: number, bearing: number): Group {
  const tree = new Group();
  tree.transform.setEuler(0, bearing, 0);
  let joint = tree.add(new Group({ position: [0, -0.1, 0] }));
  for (let i = 0; i < 8; i++) {
    inked(joint, COLLAR, bark, [0, 0, 0], [1 - 0.04 * i, height / 7.5, 1 - 0.04 * i]);
    joint = joint.add(new Group({ position: [0, height / 8, 0] }));
    joint.transform.setEuler(0, 0, -0.045);
  }
  for (let i = 0; i < 9; i++) {
    const frond = joint.add(new Primitive(FROND, { material: greens[i % 2] }));
    frond.transform.setEuler(i % 2 ? -0.35 : 0.1, 0.7 * i, 0, 'YXZ').setScale(height / 3.1);
    if (i < 3) inked(joint, BALL, husk, [0.16 * sin(2 * i), -0.1, 0.16 * Math.cos(2 * i)], [0.12, 0.13, 0.12]);
  }
  return tree;
}

export function rock(size: number): Group {
  const group = new Group();
  inked(group, BOULDER, stone, [0, 0, 0], [size, 1.1 * size, 0.85 * size]).transform.setEuler(0, 9 * size, 0.1);
  return group;
}
