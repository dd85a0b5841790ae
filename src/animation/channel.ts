import { quat } from 'gl-matrix';
import { normalize } from './arcs';
import type { Binding } from './binding';
import type { Playhead } from './playhead';
import { PARSED, sampleTrack, type OwnedTrack } from './track';

/** One property of one node or material, and the blend of all the tracks that move it. */
export class Channel {
  readonly binding: Binding;
  readonly #isRotation: boolean;
  /** What it had before any clip moved it. It fills whatever weight the clips leave. */
  readonly #rest: Float64Array;
  readonly #blend: Float64Array;
  readonly #sample: Float64Array;
  /** The weight so far of each number, since a track may move only some morph weights, or a colour without alpha. */
  readonly #totals: Float64Array;

  constructor(binding: Binding) {
    binding.loan?.begin();
    const current = binding.property.read(binding.subject)!;
    this.binding = binding;
    this.#isRotation = binding.key === 'rotation';
    this.#rest = new Float64Array(typeof current === 'number' ? [current] : current);
    if (this.#isRotation) normalize(this.#rest);
    this.#blend = this.#rest.slice();
    this.#sample = this.#rest.slice();
    this.#totals = new Float64Array(this.#rest.length);
  }

  add(track: OwnedTrack, playhead: Playhead, weight: number): void {
    const blend = this.#blend, sample = this.#sample, totals = this.#totals;
    if (this.#isRotation) {
      sampleTrack(track, playhead, totals[0] ? sample : blend, 0);
      if (totals[0]) quat.slerp(blend, blend, sample, weight / (totals[0] + weight));
      totals[0] += weight;
      return;
    }
    sampleTrack(track, playhead, sample, 0);
    const { first } = track[PARSED];
    const end = Math.min(first + track.size, blend.length);
    for (let i = first; i < end; i++) {
      const value = sample[i - first];
      blend[i] = totals[i] ? blend[i] + (weight / (totals[i] + weight)) * (value - blend[i]) : value;
      totals[i] += weight;
    }
  }

  /** Sets the property from what has been added since the last call. */
  apply(): void {
    const { subject, property, loan } = this.binding;
    const blend = this.#blend, rest = this.#rest, totals = this.#totals;
    if (loan) {
      // The app may edit the shared material at any time, and that is where this one returns to.
      loan.refresh();
      const shared = property.read(loan.shared)!;
      if (typeof shared === 'number') rest[0] = shared;
      else rest.set(shared);
    }

    if (this.#isRotation) {
      if (!totals[0]) blend.set(rest);
      else if (totals[0] < 1) quat.slerp(blend, blend, rest, 1 - totals[0]);
      totals[0] = 0;
    } else {
      for (let i = 0; i < blend.length; i++) {
        if (!totals[i]) blend[i] = rest[i];
        else if (totals[i] < 1) blend[i] += (1 - totals[i]) * (rest[i] - blend[i]);
        totals[i] = 0;
      }
    }
    property.write(subject, blend);
  }

  /** Sets the property to the value that was last blended. */
  write(): void {
    this.binding.property.write(this.binding.subject, this.#blend);
  }

  /** Call it once no clip moves the property. */
  release(): void {
    this.binding.loan?.end();
  }
}
