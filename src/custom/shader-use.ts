import { invalid, type Owner } from '../math/checks';
import { DIMENSION } from '../textures/keys';
import type { Texture } from '../textures/texture';
import type { Definition } from './definition';
import { exactFormOf } from './exact-form';
import { checkTexture, checkUniform, guard, zeroOf, type InputOptions, type StoredValue } from './inputs';
import type { ProgramLease } from './program-lease';
import { fieldName, lengthOf, samplingField, type UniformTypes } from './schema';
import { sharersOf, type SharedUniforms } from './shared-uniforms';
import type { UserCode } from './user-code';
import { whiteTexture } from './white-texture';

type Options = InputOptions<UniformTypes, string>;
type Textures = Record<string, Texture | undefined>;

/** What runs a user's code: a material, an effect or a rect shader. */
export interface ShaderHost<Program extends object> {
  /** It is `memoize`d. */
  leaseFor(code: UserCode): ProgramLease<Program>;
  /** Takes a new program. All of its values and textures follow. */
  adopt(program: Program, code: UserCode): void;
  store(field: string, value: StoredValue): void;
  bind(index: number, texture: Texture): void;
}

/** One host's values for the inputs of a definition, and its hold on the program that reads them. */
export class ShaderUse<Program extends object> {
  /** What an app assigns to. */
  readonly uniforms: Record<string, StoredValue>;
  readonly textures: Textures;
  readonly #owner: Owner;
  readonly #definition: Definition;
  readonly #host: ShaderHost<Program>;
  readonly #values: Record<string, StoredValue> = {};
  readonly #maps: Textures = {};
  readonly #shared: readonly SharedUniforms[];
  #code: UserCode;
  /** Set from `start` until `stop`. */
  #lease: ProgramLease<Program> | undefined;

