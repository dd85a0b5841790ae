import { cube, Group, Primitive, StandardMaterial } from 'diptych';
import { seededRandom } from '../props/random';

/** The distance from one street to the next. */
export const BLOCK = 6;
const PLOTS = 9;

const box = cube();
const walls = ['#efe5d5', '#efe5d5', '#e2d3bd', '#d9cdbb', '#df7b55', '#5aa39c'].map(
  (color) => new StandardMaterial({ color }),
);

/** A square city of plain primitives. They share a mesh, and their materials differ only in colour, so they batch. */
export class Buildings extends Group {
  readonly blocks: number;

  constructor(count: number) {
    super({ name: 'Buildings' });
    const random = seededRandom();
    const blocks = (this.blocks = 2 * Math.ceil(Math.sqrt(count / PLOTS) / 2));
    for (let i = 0; i < count; i++) {
      // A few plots stay empty, since the count is rarely a square.
      const plot = Math.floor((i * PLOTS * blocks ** 2) / count);
      const block = Math.floor(plot / PLOTS);
      const x = BLOCK * ((block % blocks) + 0.5 - blocks / 2) + 1.4 * ((plot % 3) - 1);
      const z = BLOCK * (Math.floor(block / blocks) + 0.5 - blocks / 2) + 1.4 * (Math.floor((plot % PLOTS) / 3) - 1);
      const downtown = Math.exp(-(x * x + z * z) / 400) + 0.3 * Math.max(Math.sin(x / 13) * Math.sin(z / 17), 0);
      const height = 0.4 + 0.8 * random() + 16 * downtown * random() ** 3;
      const material = walls[Math.floor(random() * walls.length)];
      this.add(new Primitive(box, { material, position: [x, height / 2, z], scale: [1.2, height, 1.2] }));
    }
  }
}
