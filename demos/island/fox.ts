import { Group, Primitive, torus, UnlitMaterial } from 'diptych';
import { lathe } from '../props/lathe';
import { BALL, inked, Toon } from './toon';

const [fur, cream, sock, wool] = ['#f47b2e', '#fff3df', '#54343a', '#2a8fa8'].map((color) => new Toon({ color }));
const [black, white] = ['#2a1a22', '#ffffff'].map((color) => new UnlitMaterial({ color }));

/** A drop that stands on the origin, 1 high and 1 wide. */
const DROP = lathe([[0, 0], [0.62, 0, 0.4], [0.45, 0.6, 0.4], [0.03, 1, 0.1], [0, 1]], { segments: 24 });

/** A fox about 2 high, who waves. */
export class Fox extends Group {
  readonly #head = this.add(new Group({ position: [0, 1.36, 0.03] }));
  readonly #tail = this.add(new Group({ position: [0, 0.35, -0.2] }));
  readonly #arms = [-1, 1].map((side) => this.add(new Group({ position: [0.27 * side, 0.82, 0.08] })));

  constructor() {
    super();
    const head = this.#head;
    inked(this, BALL, fur, [0, 0.62, 0], [0.35, 0.45, 0.32]);
    this.add(new Primitive(BALL, { material: cream, position: [0, 0.58, 0.11], scale: [0.25, 0.33, 0.24] }));
    inked(this, torus({ radius: 0.23, tubeRadius: 0.085 }), wool, [0, 0.98, 0.02]);
    inked(this, DROP, wool, [0.17, 0.6, 0.33], [0.18, 0.42, 0.08]).transform.setEuler(-0.2, 0, 0.2);
    inked(this.#tail, DROP, fur, [0, 0, 0], [0.3, 0.5, 0.3]);
    inked(this.#tail, BALL, fur, [0, 0.58, 0], [0.26, 0.42, 0.26]);
    inked(this.#tail, DROP, cream, [0, 0.7, 0], [0.43, 0.55, 0.43]);

    inked(head, BALL, fur, [0, 0, 0], [0.47, 0.39, 0.4]);
    inked(head, DROP, cream, [0, -0.11, 0.22], [0.36, 0.38, 0.27]).transform.setEuler(Math.PI / 2, 0, 0);
    inked(head, BALL, black, [0, -0.09, 0.58], [0.055, 0.042, 0.045]);
    for (const [i, side] of [-1, 1].entries()) {
      const ear = inked(head, DROP, fur, [0.24 * side, 0.2, -0.02], [0.38, 0.55, 0.2]);
      ear.transform.setEuler(0, 0, -0.35 * side);
      ear.add(new Primitive(DROP, { material: sock, position: [0, 0.2, 0.22], scale: [0.6, 0.66, 0.65] }));
      inked(head, DROP, cream, [0.08 * side, -0.13, 0.15], [0.36, 0.48, 0.42]).transform.setEuler(0, 0, -1.65 * side);
      const eye = inked(head, BALL, black, [0.19 * side, 0.07, 0.345], [0.045, 0.07, 0.03]);
      eye.add(new Primitive(BALL, { material: white, position: [-0.3, 0.4, 0.8], scale: [0.4, 0.26, 0.4] }));
      inked(this, BALL, sock, [0.16 * side, 0.17, 0], [0.11, 0.2, 0.11]);
      inked(this, BALL, sock, [0.17 * side, 0.05, 0.07], [0.12, 0.08, 0.17]);
      inked(this.#arms[i], BALL, fur, [0, -0.2, 0], [0.09, 0.24, 0.09]);
      inked(this.#arms[i], BALL, sock, [0, -0.41, 0], [0.09, 0.1, 0.09]);
    }
    this.transform.setEuler(0, -0.15, 0).setScale(1.1);
  }

  animate(seconds: number): void {
    this.#head.transform.setEuler(-0.12, 0.25 * Math.sin(0.7 * seconds), -0.1 + 0.06 * Math.sin(1.5 * seconds));
    this.#tail.transform.setEuler(-0.5, 0, -1 + 0.2 * Math.sin(3 * seconds));
    this.#arms[0].transform.setEuler(-0.4, 0, -1.75 + 0.3 * Math.sin(6 * seconds));
    this.#arms[1].transform.setEuler(0, 0, 0.5);
  }
}
