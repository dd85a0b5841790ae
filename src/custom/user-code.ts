import { DiptychError } from '../backend/error';
import type { ShaderLanguage } from '../backend/pipeline';
import type { TextureSlot } from '../backend/resources';
import { cloneData } from '../base/clone';
import { textureSlot, type Stage, type Step } from '../shading/program';
import type { FieldType } from '../shading/struct';
import { findPixelCall, fitContract, signatureOf, type Contract, type Hook } from './contract';
import { parseDeclarations, tokensOf, withDependencies, type Declaration } from './declarations';
import { adaptHook, structHookName } from './glsl-adapter';
import {
  attributesReadBy, declareRecords, LOAD_RECORDS, RECORDS, rewriteRecords, transferRecords, type Records,
} from './link-records';
import { linkUniforms, LOAD_UNIFORMS } from './link-uniforms';
import { isolated } from './names';
import { checkSchema, samplingField, spellStruct, storedFields, type ShaderSource, type UniformTypes } from './schema';
import { print, type Rename, type Token } from './tokens';
import { userStep } from './user-step';

const LANGUAGES = ['wgsl', 'glsl'] as const;

/** The text of the steps for one stage, in one language. */
interface StageCode {
  readonly before: string;
  readonly own: string;
  readonly after: string;
}

/** The textures that some code filters for itself, and the step that declares how. */
interface ExactReads {
  readonly names: readonly string[];
  readonly step: Step;
}

/** A user's shader code, made into steps that can join the renderer's. Every line keeps its number. */
export class UserCode {
  readonly name: string;
  readonly source: ShaderSource;
  readonly contract: Contract;
  readonly exact: ExactReads | undefined;
  readonly uniforms: UniformTypes;
  readonly textures: readonly string[];
  readonly records: Records;
  /** The uniforms and the textures as the renderer declares them. */
  readonly fields: Readonly<Record<string, FieldType>>;
  readonly slots: readonly TextureSlot[];
  /** The contract, without the optional parts whose names the code uses for its own. */
  readonly #fitted: Contract;
  readonly #parsed: Partial<Record<ShaderLanguage, Declaration[]>> = {};

