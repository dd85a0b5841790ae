import { WgslReflect, type ArrayInfo, type TypeInfo } from 'wgsl_reflect/wgsl_reflect.module.js';
import { checkSchema, VALUE_TYPES, type UniformType, type UniformTypes } from '../custom/schema';
import { SourceError } from './source-error';
import { lineOf, type WgslFile } from './wgsl-file';

export interface Schema {
  readonly uniforms: UniformTypes;
  readonly textures: readonly string[];
}

const UNIFORM_TYPES = `${Object.values(VALUE_TYPES).map(([name]) => name).join(', ')} or array<vec4f, N>`;

/** The uniforms and textures of a file that is known to be valid WGSL. */
export function reflect(file: WgslFile): Schema {
  const reflection = new WgslReflect(file.bound(file.declarations.filter(({ isFunction }) => !isFunction)));
  const uniforms: Record<string, UniformType> = {};
  const textures: string[] = [];
  const variables = reflection.getBindGroups()[0] ?? [];

  for (const [index, declaration] of file.resources.entries()) {
    const { name, type, members } = variables[index];
    const line = lineOf(declaration);
    if (declaration.outline.includes('uniform')) {
      if (name !== 'uniforms' || type.name !== 'Uniforms' || !members) {
        throw new SourceError(line, 'Put every uniform in one struct, and declare var<uniform> uniforms: Uniforms.');
      }
      for (const member of members) uniforms[member.name] = uniformType(file, member.name, member.type);
    } else if (type.name === 'sampler') {
      if (name.endsWith('Sampler') && file.find(name.slice(0, -'Sampler'.length))) continue;
      const reason = 'WebGL2 ties a sampler to its texture. Name it after one: noiseSampler for a texture noise.';
      throw new SourceError(line, reason);
    } else if (type.getTypeName() === 'texture_2d<f32>') textures.push(name);
    else throw new SourceError(line, `${name} is a ${type.getTypeName()}. Use a texture_2d<f32> or a sampler.`);

    try {
      checkSchema(name, uniforms, textures);
    } catch (error) {
      throw new SourceError(line, (error as Error).message);
    }
  }
  return { uniforms, textures };
}

function uniformType(file: WgslFile, name: string, type: TypeInfo): UniformType {
  const { format, count } = type as ArrayInfo;
  if (type.isArray && format.getTypeName() === 'vec4f') return ['vec4', count];
  const known = Object.entries(VALUE_TYPES).find(([, [spelling]]) => spelling === type.getTypeName());
  if (known) return known[0] as UniformType;
  const { line } = file.find('Uniforms')!.tokens.find(({ text, member }) => member && text === name)!;
  throw new SourceError(line, `The uniform ${name} is a ${type.getTypeName()}. Use ${UNIFORM_TYPES}.`);
}
