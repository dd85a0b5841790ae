import { DiptychError } from '../backend/error';
import type { ShaderLanguage } from '../backend/pipeline';
import { cloneData } from '../base/clone';
import { invalid } from '../math/checks';
import { checkOptions, type Kinds } from '../math/options';
import type { Stage, Step } from '../shading/program';
import { signatureOf, type Contract, type Hook } from './contract';
import { parseDeclarations, tokensOf, withDependencies, type Declaration } from './declarations';
import { adaptHook, structHookName } from './glsl-adapter';
import { linkUniforms, LOAD_UNIFORMS, type UniformStore } from './link-uniforms';
import { isolated } from './names';
import { checkSchema, SOURCE_OPTIONS, spellStruct, type ShaderSource, type UniformTypes } from './schema';
import { print, type Rename, type Token } from './tokens';
import { userStep } from './user-step';

const LANGUAGES = ['wgsl', 'glsl'] as const;

/** The text of the steps for one stage, in one language. */
interface StageCode {
  readonly before: string;
  readonly own: string;
  readonly after: string;
}

/** A user's shader code, made into steps that can join the renderer's. Every line keeps its number. */
export class UserCode {
  readonly name: string;
  readonly uniforms: UniformTypes;
  readonly textures: readonly string[];
  readonly #contract: Contract;
  readonly #file: string | undefined;
  readonly #parsed: Partial<Record<ShaderLanguage, Declaration[]>> = {};

  /** `kind` names code that has no name of its own. `options` lists all that the source may hold. */
  constructor(source: ShaderSource, contract: Contract, kind: string, options: Kinds = SOURCE_OPTIONS) {
    if (typeof source !== 'object' || !source) {
      throw invalid(kind, 'the source', typeof source, '{ wgsl, glsl }, or a file imported through diptych/rollup');
    }
    const { file, name = file ?? kind, uniforms = {}, textures = [] } = source;
    checkOptions(name, source, options);
    checkSchema(name, uniforms, textures);
    this.name = name;
    this.uniforms = cloneData(uniforms);
    this.textures = [...textures];
    this.#contract = contract;
    this.#file = file;
    for (const language of LANGUAGES) {
      const code = source[language];
      if (code !== undefined) this.#parsed[language] = parseDeclarations(code, language);
    }
    this.#checkHooks();
    this.#checkUniforms();
  }

  /** Whether the code has this function. Any call counts too, so that a compiler reports what is wrong with it. */
  has(hook: string, languages: readonly ShaderLanguage[] = LANGUAGES): boolean {
    return this.#tokens(languages).some(({ text }, at, all) => text === hook && all[at + 1]?.text === '(');
  }

  /** Whether the code calls this function of the contract's, and so needs a step that declares it. */
  calls(provided: string): boolean {
    const declares = (language: ShaderLanguage): boolean =>
      !!this.#parsed[language]?.some(({ names }) => names.includes(provided));
    return this.has(provided, LANGUAGES.filter((language) => !declares(language)));
  }

  get discards(): boolean {
    return this.#tokens(LANGUAGES).some(({ text }) => text === 'discard');
  }

  /**
   * The steps that declare the code and fill its `uniforms`. A step after them calls it.
   */
  steps(stage: Stage, store: UniformStore): Step[] {
    const [wgsl, glsl] = LANGUAGES.map((language) => this.#stageCode(language, stage, store));
    const file = wgsl && glsl && this.#file;
    // Generated lines are not the file's, and no message may suggest that they are.
    const origins = { wgsl: file || this.name, glsl: file ? `The GLSL made from ${file}` : this.name };
    return [
      { wgsl: wgsl?.before, glsl: glsl?.before },
      userStep({ wgsl: wgsl?.own, glsl: glsl?.own }, origins),
      { call: LOAD_UNIFORMS, wgsl: wgsl?.after, glsl: glsl?.after },
    ];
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
    const advice = 'List it in `uniforms` or `textures` instead, or import the file through diptych/rollup.';
    throw new DiptychError('shader-error', `${this.name}, line ${own.line}: the code declares a uniform. ${advice}`);
  }

  #stageCode(language: ShaderLanguage, stage: Stage, store: UniformStore): StageCode | undefined {
    const all = this.#parsed[language];
    if (!all) return undefined;
    const hooks = this.#contract.hooks.filter((hook) => hook.stage === stage);
    // GLSL refuses `discard` or a derivative anywhere in a vertex shader, even in a function that is never called.
    const kept = language === 'glsl' && stage === 'vertex' ? withoutUnusedFunctions(all, hooks) : all;
    const uniforms = linkUniforms(kept, this.uniforms, language, store);

    // The plugin's GLSL has no structs, and its hooks already have the form that the renderer calls.
    const structs = Object.entries(this.#contract.structs);
    const usesStructs = tokensOf(all).some(({ text, member }) => !member && structs.some(([name]) => name === text));
    const structCode = structs.map(([name, fields]) => spellStruct(isolated(name), fields, language)).join('');
    const adapted = usesStructs && language === 'glsl' ? hooks : [];
    return {
      before: (usesStructs ? structCode : '') + uniforms.declarations,
      own: print(uniforms.tokens, this.#renamer(all, adapted)),
      after: [uniforms.loader, ...adapted.map((hook) => adaptHook(hook, this.#contract))].join(''),
    };
  }

  #renamer(declarations: readonly Declaration[], adapted: readonly Hook[]): Rename {
    const { hooks, structs, functions } = this.#contract;
    const globals = new Set([
      ...declarations.flatMap(({ names }) => names),
      ...hooks.map(({ name }) => name),
      ...Object.keys({ ...structs, ...functions }),
      'Uniforms',
    ]);
    const variables = new Set(['uniforms', ...this.textures.flatMap((name) => [name, `${name}Sampler`])]);
    return (name, called) => {
      if (adapted.some((hook) => hook.name === name)) return structHookName(name);
      return globals.has(name) || (variables.has(name) && !called) ? isolated(name) : undefined;
    };
  }
}

function withoutUnusedFunctions(all: readonly Declaration[], hooks: readonly Hook[]): Declaration[] {
  const roots = all.filter(({ isFunction, names }) => !isFunction || hooks.some(({ name }) => names.includes(name)));
  return withDependencies(all, roots);
}
