import type { DepthFormat } from '../../backend/resources';
import type { Gpu } from '../../gpu/gpu';
import { TransientCache } from '../../gpu/transient-cache';
import type { MaterialState } from '../../materials/material-state';
import type { Scene } from '../../scene/scene';
import type { GlassSorter } from '../batching/blend-list';
import type { DepthMode } from '../depth';
import type { FrameTexture } from '../passes/frame-texture';
import type { PassList } from '../passes/pass-list';
import type { ViewContent } from '../view-content';
import type { ViewTarget } from '../view-target';
import type { ViewUniforms } from '../view-uniforms';
import { inputsOf, kindOf, type GlassView, type PartContext, type ViewInput, type ViewPart } from './view-part';

/** The parts that one view has been asked for in this frame. */
export class ViewParts implements PartContext {
  readonly gpu: Gpu;
  readonly view: ViewUniforms;
  readonly content: ViewContent;
  readonly target: ViewTarget;
  /** The view sets these two before `begin`, which sets the next two. */
  depthFormat!: DepthFormat;
  depthMode!: DepthMode;
  scene!: Scene;
  passes!: PassList;
  readonly extras = new Map<string | number, FrameTexture>();
  readonly #cache: TransientCache;
  /** The first `#count` are in use. The same entries of `#isInput` say which of them materials read. */
  readonly #used: ViewPart[] = [];
  readonly #isInput: boolean[] = [];
  #count = 0;

  constructor(gpu: Gpu, view: ViewUniforms, content: ViewContent, target: ViewTarget) {
    this.gpu = gpu;
    this.view = view;
    this.content = content;
    this.target = target;
    this.#cache = new TransientCache(gpu);
  }

  begin(scene: Scene, passes: PassList): void {
    this.scene = scene;
    this.passes = passes;
    this.#count = 0;
    this.#cache.sweep();
  }

  use<Part extends ViewPart>(Kind: new (gpu: Gpu) => Part, key: unknown = Kind): Part {
    const part = this.#cache.get(Kind, key);
    const at = this.#used.indexOf(part);
    if (at >= 0 && at < this.#count) return part;
    this.#isInput[this.#count] = false;
    this.#used[this.#count++] = part;
    part.addPasses?.(this.passes, this);
    return part;
  }

  share(name: string | number, texture: FrameTexture): void {
    this.extras.set(name, texture);
  }

  /** Has the view make all that a material reads. */
  readonly provideFor = (state: MaterialState): void => {
    const inputs = inputsOf(state);
    for (let i = 0; i < inputs.length; i++) this.#isInput[this.#used.indexOf(this.use(kindOf(inputs[i])))] = true;
  };

  /** Writes the textures that materials read of the parts into `reads`, from `count` on, and ends it there. */
  listReads(reads: FrameTexture[], count: number): void {
    for (let i = 0; i < this.#count; i++) {
      const textures = this.#inputAt(i)?.reads;
      for (let k = 0; textures && k < textures.length; k++) reads[count++] = textures[k];
    }
    if (reads.length > count) reads.length = count;
  }

  /** Has the input that copies the view for its glass list its passes, if there is one. */
  addCopies(view: GlassView): GlassSorter | undefined {
    for (let i = 0; i < this.#count; i++) {
      const sorter = this.#inputAt(i)?.addCopies?.(this.passes, view, this);
      if (sorter) return sorter;
    }
    return undefined;
  }

  release(): void {
    this.#cache.release();
  }

  #inputAt(index: number): ViewInput | undefined {
    return this.#isInput[index] ? (this.#used[index] as ViewInput) : undefined;
  }
}
