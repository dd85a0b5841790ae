import type { TextureDescriptor } from '../backend/resources';
import type { DeviceTexture, Gpu } from './gpu';

/** What a pooled texture must be like. The label is only that of whoever needs one first. */
export type AttachmentDescriptor = Pick<
  TextureDescriptor,
  'label' | 'format' | 'width' | 'height' | 'samples' | 'dimension' | 'layers'
>;

export interface PoolEntry {
  readonly texture: DeviceTexture;
  /** Whether it holds something that a pass has yet to read. Its borrower clears this. */
  busy: boolean;
  /** How many borrowers had it last, and so are likely to want it again. */
  borrowers: number;
}

/**
 * Attachments that all views and targets of a device share. A texture lasts for as long as it is some borrower's
 * latest, so a steady frame creates none, and a resize frees the old size at once.
 */
export class TexturePool {
  readonly #gpu: Gpu;
  readonly #entries: PoolEntry[] = [];

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Lends a texture with undefined contents: the borrower's `previous` one if it fits, so that bindings stay valid. */
  borrow(descriptor: AttachmentDescriptor, previous: PoolEntry | undefined): PoolEntry {
    let entry = previous;
    if (!entry || !isAvailable(entry, descriptor)) {
      entry = this.#findOrCreate(descriptor);
      entry.borrowers++;
      this.forget(previous);
    }
    entry.busy = true;
    return entry;
  }

  /** Says that a borrower won't ask for its latest texture again. */
  forget(entry: PoolEntry | undefined): void {
    if (!entry || --entry.borrowers) return;
    this.#entries.splice(this.#entries.indexOf(entry), 1);
    this.#gpu.release(entry.texture.handle);
  }

  #findOrCreate(descriptor: AttachmentDescriptor): PoolEntry {
    const found = this.#entries.find((entry) => isAvailable(entry, descriptor));
    if (found) return found;
    const entry = { texture: this.#gpu.createTexture({ ...descriptor, drawable: true }), busy: false, borrowers: 0 };
    this.#entries.push(entry);
    return entry;
  }
}

function isAvailable({ texture, busy }: PoolEntry, wanted: AttachmentDescriptor): boolean {
  return (
    !busy &&
    texture.format === wanted.format &&
    texture.width === wanted.width &&
    texture.height === wanted.height &&
    texture.samples === wanted.samples &&
    texture.dimension === wanted.dimension &&
    texture.layers === wanted.layers
  );
}
