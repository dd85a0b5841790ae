import type { DiptychError } from '../backend/error';
import { nextVersion } from '../base/version';
import type { Texture } from '../textures/texture';
import type { Spoilage } from './spoilage';
import { NO_COST } from './stats';

/** Says that something is drawn less well than it was asked to be. */
export interface Warning {
  /** Stable between releases. */
  readonly code: string;
  readonly message: string;
  readonly subject: object;
}

/** What a device tells those who draw with it. */
export interface GpuListener {
  /** A texture was over the device's limit, and is drawn at this size. */
  downscaled?(event: { texture: Texture; width: number; height: number }): void;
  /** It may be told the same again. */
  warned?(warning: Warning): void;
  /** A fault of the device, and not of the call that met it. `occasion` tells apart several of one subject. */
  failed?(fault: DiptychError, occasion?: string): void;
  /** Some of the device's frames may have come out wrong. */
  spoilt?(spoilage: Spoilage): void;
  /** The device is about to free all of its buffers and textures. */
  reset?(): void;
}

/** One of those who take turns to build a device's frames: a renderer, or a capture. */
export class GpuClient {
  readonly id = nextVersion();
  readonly listener: GpuListener;
  readonly cost = { ...NO_COST };
  /** The device's round in which the client last drew. */
  round = 0;
  /** The fetches of `drawAgainAfter` that are under way. */
  readonly fetches = new Set<Promise<void>>();
  #repairing = false;

  constructor(listener: GpuListener) {
    this.listener = listener;
  }

  spoil(spoilage: Spoilage): void {
    this.#repairing = true;
    try {
      this.listener.spoilt?.(spoilage);
    } finally {
      this.#repairing = false;
    }
  }

  /**
   * Says that a frame is being drawn without something that `fetch` will bring. A repair fetches nothing more, or it
   * would follow for ever a source that keeps changing.
   */
  drawAgainAfter(spoilage: Spoilage, fetch: () => Promise<void>): void {
    if (this.#repairing) return;
    const fetching = fetch().then(() => {
      this.fetches.delete(fetching);
      this.spoil(spoilage);
    });
    this.fetches.add(fetching);
  }
}
