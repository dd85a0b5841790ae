import type { Asset } from '../assets/asset';
import type { Backend } from '../backend/backend';
import { DiptychError } from '../backend/error';
import type { ColorFormat, PipelineDescriptor, PipelineFailure, PipelineHandle } from '../backend/pipeline';
import { assemble } from '../shading/assemble';
import { writesToneMask, type Program } from '../shading/program';
import { TONE_MASK_FORMAT } from '../shading/tone-mask';
import { vertexLayouts } from '../shading/vertex-fields';
import type { AssetCache } from './asset-cache';
import type { Spoilage } from './spoilage';

type FixedState = Pick<PipelineDescriptor, 'samples' | 'blend' | 'colorMask' | 'depth' | 'cull' | 'frontFace'>;

/**
 * A program, and the fixed state that it draws with. By default it has one sample, and culls nothing. A recipe is its
 * own key in the cache, so it must be a constant or the result of a `memoize`d function.
 */
export interface PipelineRecipe extends Program, Partial<FixedState> {
  readonly colorFormat?: ColorFormat;
  /** The pipeline is freed with this asset's copies. Without one, it lasts as long as the device. */
  readonly owner?: Asset;
}

export class Pipeline {
  /** Resolves once it is known whether the shaders compile. */
  readonly compiled: Promise<void>;
  readonly resource: PipelineHandle;
  /** The id of the device's client that first asked for it. */
  readonly client: number;
  failure: DiptychError | undefined;
  isReleased = false;

  constructor(backend: Backend, recipe: PipelineRecipe, client: number) {
    this.client = client;
    const language = backend.shaderLanguage;
    const { label, colorFormat, samples = 1, blend, colorMask, depth, cull = 'none', frontFace = 'ccw' } = recipe;
    const shaders = {
      vertex: assemble(recipe, 'vertex', language, false),
      fragment: assemble(recipe, 'fragment', language, !!colorFormat),
    };
    const colorFormats = colorFormat ? [colorFormat] : [];
    if (writesToneMask(recipe)) colorFormats.push(TONE_MASK_FORMAT);
    this.resource = backend.createPipeline({
      label,
      vertexShader: shaders.vertex,
      fragmentShader: shaders.fragment,
      vertexLayouts: vertexLayouts(recipe.buffers),
      bindingLayouts: recipe.groups,
      colorFormats,
      samples,
      blend,
      colorMask,
      depth,
      cull,
      frontFace,
    });

    const explain = ({ message, stage = 'fragment', line = 0 }: PipelineFailure): DiptychError => {
      const [place = label] = recipe[stage].flatMap(({ user }) => user?.locate(language, shaders[stage], line) ?? []);
      return new DiptychError('shader-error', `${place}: the ${language} doesn't compile. ${message}`);
    };
    this.compiled = this.resource.compiled.then((failure) => {
      this.failure = failure && explain(failure);
    });
  }

  /** Throws once the shaders are known not to compile. */
  get handle(): PipelineHandle {
    if (this.failure) throw this.failure;
    return this.resource;
  }
}

/** What a `PipelineCache` needs of its `Gpu`. */
interface Device {
  readonly backend: Backend;
  readonly copies: AssetCache<unknown>;
  readonly frame: number;
  readonly client: { readonly id: number };
  spoil(spoilage: Spoilage): void;
}

/** Compiles each recipe once for a device. */
export class PipelineCache {
  readonly live = new Set<Pipeline>();
  readonly #device: Device;
  readonly #byRecipe = new WeakMap<PipelineRecipe, Pipeline>();

  constructor(device: Device) {
    this.#device = device;
  }

  get(recipe: PipelineRecipe): Pipeline {
    const known = this.#byRecipe.get(recipe);
    if (known && !known.isReleased) return known;
    const pipeline = new Pipeline(this.#device.backend, recipe, this.#device.client.id);
    this.#byRecipe.set(recipe, pipeline);
    const release = this.#track(pipeline);
    if (recipe.owner) this.#device.copies.get(recipe.owner, OwnedPipelines).releases.push(release);
    return pipeline;
  }

  /** Returns the function that frees the pipeline. It is made here so that it can't refer to the recipe's owner. */
  #track(pipeline: Pipeline): () => void {
    this.live.add(pipeline);
    const spoilage = { frame: this.#device.frame, isBad: (resource: object) => resource === pipeline.resource };
    // A broken pipeline can take the rest of its pass down with it.
    void pipeline.compiled.then(() => pipeline.failure && this.#device.spoil(spoilage));
    return () => {
      pipeline.isReleased = true;
      this.live.delete(pipeline);
      this.#device.backend.release(pipeline.resource);
    };
  }
}

/** The pipelines that one asset owns on a device. */
class OwnedPipelines {
  readonly releases: (() => void)[] = [];

  release(): void {
    for (const release of this.releases) release();
  }
}
