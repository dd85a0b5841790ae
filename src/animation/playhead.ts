/** A time, and where it falls among a track's keys. Tracks that share their times share one search. */
export class Playhead {
  /** The last key up to the time, or the first where all are later. */
  key = 0;
  /** The seconds from that key to the next, and the share of them that has passed. Both are 0 outside the keys. */
  span = 0;
  share = 0;
  #time = 0;
  #times: Float32Array | undefined;

  moveTo(time: number): void {
    this.#time = time;
    this.#times = undefined;
  }

  /** Sets `key`, `span` and `share`. */
  locate(times: Float32Array): void {
    if (times === this.#times) return;
    const time = this.#time;
    // Keys are single precision, so a key at 0.1 lies just after the double 0.1.
    const rounded = Math.fround(time);
    let key = 0;
    for (let high = times.length - 1; key < high;) {
      const middle = (key + high + 1) >> 1;
      if (times[middle] <= rounded) key = middle;
      else high = middle - 1;
    }
    const isBetween = time > times[key] && key < times.length - 1;
    this.#times = times;
    this.key = key;
    this.span = isBetween ? times[key + 1] - times[key] : 0;
    this.share = isBetween ? (time - times[key]) / this.span : 0;
  }
}
