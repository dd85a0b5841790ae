import type { Dialect, Variable } from './dialect';
import type { Accessor } from './packed-array';
import { listFields } from './struct';
import type { Attribute } from './vertex-fields';

const SAMPLERS = { '2d': 'sampler2D', '2d-array': 'sampler2DArray', cube: 'samplerCube', '3d': 'sampler3D' };

export const glsl: Dialect = {
  preamble({ stage, attributes, varyings }) {
    if (stage === 'fragment') {
      return `vec4 color,toneMask,fragCoord;float fragDepth;bool frontFacing;${declareVaryings(varyings, 'in')}`;
    }
    return `vec4 clip;uint vertexIndex;${attributes.map(declareAttribute).join('')}${declareVaryings(varyings, 'out')}`;
  },

  constant(name, type, components) {
    return `const ${type} ${name}=${type}(${components});`;
  },

  uniform({ name, struct }) {
    const members = listFields(struct).map(([field, type]) => `${type} ${field};`);
    return `layout(std140) uniform ${name}Block{${members.join('')}}${name};`;
  },

  packedUniform(slot, { name, length, row, accessors }) {
    const block = `layout(std140) uniform ${slot.name}Block{uvec4 ${name}[${length}];};`;
    return [block, row ? `int ${row};` : '', ...accessors.map(declareAccessor)].join('');
  },

  texture({ name, dimension, sample }) {
    const prefix = sample === 'uint' ? 'u' : '';
    const suffix = sample === 'depth' ? 'Shadow' : '';
    return `uniform highp ${prefix}${SAMPLERS[dimension]}${suffix} ${name};`;
  },

  main({ stage, attributes, body, writesColor, writesToneMask, writesDepth }) {
    if (stage === 'vertex') {
      const floats = attributes.map(([name, type, integers]) => (integers ? `${name}=${type}(${name}In);` : ''));
      return `void main(){vertexIndex=uint(gl_VertexID);${floats.join('')}${body}gl_Position=toClip(clip);}`;
    }
    const depth = writesDepth ? 'gl_FragDepth=fragDepth;' : '';
    const outputs = [...(writesColor ? ['color'] : []), ...(writesToneMask ? ['toneMask'] : [])];
    const declarations = outputs.map((name, location) => `layout(location=${location}) out vec4 ${name}Out;`).join('');
    const stores = outputs.map((name) => `${name}Out=${name};`).join('');
    return `${declarations}void main(){fragCoord=gl_FragCoord;frontFacing=gl_FrontFacing;${body}${depth}${stores}}`;
  },
};

function declareAttribute([name, type, integers]: Attribute, location: number): string {
  const input = integers ? `${integers}${type} ${name}In;` : '';
  return `layout(location=${location}) in ${input}${type} ${name};`;
}

function declareVaryings(varyings: readonly Variable[], direction: 'in' | 'out'): string {
  return varyings.map(([name, type, how]) => `${how ? `${how} ` : ''}${direction} ${type} ${name};`).join('');
}

function declareAccessor({ name, type, indexed, columns }: Accessor): string {
  const values = type === 'uint' ? columns : columns.map((words) => `uintBitsToFloat(${words})`);
  const value = values.length > 1 ? `${type}(${values.join()})` : values[0];
  return `${type} ${name}(${indexed ? 'int index' : ''}){return ${value};}`;
}
