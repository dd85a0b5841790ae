import type { Progress } from '../assets/fetch-bytes';

/** How much of one file has arrived, and its size if that is known. */
export interface ByteCount {
  loaded: number;
  total: number | undefined;
}

/** glTF states no size for an image. Most are smaller than this, so the share that is done seldom steps back. */
const UNKNOWN_REST = 2 ** 20;

/** The progress over a model's own file and its side files. It is complete only once every one of them is. */
export function sumProgress(counts: Iterable<ByteCount>): Progress {
  let loaded = 0;
  let total = 0;
  for (const count of counts) {
    loaded += count.loaded;
    // A file may be longer than it was said to be.
    total += count.total !== undefined && count.total >= count.loaded ? count.total : count.loaded + UNKNOWN_REST;
  }
  return { loaded, total };
}
