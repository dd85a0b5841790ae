import type { ConstantType, Dialect, EntryPoint, Variable } from './dialect';
import type { Accessor } from './packed-array';
import { listFields } from './struct';
import type { Attribute } from './vertex-fields';

export const WGSL_TYPES: Record<ConstantType, string> = {
  bool: 'bool',
  int: 'i32',
  uint: 'u32',
  float: 'f32',
  vec2: 'vec2f',
  vec3: 'vec3f',
  vec4: 'vec4f',
  mat2x4: 'mat2x4f',
  mat3x4: 'mat3x4f',
  mat4: 'mat4x4f',
};

const each = <T>(items: readonly T[], spell: (item: T, index: number) => string): string => items.map(spell).join('');
const typed = ([name, type]: Variable | Attribute): string => `${name}:${WGSL_TYPES[type]}`;
const binding = (group: number, index: number): string => `@group(${group}) @binding(${index}) var`;
const copyInputs = (variables: readonly (Variable | Attribute)[]): string =>
  each(variables, ([name, type]) => `${name}=${WGSL_TYPES[type]}(stageIn.${name});`);

// Compatibility mode has no other kind of flat varying.
const INTERPOLATIONS = { flat: '@interpolate(flat,either) ', centroid: '@interpolate(perspective,centroid) ' };
const located = (variable: Variable, location: number): string =>
  `@location(${location}) ${variable[2] ? INTERPOLATIONS[variable[2]] : ''}${typed(variable)},`;

const locatedAttribute = ([name, type, integers]: Attribute, location: number): string =>
  `@location(${location}) ${name}:${integers ? type + integers : WGSL_TYPES[type]},`;

export const wgsl: Dialect = {
  preamble({ stage, attributes, varyings }) {
    const shared =
      stage === 'vertex'
        ? ['clip:vec4f', 'vertexIndex:u32', ...attributes.map(typed)]
        : ['color:vec4f', 'toneMask:vec4f', 'fragDepth:f32', 'fragCoord:vec4f', 'frontFacing:bool'];
    // WGSL's analysis takes every private variable to vary between pixels, and would refuse to sample under any branch.
    const lenient = 'diagnostic(off,derivative_uniformity);';
    return lenient + each([...shared, ...varyings.map(typed)], (one) => `var<private> ${one};`);
  },

  constant(name, type, components) {
    return `const ${name}=${WGSL_TYPES[type]}(${components});`;
  },

  uniform({ name, struct }, group, index) {
    const members = each(listFields(struct), ([field, type]) => `${typed([field, type])},`);
    return `struct ${struct.name}{${members}}${binding(group, 2 * index)}<uniform> ${name}:${struct.name};`;
  },

  packedUniform(_, { name, length, row, accessors }, group, index) {
    const array = `${binding(group, 2 * index)}<uniform> ${name}:array<vec4u,${length}>;`;
    return [array, row ? `var<private> ${row}:i32;` : '', ...accessors.map(declareAccessor)].join('');
  },

  texture({ name, dimension, sample }, group, index) {
    const shape = dimension.replace('-', '_');
    const type = sample === 'depth' ? `depth_${shape}` : `${shape}<${sample === 'uint' ? 'u32' : 'f32'}>`;
    const sampler = sample === 'depth' ? 'sampler_comparison' : sample === 'color' && 'sampler';
    const texture = `${binding(group, 2 * index)} ${name}:texture_${type};`;
    return sampler ? `${texture}${binding(group, 2 * index + 1)} ${name}Sampler:${sampler};` : texture;
  },

  main(entry) {
    return entry.stage === 'vertex' ? vertexMain(entry) : fragmentMain(entry);
  },
};

function vertexMain({ attributes, varyings, body }: EntryPoint): string {
  return [
    `struct StageIn{@builtin(vertex_index) index:u32,${each(attributes, locatedAttribute)}}`,
    `struct StageOut{@builtin(position) clip:vec4f,${each(varyings, located)}}`,
    `@vertex fn main(stageIn:StageIn)->StageOut{vertexIndex=stageIn.index;${copyInputs(attributes)}${body}`,
    `return StageOut(clip${each(varyings, ([name]) => `,${name}`)});}`,
  ].join('');
}

function fragmentMain({ varyings, body, writesColor, writesToneMask, writesDepth }: EntryPoint): string {
  const builtIns = '@builtin(position) at:vec4f,@builtin(front_facing) front:bool,';
  const input = `struct StageIn{${builtIns}${each(varyings, located)}}`;
  const statements = `fragCoord=stageIn.at;frontFacing=stageIn.front;${copyInputs(varyings)}${body}`;
  const outputs = [
    writesColor && ['color', '@location(0)', 'vec4f'],
    writesToneMask && ['toneMask', '@location(1)', 'vec4f'],
    writesDepth && ['fragDepth', '@builtin(frag_depth)', 'f32'],
  ].filter((output) => !!output);
  if (!outputs.length) return `${input}@fragment fn main(stageIn:StageIn){${statements}}`;
  const output = `struct StageOut{${each(outputs, ([name, place, type]) => `${place} ${name}:${type},`)}}`;
  const result = `return StageOut(${outputs.map(([name]) => name)});`;
  return `${input}${output}@fragment fn main(stageIn:StageIn)->StageOut{${statements}${result}}`;
}

function declareAccessor({ name, type, indexed, columns }: Accessor): string {
  const result = WGSL_TYPES[type];
  const columnType = columns.length > 1 ? 'vec4f' : result;
  const values = type === 'uint' ? columns : columns.map((words) => `bitcast<${columnType}>(${words})`);
  const value = values.length > 1 ? `${result}(${values.join()})` : values[0];
  return `fn ${name}(${indexed ? 'index:i32' : ''})->${result}{return ${value};}`;
}