  /** It checks the options, and leaves the host alone until `start`. */
  constructor(owner: Owner, definition: Definition, host: ShaderHost<Program>, given: Options) {
    this.#owner = owner;
    this.#definition = definition;
    this.#host = host;
    this.#code = definition.code;
    this.#shared = [];
    this.#reshape();
    this.uniforms = guard(this.#values, owner, 'uniform', (name, value) => this.#setUniform(name, value));
    this.textures = guard(this.#maps, owner, 'texture', (name, value) => this.#setTexture(name, value));

    const isShared = !!sharersOf(given.uniforms);
    const own = isShared ? {} : (given.uniforms ?? {});
    for (const [face, values] of [[this.uniforms, own], [this.textures, given.textures ?? {}]] as const) {
      for (const [name, value] of Object.entries(values)) {
        if (value !== undefined || !Object.keys(face).includes(name)) Object.assign(face, { [name]: value });
      }
    }
    this.#shared = [given.shared ?? [], isShared ? given.uniforms : []].flat() as SharedUniforms[];
    this.#joinShared(own);
  }

  /** Options that give another use the same values, and the same shared ones. */
  get options(): Options {
    const own = Object.entries(this.#values).filter(([name]) => !this.#sharerOf(name));
    return { uniforms: Object.fromEntries(own), textures: { ...this.#maps }, shared: this.#shared };
  }

  start(): void {
    this.#link();
    this.#definition.followers?.add(this);
    for (const shared of this.#shared) sharersOf(shared)!.add(this);
  }

  /** The last use of a program to stop also frees its pipelines. */
  stop(): void {
    this.#lease?.release();
    this.#lease = undefined;
  }

  /** Gives the host the program that suits the code and the textures, and what that reads. */
  relink(): void {
    if (this.#lease) this.#link();
  }

  /** Takes the definition's new code. */
  recode(): void {
    this.#code = this.#definition.code;
    this.#reshape();
    this.relink();
  }

  checkShared(name: string, value: unknown): void {
    if (this.#lease && this.#has(name)) checkUniform(this.#owner, name, this.#code.uniforms[name], value);
  }

  takeShared(name: string, value: unknown): void {
    if (this.#lease && this.#has(name)) this.#store(name, value);
  }

  #has(name: string): boolean {
    return Object.prototype.hasOwnProperty.call(this.#values, name);
  }

  #sharerOf(name: string): SharedUniforms | undefined {
    return this.#shared.find((shared) => Object.prototype.hasOwnProperty.call(shared, name));
  }

  #joinShared(own: Readonly<Record<string, unknown>>): void {
    for (const shared of this.#shared) {
      if (!sharersOf(shared)) throw invalid(this.#owner, 'shared', 'a plain object', 'what shareUniforms returns');
      for (const [name, value] of Object.entries(shared).filter(([each]) => this.#has(each))) {
        if (own[name] !== undefined || this.#sharerOf(name) !== shared) {
          throw invalid(this.#owner, `uniform ${name}`, 'given twice', 'it either its own value or one shared value');
        }
        this.#store(name, value);
      }
    }
  }

  #setUniform(name: string, value: unknown): void {
    const shared = this.#lease && this.#sharerOf(name);
    if (shared) shared[name] = value as number;
    else this.#store(name, value);
  }

  #store(name: string, value: unknown): void {
    const { uniforms } = this.#code;
    const checked = (this.#values[name] = checkUniform(this.#owner, name, uniforms[name], value));
    if (this.#lease) this.#host.store(fieldName(Object.keys(uniforms).indexOf(name)), checked);
  }

  #setTexture(name: string, value: unknown): void {
    const code = this.#code;
    const texture = checkTexture(this.#owner, code, name, value);
    const previous = this.#maps[name];
    // This throws if the code can't read such a texture.
    exactFormOf(texture)?.rewrite(code, name);
    this.#maps[name] = texture;
    if (exactFormOf(texture) || exactFormOf(previous)) this.relink();
    else if (this.#lease) this.#bind(code.textures.indexOf(name));
  }

  /** Gives the values the names of the code. Each keeps its value if that still fits. */
  #reshape(): void {
    const { uniforms, textures, slots } = this.#code;
    const values = Object.entries(uniforms).map(([name, type]) => {
      const old = this.#has(name) ? this.#values[name] : undefined;
      return [name, [old ?? []].flat().length === lengthOf(type) ? old : zeroOf(type)];
    });
    const maps = textures.map((name, index) => {
      const old = Object.keys(this.#maps).includes(name) ? this.#maps[name] : undefined;
      return [name, (old?.[DIMENSION] ?? '2d') === slots[index].dimension ? old : undefined];
    });
    for (const [target, entries] of [[this.#values, values], [this.#maps, maps]] as const) {
      for (const name of Object.keys(target)) delete target[name];
      Object.assign(target, Object.fromEntries(entries));
    }
    for (const name of Object.keys(uniforms)) if (this.#sharerOf(name)) this.#values[name] = this.#sharedValue(name);
  }

  #sharedValue(name: string): StoredValue {
    return checkUniform(this.#owner, name, this.#code.uniforms[name], this.#sharerOf(name)![name]);
  }

  #link(): void {
    const host = this.#host;
    const { textures } = this.#code;
    let code = this.#code;
    for (const name of textures) code = exactFormOf(this.#maps[name])?.rewrite(code, name) ?? code;
    const lease = host.leaseFor(code);
    if (lease !== this.#lease) {
      lease.acquire();
      this.#lease?.release();
      this.#lease = lease;
      host.adopt(lease.program, code);
      Object.values(this.#values).forEach((value, index) => host.store(fieldName(index), value));
    }
    textures.forEach((_, index) => this.#bind(index));
  }

  #bind(index: number): void {
    const { textures, slots } = this.#code;
    const texture = this.#maps[textures[index]];
    const exact = exactFormOf(texture);
    this.#host.bind(index, exact ?? texture ?? whiteTexture(slots[index].dimension));
    if (!exact) return;
    this.#host.store(samplingField(index), exact.sampling);
    exact.followers.add(this);
  }
}