  /** `kind` names code that has no name of its own. */
  constructor(source: ShaderSource, contract: Contract, kind: string, exact?: ExactReads) {
    this.source = cloneData({ ...source });
    const { file, name = file ?? kind, uniforms = {}, textures = [], textureKinds = {} } = this.source;
    const { attributes = {}, varyings = {} } = this.source;
    checkSchema(name, { uniforms, textures, textureKinds, attributes, varyings }, contract);
    this.name = name;
    this.contract = contract;
    this.exact = exact;
    this.uniforms = uniforms;
    this.textures = textures;
    const samplings = exact?.names.map((each) => [samplingField(textures.indexOf(each)), 'vec4']) ?? [];
    const kinds = new Map(Object.entries(textureKinds));
    this.fields = { ...storedFields(uniforms), ...Object.fromEntries(samplings) };
    this.slots = textures.map((each) => {
      return textureSlot(isolated(each), exact?.names.includes(each) ? 'float' : 'color', kinds.get(each));
    });

    for (const language of LANGUAGES) {
      const code = source[language];
      if (code !== undefined) this.#parsed[language] = parseDeclarations(code, language);
    }
    this.#fitted = fitContract(contract, this.#parsed.wgsl ?? this.#parsed.glsl ?? []);
    this.#checkHooks();
    this.#checkUniforms();
    this.records = { attributes, varyings, interpolated: attributesReadBy(this.#runIn('fragment'), attributes) };
  }

  /** Whether the code has this hook. Any call counts too, so that a compiler reports what is wrong with it. */
  has(hook: string, languages: readonly ShaderLanguage[] = LANGUAGES): boolean {
    return this.#fitted.hooks.some(({ name }) => name === hook) && mentions(this.#tokens(languages), hook);
  }

  /** Whether the code calls this function of the contract's, and so needs a step that declares it. */
  calls(provided: string): boolean {
    return provided in this.#fitted.functions! && mentions(this.#tokens(LANGUAGES), provided);
  }

  get discards(): boolean {
    return this.#tokens(LANGUAGES).some(({ text }) => text === 'discard');
  }

  /** The steps that declare the code and fill its `uniforms` and its records. A step after them calls it. */
  steps(stage: Stage): Step[] {
    const [wgsl, glsl] = LANGUAGES.map((language) => this.#stageCode(language, stage));
    const file = wgsl && glsl && this.source.file;
    // Generated lines are not the file's, and no message may suggest that they are.
    const origins = { wgsl: file || this.name, glsl: file ? `The GLSL made from ${file}` : this.name };
    return [
      { wgsl: wgsl?.before, glsl: glsl?.before, uses: this.exact && [this.exact.step] },
      userStep({ wgsl: wgsl?.own, glsl: glsl?.own }, origins),
      { call: LOAD_UNIFORMS, wgsl: wgsl?.after, glsl: glsl?.after },
      ...(this.contract.hasVertices ? [{ call: LOAD_RECORDS }] : []),
    ];
  }

  #tokens(languages: readonly ShaderLanguage[]): Token[] {
    return tokensOf(languages.flatMap((language) => this.#parsed[language] ?? []));
  }

  /** The hooks of a stage and all that they use, in both languages. */
  #runIn(stage: Stage): Declaration[] {
    const hooks = this.#hooksOf(stage);
    const rootsOf = (all: Declaration[]): Declaration[] => all.filter((each) => isHook(each, hooks));
    return Object.values(this.#parsed).flatMap((all) => withDependencies(all, rootsOf(all)));
  }

  #hooksOf(stage: Stage): Hook[] {
    return this.#fitted.hooks.filter((hook) => hook.stage === stage && this.has(hook.name));
  }

  #checkHooks(): void {
    const { hooks } = this.contract;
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
    const call = findPixelCall(this.#fitted, this.#runIn('vertex'));
    if (!call) return;
    throw new DiptychError('shader-error', `${this.name}, line ${call.line}: ${call.text} works only for pixels.`);
  }

  /** A uniform that the code declared for itself would never be filled, and GLSL would not say so. */
  #checkUniforms(): void {
    const own = this.#tokens(LANGUAGES).find(({ text }) => text === 'uniform');
    if (!own) return;
    const advice = 'List it in `uniforms` or `textures` instead, or import the file through diptych/rollup.';
    throw new DiptychError('shader-error', `${this.name}, line ${own.line}: the code declares a uniform. ${advice}`);
  }

  #stageCode(language: ShaderLanguage, stage: Stage): StageCode | undefined {
    const all = this.#parsed[language];
    if (!all) return undefined;
    const { records } = this;
    const contract = this.#fitted;
    const hooks = this.#hooksOf(stage);
    // GLSL refuses `discard` or a derivative anywhere in a vertex shader, even in a function that is never called.
    const isPruned = stage === 'vertex' && (language === 'glsl' || findPixelCall(contract, all));
    const kept = isPruned ? withoutUnusedFunctions(all, hooks) : all;
    const uniforms = linkUniforms(kept, this.uniforms, language, contract.store);

    // The plugin's GLSL has no structs, and its hooks already have the form that the renderer calls.
    const structs = Object.entries(contract.structs);
    const usesStructs = tokensOf(all).some(({ text, member }) => !member && structs.some(([name]) => name === text));
    const structCode = structs.map(([name, fields]) => spellStruct(isolated(name), fields, language)).join('');
    const adapted = usesStructs && language === 'glsl' ? hooks : [];
    const transfers = contract.hasVertices ? transferRecords(records, stage, language) : '';
    return {
      before: (usesStructs ? structCode : '') + uniforms.declarations + declareRecords(all, records, language),
      own: print(rewriteRecords(uniforms.tokens, records, language), this.#renamer(all, adapted)),
      after: [uniforms.loader, transfers, ...adapted.map((hook) => adaptHook(hook, contract))].join(''),
    };
  }

  #renamer(declarations: readonly Declaration[], adapted: readonly Hook[]): Rename {
    const { hooks, structs } = this.#fitted;
    const own = declarations.flatMap(({ names }) => names);
    const provided = Object.keys(this.contract.functions ?? {});
    const contracted = [...hooks.map(({ name }) => name), ...Object.keys(structs), ...provided, 'Uniforms'];
    const globals = new Set([...own, ...contracted]);
    const records = RECORDS.filter((record) => Object.keys(this.records[record]).length);
    const variables = new Set(['uniforms', ...records, ...this.textures.flatMap((name) => [name, `${name}Sampler`])]);
    return (name, called) => {
      if (adapted.some((hook) => hook.name === name)) return structHookName(name);
      // The renderer may declare its function of that name as well.
      if (provided.includes(name) && own.includes(name)) return `diptych_own_${name}`;
      return globals.has(name) || (variables.has(name) && !called) ? isolated(name) : undefined;
    };
  }
}

function mentions(tokens: readonly Token[], called: string): boolean {
  return tokens.some(({ text }, at) => text === called && tokens[at + 1]?.text === '(');
}

function isHook({ names }: Declaration, hooks: readonly Hook[]): boolean {
  return hooks.some(({ name }) => names.includes(name));
}

function withoutUnusedFunctions(all: readonly Declaration[], hooks: readonly Hook[]): Declaration[] {
  return withDependencies(all, all.filter((each) => !each.isFunction || isHook(each, hooks)));
}
