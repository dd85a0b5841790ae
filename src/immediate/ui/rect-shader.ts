import { checkNotDisposed } from '../../assets/asset';
import type { BindingsHandle } from '../../backend/resources';
import type { RectShader } from '../../custom';
import { Bindings } from '../../gpu/bindings';
import { fullscreenSlots, type FullscreenShader } from '../../gpu/fullscreen-draw';
import type { Gpu } from '../../gpu/gpu';
import { SHADER_INSTANCE, type ShaderInstance } from '../../gpu/shader-instance';
import { copyTexture } from '../../gpu/texture-copy';
import { UniformBuffer } from '../../gpu/uniform-buffer';
import { invalid } from '../../math/checks';
import { SAMPLER } from '../../textures/keys';

/** The shaders of one frame, with the values that they had at their calls. Neighbours that are alike share one use. */
export class ShaderUses {
  readonly uses: ShaderInstance[] = [];
  count = 0;

  /** Records the shader's current values, and returns the index of that use plus one. */
  add(shader: RectShader): number {
    if (!shader.isRectShader) throw invalid('Ui', 'shader', shader, 'an instance of a class from defineRectShader');
    checkNotDisposed(shader);
    const instance = shader[SHADER_INSTANCE];
    if (this.count && isAlike(this.uses[this.count - 1], instance)) return this.count;
    const { values, textures } = instance;
    if (this.uses[this.count]?.shader !== instance.shader) {
      this.uses[this.count] = { shader: instance.shader, values: new Float32Array(values.length), textures: [] };
    }
    const use = this.uses[this.count];
    use.values.set(values);
    for (let i = 0; i < textures.length; i++) use.textures[i] = textures[i];
    return ++this.count;
  }

  clear(): void {
    if (this.uses.length > this.count) this.uses.length = this.count;
    this.count = 0;
  }
}

function isAlike({ shader, values, textures }: ShaderInstance, other: ShaderInstance): boolean {
  if (shader !== other.shader) return false;
  for (let i = 0; i < values.length; i++) if (values[i] !== other.values[i]) return false;
  for (let i = 0; i < textures.length; i++) if (textures[i] !== other.textures[i]) return false;
  return true;
}

/** One use of a shader on a device. */
export class ShaderBindings {
  readonly #gpu: Gpu;
  #shader: FullscreenShader | undefined;
  #settings: UniformBuffer | undefined;
  #bindings: Bindings | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  bind({ shader, values, textures }: ShaderInstance): BindingsHandle {
    const gpu = this.#gpu;
    if (shader !== this.#shader) {
      this.release();
      this.#shader = shader;
      this.#settings = new UniformBuffer(gpu, shader.settings);
      this.#bindings = new Bindings(gpu, shader.label, fullscreenSlots(shader));
    }
    const bindings = this.#bindings!;
    this.#settings!.data.set(values);
    bindings.setBuffer(0, this.#settings!.upload());
    for (let i = 0; i < textures.length; i++) {
      bindings.setTexture(i + 1, copyTexture(gpu, textures[i], 'straight'), textures[i][SAMPLER]);
    }
    return bindings.handle;
  }

  release(): void {
    this.#settings?.release();
    this.#bindings?.release();
  }
}
