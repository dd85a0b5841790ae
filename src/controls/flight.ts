import { vec3 } from 'gl-matrix';
import type { Point } from '../math/vectors';
import { clampOrbit, type Orbit, type OrbitLimits } from './orbit';
import type { Framing } from './framing';

/** A move from one framing to another, which eases in and out. */
export class Flight {
  /** True on arrival, and false if the flight is cut short. */
  readonly ended: Promise<boolean>;
  end!: (arrived: boolean) => void;
  readonly #from: Framing;
  readonly #to: Framing;
  readonly #start = performance.now();
  readonly #seconds: number;

  constructor(from: Framing, to: Framing, limits: OrbitLimits, seconds: number) {
    const start = clampOrbit(from.orbit, limits), end = clampOrbit(to.orbit, limits);
    // The shorter way round may be outside the limits, within which both ends now lie.
    const isFree = !limits.azimuth || limits.azimuth[1] - limits.azimuth[0] >= 2 * Math.PI;
    if (isFree) end.azimuth -= 2 * Math.PI * Math.round((end.azimuth - start.azimuth) / (2 * Math.PI));
    this.#from = { ...from, orbit: start };
    this.#to = { ...to, orbit: end };
    this.#seconds = seconds;
    this.ended = new Promise((resolve) => (this.end = resolve));
  }

  isOverAt(now: number): boolean {
    return now - this.#start >= 1000 * this.#seconds;
  }

  framingAt(now: number): Framing {
    const from = this.#from, to = this.#to;
    if (this.isOverAt(now)) return to;
    const time = (now - this.#start) / 1000 / this.#seconds;
    const share = time * time * (3 - 2 * time);
    const mix = (name: keyof Orbit): number => from.orbit[name] + share * (to.orbit[name] - from.orbit[name]);
    // Zoom looks steady when it multiplies. The target keeps pace with it, and so crosses the screen steadily too.
    const zoom = (to.height ?? to.orbit.distance) / (from.height ?? from.orbit.distance);
    const travelled = Math.abs(zoom - 1) < 1e-6 ? share : (zoom ** share - 1) / (zoom - 1);
    const distance = from.orbit.distance * (to.orbit.distance / from.orbit.distance) ** share;
    return {
      target: vec3.lerp([], from.target, to.target, travelled) as Point,
      orbit: { distance, polar: mix('polar'), azimuth: mix('azimuth') },
      height: from.height && from.height * zoom ** share,
      near: Math.min(from.near, to.near),
      far: Math.max(from.far, to.far),
    };
  }
}
