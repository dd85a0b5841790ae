import { DiptychError } from '../backend/error';

/** Keeps copies of assets on a device. */
export interface CopyKeeper {
  evict(asset: Asset): void;
}

/** The caches of every live backend. Assets reach them through this set, and so hold no device themselves. */
export const copyKeepers = new Set<CopyKeeper>();

let lastId = 0;

/** Data that renderers copy to their devices when they first draw it: a mesh, a material or a texture. */
export abstract class Asset {
  /** Unique among assets, and rising in order of creation. */
  readonly id: number = ++lastId;
  name: string;
  /** Yours to fill. The renderer never reads it. */
  userData: Record<string, unknown> = {};
  /** @internal Rises with each edit, which is how a device learns that its copy is stale. */
  version = 0;
  readonly #kind: string;
  #disposed = false;

  protected constructor(kind: string, name = '') {
    this.#kind = kind;
    this.name = name;
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** Frees the copies on every device. Drawing the asset afterwards is an error. Safe to call twice. */
  dispose(): void {
    this.#disposed = true;
    this.evict();
  }

  /** @internal Frees the copies on every device. The next draw makes new ones. */
  evict(): void {
    for (const keeper of copyKeepers) keeper.evict(this);
  }

  /** @internal */
  checkLive(): void {
    if (!this.#disposed) return;
    const message = `${this} is disposed but still in use. Stop using it first, or make a new one.`;
    throw new DiptychError('disposed', message, { subject: this });
  }

  toString(): string {
    return `${this.#kind} ${this.name ? `"${this.name}"` : `#${this.id}`}`;
  }
}
