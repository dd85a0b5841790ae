import type { Rectangle, Sampler } from '../../backend/resources';
import type { DrawList } from '../../gpu/draw-list';
import { FullscreenDraw, type FullscreenShader } from '../../gpu/fullscreen-draw';
import type { Gpu } from '../../gpu/gpu';
import { TRANSPARENT, type ColorTarget, type FramePass, type PassKind } from './frame-pass';
import type { FrameTexture } from './frame-texture';

/** A pass that runs one shader over its target. It can be listed once a frame, frame after frame. */
export class FullscreenPass<Field extends string = string> implements FramePass {
  readonly kind: PassKind;
  readonly name: string;
  /** Has the shader's `settings`, and takes any textures that aren't the frame's. */
  readonly draw: FullscreenDraw<Field>;
  readonly reads: FrameTexture[] = [];
  color: ColorTarget | undefined;
  clearColor: ArrayLike<number> | undefined;
  toneMask: FrameTexture | undefined;
  clearToneMask: ArrayLike<number> | undefined;
  viewport: Rectangle | undefined;
  readonly #samplers: (Sampler | undefined)[] = [];

  constructor(gpu: Gpu, kind: PassKind, shader: FullscreenShader<Field>) {
    this.kind = kind;
    this.name = shader.label;
    this.draw = new FullscreenDraw(gpu, shader);
    // Pooled memory holds nothing worth keeping, and a clear spares a tiled GPU from loading it.
    if (!shader.blend) this.clearColor = this.clearToneMask = TRANSPARENT;
  }

  /** Fills one of the shader's `inputs`. */
  read(index: number, texture: FrameTexture, sampler?: Sampler): this {
    this.reads[index] = texture;
    this.#samplers[index] = sampler;
    return this;
  }

  /** It throws if the shader is known not to compile, so that the caller can do without the pass. */
  write(target: ColorTarget): this {
    this.draw.compile(target.format);
    this.color = target;
    return this;
  }

  record(draws: DrawList): void {
    for (let i = 0; i < this.reads.length; i++) this.draw.bind(i, this.reads[i].texture, this.#samplers[i]);
    draws.add(this.draw.finish());
  }

  release(): void {
    this.draw.release();
  }
}
