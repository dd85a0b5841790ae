import { DiptychError } from '../backend/error';
import type { ShaderLanguage } from '../backend/pipeline';
import { cloneData } from '../base/clone';
import { invalid } from '../math/checks';
import type { Stage, Step } from '../shading/program';
import { signatureOf, type Contract } from './contract';
import { parseDeclarations, tokensOf, withDependencies, type Declaration } from './declarations';
import { checkSchema, fieldName, spellStruct, spellType, type ShaderSource, type UniformTypes } from './schema';
import { print, type Token } from './tokens';
import { userStep } from './user-step';

const LANGUAGES = ['wgsl', 'glsl'] as const;

/** What a user's global is called among the renderer's, none of which starts so. GLSL forbids `__`. */
export const isolated = (name: string): string => `my_${name}`.replace('__', '_0');

const inBoth = (spell: (language: ShaderLanguage) => string | undefined): Step => ({
  wgsl: spell('wgsl'),
  glsl: spell('glsl'),
});

/** A user's shader code, made into steps that can join the renderer's. Every line keeps its number. */
export class UserCode {
  readonly name: string;
  readonly uniforms: UniformTypes;
  readonly textures: readonly string[];
  readonly #contract: Contract;
  readonly #file: string | undefined;
  readonly #parsed: Partial<Record<ShaderLanguage, Declaration[]>> = {};

  /** `kind` names code that has no name of its own. */
  constructor(source: ShaderSource, contract: Contract, kind: string) {
    if (typeof source !== 'object' || !source) {
      throw invalid(kind, 'the source', typeof source, '{ wgsl, glsl }, or a file imported through diptych/rollup');
    }
    const { file, name = file ?? kind, uniforms = {}, textures = [] } = source;
    checkSchema(name, uniforms, textures);
    this.name = name;
    this.uniforms = cloneData(uniforms);
    this.textures = [...textures];
    this.#contract = contract;
    this.#file = file;
    for (const language of LANGUAGES) {
      const code = source[language];
      if (code === undefined) continue;
      if (typeof code !== 'string') throw invalid(name, language, code, 'shader code as a string');
      this.#parsed[language] = parseDeclarations(code, language);
    }
    this.#checkHooks();
    this.#checkUniforms();
  }

  /** Whether the code has this function. A mere mention counts, so that a compiler gets to say what is wrong. */
  has(hook: string, languages: readonly ShaderLanguage[] = LANGUAGES): boolean {
    return this.#tokens(languages).some(({ text }, at, all) => text === hook && all[at + 1]?.text === '(');
  }

  get discards(): boolean {
    return this.#tokens(LANGUAGES).some(({ text }) => text === 'discard');
  }

  /**
   * The steps that declare the code and fill its `uniforms`. A step after them calls it.
   * @param store The renderer's struct that holds the uniforms' values.
   */
  steps(stage: Stage, store: 'material' | 'settings'): Step[] {
    const code = inBoth((language) => this.#print(language, stage));
    const file = code.wgsl && code.glsl && this.#file;
    // Generated lines are not the file's, and no message may suggest that they are.
    const origins = { wgsl: file || this.name, glsl: file ? `The GLSL made from ${file}` : this.name };
    const steps = [inBoth((language) => this.#prelude(language)), userStep(code, origins)];
    if (Object.keys(this.uniforms).length) {
      steps.push({ call: 'loadUniforms', ...inBoth((language) => this.#loader(language, store)) });
    }
    return steps;
  }

  #tokens(languages: readonly ShaderLanguage[]): Token[] {
    return tokensOf(languages.flatMap((language) => this.#parsed[language] ?? []));
  }

  #checkHooks(): void {
    const { hooks } = this.#contract;
    const present = hooks.filter(({ name }) => this.has(name));
    if (!present.length) {
      const message = `${this.name} has no function to run. Give it ${hooks.map(signatureOf).join(' or ')}.`;
      throw new DiptychError('shader-error', message);
    }
    for (const language of LANGUAGES) {
      const missing = this.#parsed[language] && present.find(({ name }) => !this.has(name, [language]));
      if (!missing) continue;
      throw new DiptychError('shader-error', `${this.name}: the ${language} lacks ${missing.name}. Write it in both.`);
    }
  }

  /** A uniform that the code declared for itself would never be filled, and GLSL would not say so. */
  #checkUniforms(): void {
    const own = this.#tokens(LANGUAGES).find(({ text }) => text === 'uniform');
    if (!own) return;
    const cure = 'List it in `uniforms` or `textures` instead, or import the file through diptych/rollup.';
    throw new DiptychError('shader-error', `${this.name}, line ${own.line}: the code declares a uniform. ${cure}`);
  }

  #print(language: ShaderLanguage, stage: Stage): string | undefined {
    const all = this.#parsed[language];
    if (!all) return undefined;
    const { hooks, structs, functions } = this.#contract;
    const globals = new Set([
      ...all.flatMap(({ names }) => names),
      ...hooks.map(({ name }) => name),
      ...Object.keys({ ...structs, ...functions }),
      'Uniforms',
    ]);
    const variables = new Set(['uniforms', ...this.textures.flatMap((name) => [name, `${name}Sampler`])]);
    // GLSL refuses `discard` or a derivative anywhere in a vertex shader, even in a function that is never called.
    const isRoot = ({ isFunction, names }: Declaration): boolean =>
      !isFunction || hooks.some((hook) => hook.stage === stage && names.includes(hook.name));
    const kept = language === 'glsl' && stage === 'vertex' ? withDependencies(all, all.filter(isRoot)) : all;
    return print(tokensOf(kept), (name, called) =>
      globals.has(name) || (variables.has(name) && !called) ? isolated(name) : undefined,
    );
  }

  #prelude(language: ShaderLanguage): string {
    const structs = Object.entries(this.#contract.structs);
    const prelude = structs.map(([name, fields]) => spellStruct(isolated(name), fields, language)).join('');
    // Generated code brings its own, because naga respells the names that GLSL reserves.
    const declared = this.#parsed[language]?.some(({ names }) => names.includes('uniforms'));
    if (declared || !Object.keys(this.uniforms).length) return prelude;
    const variable = language === 'wgsl' ? 'var<private> my_uniforms:my_Uniforms;' : 'my_Uniforms my_uniforms;';
    return prelude + spellStruct('my_Uniforms', this.uniforms, language) + variable;
  }

  #loader(language: ShaderLanguage, store: string): string {
    const values = Object.values(this.uniforms).map((type, index) => {
      const stored = `${store}.${fieldName(index)}`;
      return typeof type === 'string' ? `${spellType(type, language)}(${stored})` : stored;
    });
    return `${language === 'wgsl' ? 'fn' : 'void'} loadUniforms(){my_uniforms=my_Uniforms(${values});}`;
  }
}
