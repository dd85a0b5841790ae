import { cube, MeshInstancer, UnlitMaterial } from 'diptych';
import { seededRandom } from '../props/random';
import { BLOCK } from './buildings';

/** Lights that run along the streets: one node and one draw, however many there are. */
export class Traffic extends MeshInstancer {
  #positions = new Float32Array();
  #speeds = new Float32Array();
  #width = 0;

  constructor() {
    super(cube({ size: 0.16 }), { name: 'Traffic', material: new UnlitMaterial(), castShadow: false });
  }

  /** Scatters cars over a square city of `blocks` by `blocks`. Even ones drive along X, and odd ones along Z. */
  fill(count: number, blocks: number): void {
    const random = seededRandom();
    const [positions, scales, colors] = [0, 1, 2].map(() => new Float32Array(3 * count));
    this.#positions = positions;
    this.#width = blocks * BLOCK;
    this.#speeds = new Float32Array(count).map(() => (random() < 0.5 ? -1 : 1) * (0.6 + random()));
    this.#speeds.forEach((speed, i) => {
      const along = this.#width * (random() - 0.5);
      const across = BLOCK * Math.round(blocks * (random() - 0.5)) + 0.35 * speed;
      positions.set(i % 2 ? [across, 0.1, along] : [along, 0.1, across], 3 * i);
      scales.set(i % 2 ? [1, 1, 2.5] : [2.5, 1, 1], 3 * i);
      colors.set(speed > 0 ? [1.6, 1.2, 0.5] : [1.4, 0.2, 0.08], 3 * i);
    });
    this.setInstances({ count, positions, scales, colors });
  }

  drive(seconds: number): void {
    const [positions, speeds, width] = [this.#positions, this.#speeds, this.#width];
    for (let i = 0; i < speeds.length; i++) {
      const at = 3 * i + 2 * (i % 2);
      const moved = positions[at] + speeds[i] * seconds;
      positions[at] = moved - width * Math.round(moved / width);
    }
    // The scales and colours are left out, and so stay as they are.
    this.setInstances({ count: speeds.length, positions });
  }
}
