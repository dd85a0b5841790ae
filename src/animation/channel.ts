import type { SceneNode } from '../scene/scene-node';
import { morphWeightsOf } from './mesh-pose';
import { mix, normalize } from './mix';
import { sampleTrack, type OwnedTrack, type TrackProperty } from './track';

/** One property of one node, and the blend of all the tracks that move it. */
export class Channel {
  readonly node: SceneNode;
  readonly property: TrackProperty;
  readonly #weights: Float32Array | undefined;
  /** What the node had before any clip moved it. It fills whatever weight the clips leave. */
  readonly #rest: Float64Array;
  readonly #blend: Float64Array;
  readonly #sample: Float64Array;
  #total = 0;

  constructor(node: SceneNode, property: TrackProperty) {
    this.node = node;
    this.property = property;
    this.#weights = property === 'weights' ? morphWeightsOf(node) : undefined;
    this.#rest = new Float64Array(property === 'weights' ? (this.#weights ?? []) : node.transform[property]);
    if (property === 'rotation') normalize(this.#rest);
    this.#blend = this.#rest.slice();
    this.#sample = this.#rest.slice();
  }

  add(track: OwnedTrack, time: number, weight: number): void {
    const first = this.#total === 0;
    const value = first ? this.#blend : this.#sample;
    // A track may have fewer weights than the node. The others are at rest, whatever an earlier track left there.
    if (track.size < value.length) value.set(this.#rest);
    sampleTrack(track, time, value);
    this.#total += weight;
    if (!first) mix(this.property, this.#blend, this.#sample, weight / this.#total);
  }

  /** Sets the node from what has been added since the last call. */
  apply(): void {
    const value = this.#total ? this.#blend : this.#rest;
    if (this.#total > 0 && this.#total < 1) mix(this.property, value, this.#rest, 1 - this.#total);
    this.#total = 0;

    const { transform } = this.node;
    if (this.property === 'position') transform.setPosition(value[0], value[1], value[2]);
    else if (this.property === 'rotation') transform.setRotation(value[0], value[1], value[2], value[3]);
    else if (this.property === 'scale') transform.setScale(value[0], value[1], value[2]);
    else this.#weights?.set(value);
  }
}
