import { throwIfAborted } from '../backend/abort';
import { DiptychError } from '../backend/error';
import { isUrl, kindOf } from '../base/kind';
import { Stateful } from '../base/stateful';
import { pageUrl, parseUrl } from '../base/url';
import { checkSignal, invalid, spell } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { LOAD_OPTIONS, type LoadOptions } from './fetch-bytes';
import { SharedLoad } from './shared-load';

/** What a manager can hold: a mesh, a material, a texture, a model, or anything else that can be disposed. */
export interface ManagedAsset {
  name?: string;
  readonly disposed?: boolean;
  dispose(): void;
}

/** Makes one type of asset from a URL, as `loadTexture` and `loadGltf` do. */
export type Loader<T extends ManagedAsset, Options = LoadOptions> = (url: string, options: Options) => Promise<T>;

interface Entry {
  /** The calls to `add` and `load` that no `release` has undone. */
  holds: number;
  readonly names: string[];
  asset?: ManagedAsset;
  readonly request?: { loader: unknown; key: string; load: SharedLoad<ManagedAsset> };
}

const OWNER = 'AssetManager';
const OWN_OPTIONS: OptionKinds<LoadOptions & { name?: string }> = { ...LOAD_OPTIONS, name: 'string' };

/** Names assets, loads each URL once, and disposes an asset when its last holder releases it. */
export class AssetManager extends Stateful {
  readonly #entries = new Set<Entry>();
  readonly #byName = new Map<string, ManagedAsset>();
  readonly #byAsset = new Map<ManagedAsset, Entry>();
  readonly #byLoader = new Map<unknown, Map<string, Entry>>();

  /** Holds `asset` under a name, and returns it. An asset with no name of its own takes this one. */
  add<T extends ManagedAsset>(name: string, asset: T): T {
    if (typeof name !== 'string') throw invalid(OWNER, 'the name', name, 'a string, then the asset');
    if (typeof asset?.dispose !== 'function') throw invalid(OWNER, `"${name}"`, asset, 'an asset');
    const entry = this.#byAsset.get(asset) ?? { holds: 0, names: [], asset };
    this.#name(name, asset, entry);
    this.#entries.add(entry);
    this.#byAsset.set(asset, entry);
    entry.holds++;
    return asset;
  }

  /**
   * Holds what `loader` makes of a URL. Calls with the same loader, URL and settings share one load and one asset. A
   * load that fails is forgotten, so the next call tries again. `name` also files the asset for `get`.
   */
  async load<T extends ManagedAsset, Options extends LoadOptions | undefined>(
    loader: Loader<T, Options>,
    url: string | URL,
    options?: NoInfer<Options> & LoadOptions & { name?: string },
  ): Promise<T> {
    if (typeof loader !== 'function') throw invalid(OWNER, 'the loader', loader, 'a function such as loadTexture');
    if (!isUrl(url)) throw invalid(OWNER, 'the URL', url, 'a string or a URL');
    if (options !== undefined && kindOf(options) !== 'Object') {
      throw invalid(OWNER, 'the options argument', spell(options), "an object with the loader's options, and name");
    }
    // The settings are the loader's to check.
    const { name, signal, onProgress, ...settings } = options ?? ({} as LoadOptions & { name?: string });
    checkOptions(OWNER, { name, signal, onProgress }, OWN_OPTIONS);
    checkSignal(OWNER, signal);
    throwIfAborted(signal);
    const entry = this.#request(loader as Loader<T>, absolute(url), settings);
    entry.holds++;
    try {
      const asset = await entry.request!.load.wait({ signal, onProgress });
      if (!this.#entries.has(entry)) throw disposedWhileLoading();
      if (name !== undefined) this.#name(name, asset, entry);
      return asset as T;
    } catch (error) {
      if (!--entry.holds) this.#drop(entry, error);
      throw error;
    }
  }

  /** Throws if no asset has the name. */
  get<T extends ManagedAsset = ManagedAsset>(name: string): T {
    if (this.has(name)) return this.#byName.get(name) as T;
    throw new DiptychError('unknown-asset', `No asset is named "${name}". Add it, or wait for it to load.`);
  }

  has(name: string): boolean {
    const asset = this.#byName.get(name);
    return !!asset && !asset.disposed;
  }

  /** In the order given. */
  names(): string[] {
    return [...this.#byName.keys()].filter((name) => this.has(name));
  }

  /** Undoes one `add` or `load`, if any is left. Undoing the last disposes the asset and frees its names. */
  release(assetOrName: ManagedAsset | string): void {
    const entry = this.#byAsset.get(typeof assetOrName === 'string' ? this.#byName.get(assetOrName)! : assetOrName);
    if (entry && !--entry.holds) this.#drop(entry);
  }

  /** Disposes every asset, however many hold it, and aborts the loads under way. The manager is then as new. */
  dispose(): void {
    for (const entry of this.#entries) this.#drop(entry, disposedWhileLoading());
  }

  #name(name: string, asset: ManagedAsset, entry: Entry): void {
    if (this.has(name) && this.#byName.get(name) !== asset) {
      throw new DiptychError('duplicate-asset', `An asset is already named "${name}". Release it, or pick another.`);
    }
    this.#byName.set(name, asset);
    entry.names.push(name);
    if (asset.name === '') asset.name = name;
  }

  #request(loader: Loader<ManagedAsset>, url: string, settings: object): Entry {
    const given = Object.entries(settings).filter(([, value]) => value !== undefined);
    const key = JSON.stringify([url, given.sort(([a], [b]) => (a < b ? -1 : 1))]);
    const requests = this.#byLoader.get(loader) ?? new Map<string, Entry>();
    const known = requests.get(key);
    if (known && !known.asset?.disposed) return known;
    if (known) this.#drop(known);

    const load = new SharedLoad(async (options) => {
      const asset = await loader(url, { ...settings, ...options });
      if (load.aborted) asset.dispose();
      else this.#byAsset.set((entry.asset = asset), entry);
      return asset;
    });
    const entry: Entry = { holds: 0, names: [], request: { loader, key, load } };
    this.#entries.add(entry);
    this.#byLoader.set(loader, requests.set(key, entry));
    return entry;
  }

  #drop(entry: Entry, reason?: unknown): void {
    if (!this.#entries.delete(entry)) return;
    const { asset, request } = entry;
    if (request) {
      const requests = this.#byLoader.get(request.loader)!;
      requests.delete(request.key);
      if (!requests.size) this.#byLoader.delete(request.loader);
    }
    if (!asset) return request?.load.abort(reason);
    this.#byAsset.delete(asset);
    for (const name of entry.names) if (this.#byName.get(name) === asset) this.#byName.delete(name);
    asset.dispose();
  }
}

/** One spelling for each file. Outside a browser, a relative URL has no base and stays as it is. */
function absolute(url: string | URL): string {
  return parseUrl(url, pageUrl())?.href ?? String(url);
}

function disposedWhileLoading(): DiptychError {
  return new DiptychError('disposed', 'The AssetManager was disposed during a load. Load the asset again.');
}
