import type { BufferHandle } from '../backend/resources';
import { NO_VERSION } from '../base/version';
import type { Gpu } from '../gpu/gpu';
import { RecordBuffer } from '../gpu/record-buffer';
import type { VertexFields } from '../shading/vertex-fields';
import type { Selection } from './seen-instances';
import type { Stream } from './stream';

/** One stream's values for a selection of its slots, side by side, so that a draw skips the others. */
export class GatheredStream {
  readonly #buffer: RecordBuffer;
  #streamVersion = NO_VERSION;
  #selectionVersion = NO_VERSION;

  constructor(gpu: Gpu, fields: VertexFields) {
    this.#buffer = new RecordBuffer(gpu, 'Seen instances', fields);
  }

  /** Sends the values that have changed, and gives their buffer. */
  refresh({ values, size, version }: Stream, selection: Selection): BufferHandle {
    const buffer = this.#buffer;
    if (version === this.#streamVersion && selection.version === this.#selectionVersion) return buffer.handle;
    const { ids, count } = selection;
    buffer.reserve(count);
    const { data } = buffer;
    for (let i = 0, to = 0; i < count; i++) {
      let differs = false;
      for (let from = ids[i] * size, end = from + size; from < end; from++, to++) {
        differs ||= data[to] !== values[from];
        data[to] = values[from];
      }
      if (differs) buffer.markChanged(i);
    }
    buffer.uploadChanges();
    this.#streamVersion = version;
    this.#selectionVersion = selection.version;
    return buffer.handle;
  }

  release(): void {
    this.#buffer.release();
  }
}
