import { Asset, markEdited, VERSION } from '../assets/asset';
import { NO_VERSION } from '../base/version';
import { checkBoolean, checkChoice, checkNumber, checkType, invalid, type Owner } from '../math/checks';
import { parseColor, type Color, type Rgba } from '../math/color';
import { unknownName, type OptionKinds } from '../math/options';
import { DIMENSION, SAMPLER } from '../textures/keys';
import { samplingVersion } from '../textures/sampling-version';
import type { Texture } from '../textures/texture';
import { ALPHA_MODES, isTransparent, materialState } from './material-state';
import type { AlphaMode, MaterialState, SolidMode } from './material-state';
import type { MaterialType } from './material-type';
import { checkStyle, LINE_SHADER, POINT_SHADER, type DashSettings, type PointSettings } from './styles';
import { ownUvTransform, type UvTransform } from './uv-transform';

export const TYPE = Symbol('type');
export const VALUES = Symbol('values');
export const MAPS = Symbol('maps');
export const REACH = Symbol('reach');
export const MARGIN = Symbol('margin');
export const STATE = Symbol('state');
export const LAYERS = Symbol('layers');
export const COPY_FROM = Symbol('copyFrom');
export const EXTENSION = Symbol('extension');
export const SOLID_MODE = Symbol('solidMode');

/** The `REACH` of a material that doesn't state one. It is past any view, yet finite, so that bounds can be added. */
export const UNKNOWN_REACH = 1e9;

/** A bias is about a pixel's worth of depth for each unit, so more than this would move a surface visibly. */
const MAX_DEPTH_BIAS = 1000;

/** A custom shader that a material has on top of its class's own. */
export interface MaterialExtension {
  /** Gives another material the same shader, with the same values. */
  copyTo(material: Material): void;
  /** Lets go of the shader's pipelines. */
  release(): void;
  /** Leaves the material as it would be without the shader. */
  remove(): void;
}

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
  /** Draws both sides of each triangle, whatever `cull` says. Default false. */
  doubleSided?: boolean;
  /** The side of each triangle that is left out. Default `'back'`. */
  cull?: 'back' | 'front';
  /** Default true. */
  depthTest?: boolean;
  /** Left out, it is true unless the material is transparent. */
  depthWrite?: boolean;
  /** Where two surfaces lie in one plane, the one with the greater bias shows. It acts in whole steps. Default 0. */
  depthBias?: number;
  /** For meshes of lines, in CSS pixels. Default 1. */
  lineWidth?: number;
  /** For meshes of lines: `new Dashes({ length, gap })`. Left out, lines are solid. */
  dashes?: DashSettings;
  /** For meshes of points, in CSS pixels unless `pointStyle` says otherwise. Default 1. */
  pointSize?: number;
  /** For meshes of points: `new PointStyle({ shape, units })`. Left out, points are square. */
  pointStyle?: PointSettings;
  userData?: Record<string, unknown>;
}

export const MATERIAL_OPTIONS: OptionKinds<MaterialOptions> = {
  name: 'string',
  color: 'any',
  opacity: 'number',
  texture: 'object',
  uvTransforms: 'object',
  alphaMode: 'string',
  alphaCutoff: 'number',
  doubleSided: 'boolean',
  cull: 'string',
  depthTest: 'boolean',
  depthWrite: 'boolean',
  depthBias: 'number',
  lineWidth: 'number',
  dashes: 'object',
  pointSize: 'number',
  pointStyle: 'object',
  userData: 'object',
};

/** How a surface looks. Editing a colour or a number uploads a few bytes, and seldom needs another pipeline. */
export abstract class Material extends Asset {
  /** @internal Its class's, unless it has an extension. */
  [TYPE]: MaterialType;
  /** @internal */
  [EXTENSION]: MaterialExtension | undefined;
  /** @internal Its numbers and colours, by the names that shaders use. */
  readonly [VALUES]: Record<string, number | readonly number[]> = {
    color: [1, 1, 1, 1],
    opacity: 1,
    alphaCutoff: 0.5,
    lineWidth: 1,
    pointSize: 1,
  };
  /** @internal By the names in `type.textures`. */
  readonly [MAPS]: Record<string, Texture | undefined> = {};
  /** @internal How far a vertex step may move a vertex, in the mesh's units. Culling allows for it. */
  [REACH] = 0;
  /** @internal The mode that a file gave it. Unlike a mode that is set, it gives way to `'blend'` during a fade. */
  [SOLID_MODE]: SolidMode | undefined;
  #uvTransforms: NonNullable<MaterialOptions['uvTransforms']> = Object.freeze({});
  #alphaMode: AlphaMode | undefined;
  #doubleSided = false;
  #cull: 'back' | 'front' = 'back';
  #depthTest = true;
  #depthWrite: boolean | undefined;
  #depthBias = 0;
  #dashes: DashSettings | undefined;
  #pointStyle: PointSettings | undefined;
  #state!: MaterialState;
  #stateVersion = NO_VERSION;
  #samplingVersion = NO_VERSION;

