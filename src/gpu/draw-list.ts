import type { Draw, Pass } from '../backend/pass';
import type { BufferHandle } from '../backend/resources';
import type { Gpu } from './gpu';
import type { RecordBuffer } from './record-buffer';

export interface StampedDraw extends Draw {
  /** If given, it is replaced at each change to the draw, so that a list need not compare every field. */
  stamp?: object;
}

/** A list's own copy of a draw. */
interface KeptDraw extends StampedDraw {
  recordsHandle?: BufferHandle;
  recordsOffset?: number;
}

/** A draw to fill in, starting with its pipeline. */
export function blankDraw(): StampedDraw {
  return {
    pipeline: undefined!,
    bindings: [],
    vertexBuffers: [],
    vertexOffsets: [],
    indexBuffer: undefined,
    indexFormat: 'uint16',
    first: 0,
    count: 0,
    instanceCount: 1,
  };
}

/**
 * The draws of one pass. It is filled anew each frame, over its own copies of the last frame's draws, and so learns
 * whether a driver may replay those.
 */
export class DrawList {
  readonly #draws: KeptDraw[] = [];
  #count = 0;
  #triangles = 0;
  #revision = 0;
  /** The latest draw, which the next may still extend. */
  #open: StampedDraw | undefined;
  #records: RecordBuffer | undefined;
  #firstRecord = 0;
  #instances = 0;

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

  /** Queues `pass` with the draws, and starts the list over. A list serves one pass for life. */
  queue(gpu: Gpu, pass: Pass): void {
    this.#close();
    if (pass.drawCount !== this.#count) this.#revision++;
    pass.draws = this.#draws;
    pass.drawCount = this.#count;
    pass.version = this.#revision;
    gpu.stats.drawCalls += this.#count;
    gpu.stats.triangles += this.#triangles;
    gpu.queue(pass);
    this.clear();
  }

  clear(): void {
    this.#open = undefined;
    this.#count = this.#triangles = 0;
  }

  #start(draw: Draw, records: RecordBuffer | undefined, first: number, instances: number): void {
    this.#close();
    this.#open = draw;
    this.#records = records;
    this.#firstRecord = first;
    this.#instances = instances;
  }

  #close(): void {
    const draw = this.#open;
    const records = this.#records;
    const instanceCount = this.#instances;
    if (!draw?.count || !instanceCount) return;
    const kept: KeptDraw = (this.#draws[this.#count++] ??= blankDraw());
    const handle = records?.handle;
    const offset = records ? 4 * records.stride * this.#firstRecord : 0;
    this.#triangles += (instanceCount * draw.count) / 3;
    const same = (draw.stamp && draw.stamp === kept.stamp) || sameState(draw, kept);
    kept.stamp = draw.stamp;
    const sameRecords = kept.recordsHandle === handle && kept.recordsOffset === offset;
    if (same && sameRecords && kept.instanceCount === instanceCount) return;

    this.#revision++;
    copyState(draw, kept);
    kept.instanceCount = instanceCount;
    kept.recordsHandle = handle;
    kept.recordsOffset = offset;
    if (!handle) return;
    kept.vertexBuffers[draw.vertexBuffers.length] = handle;
    kept.vertexOffsets[draw.vertexBuffers.length] = offset;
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

function copyState(draw: Draw, to: Draw): void {
  to.pipeline = draw.pipeline;
  to.indexBuffer = draw.indexBuffer;
  to.indexFormat = draw.indexFormat;
  to.first = draw.first;
  to.count = draw.count;
  for (let i = 0; i < draw.bindings.length; i++) to.bindings[i] = draw.bindings[i];
  for (let i = 0; i < draw.vertexBuffers.length; i++) {
    to.vertexBuffers[i] = draw.vertexBuffers[i];
    to.vertexOffsets[i] = draw.vertexOffsets[i];
  }
}
