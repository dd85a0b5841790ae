import type { BindingsHandle, TextureSlot } from '../../backend/resources';
import type { RectShader } from '../../custom/define-rect-shader';
import { Bindings } from '../../gpu/bindings';
import type { Gpu } from '../../gpu/gpu';
import { UniformBuffer } from '../../gpu/uniform-buffer';
import { invalid } from '../../math/checks';
import { uniformSlot, type Slot, type Step } from '../../shading/program';
import type { Struct } from '../../shading/struct';
import type { Texture } from '../../textures/texture';

export type { RectShader };

/**
 * @internal Fragment steps that alter a rect's fill, before its border, corners and clip are applied. They read
 * `rectUv`, `rectPosition` and `rectSize`, and their uniforms as `settings`, and write `rectColor`.
 */
export interface RectProgram {
  /** No two programs share one. */
  readonly label: string;
  readonly settings: Struct;
  /** At most 4. */
  readonly textures: readonly TextureSlot[];
  readonly steps: readonly Step[];
}

interface Use {
  readonly program: RectProgram;
  readonly values: Float32Array;
  readonly textures: Texture[];
}

/** The shaders of one frame, with the values that they had at their calls. Neighbours that are alike share one use. */
export class ShaderUses {
  readonly uses: Use[] = [];
  count = 0;

  /** Records the shader's current values, and returns the index of that use plus one. */
  add(shader: RectShader): number {
    if (!shader.isRectShader) throw invalid('Ui', 'shader', shader, 'an instance of a class from defineRectShader');
    shader.checkLive();
    if (this.count && isAlike(this.uses[this.count - 1], shader)) return this.count;
    const { program, values, maps: textures } = shader;
    if (this.uses[this.count]?.program !== program) {
      this.uses[this.count] = { program, values: new Float32Array(values.length), textures: [] };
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

function isAlike({ program, values, textures }: Use, shader: RectShader): boolean {
  if (program !== shader.program) return false;
  for (let i = 0; i < values.length; i++) if (values[i] !== shader.values[i]) return false;
  for (let i = 0; i < textures.length; i++) if (textures[i] !== shader.maps[i]) return false;
  return true;
}

export function programSlots({ settings, textures }: RectProgram): Slot[] {
  return [uniformSlot('settings', settings), ...textures];
}

/** One use of a shader on a device. */
export class ShaderBindings {
  readonly #gpu: Gpu;
  #program: RectProgram | undefined;
  #settings: UniformBuffer | undefined;
  #bindings: Bindings | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  bind({ program, values, textures }: Use): BindingsHandle {
    const gpu = this.#gpu;
    if (program !== this.#program) {
      this.release();
      this.#program = program;
      this.#settings = new UniformBuffer(gpu, program.settings);
      this.#bindings = new Bindings(gpu, program.label, programSlots(program));
    }
    const bindings = this.#bindings!;
    this.#settings!.data.set(values);
    bindings.setBuffer(0, this.#settings!.upload());
    for (let i = 0; i < textures.length; i++) {
      bindings.setTexture(i + 1, textures[i].copyOn(gpu, 'straight').texture, textures[i].sampler);
    }
    return bindings.handle;
  }

  release(): void {
    this.#settings?.release();
    this.#bindings?.release();
  }
}
