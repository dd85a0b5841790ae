import { nextVersion, type Version } from '../../base/version';

/** The records that ranges may leave unused between them, as a share of all. */
const SLACK_SHARE = 1 / 8;

/** Remembers where its range was. */
export interface RangeHolder {
  rangeStart: number;
  rangeLayout: Version;
}

/**
 * Gives each opaque bin of one view its range of records, in drawing order. A range stays put when those before
 * it shrink or go, since closing the gap would send every later record again. Gaps are closed once they add up.
 */
export class RecordRanges {
  /** Where the next range would start with no gaps, and the size of the gaps before it. */
  #packed = 0;
  #gaps = 0;
  #slack = 0;
  #layout = nextVersion();
  #mustPack = false;

  /** Starts a frame that has `count` records, and gives the room that they need. */
  begin(count: number): number {
    if (this.#mustPack) this.#layout = nextVersion();
    this.#mustPack = false;
    this.#packed = this.#gaps = 0;
    this.#slack = Math.floor(SLACK_SHARE * count);
    return count + this.#slack;
  }

  /** Passes the ranges of bins that are not drawn. */
  skip(size: number): void {
    this.#packed += size;
  }

  /** Gives the start of the next range. */
  take(holder: RangeHolder, size: number): number {
    const gaps = holder.rangeLayout === this.#layout ? holder.rangeStart - this.#packed : 0;
    if (gaps > this.#slack) this.#mustPack = true;
    else if (gaps > this.#gaps) this.#gaps = gaps;
    holder.rangeLayout = this.#layout;
    holder.rangeStart = this.#packed + this.#gaps;
    this.#packed += size;
    return holder.rangeStart;
  }

  /** Where the last range ends, given the size of all of them. */
  endOf(size: number): number {
    return size + this.#gaps;
  }
}
