import { markEdited } from '../assets/asset';
import {
  EXTENSION, MAPS, REACH, setValue, TYPE, UNKNOWN_REACH, VALUES, type Material, type MaterialExtension,
} from '../materials/material';
import type { MaterialType } from '../materials/material-type';
import { checkNumber } from '../math/checks';
import type { Texture } from '../textures/texture';
import type { Definition } from './definition';
import { extendType, movesVertices } from './extend-shader';
import type { InputOptions, StoredValue } from './inputs';
import type { ProgramLease } from './program-lease';
import type { UniformTypes } from './schema';
import { ShaderUse, type ShaderHost } from './shader-use';
import type { UserCode } from './user-code';

/** What a custom shader adds to the options of a material. */
export interface MaterialShaderOptions<Uniforms extends UniformTypes, Textures extends string>
  extends InputOptions<Uniforms, Textures> {
  /** How far the shader may move a vertex, in the mesh's units. Until it is given, the mesh is never culled. */
  maxDisplacement?: number;
}

const MAX_DISPLACEMENT: PropertyDescriptor & ThisType<Material> = {
  configurable: true,
  get() {
    return (this[EXTENSION] as MaterialUse).maxDisplacement;
  },
  set(distance: number | undefined) {
    (this[EXTENSION] as MaterialUse).maxDisplacement = distance;
  },
};

/** A custom shader on one material, whose type it replaces with one that runs the code as well. */
export class MaterialUse implements MaterialExtension, ShaderHost<MaterialType> {
  readonly definition: Definition;
  readonly #material: Material;
  readonly #lit: boolean | undefined;
  readonly #use: ShaderUse<MaterialType>;
  /** The material's own type. */
  readonly #base: MaterialType;
  #code: UserCode | undefined;
  #maxDisplacement: number | undefined;

  /** It takes the place of any shader that the material has. Invalid options leave the material as it was. */
  constructor(
    material: Material,
    definition: Definition,
    lit: boolean | undefined,
    options: MaterialShaderOptions<UniformTypes, string>,
  ) {
    this.definition = definition;
    this.#material = material;
    this.#lit = lit;
    this.#use = new ShaderUse(material, definition, this, options);
    this.maxDisplacement = options.maxDisplacement;

    material[EXTENSION]?.remove();
    this.#base = material[TYPE];
    material[EXTENSION] = this;
    const readonly = (value: object): PropertyDescriptor => ({ value, enumerable: true, configurable: true });
    const { uniforms, textures } = this.#use;
    const properties = { uniforms: readonly(uniforms), textures: readonly(textures) };
    Object.defineProperties(material, { ...properties, maxDisplacement: MAX_DISPLACEMENT });
    this.#use.start();
  }

  get maxDisplacement(): number | undefined {
    return this.#maxDisplacement;
  }

  set maxDisplacement(distance: number | undefined) {
    if (distance !== undefined) checkNumber(this.#material, 'maxDisplacement', distance, 0);
    this.#maxDisplacement = distance;
    if (this.#code) this.#updateReach();
  }

  copyTo(other: Material): void {
    new MaterialUse(other, this.definition, this.#lit, { ...this.#use.options, maxDisplacement: this.maxDisplacement });
  }

  release(): void {
    this.#use.stop();
  }

  remove(): void {
    const material = this.#material;
    this.release();
    this.#forgetInputs();
    material[TYPE] = this.#base;
    material[REACH] = 0;
    material[EXTENSION] = undefined;
    for (const name of ['uniforms', 'textures', 'maxDisplacement']) Reflect.deleteProperty(material, name);
    markEdited(material);
  }

  leaseFor(code: UserCode): ProgramLease<MaterialType> {
    return extendType(code, this.#base, this.#lit);
  }

  adopt(type: MaterialType, code: UserCode): void {
    this.#forgetInputs();
    this.#code = code;
    this.#material[TYPE] = type;
    this.#updateReach();
  }

  store(field: string, value: StoredValue): void {
    setValue(this.#material, field, value);
  }

  bind(index: number, texture: Texture): void {
    this.#material[MAPS][this.#code!.slots[index].name] = texture;
    markEdited(this.#material);
  }

  #updateReach(): void {
    this.#material[REACH] = movesVertices(this.#code!) ? (this.#maxDisplacement ?? UNKNOWN_REACH) : 0;
    markEdited(this.#material);
  }

  #forgetInputs(): void {
    for (const field in this.#code?.fields) delete this.#material[VALUES][field];
    for (const { name } of this.#code?.slots ?? []) delete this.#material[MAPS][name];
  }
}
