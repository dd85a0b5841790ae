import { grow } from '../math/grow';

/** Records reach a device in rows of this many 4-byte words, so they are kept in whole rows. */
export const ROW_WORDS = 4096;

/** A growing list of equal records. Each word is read and written either as a float or as an integer. */
export class Records {
  /** The words in a record: a multiple of 4. */
  readonly stride: number;
  count = 0;
  words = new Uint32Array(ROW_WORDS);
  floats = new Float32Array(this.words.buffer);

  constructor(stride: number) {
    this.stride = stride;
  }

  /** Where the next record starts, with room made for it. It joins the list once `count` is raised. */
  open(): number {
    const at = this.count * this.stride;
    if (at + this.stride > this.words.length) {
      this.words = grow(this.words, at + this.stride);
      this.floats = new Float32Array(this.words.buffer);
    }
    return at;
  }

  /** Adds a copy of a record from a list of the same stride. */
  append(source: Records, index: number): void {
    const at = this.open();
    const { stride, words } = this;
    const from = source.words;
    for (let i = 0; i < stride; i++) words[at + i] = from[index * stride + i];
    this.count++;
  }
}
