import { NO_VERSION } from '../base/version';
import { grow } from '../math/grow';
import { CHUNK, type Stream } from './stream';

interface Slots {
  readonly scales: Stream;
  readonly shown: Stream;
  readonly live: Uint8Array;
  readonly end: number;
}

/** What an instancer's scales come to. It is measured by chunks, so that it can shrink, and an edit costs one chunk. */
export class ScaleBounds {
  /** Of the instances that are shown. */
  largest = 0;
  /** Whether any instance, shown or not, is mirrored. */
  mirrors = false;
  #largestByChunk = new Float32Array(0);
  #mirrorsByChunk = new Uint8Array(0);
  #version = NO_VERSION;
  #end = 0;

  update(slots: Slots): this {
    const { scales, shown, end } = slots;
    const version = Math.max(scales.version, shown.version);
    if (version === this.#version && end === this.#end) return this;
    const chunks = Math.ceil(end / CHUNK);
    this.#largestByChunk = grow(this.#largestByChunk, chunks);
    this.#mirrorsByChunk = grow(this.#mirrorsByChunk, chunks);
    this.largest = 0;
    this.mirrors = false;
    for (let chunk = 0; chunk < chunks; chunk++) {
      const isEdited = Math.max(scales.chunkVersions[chunk], shown.chunkVersions[chunk]) > this.#version;
      // The last chunk may have been cut short, which is no edit to a stream.
      if (isEdited || chunk === chunks - 1) this.#measure(slots, chunk);
      this.largest = Math.max(this.largest, this.#largestByChunk[chunk]);
      this.mirrors ||= this.#mirrorsByChunk[chunk] === 1;
    }
    this.#version = version;
    this.#end = end;
    return this;
  }

  #measure({ scales: { values }, shown, live, end }: Slots, chunk: number): void {
    let largest = 0;
    let mirrors = 0;
    for (let id = chunk * CHUNK, stop = Math.min(id + CHUNK, end); id < stop; id++) {
      const x = values[3 * id], y = values[3 * id + 1], z = values[3 * id + 2];
      if (shown.values[id]) largest = Math.max(largest, Math.abs(x), Math.abs(y), Math.abs(z));
      if (x * y * z < 0) mirrors |= live[id];
    }
    this.#largestByChunk[chunk] = largest;
    this.#mirrorsByChunk[chunk] = mirrors;
  }
}
