import { Asset } from '../assets/asset';
import { cloneData } from '../base/clone';
import { checkChoice, checkNumber, checkType, invalid, type Owner } from '../math/checks';
import { parseColor, type Color, type Rgba } from '../math/color';
import type { Texture } from '../textures/texture';
import type { MaterialType } from './material-type';
import type { Texturing } from './texturing';
import { checkUvTransform, type UvTransform } from './uv-transform';

export type AlphaMode = 'opaque' | 'mask' | 'blend' | 'add';

/** Each is also a property of the material, and can be set later. */
export interface MaterialOptions {
  name?: string;
  /** Multiplies the texture, vertex colours and instance colours. Default white. */
  color?: Color;
  /** Multiplies alpha. Default 1. */
  opacity?: number;
  texture?: Texture;
  /** By the name of a texture's property, such as `texture`. */
  uvTransforms?: Readonly<Record<string, UvTransform | undefined>>;
  /** Left out, it is `'blend'` while `opacity` or the colour's alpha is below 1, and otherwise `'opaque'`. */
  alphaMode?: AlphaMode;
  /** A `'mask'` material cuts out pixels with less alpha than this. Default 0.5. */
  alphaCutoff?: number;
  doubleSided?: boolean;
  /** Default true. */
  depthTest?: boolean;
  /** Left out, it is true unless the material is transparent. */
  depthWrite?: boolean;
  /** For meshes of lines, in CSS pixels. Default 1. */
  lineWidth?: number;
  /** For meshes of points, in CSS pixels. Default 1. */
  pointSize?: number;
}

/** How a surface looks. Editing a number or a colour uploads a few bytes, and compiles nothing. */
export abstract class Material extends Asset {
  /** @internal */
  readonly type: MaterialType;
  /** @internal The values of the fields of `type.struct`. */
  readonly values: Record<string, number | readonly number[]> = {
    color: [1, 1, 1, 1],
    opacity: 1,
    alphaCutoff: 0.5,
    lineWidth: 1,
    pointSize: 1,
  };
  /** @internal By the names in `type.textures`. */
  readonly maps: Record<string, Texture | undefined> = {};
  /** @internal How far a vertex step may move a vertex, in the mesh's units. Culling allows for it. */
  reach = 0;
  #uvTransforms: NonNullable<MaterialOptions['uvTransforms']> = {};
  #alphaMode: AlphaMode | undefined;
  #doubleSided = false;
  #depthTest = true;
  #depthWrite: boolean | undefined;
  #variant = '';
  #variantVersion = -1;

  /** @internal */
  protected constructor(type: MaterialType, name?: string) {
    super(type.name, name);
    this.type = type;
  }

  /** Reads back as linear RGBA. */
  get color(): Readonly<Rgba> {
    return this.values.color as Rgba;
  }

  set color(color: Color) {
    this.setValue('color', parseColor(this, 'color', color));
  }

  get opacity(): number {
    return this.values.opacity as number;
  }

  set opacity(opacity: number) {
    this.setNumber('opacity', opacity, 1);
  }

  get alphaCutoff(): number {
    return this.values.alphaCutoff as number;
  }

  set alphaCutoff(cutoff: number) {
    this.setNumber('alphaCutoff', cutoff);
  }

  get lineWidth(): number {
    return this.values.lineWidth as number;
  }

  set lineWidth(width: number) {
    this.setNumber('lineWidth', width);
  }

  get pointSize(): number {
    return this.values.pointSize as number;
  }

  set pointSize(size: number) {
    this.setNumber('pointSize', size);
  }

  get texture(): Texture | undefined {
    return this.maps.texture;
  }

  set texture(texture: Texture | undefined) {
    this.setMap('texture', texture);
  }

  get uvTransforms(): NonNullable<MaterialOptions['uvTransforms']> {
    return this.#uvTransforms;
  }

  set uvTransforms(transforms: NonNullable<MaterialOptions['uvTransforms']>) {
    for (const name in transforms) {
      checkChoice(this, 'a key of uvTransforms', name, Object.keys(this.type.textures));
      checkUvTransform(this, transforms[name]);
    }
    this.#uvTransforms = cloneData(transforms);
    this.version++;
  }

  get alphaMode(): AlphaMode {
    return this.#alphaMode ?? (this.opacity < 1 || this.color[3] < 1 ? 'blend' : 'opaque');
  }

  set alphaMode(mode: AlphaMode | undefined) {
    this.#alphaMode = mode && checkChoice(this, 'alphaMode', mode, ['opaque', 'mask', 'blend', 'add']);
    this.version++;
  }

  /** Whether it is drawn after opaque things, from back to front. */
  get isTransparent(): boolean {
    const mode = this.alphaMode;
    return mode === 'blend' || mode === 'add';
  }

  get doubleSided(): boolean {
    return this.#doubleSided;
  }

  set doubleSided(doubleSided: boolean) {
    this.#doubleSided = doubleSided;
    this.version++;
  }

  get depthTest(): boolean {
    return this.#depthTest;
  }

  set depthTest(test: boolean) {
    this.#depthTest = test;
    this.version++;
  }

  get depthWrite(): boolean {
    return this.#depthWrite ?? !this.isTransparent;
  }

  set depthWrite(write: boolean | undefined) {
    this.#depthWrite = write;
    this.version++;
  }

  /** @internal The names of the textures that are set, in the type's order. */
  get mapNames(): string[] {
    return Object.keys(this.type.textures).filter((name) => this.maps[name]);
  }

  /** @internal Equal for materials that can share a pipeline. Those that ignore depth sort last, and so draw on top. */
  get variant(): string {
    if (this.#variantVersion !== this.version) {
      const { type, alphaMode, depthWrite, mapNames } = this;
      const variant = [!this.#depthTest, type.id, alphaMode, this.#doubleSided, depthWrite, mapNames].join();
      // Keeping the old string when it is equal keeps later comparisons to one of pointers.
      if (variant !== this.#variant) this.#variant = variant;
      this.#variantVersion = this.version;
    }
    return this.#variant;
  }

  /** @internal How shaders see the textures that are set now, if any is. */
  texturing(): Texturing | undefined {
    return this.maps[this.mapNames[0]]?.texturingOf(this);
  }

  /** @internal Sets each option through its property, so that both are checked alike. */
  protected assign(options: object): void {
    for (const [name, value] of Object.entries(options)) {
      if (!(name in this)) throw invalid(this, 'an option', name, 'one that it has');
      if (value !== undefined) (this as Record<string, unknown>)[name] = value;
    }
  }

  /** @internal */
  protected setValue(name: string, value: number | readonly number[]): void {
    this.values[name] = value;
    this.version++;
  }

  /** @internal For numbers that can't be negative. */
  protected setNumber(name: string, value: number, max?: number): void {
    this.setValue(name, checkNumber(this, name, value, 0, max));
  }

  /** @internal */
  protected setMap(name: string, texture: Texture | undefined): void {
    if (texture && !texture.copyOn) throw invalid(this, name, texture, 'a Texture');
    this.maps[name] = texture || undefined;
    this.version++;
  }
}

export function checkMaterial(owner: Owner, material: Material | undefined): Material | undefined {
  return material ? checkType(owner, 'material', material, Material as never, 'a Material') : undefined;
}
