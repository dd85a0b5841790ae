import { WgslReflect, type ArrayInfo, type TypeInfo } from 'wgsl_reflect/wgsl_reflect.module.js';
import type { RecordName } from '../custom/link-records';
import { checkSchema, TEXTURE_KINDS, VALUE_TYPES, VECTOR_TYPES } from '../custom/schema';
import type { Schema, UniformType, VectorTypes } from '../custom/schema';
import { SourceError } from './source-error';
import { lineOf, structOf, type WgslFile } from './wgsl-file';

const TEXTURE_TYPES = new Map(TEXTURE_KINDS.map((kind) => [`texture_${kind.replace('-', '_')}<f32>`, kind]));
const UNIFORM_TYPES = `${Object.values(VALUE_TYPES).map(([name]) => name).join(', ')} or array<vec4f, N>`;

/** The inputs of a file that is known to be valid WGSL. */
export function reflect(file: WgslFile): Schema {
  const reflection = new WgslReflect(file.bound(file.declarations.filter(({ isFunction }) => !isFunction)));
  const uniforms: Record<string, UniformType> = {};
  const textures: string[] = [];
  const textureKinds: Record<string, '2d-array' | '3d'> = {};
  const attributes = recordTypes(file, reflection, 'attributes');
  const schema = { uniforms, textures, textureKinds, attributes, varyings: recordTypes(file, reflection, 'varyings') };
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
    } else {
      const kind = TEXTURE_TYPES.get(type.getTypeName());
      const choices = `${[...TEXTURE_TYPES.keys()].join(', ')} or sampler`;
      if (!kind) throw new SourceError(line, `${name} is a ${type.getTypeName()}. Use a ${choices}.`);
      textures.push(name);
      if (kind !== '2d') textureKinds[name] = kind;
    }

    try {
      checkSchema(name, schema, file.requireContract());
    } catch (error) {
      throw new SourceError(line, (error as Error).message);
    }
  }
  return schema;
}

function recordTypes(file: WgslFile, reflection: WgslReflect, record: RecordName): VectorTypes {
  const struct = structOf(record);
  const members = (file.findRecord(record) && reflection.structs.find(({ name }) => name === struct)?.members) ?? [];
  const types = members.map(({ name, type }) => {
    const known = VECTOR_TYPES.find((each) => VALUE_TYPES[each][0] === type.getTypeName());
    if (known) return [name, known];
    const reason = `${record}.${name} is a ${type.getTypeName()}. Use f32, vec2f, vec3f or vec4f.`;
    throw new SourceError(lineOfField(file, struct, name), reason);
  });
  return Object.fromEntries(types);
}

function lineOfField(file: WgslFile, struct: string, name: string): number {
  return file.find(struct)!.tokens.find(({ text, member }) => member && text === name)!.line;
}

function uniformType(file: WgslFile, name: string, type: TypeInfo): UniformType {
  const { format, count } = type as ArrayInfo;
  if (type.isArray && format.getTypeName() === 'vec4f') return ['vec4', count];
  const known = Object.entries(VALUE_TYPES).find(([, [spelling]]) => spelling === type.getTypeName());
  if (known) return known[0] as UniformType;
  const line = lineOfField(file, 'Uniforms', name);
  throw new SourceError(line, `The uniform ${name} is a ${type.getTypeName()}. Use ${UNIFORM_TYPES}.`);
}
