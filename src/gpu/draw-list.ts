import type { Draw, DrawRanges } from '../backend/pass';
import type { BufferHandle } from '../backend/resources';
import { nextVersion, NO_VERSION, type Version } from '../base/version';
import { grow } from '../math/grow';
import type { RecordBuffer } from './record-buffer';

export interface VersionedDraw extends Draw {
  /** Of all but its instance count and ranges. It spares a list from comparing every field. It may be `NO_VERSION`. */
  version?: Version;
  /** With ranges, `count` must be their sum. */
  ranges?: DrawRanges;
  /** A group of `bindings` that the pipeline's layout has, but whose contents make no difference to it. */
  unreadGroup?: number;
}

/** A list's own copy of a draw. */
interface KeptDraw extends VersionedDraw {
  recordsHandle?: BufferHandle;
  recordsOffset?: number;
}

/** A draw to fill in, starting with its pipeline. */
export function blankDraw(): VersionedDraw {
  return {
    pipeline: undefined!,
    bindings: [],
    vertexBuffers: [],
    vertexOffsets: [],
    indexBuffer: undefined,
    indexFormat: 'uint16',
    first: 0,
    count: 0,
    ranges: undefined,
    instanceCount: 1,
    version: NO_VERSION,
    unreadGroup: undefined,
  };
}

export function noRanges(room = 0): DrawRanges {
  return { firsts: new Int32Array(room), counts: new Int32Array(room), length: 0 };
}

/**
 * The draws of one pass. It is filled anew each frame, over its own copies of the last frame's draws, and so learns
 * whether a driver may replay those.
 */
export class DrawList {
  /** These four are up to date after `flush`. */
  readonly draws: KeptDraw[] = [];
  count = 0;
  triangles = 0;
  version = nextVersion();
  /** The latest draw, which the next may still extend. */
  #open: VersionedDraw | undefined;
  #records: RecordBuffer | undefined;
  #firstRecord = 0;
  #instances = 0;
  #lastCount = 0;

  /** Starts a new frame's draws. */
  clear(): void {
    this.#open = undefined;
    this.count = this.triangles = 0;
  }

  /** `draw` must stay as it is until the next call on the list. */
  add(draw: Draw): void {
    this.#start(draw, undefined, 0, draw.instanceCount);
  }

  /**
   * Draws an instance for each of `count` records, whose buffer follows the draw's own vertex buffers. If they carry on
   * from the last call's, the two become one draw.
   */
  addRecords(draw: Draw, records: RecordBuffer, first: number, count: number): void {
    if (first === this.#firstRecord + this.#instances && this.continues(draw, records)) this.#instances += count;
    else this.#start(draw, records, first, count);
  }

  /** Whether the latest draw has the same state as `draw`, and takes its instances from `records`. */
  continues(draw: Draw, records: RecordBuffer): boolean {
    const open = this.#open;
    return !!open && records === this.#records && (open === draw || sameState(draw, open));
  }

  /** Whether `draw` itself is the latest draw. Its `count` may then still be raised. */
  endsWith(draw: Draw): boolean {
    return this.#open === draw;
  }

  /** Copies the latest draw into `draws`, so that no later call extends it. */
  flush(): void {
    const draw = this.#open;
    const records = this.#records;
    const instanceCount = this.#instances;
    this.#open = undefined;
    if (!draw?.count || !instanceCount) return;
    const kept: KeptDraw = (this.draws[this.count++] ??= blankDraw());
    const handle = records?.handle;
    const offset = records ? 4 * records.stride * this.#firstRecord : 0;
    this.triangles += (instanceCount * draw.count) / 3;
    const same = ((draw.version && draw.version === kept.version) || sameState(draw, kept)) && sameRanges(draw, kept);
    kept.version = draw.version;
    const sameRecords = kept.recordsHandle === handle && kept.recordsOffset === offset;
    if (same && sameRecords && kept.instanceCount === instanceCount) return;

    this.version = nextVersion();
    copyState(draw, kept);
    kept.instanceCount = instanceCount;
    kept.recordsHandle = handle;
    kept.recordsOffset = offset;
    if (handle) {
      kept.vertexBuffers[draw.vertexBuffers.length] = handle;
      kept.vertexOffsets[draw.vertexBuffers.length] = offset;
    }
    // What an earlier draw left past the end would pass for something that this one reads.
    shorten(kept.bindings, draw.bindings.length);
    shorten(kept.vertexBuffers, draw.vertexBuffers.length + (handle ? 1 : 0));
  }

  /** Ends the frame's draws. A list that has only become shorter has changed too. */
  finish(): void {
    this.flush();
    if (this.count !== this.#lastCount) this.version = nextVersion();
    this.#lastCount = this.count;
  }

  #start(draw: Draw, records: RecordBuffer | undefined, first: number, instances: number): void {
    this.flush();
    this.#open = draw;
    this.#records = records;
    this.#firstRecord = first;
    this.#instances = instances;
  }
}

/** All but the instance count. Equal pipelines take as many bindings and buffers, so only `draw`'s are walked. */
function sameState(draw: Draw, other: Draw): boolean {
  const { bindings, vertexBuffers, vertexOffsets } = draw;
  if (draw.pipeline !== other.pipeline || draw.indexBuffer !== other.indexBuffer) return false;
  for (let i = 0; i < bindings.length; i++) if (bindings[i] !== other.bindings[i]) return false;
  for (let i = 0; i < vertexBuffers.length; i++) {
    if (vertexBuffers[i] !== other.vertexBuffers[i] || vertexOffsets[i] !== other.vertexOffsets[i]) return false;
  }
  return draw.first === other.first && draw.count === other.count && draw.indexFormat === other.indexFormat;
}

function sameRanges({ ranges }: Draw, { ranges: others }: Draw): boolean {
  if (!ranges || !others) return ranges === others;
  let same = 0;
  while (same < ranges.length && ranges.firsts[same] === others.firsts[same]) {
    if (ranges.counts[same] !== others.counts[same]) return false;
    same++;
  }
  return same === ranges.length && same === others.length;
}

function copyRanges({ firsts, counts, length }: DrawRanges, to: DrawRanges = noRanges()): DrawRanges {
  to.firsts = grow(to.firsts, length);
  to.counts = grow(to.counts, length);
  to.length = length;
  for (let i = 0; i < length; i++) {
    to.firsts[i] = firsts[i];
    to.counts[i] = counts[i];
  }
  return to;
}

function shorten(list: unknown[], length: number): void {
  if (list.length > length) list.length = length;
}

function copyState(draw: VersionedDraw, to: VersionedDraw): void {
  to.unreadGroup = draw.unreadGroup;
  to.pipeline = draw.pipeline;
  to.indexBuffer = draw.indexBuffer;
  to.indexFormat = draw.indexFormat;
  to.first = draw.first;
  to.count = draw.count;
  to.ranges = draw.ranges && copyRanges(draw.ranges, to.ranges);
  for (let i = 0; i < draw.bindings.length; i++) to.bindings[i] = draw.bindings[i];
  for (let i = 0; i < draw.vertexBuffers.length; i++) {
    to.vertexBuffers[i] = draw.vertexBuffers[i];
    to.vertexOffsets[i] = draw.vertexOffsets[i];
  }
}
