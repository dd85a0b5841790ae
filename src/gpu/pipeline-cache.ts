import { DiptychError } from '../backend/error';
import type { ColorFormat, DepthState, PipelineDescriptor, PipelineHandle } from '../backend/pipeline';
import { assemble } from '../shading/assemble';
import type { Program } from '../shading/program';
import { vertexLayouts } from '../shading/vertex-fields';
import type { Gpu } from './gpu';

/** A program, and the fixed state that it draws with. By default it has one sample, and culls nothing. */
export type PipelineRecipe = Program &
  Partial<Pick<PipelineDescriptor, 'samples' | 'blend' | 'colorMask' | 'cull' | 'frontFace'>> & {
    readonly colorFormat?: ColorFormat;
    /** Its format is `depth32float` by default. */
    readonly depth?: Omit<DepthState, 'format'> & Partial<DepthState>;
  };

export class Pipeline {
  /** Resolves once it is known whether the shaders compile. */
  readonly compiled: Promise<void>;
  failure: DiptychError | undefined;
  readonly resource: PipelineHandle;

  constructor(gpu: Gpu, recipe: PipelineRecipe) {
    const { backend } = gpu;
    const language = backend.shaderLanguage;
    const { label, colorFormat, samples = 1, blend, colorMask, depth, cull = 'none', frontFace = 'ccw' } = recipe;
    const vertexShader = assemble(recipe, 'vertex', language, false);
    const fragmentShader = assemble(recipe, 'fragment', language, !!colorFormat);
    this.resource = backend.createPipeline({
      ...{ label, vertexShader, fragmentShader, samples, blend, colorMask, cull, frontFace },
      colorFormats: colorFormat ? [colorFormat] : [],
      depth: depth && { format: 'depth32float', ...depth },
      vertexLayouts: vertexLayouts(recipe.buffers),
      bindingLayouts: recipe.groups,
    });
    this.compiled = this.resource.compiled.then((failure) => {
      if (!failure) return;
      const { message, stage = 'fragment', line = 0 } = failure;
      const shader = stage === 'vertex' ? vertexShader : fragmentShader;
      const [place = label] = recipe[stage].flatMap(({ user }) => user?.locate(language, shader, line) ?? []);
      this.failure = new DiptychError('shader-error', `${place}: the ${language} doesn't compile. ${message}`);
      // A broken pipeline can take the rest of its pass down with it, and that may have been a render target's.
      gpu.drawnCall = 0;
      gpu.failures++;
      gpu.listener.stale();
    });
  }

  /** Throws once the shaders are known not to compile. */
  get handle(): PipelineHandle {
    if (this.failure) throw this.failure;
    return this.resource;
  }
}

/** Compiles each pipeline once for a device. */
export class PipelineCache {
  readonly byKey = new Map<string, Pipeline>();
  readonly #gpu: Gpu;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** `key` must differ wherever the recipe would. */
  get(key: string, recipe: () => PipelineRecipe): Pipeline {
    let pipeline = this.byKey.get(key);
    if (!pipeline) {
      this.byKey.set(key, (pipeline = new Pipeline(this.#gpu, recipe())));
      this.#gpu.stats.pipelines++;
    }
    return pipeline;
  }
}