  /** @internal */
  protected constructor(type: MaterialType, name?: string) {
    super(type.name, name);
    this[TYPE] = type;
  }

  /** Reads back as linear RGBA. */
  get color(): Readonly<Rgba> {
    return readVector(this, 'color') as Rgba;
  }

  set color(color: Color) {
    setValue(this, 'color', parseColor(this, 'color', color));
  }

  get opacity(): number {
    return this[VALUES].opacity as number;
  }

  set opacity(opacity: number) {
    setNumber(this, 'opacity', opacity, 1);
  }

  get alphaCutoff(): number {
    return this[VALUES].alphaCutoff as number;
  }

  set alphaCutoff(cutoff: number) {
    setNumber(this, 'alphaCutoff', cutoff);
  }

  get lineWidth(): number {
    return this[VALUES].lineWidth as number;
  }

  set lineWidth(width: number) {
    setNumber(this, 'lineWidth', width);
  }

  get dashes(): DashSettings | undefined {
    return this.#dashes;
  }

  set dashes(dashes: DashSettings | undefined) {
    this.#dashes = checkStyle(this, 'dashes', dashes, LINE_SHADER, 'Dashes');
    const { length = 0, gap = 1, offset = 0 } = dashes ?? {};
    setValue(this, 'dashes', [length, length + gap, offset % (length + gap)]);
  }

  get pointSize(): number {
    return this[VALUES].pointSize as number;
  }

  set pointSize(size: number) {
    setNumber(this, 'pointSize', size);
  }

  get pointStyle(): PointSettings | undefined {
    return this.#pointStyle;
  }

  set pointStyle(style: PointSettings | undefined) {
    this.#pointStyle = checkStyle(this, 'pointStyle', style, POINT_SHADER, 'PointStyle');
    markEdited(this);
  }

  get texture(): Texture | undefined {
    return this[MAPS].texture;
  }

  set texture(texture: Texture | undefined) {
    setMap(this, 'texture', texture);
  }

  get uvTransforms(): NonNullable<MaterialOptions['uvTransforms']> {
    return this.#uvTransforms;
  }

  set uvTransforms(transforms: NonNullable<MaterialOptions['uvTransforms']>) {
    const { textures } = this[TYPE];
    if (typeof transforms !== 'object') throw invalid(this, 'uvTransforms', transforms, 'an object');
    const entries = Object.entries(transforms ?? {}).map(([name, transform]) => {
      if (!textures.includes(name)) throw unknownName(`The uvTransforms of ${this}`, 'key', name, textures);
      return [name, transform === undefined ? undefined : ownUvTransform(this, name, transform)];
    });
    this.#uvTransforms = Object.freeze(Object.fromEntries(entries));
    markEdited(this);
  }

