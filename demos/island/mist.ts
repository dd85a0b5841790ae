import { defineMaterial, Group, MeshInstancer, quad } from 'diptych';
import { seededRandom } from '../props/random';
import source from './mist.wgsl';

const Puff = defineMaterial({ ...source, lit: false });

/** Soft particles that drift around the back of the island. */
export class Mist extends Group {
  readonly uniforms;

  constructor(clock: { time: number }) {
    super();
    const material = new Puff({ opacity: 0.9, shared: clock, maxDisplacement: 1 });
    this.uniforms = material.uniforms;
    const puffs = this.add(new MeshInstancer(quad(), { material, castShadow: false, renderOrder: 1 }));
    const random = seededRandom(3);
    for (let i = 0; i < 26; i++) {
      const [angle, distance, size] = [1 + 0.17 * i, 3.2 + 2 * random(), 2.8 + 2 * random()];
      const position = [distance * Math.sin(angle), 0.5 + 0.4 * random(), distance * Math.cos(angle)];
      puffs.add({ position, scale: [size, size, size], attributes: { phase: random() } });
    }
  }
}
