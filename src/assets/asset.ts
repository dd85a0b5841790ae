import { DiptychError } from '../backend/error';
import { defineReadonly } from '../base/readonly';
import { Stateful } from '../base/stateful';
import { nextVersion, type Version } from '../base/version';
import { noteEdit } from './recent-edits';

export const VERSION = Symbol('version');
export const EVICTION_LISTENERS = Symbol('evictionListeners');
export const OWNER = Symbol('owner');

let lastId = 0;

/** Data that renderers copy to their devices when they first draw it: a mesh, a material or a texture. */
export abstract class Asset extends Stateful {
  /** Unique among assets, and rising in order of creation. */
  declare readonly id: number;
  name: string;
  /** Yours to fill. The renderer never reads it. */
  userData: Record<string, unknown> = {};
  /** @internal */
  [VERSION]: Version = nextVersion();
  /** @internal Whatever holds a copy of the asset listens here, so that the asset itself knows no device. */
  readonly [EVICTION_LISTENERS]: (() => void)[] = [];
  /** @internal What errors name in the asset's place, where users never see the asset itself. */
  declare readonly [OWNER]?: object;
  readonly #kind: string;
  #disposed = false;

  protected constructor(kind: string, name = '') {
    super();
    defineReadonly(this, 'id', ++lastId);
    this.#kind = kind;
    this.name = name;
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** Frees the copies on every device. Drawing the asset afterwards is an error. Safe to call twice. */
  dispose(): void {
    this.#disposed = true;
    evict(this);
  }

  override toString(): string {
    return `${this.#kind} ${this.name ? `"${this.name}"` : `#${this.id}`}`;
  }
}

/** Makes every copy of the asset stale. */
export function markEdited(asset: Asset): void {
  asset[VERSION] = nextVersion();
  noteEdit(asset.id);
}

/** Frees the asset's copies on every device. The next draw makes new ones. */
export function evict(asset: Asset): void {
  for (const listener of asset[EVICTION_LISTENERS].splice(0)) listener();
  noteEdit(asset.id);
}

/** What to give as the `subject` of an error about an asset. */
export function subjectOf(asset: Asset): object {
  return asset[OWNER] ?? asset;
}

export function checkNotDisposed(asset: Asset): void {
  if (!asset.disposed) return;
  const message = `${asset} is disposed but still in use. Stop using it first, or make a new one.`;
  throw new DiptychError('disposed', message, { subject: asset });
}