  get alphaMode(): AlphaMode {
    if (this.#alphaMode) return this.#alphaMode;
    const solid = this[SOLID_MODE] ?? 'opaque';
    const hasAlpha = solid === 'opaque' && (this[VALUES].color as Rgba)[3] < 1;
    return hasAlpha || this.opacity < 1 ? 'blend' : solid;
  }

  set alphaMode(mode: AlphaMode | undefined) {
    this.#alphaMode = mode === undefined ? mode : checkChoice(this, 'alphaMode', mode, ALPHA_MODES);
    markEdited(this);
  }

  /** Whether it is drawn after opaque things, from back to front. */
  get isTransparent(): boolean {
    return isTransparent(this.alphaMode);
  }

  get doubleSided(): boolean {
    return this.#doubleSided;
  }

  set doubleSided(doubleSided: boolean) {
    this.#doubleSided = checkBoolean(this, 'doubleSided', doubleSided);
    markEdited(this);
  }

  get cull(): 'back' | 'front' {
    return this.#cull;
  }

  set cull(side: 'back' | 'front') {
    this.#cull = checkChoice(this, 'cull', side, ['back', 'front']);
    markEdited(this);
  }

  get depthTest(): boolean {
    return this.#depthTest;
  }

  set depthTest(test: boolean) {
    this.#depthTest = checkBoolean(this, 'depthTest', test);
    markEdited(this);
  }

  get depthWrite(): boolean {
    return this.#depthWrite ?? !this.isTransparent;
  }

  set depthWrite(write: boolean | undefined) {
    this.#depthWrite = write === undefined ? write : checkBoolean(this, 'depthWrite', write);
    markEdited(this);
  }

  get depthBias(): number {
    return this.#depthBias;
  }

  set depthBias(bias: number) {
    this.#depthBias = checkNumber(this, 'depthBias', bias, -MAX_DEPTH_BIAS, MAX_DEPTH_BIAS);
    markEdited(this);
  }

  /** An independent copy, which shares its textures. It has the same custom shader, if this has one. */
  clone(): this {
    const copy = new (this.constructor as new () => this)();
    copy[COPY_FROM](this);
    return copy;
  }

  /** @internal Takes on all the values of another material of its class. */
  [COPY_FROM](other: this): void {
    this[EXTENSION]?.remove();
    Object.assign(this[VALUES], other[VALUES]);
    Object.assign(this[MAPS], other[MAPS]);
    this.name = other.name;
    this.userData = { ...other.userData };
    this[SOLID_MODE] = other[SOLID_MODE];
    this.#uvTransforms = other.#uvTransforms;
    this.#alphaMode = other.#alphaMode;
    this.#doubleSided = other.#doubleSided;
    this.#cull = other.#cull;
    this.#depthTest = other.#depthTest;
    this.#depthWrite = other.#depthWrite;
    this.#depthBias = other.#depthBias;
    this.#dashes = other.#dashes;
    this.#pointStyle = other.#pointStyle;
    other[EXTENSION]?.copyTo(this);
    markEdited(this);
  }

  /** The last material with a custom shader to be disposed also frees that shader's pipelines. */
  override dispose(): void {
    this[EXTENSION]?.release();
    super.dispose();
  }

  /** @internal How far the corner of a point may lie from its vertex, in the world's units. Culling allows for it. */
  get [MARGIN](): number {
    return this.#pointStyle?.units === 'world' ? Math.SQRT1_2 * this.pointSize : 0;
  }

  /** @internal The `layers` of its state. */
  get [LAYERS](): number {
    return 0;
  }

  /** @internal */
  get [STATE](): MaterialState {
    if (this.#stateVersion !== this[VERSION] || this.#samplingVersion !== samplingVersion()) {
      this.#state = describe(this, this.#alphaMode ? undefined : this[SOLID_MODE]);
      this.#stateVersion = this[VERSION];
      this.#samplingVersion = samplingVersion();
    }
    return this.#state;
  }
}

function describe(material: Material, solid: SolidMode | undefined): MaterialState {
  const { alphaMode, depthTest, depthWrite, [TYPE]: type } = material;
  // Each bias takes a pipeline, so one that is animated must not count as a new value in every frame.
  const depthBias = Math.sign(material.depthBias) * Math.ceil(Math.abs(material.depthBias));
  const cull = material.doubleSided ? 'none' : material.cull;
  const maps = type.textures.filter((name) => material[MAPS][name]);
  const textures = maps.map((name) => material[MAPS][name]!);
  const images = textures.map((texture) => textures.indexOf(texture));
  const isUnfiltered = textures.some((texture) => texture[SAMPLER].magFilter === 'nearest');
  const fades = alphaMode === 'blend' ? solid : undefined;
  const depth = [depthTest, depthWrite, depthBias] as const;
  const styles = [material.pointStyle?.[POINT_SHADER], material.dashes?.[LINE_SHADER]] as const;
  const layers = material[LAYERS];
  return materialState(type, alphaMode, fades, cull, ...depth, isUnfiltered, ...styles, layers, ...maps, ...images);
}

/** Sets each option through its property, so that both are checked alike. */
export function assignOptions(material: Material, options: object): void {
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined) Object.assign(material, { [name]: value });
  }
}

/** A frozen vector of the material's, since an edit in place would never reach a device. */
export function readVector(material: Material, name: string): readonly number[] {
  return Object.freeze(material[VALUES][name] as number[]);
}

export function setValue(material: Material, name: string, value: number | readonly number[]): void {
  material[VALUES][name] = value;
  markEdited(material);
}

/** Sets a number that can't be negative. */
export function setNumber(material: Material, name: string, value: number, max?: number): void {
  setValue(material, name, checkNumber(material, name, value, 0, max));
}

export function setMap(material: Material, name: string, texture: Texture | undefined): void {
  if (texture != null && !texture[SAMPLER]) throw invalid(material, name, texture, 'a Texture');
  if (texture?.[DIMENSION]) throw invalid(material, name, texture, 'a 2D texture, or read this in a custom shader');
  material[MAPS][name] = texture ?? undefined;
  markEdited(material);
}

/** Whether it may draw outside the bounds of a mesh. */
export function outgrowsBounds(material: Material | undefined): boolean {
  return !!material && material[REACH] + material[MARGIN] > 0;
}

export function checkMaterial(owner: Owner, material: Material | undefined): Material | undefined {
  return material == null ? undefined : checkType(owner, 'material', material, Material as never, 'a Material');
}
