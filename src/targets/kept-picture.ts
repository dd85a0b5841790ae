import { DiptychError } from '../backend/error';
import type { Pixels } from '../backend/resources';
import { nextVersion, type Version } from '../base/version';
import type { Gpu, Unsaved } from '../gpu/gpu';
import type { TargetTexture } from '../textures/target-texture';

export const PICTURE = Symbol('picture');

export type Target = TargetTexture & { readonly [PICTURE]: KeptPicture };

export function targetLost(target: Target, outcome = ''): DiptychError {
  const message = `The device lost the picture of ${target} before it could be saved. ${outcome}Draw it again.`;
  return new DiptychError('target-lost', message, { subject: target });
}

/** The copy of a target that was drawn into last. */
export interface Holder {
  readonly gpu: Gpu;
  /** Resolves with nothing if the device is lost first. */
  read(): Promise<Pixels | undefined>;
}

/**
 * Where a render target's picture is. After a draw, only the holder has it. Once it is saved on the CPU, the target is
 * as safe as any texture. Devices refer to this, so it must not refer to the target.
 */
export class KeptPicture implements Unsaved {
  /** Of the latest draw, and of the one that `saved` shows. */
  version: Version = nextVersion();
  savedVersion: Version = this.version;
  /** Premultiplied linear light: as floats, or encoded in sRGB bytes. Left out, the picture is clear. */
  saved: Pixels | undefined;
  /** Left out once the latest draw is saved, or lost. */
  holder: Holder | undefined;
  /** Whether the renderer that drew last could draw the same views again. */
  canRedraw = false;
  #saving: { readonly version: Version; readonly done: Promise<void> } | undefined;

  get isLost(): boolean {
    return !this.holder && this.savedVersion !== this.version;
  }

  noteDraw(holder: Holder): void {
    this.version = nextVersion();
    if (holder === this.holder) return;
    this.abandon();
    this.holder = holder;
    holder.gpu.unsaved.add(this);
  }

  save(): Promise<void> {
    const { holder, version } = this;
    if (!holder) return Promise.resolve();
    if (this.#saving?.version !== version) this.#saving = { version, done: this.#read(holder, version) };
    return this.#saving.done;
  }

  abandon(): void {
    this.holder?.gpu.unsaved.delete(this);
    this.holder = undefined;
  }

  clear(): void {
    this.abandon();
    this.saved = undefined;
    this.savedVersion = this.version = nextVersion();
  }

  async #read(holder: Holder, version: Version): Promise<void> {
    const pixels = await holder.read();
    if (pixels && version > this.savedVersion) {
      this.saved = pixels;
      this.savedVersion = version;
    }
    if (version === this.version) this.abandon();
  }
}
